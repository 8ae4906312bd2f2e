//! The sum that shows a profile to be whole. It is of the file's text, whatever that text means.

use crate::engine::protocol::lines::without_trimmings;

/// FNV-1a, 64 bits, of lines that each end in a line feed.
#[derive(Clone, Copy)]
pub(super) struct Checksum(u64);

impl Checksum {
    pub const OF_NOTHING: Checksum = Checksum(0xcbf2_9ce4_8422_2325);

    /// The sum of the first so many `lines` of a file, whatever its line ends.
    pub fn of_first(lines: usize, file: &[u8]) -> Checksum {
        let mut sum = Checksum::OF_NOTHING;
        for line in file.split_inclusive(|&byte| byte == b'\n').take(lines) {
            sum.add_line(without_trimmings(line));
        }
        sum
    }

    pub fn add_line(&mut self, line: &[u8]) {
        for &byte in line.iter().chain(b"\n") {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    pub fn value(self) -> u64 {
        self.0
    }
}
