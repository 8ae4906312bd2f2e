//! A Markov chain over the layouts of a problem, and a heat map from several such chains.
//!
//! A step lifts a few ships and lays them again, open hits first. It is accepted by the ratio of
//! the new and old importance weights (configurational-bias Monte Carlo), which leaves the true
//! distribution unchanged.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::Sample;
use crate::engine::host::{Random, Threads};
use crate::engine::rules::{Bitboard, Cell, Direction, Ship};
use crate::engine::solver::budget::{Budget, MILLISECOND, OutOfBudget};
use crate::engine::solver::group::{Group, Room};
use crate::engine::solver::numbers::PlacementMap;
use crate::engine::solver::problem::Problem;
use crate::engine::solver::repair::repair;

/// How much each further hit under a placement raises its chance to be proposed.
const PULL_OF_A_HIT: f64 = 6.0;

/// A ship that the chain can move.
#[derive(Clone, Copy)]
struct Movable<'a> {
    group: &'a Group,
    ship: Ship,
}

/// Where the next of the lifted ships goes.
#[derive(Clone, Copy)]
struct Proposal {
    /// The ship's index among the lifted ships.
    lifted: usize,
    ship: Ship,
    /// One over the chance of proposing just this placement.
    rarity: f64,
}

pub(super) struct Chain<'a> {
    problem: &'a Problem,
    weights: &'a PlacementMap,
    ships: Vec<Movable<'a>>,
    bodies: Bitboard,
    /// Open hits that one ship could cover together.
    neighbours: Vec<[Cell; 2]>,
    /// Scratch: the ways to cover a hit, as a lifted ship's index, a placement and its pull.
    options: Vec<(usize, Ship, f64)>,
}

impl<'a> Chain<'a> {
    /// `None` if `layout` is not one of the problem's.
    pub fn new(
        problem: &'a Problem,
        weights: &'a PlacementMap,
        layout: &[Ship],
    ) -> Option<Chain<'a>> {
        let touch = problem.rules.touch();
        let mut ships: Vec<Movable> = Vec::new();
        for &ship in layout.iter().filter(|ship| !problem.fixed.contains(ship)) {
            let group = problem.groups.iter().find(|group| group.allows(ship))?;
            if ships.iter().any(|other| other.ship.clashes(ship, touch)) {
                return None;
            }
            ships.push(Movable { group, ship });
        }
        if ships.len() != problem.counts().iter().sum::<usize>() {
            return None;
        }
        Some(Chain {
            problem,
            weights,
            bodies: bodies_of(&ships),
            ships,
            neighbours: neighbouring_hits(problem),
            options: Vec::new(),
        })
    }

    /// Where the ships that are not fixed lie now.
    pub fn ships(&self) -> impl Iterator<Item = Ship> {
        self.ships.iter().map(|movable| movable.ship)
    }

    /// Steps on until the budget is spent.
    pub fn mix(&mut self, random: &mut Random, budget: &mut Budget) {
        while self.step(random, budget).is_ok() {}
    }

    /// Takes enough steps for another look at the ships to be worth its cost.
    pub fn next_layout(
        &mut self,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<(), OutOfBudget> {
        for _ in 0..=self.ships.len() / 4 {
            self.step(random, budget)?;
        }
        Ok(())
    }

    fn step(&mut self, random: &mut Random, budget: &mut Budget) -> Result<(), OutOfBudget> {
        let hits = self.choose_hits(random);
        let mut old = self.choose_ships(hits, random);
        let steps_per_ship = |lifted: &Movable| 50 + 4 * lifted.group.class.cells_to_try() as u64;
        budget.spend(30 + old.iter().map(steps_per_ship).sum::<u64>())?;

        let staying = self.bodies - bodies_of(&old);
        let room = self
            .problem
            .room
            .with_bodies(staying, self.problem.rules.touch());
        let mut new = old.clone();
        let new_importance =
            self.lay(&mut new, room, Some(random)) * self.chance_to_lift(&new, hits);
        if new_importance > 0.0 {
            let threshold = random.random::<f64>()
                * self.lay(&mut old, room, None)
                * self.chance_to_lift(&old, hits);
            if threshold < new_importance {
                self.bodies = staying | bodies_of(&new);
                self.ships
                    .retain(|kept| old.iter().all(|moved| moved.ship != kept.ship));
                self.ships.extend(new);
            }
        }
        Ok(())
    }

    /// Half of the time, two neighbouring hits. By chance alone their owners would seldom be lifted
    /// together.
    fn choose_hits(&self, random: &mut Random) -> Option<[Cell; 2]> {
        if self.ships.len() > 1 && random.random_bool(0.5) {
            self.neighbours.choose(random).copied()
        } else {
            None
        }
    }

    /// The ships to lift: the owners of `hits`, and others at random. Any number of ships can come
    /// up, so that every layout can be reached.
    fn choose_ships(&mut self, hits: Option<[Cell; 2]>, random: &mut Random) -> Vec<Movable<'a>> {
        let at_least = if hits.is_some() { 2 } else { 1 };
        let more = random.random::<u64>().trailing_zeros() as usize;
        let count = (at_least + more).min(self.ships.len());

        let mut owners = 0;
        for at in 0..self.ships.len() {
            if hits
                .iter()
                .flatten()
                .any(|&hit| self.ships[at].ship.covers(hit))
            {
                self.ships.swap(owners, at);
                owners += 1;
            }
        }
        let (owners, others) = self.ships.split_at_mut(owners);
        let (by_chance, _) = others.partial_shuffle(random, count - owners.len());
        let mut lifted = [owners, by_chance].concat();
        lifted.shuffle(random);
        lifted
    }

    /// The relative chance of lifting just these ships. If one ship owns both hits, one more of the
    /// `lifted` has to be drawn by chance.
    fn chance_to_lift(&self, lifted: &[Movable], hits: Option<[Cell; 2]>) -> f64 {
        let Some([one, other]) = hits else { return 1.0 };
        let owns_both = |movable: &Movable| movable.ship.covers(one) && movable.ship.covers(other);
        if lifted.iter().any(owns_both) {
            (lifted.len() - 1) as f64 / (self.ships.len() - 1) as f64
        } else {
            1.0
        }
    }

    /// Lays `lifted` at random, or without `random` retraces where they lie. Returns the ships'
    /// weight over the chance of proposing them so, or zero at a dead end.
    fn lay(
        &mut self,
        lifted: &mut [Movable],
        mut room: Room,
        mut random: Option<&mut Random>,
    ) -> f64 {
        let mut waiting = (1u64 << lifted.len()) - 1;
        let mut importance = 1.0;
        while waiting != 0 {
            let random = random.as_deref_mut();
            let proposal = match room.open.first() {
                Some(hit) => self.onto_hit(lifted, waiting, hit, &room, random),
                None => onto_water(lifted, waiting.trailing_zeros() as usize, &room, random),
            };
            let Some(proposal) = proposal else { return 0.0 };
            lifted[proposal.lifted].ship = proposal.ship;
            waiting &= !(1 << proposal.lifted);
            importance *= self.weights[proposal.ship] * proposal.rarity;
            room = room.with(proposal.ship, self.problem.rules.touch());
        }
        if room.open.is_empty() {
            importance
        } else {
            0.0
        }
    }

    fn onto_hit(
        &mut self,
        lifted: &[Movable],
        waiting: u64,
        hit: Cell,
        room: &Room,
        random: Option<&mut Random>,
    ) -> Option<Proposal> {
        let pull_of =
            |ship| (1..room.open.count_under(ship)).fold(1.0, |pull, _| pull * PULL_OF_A_HIT);
        self.options.clear();
        for (at, movable) in lifted.iter().enumerate() {
            if waiting >> at & 1 == 1 {
                let ships = movable.group.covering(hit, &room.free);
                self.options
                    .extend(ships.map(|ship| (at, ship, pull_of(ship))));
            }
        }
        let total: f64 = self.options.iter().map(|&(.., pull)| pull).sum();
        let (at, ship, pull) = match random {
            Some(random) => self.option_at(random.random::<f64>() * total)?,
            None => *self
                .options
                .iter()
                .find(|&&(at, ship, _)| lifted[at].ship == ship)?,
        };
        Some(Proposal {
            lifted: at,
            ship,
            rarity: total / pull,
        })
    }

    /// The option at `point`, when the options' pulls are laid end to end.
    fn option_at(&self, mut point: f64) -> Option<(usize, Ship, f64)> {
        for &option @ (.., pull) in &self.options {
            point -= pull;
            if point < 0.0 {
                return Some(option);
            }
        }
        None
    }
}

fn onto_water(
    lifted: &[Movable],
    at: usize,
    room: &Room,
    random: Option<&mut Random>,
) -> Option<Proposal> {
    let Movable {
        group,
        ship: current,
    } = lifted[at];
    let (ship, ways) = match random {
        None => (current, group.count_in(&room.free)),
        Some(random) => group.draw_in(&room.free, random)?,
    };
    Some(Proposal {
        lifted: at,
        ship,
        rarity: ways as f64,
    })
}

fn bodies_of(ships: &[Movable]) -> Bitboard {
    ships
        .iter()
        .flat_map(|movable| movable.ship.cells())
        .collect()
}

fn neighbouring_hits(problem: &Problem) -> Vec<[Cell; 2]> {
    let Room { free, open } = problem.room;
    let reach = problem.rules.reach() as isize;
    let mut pairs = Vec::new();
    for hit in open.cells() {
        for direction in Direction::BOTH {
            let ahead = (1..reach).map_while(|steps| hit.step(direction, steps));
            let mut reachable = ahead.take_while(|&cell| free.contains(cell));
            if let Some(next) = reachable.find(|&cell| open.contains(cell)) {
                pairs.push([hit, next]);
            }
        }
        if problem.rules.has_shapes() {
            let corners = [-1, 1].into_iter().filter_map(|cols| hit.offset(1, cols));
            pairs.extend(
                corners
                    .filter(|&cell| open.contains(cell))
                    .map(|next| [hit, next]),
            );
        }
    }
    pairs
}

const MOST_CHAINS: u64 = 16;
/// The steps that a chain should have at least. A shorter chain spends too much on its start.
const STEPS_PER_CHAIN: u64 = 4 * MILLISECOND;

/// What one chain saw.
struct Run {
    mass: PlacementMap,
    layouts: u64,
}

/// A heat map from independent chains, which spend the whole budget. `known` is one layout of the
/// problem. `None` if fewer than two chains give a layout, as when none is found and `known` does
/// not suit.
pub(crate) fn sample_by_chains(
    problem: &Problem,
    weights: &PlacementMap,
    known: &[Ship],
    seed: u64,
    threads: Threads,
    budget: &mut Budget,
) -> Option<Sample> {
    let problem = &problem.supported_by(weights);
    let chains = (budget.steps() / STEPS_PER_CHAIN).clamp(2, MOST_CHAINS) as usize;
    let runs = budget.share(chains, threads, |index, budget| {
        budget.check().ok()?;
        let random = &mut Random::seed_from_u64(seed.wrapping_add(index as u64));
        let start = starting_layout(problem, known, random, budget);
        run(
            Chain::new(problem, weights, &start)?,
            problem,
            random,
            budget,
        )
    });
    let runs: Vec<Run> = runs.into_iter().flatten().collect();
    if runs.len() < 2 {
        return None;
    }
    let mut mass = PlacementMap::zeros(&problem.rules);
    for run in &runs {
        mass.add_scaled(&run.mass, 1.0 / runs.len() as f64);
    }
    Some(Sample {
        layouts: runs.iter().map(|run| run.layouts).sum(),
        error: largest_error(&runs, &mass),
        mass,
        weight: None,
    })
}

/// The layout at which a chain starts. If possible it owes nothing to `known`, as chains that start
/// alike would understate the error.
fn starting_layout(
    problem: &Problem,
    known: &[Ship],
    random: &mut Random,
    budget: &mut Budget,
) -> Vec<Ship> {
    for hint in [&[], known] {
        let steps = budget.steps() / 4;
        if let Ok(layout) = budget.at_most(steps, |budget| repair(problem, hint, random, budget)) {
            return layout;
        }
    }
    known.to_vec()
}

fn run(
    mut chain: Chain,
    problem: &Problem,
    random: &mut Random,
    budget: &mut Budget,
) -> Option<Run> {
    budget.at_most(budget.steps() / 5, |budget| chain.mix(random, budget));
    let mut mass = PlacementMap::zeros(&problem.rules);
    let mut layouts = 0;
    while chain.next_layout(random, budget).is_ok() {
        for ship in chain.ships() {
            mass[ship] += 1.0;
        }
        layouts += 1;
    }
    mass.scale(1.0 / layouts as f64);
    mass.set_to_one(&problem.fixed);
    (layouts > 0).then_some(Run { mass, layouts })
}

fn largest_error(runs: &[Run], mean: &PlacementMap) -> f64 {
    let mean = mean.cover();
    let mut squares = vec![0.0; mean.len()];
    for run in runs {
        for (cell, chance) in run.mass.cover().into_iter().enumerate() {
            let deviation = chance - mean[cell];
            squares[cell] += deviation * deviation;
        }
    }
    let largest = squares.into_iter().fold(0.0, f64::max);
    let chains = runs.len() as f64;
    (largest / (chains * (chains - 1.0))).sqrt()
}
