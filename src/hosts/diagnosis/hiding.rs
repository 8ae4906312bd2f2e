//! How easy a bot's fleets are to find: Dreadfish shoots at them.

use rayon::prelude::*;
use serde::Serialize;

use super::progress::Progress;
use crate::engine::player::{Engine, Error};
use crate::engine::rules::{Answering, Fleet, Rules, Salvo, Shooter};
use crate::engine::strategy::{FleetStyle, Prior};
use crate::games::statistics::Moments;
use crate::hosts::failure::Failure;
use crate::hosts::referee::draw_fleet;

/// The most of a bot's fleets that are shot at. They give a mean to within about 0.6 shots.
pub(super) const MOST_FLEETS: usize = 200;
/// A shooter that learns is shown up to this many fleets, and then shoots at the others.
const MOST_STUDIED: usize = 50;

/// How well a bot hides. Each mean is of the shots that Dreadfish needs, at one shot a turn.
#[derive(Serialize)]
pub(crate) struct HidingFigures {
    pub fleets: u64,
    pub distinct_fleets: u64,
    pub shots: Moments,
    /// The shots when Dreadfish has been shown `studied` other fleets of the bot.
    pub shots_after_study: Moments,
    pub studied: usize,
    pub shots_at_uniform_fleets: Moments,
}

fn one_shot_a_turn(rules: Rules) -> Rules {
    rules
        .with_salvo(Salvo::SINGLE)
        .with_answering(Answering::Each)
}

fn new_shooter(rules: Rules) -> Result<Engine, Error> {
    let mut shooter = Engine::new();
    // Safe play would find every fleet equally hard.
    shooter.set_prior(Prior::Uniform);
    shooter.new_game(one_shot_a_turn(rules))?;
    Ok(shooter)
}

fn studied_of(fleets: usize) -> usize {
    (fleets / 2).min(MOST_STUDIED)
}

/// The games that it takes to measure so many `fleets`.
pub(super) fn games_for(fleets: usize) -> usize {
    match studied_of(fleets) {
        0 => fleets,
        studied => 2 * fleets - studied,
    }
}

/// The yardstick for a bot's hiding: the shots that Dreadfish needs for uniform fleets.
pub(super) fn shots_at_uniform_fleets(
    rules: Rules,
    fleets: usize,
    progress: &Progress,
) -> Result<Moments, Failure> {
    let draw = |seed| draw_fleet(rules, FleetStyle::Uniform, seed);
    let fleets: Vec<Fleet> = (0..fleets as u64)
        .into_par_iter()
        .map(draw)
        .collect::<Result<_, _>>()?;
    shots_at(&fleets, &new_shooter(rules)?, progress)
}

impl HidingFigures {
    /// `sample` has the first of the bot's `fleets`.
    pub(super) fn measure(
        sample: &[Fleet],
        fleets: u64,
        distinct_fleets: u64,
        rules: Rules,
        shots_at_uniform_fleets: Moments,
        progress: &Progress,
    ) -> Result<HidingFigures, Failure> {
        let studied = studied_of(sample.len());
        let mut student = new_shooter(rules)?;
        student.select_opponent(Some("bot"))?;
        for fleet in &sample[..studied] {
            student.reveal(fleet.ships())?;
            student.new_game(one_shot_a_turn(rules))?;
        }
        let shots = shots_at(sample, &new_shooter(rules)?, progress)?;
        let shots_after_study = match studied {
            0 => shots,
            _ => shots_at(&sample[studied..], &student, progress)?,
        };
        Ok(HidingFigures {
            fleets,
            distinct_fleets,
            shots,
            shots_after_study,
            studied,
            shots_at_uniform_fleets,
        })
    }
}

/// The shots that the `shooter` needs for the `fleets`. Each fleet meets the shooter as it is now.
fn shots_at(fleets: &[Fleet], shooter: &Engine, progress: &Progress) -> Result<Moments, Failure> {
    let shooters: Vec<(Engine, &Fleet)> = fleets
        .iter()
        .map(|fleet| (shooter.clone(), fleet))
        .collect();
    let games = shooters.into_par_iter().enumerate();
    let shots = games.map(|(seed, (shooter, fleet))| {
        sink(shooter, fleet, seed as u64).inspect(|_| progress.count_game())
    });
    Ok(shots
        .collect::<Result<Vec<f64>, _>>()?
        .into_iter()
        .collect())
}

fn sink(mut shooter: Engine, fleet: &Fleet, seed: u64) -> Result<f64, Failure> {
    shooter.set_seed(seed);
    shooter.sink(fleet.ships(), Engine::usual_move)?;
    Ok(shooter.history().len() as f64)
}
