//! A beam search, and the [`BeamPlan`] that it follows. The search extends many partial layouts by
//! a ship at each stage, and thins them out.
//!
//! A partial layout that is kept by chance then stands for those that were dropped. This is
//! priority sampling (Duffield, Lund and Thorup, 2007), under which every sum over layouts is
//! estimated without bias.

use std::ops::Range;

use rand::RngExt;

use super::guide::{
    Guide, MOST_STATES, Pack, PackedContribution, Packing, ROUNDS, Supply, tilted_chances,
};
use crate::engine::host::Random;
use crate::engine::rules::{Bitboard, Ship};
use crate::engine::solver::budget::{Budget, OutOfBudget};
use crate::engine::solver::demand::Demand;
use crate::engine::solver::numbers::PlacementMap;
use crate::engine::solver::problem::{Problem, Tally};

/// The most partial layouts that a stage keeps, which bounds the memory.
const WIDEST: usize = 30_000;
/// The steps for setting up one partial layout that was kept.
const STEPS_PER_PARTIAL: u64 = 30;

/// A layout, with the weight of all those that it stands for.
pub(crate) struct WeightedLayout {
    /// The ships, group by group. A beam leaves the fixed ships out.
    pub ships: Vec<Ship>,
    pub weight: f64,
}

/// A partial layout.
struct Partial {
    free: Bitboard,
    demand: Vec<u64>,
    ships: Vec<Ship>,
    /// The weight of all the partial layouts that this one stands for.
    weight: f64,
    /// As `weight`, but by the tilted chances.
    chance: f64,
}

/// A partial layout with one more ship.
#[derive(Clone, Copy)]
struct Extension {
    partial: u32,
    way: u16,
    /// The part of all layouts that the extension leads to, by the guide.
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
            // The threshold is found on a copy, so that the extensions keep their order whatever
            // the library does.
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
    /// As many layouts as the budget allows. The beam may find none, even though some fit.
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

/// The guide may take about this part of a budget.
const BUDGET_PARTS: u64 = 4;
/// The most entries in all the guide's tables together.
const MOST_ENTRIES: usize = 8 << 20;
const FEWEST_STATES: usize = 16;

pub(crate) struct BeamPlan<'a> {
    problem: &'a Problem,
    weights: PlacementMap,
    packing: Packing,
    /// The choices of each group.
    choices: Vec<Choices>,
    /// The group of the ship that is laid at each stage. The groups with the fewest placements come
    /// first.
    stages: Vec<usize>,
    /// The guide for each pack.
    guides: Vec<Guide>,
}

/// A placement, with what it takes to lay a ship there.
struct Way {
    ship: Ship,
    zone: Bitboard,
    weight: f64,
    /// The placement's tilted weight, as a part of its group's total.
    chance: f64,
    bundle: usize,
}

/// The placements of one group, in bundles that contribute alike.
struct Choices {
    ways: Vec<Way>,
    /// The bundles, in the order of their contributions.
    bundles: Vec<Bundle>,
}

struct Bundle {
    contribution: PackedContribution,
    ways: Range<usize>,
}

impl<'a> BeamPlan<'a> {
    /// Plans the beams for a problem. A larger budget buys a finer guide.
    pub fn new(
        problem: &'a Problem,
        demand: &Demand,
        weights: &PlacementMap,
        budget: &mut Budget,
    ) -> Result<BeamPlan<'a>, OutOfBudget> {
        let packing = affordable_packing(
            demand,
            &problem.group_of_each_ship(),
            budget.steps() / BUDGET_PARTS,
        );
        BeamPlan::with_packing(problem, demand, weights, packing, budget)
    }

    /// A plan with each total in a pack of its own, which gives the coarsest guide.
    #[cfg(test)]
    pub fn coarse(problem: &'a Problem, weights: &PlacementMap) -> BeamPlan<'a> {
        let demand = problem.demand.as_ref().unwrap();
        let packing = Packing::new(&demand.unmet, 1);
        BeamPlan::with_packing(
            problem,
            demand,
            weights,
            packing,
            &mut Budget::new(u64::MAX),
        )
        .unwrap()
    }

    fn with_packing(
        problem: &'a Problem,
        demand: &Demand,
        weights: &PlacementMap,
        packing: Packing,
        budget: &mut Budget,
    ) -> Result<BeamPlan<'a>, OutOfBudget> {
        let placements: usize = demand.placements.iter().map(Vec::len).sum();
        budget.spend(placements as u64 * (ROUNDS + 20))?;
        let chances = tilted_chances(demand, &problem.counts(), weights);
        let mut stages = problem.group_of_each_ship();
        stages.sort_by_key(|&group| demand.placements[group].len());

        let mut plan = BeamPlan {
            problem,
            weights: weights.clone(),
            packing,
            choices: Vec::new(),
            stages,
            guides: Vec::new(),
        };
        for (group, chances) in chances.iter().enumerate() {
            let choices = plan.choices_of(demand, group, chances);
            plan.choices.push(choices);
        }
        for (index, pack) in plan.packing.packs.iter().enumerate() {
            budget.spend(2 * placements as u64)?;
            let by_group: Vec<Vec<Supply>> = (0..chances.len())
                .map(|group| plan.supplies(demand, group, &chances[group], index))
                .collect();
            let by_stage: Vec<&[Supply]> = plan
                .stages
                .iter()
                .map(|&group| &by_group[group][..])
                .collect();
            plan.guides.push(Guide::new(pack, &by_stage, budget)?);
        }
        Ok(plan)
    }

    fn choices_of(&self, demand: &Demand, group: usize, chances: &[f64]) -> Choices {
        let mut sorted = Vec::new();
        for ((ship, contribution), &chance) in demand.placements[group].iter().zip(chances) {
            if self.weights[*ship] > 0.0 {
                sorted.push((self.packing.pack(contribution), *ship, chance));
            }
        }
        sorted.sort_by(|a, b| a.0.cmp(&b.0));
        let mut ways = Vec::new();
        let mut bundles = Vec::new();
        for alike in sorted.chunk_by(|a, b| a.0 == b.0) {
            bundles.push(Bundle {
                contribution: alike[0].0.clone(),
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

    /// The different things that a ship of `group` can contribute to `pack`.
    fn supplies(&self, demand: &Demand, group: usize, chances: &[f64], pack: usize) -> Vec<Supply> {
        let mut supplies = Vec::new();
        for ((_, contribution), &chance) in demand.placements[group].iter().zip(chances) {
            let (contribution, amount) = self.packing.part_on(pack, contribution);
            supplies.push(Supply {
                contribution,
                amount,
                chance,
            });
        }
        supplies.sort_by_key(|supply| supply.contribution);
        supplies.dedup_by(|next, kept| {
            let is_same = next.contribution == kept.contribution;
            if is_same {
                kept.chance += next.chance;
            }
            is_same
        });
        supplies
    }

    fn choices(&self, stage: usize) -> &Choices {
        &self.choices[self.stages[stage]]
    }

    /// The bundles that are worth a look at `stage`. The last ship has to meet all that is left.
    #[inline(always)]
    fn bundles_for(&self, stage: usize, demand: &[u64]) -> &[Bundle] {
        let bundles = &self.choices(stage).bundles;
        if stage + 1 < self.stages.len() {
            return bundles;
        }
        let settle = |(index, pack): (usize, &Pack)| (index, pack.settling(demand[index]));
        let packs = self.packing.packs.iter().enumerate();
        let settling = packs.map(settle).filter(|&(_, word)| word != 0);
        let compare = |bundle: &Bundle| bundle.contribution.iter().copied().cmp(settling.clone());
        match bundles.binary_search_by(compare) {
            Ok(index) => &bundles[index..=index],
            Err(_) => &[],
        }
    }

    /// How likely the ships after `stage` are to meet what a bundle leaves of `demand`. `None` if
    /// they cannot.
    #[inline(always)]
    fn guide_for(&self, stage: usize, demand: &[u64]) -> impl Fn(&Bundle) -> Option<f64> {
        // A bundle adds to few packs, so it is weighed against a ship that adds nothing.
        let chance_on =
            move |pack: usize, demand| f64::from(self.guides[pack].above(stage, demand));
        let mut of_reachable_packs = 1.0;
        let mut unreachable_packs = 0;
        for (pack, &demand) in demand.iter().enumerate() {
            match chance_on(pack, demand) {
                0.0 => unreachable_packs += 1,
                chance => of_reachable_packs *= chance,
            }
        }
        move |bundle| {
            let mut product = of_reachable_packs;
            let mut unreachable_packs = unreachable_packs;
            for &(pack, contribution) in &bundle.contribution {
                let rest = self.packing.packs[pack].less(demand[pack], contribution)?;
                product *= match (chance_on(pack, demand[pack]), chance_on(pack, rest)) {
                    (_, 0.0) => return None,
                    (0.0, after) => {
                        unreachable_packs -= 1;
                        after
                    }
                    (before, after) => after / before,
                };
            }
            (unreachable_packs == 0).then_some(product)
        }
    }
}

/// The packing with the fewest packs whose guide can be had for about `steps`.
fn affordable_packing(demand: &Demand, stages: &[usize], steps: u64) -> Packing {
    let ways: usize = stages
        .iter()
        .map(|&group| demand.placements[group].len())
        .sum();
    let mut most_states = MOST_STATES;
    loop {
        let packing = Packing::new(&demand.unmet, most_states);
        let states: usize = packing.packs.iter().map(|pack| pack.states).sum();
        // Only some of the states are reached, and many placements add the same to any one pack.
        let likely_steps = (states * ways / 64 / packing.packs.len().max(1)) as u64;
        let is_affordable = likely_steps <= steps && states * stages.len() <= MOST_ENTRIES;
        if is_affordable || most_states == FEWEST_STATES {
            return packing;
        }
        most_states /= 2;
    }
}
