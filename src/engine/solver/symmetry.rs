//! A position that looks the same when the board is flipped need be counted only in part: its
//! longest ship keeps one placement of each set of mirror images, which weighs as much as them all.

use super::numbers::PlacementMap;
use super::problem::{Problem, Tally};
use crate::engine::rules::{Bitboard, Cell, Direction, Rules, Ship};

/// One of the eight ways to lay a square board on itself.
#[derive(Clone, Copy)]
pub(crate) struct Flip {
    upside_down: bool,
    left_to_right: bool,
    rows_to_columns: bool,
}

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
        let flips: Vec<Flip> = Flip::all(&whole.rules)
            .filter(|flip| flip.moves_nothing() || flip.keeps(whole, weights))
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
        let image = |flip: &Flip| flip.of_ship(ship, &self.whole.rules);
        let mut images: Vec<Ship> = self.flips.iter().map(image).collect();
        images.sort_by_key(|image| (image.direction(), image.start()));
        images.dedup();
        images
    }
}

impl Flip {
    pub fn all(rules: &Rules) -> impl Iterator<Item = Flip> {
        let count = if rules.rows() == rules.cols() { 8 } else { 4 };
        (0..count).map(|bits| Flip {
            upside_down: bits & 1 != 0,
            left_to_right: bits & 2 != 0,
            rows_to_columns: bits & 4 != 0,
        })
    }

    pub fn moves_nothing(self) -> bool {
        !(self.upside_down || self.left_to_right || self.rows_to_columns)
    }

    fn keeps(self, problem: &Problem, weights: &PlacementMap) -> bool {
        let Problem { rules, room, .. } = problem;
        let keeps_cells = |cells: Bitboard| {
            let mut images = cells.cells().map(|cell| self.of_cell(cell, rules));
            images.all(|image| cells.contains(image))
        };
        // The cells come first, as they settle most positions at once.
        keeps_cells(rules.board() - room.free)
            && keeps_cells(room.open)
            && problem.groups.iter().all(|group| {
                group.ships_in(room.free).all(|ship| {
                    let image = self.of_ship(ship, rules);
                    group.allows(image) && weights[image] == weights[ship]
                })
            })
    }

    pub fn of_cell(self, cell: Cell, rules: &Rules) -> Cell {
        let mirrored = |at, side, is_flipped| if is_flipped { side - 1 - at } else { at };
        let row = mirrored(cell.row(), rules.rows(), self.upside_down);
        let col = mirrored(cell.col(), rules.cols(), self.left_to_right);
        if self.rows_to_columns {
            Cell::at(col, row)
        } else {
            Cell::at(row, col)
        }
    }

    pub fn of_ship(self, ship: Ship, rules: &Rules) -> Ship {
        let [one, other] = [ship.start(), ship.end()].map(|end| self.of_cell(end, rules));
        let direction = if one.row() == other.row() {
            Direction::Across
        } else {
            Direction::Down
        };
        Ship::at(one.min(other), direction, ship.length())
    }
}
