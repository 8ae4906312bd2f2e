//! The order of the cells, and the choices that can be made at each.

use crate::engine::rules::{Bitboard, Cell, Direction, Rules, Ship};
use crate::engine::solver::budget::{Budget, OutOfBudget};
use crate::engine::solver::group::Group;
use crate::engine::solver::numbers::PlacementMap;
use crate::engine::solver::problem::Problem;

pub(super) const LANES: usize = u128::BITS as usize;
/// Blocked cells are skipped, so that they need no nodes. But all the layers that an edge may pass
/// over are in memory at once, so an edge ends after about this many places.
const LONGEST_SKIP: usize = 12;
const STEPS_PER_PLACEMENT: u64 = 10;

/// Starting a ship on a cell, or none. Bit 0 of a mask is that cell.
#[derive(Clone, Copy)]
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
    body: 0,
    zone: 1,
    usage: NO_USAGE,
};

/// How laying a ship changes the record of ships used. Groups share the lanes of a node; any groups
/// that do not fit there are counted in the node's key. Both are mixed-radix numbers.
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
    /// The key once the ship is used, or `None` if the key says that no such ship is left.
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
    /// The choices of all places, in the order of the cells.
    choices: Vec<Choice>,
    /// Where the choices of each place start, and where the last place's choices end.
    place_bounds: Vec<usize>,
    /// For each place, the furthest place that an edge may lead to.
    reach: Vec<usize>,
    /// The lane and the key in which the whole fleet is used.
    pub last_lane: usize,
    pub last_key: u64,
}

impl Plan {
    /// The cells are taken `along` rows or columns. Fails if a ship's zone reaches further ahead
    /// than a pattern can hold.
    pub fn new(
        problem: &Problem,
        weights: &PlacementMap,
        along: Direction,
        budget: &mut Budget,
    ) -> Result<Plan, OutOfBudget> {
        let Problem {
            rules,
            room,
            groups,
            ..
        } = problem;
        let mut plan = Plan {
            choices: Vec::new(),
            place_bounds: vec![0],
            reach: Vec::new(),
            last_lane: 0,
            last_key: 0,
        };
        let mut ships = Vec::new();
        let mut swept = room.open;
        for (group, usage) in groups.iter().zip(plan.assign_digits(problem, along)) {
            for ship in group
                .ships_in(room.free)
                .filter(|&ship| weights[ship] > 0.0)
            {
                budget.spend(STEPS_PER_PLACEMENT + ship.length() as u64)?;
                ship.cells().for_each(|cell| swept.insert(cell));
                ships.push((ship, usage));
            }
        }
        let order = CellOrder::new(rules, swept, along);

        let mut at_place = vec![Vec::new(); order.cells.len()];
        for (ship, usage) in ships {
            budget.pass(STEPS_PER_PLACEMENT)?;
            let place = order.first_place_of(ship);
            at_place[place].push(Choice {
                ship: Some(ship),
                weight: weights[ship],
                body: order.mask(ship.body(), place)?,
                zone: order.mask(ship.zone(rules.touch()) & swept, place)?,
                usage,
            });
        }
        for (&cell, choices) in order.cells.iter().zip(at_place) {
            if !room.open.contains(cell) {
                plan.choices.push(STAY_EMPTY);
            }
            // A word has a bit for each choice of a place.
            if choices.len() >= LANES {
                return Err(OutOfBudget);
            }
            plan.choices.extend(choices);
            plan.place_bounds.push(plan.choices.len());
        }
        // At a hit a ship has to start, so no edge may end on a hit that is covered already.
        let is_a_hit = |place: &usize| room.open.contains(order.cells[*place]);
        let places = order.cells.len();
        let reach = |place| {
            (place + LONGEST_SKIP..places)
                .find(|end| !is_a_hit(end))
                .unwrap_or(places)
        };
        plan.reach = (0..places).map(reach).collect();
        Ok(plan)
    }

    #[inline(always)]
    pub fn is_uniform(&self) -> bool {
        self.choices.iter().all(|choice| choice.weight == 1.0)
    }

    /// How many cells are swept.
    #[inline(always)]
    pub fn places(&self) -> usize {
        self.place_bounds.len() - 1
    }

    #[inline(always)]
    pub fn choices_at(&self, place: usize) -> &[Choice] {
        &self.choices[self.place_bounds[place]..self.place_bounds[place + 1]]
    }

    #[inline(always)]
    pub fn reach(&self, place: usize) -> usize {
        self.reach[place]
    }

    /// Gives each group a digit in the lanes or in the key. An anchored ship needs no digit: it has
    /// a hit that only it can cover, so it is laid exactly once.
    fn assign_digits(&mut self, problem: &Problem, along: Direction) -> Vec<Usage> {
        let groups = &problem.groups;
        // A pattern says most about the ships that reach furthest ahead. With those ships in the
        // highest digits, a node's live lanes lie close together.
        let reach_ahead = |group: &Group| {
            let poses = group
                .starts_in(problem.room.free)
                .filter(|(_, starts)| !starts.is_empty());
            let lines_spanned = poses.map(|(shape, _)| match along {
                Direction::Across => shape.height(),
                Direction::Down => shape.width(),
            });
            lines_spanned.max().unwrap_or(1)
        };
        let mut order: Vec<usize> = (0..groups.len()).collect();
        order.sort_by_key(|&index| (reach_ahead(&groups[index]), index));

        let mut lanes = 1;
        let mut keys = 1;
        let mut usages = vec![NO_USAGE; groups.len()];
        for index in order {
            let (usage, group) = (&mut usages[index], &groups[index]);
            if group.is_anchored() {
                continue;
            }
            let radix = group.count + 1;
            if lanes * radix <= LANES {
                let with_one_left = (1 << (lanes * group.count)) - 1u128;
                let firsts = (0..LANES).step_by(lanes * radix);
                usage.lanes = firsts.map(|first| with_one_left << first).sum();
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

struct CellOrder<'a> {
    rules: &'a Rules,
    cells: Vec<Cell>,
    /// The place of each cell, in reading order.
    places: Vec<usize>,
}

impl<'a> CellOrder<'a> {
    fn new(rules: &'a Rules, swept: Bitboard, along: Direction) -> CellOrder<'a> {
        let mut cells: Vec<Cell> = swept.cells().collect();
        if along == Direction::Down {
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

    /// The place at which a ship is laid. The corner of its box need not be one of its cells.
    fn first_place_of(&self, ship: Ship) -> usize {
        ship.cells()
            .fold(usize::MAX, |first, cell| first.min(self.place_of(cell)))
    }

    /// The pattern of the `cells` that lie at `place` or after it.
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
