//! What the page can ask for. docs/playing.md lists the actions.

use std::sync::Mutex;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::games::Games;
use super::{analysis, views};
use crate::engine::protocol::parse;
use crate::engine::rules::{Cell, Fleet, Preset, Rules};
use crate::engine::strategy::TOP_LEVEL;
use crate::engine::text::Named;
use crate::engine::text::printable;
use crate::hosts::client::EngineSpec;
use crate::hosts::front::{Analyst, Archive, Language, Seat, Table, complete_fleet, start_engine};
use crate::hosts::support::{Failure, lock};

const LONGEST_NAME: usize = 40;

pub(super) enum Refusal {
    Bad(String),
    NotFound(String),
}

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Refusal {
        Refusal::Bad(error.to_string())
    }
}

pub(super) type Answer = Result<Value, Refusal>;

struct Offered {
    spec: EngineSpec,
    has_levels: bool,
    /// Started when it is first needed, and again after a failure.
    analyst: Mutex<Option<Analyst>>,
}

pub(crate) struct Api {
    engines: Vec<Offered>,
    language: Option<Language>,
    games: Games,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "a seat is {name, ships} or {engine, level}"
)]
enum SeatRequest {
    Person { name: String, ships: String },
    Engine { engine: usize, level: Option<u8> },
}

fn field<T: DeserializeOwned>(request: &Value, name: &str) -> Result<T, Refusal> {
    T::deserialize(&request[name]).map_err(|error| Refusal::Bad(format!("{name}: {error}")))
}

impl Api {
    /// Starts each engine once, so that a bad one shows before the page opens.
    pub fn new(
        specs: Vec<EngineSpec>,
        language: Option<Language>,
        archive: Archive,
    ) -> Result<Api, Failure> {
        let offer = |spec: EngineSpec| {
            let client = start_engine(&spec, None, None)?;
            let has_levels = client.has_option("Level") && spec.option("Level").is_none();
            client.quit();
            Ok(Offered {
                spec,
                has_levels,
                analyst: Mutex::new(None),
            })
        };
        Ok(Api {
            engines: specs
                .into_iter()
                .map(offer)
                .collect::<Result<_, Failure>>()?,
            language,
            games: Games::new(archive),
        })
    }

    /// Stores the games that are still going on.
    pub fn close(&self) {
        self.games.archive.keep_unfinished();
    }

    pub(super) fn call(&self, action: &str, request: Value) -> Answer {
        let text = |name| field::<String>(&request, name);
        let rules = || Ok::<Rules, Refusal>(parse::rules(&text("rules")?)?);
        match action {
            "config" => Ok(self.config()),
            "shuffle" => {
                let fleet = complete_fleet(rules()?, &[], None)?;
                Ok(
                    json!({ "rules": views::rules(fleet.rules()), "ships": views::ships(fleet.ships()) }),
                )
            }
            "fleet" => {
                Ok(json!({ "clashes": views::clashes(&rules()?, &parse::ships(&text("ships")?)?) }))
            }
            "start" => self.start(rules()?, field(&request, "seats")?),
            "game" => self.games.with(&text("id")?, |_| Ok(())),
            "step" => self.games.with(&text("id")?, |table| {
                table.engine_move();
                Ok(())
            }),
            "fire" => self.games.with(&text("id")?, |table| {
                fire(table, field(&request, "row")?, field(&request, "col")?)
            }),
            "hint" => analysis::hint(&self.games.seen_by_mover(&text("id")?)?),
            "leave" => self.games.leave(&text("id")?),
            "analyse" => self.with_analyst(&request, |analyst| {
                analysis::analyse(&text("position")?, analyst)
            }),
            "review" => self.with_analyst(&request, |analyst| {
                analysis::review(&text("record")?, analyst)
            }),
            _ => Err(Refusal::NotFound(format!("there is no action {action}"))),
        }
    }

    fn config(&self) -> Value {
        let engine =
            |engine: &Offered| json!({ "name": engine.spec.name, "levels": engine.has_levels });
        json!({
            "version": env!("CARGO_PKG_VERSION"),
            "language": self.language.map(|language| format!("{language:?}").to_lowercase()),
            "engines": self.engines.iter().map(engine).collect::<Value>(),
            "presets": Preset::ALL.iter().map(|preset| json!({ "name": preset.name(), "rules": views::rules(&preset.rules()) })).collect::<Value>(),
        })
    }

    /// The page can only point at the engines that the command line named.
    fn engine(&self, index: usize) -> Result<&Offered, Refusal> {
        self.engines
            .get(index)
            .ok_or_else(|| Refusal::Bad(format!("there is no engine {index}")))
    }

    fn with_analyst(&self, request: &Value, work: impl FnOnce(&mut Analyst) -> Answer) -> Answer {
        let engine = self.engine(field::<Option<usize>>(request, "engine")?.unwrap_or(0))?;
        let mut slot = lock(&engine.analyst);
        let mut analyst = slot.take().map_or_else(|| Analyst::new(&engine.spec), Ok)?;
        work(&mut analyst).inspect(|_| *slot = Some(analyst))
    }

    fn start(&self, rules: Rules, seats: [SeatRequest; 2]) -> Answer {
        let [one, other] = seats.map(|seat| match seat {
            SeatRequest::Person { name, ships } => {
                let name = printable(&name.chars().take(LONGEST_NAME).collect::<String>());
                Ok(Seat::Person {
                    name,
                    fleet: Fleet::complete(rules, &parse::ships(&ships)?)?,
                })
            }
            SeatRequest::Engine {
                level: Some(level), ..
            } if !(1..=TOP_LEVEL).contains(&level) => {
                Err(Refusal::Bad(format!("there is no level {level}")))
            }
            SeatRequest::Engine { engine, level } => {
                self.engine(engine).map(|engine| Seat::Engine {
                    spec: engine.spec.clone(),
                    level: level.filter(|_| engine.has_levels),
                })
            }
        });
        self.games.add(Table::new(rules, [one?, other?], None)?)
    }
}

fn fire(table: &mut Table, row: usize, col: usize) -> Result<(), Refusal> {
    if !table.is_person(table.turn()) {
        return Err(Refusal::Bad("it is the engine's turn".into()));
    }
    table.fire(
        Cell::new(row, col).ok_or_else(|| parse::ParseError::OffBoard(format!("{row} {col}")))?,
    )?;
    Ok(())
}
