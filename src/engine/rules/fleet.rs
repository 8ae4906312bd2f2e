use thiserror::Error;

use super::{Answer, Bitboard, Cell, Rules, Ship, Shot, ShotError, Touch, join};

/// Why a ship cannot join a fleet.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum FleetError {
    #[error("{ship} leaves the board; {}", .rules.extent())]
    OffBoard { ship: Ship, rules: Rules },
    #[error("{ship} is not in the fleet; lengths left to place: {}", lengths(.missing))]
    NotInFleet { ship: Ship, missing: Vec<usize> },
    #[error("{ship} overlaps a ship of length {other}")]
    Overlaps { ship: Ship, other: usize },
    #[error("{ship} touches a ship of length {other}, which touch {touch} forbids")]
    Touches {
        ship: Ship,
        other: usize,
        touch: Touch,
    },
    #[error("the fleet is not complete; lengths left to place: {}", lengths(.0))]
    Incomplete(Vec<usize>),
}

fn lengths(lengths: &[usize]) -> String {
    if lengths.is_empty() {
        "none".into()
    } else {
        join(lengths, ",")
    }
}

/// Some or all of a player's ships, lying legally.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fleet {
    rules: Rules,
    ships: Vec<Ship>,
}

impl Fleet {
    pub fn empty(rules: Rules) -> Fleet {
        Fleet {
            rules,
            ships: Vec::new(),
        }
    }

    /// A whole fleet, checked.
    pub fn complete(rules: Rules, ships: &[Ship]) -> Result<Fleet, FleetError> {
        let fleet = Fleet::empty(rules).with(ships)?;
        if fleet.is_complete() {
            Ok(fleet)
        } else {
            Err(FleetError::Incomplete(fleet.missing()))
        }
    }

    /// This fleet with `ships` added.
    pub fn with(&self, ships: &[Ship]) -> Result<Fleet, FleetError> {
        let mut fleet = self.clone();
        ships.iter().try_for_each(|&ship| fleet.add(ship))?;
        Ok(fleet)
    }

    fn add(&mut self, ship: Ship) -> Result<(), FleetError> {
        let (rules, missing) = (self.rules, self.missing());
        if !missing.contains(&ship.length()) {
            return Err(FleetError::NotInFleet { ship, missing });
        }
        if !rules.contains(ship.end()) {
            return Err(FleetError::OffBoard { ship, rules });
        }
        let clash = |touch| {
            self.ships
                .iter()
                .copied()
                .find(|&other| ship.clashes(other, touch))
                .map(Ship::length)
        };
        if let Some(other) = clash(Touch::Any) {
            return Err(FleetError::Overlaps { ship, other });
        }
        if let Some(other) = clash(rules.touch()) {
            return Err(FleetError::Touches {
                ship,
                other,
                touch: rules.touch(),
            });
        }
        self.ships.push(ship);
        Ok(())
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn ships(&self) -> &[Ship] {
        &self.ships
    }

    pub fn is_complete(&self) -> bool {
        self.ships.len() == self.rules.fleet().len()
    }

    /// The lengths still to be placed, longest first.
    pub fn missing(&self) -> Vec<usize> {
        let placed = |length| {
            self.ships
                .iter()
                .filter(|ship| ship.length() == length)
                .count()
        };
        self.rules
            .classes()
            .flat_map(|(length, count)| std::iter::repeat_n(length, count - placed(length)))
            .collect()
    }
}

/// A fleet under fire.
#[derive(Clone, Debug)]
pub(crate) struct Waters {
    fleet: Fleet,
    shots: Vec<Shot>,
    fired_at: Bitboard,
}

impl Waters {
    pub fn new(fleet: Fleet) -> Waters {
        Waters {
            fleet,
            shots: Vec::new(),
            fired_at: Bitboard::EMPTY,
        }
    }

    pub fn fleet(&self) -> &Fleet {
        &self.fleet
    }

    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    pub fn afloat(&self) -> impl Iterator<Item = Ship> + '_ {
        self.fleet
            .ships
            .iter()
            .copied()
            .filter(|&ship| !self.fired_at.holds(ship))
    }

    pub fn is_defeated(&self) -> bool {
        self.afloat().next().is_none()
    }

    pub fn fire(&mut self, cell: Cell) -> Result<Answer, ShotError> {
        ShotError::check(&self.fleet.rules, &self.fired_at, self.is_defeated(), cell)?;
        self.fired_at.insert(cell);
        let answer = Answer::on(&self.fleet.ships, cell, &self.fired_at);
        self.shots.push(Shot { cell, answer });
        Ok(answer)
    }

    pub fn undo(&mut self) {
        if let Some(shot) = self.shots.pop() {
            self.fired_at.remove(shot.cell);
        }
    }
}
