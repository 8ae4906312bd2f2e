//! Times the solver, and sums up what the engine does in a signature that is the same on any machine.

use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::engine::{Engine, Error, ErrorCode, HeatMap, Limit, Report};
use crate::protocol::parse;
use crate::rules::{Cell, PRESETS, Rules};
use crate::strategy::Precision;
use crate::support::{Failure, fingerprint, read_lines};

/// The built-in workload counts every position of a game on the first presets, and some on the slow ones.
const COUNT_EVERY: [usize; PRESETS.len()] = [1, 1, 1, 8, 1, 1];

#[derive(Default)]
struct Times(Vec<Duration>);

impl Times {
    fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let outcome = work();
        self.0.push(started.elapsed());
        outcome
    }

    fn summary(&self) -> String {
        let millis = || self.0.iter().map(|time| time.as_secs_f64() * 1e3);
        format!(
            "{} mean_ms {:.3} worst_ms {:.1}",
            self.0.len(),
            millis().sum::<f64>() / self.0.len() as f64,
            millis().fold(0.0, f64::max)
        )
    }
}

/// A new engine counts each position, so that nothing is remembered from another.
fn count(rules: Rules, results: &[(Cell, Report)], times: &mut Times) -> Result<HeatMap, Error> {
    let mut engine = Engine::new();
    engine.new_game(rules)?;
    times.time(|| {
        engine
            .set_position(results)
            .and_then(|()| engine.heat_map())
    })
}

/// Plays one seeded game on each preset, timing every shot and the exact heat maps.
pub(crate) fn built_in(output: &mut impl Write) -> Result<(), Failure> {
    let mut trace = String::new();
    for ((name, rules), count_every) in PRESETS.into_iter().zip(COUNT_EVERY) {
        let (mut engine, mut counts, mut shots, mut results) = (
            Engine::new(),
            Times::default(),
            Times::default(),
            Vec::new(),
        );
        engine.set_seed(1);
        engine.new_game(rules)?;
        engine.place()?;
        while !engine.seen().is_over() {
            if results.len() % count_every == 0 {
                trace += &format!("{:?}", count(rules, &results, &mut counts)?);
            }
            let cell = shots.time(|| engine.best_shot(Limit::Default))?;
            let answer = engine.fire(cell)?;
            engine.record(cell, answer)?;
            results.push((cell, Report::Answer(answer)));
        }
        trace += &format!("{results:?}");
        writeln!(output, "{name:<8} heatmap positions {}", counts.summary())?;
        writeln!(output, "{name:<8} go      shots {}", shots.summary())?;
    }
    Ok(writeln!(output, "signature {:016x}", fingerprint(&trace))?)
}

/// Counts each `RULES | RESULTS [| LAYOUTS [| COUNT FOR EACH CELL]]`, and checks what the file states.
pub(crate) fn from_file(path: &Path, output: &mut impl Write) -> Result<(), Failure> {
    let mut times = Times::default();
    let trace = read_lines(path, |line| {
        let fields: Vec<&str> = line.split('|').map(str::trim).collect();
        let rules = parse::rules(fields[0]).map_err(|fault| fault.to_string())?;
        let results = parse::results(fields.get(1).ok_or("expected RULES | RESULTS")?)
            .map_err(|fault| fault.to_string())?;
        match count(rules, &results, &mut times) {
            Ok(map) => check(&map, &fields[2..]).map(|()| format!("{map:?}")),
            Err(error)
                if error.code() == ErrorCode::Impossible
                    && fields.get(2).is_none_or(|&layouts| layouts == "0") =>
            {
                Ok("0".into())
            }
            Err(error) => Err(error.to_string()),
        }
    })?;
    Ok(writeln!(
        output,
        "positions {}\nsignature {:016x}",
        times.summary(),
        fingerprint(&trace.concat())
    )?)
}

fn check(map: &HeatMap, stated: &[&str]) -> Result<(), String> {
    let (Precision::Exact { layouts }, Some(&expected)) = (map.precision(), stated.first()) else {
        return if stated.is_empty() {
            Ok(())
        } else {
            Err("the position is too large to count exactly".into())
        };
    };
    if layouts.to_string() != expected {
        return Err(format!(
            "counted {layouts} layouts, but the file says {expected}"
        ));
    }
    let Some(per_cell) = stated.get(1) else {
        return Ok(());
    };
    let (counts, chances): (Vec<&str>, Vec<f64>) = (
        per_cell.split_whitespace().collect(),
        map.rows().flatten().copied().collect(),
    );
    let number = |text: &str| text.parse().unwrap_or(f64::NAN);
    let agrees =
        |(count, chance): (&&str, &f64)| (number(count) / number(expected) - chance).abs() < 1e-9;
    if counts.len() == chances.len() && counts.iter().zip(&chances).all(agrees) {
        Ok(())
    } else {
        Err("the heat map differs from the file's counts".into())
    }
}
