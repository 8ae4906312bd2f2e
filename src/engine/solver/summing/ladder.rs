//! The ships in the order in which they are laid, and the ways that are open to the next.

use std::ops::Range;

use super::ledger::{Ledger, LedgerPage, MOST_STATES, PackedShare};
use super::outlook::{Outlook, Payment};
use super::tilt::{ROUNDS, tilted_chances};
use crate::engine::rules::{Bitboard, Ship};
use crate::engine::solver::budget::{Budget, OutOfBudget};
use crate::engine::solver::debt::Debt;
use crate::engine::solver::numbers::PlacementMap;
use crate::engine::solver::problem::Problem;
use crate::engine::sorting::Arrange;

/// The outlook may take about this part of a budget.
const BUDGET_PARTS: u64 = 4;
/// For all the outlook's tables together.
const MOST_ENTRIES: usize = 8 << 20;
const FEWEST_STATES: usize = 16;

pub(crate) struct Ladder<'a> {
    pub(super) problem: &'a Problem,
    pub(super) weights: PlacementMap,
    pub(super) ledger: Ledger,
    /// By group.
    choices: Vec<Choices>,
    /// The group of the ship on each rung. Those with the fewest placements come first.
    pub(super) rungs: Vec<usize>,
    /// By page.
    outlooks: Vec<Outlook>,
}

/// A placement, with what it takes to lay a ship there.
pub(super) struct Way {
    pub ship: Ship,
    pub zone: Bitboard,
    pub weight: f64,
    /// Its weight once tilted, as a part of its group's.
    pub chance: f64,
    pub bundle: usize,
}

/// The placements of one group, in bundles that pay alike.
pub(super) struct Choices {
    pub ways: Vec<Way>,
    /// In the order of their shares.
    pub bundles: Vec<Bundle>,
}

pub(super) struct Bundle {
    pub share: PackedShare,
    pub ways: Range<usize>,
}

impl<'a> Ladder<'a> {
    /// A larger budget buys a sharper outlook.
    pub fn new(
        problem: &'a Problem,
        debt: &Debt,
        weights: &PlacementMap,
        budget: &mut Budget,
    ) -> Result<Ladder<'a>, OutOfBudget> {
        let ledger = affordable_ledger(
            debt,
            &problem.group_of_each_ship(),
            budget.steps() / BUDGET_PARTS,
        );
        Ladder::with_ledger(problem, debt, weights, ledger, budget)
    }

    /// With each total on a page of its own, which gives the bluntest outlook.
    #[cfg(test)]
    pub fn blunt(problem: &'a Problem, weights: &PlacementMap) -> Ladder<'a> {
        let debt = problem.debt.as_ref().unwrap();
        let ledger = Ledger::new(&debt.owed, 1);
        Ladder::with_ledger(problem, debt, weights, ledger, &mut Budget::new(u64::MAX)).unwrap()
    }

    fn with_ledger(
        problem: &'a Problem,
        debt: &Debt,
        weights: &PlacementMap,
        ledger: Ledger,
        budget: &mut Budget,
    ) -> Result<Ladder<'a>, OutOfBudget> {
        let placements: usize = debt.placements.iter().map(Vec::len).sum();
        budget.spend(placements as u64 * (ROUNDS + 20))?;
        let chances = tilted_chances(debt, &problem.counts(), weights);
        let mut rungs = problem.group_of_each_ship();
        rungs.arrange_by_key(|&group| debt.placements[group].len());

        let mut ladder = Ladder {
            problem,
            weights: weights.clone(),
            ledger,
            choices: Vec::new(),
            rungs,
            outlooks: Vec::new(),
        };
        for (group, chances) in chances.iter().enumerate() {
            let choices = ladder.choices_of(debt, group, chances);
            ladder.choices.push(choices);
        }
        for (index, page) in ladder.ledger.pages.iter().enumerate() {
            budget.spend(2 * placements as u64)?;
            let by_group: Vec<Vec<Payment>> = (0..chances.len())
                .map(|group| ladder.payments(debt, group, &chances[group], index))
                .collect();
            let by_rung: Vec<&[Payment]> = ladder
                .rungs
                .iter()
                .map(|&group| &by_group[group][..])
                .collect();
            ladder.outlooks.push(Outlook::new(page, &by_rung, budget)?);
        }
        Ok(ladder)
    }

    fn choices_of(&self, debt: &Debt, group: usize, chances: &[f64]) -> Choices {
        let mut sorted = Vec::new();
        for ((ship, share), &chance) in debt.placements[group].iter().zip(chances) {
            if self.weights[*ship] > 0.0 {
                sorted.push((self.ledger.pack(share), *ship, chance));
            }
        }
        sorted.arrange_by(|a, b| a.0.cmp(&b.0));
        let mut ways = Vec::new();
        let mut bundles = Vec::new();
        for alike in sorted.chunk_by(|a, b| a.0 == b.0) {
            bundles.push(Bundle {
                share: alike[0].0.clone(),
                ways: ways.len()..ways.len() + alike.len(),
            });
            ways.extend(alike.iter().map(|&(_, ship, chance)| Way {
                ship,
                zone: ship.zone(self.problem.rules.touch()),
                weight: self.weights[ship],
                chance,
                bundle: bundles.len() - 1,
            }));
        }
        Choices { ways, bundles }
    }

    /// The different things that a ship of `group` can pay on `page`.
    fn payments(&self, debt: &Debt, group: usize, chances: &[f64], page: usize) -> Vec<Payment> {
        let mut payments = Vec::new();
        for ((_, share), &chance) in debt.placements[group].iter().zip(chances) {
            let (share, amount) = self.ledger.part_on(page, share);
            payments.push(Payment {
                share,
                amount,
                chance,
            });
        }
        payments.arrange_by_key(|payment| payment.share);
        payments.dedup_by(|next, kept| {
            let is_same = next.share == kept.share;
            if is_same {
                kept.chance += next.chance;
            }
            is_same
        });
        payments
    }

    pub(super) fn choices(&self, rung: usize) -> &Choices {
        &self.choices[self.rungs[rung]]
    }

    /// The bundles that are worth a look on `rung`. The last ship has to pay all that is left.
    #[inline(always)]
    pub(super) fn bundles_for(&self, rung: usize, debt: &[u64]) -> &[Bundle] {
        let bundles = &self.choices(rung).bundles;
        if rung + 1 < self.rungs.len() {
            return bundles;
        }
        let settle = |(index, page): (usize, &LedgerPage)| (index, page.settling(debt[index]));
        let pages = self.ledger.pages.iter().enumerate();
        let settling = pages.map(settle).filter(|&(_, word)| word != 0);
        let compare = |bundle: &Bundle| bundle.share.iter().copied().cmp(settling.clone());
        match bundles.binary_search_by(compare) {
            Ok(index) => &bundles[index..=index],
            Err(_) => &[],
        }
    }

    /// How likely the ships above `rung` are to pay what a bundle leaves of `debt`. `None` if they cannot.
    #[inline(always)]
    pub(super) fn outlook_for(&self, rung: usize, debt: &[u64]) -> impl Fn(&Bundle) -> Option<f64> {
        // A bundle pays on few pages, so it is weighed against a ship that pays nothing.
        let chance_on = move |page: usize, debt| f64::from(self.outlooks[page].above(rung, debt));
        let mut of_payable_pages = 1.0;
        let mut unpayable_pages = 0;
        for (page, &debt) in debt.iter().enumerate() {
            match chance_on(page, debt) {
                0.0 => unpayable_pages += 1,
                chance => of_payable_pages *= chance,
            }
        }
        move |bundle| {
            let mut product = of_payable_pages;
            let mut unpayable_pages = unpayable_pages;
            for &(page, share) in &bundle.share {
                let rest = self.ledger.pages[page].less(debt[page], share)?;
                product *= match (chance_on(page, debt[page]), chance_on(page, rest)) {
                    (_, 0.0) => return None,
                    (0.0, after) => {
                        unpayable_pages -= 1;
                        after
                    }
                    (before, after) => after / before,
                };
            }
            (unpayable_pages == 0).then_some(product)
        }
    }
}

/// The ledger with the fewest pages whose outlook can be had for about `steps`.
fn affordable_ledger(debt: &Debt, rungs: &[usize], steps: u64) -> Ledger {
    let ways: usize = rungs
        .iter()
        .map(|&group| debt.placements[group].len())
        .sum();
    let mut most_states = MOST_STATES;
    loop {
        let ledger = Ledger::new(&debt.owed, most_states);
        let states: usize = ledger.pages.iter().map(|page| page.states).sum();
        // Only some of the states are reached, and many placements pay alike on any one page.
        let likely_steps = (states * ways / 64 / ledger.pages.len().max(1)) as u64;
        let is_affordable = likely_steps <= steps && states * rungs.len() <= MOST_ENTRIES;
        if is_affordable || most_states == FEWEST_STATES {
            return ledger;
        }
        most_states /= 2;
    }
}
