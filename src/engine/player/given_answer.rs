//! Answers as people give them, with whatever follows from the rest left out.

use std::fmt;

use thiserror::Error;

use super::error_code::ErrorCode;
use crate::engine::rules::{Answer, Cell, Direction, Notation, Rules, Shape, Ship, Tell, Volley};
use crate::engine::text::{join, named_enum};

named_enum! {
    /// The first word of an answer.
    pub(crate) enum AnswerWord {
        Miss = "miss",
        Hit = "hit",
        Sunk = "sunk",
    }
}

named_enum! {
    /// The ships in Hasbro's box.
    pub(crate) enum ShipWord {
        Carrier = "carrier",
        Battleship = "battleship",
        Cruiser = "cruiser",
        Submarine = "submarine",
        Destroyer = "destroyer",
        PatrolBoat = "patrol",
    }
}

impl ShipWord {
    /// The word that means the ship with this `number` in every set.
    pub fn of_number(number: u8) -> Option<ShipWord> {
        use crate::engine::text::Named;
        ShipWord::ALL
            .iter()
            .copied()
            .find(|word| word.numbers() == [number])
    }

    /// The numbers of the ships that the word means in some set. Newer sets call the cruiser a
    /// destroyer, and what was the destroyer a patrol boat.
    fn numbers(self) -> &'static [u8] {
        match self {
            ShipWord::Carrier => &[1],
            ShipWord::Battleship => &[2],
            ShipWord::Cruiser => &[3],
            ShipWord::Submarine => &[4],
            ShipWord::Destroyer => &[3, 5],
            ShipWord::PatrolBoat => &[5],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShipName {
    Number(u8),
    Word(ShipWord),
}

impl ShipName {
    /// The numbers of the ships that the name could mean.
    pub(super) fn numbers(self, rules: &Rules) -> Result<Vec<u8>, GivenAnswerError> {
        let ships = rules.fleet().len();
        match self {
            ShipName::Number(number) if rules.length_of_ship(number).is_some() => Ok(vec![number]),
            ShipName::Number(number) => Err(GivenAnswerError::NoSuchNumber { number, ships }),
            ShipName::Word(word) if rules.has_classic_ships() => Ok(word.numbers().to_vec()),
            ShipName::Word(word) => Err(GivenAnswerError::OtherFleet(word)),
        }
    }
}

impl fmt::Display for ShipName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ShipName::Number(number) => write!(f, "ship {number}"),
            ShipName::Word(word) => word.fmt(f),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GivenAnswer {
    pub word: AnswerWord,
    pub length: Option<u8>,
    /// The first cell of the wreck.
    pub start: Option<Cell>,
    /// How the wreck lies: its direction if it is straight, or else its shape.
    pub direction: Option<Direction>,
    pub shape: Option<Shape>,
    pub name: Option<ShipName>,
}

/// Why an answer has no meaning under the rules in force.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum GivenAnswerError {
    TellsTooMuch {
        given: GivenAnswer,
        in_force: Tell,
        needed: Tell,
    },
    NoSuchNumber {
        number: u8,
        ships: usize,
    },
    OtherFleet(ShipWord),
}

impl GivenAnswer {
    pub const fn bare(word: AnswerWord) -> GivenAnswer {
        GivenAnswer {
            word,
            length: None,
            start: None,
            direction: None,
            shape: None,
            name: None,
        }
    }

    /// The answer of which this is the full form under some rules.
    pub fn whole(self) -> Option<Answer> {
        let wreck = || match self.shape {
            Some(shape) => Ship::shaped(self.start?, shape),
            None => Ship::new(self.start?, self.direction?, self.length?.into()),
        };
        let answer = match (self.word, self.length, self.name) {
            (AnswerWord::Miss, ..) => Answer::Miss,
            (AnswerWord::Hit, _, Some(ShipName::Number(number))) => Answer::HitShip(number),
            (AnswerWord::Hit, ..) => Answer::Hit,
            (AnswerWord::Sunk, Some(length), Some(ShipName::Number(number))) => {
                Answer::SunkShip { length, number }
            }
            (AnswerWord::Sunk, Some(length), _) => {
                wreck().map_or(Answer::Sunk(length), Answer::Wreck)
            }
            (AnswerWord::Sunk, None, _) => Answer::SunkSome,
        };
        (GivenAnswer::from(answer) == self).then_some(answer)
    }

    /// The answer of which this is the full form under `tell`.
    pub fn whole_under(self, tell: Tell) -> Option<Answer> {
        self.whole().filter(|answer| answer.is_given_under(tell))
    }

    /// The answers to a shot at any of `cells` that this could stand for, whatever the position.
    pub fn meanings(self, cells: &[Cell], rules: &Rules) -> Result<Vec<Answer>, GivenAnswerError> {
        let tell = rules.tell();
        self.check_against(tell)?;
        let sinks = match self.word {
            AnswerWord::Miss => return Ok(vec![Answer::Miss]),
            AnswerWord::Hit => false,
            AnswerWord::Sunk => true,
        };
        let mut meanings = Vec::new();
        for number in self.numbers(rules)? {
            let class = rules.class_of_ship(number).into_iter();
            let placements =
                class.flat_map(|class| cells.iter().flat_map(move |&cell| class.through(cell)));
            for ship in placements.filter(|&ship| self.describes(ship)) {
                let answer = Answer::of_ship(tell, ship, number, sinks);
                if !meanings.contains(&answer) {
                    meanings.push(answer);
                }
            }
        }
        Ok(meanings)
    }

    pub fn check_against(self, in_force: Tell) -> Result<(), GivenAnswerError> {
        const WITH_LENGTHS: &[Tell] = &[Tell::Length, Tell::Wreck, Tell::Name];
        let giving_it: &[Tell] = match (self.word, self.name) {
            (_, Some(ShipName::Number(_))) if in_force != Tell::Name => &[Tell::Name],
            (AnswerWord::Hit, Some(_)) => &[Tell::Name],
            (AnswerWord::Miss | AnswerWord::Hit, _) => return Ok(()),
            _ if self.start.is_some() => &[Tell::Wreck],
            // A sunk ship's name is also a way to say its length.
            _ if self.length.is_some() || self.name.is_some() => WITH_LENGTHS,
            _ => &[Tell::Sunk, Tell::Length, Tell::Wreck, Tell::Name],
        };
        if giving_it.contains(&in_force) {
            return Ok(());
        }
        Err(GivenAnswerError::TellsTooMuch {
            given: self,
            in_force,
            needed: giving_it[0],
        })
    }

    fn numbers(self, rules: &Rules) -> Result<Vec<u8>, GivenAnswerError> {
        match self.name {
            Some(name) => name.numbers(rules),
            None => Ok((1..=rules.fleet().len() as u8).collect()),
        }
    }

    fn describes(self, ship: Ship) -> bool {
        // A ship of one cell runs `h`, but where that length is stated, `v` can mean no other ship.
        let runs = |direction| {
            ship.shape().is_straight() && (direction == ship.direction() || self.length == Some(1))
        };
        self.length
            .is_none_or(|length| usize::from(length) == ship.length())
            && self.start.is_none_or(|start| start == ship.start())
            && self.direction.is_none_or(runs)
            && self.shape.is_none_or(|shape| shape == ship.shape())
    }
}

impl From<Answer> for GivenAnswer {
    fn from(answer: Answer) -> GivenAnswer {
        let word = match answer {
            Answer::Miss => AnswerWord::Miss,
            _ if answer.sank() => AnswerWord::Sunk,
            _ => AnswerWord::Hit,
        };
        let wreck = answer.wreck();
        GivenAnswer {
            word,
            length: answer.sunk_length().map(|length| length as u8),
            start: wreck.map(Ship::start),
            direction: wreck
                .filter(|ship| ship.shape().is_straight())
                .map(Ship::direction),
            shape: wreck.map(Ship::shape).filter(|shape| !shape.is_straight()),
            name: answer.ship_number().map(ShipName::Number),
        }
    }
}

impl Volley {
    pub(crate) fn as_given(&self) -> Volley<GivenAnswer> {
        Volley {
            cells: self.cells.clone(),
            answers: self.answers.iter().map(|&answer| answer.into()).collect(),
        }
    }
}

impl fmt::Display for GivenAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.word)?;
        if let Some(length) = self.length {
            write!(f, " {length}")?;
        }
        if let Some(name) = self.name {
            write!(f, " {name}")?;
        }
        if let Some(start) = self.start {
            write!(f, " at {}", Notation::of(f).show(start))?;
        }
        if let Some(direction) = self.direction {
            write!(f, " {direction}")?;
        }
        if let Some(shape) = self.shape {
            write!(f, " {shape}")?;
        }
        Ok(())
    }
}

impl GivenAnswerError {
    pub fn code(&self) -> ErrorCode {
        match self {
            GivenAnswerError::NoSuchNumber { .. } => ErrorCode::Range,
            _ => ErrorCode::Syntax,
        }
    }
}

impl fmt::Display for GivenAnswerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            GivenAnswerError::TellsTooMuch {
                given,
                in_force,
                needed,
            } => write!(
                f,
                "{} is no answer under tell {in_force}; newgame with tell {needed} gives it",
                Notation::of(f).show(given)
            ),
            GivenAnswerError::NoSuchNumber { number, ships } => {
                write!(f, "ship {number} is out of range; expected 1 to {ships}")
            }
            GivenAnswerError::OtherFleet(word) => write!(
                f,
                "{word} names a ship only in the fleet {}; give its length, or under tell name ship N",
                join(Rules::CLASSIC.fleet(), ",")
            ),
        }
    }
}
