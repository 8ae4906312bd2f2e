//! The weights of [the chance to win](Race), from games between equal levels.

use std::fmt::Write;

use rayon::prelude::*;

use crate::engine::rules::{Preset, Rules};
use crate::games::analysis::{Race, RaceWeights};
use crate::games::client::EngineSpec;
use crate::games::engines::ServiceError;
use crate::games::memory::Memory;
use crate::games::seating::{Seat, open_table};
use crate::games::seeds::derive_seed;
use crate::games::side::{BySide, Side};
use crate::hosts::system::system;

/// The presets, each with its share of the games. The slow ones have a small share.
const SHARES: [(Preset, u64); 8] = [
    (Preset::Classic, 6),
    (Preset::Hasbro, 4),
    (Preset::Russian, 6),
    (Preset::HackerRank, 2),
    (Preset::Salvo, 4),
    (Preset::AdvancedSalvo, 1),
    (Preset::Pigeon8, 2),
    (Preset::Planes, 3),
];
const LEVELS: [u8; 3] = [3, 6, 9];
/// The check sorts the favourite's chances into bands of a tenth, from one half up. Sure wins have the last.
const BANDS: usize = 6;

/// A game's races, and who won it.
struct Sample {
    preset: Preset,
    races: Vec<Race>,
    winner: Side,
}

/// The table, with a check on as many other games in its comments.
pub(crate) fn fit_chances(games: u64, seed: u64) -> Result<String, ServiceError> {
    let weights = best_weights(&samples(games, seed, "fit")?);
    let mut table = weights.map(|weight| format!("{weight:.4}")).join(" ");
    table +=
        "\n# In other games: the favourite's stated chance, and how often it won, in percent.\n";
    let others = samples(games, seed, "check")?;
    table += &check("all", others.iter(), &weights);
    for (preset, _) in SHARES {
        let own = others.iter().filter(|sample| sample.preset == preset);
        table += &check(&preset.to_string(), own, &weights);
    }
    Ok(table)
}

fn samples(games: u64, seed: u64, purpose: &str) -> Result<Vec<Sample>, ServiceError> {
    let repeated = |(preset, share)| std::iter::repeat_n(preset, share as usize);
    let presets: Vec<Preset> = SHARES.into_iter().flat_map(repeated).collect();
    let sample = |game: u64| {
        let preset = presets[game as usize % presets.len()];
        let level = LEVELS[game as usize % LEVELS.len()];
        let (races, winner) = play(preset.rules(), level, derive_seed(seed, purpose, game))?;
        Ok(Sample {
            preset,
            races,
            winner,
        })
    };
    (0..games).into_par_iter().map(sample).collect()
}

fn play(rules: Rules, level: u8, seed: u64) -> Result<(Vec<Race>, Side), ServiceError> {
    let seats = BySide::from_fn(|_| Seat::Engine {
        spec: EngineSpec::dreadfish(),
        level: Some(level),
    });
    let mut table = open_table(
        system(),
        rules,
        &seats,
        Side::A,
        &Memory::default(),
        Some(seed),
    )?;
    while table.engine_shoots().is_some() {}
    table.dismiss_engines();
    let races = Race::all_in(table.game(), 0, system()).collect::<Result<_, _>>()?;
    Ok((
        races,
        table.game().winner().ok_or(ServiceError::NoAnalysis)?,
    ))
}

/// The weights under which the winners are the likeliest. Each weight in turn is tried larger and
/// smaller, by ever finer factors. Every position counts alike: to weigh games alike would favour the
/// short ones, which their favourites have won.
fn best_weights(samples: &[Sample]) -> RaceWeights {
    let surprise = |weights: &RaceWeights| -> f64 {
        let of_game = |sample: &Sample| {
            let of_race = |race: &Race| -race.chance_under(weights, sample.winner).max(1e-9).ln();
            sample.races.iter().map(of_race).sum::<f64>()
        };
        samples.iter().map(of_game).sum()
    };
    let mut weights = [0.5; 7];
    let mut least = surprise(&weights);
    for factor in [2.0, 1.4, 1.15, 1.05, 1.02] {
        let mut before = f64::MAX;
        while least < before - 0.01 {
            before = least;
            for (index, change) in
                (0..weights.len()).flat_map(|at| [(at, factor), (at, 1.0 / factor)])
            {
                let mut tried = weights;
                tried[index] *= change;
                let found = surprise(&tried);
                if found < least {
                    (least, weights) = (found, tried);
                }
            }
        }
    }
    weights
}

/// A line with each band's mean chance, and its share of wins. The positions of one game share
/// their outcome, so the standard error goes by games.
fn check<'a>(
    name: &str,
    samples: impl Iterator<Item = &'a Sample>,
    weights: &RaceWeights,
) -> String {
    #[derive(Clone, Copy, Default)]
    struct Band {
        positions: f64,
        stated: f64,
        won: f64,
    }
    let bands_of = |sample: &Sample| {
        let mut bands = [Band::default(); BANDS];
        for race in &sample.races {
            let of_winner = race.chance_under(weights, sample.winner);
            let of_favourite = of_winner.max(1.0 - of_winner);
            let band = &mut bands[(10.0 * of_favourite - 5.0) as usize];
            band.positions += 1.0;
            band.stated += of_favourite;
            band.won += f64::from(of_winner > 0.5);
        }
        bands
    };
    let games: Vec<[Band; BANDS]> = samples.map(bands_of).collect();
    let mut line = format!("# {name}, {} games:", games.len());
    for index in 0..BANDS {
        let sum = |part: &dyn Fn(&Band) -> f64| {
            games.iter().map(|bands| part(&bands[index])).sum::<f64>()
        };
        let per_cent = 100.0 / sum(&|band| band.positions);
        let stated = per_cent * sum(&|band| band.stated);
        let won = per_cent * sum(&|band| band.won);
        let error = per_cent * sum(&|band| (band.won - band.stated).powi(2)).sqrt();
        let _ = write!(line, "  {stated:.1} {won:.1} ± {error:.1}");
    }
    line + "\n"
}
