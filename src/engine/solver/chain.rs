//! Samples layouts where there are too many to count.
//!
//! A move lifts a few ships and lays them again, open hits first. It is accepted by the ratio of
//! the new and old importance weights (configurational-bias Monte Carlo), which leaves the true
//! distribution unchanged. Independent chains give the error.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::problem::{Group, Problem, Room};
use super::repair::repair;
use super::{Budget, OutOfBudget, PlacementMap, Random};
use crate::engine::rules::{Bitboard, Cell, Direction, Ship};

const CHAINS: usize = 16;
/// How much each further hit under a placement raises its chance to be proposed.
const PULL_OF_A_HIT: f64 = 6.0;

/// Where the ships lay in a run of sampled layouts.
pub(crate) struct Sample {
    pub mass: PlacementMap,
    pub layouts: u64,
    /// The largest standard error of any cell's chance.
    pub error: f64,
}

/// Spends the whole budget. `known` is one layout of the problem; `None` if it does not suit.
pub(crate) fn sample(
    problem: &Problem,
    weights: &PlacementMap,
    known: &[Ship],
    seed: u64,
    threads: usize,
    budget: &mut Budget,
) -> Option<Sample> {
    let problem = &problem.supported_by(weights);
    let runs = budget.share(CHAINS, threads, |index, budget| {
        let mut random = Random::seed_from_u64(seed.wrapping_add(index as u64));
        let mut start = |hint| {
            budget.at_most(budget.steps() / 4, |budget| {
                repair(problem, hint, &mut random, budget)
            })
        };
        let layout = start(&[])
            .or_else(|OutOfBudget| start(known))
            .unwrap_or_else(|OutOfBudget| known.to_vec());
        Chain::new(problem, weights, &layout)?.run(&mut random, budget)
    });
    let runs: Vec<(PlacementMap, u64)> = runs.into_iter().flatten().collect();
    let (mut mass, chains) = (PlacementMap::zeros(&problem.rules), runs.len() as f64);
    runs.iter()
        .for_each(|(run, _)| mass.add_scaled(run, 1.0 / chains));
    let (mean, mut squares) = (mass.cover(), vec![0.0; problem.rules.area()]);
    for (run, _) in &runs {
        for ((square, chance), mean) in squares.iter_mut().zip(run.cover()).zip(&mean) {
            *square += (chance - mean) * (chance - mean);
        }
    }
    let error = (squares.into_iter().fold(0.0, f64::max) / (chains * (chains - 1.0))).sqrt();
    (runs.len() > 1).then(|| Sample {
        mass,
        layouts: runs.iter().map(|(_, layouts)| layouts).sum(),
        error,
    })
}

pub(super) struct Chain<'a> {
    problem: &'a Problem,
    weights: &'a PlacementMap,
    ships: Vec<(&'a Group, Ship)>,
    bodies: Bitboard,
    /// Open hits that one ship could cover together.
    neighbours: Vec<[Cell; 2]>,
    /// Scratch: the ways to cover a hit, as a ship's index, a placement and its pull.
    options: Vec<(usize, Ship, f64)>,
}

impl<'a> Chain<'a> {
    /// `None` if `layout` is not one of the problem's.
    pub fn new(
        problem: &'a Problem,
        weights: &'a PlacementMap,
        layout: &[Ship],
    ) -> Option<Chain<'a>> {
        let loose = layout.iter().filter(|ship| !problem.fixed.contains(ship));
        let with_group = |&ship: &Ship| {
            Some((
                problem.groups.iter().find(|group| group.allows(ship))?,
                ship,
            ))
        };
        let ships: Vec<_> = loose.map(with_group).collect::<Option<_>>()?;
        let bodies = ships.iter().flat_map(|(_, ship)| ship.cells()).collect();
        let apart = |at: usize| {
            ships[..at]
                .iter()
                .all(|(_, other)| !other.clashes(ships[at].1, problem.rules.touch()))
        };
        let legal =
            ships.len() == problem.counts().iter().sum::<usize>() && (0..ships.len()).all(apart);
        legal.then(|| Chain {
            problem,
            weights,
            ships,
            bodies,
            neighbours: neighbours(problem),
            options: Vec::new(),
        })
    }

    pub fn layout(&self) -> Vec<Ship> {
        self.problem
            .fixed
            .iter()
            .copied()
            .chain(self.ships.iter().map(|&(_, ship)| ship))
            .collect()
    }

    /// Moves on until the budget is spent.
    pub fn mix(&mut self, random: &mut Random, budget: &mut Budget) {
        while self.step(random, budget).is_ok() {}
    }

    fn run(mut self, random: &mut Random, budget: &mut Budget) -> Option<(PlacementMap, u64)> {
        budget.at_most(budget.steps() / 5, |budget| self.mix(random, budget));
        let (mut mass, mut layouts) = (PlacementMap::zeros(&self.problem.rules), 0);
        while (0..=self.ships.len() / 4).all(|_| self.step(random, budget).is_ok()) {
            self.ships.iter().for_each(|&(_, ship)| mass[ship] += 1.0);
            layouts += 1;
        }
        mass.scale(1.0 / layouts as f64);
        self.problem.fixed.iter().for_each(|&ship| mass[ship] = 1.0);
        (layouts > 0).then_some((mass, layouts))
    }

    /// Any number of ships at random, so that every layout can be reached. Or the owners of two
    /// neighbouring hits, which by chance alone would seldom be lifted together, with a few others.
    fn choose_ships(&mut self, random: &mut Random) -> (Vec<(&'a Group, Ship)>, Option<[Cell; 2]>) {
        let count = self.ships.len();
        let hits = (count > 1 && random.random_bool(0.5))
            .then(|| self.neighbours.choose(random).copied())
            .flatten();
        let lifted =
            (1 + usize::from(hits.is_some()) + random.random::<u64>().trailing_zeros() as usize)
                .min(count);
        let mut owners = 0;
        for at in 0..count {
            if hits
                .iter()
                .flatten()
                .any(|&hit| self.ships[at].1.covers(hit))
            {
                self.ships.swap(owners, at);
                owners += 1;
            }
        }
        let (owners, others) = self.ships.split_at_mut(owners);
        let mut ships = [
            &*owners,
            others.partial_shuffle(random, lifted - owners.len()).0,
        ]
        .concat();
        ships.shuffle(random);
        (ships, hits)
    }

    fn step(&mut self, random: &mut Random, budget: &mut Budget) -> Result<(), OutOfBudget> {
        let (old, hits) = self.choose_ships(random);
        budget.spend(
            30 + old
                .iter()
                .map(|(group, _)| 50 + 4 * group.length as u64)
                .sum::<u64>(),
        )?;
        let mut bodies = self.bodies;
        old.iter()
            .flat_map(|(_, ship)| ship.cells())
            .for_each(|cell| bodies.remove(cell));
        let whole = &self.problem.room;
        let room = Room {
            free: whole.free - bodies.grown(self.problem.rules.touch()),
            open: whole.open - bodies,
        };
        let mut new = old.clone();
        // If one ship owns both hits, one more of the set has to be drawn by chance.
        let others = self.ships.len() as f64 - 1.0;
        let chance_to_lift = |ships: &[(&Group, Ship)]| {
            let one_owner = |hits: [Cell; 2]| {
                ships
                    .iter()
                    .any(|(_, ship)| hits.iter().all(|&hit| ship.covers(hit)))
            };
            if hits.is_some_and(one_owner) {
                (ships.len() - 1) as f64 / others
            } else {
                1.0
            }
        };
        let proposed = self.lay(&mut new, room, Some(random)) * chance_to_lift(&new);
        if proposed > 0.0
            && random.random::<f64>()
                * self.lay(&mut old.clone(), room, None)
                * chance_to_lift(&old)
                < proposed
        {
            new.iter()
                .flat_map(|(_, ship)| ship.cells())
                .for_each(|cell| bodies.insert(cell));
            self.ships
                .retain(|(_, ship)| old.iter().all(|(_, moved)| moved != ship));
            self.ships.extend(new);
            self.bodies = bodies;
        }
        Ok(())
    }

    /// Lays `ships` at random, or without `random` retraces where they lie. Returns their weight
    /// over the chance of proposing them so; zero at a dead end.
    fn lay(
        &mut self,
        ships: &mut [(&Group, Ship)],
        mut room: Room,
        mut random: Option<&mut Random>,
    ) -> f64 {
        let (mut waiting, mut importance) = ((1u64 << ships.len()) - 1, 1.0);
        while waiting != 0 {
            let laid = match room.open.first() {
                Some(hit) => self.onto_hit(ships, waiting, hit, &room, random.as_deref_mut()),
                None => {
                    let at = waiting.trailing_zeros() as usize;
                    onto_water(ships[at], &room, random.as_deref_mut())
                        .map(|(ship, ways)| (at, ship, ways))
                }
            };
            let Some((at, ship, inverse_chance)) = laid else {
                return 0.0;
            };
            (ships[at].1, waiting) = (ship, waiting & !(1 << at));
            importance *= self.weights[ship] * inverse_chance;
            room = room.with(ship, self.problem.rules.touch());
        }
        if room.open.is_empty() {
            importance
        } else {
            0.0
        }
    }

    fn onto_hit(
        &mut self,
        ships: &[(&Group, Ship)],
        waiting: u64,
        hit: Cell,
        room: &Room,
        random: Option<&mut Random>,
    ) -> Option<(usize, Ship, f64)> {
        let pull =
            |ship| (1..room.open.count_under(ship)).fold(1.0, |pull, _| pull * PULL_OF_A_HIT);
        self.options.clear();
        for (at, (group, _)) in ships
            .iter()
            .enumerate()
            .filter(|(at, _)| waiting >> at & 1 == 1)
        {
            self.options.extend(
                group
                    .covering(hit, &room.free)
                    .map(|ship| (at, ship, pull(ship))),
            );
        }
        let total: f64 = self.options.iter().map(|&(.., pull)| pull).sum();
        let mut rest = random.map(|random| random.random::<f64>() * total);
        let chosen = self
            .options
            .iter()
            .find(|&&(at, ship, pull)| match &mut rest {
                Some(rest) => {
                    *rest -= pull;
                    *rest < 0.0
                }
                None => ships[at].1 == ship,
            });
        chosen.map(|&(at, ship, pull)| (at, ship, total / pull))
    }
}

fn neighbours(problem: &Problem) -> Vec<[Cell; 2]> {
    let (Room { free, open }, mut pairs) = (problem.room, Vec::new());
    for (hit, way) in open
        .cells()
        .flat_map(|hit| Direction::BOTH.map(|way| (hit, way)))
    {
        let ahead = (1..problem.rules.longest() as isize).map_while(|steps| hit.step(way, steps));
        pairs.extend(
            ahead
                .take_while(|&cell| free.contains(cell))
                .find(|&cell| open.contains(cell))
                .map(|next| [hit, next]),
        );
    }
    pairs
}

fn onto_water(
    (group, current): (&Group, Ship),
    room: &Room,
    random: Option<&mut Random>,
) -> Option<(Ship, f64)> {
    let starts = Direction::BOTH.map(|direction| group.starts_in(&room.free, direction));
    let (across, down) = (starts[0].count(), starts[1].count());
    let ship = match random {
        None => current,
        Some(_) if across + down == 0 => return None,
        Some(random) => match random.random_range(0..across + down) {
            index if index < across => {
                Ship::at(starts[0].nth(index)?, Direction::Across, group.length)
            }
            index => Ship::at(
                starts[1].nth(index - across)?,
                Direction::Down,
                group.length,
            ),
        },
    };
    Some((ship, (across + down) as f64))
}
