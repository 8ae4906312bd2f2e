//! Times whole games under each way of answering, all on the same classic fleets.

use std::io::Write;

use super::times::Times;
use crate::engine::player::{Engine, Error, Options};
use crate::engine::protocol::parse;
use crate::engine::rules::{Rules, Shooter};
use crate::engine::strategy::{FleetStyle, Prior};
use crate::games::seeds::derive_seed;
use crate::hosts::failure::Failure;
use crate::hosts::output::in_columns;

/// The ways of answering that are compared. The first is the yardstick.
const RULES: [&str; 7] = [
    "tell length",
    "tell wreck",
    "tell name",
    "tell sunk",
    "tell hits",
    "salvo 5 answers volley",
    "salvo 5 answers totals",
];

struct Costs {
    rules: Rules,
    heat_maps: Times,
    moves: Times,
}

pub(crate) fn compare(games: u64, output: &mut impl Write) -> Result<(), Failure> {
    let mut all = Vec::new();
    for text in RULES {
        all.push(Costs {
            rules: parse::rules(text).map_err(Failure::other)?,
            heat_maps: Times::default(),
            moves: Times::default(),
        });
    }
    // Game by game, so that a slow spell of the machine falls on all rules alike.
    for game in 0..games {
        for costs in &mut all {
            costs.play(derive_seed(0, "game", game))?;
        }
    }

    let mut rows = vec![["rules", "heatmap ms", "ratio", "go ms", "ratio"].map(String::from)];
    for (text, costs) in RULES.into_iter().zip(&all) {
        let heat_map = costs.heat_maps.mean_millis();
        let go = costs.moves.mean_millis();
        rows.push([
            text.into(),
            format!("{heat_map:.3}"),
            format!("{:.2}", heat_map / all[0].heat_maps.mean_millis()),
            format!("{go:.3}"),
            format!("{:.2}", go / all[0].moves.mean_millis()),
        ]);
    }
    Ok(writeln!(output, "{}", in_columns(&rows, &[0]).join("\n"))?)
}

impl Costs {
    fn play(&mut self, seed: u64) -> Result<(), Error> {
        let mut engine = Engine::new();
        engine.set_options(Options {
            fleet_style: FleetStyle::Uniform,
            prior: Prior::Uniform,
            ..Options::default()
        });
        engine.set_seed(seed);
        engine.new_game(self.rules)?;
        engine.place()?;
        let fleet = engine.fleet().to_vec();
        engine.sink(&fleet, |engine| {
            self.heat_maps.time(|| engine.heat_map())?;
            self.moves.time(|| engine.usual_move())
        })
    }
}
