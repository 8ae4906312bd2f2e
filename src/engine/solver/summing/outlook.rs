//! For one page: the chance that the ships from each rung on pay a given debt, clashes aside.

use super::ledger::LedgerPage;
use crate::engine::solver::budget::{Budget, OutOfBudget};

/// A chance that is not zero must never round to it, since zero rules a debt out.
const LEAST_CHANCE: f32 = 1e-30;

/// What some placements of one ship pay on the page.
#[derive(Clone, Copy)]
pub(super) struct Payment {
    pub share: u64,
    pub amount: usize,
    pub chance: f64,
}

pub(super) struct Outlook {
    /// For the ships above each rung, by the state of the debt.
    tables: Vec<Vec<f32>>,
}

/// A part of the page that the upper ships can pay.
#[derive(Clone, Copy)]
struct Payable {
    /// What it leaves to the ships below.
    rest: u64,
    rest_amount: usize,
}

impl Outlook {
    /// `rungs` has the payments of each ship, in the order in which they are laid.
    pub fn new(
        page: &LedgerPage,
        rungs: &[&[Payment]],
        budget: &mut Budget,
    ) -> Result<Outlook, OutOfBudget> {
        let most_of = |payments: &&[Payment]| payments.iter().map(|payment| payment.amount).max();
        let state_leaving = |rest| page.states - 1 - LedgerPage::state(rest);

        let mut above = vec![0.0; page.states];
        above[0] = 1.0;
        let mut payable = vec![Payable {
            rest: page.in_full,
            rest_amount: page.owed,
        }];
        let mut tables = Vec::new();
        for rung in (1..rungs.len()).rev() {
            budget.spend((page.states / 32 + payable.len() * rungs[rung].len() / 4) as u64)?;
            let most_below: usize = rungs[..rung].iter().filter_map(most_of).sum();
            let mut table = vec![0.0; page.states];
            for before in std::mem::take(&mut payable) {
                let chance_before = above[state_leaving(before.rest)];
                for payment in rungs[rung] {
                    let Some(rest) = page.less(before.rest, payment.share) else {
                        continue;
                    };
                    let rest_amount = before.rest_amount - payment.amount;
                    if rest_amount > most_below {
                        continue;
                    }
                    let chance = &mut table[state_leaving(rest)];
                    if *chance == 0.0 {
                        payable.push(Payable { rest, rest_amount });
                    }
                    *chance += (chance_before * payment.chance as f32).max(LEAST_CHANCE);
                }
            }
            tables.push(std::mem::replace(&mut above, table));
        }
        tables.push(above);
        tables.reverse();
        Ok(Outlook { tables })
    }

    /// That the ships above `rung` pay `debt`.
    #[inline(always)]
    pub fn above(&self, rung: usize, debt: u64) -> f32 {
        self.tables[rung][LedgerPage::state(debt)]
    }
}
