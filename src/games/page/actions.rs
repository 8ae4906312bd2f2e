//! From an action's name and request to its answer.

use std::sync::{Arc, Mutex};

use rand::RngExt;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::analysis::{AnalysisView, ReviewView};
use super::config::{ConfigView, DescriptionView, EngineView};
use super::error::ActionError;
use super::held_games::{Archive, HeldGames};
use super::views::{CandidateView, ClashesView, FleetView, GameView};
use crate::engine::host::lock;
use crate::engine::protocol::{OptionName, parse};
use crate::engine::rules::{Cell, Fleet, Rules};
use crate::engine::strategy::LEVELS;
use crate::engine::text::printable;
use crate::games::analysis::{Analyst, Assistant, Position, basic};
use crate::games::client::{EngineSpec, Launcher};
use crate::games::engines::{ServiceError, complete_fleet, start_engine};
use crate::games::language::Language;
use crate::games::record::Record;
use crate::games::seating::{Seat, open_table};
use crate::games::side::BySide;

const LONGEST_NAME: usize = 40;

/// The answer to an action.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum View {
    Config(ConfigView),
    Description(DescriptionView),
    Fleet(FleetView),
    Clashes(ClashesView),
    Game(Box<GameView>),
    Hint(CandidateView),
    Analysis(Box<AnalysisView>),
    Review(ReviewView),
    Nothing {},
}

/// The JSON object that comes with an action.
struct ActionRequest<'a>(&'a Value);

impl ActionRequest<'_> {
    fn field<T: DeserializeOwned>(&self, name: &'static str) -> Result<T, ActionError> {
        T::deserialize(&self.0[name]).map_err(|cause| ActionError::Field { name, cause })
    }

    fn text(&self, name: &'static str) -> Result<String, ActionError> {
        self.field(name)
    }

    fn rules(&self) -> Result<Rules, ActionError> {
        Ok(basic(parse::rules(&self.text("rules")?)?)?)
    }

    fn cell(&self) -> Result<Cell, ActionError> {
        let row = self.field("row")?;
        let col = self.field("col")?;
        Cell::new(row, col).ok_or(ActionError::NoSuchCell { row, col })
    }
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

struct OfferedEngine {
    spec: EngineSpec,
    has_levels: bool,
    /// Started when it is first needed, and again after a failure.
    analyst: Mutex<Option<Analyst>>,
}

/// All that lies behind the page. Several actions may run at once.
pub(crate) struct Page {
    launcher: &'static dyn Launcher,
    /// The page can only point at these, and never name a program itself.
    engines: Vec<OfferedEngine>,
    language: Option<Language>,
    games: HeldGames,
}

impl Page {
    /// Starts each engine once, so that a bad one shows before the page opens.
    pub fn new(
        launcher: &'static dyn Launcher,
        specs: Vec<EngineSpec>,
        language: Option<Language>,
        archive: Arc<dyn Archive>,
    ) -> Result<Page, ServiceError> {
        let mut engines = Vec::new();
        for spec in specs {
            let client = start_engine(launcher, &spec, None, None)?;
            let has_levels = client.abilities.has_option(OptionName::Level)
                && spec.option(OptionName::Level).is_none();
            client.quit();
            engines.push(OfferedEngine {
                spec,
                has_levels,
                analyst: Mutex::new(None),
            });
        }
        Ok(Page {
            launcher,
            engines,
            language,
            games: HeldGames::new(archive),
        })
    }

    pub fn call(&self, action: &str, request: &Value) -> Result<View, ActionError> {
        let request = &ActionRequest(request);
        let id = || request.text("id");
        Ok(match action {
            "config" => View::Config(self.config()),
            "rules" => View::Description(DescriptionView::new(
                &request.rules()?,
                request.field("language")?,
            )),
            "shuffle" => {
                View::Fleet(complete_fleet(self.launcher, request.rules()?, &[], None)?.into())
            }
            "fleet" => View::Clashes(self.clashes(request)?),
            "start" => View::Game(self.start(request)?.into()),
            "game" => View::Game(self.games.view(&id()?)?.into()),
            "step" => View::Game(self.step(&id()?)?.into()),
            "fire" => View::Game(self.fire(&id()?, request)?.into()),
            "hint" => {
                let seen = self.games.seen_by_shooter(&id()?)?;
                View::Hint(Analyst::hint(self.launcher, &seen, 1)?[0].into())
            }
            "leave" => {
                self.games.leave(&id()?)?;
                View::Nothing {}
            }
            "analyse" => View::Analysis(self.analyse(request)?.into()),
            "review" => View::Review(self.review(request)?),
            _ => return Err(ActionError::NoSuchAction(action.into())),
        })
    }

    fn config(&self) -> ConfigView {
        let view = |engine: &OfferedEngine| EngineView {
            name: engine.spec.name.clone(),
            levels: engine.has_levels,
        };
        ConfigView::new(self.language, self.engines.iter().map(view).collect())
    }

    fn engine(&self, index: usize) -> Result<&OfferedEngine, ActionError> {
        self.engines
            .get(index)
            .ok_or(ActionError::NoSuchEngine(index))
    }

    fn clashes(&self, request: &ActionRequest) -> Result<ClashesView, ActionError> {
        let rules = request.rules()?;
        let mut ships = parse::ships(&request.text("ships")?)?;
        ships.truncate(rules.fleet().len());
        let (_, flaws) = Assistant::new(self.launcher).check_fleet(rules, &ships)?;
        Ok(ClashesView::new(&ships, &flaws))
    }

    fn start(&self, request: &ActionRequest) -> Result<GameView, ActionError> {
        let rules = request.rules()?;
        let requested: BySide<SeatRequest> = request.field("seats")?;
        let seats = BySide::try_from_fn(|side| self.seat(&requested[side], rules))?;
        let table = open_table(self.launcher, rules, &seats, None)?;
        let id = format!("{:032x}", self.launcher.unseeded_random().random::<u128>());
        self.games.add(&id, table, Assistant::new(self.launcher));
        self.games.view(&id)
    }

    fn seat(&self, requested: &SeatRequest, rules: Rules) -> Result<Seat, ActionError> {
        match *requested {
            SeatRequest::Person {
                ref name,
                ref ships,
            } => {
                let name: String = name.chars().take(LONGEST_NAME).collect();
                let fleet = Fleet::complete(rules, &parse::ships(ships)?)?;
                Ok(Seat::Person {
                    name: printable(&name),
                    fleet,
                })
            }
            SeatRequest::Engine {
                level: Some(level), ..
            } if !LEVELS.contains(&level) => Err(ActionError::NoSuchLevel(level)),
            SeatRequest::Engine { engine, level } => {
                let engine = self.engine(engine)?;
                Ok(Seat::Engine {
                    spec: engine.spec.clone(),
                    level: level.filter(|_| engine.has_levels),
                })
            }
        }
    }

    fn step(&self, id: &str) -> Result<GameView, ActionError> {
        self.games.act(id, |table| {
            table.engine_shoots();
            Ok(())
        })
    }

    fn fire(&self, id: &str, request: &ActionRequest) -> Result<GameView, ActionError> {
        self.games.act(id, |table| {
            table.person_shoots(&[request.cell()?])?;
            Ok(())
        })
    }

    fn analyse(&self, request: &ActionRequest) -> Result<AnalysisView, ActionError> {
        let position: Position = request.text("position")?.parse()?;
        self.with_analyst(request, |analyst| {
            Ok(AnalysisView::new(
                &position,
                &mut Assistant::new(self.launcher),
                analyst,
            )?)
        })
    }

    fn review(&self, request: &ActionRequest) -> Result<ReviewView, ActionError> {
        let line = request.text("record")?;
        let record = Record::from_line(line.trim_start_matches('\u{feff}'))?;
        self.with_analyst(request, |analyst| ReviewView::new(&record, analyst))
    }

    fn with_analyst<T>(
        &self,
        request: &ActionRequest,
        work: impl FnOnce(&mut Analyst) -> Result<T, ActionError>,
    ) -> Result<T, ActionError> {
        let index: Option<usize> = request.field("engine")?;
        let engine = self.engine(index.unwrap_or(0))?;
        let mut kept = lock(&engine.analyst);
        let mut analyst = match kept.take() {
            Some(analyst) => analyst,
            None => Analyst::new(self.launcher, &engine.spec)?,
        };
        let outcome = work(&mut analyst)?;
        *kept = Some(analyst);
        Ok(outcome)
    }
}
