//! Makes the estimate of the misses left right on average, under the rules in force.
//!
//! The value network knows only basic rules on boards like the presets. Games under other rules
//! show by what factor it errs, early and late. For the presets those factors are in a table.
//! Elsewhere the engine plays the games itself, if they are quick enough.

use std::num::NonZeroU16;
use std::sync::LazyLock;

use rand::SeedableRng;

use super::belief::Belief;
use super::fitted::WeightsReader;
use super::shooter::Decision;
use crate::engine::host::Random;
use crate::engine::rules::{Answering, Observations, Preset, Rules, Salvo, Shooter, Tell, Touch};
use crate::engine::solver::{
    Budget, Interrupt, MILLISECOND, OutOfBudget, PlacementMap, Problem, RandomLayouts, Solver,
};

/// The number of factors. They stand at equal distances, from no misses left to those of the empty
/// board.
const KNOTS: usize = 5;
/// The steps for all the games that the engine plays itself.
const STEPS: u64 = 300 * MILLISECOND;
/// The standard error of the games' mean length, as a part of that length: the error at which play
/// stops, and the error beyond which the games are of no use.
const WANTED_ERROR: f64 = 0.006;
const LARGEST_ERROR: f64 = 0.012;
/// Fewer games than this do not show their own error.
const FEWEST_GAMES: u64 = 60;
/// The steps for describing a position, for each cell and class of ships.
const STEPS_PER_CELL: u64 = 4;

const FIVE_SHOTS: Rules = Rules::CLASSIC.with_salvo(Salvo::Shots(NonZeroU16::new(5).unwrap()));
/// The rules that have a row in the table, in its order.
pub(crate) const TABULATED: [Rules; 18] = [
    Rules::CLASSIC,
    Rules::RUSSIAN,
    Preset::Compact.rules(),
    Preset::German.rules(),
    Preset::Pigeon8.rules(),
    Preset::Pigeon9.rules(),
    Preset::Hasbro.rules(),
    Preset::Salvo.rules(),
    Preset::AdvancedSalvo.rules(),
    Preset::HackerRank.rules(),
    Rules::CLASSIC.with_touch(Touch::None),
    Rules::CLASSIC.with_tell(Tell::Wreck),
    Preset::Paper.rules(),
    Rules::CLASSIC.with_tell(Tell::Hits),
    FIVE_SHOTS.with_answering(Answering::Volley),
    FIVE_SHOTS.with_answering(Answering::Totals),
    Preset::Planes.rules(),
    Preset::Brazilian.rules(),
];

static TABLE: LazyLock<Vec<[f64; KNOTS + 1]>> = LazyLock::new(|| {
    WeightsReader::built_in(include_str!("fitted/left.txt"), |table| {
        table.rows(TABULATED.len())
    })
});

#[derive(Clone, Copy, Debug)]
pub(crate) struct Calibration {
    /// The network's estimate on the empty board.
    pub at_start: f64,
    pub factors: [f64; KNOTS],
}

impl Calibration {
    pub fn from_table(rules: &Rules) -> Option<Calibration> {
        // Whose turn it is does not change how many shots a fleet takes.
        let as_shot = |rules: &Rules| match rules.has_volleys() {
            true => *rules,
            false => rules.with_again(false).with_salvo(Salvo::SINGLE),
        };
        let is_it = |other| as_shot(other) == as_shot(rules);
        let [at_start, factors @ ..] = TABLE[TABULATED.iter().position(is_it)?];
        Some(Calibration { at_start, factors })
    }

    /// A calibration from quick games against uniform fleets. `None` if too few games fit the time,
    /// or `stop` ends them.
    pub fn by_playing(rules: &Rules, stop: Interrupt) -> Option<Calibration> {
        if rules.has_volleys() {
            return None;
        }
        let random = &mut Random::seed_from_u64(0);
        let solver = &mut Solver::new(rules);
        let fleets = RandomLayouts::new(&Problem::empty_board(*rules), PlacementMap::ones(rules));
        let mut calibrator = Calibrator::default();
        let mut steps_left = STEPS;
        while !calibrator.is_within(WANTED_ERROR) {
            // A game that takes three times its part of the steps shows that there will be too few
            // games.
            let allowed = steps_left.min(3 * STEPS / FEWEST_GAMES);
            let budget = &mut Budget::new(allowed).with_interrupt(stop);
            let Some(estimates) = quick_game(rules, &fleets, solver, random, budget) else {
                break;
            };
            steps_left -= allowed - budget.steps();
            calibrator.add_game(&estimates, estimates.len(), rules);
        }
        calibrator
            .is_within(LARGEST_ERROR)
            .then(|| calibrator.calibration())
    }

    /// The calibration for volleys of so many `shots`. The table is for full volleys, and single
    /// shots need no factor.
    pub fn for_volleys_of(self, shots: usize, rules: &Rules) -> Calibration {
        let full = rules.salvo().shots(rules.fleet().len());
        if !rules.has_volleys() || shots >= full {
            return self;
        }
        let part = (shots - 1) as f64 / (full - 1) as f64;
        let factors = self.factors.map(|factor| 1.0 + part * (factor - 1.0));
        Calibration { factors, ..self }
    }

    /// The misses to come, given the network's `estimate`.
    pub fn misses(&self, estimate: f64) -> f64 {
        let parts = parts_of_knots(estimate, self.at_start);
        let terms = parts.iter().zip(self.factors);
        estimate * terms.map(|(part, factor)| part * factor).sum::<f64>()
    }
}

fn parts_of_knots(estimate: f64, at_start: f64) -> [f64; KNOTS] {
    let place = (estimate / at_start.max(f64::MIN_POSITIVE)).min(1.0) * (KNOTS - 1) as f64;
    std::array::from_fn(|knot| (1.0 - (place - knot as f64).abs()).max(0.0))
}

/// What the network estimated before each shot, with the misses until then.
fn quick_game(
    rules: &Rules,
    fleets: &RandomLayouts,
    solver: &mut Solver,
    random: &mut Random,
    budget: &mut Budget,
) -> Option<Vec<(f64, usize)>> {
    let layout = fleets.by_rejection(random, budget).ok()?;
    let belief = Belief::uniform(rules);
    let describing = STEPS_PER_CELL * (rules.area() * rules.classes().count()) as u64;
    let mut estimates = Vec::new();
    let aim = |seen: &mut Observations| {
        let decision = Decision::at_a_glance(seen, &belief, solver, random).ok_or(OutOfBudget)?;
        budget.spend(decision.steps + describing)?;
        estimates.push((decision.estimated_misses(), seen.spare_shots()));
        Ok::<_, OutOfBudget>(vec![decision.best()])
    };
    Observations::new(*rules).sink(&layout, aim).ok()?;
    Some(estimates)
}

/// Compares the network's estimates with how games turned out.
#[derive(Default)]
pub(crate) struct Calibrator {
    at_start: f64,
    /// For each knot, the misses that were estimated and the misses that came.
    estimated: [f64; KNOTS],
    actual: [f64; KNOTS],
    games: u64,
    shots: f64,
    squared_shots: f64,
}

impl Calibrator {
    /// Adds a game of so many `shots`, with the estimate before each move and the misses until
    /// then.
    pub fn add_game(&mut self, estimates: &[(f64, usize)], shots: usize, rules: &Rules) {
        if self.games == 0 {
            self.at_start = estimates[0].0;
        }
        let misses = shots - rules.hits_to_win();
        for &(estimate, misses_before) in estimates {
            for (knot, part) in parts_of_knots(estimate, self.at_start)
                .into_iter()
                .enumerate()
            {
                self.estimated[knot] += part * estimate;
                self.actual[knot] += part * (misses as f64 - misses_before as f64);
            }
        }
        self.games += 1;
        self.shots += shots as f64;
        self.squared_shots += (shots * shots) as f64;
    }

    /// Whether the mean length of the games is known to within `error`, as a part of that length.
    pub fn is_within(&self, error: f64) -> bool {
        let relative_variance =
            self.squared_shots / (self.shots * self.shots) - 1.0 / self.games as f64;
        self.games >= FEWEST_GAMES && relative_variance <= error * error
    }

    pub fn calibration(&self) -> Calibration {
        let factor = |knot: usize| match self.estimated[knot] {
            0.0 => 1.0,
            estimated => self.actual[knot] / estimated,
        };
        Calibration {
            at_start: self.at_start,
            factors: std::array::from_fn(factor),
        }
    }
}
