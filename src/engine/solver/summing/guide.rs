//! For one pack: the chance that the ships from each stage on meet a given demand, clashes aside.

use super::packing::Pack;
use crate::engine::solver::budget::{Budget, OutOfBudget};

/// A chance that is not zero must never round to it, since zero rules a demand out.
const LEAST_CHANCE: f32 = 1e-30;

/// What some placements of one ship contribute to the pack.
#[derive(Clone, Copy)]
pub(super) struct Supply {
    pub contribution: u64,
    pub amount: usize,
    pub chance: f64,
}

pub(super) struct Guide {
    /// For the ships after each stage, by the state of the demand.
    tables: Vec<Vec<f32>>,
}

/// A part of the pack that the later ships can meet.
#[derive(Clone, Copy)]
struct Reachable {
    /// What it leaves to the earlier ships.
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

    /// That the ships after `stage` meet `demand`.
    #[inline(always)]
    pub fn above(&self, stage: usize, demand: u64) -> f32 {
        self.tables[stage][Pack::state(demand)]
    }
}
