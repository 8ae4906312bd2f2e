use thiserror::Error;

use super::{Answer, Bitboard, Cell, MAX_SIDE, Rules, Ship, Shot, Touch, join};

/// Why a shot cannot be taken, or cannot have had that answer.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum ShotError {
    #[error("{cell} is off the board; {}", .rules.extent())]
    OffBoard { cell: Cell, rules: Rules },
    #[error("{0} has already been fired at")]
    Repeat(Cell),
    #[error("the last ship has sunk; start a new game")]
    GameOver,
    #[error("{shot} cannot be: no ship of that length is afloat; afloat: {}", join(.afloat, ","))]
    NotAfloat { shot: Shot, afloat: Vec<usize> },
    #[error("{0} cannot be: no straight line of hits of that length runs through the cell")]
    TooFewHits(Shot),
}

impl ShotError {
    pub(super) fn check(
        rules: &Rules,
        fired_at: &Bitboard,
        over: bool,
        cell: Cell,
    ) -> Result<(), ShotError> {
        if !rules.contains(cell) {
            Err(ShotError::OffBoard {
                cell,
                rules: *rules,
            })
        } else if over {
            Err(ShotError::GameOver)
        } else if fired_at.contains(cell) {
            Err(ShotError::Repeat(cell))
        } else {
            Ok(())
        }
    }
}

/// A `sunk N`, with every ship that it could mean.
#[derive(Clone, Debug)]
pub(crate) struct Sinking {
    pub cell: Cell,
    pub readings: Vec<Ship>,
}

/// All that a shooter knows. It has no room for the opponent's fleet, so no shooter can cheat.
#[derive(Clone, Debug)]
pub(crate) struct Observations {
    rules: Rules,
    shots: Vec<Shot>,
    fired_at: Bitboard,
    hits: Bitboard,
    sinkings: Vec<Sinking>,
    sunk_by_length: [u8; MAX_SIDE + 1],
}

impl Observations {
    pub fn new(rules: Rules) -> Observations {
        let (fired_at, hits) = (Bitboard::EMPTY, Bitboard::EMPTY);
        Observations {
            rules,
            shots: Vec::new(),
            fired_at,
            hits,
            sinkings: Vec::new(),
            sunk_by_length: [0; _],
        }
    }

    pub fn from_shots(rules: Rules, shots: &[Shot]) -> Result<Observations, ShotError> {
        let mut seen = Observations::new(rules);
        shots.iter().try_for_each(|&shot| seen.record(shot))?;
        Ok(seen)
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// Every cell that struck a ship, sinkings included.
    pub fn hits(&self) -> Bitboard {
        self.hits
    }

    pub fn unshot(&self) -> Bitboard {
        self.rules.board() - self.fired_at
    }

    pub fn sinkings(&self) -> &[Sinking] {
        &self.sinkings
    }

    /// Each length afloat with the number of its ships, longest first.
    pub fn afloat_classes(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let afloat = |(length, count)| (length, count - usize::from(self.sunk_by_length[length]));
        self.rules
            .classes()
            .map(afloat)
            .filter(|&(_, count): &(usize, usize)| count > 0)
    }

    pub fn afloat(&self) -> Vec<usize> {
        self.afloat_classes()
            .flat_map(|(length, count)| std::iter::repeat_n(length, count))
            .collect()
    }

    pub fn is_over(&self) -> bool {
        self.sinkings.len() == self.rules.fleet().len()
    }

    pub fn decks_left(&self) -> usize {
        self.rules.decks().saturating_sub(self.hits.count())
    }

    /// The unshot cells that the touch rule closes around sunk ships.
    pub fn ruled_out(&self) -> Bitboard {
        if self.rules.touch() == Touch::Any {
            return Bitboard::EMPTY;
        }
        // Where ships share no side, a sinking has one reading.
        let sunk: Bitboard = self
            .sinkings
            .iter()
            .flat_map(|sinking| sinking.readings[0].cells())
            .collect();
        sunk.grown(self.rules.touch()) & self.unshot()
    }

    pub fn check_target(&self, cell: Cell) -> Result<(), ShotError> {
        ShotError::check(&self.rules, &self.fired_at, self.is_over(), cell)
    }

    /// Adds a result. Whether a whole fleet still fits is the solver's question.
    pub fn record(&mut self, shot: Shot) -> Result<(), ShotError> {
        self.check_target(shot.cell)?;
        if let Answer::Sunk(length) = shot.answer {
            let sinking = self.read_sinking(shot, length.into())?;
            self.sinkings.push(sinking);
            self.sunk_by_length[usize::from(length)] += 1;
        }
        if shot.answer.struck() {
            self.hits.insert(shot.cell);
        }
        self.fired_at.insert(shot.cell);
        self.shots.push(shot);
        Ok(())
    }

    fn read_sinking(&self, shot: Shot, length: usize) -> Result<Sinking, ShotError> {
        if !self.afloat_classes().any(|(afloat, _)| afloat == length) {
            return Err(ShotError::NotAfloat {
                shot,
                afloat: self.afloat(),
            });
        }
        let mut usable = self.hits;
        usable.insert(shot.cell);
        self.sinkings
            .iter()
            .for_each(|earlier| usable.remove(earlier.cell));
        let readings: Vec<Ship> = Ship::through(shot.cell, length)
            .filter(|&ship| usable.holds(ship))
            .collect();
        if readings.is_empty() {
            Err(ShotError::TooFewHits(shot))
        } else {
            Ok(Sinking {
                cell: shot.cell,
                readings,
            })
        }
    }

    pub fn undo(&mut self) {
        let Some(shot) = self.shots.pop() else { return };
        self.fired_at.remove(shot.cell);
        self.hits.remove(shot.cell);
        if let Answer::Sunk(length) = shot.answer {
            self.sinkings.pop();
            self.sunk_by_length[usize::from(length)] -= 1;
        }
    }

    /// Whether the complete `layout` would have given every answer so far.
    pub fn explained_by(&self, layout: &[Ship]) -> bool {
        let mut fired_at = Bitboard::EMPTY;
        self.shots.iter().all(|shot| {
            fired_at.insert(shot.cell);
            shot.answer == Answer::on(layout, shot.cell, &fired_at)
        })
    }

    /// Whether `layout`, which explains all earlier answers, gives the last one too.
    pub fn last_explained_by(&self, layout: &[Ship]) -> bool {
        self.shots
            .last()
            .is_none_or(|shot| shot.answer == Answer::on(layout, shot.cell, &self.fired_at))
    }
}
