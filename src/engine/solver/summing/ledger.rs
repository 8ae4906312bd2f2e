//! Totals packed into words, so that one subtraction pays a share and shows whether it was too much.
//!
//! A word is a *page*. In its low bits each total has a field with a guard bit above it, which a
//! borrow clears. Its high bits hold the same amounts as a mixed-radix number, to index a table.

const FIELD_BITS: u32 = 44;
/// The most that the high bits can count.
pub(super) const MOST_STATES: usize = 1 << (u64::BITS - FIELD_BITS);

#[derive(Clone, Copy)]
pub(super) struct LedgerPage {
    guards: u64,
    /// All that is owed on it, guards included.
    pub in_full: u64,
    /// The sum of those amounts.
    pub owed: usize,
    /// How many different debts it can hold.
    pub states: usize,
    bits: u32,
}

impl LedgerPage {
    const BLANK: LedgerPage = LedgerPage {
        guards: 0,
        in_full: 0,
        owed: 0,
        states: 1,
        bits: 0,
    };

    /// What is left of `debt` after `share`, unless that pays too much of some total.
    #[inline(always)]
    pub fn less(&self, debt: u64, share: u64) -> Option<u64> {
        let rest = debt.wrapping_sub(share);
        (rest & self.guards == self.guards).then_some(rest)
    }

    /// The share that pays all of `debt`.
    #[inline(always)]
    pub fn settling(&self, debt: u64) -> u64 {
        debt - self.guards
    }

    /// A number below `states`, for a debt or a share.
    #[inline(always)]
    pub fn state(word: u64) -> usize {
        (word >> FIELD_BITS) as usize
    }

    fn has_room_for(&self, owed: usize, most_states: usize) -> bool {
        self.states * (owed + 1) <= most_states && self.bits + field_bits(owed) <= FIELD_BITS
    }

    /// Returns the word for one of that total.
    fn enter(&mut self, owed: usize) -> u64 {
        let unit = 1 << self.bits | (self.states as u64) << FIELD_BITS;
        self.bits += field_bits(owed);
        let guard = 1 << (self.bits - 1);
        self.guards += guard;
        self.in_full += guard + owed as u64 * unit;
        self.owed += owed;
        self.states *= owed + 1;
        unit
    }
}

/// The guard included.
fn field_bits(owed: usize) -> u32 {
    owed.ilog2() + 2
}

/// Each page on which a share pays anything, in order, with its word there.
pub(super) type PackedShare = Vec<(usize, u64)>;

pub(super) struct Ledger {
    pub pages: Vec<LedgerPage>,
    /// By total: its page, and the word for one of it.
    units: Vec<(usize, u64)>,
}

impl Ledger {
    /// No page has more than `most_states`, unless a single total has.
    pub fn new(owed: &[usize], most_states: usize) -> Ledger {
        let mut pages: Vec<LedgerPage> = Vec::new();
        let mut units = Vec::new();
        for &owed in owed {
            let has_room = |page: &LedgerPage| page.has_room_for(owed, most_states);
            if !pages.last().is_some_and(has_room) {
                pages.push(LedgerPage::BLANK);
            }
            let last = pages.len() - 1;
            units.push((last, pages[last].enter(owed)));
        }
        Ledger { pages, units }
    }

    /// A word for each page.
    pub fn in_full(&self) -> Vec<u64> {
        self.pages.iter().map(|page| page.in_full).collect()
    }

    pub fn pack(&self, share: &[usize]) -> PackedShare {
        let mut packed = PackedShare::new();
        for &total in share {
            let (page, unit) = self.units[total];
            match packed.last_mut() {
                Some((last_page, word)) if *last_page == page => *word += unit,
                _ => packed.push((page, unit)),
            }
        }
        packed
    }

    /// The part of `share` that falls on `page`, as a word and as an amount.
    pub fn part_on(&self, page: usize, share: &[usize]) -> (u64, usize) {
        let units = share.iter().map(|&total| self.units[total]);
        let on_page = units.filter(|&(its_page, _)| its_page == page);
        on_page.fold((0, 0), |(word, amount), (_, unit)| {
            (word + unit, amount + 1)
        })
    }
}
