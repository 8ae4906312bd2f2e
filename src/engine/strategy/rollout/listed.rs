//! Layouts in the form in which they are played on: a bit for each cell that may still be struck.

use crate::engine::rules::{Answer, Cell, Observations, Ship};
use crate::engine::strategy::answer_key::key_of;

pub(super) const MOST_CELLS: usize = u128::BITS as usize;
/// Bounds the memory.
pub(super) const LONGEST_LIST: usize = 1 << 18;

#[derive(Clone, Copy)]
pub(super) struct ListedLayout {
    /// A bit for each unshot cell that it covers.
    pub cells: u128,
    /// Where its ships start in [`ListedShips::of_layouts`].
    first_ship: u32,
    /// Scratch space for the key of its answers to a volley.
    pub heard: u32,
}

impl ListedLayout {
    #[inline(always)]
    pub fn covers(&self, bit: usize) -> bool {
        self.cells >> bit & 1 == 1
    }
}

struct ListedShip {
    unshot: u128,
    /// The keys of its answers.
    when_hit: u64,
    when_sunk: u64,
}

/// The ships of the listed layouts.
pub(super) struct ListedShips {
    /// Each of them once.
    ships: Vec<ListedShip>,
    /// The numbers of those that cover each bit.
    through: Vec<Vec<u16>>,
    of_layouts: Vec<u16>,
    per_layout: usize,
}

/// Each of the `cells`, which are in order, gets a bit. The layouts cover no other unshot cell.
pub(super) fn list<'a>(
    source: impl Iterator<Item = &'a [Ship]>,
    cells: &[Cell],
    seen: &Observations,
) -> (Vec<ListedLayout>, ListedShips) {
    let rules = seen.rules();
    let mut listed = ListedShips {
        ships: Vec::new(),
        through: vec![Vec::new(); cells.len()],
        of_layouts: Vec::new(),
        per_layout: 0,
    };
    let mut numbers = vec![None; 2 * rules.area() * rules.longest()];
    let mut layouts = Vec::new();
    for ships in source {
        listed.per_layout = ships.len();
        let mut layout = ListedLayout {
            cells: 0,
            first_ship: listed.of_layouts.len() as u32,
            heard: 0,
        };
        for &ship in ships {
            let kind = 2 * (ship.length() - 1) + ship.direction() as usize;
            let known = &mut numbers[kind * rules.area() + rules.index(ship.start())];
            let number = *known.get_or_insert_with(|| listed.add(ship, cells, seen));
            layout.cells |= listed.ships[usize::from(number)].unshot;
            listed.of_layouts.push(number);
        }
        layouts.push(layout);
    }
    (layouts, listed)
}

impl ListedShips {
    /// Returns its number.
    fn add(&mut self, ship: Ship, cells: &[Cell], seen: &Observations) -> u16 {
        let number = self.ships.len() as u16;
        let mut unshot = 0;
        for bit in ship
            .cells()
            .filter_map(|cell| cells.binary_search(&cell).ok())
        {
            unshot |= 1 << bit;
            self.through[bit].push(number);
        }
        // Where ships have names, the length stands in for them.
        let answer = |intact| {
            key_of(Answer::of_ship(
                seen.rules().tell(),
                ship,
                ship.length() as u8,
                intact,
            ))
        };
        self.ships.push(ListedShip {
            unshot,
            when_hit: answer(1),
            when_sunk: answer(0),
        });
        number
    }

    /// `fired_at` holds the shot itself.
    #[inline(always)]
    fn answer(&self, number: u16, fired_at: u128) -> u64 {
        let ship = &self.ships[usize::from(number)];
        if ship.unshot & !fired_at == 0 {
            ship.when_sunk
        } else {
            ship.when_hit
        }
    }

    /// Whether all ships that a shot could strike would answer alike.
    pub fn answer_alike(&self, bit: usize, fired_at: u128) -> bool {
        let mut answers = self.through[bit]
            .iter()
            .map(|&number| self.answer(number, fired_at));
        let first = answers.next();
        answers.all(|answer| Some(answer) == first)
    }

    #[inline(always)]
    pub fn answer_of(&self, layout: &ListedLayout, bit: usize, fired_at: u128) -> u64 {
        let ships = &self.of_layouts[layout.first_ship as usize..][..self.per_layout];
        let mut struck = 0;
        for &number in ships {
            struck += number * (self.ships[usize::from(number)].unshot >> bit & 1) as u16;
        }
        self.answer(struck, fired_at)
    }
}
