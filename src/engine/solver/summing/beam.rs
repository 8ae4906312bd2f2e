//! A beam search: extends many partial layouts by a ship at each stage, and thins them out.
//!
//! One that is kept by chance then stands for those that were not. This is priority sampling
//! (Duffield, Lund and Thorup, 2007), under which every sum over layouts is estimated without bias.

use rand::RngExt;

use super::plan::BeamPlan;
use crate::engine::host::Random;
use crate::engine::rules::{Bitboard, Ship};
use crate::engine::solver::budget::{Budget, OutOfBudget};
use crate::engine::solver::numbers::PlacementMap;
use crate::engine::solver::tally::Tally;

/// Bounds the memory.
const WIDEST: usize = 30_000;
/// For setting up one partial layout that was kept.
const STEPS_PER_PARTIAL: u64 = 30;

/// A layout, with the weight of all those that it stands for.
pub(crate) struct WeightedLayout {
    /// Group by group. A beam leaves the fixed ships out.
    pub ships: Vec<Ship>,
    pub weight: f64,
}

/// A partial layout.
struct Partial {
    free: Bitboard,
    demand: Vec<u64>,
    ships: Vec<Ship>,
    /// Of all that it stands for.
    weight: f64,
    /// The same by the tilted chances.
    chance: f64,
}

/// A partial layout with one more ship.
#[derive(Clone, Copy)]
struct Extension {
    partial: u32,
    way: u16,
    /// The part of all layouts that it leads to, by the guide.
    promise: f64,
    priority: f64,
}

/// Keeps the extensions of highest priority.
struct PrioritySample {
    extensions: Vec<Extension>,
    width: usize,
    /// The highest priority that was dropped.
    threshold: f64,
}

impl PrioritySample {
    #[inline(always)]
    fn add(&mut self, offer: Extension) {
        self.extensions.push(offer);
        if self.extensions.len() > 2 * self.width {
            self.trim();
        }
    }

    fn trim(&mut self) {
        if self.extensions.len() > self.width {
            // Finding the threshold apart keeps the extensions in their order, whatever the library
            // does.
            let mut priorities: Vec<f64> =
                self.extensions.iter().map(|offer| offer.priority).collect();
            self.threshold = *priorities
                .select_nth_unstable_by(self.width, |a, b| b.total_cmp(a))
                .1;
            self.extensions
                .retain(|offer| offer.priority > self.threshold);
        }
    }
}

impl BeamPlan<'_> {
    /// As many layouts as the budget allows. There may be none, though some fit.
    pub fn run_beam(
        &self,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Vec<WeightedLayout>, OutOfBudget> {
        if self.stages.is_empty() {
            return Ok(Vec::new());
        }
        let equal_ships = self.problem.groups.iter().flat_map(|group| 1..=group.count);
        let mut partials = vec![Partial {
            free: self.problem.room.free,
            demand: self.packing.in_full(),
            ships: Vec::new(),
            // Each layout comes up in every order of its equal ships.
            weight: equal_ships.fold(1.0, |weight, factor| weight / factor as f64),
            chance: 1.0,
        }];
        let steps_per_partial = |stage| {
            let choices = self.choices(stage);
            let looking = (self.packing.packs.len()
                + choices.bundles.len() * 3 / 4
                + choices.ways.len() / 3) as u64;
            let is_last = stage + 1 == self.stages.len();
            STEPS_PER_PARTIAL + if is_last { looking / 4 } else { looking }
        };
        for stage in 0..self.stages.len() {
            budget.spend(partials.len() as u64 * steps_per_partial(stage))?;
            let steps_to_the_top: u64 = (stage + 1..self.stages.len()).map(steps_per_partial).sum();
            let width = budget.steps() / (steps_to_the_top + STEPS_PER_PARTIAL);
            let mut sampler = PrioritySample {
                extensions: Vec::new(),
                width: width.clamp(1, WIDEST as u64) as usize,
                threshold: 0.0,
            };
            for (index, partial) in partials.iter().enumerate() {
                budget.pass(steps_per_partial(stage))?;
                self.make_offers(stage, index, partial, &mut sampler, random);
            }
            sampler.trim();
            let mut next = Vec::with_capacity(sampler.extensions.len());
            for offer in &sampler.extensions {
                budget.pass(STEPS_PER_PARTIAL)?;
                next.push(self.take(stage, offer, &partials, sampler.threshold));
            }
            partials = next;
        }
        let arrive = |Partial { ships, weight, .. }| WeightedLayout { ships, weight };
        Ok(partials.into_iter().map(arrive).collect())
    }

    fn make_offers(
        &self,
        stage: usize,
        index: usize,
        partial: &Partial,
        sampler: &mut PrioritySample,
        random: &mut Random,
    ) {
        let ways = &self.choices(stage).ways;
        let guide_of = self.guide_for(stage, &partial.demand);
        for bundle in self.bundles_for(stage, &partial.demand) {
            let Some(guide) = guide_of(bundle) else {
                continue;
            };
            for way in bundle.ways.clone() {
                let promise = (partial.chance * ways[way].chance * guide).max(f64::MIN_POSITIVE);
                let luck = 1.0 - random.random::<f64>();
                if promise > sampler.threshold * luck && partial.free.holds(ways[way].ship) {
                    sampler.add(Extension {
                        partial: index as u32,
                        way: way as u16,
                        promise,
                        priority: promise / luck,
                    });
                }
            }
        }
    }

    fn take(
        &self,
        stage: usize,
        offer: &Extension,
        partials: &[Partial],
        threshold: f64,
    ) -> Partial {
        let partial = &partials[offer.partial as usize];
        let choices = self.choices(stage);
        let way = &choices.ways[usize::from(offer.way)];
        let mut demand = partial.demand.clone();
        for &(pack, contribution) in &choices.bundles[way.bundle].contribution {
            demand[pack] -= contribution;
        }
        let stands_for = (threshold / offer.promise).max(1.0);
        Partial {
            free: partial.free - way.zone,
            demand,
            ships: [&partial.ships[..], &[way.ship]].concat(),
            weight: partial.weight * way.weight * stands_for,
            chance: partial.chance * way.chance * stands_for,
        }
    }

    /// The estimate that a beam's `sample` gives of the exact tally.
    pub fn tally(&self, sample: &[WeightedLayout]) -> Tally {
        let mut weight = 0.0;
        let mut mass = PlacementMap::zeros(&self.problem.rules);
        for layout in sample {
            weight += layout.weight;
            for &ship in &layout.ships {
                mass[ship] += layout.weight;
            }
        }
        Tally::new(self.problem, &self.weights, weight, mass, weight)
    }
}
