//! From an action to its answer, with the engines that the page is offered.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use rand::RngExt;

use super::action::{
    Action, AnalysisRequest, Answered, SeatRequest, check_up_to_date, read_cells, read_memory,
    read_record, read_rules,
};
use super::analysis_view::{AnalysisView, PositionView};
use super::config::{ConfigView, EngineView};
use super::error::ActionError;
use super::game_view::{GameView, HintView};
use super::held_games::{Archive, HeldGames};
use super::record_view::{GradesView, ListingView, RecordedView, StoredView};
use super::rules_view::first_move_size;
use super::views::{ClashesView, views_of};
use crate::engine::host::lock;
use crate::engine::protocol::OptionName;
use crate::engine::protocol::parse::{self, ParseError};
use crate::engine::rules::{Fleet, Rules};
use crate::engine::strategy::{LEVELS, Prior};
use crate::engine::text::Named;
use crate::games::analysis::{Analyst, Detail, Position, Race, Review, Strictness};
use crate::games::client::{EngineSpec, Launcher};
use crate::games::engines::{ServiceError, complete_fleet, start_engine};
use crate::games::language::Language;
use crate::games::memory::Memory;
use crate::games::record::{PlayerKind, Record};
use crate::games::seating::{Rival, Seat, name_from, open_table, seat_again};
use crate::games::side::{BySide, Side};
use crate::games::table::Table;

/// A review comes in parts that take about this long, so that the page can show each part, and can
/// stop asking.
const GRADING_TIME: Duration = Duration::from_millis(200);

/// All that lies behind the page. Several actions may run at once.
pub(crate) struct Page {
    launcher: &'static dyn Launcher,
    /// The page can only point at these engines, and never name a program itself.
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

    pub fn answer(&self, action: Action) -> Result<Answered, ActionError> {
        Ok(match action {
            Action::Config {} => Answered::Config(self.config()),
            Action::Rules { rules } => {
                let rules = read_rules(&rules)?;
                Analyst::new(self.launcher).check_rules(rules)?;
                Answered::Rules(rules.into())
            }
            Action::Shuffle { rules } => {
                let fleet = complete_fleet(self.launcher, read_rules(&rules)?, &[], None)?;
                Answered::Shuffle(fleet.into())
            }
            Action::Fleet { rules, ships } => {
                Answered::Fleet(self.clashes(read_rules(&rules)?, &ships)?)
            }
            Action::Start {
                rules,
                seats,
                first,
                memory,
            } => {
                let first = first.unwrap_or(Side::A);
                Answered::Start(self.start(
                    read_rules(&rules)?,
                    &seats,
                    first,
                    &read_memory(memory),
                )?)
            }
            Action::Resume { record, memory, id } => {
                let record = record.as_deref().map(read_record).transpose()?;
                Answered::Resume(self.resume(record, id, &read_memory(memory))?)
            }
            Action::Step { id } => {
                Answered::Step(self.games.act(&id, |table| Ok(table.engine_shoots()))?)
            }
            Action::Fire { id, after, cells } => {
                let cells = read_cells(&cells)?;
                Answered::Fire(self.games.act(&id, |table| {
                    check_up_to_date(table.game(), after)?;
                    Ok(table.person_shoots(&cells)?)
                })?)
            }
            Action::Hint { id } => Answered::Hint(self.hint(&id)?),
            Action::Leave { id } => {
                self.games.leave(&id)?;
                Answered::Leave {}
            }
            Action::Stored {} => Answered::Stored(StoredView::new(self.games.archive.games())),
            Action::Delete { ids } => {
                let delete = |id: &String| self.games.archive.delete(id);
                ids.iter()
                    .try_for_each(delete)
                    .map_err(ActionError::Storage)?;
                Answered::Delete {}
            }
            Action::Position(request) => {
                let dialect = request.language.unwrap_or(Language::English).into();
                Answered::Position(PositionView::new(request.notebook()?, dialect))
            }
            Action::Estimate(request) => {
                Answered::Estimate(self.analyse(request, Detail::Estimate)?)
            }
            Action::Analyse(request) => Answered::Analyse(self.analyse(request, Detail::HeatMap)?),
            Action::List { lines } => Answered::List(ListingView::new(&lines)),
            Action::Open { record } => Answered::Open(RecordedView::new(&read_record(&record)?)),
            Action::Grade {
                record,
                side,
                from,
                balance,
                engine,
            } => {
                let deadline = self.launcher.now() + GRADING_TIME;
                let record = read_record(&record)?;
                let is_time_up = || self.launcher.now() >= deadline;
                let review = self.with_analyst(engine, |analyst| {
                    Review::of_part(&record, side, from, analyst, is_time_up)
                })?;
                Answered::Grade(GradesView::new(&review, balance, record.game.rules()))
            }
            Action::Chances { record, from } => Answered::Chances {
                chances: self.chances(&read_record(&record)?, from)?,
            },
        })
    }

    fn chances(&self, record: &Record, from: usize) -> Result<Vec<f64>, ActionError> {
        let deadline = self.launcher.now() + GRADING_TIME;
        let mut chances = Vec::new();
        for race in Race::all_in(&record.game, from, self.launcher) {
            chances.push(race?.chance_of(Side::A));
            if self.launcher.now() >= deadline {
                break;
            }
        }
        Ok(chances)
    }

    fn config(&self) -> ConfigView {
        let view = |engine: &OfferedEngine| EngineView {
            name: engine.spec.name.clone(),
            levels: engine.has_levels,
            outside: engine.spec.cmd.is_some(),
        };
        ConfigView::new(self.language, self.engines.iter().map(view).collect())
    }

    fn engine(&self, index: usize) -> Result<&OfferedEngine, ActionError> {
        self.engines
            .get(index)
            .ok_or(ActionError::NoSuchEngine(index))
    }

    fn clashes(&self, rules: Rules, ships: &str) -> Result<ClashesView, ActionError> {
        let mut ships = parse::ships(ships)?;
        ships.truncate(rules.fleet().len());
        let check = Analyst::new(self.launcher).check_fleet(rules, &ships)?;
        Ok(ClashesView::new(&ships, &check.flaws))
    }

    fn start(
        &self,
        rules: Rules,
        requested: &BySide<SeatRequest>,
        first: Side,
        memory: &Memory,
    ) -> Result<GameView, ActionError> {
        let seats = BySide::try_from_fn(|side| self.seat(&requested[side], rules))?;
        self.hold(
            open_table(self.launcher, rules, &seats, first, memory, None)?,
            None,
        )
    }

    /// Goes on with a game. The game never goes backwards, whatever record an outdated page has.
    fn resume(
        &self,
        given: Option<Record>,
        id: Option<String>,
        memory: &Memory,
    ) -> Result<GameView, ActionError> {
        // A record from a file may be of a game that is stored under another id.
        let is_unknown = |id: &String| {
            self.games
                .record(id)
                .or(self.games.archive.find(id))
                .is_none()
        };
        let key = given
            .as_ref()
            .filter(|_| id.iter().all(is_unknown))
            .map(Record::key);
        let same = key.and_then(|key| {
            let mut stored = self.games.archive.games().into_iter();
            stored.find(|stored| stored.record.key() == key)
        });
        let id = same.map(|stored| stored.id).or(id);
        let is_as_far = |known: &Record| {
            given
                .as_ref()
                .is_none_or(|given| !given.is_beyond(known) && known.carries_on(given))
        };
        if let Some(id) = &id
            && self.games.record(id).is_some_and(|held| is_as_far(&held))
        {
            return self.games.view(id);
        }
        let stored = id.as_ref().and_then(|id| self.games.archive.find(id));
        let record = stored
            .filter(is_as_far)
            .or(given)
            .ok_or(ActionError::NoSuchGame)?;
        let rival = |side| {
            let offered = self
                .engines
                .iter()
                .find_map(|engine| engine.rival_in(&record, side));
            offered.unwrap_or(Rival::AsBefore { level: None })
        };
        let rivals = Side::BOTH.map(rival);
        self.hold(seat_again(self.launcher, record, rivals, memory, None)?, id)
    }

    fn hold(&self, table: Table, id: Option<String>) -> Result<GameView, ActionError> {
        let new_id = || format!("{:032x}", self.launcher.unseeded_random().random::<u128>());
        let id = id.unwrap_or_else(new_id);
        self.games.add(&id, table);
        self.games.view(&id)
    }

    fn seat(&self, requested: &SeatRequest, rules: Rules) -> Result<Seat, ActionError> {
        match *requested {
            SeatRequest::Person {
                ref name,
                ref ships,
            } => Ok(Seat::Person {
                name: name_from(name.as_deref()),
                fleet: Fleet::complete(rules, &parse::ships(ships)?)?,
            }),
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

    fn hint(&self, id: &str) -> Result<HintView, ActionError> {
        let (seen, shots) = self.games.next_move(id)?;
        let ranked = Analyst::new(self.launcher).rank(&seen, shots)?;
        Ok(HintView {
            shots: views_of(&ranked[..shots]),
        })
    }

    fn analyse(
        &self,
        request: AnalysisRequest,
        detail: Detail,
    ) -> Result<AnalysisView, ActionError> {
        let position = Position::read(&request.position, None)?;
        if let Some(conflict) = position.rules.conflict() {
            return Err(ActionError::Rules(ParseError::Conflict(conflict)));
        }
        let strictness = match request.marks {
            Some(true) => Strictness::Marks,
            Some(false) | None => Strictness::Results,
        };
        let shots = request
            .shots
            .unwrap_or_else(|| first_move_size(&position.rules));
        let prior = match request.prior {
            Some(name) => Prior::from_name(&name).ok_or(ActionError::NoSuchPrior(name))?,
            None => Prior::Uniform,
        };
        self.with_analyst(request.engine, |analyst| {
            analyst.assume(prior)?;
            analyst.lots = request.lots.unwrap_or(0).into();
            AnalysisView::new(&position, strictness, shots, detail, analyst)
        })
    }

    fn with_analyst<T>(
        &self,
        engine: Option<usize>,
        work: impl FnOnce(&mut Analyst) -> Result<T, ServiceError>,
    ) -> Result<T, ActionError> {
        let engine = self.engine(engine.unwrap_or(0))?;
        engine.with_analyst(self.launcher, work)
    }
}

/// An engine that the page may play against, and ask.
struct OfferedEngine {
    spec: EngineSpec,
    has_levels: bool,
    /// What records call the engine, before any level.
    name: String,
    /// As many analysts as have ever been needed at once. An analyst that fails is dropped.
    idle_analysts: Mutex<Vec<Analyst>>,
}

impl OfferedEngine {
    /// Starts the engine once, so that a bad engine shows before the page opens.
    fn new(
        launcher: &'static dyn Launcher,
        spec: EngineSpec,
    ) -> Result<OfferedEngine, ServiceError> {
        let client = start_engine(launcher, &spec, None, None)?;
        let has_levels = client.abilities.has_option(OptionName::Level)
            && spec.option(OptionName::Level).is_none();
        let name = spec.name_given(&client.abilities);
        client.quit();
        Ok(OfferedEngine {
            spec,
            has_levels,
            name,
            idle_analysts: Mutex::default(),
        })
    }

    /// This engine as a rival that takes its seat again, if it is the outside engine that played
    /// `side`.
    fn rival_in(&self, record: &Record, side: Side) -> Option<Rival> {
        let level = record.players[side].level.filter(|_| self.has_levels);
        let name = match level {
            Some(level) => format!("{} {level}", self.name),
            None => self.name.clone(),
        };
        let is_it = record.players[side].kind == PlayerKind::Program && record.names[side] == name;
        let spec = self.spec.clone();
        is_it.then_some(Rival::Engine { spec, level })
    }

    fn with_analyst<T>(
        &self,
        launcher: &'static dyn Launcher,
        work: impl FnOnce(&mut Analyst) -> Result<T, ServiceError>,
    ) -> Result<T, ActionError> {
        let idle = lock(&self.idle_analysts).pop();
        let mut analyst = match idle {
            Some(analyst) => analyst,
            None => Analyst::asking(&self.spec, launcher)?,
        };
        let outcome = work(&mut analyst)?;
        lock(&self.idle_analysts).push(analyst);
        Ok(outcome)
    }
}
