//! What steers a beam: the chance that the ships to come meet the rest of a demand, clashes aside.
//!
//! A [`Packing`] splits the totals into packs, and each pack has a [`Guide`] with its chances. The
//! guides are made from the [`tilted_chances`] of the placements.

use crate::engine::solver::budget::{Budget, OutOfBudget};
use crate::engine::solver::demand::Demand;
use crate::engine::solver::numbers::PlacementMap;

/// A chance that is not zero must never round to zero, since zero rules a demand out.
const LEAST_CHANCE: f32 = 1e-30;

/// What some placements of one ship contribute to the pack.
#[derive(Clone, Copy)]
pub(super) struct Supply {
    pub contribution: u64,
    pub amount: usize,
    pub chance: f64,
}

/// For one pack, the chance that the ships from each stage on meet a given demand, clashes aside.
pub(super) struct Guide {
    /// For each stage, the chance that the later ships meet a demand, by the state of that demand.
    tables: Vec<Vec<f32>>,
}

/// A part of the pack that the later ships can meet.
#[derive(Clone, Copy)]
struct Reachable {
    /// What this part leaves to the earlier ships.
    rest: u64,
    rest_amount: usize,
}

impl Guide {
    /// `stages` has the supplies of each ship, in the order in which they are laid.
    pub fn new(
        pack: &Pack,
        stages: &[&[Supply]],
        budget: &mut Budget,
    ) -> Result<Guide, OutOfBudget> {
        let most_of = |supplies: &&[Supply]| supplies.iter().map(|supply| supply.amount).max();
        let state_leaving = |rest| pack.states - 1 - Pack::state(rest);

        let mut above = vec![0.0; pack.states];
        above[0] = 1.0;
        let mut reachable = vec![Reachable {
            rest: pack.in_full,
            rest_amount: pack.unmet,
        }];
        let mut tables = Vec::new();
        for stage in (1..stages.len()).rev() {
            budget.spend((pack.states / 32 + reachable.len() * stages[stage].len() / 4) as u64)?;
            let most_below: usize = stages[..stage].iter().filter_map(most_of).sum();
            let mut table = vec![0.0; pack.states];
            for before in std::mem::take(&mut reachable) {
                let chance_before = above[state_leaving(before.rest)];
                for supply in stages[stage] {
                    let Some(rest) = pack.less(before.rest, supply.contribution) else {
                        continue;
                    };
                    let rest_amount = before.rest_amount - supply.amount;
                    if rest_amount > most_below {
                        continue;
                    }
                    let chance = &mut table[state_leaving(rest)];
                    if *chance == 0.0 {
                        reachable.push(Reachable { rest, rest_amount });
                    }
                    *chance += (chance_before * supply.chance as f32).max(LEAST_CHANCE);
                }
            }
            tables.push(std::mem::replace(&mut above, table));
        }
        tables.push(above);
        tables.reverse();
        Ok(Guide { tables })
    }

    /// The chance that the ships after `stage` meet `demand`.
    #[inline(always)]
    pub fn above(&self, stage: usize, demand: u64) -> f32 {
        self.tables[stage][Pack::state(demand)]
    }
}

/// The low bits of a word, which hold the fields of a [`Pack`].
const FIELD_BITS: u32 = 44;
/// The most states that the high bits of a word can count.
pub(super) const MOST_STATES: usize = 1 << (u64::BITS - FIELD_BITS);

/// Several totals packed into one word, so that one subtraction takes a contribution off and shows
/// whether it was too much.
///
/// In the word's low bits each total has a field with a guard bit above it, which a borrow clears.
/// The high bits hold the same amounts as a mixed-radix number, to index a table.
#[derive(Clone, Copy)]
pub(super) struct Pack {
    guards: u64,
    /// The pack's whole demand, guards included.
    pub in_full: u64,
    /// The sum of the amounts in the whole demand.
    pub unmet: usize,
    /// How many different demands the pack can hold.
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

    /// Adds a total of `unmet` to the pack, and returns the word for one unit of that total.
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

/// The bits that a total of `unmet` takes, its guard bit included.
fn field_bits(unmet: usize) -> u32 {
    unmet.ilog2() + 2
}

/// Each pack to which a contribution adds anything, in order, with its word there.
pub(super) type PackedContribution = Vec<(usize, u64)>;

pub(super) struct Packing {
    pub packs: Vec<Pack>,
    /// For each total, its pack and the word for one unit of it.
    units: Vec<(usize, u64)>,
}

impl Packing {
    /// Packs the totals. No pack has more than `most_states`, unless a single total needs more.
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

    /// The whole demand, as a word for each pack.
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

/// The rounds in which [`tilted_chances`] adjusts its factors.
pub(super) const ROUNDS: u64 = 12;
/// The square of the most by which one round changes a factor.
const LARGEST_STEP: f64 = 4.0;

/// For each group, the chance of each of the demand's placements for one ship, clashes aside. The
/// chances are tilted so that the ships contribute, on average, just what is demanded.
///
/// Each total has a factor, which a placement gets once for each time that it adds to the total.
/// Every layout that meets the demand gets the same factors in all, so no layout gains on another.
/// But the totals become nearly independent, as the guide assumes of totals in different packs.
pub(super) fn tilted_chances(
    demand: &Demand,
    ships: &[usize],
    weights: &PlacementMap,
) -> Vec<Vec<f64>> {
    let mut factors = vec![1.0; demand.unmet.len()];
    for _ in 0..ROUNDS {
        let mut given = vec![0.0; demand.unmet.len()];
        for (group, chances) in chances(demand, weights, &factors).into_iter().enumerate() {
            for ((_, contribution), chance) in demand.placements[group].iter().zip(chances) {
                for &total in contribution {
                    given[total] += chance * ships[group] as f64;
                }
            }
        }
        for (total, factor) in factors.iter_mut().enumerate() {
            let shortfall = demand.unmet[total] as f64 / given[total];
            // A ship adds to several totals at once, so the whole step would overshoot.
            *factor *= shortfall.clamp(1.0 / LARGEST_STEP, LARGEST_STEP).sqrt();
        }
    }
    chances(demand, weights, &factors)
}

fn chances(demand: &Demand, weights: &PlacementMap, factors: &[f64]) -> Vec<Vec<f64>> {
    let mut by_group = Vec::new();
    for placements in &demand.placements {
        let mut chances = Vec::with_capacity(placements.len());
        for (ship, contribution) in placements {
            let tilt: f64 = contribution.iter().map(|&total| factors[total]).product();
            chances.push(weights[*ship] * tilt);
        }
        let sum = chances.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        for chance in &mut chances {
            *chance /= sum;
        }
        by_group.push(chances);
    }
    by_group
}
