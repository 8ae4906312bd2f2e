//! The layouts that are left, as bit masks over the unshot cells that any of them covers.

use super::transpositions::mix;
use crate::engine::rules::{Answer, Bitboard, Cell, Observations, Ship, Tell, ship_number};

const MOST_CELLS: usize = u128::BITS as usize;

struct MaskedLayout {
    /// The weights of all layouts sum to one.
    weight: f64,
    key: u64,
    cells: u128,
    ships: Vec<MaskedShip>,
}

/// A ship afloat.
struct MaskedShip {
    ship: Ship,
    number: u8,
    unshot: u128,
}

impl MaskedLayout {
    /// The answer to a shot at `bit`; `fired_at` holds that shot and all before it.
    fn answer(&self, tell: Tell, bit: usize, fired_at: u128) -> Answer {
        let Some(struck) = self.ships.iter().find(|ship| ship.unshot >> bit & 1 == 1) else {
            return Answer::Miss;
        };
        let intact = (struck.unshot & !fired_at).count_ones() as usize;
        Answer::of_ship(tell, struck.ship, struck.number, intact)
    }
}

/// The layouts that fit a line of play.
pub(crate) struct Node {
    layouts: Vec<u32>,
    fired_at: u128,
}

impl Node {
    /// The places of its layouts in the list that they came from.
    pub fn indices(&self) -> impl Iterator<Item = usize> {
        self.layouts.iter().map(|&index| index as usize)
    }

    pub fn size(&self) -> u64 {
        self.layouts.len() as u64
    }
}

/// An unshot cell, with the weight of a node's layouts that cover it.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub bit: usize,
    pub weight: f64,
}

pub(crate) struct Layouts {
    tell: Tell,
    /// The cell of each bit.
    cells: Vec<Cell>,
    layouts: Vec<MaskedLayout>,
}

impl Layouts {
    /// `None` if the layouts cover more unshot cells than a mask holds, or have no weight.
    pub fn new(layouts: &[Vec<Ship>], weights: &[f64], seen: &Observations) -> Option<Layouts> {
        let covered: Bitboard = layouts
            .iter()
            .flatten()
            .flat_map(|ship| ship.cells())
            .collect();
        let cells: Vec<Cell> = (covered & seen.unshot()).cells().collect();
        let total: f64 = weights.iter().sum();
        if cells.len() > MOST_CELLS || !total.is_normal() {
            return None;
        }
        let with_mask = |layout: &[Ship], index: usize| {
            let ship = layout[index];
            let bits = ship
                .cells()
                .filter_map(|cell| cells.binary_search(&cell).ok());
            let unshot: u128 = bits.map(|bit| 1 << bit).sum();
            (unshot != 0).then(|| MaskedShip {
                ship,
                number: ship_number(layout, index),
                unshot,
            })
        };
        let mut masked = Vec::new();
        for (index, layout) in layouts.iter().enumerate() {
            let ships: Vec<MaskedShip> = (0..layout.len())
                .filter_map(|at| with_mask(layout, at))
                .collect();
            masked.push(MaskedLayout {
                weight: weights[index] / total,
                key: mix(index as u64 + 1),
                cells: ships.iter().map(|ship| ship.unshot).sum(),
                ships,
            });
        }
        Some(Layouts {
            tell: seen.rules().tell(),
            cells,
            layouts: masked,
        })
    }

    pub fn root(&self) -> Node {
        Node {
            layouts: (0..self.layouts.len() as u32).collect(),
            fired_at: 0,
        }
    }

    pub fn cell(&self, bit: usize) -> Cell {
        self.cells[bit]
    }

    fn of<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a MaskedLayout> {
        node.layouts
            .iter()
            .map(|&index| &self.layouts[index as usize])
    }

    /// The same for nodes that have the same future. `None` if every deck is known, so that no miss
    /// is to come.
    pub fn key(&self, node: &Node) -> Option<u64> {
        let mut key = 0u64;
        let mut in_some = 0;
        let mut in_all = u128::MAX;
        for layout in self.of(node) {
            key = key.wrapping_add(layout.key);
            in_some |= layout.cells;
            in_all &= layout.cells;
        }
        if in_some == in_all {
            return None;
        }
        let hits = node.fired_at & in_some;
        Some(key ^ mix(mix(hits as u64).wrapping_add((hits >> 64) as u64)))
    }

    /// The node's weight, and each cell that is worth a shot, likeliest first.
    pub fn targets(&self, node: &Node) -> (f64, Vec<Target>) {
        let mut weight = 0.0;
        let mut on_cell = [0.0; MOST_CELLS];
        let mut in_some = 0;
        for layout in self.of(node) {
            weight += layout.weight;
            in_some |= layout.cells;
            for bit in bits(layout.cells & !node.fired_at) {
                on_cell[bit] += layout.weight;
            }
        }
        let target = |bit| Target {
            bit,
            weight: on_cell[bit],
        };
        let mut targets: Vec<Target> = bits(in_some & !node.fired_at).map(target).collect();
        targets.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        (weight, targets)
    }

    /// The weight that a shot at `bit` misses, and the node after each answer.
    pub fn split(&self, node: &Node, bit: usize) -> (f64, Vec<(Answer, Node)>) {
        let fired_at = node.fired_at | 1 << bit;
        let mut missed = 0.0;
        let mut children: Vec<(Answer, Node)> = Vec::new();
        for (&index, layout) in node.layouts.iter().zip(self.of(node)) {
            let answer = layout.answer(self.tell, bit, fired_at);
            if !answer.struck() {
                missed += layout.weight;
            }
            match children.iter_mut().find(|(known, _)| *known == answer) {
                Some((_, child)) => child.layouts.push(index),
                None => {
                    let mut layouts = Vec::with_capacity(node.layouts.len());
                    layouts.push(index);
                    children.push((answer, Node { layouts, fired_at }));
                }
            }
        }
        (missed, children)
    }
}

fn bits(mut mask: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if mask == 0 {
            return None;
        }
        let bit = mask.trailing_zeros() as usize;
        mask &= mask - 1;
        Some(bit)
    })
}
