//! Layouts in the form in which they are played on, with a bit for each cell that may still be
//! struck, and one line of play on all of them.

use crate::engine::rules::{Answer, Cell, Observations, Ship};
use crate::engine::solver::{Budget, OutOfBudget};
use crate::engine::strategy::answer_key::key_of;
use crate::engine::strategy::logarithm::ln;

pub(super) const MOST_CELLS: usize = u128::BITS as usize;
/// The most layouts in a list, which bounds the memory.
pub(super) const LONGEST_LIST: usize = 1 << 18;

#[derive(Clone, Copy)]
pub(super) struct ListedLayout {
    /// A bit for each unshot cell that the layout covers.
    pub cells: u128,
    /// Where the layout's ships start in [`ListedShips::of_layouts`].
    first_ship: u32,
    /// Scratch space for the key of the layout's answers to a volley.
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
    /// The keys of the ship's answers.
    when_hit: u64,
    when_sunk: u64,
}

/// The ships of the listed layouts.
pub(super) struct ListedShips {
    /// Each distinct ship once.
    ships: Vec<ListedShip>,
    /// For each bit, the numbers of the ships that cover it.
    through: Vec<Vec<u16>>,
    of_layouts: Vec<u16>,
    per_layout: usize,
}

/// Lists the layouts of `source`. Each of the `cells`, which are in order, gets a bit. The layouts
/// cover no other unshot cell.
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
    /// Adds a ship, and returns its number.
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
        // Where ships have names, the length stands in for the name.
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

    /// The key of the answer that ship `number` gives to a shot. `fired_at` holds the shot itself.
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

/// How many layouts cover each cell, with a word for each binary digit.
pub(super) struct CellCounts {
    digits: [u128; CellCounts::MOST_DIGITS],
    used: usize,
}

impl CellCounts {
    const MOST_DIGITS: usize = LONGEST_LIST.ilog2() as usize + 1;

    pub fn of(layouts: &[ListedLayout]) -> CellCounts {
        let mut counts = CellCounts {
            digits: [0; _],
            used: layouts.len().ilog2() as usize + 1,
        };
        let (fours, rest) = layouts.as_chunks();
        for [a, b, c, d] in fours {
            let twos = [
                counts.add_two(0, a.cells, b.cells),
                counts.add_two(0, c.cells, d.cells),
            ];
            let carry = counts.add_two(1, twos[0], twos[1]);
            counts.add(2, carry);
        }
        for layout in rest {
            counts.add(0, layout.cells);
        }
        counts
    }

    /// Adds two words to one `digit` of the counts, and returns the carry.
    #[inline(always)]
    fn add_two(&mut self, digit: usize, one: u128, other: u128) -> u128 {
        let before = self.digits[digit];
        self.digits[digit] = before ^ one ^ other;
        one & other | before & (one ^ other)
    }

    #[inline(always)]
    fn add(&mut self, digit: usize, mut carry: u128) {
        for word in &mut self.digits[digit..self.used] {
            (*word, carry) = (*word ^ carry, *word & carry);
        }
    }

    /// The bit of the first cell of `among` that has the largest count, and that count. `None` if
    /// the count is zero.
    pub fn largest(&self, mut among: u128) -> Option<(usize, usize)> {
        let mut count = 0;
        for &word in self.digits[..self.used].iter().rev() {
            let is_set = among & word != 0;
            count = 2 * count + usize::from(is_set);
            among &= if is_set { word } else { u128::MAX };
        }
        (count > 0).then_some((among.trailing_zeros() as usize, count))
    }
}

const STEPS_PER_SHOT: u64 = 6;

/// Sums over all the listed layouts.
#[derive(Default)]
pub(super) struct LineTotals {
    /// The misses of the shot that is tried.
    pub first_misses: usize,
    /// All the misses of the line, the first misses included.
    pub misses: usize,
    /// The logarithm of the layouts that are left at the end.
    pub entropy: f64,
}

/// Plays one line on all the `layouts`. Play starts at the cell of this `bit`, and stops when no
/// more than the `fewest` layouts are left.
pub(super) fn play_line(
    layouts: &mut [ListedLayout],
    ships: &ListedShips,
    bit: usize,
    fewest: usize,
    budget: &mut Budget,
) -> Result<LineTotals, OutOfBudget> {
    let entropy = |left: usize| left as f64 * ln(left.max(1) as f64);
    let mut line = Rollout {
        ships,
        entropies: (0..=fewest).map(entropy).collect(),
        totals: LineTotals::default(),
        budget,
    };
    line.totals.first_misses = line.shoot(layouts, bit, 0)?;
    Ok(line.totals)
}

struct Rollout<'a, 'b> {
    ships: &'a ListedShips,
    /// For each number of layouts at which play stops, that number times its logarithm.
    entropies: Vec<f64>,
    totals: LineTotals,
    budget: &'a mut Budget<'b>,
}

impl Rollout<'_, '_> {
    /// Fires at `bit` and plays on. Returns how many of the `layouts` this very shot misses.
    fn shoot(
        &mut self,
        layouts: &mut [ListedLayout],
        bit: usize,
        fired_before: u128,
    ) -> Result<usize, OutOfBudget> {
        self.budget.pass(STEPS_PER_SHOT + layouts.len() as u64)?;
        let fired_at = fired_before | 1 << bit;
        let (missed, mut struck) = partition(layouts, |layout| !layout.covers(bit));
        self.totals.misses += missed.len();
        self.play_on(missed, fired_at)?;
        let ships = self.ships;
        if ships.answer_alike(bit, fired_at) {
            self.play_on(struck, fired_at)?;
            return Ok(missed.len());
        }
        while let Some(first) = struck.first() {
            let answer = ships.answer_of(first, bit, fired_at);
            let (alike, others) = partition(struck, |layout| {
                ships.answer_of(layout, bit, fired_at) == answer
            });
            self.play_on(alike, fired_at)?;
            struck = others;
        }
        Ok(missed.len())
    }

    fn play_on(
        &mut self,
        layouts: &mut [ListedLayout],
        mut fired_at: u128,
    ) -> Result<(), OutOfBudget> {
        if let Some(entropy) = self.entropies.get(layouts.len()) {
            self.totals.entropy += entropy;
            return Ok(());
        }
        let counts = CellCounts::of(layouts);
        while let Some((bit, count)) = counts.largest(!fired_at) {
            let tells_nothing =
                count == layouts.len() && self.ships.answer_alike(bit, fired_at | 1 << bit);
            if !tells_nothing {
                return self.shoot(layouts, bit, fired_at).map(drop);
            }
            fired_at |= 1 << bit;
        }
        Ok(())
    }
}

/// Splits the `layouts` into those that are `wanted` and the others.
#[inline(always)]
pub(super) fn partition(
    layouts: &mut [ListedLayout],
    wanted: impl Fn(&ListedLayout) -> bool,
) -> (&mut [ListedLayout], &mut [ListedLayout]) {
    let mut count = 0;
    for index in 0..layouts.len() {
        // Swapping every layout is faster than a branch that the CPU cannot predict.
        let is_wanted = wanted(&layouts[index]);
        layouts.swap(index, count);
        count += usize::from(is_wanted);
    }
    layouts.split_at_mut(count)
}
