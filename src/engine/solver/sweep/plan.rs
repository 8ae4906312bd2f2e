//! The order of the cells, and the moves that can be made at each.

use crate::engine::rules::{Bitboard, Cell, Ship};
use crate::engine::solver::problem::Problem;
use crate::engine::solver::{OutOfBudget, PlacementMap};

const LANES: usize = u128::BITS as usize;

/// Leaving a cell empty, or starting a ship on it. Bit 0 of a mask is that cell.
pub(super) struct Move {
    pub ship: Option<Ship>,
    pub weight: f64,
    pub body: u128,
    pub zone: u128,
    pub usage: Usage,
}

/// How laying a ship changes the record of ships used. The shortest classes share the lanes of a
/// node; any that do not fit there are counted in the node's key. Both are mixed-radix numbers.
#[derive(Clone, Copy)]
pub(super) struct Usage {
    /// The lanes in which such a ship is left.
    pub lanes: u128,
    pub lane_step: usize,
    /// The place value and the limit of its digit in the key.
    pub key_digit: Option<(u64, u64)>,
}

const NO_USAGE: Usage = Usage {
    lanes: u128::MAX,
    lane_step: 0,
    key_digit: None,
};

pub(super) struct Plan {
    pub moves: Vec<Vec<Move>>,
    /// The lane and the key in which the whole fleet is used.
    pub last_lane: usize,
    pub last_key: u64,
}

impl Plan {
    /// Fails if a ship's zone reaches further ahead than a pattern can hold.
    pub fn new(problem: &Problem, weights: &PlacementMap) -> Result<Plan, OutOfBudget> {
        let (rules, free) = (&problem.rules, problem.room.free);
        let ships = |index: usize| {
            problem.groups[index]
                .ships_in(free)
                .filter(|&ship| weights[ship] > 0.0)
        };
        let coverable: Bitboard = (0..problem.groups.len())
            .flat_map(ships)
            .flat_map(Ship::cells)
            .collect();
        let cells = coverable | problem.room.open;
        let mut order: Vec<Cell> = cells.cells().collect();
        if rules.cols() > rules.rows() {
            order.sort_by_key(|cell| (cell.col(), cell.row()));
        }
        let mut places = vec![0; rules.area()];
        order
            .iter()
            .enumerate()
            .for_each(|(place, &cell)| places[rules.index(cell)] = place);
        let mask = |set: Bitboard, from: usize| {
            let mut ahead = set
                .cells()
                .filter_map(|cell| places[rules.index(cell)].checked_sub(from));
            // The top bit stays clear, so that skipping blocked cells always ends.
            ahead.try_fold(0u128, |mask, distance| {
                if distance < LANES - 1 {
                    Ok(mask | 1 << distance)
                } else {
                    Err(OutOfBudget)
                }
            })
        };
        let water = |&cell: &Cell| {
            let stay_empty = Move {
                ship: None,
                weight: 1.0,
                body: 1,
                zone: 1,
                usage: NO_USAGE,
            };
            Vec::from_iter((!problem.room.open.contains(cell)).then_some(stay_empty))
        };
        let mut plan = Plan {
            moves: order.iter().map(water).collect(),
            last_lane: 0,
            last_key: 0,
        };
        for (index, usage) in plan.assign_digits(problem).into_iter().enumerate() {
            for ship in ships(index) {
                let from = places[rules.index(ship.start())];
                let (body, zone) = (
                    mask(ship.body(), from)?,
                    mask(ship.zone(rules.touch()) & cells, from)?,
                );
                plan.moves[from].push(Move {
                    ship: Some(ship),
                    weight: weights[ship],
                    body,
                    zone,
                    usage,
                });
            }
        }
        Ok(plan)
    }

    /// Sunk ships need no digit: each has a hit that only it can cover, so it is laid exactly once.
    fn assign_digits(&mut self, problem: &Problem) -> Vec<Usage> {
        let (mut lanes, mut keys) = (1, 1);
        let mut usages = vec![NO_USAGE; problem.groups.len()];
        for (usage, group) in usages
            .iter_mut()
            .zip(&problem.groups)
            .rev()
            .filter(|(_, group)| !group.sunk)
        {
            let radix = group.count + 1;
            if lanes * radix <= LANES {
                let with_one_left = (0..LANES).filter(|lane| lane / lanes % radix < group.count);
                *usage = Usage {
                    lanes: with_one_left.map(|lane| 1 << lane).sum(),
                    lane_step: lanes,
                    key_digit: None,
                };
                lanes *= radix;
            } else {
                usage.key_digit = Some((keys, group.count as u64));
                keys *= radix as u64;
            }
        }
        (self.last_lane, self.last_key) = (lanes - 1, keys - 1);
        usages
    }
}
