//! The factors that make the estimate of the shots left right on average, for the rules in the
//! table.

use rand::SeedableRng;
use rayon::prelude::*;

use crate::engine::host::Random;
use crate::engine::player::{Engine, Error};
use crate::engine::rules::{Rules, Ship, Shooter};
use crate::engine::solver::Solver;
use crate::engine::strategy::{Belief, Calibrator, Decision, FleetStyle, Prior, TABULATED};
use crate::games::seeds::derive_seed;

/// The games stop once the standard error of their mean length is this part of the mean.
const ERROR: f64 = 0.007;

/// The fitted table, with a row for each set of rules.
pub(crate) fn fit_left() -> Result<String, Error> {
    let rows = TABULATED.into_par_iter().with_max_len(1).map(row_for);
    let heading = "# The network's misses on the empty board, and the factors from the end of a game to its start.\n";
    Ok(heading.to_owned() + &rows.collect::<Result<String, _>>()?)
}

fn row_for(rules: Rules) -> Result<String, Error> {
    let [mut shooter, mut defender] = [Engine::new(), Engine::new()];
    shooter.set_prior(Prior::Uniform);
    shooter.set_seed(derive_seed(1, "shots", 0));
    defender.set_fleet_style(FleetStyle::Uniform);
    defender.set_seed(derive_seed(1, "fleet", 0));
    let mut calibrator = Calibrator::default();
    while !calibrator.is_within(ERROR) {
        shooter.new_game(rules)?;
        defender.new_game(rules)?;
        defender.place()?;
        let estimates = play(&mut shooter, defender.fleet())?;
        calibrator.add_game(&estimates, shooter.history().len(), &rules);
    }
    let found = calibrator.calibration();
    let factors = found.factors.map(|factor| format!("{factor:.3}")).join(" ");
    Ok(format!("# {rules}\n{:.2} {factors}\n", found.at_start))
}

/// What the network estimated before each move, with the misses until then.
fn play(shooter: &mut Engine, fleet: &[Ship]) -> Result<Vec<(f64, usize)>, Error> {
    let rules = *shooter.rules();
    let belief = Belief::uniform(&rules);
    let solver = &mut Solver::new(&rules);
    let random = &mut Random::seed_from_u64(0);
    let mut estimates = Vec::new();
    shooter.sink(fleet, |shooter| {
        let seen = shooter.seen();
        let decision = Decision::at_a_glance(seen, &belief, solver, random);
        let misses = seen.spare_shots();
        estimates.extend(decision.map(|decision| (decision.estimated_misses(), misses)));

        shooter.usual_move()
    })?;
    Ok(estimates)
}
