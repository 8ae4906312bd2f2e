//! Deals a depth-first count out, so that threads can share it.

/// The number of portions. It is the same on any number of threads, so that the sums are too.
pub(super) const PORTIONS: usize = 8;
/// The depth at which nodes are dealt out. There are enough this far down for the portions to be
/// about equal.
const DEALT_AT_DEPTH: usize = 2;

/// One share of a count. Every portion walks the top of the tree, and takes its turn at the nodes
/// below the top.
#[derive(Clone, Copy)]
pub(super) struct Portion {
    /// How many nodes go to other portions before this portion gets its next.
    to_pass: usize,
    others: usize,
}

impl Portion {
    pub const WHOLE: Portion = Portion::new(0, 1);

    pub const fn new(index: usize, portions: usize) -> Portion {
        Portion {
            to_pass: index,
            others: portions - 1,
        }
    }

    /// Whether to go into the next node, which has `depth` ships laid.
    #[inline(always)]
    pub fn takes_next(&mut self, depth: usize, is_leaf: bool) -> bool {
        let is_dealt = depth == DEALT_AT_DEPTH || is_leaf && depth < DEALT_AT_DEPTH;
        if !is_dealt {
            return true;
        }
        let is_own = self.to_pass == 0;
        self.to_pass = self.to_pass.checked_sub(1).unwrap_or(self.others);
        is_own
    }
}
