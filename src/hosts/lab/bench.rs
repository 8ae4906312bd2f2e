//! Times the solver, and prints a signature of what the engine does.

use std::fmt;
use std::io::Write;
use std::path::Path;

use thiserror::Error;

use super::times::Times;
use crate::engine::player::{Engine, Error, ErrorCode, GivenAnswer, HeatMap};
use crate::engine::protocol::parse;
use crate::engine::rules::{Preset, Rules, Shooter, Shot, Volley};
use crate::engine::solver::Count;
use crate::engine::strategy::{Precision, Prior};
use crate::engine::text::Named;
use crate::games::seeds::fingerprint;
use crate::hosts::failure::{AnyError, Failure};
use crate::hosts::files::read_lines;

/// The built-in workload counts every position of a game, but on a slow preset only one in so many.
fn count_every(preset: Preset) -> usize {
    if preset == Preset::German { 8 } else { 1 }
}

/// Counts a position with a new engine, so that nothing is remembered from another position. The
/// engine's start is timed too.
fn count(
    rules: Rules,
    results: &[Volley<GivenAnswer>],
    times: &mut Times,
) -> Result<HeatMap, Error> {
    times.time(|| {
        let mut engine = Engine::new();
        engine.set_prior(Prior::Uniform);
        engine.new_game(rules)?;
        engine.set_results(None, results)?;
        engine.heat_map()
    })
}

/// Plays seeded games on each basic preset, timing every shot and the exact heat maps.
pub(crate) fn built_in(output: &mut impl Write) -> Result<(), Failure> {
    let mut signature = Signature::default();
    for preset in Preset::BASIC {
        let rules = preset.rules();
        let (shots, shot_times) = play(rules, Prior::Uniform)?;
        let (safe_shots, safe_times) = play(rules, Prior::Auto)?;

        let mut heat_map_times = Times::default();
        let as_result = |shot: &Shot| Volley::single(shot.cell, shot.answer.into());
        let results: Vec<_> = shots.iter().map(as_result).collect();
        for earlier in (0..results.len()).step_by(count_every(preset)) {
            signature.add_heat_map(&count(rules, &results[..earlier], &mut heat_map_times)?);
        }
        shots
            .into_iter()
            .chain(safe_shots)
            .for_each(|shot| signature.add_shot(shot));

        let name = preset.name();
        writeln!(output, "{name:<8} heatmap positions {heat_map_times}")?;
        writeln!(output, "{name:<8} go      shots {shot_times}")?;
        writeln!(output, "{name:<8} go safe shots {safe_times}")?;
    }
    Ok(writeln!(output, "{signature}")?)
}

/// Has the engine sink its own fleet, and returns its shots with their times.
fn play(rules: Rules, prior: Prior) -> Result<(Vec<Shot>, Times), Error> {
    let mut engine = Engine::new();
    engine.set_prior(prior);
    engine.set_seed(1);
    engine.new_game(rules)?;
    engine.place()?;
    let mut times = Times::default();
    let fleet = engine.fleet().to_vec();
    engine.sink(&fleet, |engine| times.time(|| engine.usual_move()))?;
    Ok((engine.history().to_vec(), times))
}

/// Counts each `RULES | RESULTS [| LAYOUTS [| COUNT FOR EACH CELL]]`, and checks what the file
/// states.
pub(crate) fn from_file(path: &Path, output: &mut impl Write) -> Result<(), Failure> {
    let mut times = Times::default();
    let maps = read_lines(path, |line| count_line(line, &mut times))?;
    let mut signature = Signature::default();
    for map in maps {
        match map {
            Some(map) => signature.add_heat_map(&map),
            None => signature.add_impossible_position(),
        }
    }
    Ok(writeln!(output, "positions {times}\n{signature}")?)
}

/// `None` for an impossible position that the line does not claim to have layouts.
fn count_line(line: &str, times: &mut Times) -> Result<Option<HeatMap>, AnyError> {
    let mut fields = line.split('|').map(str::trim);
    let rules = parse::rules(fields.next().unwrap_or_default())?;
    let results = parse::given_results(fields.next().ok_or("expected RULES | RESULTS")?)?;
    let stated_layouts = fields.next();
    let may_be_impossible = stated_layouts.is_none_or(|layouts| layouts == "0");
    let map = match count(rules, &results, times) {
        Err(error) if error.code() == ErrorCode::Impossible && may_be_impossible => {
            return Ok(None);
        }
        outcome => outcome?,
    };
    if let Some(layouts) = stated_layouts {
        check(&map, layouts, fields.next())?;
    }
    Ok(Some(map))
}

/// How a count differs from the one in a file.
#[derive(Debug, Error)]
enum Mismatch {
    #[error("the position is too large to count exactly")]
    Sampled,
    #[error("counted {counted} layouts, but the file says {stated}")]
    Layouts { counted: Box<Count>, stated: String },
    #[error("the heat map differs from the file's counts")]
    Cells,
}

fn check(map: &HeatMap, stated_layouts: &str, stated_cells: Option<&str>) -> Result<(), Mismatch> {
    let Precision::Exact { layouts } = map.precision() else {
        return Err(Mismatch::Sampled);
    };
    if layouts.to_string() != stated_layouts {
        return Err(Mismatch::Layouts {
            counted: Box::new(layouts),
            stated: stated_layouts.into(),
        });
    }
    let Some(stated_cells) = stated_cells else {
        return Ok(());
    };
    let stated_chance = |count: &str| count.parse().unwrap_or(f64::NAN) / layouts.to_f64();
    let stated: Vec<f64> = stated_cells.split_whitespace().map(stated_chance).collect();
    let counted: Vec<f64> = map.rows().flatten().copied().collect();
    let agree = |(stated, counted): (&f64, &f64)| (stated - counted).abs() < 1e-9;
    if stated.len() == counted.len() && stated.iter().zip(&counted).all(agree) {
        Ok(())
    } else {
        Err(Mismatch::Cells)
    }
}

/// Collects what the engine did, in the protocol's words and in the bits of each chance.
#[derive(Default)]
struct Signature {
    trace: String,
}

impl Signature {
    fn add_heat_map(&mut self, map: &HeatMap) {
        for chance in map.rows().flatten() {
            self.add(chance.to_bits());
        }
        match map.precision() {
            Precision::Exact { layouts } => self.add(layouts),
            Precision::Sampled { samples, error } => {
                self.add(samples);
                self.add(error.to_bits());
            }
        }
    }

    fn add_impossible_position(&mut self) {
        self.add(0);
    }

    fn add_shot(&mut self, shot: Shot) {
        self.add(shot);
    }

    fn add(&mut self, value: impl fmt::Display) {
        self.trace += &format!("{value}\n");
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "signature {:016x}", fingerprint(&self.trace))
    }
}
