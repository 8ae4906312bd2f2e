//! Takes many partial layouts up the ladder side by side, and thins them out at each rung.
//!
//! One that is kept by chance then stands for those that were not. This is priority sampling
//! (Duffield, Lund and Thorup, 2007), under which every sum over layouts is estimated without bias.

use rand::RngExt;

use super::ladder::Ladder;
use crate::engine::host::Random;
use crate::engine::rules::{Bitboard, Ship};
use crate::engine::solver::budget::{Budget, OutOfBudget};
use crate::engine::solver::numbers::PlacementMap;
use crate::engine::solver::tally::Tally;

/// Bounds the memory.
const WIDEST: usize = 30_000;
/// For setting up one partial layout that was kept.
const STEPS_PER_CLIMBER: u64 = 30;

/// A layout, with the weight of all those that it stands for.
pub(crate) struct WeightedLayout {
    /// Group by group. A beam leaves the fixed ships out.
    pub ships: Vec<Ship>,
    pub weight: f64,
}

/// A partial layout.
struct Climber {
    free: Bitboard,
    debt: Vec<u64>,
    ships: Vec<Ship>,
    /// Of all that it stands for.
    weight: f64,
    /// The same by the tilted chances.
    chance: f64,
}

/// A way for a climber to go on.
#[derive(Clone, Copy)]
struct Offer {
    climber: u32,
    way: u16,
    /// Its share of the layouts, by the outlook.
    promise: f64,
    priority: f64,
}

/// Keeps the offers of highest priority.
struct Sieve {
    offers: Vec<Offer>,
    width: usize,
    /// The highest priority that was dropped.
    threshold: f64,
}

impl Sieve {
    #[inline(always)]
    fn add(&mut self, offer: Offer) {
        self.offers.push(offer);
        if self.offers.len() > 2 * self.width {
            self.trim();
        }
    }

    fn trim(&mut self) {
        if self.offers.len() > self.width {
            // Finding the threshold apart keeps the offers in their order, whatever the library does.
            let mut priorities: Vec<f64> = self.offers.iter().map(|offer| offer.priority).collect();
            self.threshold = *priorities
                .select_nth_unstable_by(self.width, |a, b| b.total_cmp(a))
                .1;
            self.offers.retain(|offer| offer.priority > self.threshold);
        }
    }
}

impl Ladder<'_> {
    /// As many layouts as the budget allows. There may be none, though some fit.
    pub fn haul(
        &self,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Vec<WeightedLayout>, OutOfBudget> {
        if self.rungs.is_empty() {
            return Ok(Vec::new());
        }
        let equal_ships = self.problem.groups.iter().flat_map(|group| 1..=group.count);
        let mut climbers = vec![Climber {
            free: self.problem.room.free,
            debt: self.ledger.in_full(),
            ships: Vec::new(),
            // Each layout comes up in every order of its equal ships.
            weight: equal_ships.fold(1.0, |weight, factor| weight / factor as f64),
            chance: 1.0,
        }];
        let steps_per_climber = |rung| {
            let choices = self.choices(rung);
            let looking = (self.ledger.pages.len()
                + choices.bundles.len() * 3 / 4
                + choices.ways.len() / 3) as u64;
            let is_last = rung + 1 == self.rungs.len();
            STEPS_PER_CLIMBER + if is_last { looking / 4 } else { looking }
        };
        for rung in 0..self.rungs.len() {
            budget.spend(climbers.len() as u64 * steps_per_climber(rung))?;
            let steps_to_the_top: u64 = (rung + 1..self.rungs.len()).map(steps_per_climber).sum();
            let width = budget.steps() / (steps_to_the_top + STEPS_PER_CLIMBER);
            let mut sieve = Sieve {
                offers: Vec::new(),
                width: width.clamp(1, WIDEST as u64) as usize,
                threshold: 0.0,
            };
            for (index, climber) in climbers.iter().enumerate() {
                budget.pass(steps_per_climber(rung))?;
                self.make_offers(rung, index, climber, &mut sieve, random);
            }
            sieve.trim();
            let mut next = Vec::with_capacity(sieve.offers.len());
            for offer in &sieve.offers {
                budget.pass(STEPS_PER_CLIMBER)?;
                next.push(self.take(rung, offer, &climbers, sieve.threshold));
            }
            climbers = next;
        }
        let arrive = |Climber { ships, weight, .. }| WeightedLayout { ships, weight };
        Ok(climbers.into_iter().map(arrive).collect())
    }

    fn make_offers(
        &self,
        rung: usize,
        index: usize,
        climber: &Climber,
        sieve: &mut Sieve,
        random: &mut Random,
    ) {
        let ways = &self.choices(rung).ways;
        let outlook_of = self.outlook_for(rung, &climber.debt);
        for bundle in self.bundles_for(rung, &climber.debt) {
            let Some(outlook) = outlook_of(bundle) else {
                continue;
            };
            for way in bundle.ways.clone() {
                let promise = (climber.chance * ways[way].chance * outlook).max(f64::MIN_POSITIVE);
                let luck = 1.0 - random.random::<f64>();
                if promise > sieve.threshold * luck && climber.free.holds(ways[way].ship) {
                    sieve.add(Offer {
                        climber: index as u32,
                        way: way as u16,
                        promise,
                        priority: promise / luck,
                    });
                }
            }
        }
    }

    fn take(&self, rung: usize, offer: &Offer, climbers: &[Climber], threshold: f64) -> Climber {
        let climber = &climbers[offer.climber as usize];
        let choices = self.choices(rung);
        let way = &choices.ways[usize::from(offer.way)];
        let mut debt = climber.debt.clone();
        for &(page, share) in &choices.bundles[way.bundle].share {
            debt[page] -= share;
        }
        let stands_for = (threshold / offer.promise).max(1.0);
        Climber {
            free: climber.free - way.zone,
            debt,
            ships: [&climber.ships[..], &[way.ship]].concat(),
            weight: climber.weight * way.weight * stands_for,
            chance: climber.chance * way.chance * stands_for,
        }
    }

    /// The estimate that `haul` gives of the exact tally.
    pub fn tally(&self, haul: &[WeightedLayout]) -> Tally {
        let mut weight = 0.0;
        let mut mass = PlacementMap::zeros(&self.problem.rules);
        for layout in haul {
            weight += layout.weight;
            for &ship in &layout.ships {
                mass[ship] += layout.weight;
            }
        }
        Tally::new(self.problem, &self.weights, weight, mass, weight)
    }
}
