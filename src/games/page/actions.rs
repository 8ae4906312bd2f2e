//! From an action's name and request to its answer.

use std::sync::Arc;
use std::time::Duration;

use rand::RngExt;
use serde::Serialize;
use serde_json::Value;

use super::analysis_view::{AnalysisView, PositionView, Wanted};
use super::config::{ConfigView, EngineView};
use super::error::ActionError;
use super::game_view::{GameView, HintView};
use super::held_games::{Archive, HeldGames};
use super::offered_engine::OfferedEngine;
use super::record_view::{ListingView, RecordView};
use super::request::{ActionRequest, SeatRequest};
use super::review_view::{GradesView, ReviewView};
use super::rules_view::{FleetView, RulesView, first_move_size};
use super::views::ClashesView;
use crate::engine::protocol::parse;
use crate::engine::rules::{Fleet, Rules};
use crate::engine::strategy::{LEVELS, Prior};
use crate::engine::text::printable;
use crate::games::analysis::{Analyst, Assistant, Review, Strictness};
use crate::games::client::{EngineSpec, Launcher};
use crate::games::engines::{ServiceError, complete_fleet};
use crate::games::language::Language;
use crate::games::resuming::resume_as_recorded;
use crate::games::seating::{Seat, open_table};
use crate::games::side::BySide;
use crate::games::table::Table;

const LONGEST_NAME: usize = 40;
/// A review comes in parts of about this long, so that the page can show them, and stop asking.
const GRADING_TIME: Duration = Duration::from_millis(200);

/// The answer to an action.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum View {
    Config(ConfigView),
    Rules(RulesView),
    Fleet(FleetView),
    Clashes(ClashesView),
    Game(Box<GameView>),
    Hint(HintView),
    Position(PositionView),
    Analysis(Box<AnalysisView>),
    Listing(ListingView),
    Record(Box<RecordView>),
    Grades(GradesView),
    Review(Box<ReviewView>),
    Nothing {},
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
    pub fn new(
        launcher: &'static dyn Launcher,
        specs: Vec<EngineSpec>,
        language: Option<Language>,
        archive: Arc<dyn Archive>,
    ) -> Result<Page, ServiceError> {
        let offered = |spec| OfferedEngine::new(launcher, spec);
        Ok(Page {
            launcher,
            engines: specs.into_iter().map(offered).collect::<Result<_, _>>()?,
            language,
            games: HeldGames::new(archive),
        })
    }

    /// Whether `action` can take long, and no game waits for it.
    pub fn is_analysis(action: &str) -> bool {
        matches!(action, "estimate" | "analyse" | "grade" | "review")
    }

    pub fn call(&self, action: &str, request: &Value) -> Result<View, ActionError> {
        let request = &ActionRequest(request);
        let id = || request.text("id");
        Ok(match action {
            "config" => View::Config(self.config()),
            "rules" => View::Rules(self.playable_rules(request)?.into()),
            "shuffle" => {
                View::Fleet(complete_fleet(self.launcher, request.rules()?, &[], None)?.into())
            }
            "fleet" => View::Clashes(self.clashes(request)?),
            "start" => View::Game(self.start(request)?.into()),
            "resume" => View::Game(self.resume(request)?.into()),
            "game" => View::Game(self.games.view(&id()?)?.into()),
            "step" => View::Game(self.step(&id()?)?.into()),
            "fire" => View::Game(self.fire(&id()?, request)?.into()),
            "hint" => View::Hint(self.hint(&id()?)?),
            "leave" => {
                self.games.leave(&id()?)?;
                View::Nothing {}
            }
            "position" => View::Position(self.position(request)?),
            "estimate" | "analyse" => {
                let is_estimate = action == "estimate";
                View::Analysis(self.analyse(request, is_estimate)?.into())
            }
            "list" => View::Listing(ListingView::new(&request.field::<Vec<_>>("lines")?)),
            "open" => {
                View::Record(RecordView::new(&request.record()?, &mut self.assistant())?.into())
            }
            "grade" => View::Grades(self.grade(request)?),
            "review" => View::Review(self.review(request)?.into()),
            _ => return Err(ActionError::NoSuchAction(action.into())),
        })
    }

    fn config(&self) -> ConfigView {
        let view = |engine: &OfferedEngine| EngineView {
            name: engine.spec.name.clone(),
            levels: engine.has_levels,
            outside: engine.spec.cmd.is_some(),
        };
        ConfigView::new(self.language, self.engines.iter().map(view).collect())
    }

    fn assistant(&self) -> Assistant {
        Assistant::new(self.launcher)
    }

    fn engine(&self, index: usize) -> Result<&OfferedEngine, ActionError> {
        self.engines
            .get(index)
            .ok_or(ActionError::NoSuchEngine(index))
    }

    fn playable_rules(&self, request: &ActionRequest) -> Result<Rules, ActionError> {
        let rules = request.rules()?;
        self.assistant().check_rules(rules)?;
        Ok(rules)
    }

    fn clashes(&self, request: &ActionRequest) -> Result<ClashesView, ActionError> {
        let rules = request.rules()?;
        let mut ships = parse::ships(&request.text("ships")?)?;
        ships.truncate(rules.fleet().len());
        let (_, flaws) = self.assistant().check_fleet(rules, &ships)?;
        Ok(ClashesView::new(&ships, &flaws))
    }

    fn start(&self, request: &ActionRequest) -> Result<GameView, ActionError> {
        let rules = request.rules()?;
        let requested: BySide<SeatRequest> = request.field("seats")?;
        let seats = BySide::try_from_fn(|side| self.seat(&requested[side], rules))?;
        self.hold(open_table(self.launcher, rules, &seats, None)?, None)
    }

    fn resume(&self, request: &ActionRequest) -> Result<GameView, ActionError> {
        let table = resume_as_recorded(self.launcher, request.record()?)?;
        self.hold(table, request.optional("id")?)
    }

    fn hold(&self, table: Table, id: Option<String>) -> Result<GameView, ActionError> {
        let new_id = || format!("{:032x}", self.launcher.unseeded_random().random::<u128>());
        let id = id.unwrap_or_else(new_id);
        self.games.add(&id, table, self.assistant());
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
            table.person_shoots(&request.cells()?)?;
            Ok(())
        })
    }

    fn hint(&self, id: &str) -> Result<HintView, ActionError> {
        let (seen, shots) = self.games.next_move(id)?;
        Ok(HintView::new(&Analyst::hint(self.launcher, &seen, shots)?))
    }

    fn position(&self, request: &ActionRequest) -> Result<PositionView, ActionError> {
        let mut position = request.position()?;
        if request.optional::<String>("rules")?.is_some() {
            position = position.under(request.rules()?);
        }
        Ok(PositionView::from(&position))
    }

    fn analyse(
        &self,
        request: &ActionRequest,
        is_estimate: bool,
    ) -> Result<AnalysisView, ActionError> {
        let position = request.position()?;
        let strictness = match request.optional("marks")? {
            Some(true) => Strictness::Marks,
            Some(false) | None => Strictness::Results,
        };
        let shots = request.optional("shots")?;
        let shots = shots.unwrap_or_else(|| first_move_size(&position.rules));
        let wanted = Wanted { shots, is_estimate };
        let prior = request.prior()?;
        let finding = position.examine(strictness, &mut self.assistant())?;
        self.with_analyst(request, |analyst| {
            analyst.assume(prior)?;
            AnalysisView::new(&position, finding, wanted, analyst)
        })
    }

    fn grade(&self, request: &ActionRequest) -> Result<GradesView, ActionError> {
        let record = request.record()?;
        let side = request.field("side")?;
        let from = request.field("from")?;
        let deadline = self.launcher.now() + GRADING_TIME;
        let is_time_up = || self.launcher.now() >= deadline;
        let review = self.with_analyst(request, |analyst| {
            analyst.assume(record.prior_of(side).unwrap_or(Prior::Uniform))?;
            Review::of_part(&record.game, side, from, analyst, is_time_up)
        })?;
        Ok(GradesView::from(&review))
    }

    fn review(&self, request: &ActionRequest) -> Result<ReviewView, ActionError> {
        let record = request.record()?;
        let reviews = self.with_analyst(request, |analyst| {
            BySide::try_from_fn(|side| {
                analyst.assume(record.prior_of(side).unwrap_or(Prior::Uniform))?;
                Review::of(&record.game, side, analyst)
            })
        })?;
        Ok(ReviewView::new(&record, &reviews))
    }

    fn with_analyst<T>(
        &self,
        request: &ActionRequest,
        work: impl FnOnce(&mut Analyst) -> Result<T, ServiceError>,
    ) -> Result<T, ActionError> {
        let index = request.optional("engine")?.unwrap_or(0);
        self.engine(index)?.with_analyst(self.launcher, work)
    }
}
