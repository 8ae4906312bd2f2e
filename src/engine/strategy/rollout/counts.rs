//! Finds the likeliest cell of a list, by adding up all cells at once.

use super::listed::{LONGEST_LIST, ListedLayout};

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

    /// Returns the carry.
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

    /// The first of the cells `among` those that has the largest count, with that, unless it is zero.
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
