use std::fmt;
use std::ops::AddAssign;

/// Fifty ships have at most 1352 placements each, and 1352^50 is below 2^521.
const WORDS: usize = 9;

/// An exact number of layouts, wide enough for any rules. `{}` prints it in decimal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Count([u64; WORDS]);

impl From<u128> for Count {
    fn from(value: u128) -> Count {
        let mut count = Count::default();
        count.0[..2].copy_from_slice(&[value as u64, (value >> 64) as u64]);
        count
    }
}

impl AddAssign for Count {
    fn add_assign(&mut self, other: Count) {
        let mut carry = 0;
        for (word, other) in self.0.iter_mut().zip(other.0) {
            let sum = u128::from(*word) + u128::from(other) + carry;
            (*word, carry) = (sum as u64, sum >> 64);
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut rest, mut digits) = (*self, Vec::new());
        while digits.is_empty() || rest != Count::default() {
            let mut remainder = 0;
            for word in rest.0.iter_mut().rev() {
                let value = remainder << 64 | u128::from(*word);
                (*word, remainder) = ((value / 10) as u64, value % 10);
            }
            digits.push(char::from(b'0' + remainder as u8));
        }
        f.pad(&digits.iter().rev().collect::<String>())
    }
}
