//! Listed layouts in the form in which every search plays on them: each placement once, with a bit
//! for each cell that may still be struck.

use super::answer_key::key_of;
use crate::engine::rules::{Answer, Bitboard, Cell, Observations, Ship, Tell};
use crate::engine::solver::PlacementMap;

pub(super) const MOST_CELLS: usize = u128::BITS as usize;
/// The key of a miss.
pub(super) const MISS: u64 = 0;

#[derive(Clone, Copy)]
pub(super) struct ListedLayout {
    /// A bit for each unshot cell that the layout covers.
    pub cells: u128,
    /// The layout's place in the list that it came from.
    pub index: u32,
    /// Scratch space for the key of the layout's answers to a volley.
    pub heard: u32,
}

impl ListedLayout {
    #[inline(always)]
    pub fn covers(&self, bit: usize) -> bool {
        self.cells >> bit & 1 == 1
    }
}

pub(super) struct MaskedShip {
    pub unshot: u128,
    /// The unshot cells that the ship cannot sink without.
    pub vital: u128,
    /// The keys of the ship's answers.
    when_hit: u64,
    when_sunk: u64,
}

/// The order in which the listed layouts have their ships.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    /// That of their numbers, where ships have names.
    Numbered,
    /// Any. Where ships have names, the length then stands in for the name.
    Any,
}

pub(super) struct Table {
    /// The cell of each bit, in reading order.
    cells: Vec<Cell>,
    pub ships: Vec<MaskedShip>,
    /// For each bit, the ships that cover it.
    through: Vec<Vec<u16>>,
    of_layouts: Vec<u16>,
    per_layout: usize,
}

impl Table {
    /// The table of whole `layouts`. `None` if they cover more unshot cells than a mask holds.
    pub fn of(
        layouts: &[Vec<Ship>],
        order: Order,
        seen: &Observations,
    ) -> Option<(Table, Vec<ListedLayout>)> {
        let covered = layouts.iter().flatten().flat_map(|ship| ship.cells());
        let live = covered.collect::<Bitboard>() & seen.unshot();
        Table::on(live, layouts.iter().map(Vec::as_slice), order, seen)
    }

    /// As [`of`](Table::of), for `layouts` that cover no unshot cell but the `live` ones.
    pub fn on<'a>(
        live: Bitboard,
        layouts: impl Iterator<Item = &'a [Ship]>,
        order: Order,
        seen: &Observations,
    ) -> Option<(Table, Vec<ListedLayout>)> {
        let rules = seen.rules();
        let cells =
            Some(live.cells().collect::<Vec<Cell>>()).filter(|cells| cells.len() <= MOST_CELLS)?;
        let mut table = Table {
            through: vec![Vec::new(); cells.len()],
            cells,
            ships: Vec::new(),
            of_layouts: Vec::new(),
            per_layout: 0,
        };
        let has_names = order == Order::Numbered && rules.tell() == Tell::Name;
        // For each name, the place of each placement in the table, from 1.
        let names = if has_names { rules.fleet().len() } else { 1 };
        let mut places = vec![PlacementMap::zeros(rules); names];
        let mut listed = Vec::new();
        for (index, ships) in (0..).zip(layouts) {
            table.per_layout = ships.len();
            let mut cells = 0;
            for (at, &ship) in ships.iter().enumerate() {
                let (name, number) = if has_names {
                    (at, at + 1)
                } else {
                    (0, ship.length())
                };
                let place = &mut places[name][ship];
                if *place == 0.0 {
                    table.add(ship, number as u8, seen)?;
                    *place = table.ships.len() as f64;
                }
                let place = *place as usize - 1;
                cells |= table.ships[place].unshot;
                table.of_layouts.push(place as u16);
            }
            listed.push(ListedLayout {
                cells,
                index,
                heard: 0,
            });
        }
        Some((table, listed))
    }

    /// `None` if the table is full.
    fn add(&mut self, ship: Ship, number: u8, seen: &Observations) -> Option<()> {
        let place = u16::try_from(self.ships.len()).ok()?;
        let key = |sinks| key_of(Answer::of_ship(seen.rules().tell(), ship, number, sinks));
        let mut masked = MaskedShip {
            unshot: 0,
            vital: 0,
            when_hit: key(false),
            when_sunk: key(true),
        };
        for cell in ship.cells() {
            if let Some(bit) = self.bit_of(cell) {
                masked.unshot |= 1 << bit;
                masked.vital |= u128::from(ship.is_vital(cell)) << bit;
                self.through[bit].push(place);
            }
        }
        self.ships.push(masked);
        Some(())
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn bit_of(&self, cell: Cell) -> Option<usize> {
        self.cells.binary_search(&cell).ok()
    }

    /// The places in [`ships`](Table::ships) of the ships of the layout with this `index`.
    #[inline(always)]
    pub fn ships_of(&self, index: u32) -> &[u16] {
        &self.of_layouts[index as usize * self.per_layout..][..self.per_layout]
    }

    /// The key of the answer that a ship gives to a shot at `bit`. `fired_at` holds that shot and
    /// all before it.
    #[inline(always)]
    fn answer(&self, ship: u16, bit: usize, fired_at: u128) -> u64 {
        let ship = &self.ships[usize::from(ship)];
        if ship.vital & !fired_at == 0 && ship.vital >> bit & 1 == 1 {
            ship.when_sunk
        } else {
            ship.when_hit
        }
    }

    /// Whether all ships that a shot could strike would answer alike.
    pub fn answer_alike(&self, bit: usize, fired_at: u128) -> bool {
        let mut answers = self.through[bit]
            .iter()
            .map(|&ship| self.answer(ship, bit, fired_at));
        let first = answers.next();
        answers.all(|answer| Some(answer) == first)
    }

    /// The key of the answer that a `layout` gives.
    #[inline(always)]
    pub fn answer_of(&self, layout: &ListedLayout, bit: usize, fired_at: u128) -> u64 {
        if !layout.covers(bit) {
            return MISS;
        }
        let mut struck = 0;
        for &ship in self.ships_of(layout.index) {
            struck += ship * (self.ships[usize::from(ship)].unshot >> bit & 1) as u16;
        }
        self.answer(struck, bit, fired_at)
    }
}

/// Splits the `layouts` into those that are `wanted` and the others.
#[inline(always)]
pub(super) fn partition<T>(layouts: &mut [T], wanted: impl Fn(&T) -> bool) -> (&mut [T], &mut [T]) {
    let mut count = 0;
    for index in 0..layouts.len() {
        // Swapping every layout is faster than a branch that the CPU cannot predict.
        let is_wanted = wanted(&layouts[index]);
        layouts.swap(index, count);
        count += usize::from(is_wanted);
    }
    layouts.split_at_mut(count)
}

/// The numbers of the bits of `mask`, lowest first.
#[inline(always)]
pub(super) fn bits(mut mask: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if mask == 0 {
            return None;
        }
        let bit = mask.trailing_zeros() as usize;
        mask &= mask - 1;
        Some(bit)
    })
}
