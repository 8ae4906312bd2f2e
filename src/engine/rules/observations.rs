use std::iter::repeat_n;

use super::bitboard::Bitboard;
use super::cell::{Cell, MAX_SIDE};
use super::ruleset::Rules;
use super::ship::Ship;
use super::shot::{Answer, Shot};
use super::shot_error::{ShotError, check_target};
use super::touch::Touch;

/// A shot that sank a ship, with every ship that it could mean.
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
        Observations {
            rules,
            shots: Vec::new(),
            fired_at: Bitboard::EMPTY,
            hits: Bitboard::EMPTY,
            sinkings: Vec::new(),
            sunk_by_length: [0; _],
        }
    }

    pub fn from_shots(rules: Rules, shots: &[Shot]) -> Result<Observations, ShotError> {
        let mut seen = Observations::new(rules);
        for &shot in shots {
            seen.record(shot)?;
        }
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

    /// The cells that will have been fired at after a shot at `cell`.
    pub fn fired_at_with(&self, cell: Cell) -> Bitboard {
        let mut fired_at = self.fired_at;
        fired_at.insert(cell);
        fired_at
    }

    pub fn sinkings(&self) -> &[Sinking] {
        &self.sinkings
    }

    /// The cells at which ships sank.
    pub fn sinking_cells(&self) -> Bitboard {
        self.sinkings.iter().map(|sinking| sinking.cell).collect()
    }

    /// Each length afloat with the number of its ships, longest first.
    pub fn afloat_classes(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.rules.classes().filter_map(|(length, count)| {
            let afloat = count - usize::from(self.sunk_by_length[length]);
            (afloat > 0).then_some((length, afloat))
        })
    }

    /// The length of each ship afloat, longest first.
    pub fn afloat(&self) -> Vec<usize> {
        self.afloat_classes()
            .flat_map(|(length, count)| repeat_n(length, count))
            .collect()
    }

    pub fn ships_afloat(&self) -> usize {
        self.rules.fleet().len() - self.sinkings.len()
    }

    pub fn is_over(&self) -> bool {
        self.ships_afloat() == 0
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
        let sunk_ships = self.sinkings.iter().map(|sinking| sinking.readings[0]);
        let sunk: Bitboard = sunk_ships.flat_map(Ship::cells).collect();
        sunk.grown(self.rules.touch()) & self.unshot()
    }

    pub fn check_target(&self, cell: Cell) -> Result<(), ShotError> {
        check_target(cell, &self.rules, &self.fired_at, self.is_over())
    }

    /// Adds a result. Whether a whole fleet still fits is the solver's question.
    pub fn record(&mut self, shot: Shot) -> Result<(), ShotError> {
        self.check_target(shot.cell)?;
        if let Some(length) = shot.answer.sunk_length() {
            let sinking = self.read_sinking(shot, length)?;
            self.sinkings.push(sinking);
            self.sunk_by_length[length] += 1;
        }
        if shot.answer.struck() {
            self.hits.insert(shot.cell);
        }
        self.fired_at.insert(shot.cell);
        self.shots.push(shot);
        Ok(())
    }

    fn read_sinking(&self, shot: Shot, length: usize) -> Result<Sinking, ShotError> {
        let afloat = self.afloat();
        if !afloat.contains(&length) {
            return Err(ShotError::NotAfloat { shot, afloat });
        }
        let mut own_hits = self.hits - self.sinking_cells();
        own_hits.insert(shot.cell);
        let gives_the_answer = |&ship: &Ship| Answer::of_ship_under(ship, &own_hits) == shot.answer;
        let readings: Vec<Ship> = Ship::through(shot.cell, length)
            .filter(gives_the_answer)
            .collect();
        if readings.is_empty() {
            return Err(ShotError::TooFewHits(shot));
        }
        Ok(Sinking {
            cell: shot.cell,
            readings,
        })
    }

    pub fn undo(&mut self) {
        let Some(shot) = self.shots.pop() else { return };
        self.fired_at.remove(shot.cell);
        self.hits.remove(shot.cell);
        if let Some(length) = shot.answer.sunk_length() {
            self.sinkings.pop();
            self.sunk_by_length[length] -= 1;
        }
    }

    /// Whether the complete `layout` would have given every answer so far.
    pub fn explained_by(&self, layout: &[Ship]) -> bool {
        let mut fired_at = Bitboard::EMPTY;
        for shot in &self.shots {
            fired_at.insert(shot.cell);
            if shot.answer != Answer::of_layout(layout, shot.cell, &fired_at) {
                return false;
            }
        }
        true
    }

    /// Whether `layout`, which explains all earlier answers, gives the last one too.
    pub fn last_explained_by(&self, layout: &[Ship]) -> bool {
        let Some(shot) = self.shots.last() else {
            return true;
        };
        shot.answer == Answer::of_layout(layout, shot.cell, &self.fired_at)
    }
}
