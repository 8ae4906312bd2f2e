//! Totals packed into words, so that one subtraction takes a contribution off and shows whether it
//! was too much.
//!
//! Each word holds a *pack* of totals. In its low bits each total has a field with a guard bit
//! above it, which a borrow clears. Its high bits hold the same amounts as a mixed-radix number, to
//! index a table.

const FIELD_BITS: u32 = 44;
/// The most that the high bits can count.
pub(super) const MOST_STATES: usize = 1 << (u64::BITS - FIELD_BITS);

#[derive(Clone, Copy)]
pub(super) struct Pack {
    guards: u64,
    /// Its whole demand, guards included.
    pub in_full: u64,
    /// The sum of those amounts.
    pub unmet: usize,
    /// How many different demands it can hold.
    pub states: usize,
    bits: u32,
}

impl Pack {
    const BLANK: Pack = Pack {
        guards: 0,
        in_full: 0,
        unmet: 0,
        states: 1,
        bits: 0,
    };

    /// What is left of `demand` after `contribution`, unless that is too much of some total.
    #[inline(always)]
    pub fn less(&self, demand: u64, contribution: u64) -> Option<u64> {
        let rest = demand.wrapping_sub(contribution);
        (rest & self.guards == self.guards).then_some(rest)
    }

    /// The contribution that meets all of `demand`.
    #[inline(always)]
    pub fn settling(&self, demand: u64) -> u64 {
        demand - self.guards
    }

    /// A number below `states`, for a demand or a contribution.
    #[inline(always)]
    pub fn state(word: u64) -> usize {
        (word >> FIELD_BITS) as usize
    }

    fn has_room_for(&self, unmet: usize, most_states: usize) -> bool {
        self.states * (unmet + 1) <= most_states && self.bits + field_bits(unmet) <= FIELD_BITS
    }

    /// Returns the word for one of that total.
    fn enter(&mut self, unmet: usize) -> u64 {
        let unit = 1 << self.bits | (self.states as u64) << FIELD_BITS;
        self.bits += field_bits(unmet);
        let guard = 1 << (self.bits - 1);
        self.guards += guard;
        self.in_full += guard + unmet as u64 * unit;
        self.unmet += unmet;
        self.states *= unmet + 1;
        unit
    }
}

/// The guard included.
fn field_bits(unmet: usize) -> u32 {
    unmet.ilog2() + 2
}

/// Each pack to which a contribution adds anything, in order, with its word there.
pub(super) type PackedContribution = Vec<(usize, u64)>;

pub(super) struct Packing {
    pub packs: Vec<Pack>,
    /// By total: its pack, and the word for one of it.
    units: Vec<(usize, u64)>,
}

impl Packing {
    /// No pack has more than `most_states`, unless a single total has.
    pub fn new(unmet: &[usize], most_states: usize) -> Packing {
        let mut packs: Vec<Pack> = Vec::new();
        let mut units = Vec::new();
        for &unmet in unmet {
            let has_room = |pack: &Pack| pack.has_room_for(unmet, most_states);
            if !packs.last().is_some_and(has_room) {
                packs.push(Pack::BLANK);
            }
            let last = packs.len() - 1;
            units.push((last, packs[last].enter(unmet)));
        }
        Packing { packs, units }
    }

    /// A word for each pack.
    pub fn in_full(&self) -> Vec<u64> {
        self.packs.iter().map(|pack| pack.in_full).collect()
    }

    pub fn pack(&self, contribution: &[usize]) -> PackedContribution {
        let mut packed = PackedContribution::new();
        for &total in contribution {
            let (pack, unit) = self.units[total];
            match packed.last_mut() {
                Some((last_pack, word)) if *last_pack == pack => *word += unit,
                _ => packed.push((pack, unit)),
            }
        }
        packed
    }

    /// The part of `contribution` that falls in `pack`, as a word and as an amount.
    pub fn part_on(&self, pack: usize, contribution: &[usize]) -> (u64, usize) {
        let units = contribution.iter().map(|&total| self.units[total]);
        let in_pack = units.filter(|&(its_pack, _)| its_pack == pack);
        in_pack.fold((0, 0), |(word, amount), (_, unit)| {
            (word + unit, amount + 1)
        })
    }
}
