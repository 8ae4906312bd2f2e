//! One line of play on all the listed layouts: a first shot, then the likeliest cell again and again.

use crate::engine::solver::{Budget, OutOfBudget};
use crate::engine::strategy::logarithm::ln;
use crate::engine::strategy::table::{ListedLayout, Table, partition};

/// The most layouts in a list, which bounds the memory.
pub(super) const LONGEST_LIST: usize = 1 << 18;

/// How many layouts cover each cell, with a word for each binary digit.
pub(crate) struct CellCounts {
    digits: [u128; CellCounts::MOST_DIGITS],
    used: usize,
}

impl CellCounts {
    const MOST_DIGITS: usize = LONGEST_LIST.ilog2() as usize + 1;

    pub(in crate::engine::strategy) fn of(layouts: &[ListedLayout]) -> CellCounts {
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
    table: &Table,
    bit: usize,
    fewest: usize,
    budget: &mut Budget,
) -> Result<LineTotals, OutOfBudget> {
    let entropy = |left: usize| left as f64 * ln(left.max(1) as f64);
    let mut line = Rollout {
        table,
        entropies: (0..=fewest).map(entropy).collect(),
        totals: LineTotals::default(),
        budget,
    };
    line.totals.first_misses = line.shoot(layouts, bit, 0)?;
    Ok(line.totals)
}

struct Rollout<'a, 'b> {
    table: &'a Table,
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
        let table = self.table;
        if table.answer_alike(bit, fired_at) {
            self.play_on(struck, fired_at)?;
            return Ok(missed.len());
        }
        while let Some(first) = struck.first() {
            let answer = table.answer_of(first, bit, fired_at);
            let (alike, others) = partition(struck, |layout| {
                table.answer_of(layout, bit, fired_at) == answer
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
                count == layouts.len() && self.table.answer_alike(bit, fired_at | 1 << bit);
            if !tells_nothing {
                return self.shoot(layouts, bit, fired_at).map(drop);
            }
            fired_at |= 1 << bit;
        }
        Ok(())
    }
}
