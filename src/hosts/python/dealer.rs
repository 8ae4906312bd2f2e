//! Where the fleets of environments, evaluations and data sets come from.

use pyo3::prelude::*;
use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::arguments::{bad, named, rules_of};
use crate::engine::host::Random;
use crate::engine::protocol::{Verb, meant_line, parse};
use crate::engine::rules::{Fleet, Rules, Ship};
use crate::engine::solver::{PlacementMap, Problem, RandomLayouts};
use crate::engine::strategy::{FleetStyle, number_at_random};
use crate::engine::text::join;
use crate::games::seeds::derive_seed;
use crate::hosts::failure::AnyError;
use crate::hosts::referee::draw_fleet;

/// Fleets, as Python gives them.
#[derive(FromPyObject, IntoPyObject)]
enum Given {
    Style(String),
    /// What an error calls one of the lines, and the lines.
    Lines(String, Vec<String>),
    Function(Py<PyAny>),
}

enum Source {
    /// It is kept, as its tables take longer to make than a short game to play.
    Uniform(Box<RandomLayouts>),
    Style(FleetStyle),
    List(Vec<Vec<Ship>>),
    /// Takes a seed, and returns a fleet as text.
    Function(Py<PyAny>),
}

/// Gives the fleet of any game from its number.
#[pyclass(frozen, module = "_dreadfish.native")]
pub(super) struct Dealer {
    pub rules: Rules,
    source: Source,
}

#[pymethods]
impl Dealer {
    #[new]
    fn new(rules: &str, fleets: Given) -> PyResult<Dealer> {
        let rules = rules_of(rules)?;
        let source = match fleets {
            Given::Style(name) => match named("fleets", &name)? {
                FleetStyle::Uniform => {
                    let problem = &Problem::empty_board(rules);
                    Source::Uniform(Box::new(RandomLayouts::new(
                        problem,
                        PlacementMap::ones(&rules),
                    )))
                }
                style => Source::Style(style),
            },
            Given::Lines(what, lines) => Source::List(list_of(&lines, &what, rules)?),
            Given::Function(function) => Source::Function(function),
        };
        Ok(Dealer { rules, source })
    }

    /// The fleets of a list, and none of any other source.
    fn listed(&self) -> Vec<String> {
        match &self.source {
            Source::List(fleets) => fleets.iter().map(|ships| join(ships, ", ")).collect(),
            _ => Vec::new(),
        }
    }

    fn __getnewargs__(&self, py: Python<'_>) -> (String, Given) {
        let given = match &self.source {
            Source::Uniform(_) => Given::Style(FleetStyle::Uniform.to_string()),
            Source::Style(style) => Given::Style(style.to_string()),
            Source::List(_) => Given::Lines("fleet".into(), self.listed()),
            Source::Function(function) => Given::Function(function.clone_ref(py)),
        };
        (self.rules.to_string(), given)
    }
}

impl Dealer {
    /// Of a list, any fleet is as likely as any other.
    pub fn deal(&self, seed: u64, game: u64) -> PyResult<Vec<Ship>> {
        let seed = derive_seed(seed, "fleet", game);
        let random = &mut Random::seed_from_u64(seed);
        let by_style = |style| {
            Ok(draw_fleet(self.rules, style, seed)
                .map_err(bad)?
                .ships()
                .to_vec())
        };
        match &self.source {
            Source::Uniform(layouts) => match layouts.draw(&[], random) {
                Ok(Some(mut ships)) => {
                    number_at_random(&mut ships, &self.rules, random);
                    Ok(ships)
                }
                _ => by_style(FleetStyle::Uniform),
            },
            Source::Style(style) => by_style(*style),
            Source::List(fleets) => Ok(fleets.choose(random).cloned().unwrap_or_default()),
            Source::Function(function) => {
                let text: String = Python::attach(|py| function.call1(py, (seed,))?.extract(py))?;
                self.read(&text, "the fleet of the function")
            }
        }
    }

    /// As [`deal`](Dealer::deal), but a list is gone through in its order, again and again.
    pub fn deal_in_turn(&self, seed: u64, game: u64) -> PyResult<Vec<Ship>> {
        match &self.source {
            Source::List(fleets) => Ok(fleets[game as usize % fleets.len()].clone()),
            _ => self.deal(seed, game),
        }
    }

    /// One fleet, which an error calls `what`.
    pub fn read(&self, text: &str, what: &str) -> PyResult<Vec<Ship>> {
        let fleet =
            fleet_in(text, self.rules).and_then(|fleet| Ok(fleet.ok_or("it has no ships")?));
        fleet.map_err(|cause| bad(format!("{what}: {cause}")))
    }
}

fn list_of(lines: &[String], what: &str, rules: Rules) -> PyResult<Vec<Vec<Ship>>> {
    let mut fleets = Vec::new();
    for (number, line) in (1..).zip(lines) {
        let named = |cause| bad(format!("{what} {number}: {cause}"));
        fleets.extend(fleet_in(line, rules).map_err(named)?);
    }
    match fleets.is_empty() {
        true => Err(bad("there is no fleet among the fleets that were given")),
        false => Ok(fleets),
    }
}

/// The whole fleet on a `line`, which may be a reply to `fleet`. `None` for a blank line or a comment.
fn fleet_in(line: &str, rules: Rules) -> Result<Option<Vec<Ship>>, AnyError> {
    let Some(line) = meant_line(line.as_bytes(), usize::MAX).transpose()? else {
        return Ok(None);
    };
    let ships = parse::ships(parse::without(&[Verb::Fleet, Verb::Place], &line));
    let ships = ships.map_err(|error| error.under(&rules))?;
    Fleet::complete(rules, &ships)?;
    Ok(Some(ships))
}
