//! The same position with some of its results left out.

use super::Observations;
use crate::engine::rules::bitboard::Bitboard;
use crate::engine::rules::picture::{Picture, Symbol};
use crate::engine::rules::shot::Shot;
use crate::engine::rules::shot_error::ShotError;
use crate::engine::rules::volley::{ShotList, Volley};

impl Observations {
    /// `cells` with all the hits that are joined to them, side by side.
    pub fn with_joined_hits(&self, cells: Bitboard) -> Bitboard {
        cells.with_joined(self.hits)
    }

    /// Sets of cells that can each be forgotten without ruling out any layout: a miss, or a patch
    /// of hits. A part of a patch cannot, as a ship that sank there needs all of its hits.
    pub fn forgettable_parts(&self) -> Vec<Bitboard> {
        // A cell in doubt may be one of those hits.
        let beside_doubt = self.with_joined_hits(self.in_doubt);
        let mut left = self.fired_at - beside_doubt;
        let mut parts = Vec::new();
        while let Some(cell) = left.first() {
            let mut part = Bitboard::from_iter([cell]);
            if self.hits.contains(cell) {
                part = self.with_joined_hits(part);
            }
            left = left - part;
            parts.push(part);
        }
        parts
    }

    /// As if the `forgotten` cells had not been shot at.
    pub fn without(&self, forgotten: Bitboard) -> Result<Observations, ShotError> {
        let blank_out = |picture: &Picture| {
            Picture::from_fn(&self.rules, |cell| match forgotten.contains(cell) {
                true => Symbol::Unshot,
                false => picture.at(cell),
            })
        };
        let mut shots = ShotList::default();
        for volley in self.shots.volleys() {
            let is_kept = |shot: &Shot| !forgotten.contains(shot.cell);
            let kept: Vec<Shot> = volley.shots().filter(is_kept).collect();
            if !kept.is_empty() {
                shots.push_volley(&Volley::of(&kept));
            }
        }
        let picture = self.picture.as_ref().map(blank_out);
        Observations::from_parts(self.rules, picture.as_ref(), &shots)
    }
}
