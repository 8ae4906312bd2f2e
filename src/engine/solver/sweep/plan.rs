//! The order of the cells, and the choices that can be made at each.

use crate::engine::rules::{Bitboard, Cell, Rules, Ship};
use crate::engine::solver::budget::OutOfBudget;
use crate::engine::solver::group::Group;
use crate::engine::solver::numbers::PlacementMap;
use crate::engine::solver::problem::Problem;

pub(super) const LANES: usize = u128::BITS as usize;

/// Leaving a cell empty, or starting a ship on it. Bit 0 of a mask is that cell.
pub(super) struct Choice {
    pub ship: Option<Ship>,
    pub weight: f64,
    pub body: u128,
    pub zone: u128,
    pub usage: Usage,
}

const STAY_EMPTY: Choice = Choice {
    ship: None,
    weight: 1.0,
    body: 1,
    zone: 1,
    usage: NO_USAGE,
};

/// How laying a ship changes the record of ships used. The shortest classes share the lanes of a
/// node; any that do not fit there are counted in the node's key. Both are mixed-radix numbers.
#[derive(Clone, Copy)]
pub(super) struct Usage {
    /// The lanes in which such a ship is left.
    pub lanes: u128,
    pub lane_step: usize,
    key_digit: Option<KeyDigit>,
}

const NO_USAGE: Usage = Usage {
    lanes: u128::MAX,
    lane_step: 0,
    key_digit: None,
};

#[derive(Clone, Copy)]
struct KeyDigit {
    place_value: u64,
    largest: u64,
}

impl Usage {
    /// The key once the ship is used, or `None` if by the key none is left.
    #[inline(always)]
    pub fn next_key(&self, key: u64) -> Option<u64> {
        let Some(KeyDigit {
            place_value,
            largest,
        }) = self.key_digit
        else {
            return Some(key);
        };
        let used = key / place_value % (largest + 1);
        (used < largest).then_some(key + place_value)
    }
}

pub(super) struct Plan {
    /// For each place in the order of the cells.
    pub choices: Vec<Vec<Choice>>,
    /// The lane and the key in which the whole fleet is used.
    pub last_lane: usize,
    pub last_key: u64,
}

impl Plan {
    /// Fails if a ship's zone reaches further ahead than a pattern can hold.
    pub fn new(problem: &Problem, weights: &PlacementMap) -> Result<Plan, OutOfBudget> {
        let Problem {
            rules,
            room,
            groups,
            ..
        } = problem;
        let ships_of =
            |group| Group::ships_in(group, room.free).filter(|&ship| weights[ship] > 0.0);
        let coverable: Bitboard = groups
            .iter()
            .flat_map(ships_of)
            .flat_map(Ship::cells)
            .collect();
        let swept = coverable | room.open;
        let order = CellOrder::new(rules, swept);

        let without_ships = |&cell: &Cell| {
            if room.open.contains(cell) {
                Vec::new()
            } else {
                vec![STAY_EMPTY]
            }
        };
        let mut plan = Plan {
            choices: order.cells.iter().map(without_ships).collect(),
            last_lane: 0,
            last_key: 0,
        };
        for (group, usage) in groups.iter().zip(plan.assign_digits(groups)) {
            for ship in ships_of(group) {
                let place = order.place_of(ship.start());
                plan.choices[place].push(Choice {
                    ship: Some(ship),
                    weight: weights[ship],
                    body: order.mask(ship.body(), place)?,
                    zone: order.mask(ship.zone(rules.touch()) & swept, place)?,
                    usage,
                });
            }
        }
        Ok(plan)
    }

    /// How many cells are swept.
    #[inline(always)]
    pub fn places(&self) -> usize {
        self.choices.len()
    }

    /// An anchored ship needs no digit: it has a hit that only it can cover, so it is laid exactly once.
    fn assign_digits(&mut self, groups: &[Group]) -> Vec<Usage> {
        let mut lanes = 1;
        let mut keys = 1;
        let mut usages = vec![NO_USAGE; groups.len()];
        for (usage, group) in usages.iter_mut().zip(groups).rev() {
            if group.is_anchored() {
                continue;
            }
            let radix = group.count + 1;
            if lanes * radix <= LANES {
                let with_one_left = (0..LANES).filter(|lane| lane / lanes % radix < group.count);
                usage.lanes = with_one_left.map(|lane| 1 << lane).sum();
                usage.lane_step = lanes;
                lanes *= radix;
            } else {
                usage.key_digit = Some(KeyDigit {
                    place_value: keys,
                    largest: group.count as u64,
                });
                keys *= radix as u64;
            }
        }
        self.last_lane = lanes - 1;
        self.last_key = keys - 1;
        usages
    }
}

/// Cells along the board's short side, which keeps the patterns short.
struct CellOrder<'a> {
    rules: &'a Rules,
    cells: Vec<Cell>,
    /// By cell, in reading order.
    places: Vec<usize>,
}

impl<'a> CellOrder<'a> {
    fn new(rules: &'a Rules, swept: Bitboard) -> CellOrder<'a> {
        let mut cells: Vec<Cell> = swept.cells().collect();
        if rules.cols() > rules.rows() {
            cells.sort_by_key(|cell| (cell.col(), cell.row()));
        }
        let mut places = vec![0; rules.area()];
        for (place, &cell) in cells.iter().enumerate() {
            places[rules.index(cell)] = place;
        }
        CellOrder {
            rules,
            cells,
            places,
        }
    }

    fn place_of(&self, cell: Cell) -> usize {
        self.places[self.rules.index(cell)]
    }

    /// The pattern of those of `cells` that lie at `place` or after it.
    fn mask(&self, cells: Bitboard, place: usize) -> Result<u128, OutOfBudget> {
        let mut mask = 0;
        for cell in cells.cells() {
            match self.place_of(cell).checked_sub(place) {
                None => {}
                // The top bit stays clear, so that skipping blocked cells always ends.
                Some(distance) if distance >= LANES - 1 => return Err(OutOfBudget),
                Some(distance) => mask |= 1 << distance,
            }
        }
        Ok(mask)
    }
}
