use std::cmp::Ordering;
use std::fmt;

/// The words of a count. Fifty ships have fewer than 5408 placements each, and 5408^50 is below
/// 2^621.
const WORDS: usize = 10;

/// An exact number of layouts, wide enough for any rules. `{}` prints it in decimal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Count([u64; WORDS]);

impl Count {
    pub(crate) fn new(value: u128) -> Count {
        let mut count = Count::default();
        count.0[..2].copy_from_slice(&[value as u64, (value >> 64) as u64]);
        count
    }

    pub(crate) fn add(&mut self, other: Count) {
        let mut carry = 0;
        for (word, other) in self.0.iter_mut().zip(other.0) {
            let sum = u128::from(*word) + u128::from(other) + carry;
            *word = sum as u64;
            carry = sum >> 64;
        }
    }

    pub(crate) fn multiply(&mut self, factor: usize) {
        let mut carry = 0;
        for word in &mut self.0 {
            let product = u128::from(*word) * factor as u128 + carry;
            *word = product as u64;
            carry = product >> 64;
        }
    }

    /// Divides by ten, and returns the remainder.
    fn take_last_digit(&mut self) -> u8 {
        let mut remainder = 0;
        for word in self.0.iter_mut().rev() {
            let value = remainder << 64 | u128::from(*word);
            *word = (value / 10) as u64;
            remainder = value % 10;
        }
        remainder as u8
    }

    /// The count as a float, which is exact below 2^53.
    pub fn to_f64(self) -> f64 {
        self.0
            .iter()
            .rev()
            .fold(0.0, |high, &word| high * (1u128 << 64) as f64 + word as f64)
    }
}

impl Ord for Count {
    fn cmp(&self, other: &Count) -> Ordering {
        self.0.iter().rev().cmp(other.0.iter().rev())
    }
}

impl PartialOrd for Count {
    fn partial_cmp(&self, other: &Count) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rest = *self;
        let mut digits = Vec::new();
        while digits.is_empty() || rest != Count::default() {
            digits.push(char::from(b'0' + rest.take_last_digit()));
        }
        f.pad(&digits.iter().rev().collect::<String>())
    }
}

#[test]
fn a_count_carries_prints_and_compares_beyond_128_bits() {
    let mut count = Count::new(u128::MAX);
    count.add(Count::new(1));
    assert_eq!(count.to_string(), "340282366920938463463374607431768211456");
    assert!(count > Count::new(u128::MAX) && count.to_f64() == 2f64.powi(128));
}
