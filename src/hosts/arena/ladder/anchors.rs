//! The ratings of Dreadfish's levels, which tie a ladder to one scale. They come from games among
//! the levels alone, as the games of a few bots would say little about them.

use std::time::Duration;

use rayon::prelude::*;

use crate::engine::protocol::parse;
use crate::engine::rules::Rules;
use crate::engine::strategy::LEVELS;
use crate::games::client::{Client, EngineSpec};
use crate::games::record::Setup;
use crate::games::seeds::derive_seed;
use crate::games::side::Side;
use crate::games::statistics::{Encounter, JointRatings, Score};
use crate::games::summary::ZERO_LEVEL;
use crate::hosts::failure::Failure;
use crate::hosts::referee::{Conditions, Fleets, play_between};
use crate::hosts::system::system;

/// The games of a series on the ladder.
pub(super) const SERIES: u64 = 10;
const PATIENCE: Duration = Duration::from_secs(60);

/// The Elo of each level, from the lowest.
pub(crate) type Anchors = Vec<i32>;

/// The conditions of a series between two `engines`, at a ladder's `clock`.
pub(super) fn conditions(rules: Rules, setup: Setup, clock: Duration) -> Conditions {
    Conditions {
        rules,
        setup,
        fleets: Fleets::Own,
        per_move: clock,
        startup: clock,
        log: None,
    }
}

/// The ratings for the usual ladders.
pub(super) fn built_in(rules: Rules) -> Option<Anchors> {
    let lines = include_str!("anchors.txt")
        .lines()
        .filter_map(|line| line.split_once(": "));
    let mut tables = lines.filter(|(name, _)| parse::rules(name).is_ok_and(|named| named == rules));
    tables
        .next()?
        .1
        .split(' ')
        .map(|elo| elo.parse().ok())
        .collect()
}

/// The lines of `anchors.txt`.
#[cfg(any(feature = "fit", test))]
pub(crate) fn table() -> Result<String, Failure> {
    use crate::engine::rules::Preset;
    use crate::engine::text::join;

    const SERIES_OF_EACH_TWO: u64 = 20;
    let line = |preset: Preset| {
        let elos = measure(preset.rules(), SERIES_OF_EACH_TWO, || true)?;
        Ok(format!(
            "{preset}: {}\n",
            join(elos.unwrap_or_default(), " ")
        ))
    };
    [Preset::Classic, Preset::HackerRank, Preset::Russian]
        .into_iter()
        .map(line)
        .collect()
}

/// Has each two levels play so many `series`, for as long as there `is_time`. `None` if there is
/// none for one series of each two.
pub(super) fn measure(
    rules: Rules,
    series: u64,
    is_time: impl Fn() -> bool + Sync,
) -> Result<Option<Anchors>, Failure> {
    let levels: Vec<u8> = LEVELS.collect();
    let pairs = (0..levels.len()).flat_map(|a| (0..a).map(move |b| [a, b]));
    let mut encounters: Vec<Encounter> = pairs
        .map(|engines| Encounter {
            engines,
            score: Score::default(),
        })
        .collect();
    for number in 0..series {
        encounters
            .par_iter_mut()
            .try_for_each(|Encounter { engines, score }| {
                play_series(
                    rules,
                    engines.map(|engine| levels[engine]),
                    number,
                    score,
                    &is_time,
                )
            })?;
    }
    if encounters
        .iter()
        .any(|encounter| encounter.score.games() < SERIES)
    {
        return Ok(None);
    }
    let ratings = JointRatings::fit(&vec![None; levels.len()], &encounters).ratings;
    let mut elos: Vec<f64> = ratings
        .into_iter()
        .flatten()
        .map(|rating| rating.elo)
        .collect();
    // Each level is stronger than the one below, so where chance has swapped two, sorting mends that.
    elos.sort_by(f64::total_cmp);
    let zero = elos[usize::from(ZERO_LEVEL - LEVELS.start())];
    Ok(Some(
        elos.iter().map(|elo| (elo - zero).round() as i32).collect(),
    ))
}

fn play_series(
    rules: Rules,
    levels: [u8; 2],
    number: u64,
    score: &mut Score,
    is_time: impl Fn() -> bool,
) -> Result<(), Failure> {
    let specs = levels.map(EngineSpec::at_level);
    let mut clients = Vec::new();
    for spec in &specs {
        clients.push(Client::start(system(), spec, PATIENCE)?);
    }
    let setup = Setup {
        series: SERIES.try_into().ok(),
        seed: Some(derive_seed(number, &format!("levels {levels:?}"), 0)),
        ..Setup::among(specs.into())
    };
    let conditions = conditions(rules, setup, PATIENCE);
    for round in (0..SERIES).take_while(|_| is_time()) {
        let Ok(pair) = clients.try_into() else { break };
        let (record, left) = play_between(&conditions, pair, round)?;
        score.add_game(record.game.winner() == Some(Side::A));
        clients = left.into_iter().flatten().collect();
    }
    Ok(())
}

#[test]
fn the_usual_ladders_have_ratings_that_rise_with_the_level() {
    for name in ["classic", "hackerrank", "russian"] {
        let elos = built_in(parse::rules(name).unwrap()).unwrap();
        assert!(
            elos.len() == LEVELS.count() && elos.is_sorted() && elos[4] == 0,
            "{name}"
        );
    }
}
