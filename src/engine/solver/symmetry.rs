//! A position that looks the same when the board is flipped need be counted only in part: its
//! longest ship keeps one placement of each set of mirror images, which weighs as much as them all.

use super::numbers::PlacementMap;
use super::problem::{Problem, Tally};
use crate::engine::rules::{Bitboard, Flip, Ship};

/// A problem with the same total weight as a symmetric problem, and fewer layouts.
pub(super) struct Folded<'a> {
    pub problem: Problem,
    pub weights: PlacementMap,
    whole: &'a Problem,
    /// The flips that leave the whole problem as it is, including the flip that moves nothing.
    pub flips: Vec<Flip>,
}

impl<'a> Folded<'a> {
    /// `None` if there is nothing to gain, or the problem has a demand, which flips do not keep.
    pub fn new(whole: &'a Problem, weights: &PlacementMap) -> Option<Folded<'a>> {
        let pivot = whole.lone_longest().filter(|_| whole.demand.is_none())?;
        let flips: Vec<Flip> = whole
            .rules
            .flips()
            .filter(|&flip| flip.moves_nothing() || is_kept_by(flip, whole, weights))
            .collect();
        if flips.len() == 1 {
            return None;
        }
        let mut folded = Folded {
            problem: whole.clone(),
            weights: weights.clone(),
            whole,
            flips,
        };
        let mut kept = Vec::new();
        for ship in whole.groups[pivot].ships_in(whole.room.free) {
            let images = folded.images(ship);
            if images[0] == ship {
                folded.weights[ship] *= images.len() as f64;
                kept.push(ship);
            }
        }
        folded.problem.groups[pivot].keep_only(kept.into_iter());
        Some(folded)
    }

    /// Turns the tally of the folded problem into the tally of the whole problem.
    pub fn unfold(&self, tally: &mut Tally) {
        for group in &self.whole.groups {
            for ship in group.ships_in(self.whole.room.free) {
                let images = self.images(ship);
                if images[0] != ship {
                    continue;
                }
                let total: f64 = images.iter().map(|&image| tally.mass[image]).sum();
                for &image in &images {
                    tally.mass[image] = total / images.len() as f64;
                }
            }
        }
    }

    /// The mirror images of `ship`, each once. The images that lie across come first, which suits
    /// the sweep.
    fn images(&self, ship: Ship) -> Vec<Ship> {
        let image = |&flip: &Flip| self.whole.rules.flipped_ship(ship, flip);
        let mut images: Vec<Ship> = self.flips.iter().map(image).collect();
        images.sort_by_key(|image| (image.direction(), *image));
        images.dedup();
        images
    }
}

fn is_kept_by(flip: Flip, problem: &Problem, weights: &PlacementMap) -> bool {
    let Problem { rules, room, .. } = problem;
    let keeps_cells = |cells: Bitboard| {
        let mut images = cells.cells().map(|cell| rules.flipped_cell(cell, flip));
        images.all(|image| cells.contains(image))
    };
    // The cells come first, as they settle most positions at once.
    keeps_cells(rules.board() - room.free)
        && keeps_cells(room.open)
        && problem.groups.iter().all(|group| {
            group.ships_in(room.free).all(|ship| {
                let image = rules.flipped_ship(ship, flip);
                group.allows(image) && weights[image] == weights[ship]
            })
        })
}
