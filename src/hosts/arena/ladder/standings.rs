//! The ladder's records, and what they add up to: the same summary that `report` makes of them.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use super::anchors::{self, Anchors, SERIES};
use crate::engine::rules::Rules;
use crate::engine::strategy::LEVELS;
use crate::games::arena::{
    ArenaError, BotView, Contestant, Outcome, PlayedView, TableView, split_version, version_name,
};
use crate::games::client::EngineSpec;
use crate::games::record::{Attendance, Entry, Record, Setup};
use crate::games::side::Side;
use crate::games::summary::{GamePlace, Summary};
use crate::hosts::arena::log::log;
use crate::hosts::arena::store::{Lines, Store, Stored};
use crate::hosts::referee::Pair;

/// The most versions on a ladder in one season, and of those the most of one bot. The work of
/// fitting ratings grows with the cube of their number.
const MOST_VERSIONS: usize = 1_000;
const MOST_VERSIONS_OF_A_BOT: usize = 100;
/// Ratings are kept for so many times as long as it took to fit them.
const RATINGS_LAST: u32 = 20;

pub(crate) struct Standings {
    store: Arc<Store>,
    /// The rules of the ladders that are open. The store may have other ladders too.
    rules: Vec<Rules>,
    most_games: u64,
    /// The ratings of the levels that have been measured in this run.
    measured: HashMap<Rules, Anchors>,
    sums: Sums,
}

/// All that follows from the store, in one generation.
#[derive(Default)]
struct Sums {
    generation: Option<u32>,
    season: u32,
    /// The place in the store of the last line that has been added.
    read_up_to: i64,
    /// The stored games, of all seasons.
    games: u64,
    damaged: usize,
    /// The number of each bot's latest version.
    versions: HashMap<String, u32>,
    summaries: Vec<Summary>,
    next_rounds: HashMap<(Rules, Pair), u64>,
    outcomes: HashMap<(Rules, usize), Vec<Outcome>>,
    /// The ratings and the JSON are kept, as a whole class may be watching.
    rated: Option<Rated>,
    json: HashMap<Rules, String>,
}

struct Rated {
    tables: Vec<TableView>,
    elos: HashMap<(Rules, String), f64>,
    is_stale: bool,
    lasts_until: Instant,
}

impl Standings {
    pub(super) fn new(store: Arc<Store>, rules: Vec<Rules>, most_games: u64) -> Standings {
        Standings {
            store,
            rules,
            most_games,
            measured: HashMap::new(),
            sums: Sums::default(),
        }
    }

    /// Reads the store, if it has not been read since the host last changed it.
    pub(super) fn refresh(&mut self) -> Stored<()> {
        let tables = self.store.tables();
        let generation = Some(tables.generation()?);
        if generation == self.sums.generation {
            return Ok(());
        }
        self.sums = Sums {
            season: tables.season()?,
            games: tables.ladder_games()?.into(),
            versions: tables
                .bots()?
                .into_iter()
                .map(|bot| (bot.name, bot.version))
                .collect(),
            ..Sums::default()
        };
        drop(tables);
        self.catch_up()?;
        self.enter_anchors(self.rules[0])?;
        self.sums.generation = generation;
        Ok(())
    }

    fn catch_up(&mut self) -> Stored<()> {
        loop {
            let lines = self
                .store
                .tables()
                .lines(&Lines::Ladder(self.sums.season), self.sums.read_up_to)?;
            if lines.is_empty() {
                return Ok(());
            }
            for (place, line) in lines {
                self.sums.read_up_to = place;
                match Entry::from_line(&line) {
                    Ok(entry) => self.sums.add(&entry),
                    Err(error) => {
                        self.sums.damaged += 1;
                        log(format!(
                            "warning: the line with id {place} in the table entries is left out: {error}"
                        ));
                    }
                }
            }
        }
    }

    /// Stores the `entry`, unless the host has changed the ladder since that `generation`. It is
    /// counted as it is read back, so that the standings always agree with the store.
    fn append(&mut self, entry: &mut Entry, generation: Option<u32>) -> Stored<bool> {
        let tables = self.store.tables();
        let is_stored = tables.atomically(|| -> Stored<bool> {
            if generation.is_some_and(|generation| tables.generation().ok() != Some(generation)) {
                return Ok(false);
            }
            if let Entry::Game(record) = entry
                && let Some(origin) = &mut record.origin
            {
                origin.number = tables.take_game_number()?.into();
            }
            tables.append(entry).map(|()| true)
        })?;
        drop(tables);
        self.catch_up().map(|()| is_stored)
    }

    /// The ratings of the levels. Within a season, those that its records have stand.
    pub(super) fn anchors(&self, rules: Rules) -> Option<Anchors> {
        let recorded = |anchor: Contestant| {
            Some(
                self.summary(rules)?
                    .standing(&anchor.spec().name)?
                    .known_elo? as i32,
            )
        };
        let recorded: Option<Anchors> = Contestant::anchors().map(recorded).collect();
        recorded
            .or_else(|| self.measured.get(&rules).cloned())
            .or_else(|| anchors::built_in(rules))
    }

    pub(super) fn note_anchors(&mut self, rules: Rules, anchors: Anchors) -> Stored<()> {
        self.measured.insert(rules, anchors);
        self.enter_anchors(rules)
    }

    pub(super) fn setup_for(&self, rules: Rules, engines: Vec<EngineSpec>) -> Setup {
        let names = LEVELS.map(|level| EngineSpec::at_level(level).name);
        let ratings = names.zip(self.anchors(rules).unwrap_or_default());
        Setup {
            series: SERIES.try_into().ok(),
            ladder: true,
            ratings: ratings
                .filter(|(name, _)| engines.iter().any(|spec| spec.name == *name))
                .collect(),
            ..Setup::among(engines)
        }
    }

    fn enter_anchors(&mut self, rules: Rules) -> Stored<()> {
        Contestant::anchors().try_for_each(|anchor| self.enter(rules, anchor.spec()))
    }

    /// Enters the version of a `bot` that has this `fingerprint`. Returns its name, or why it cannot
    /// be entered.
    pub(super) fn enter_version(
        &mut self,
        rules: Rules,
        bot: &str,
        fingerprint: &str,
    ) -> Stored<Result<String, String>> {
        self.refresh()?;
        self.enter_anchors(rules)?;
        let number = self.store.tables().version_of(bot, fingerprint)?;
        let name = version_name(bot, number);
        if let Some(summary) = self
            .summary(rules)
            .filter(|summary| summary.find(&name).is_none())
        {
            let own = summary
                .standings
                .iter()
                .filter(|standing| split_version(&standing.name).0 == bot);
            if own.count() >= MOST_VERSIONS_OF_A_BOT || summary.standings.len() >= MOST_VERSIONS {
                return Ok(Err(format!(
                    "a season has room for {MOST_VERSIONS_OF_A_BOT} versions of a bot, and {MOST_VERSIONS} in all"
                )));
            }
            log(format!("{name} is entered under {}", rules.short_name()));
        }
        let tables = self.store.tables();
        tables.atomically(|| tables.note_version(bot, number, fingerprint))?;
        drop(tables);
        if self.sums.versions.insert(bot.into(), number) != Some(number) {
            self.sums.rated = None;
        }
        self.enter(rules, EngineSpec::remote(&name))?;
        Ok(Ok(name))
    }

    fn enter(&mut self, rules: Rules, spec: EngineSpec) -> Stored<()> {
        let name = spec.name.clone();
        let setup = self.setup_for(rules, vec![spec]);
        let standing = self
            .summary(rules)
            .and_then(|summary| summary.standing(&name));
        if standing.is_some_and(|standing| standing.known_elo.is_some() || setup.ratings.is_empty())
        {
            return Ok(());
        }
        let attendance = Attendance {
            rules,
            name,
            setup,
            withdrawal: None,
        };
        self.append(
            &mut Entry::Attendance(Box::new(attendance)),
            self.sums.generation,
        )
        .map(drop)
    }

    pub(super) fn check_space(&self) -> Stored<()> {
        if self.sums.games >= self.most_games {
            return Err(ArenaError::Full(self.most_games));
        }
        Ok(())
    }

    pub(super) fn generation(&self) -> Option<u32> {
        self.sums.generation
    }

    /// Stores a game under the next number, and returns its line. `None` if the host has changed
    /// the ladder since that `generation`, so that the game may be one of a bot that is no more.
    pub(super) fn record(
        &mut self,
        record: Record,
        generation: Option<u32>,
    ) -> Stored<Option<String>> {
        self.check_space()?;
        let mut entry = Entry::Game(Box::new(record));
        let is_stored = self.append(&mut entry, generation)?;
        self.sums.games += u64::from(is_stored);
        Ok(is_stored.then(|| entry.to_line()))
    }

    fn summary(&self, rules: Rules) -> Option<&Summary> {
        self.sums
            .summaries
            .iter()
            .find(|summary| summary.rules == rules)
    }

    /// How many games the two have played. A series that was broken off goes on where it was.
    pub(super) fn next_round(&self, rules: Rules, names: [&str; 2]) -> u64 {
        self.sums
            .next_rounds
            .get(&(rules, Pair::of(names)))
            .copied()
            .unwrap_or(0)
    }

    pub(super) fn elo(&mut self, rules: Rules, name: &str) -> Option<f64> {
        self.sums.rated().elos.get(&(rules, name.into())).copied()
    }

    pub fn tables(&mut self) -> Vec<TableView> {
        self.sums.rated().tables.clone()
    }

    pub fn season(&self) -> u32 {
        self.sums.season
    }

    pub fn damaged_lines(&self) -> usize {
        self.sums.damaged
    }

    /// The standings under `rules` as JSON, or without `rules` those of the first ladder that has
    /// had a game.
    pub fn json(&mut self, rules: Option<Rules>) -> Stored<String> {
        let has_games =
            |&rules: &Rules| self.summary(rules).is_some_and(|summary| summary.games > 0);
        let rules = rules
            .or_else(|| self.rules.iter().copied().find(has_games))
            .unwrap_or(self.rules[0]);
        let Sums {
            summaries, json, ..
        } = &mut self.sums;
        let summary = summaries.iter().find(|summary| summary.rules == rules);
        let summary = summary.ok_or(ArenaError::NoSuchLadder(Box::new(rules)))?;
        let line = || {
            serde_json::to_string(&summary.as_json())
                .expect("a summary has only strings, numbers and lists")
                + "\n"
        };
        Ok(json.entry(rules).or_insert_with(line).clone())
    }

    /// The version of that `name`, on the ladder where it has played most.
    pub fn bot(&self, name: &str, before: Option<u32>) -> Stored<BotView> {
        let entered = self
            .sums
            .summaries
            .iter()
            .filter_map(|summary| Some((summary, summary.find(name)?)));
        let busiest = entered.max_by_key(|(summary, engine)| summary.standings[*engine].games);
        let (summary, engine) = busiest.ok_or_else(|| ArenaError::NoSuchBot(name.into()))?;
        let lines = self.store.tables().games_of(
            name,
            before.unwrap_or(u32::MAX),
            BotView::GAMES_TO_READ,
        )?;
        let records = lines
            .iter()
            .filter_map(|(_, line)| Record::from_line(line).ok());
        let games = records
            .map(|record| PlayedView::new(&record, name))
            .collect();
        let outcomes = self.sums.outcomes.get(&(summary.rules, engine));
        Ok(BotView::new(
            summary,
            engine,
            outcomes.map_or(&[], Vec::as_slice),
            games,
        ))
    }
}

impl Sums {
    fn add(&mut self, entry: &Entry) {
        let rules = *entry.rules();
        let record = match entry {
            Entry::Game(record) => Some(record),
            Entry::Attendance(_) => None,
        };
        let game = record
            .and_then(|record| record.ladder_number())
            .unwrap_or(0);
        let summary = Summary::of_rules(&mut self.summaries, rules);
        summary.add(entry, &GamePlace { game, file: None });
        self.json.remove(&rules);
        let Some(record) = record else {
            self.rated = None;
            return;
        };
        if let Some(rated) = &mut self.rated {
            rated.is_stale = true;
        }
        let names = Side::BOTH.map(|side| record.names[side].as_str());
        let round = record.origin.as_ref().map_or(0, |origin| origin.round);
        self.next_rounds.insert((rules, Pair::of(names)), round + 1);
        for side in Side::BOTH {
            let [engine, opponent] = [side, !side].map(|side| summary.find(&record.names[side]));
            if let (Some(engine), Some(opponent), Some(winner)) =
                (engine, opponent, record.game.winner())
            {
                let outcome = Outcome {
                    opponent,
                    has_won: winner == side,
                    time: record.time,
                };
                self.outcomes
                    .entry((rules, engine))
                    .or_default()
                    .push(outcome);
            }
        }
    }

    fn rated(&mut self) -> &Rated {
        let Sums {
            rated,
            summaries,
            versions,
            ..
        } = self;
        rated.take_if(|rated| rated.is_stale && Instant::now() > rated.lasts_until);
        rated.get_or_insert_with(|| {
            let started = Instant::now();
            let is_outdated = |name: &str| {
                let (bot, version) = split_version(name);
                versions.get(bot).is_some_and(|&latest| latest != version)
            };
            let mut tables = Vec::new();
            let mut elos = HashMap::new();
            for summary in summaries.iter() {
                let ranking = summary.ranking();
                tables.push(TableView::new(&ranking, is_outdated));
                for placing in &ranking.placings {
                    elos.extend(placing.rating.map(|rating| {
                        ((summary.rules, placing.standing.name.clone()), rating.elo)
                    }));
                }
            }
            Rated {
                tables,
                elos,
                is_stale: false,
                lasts_until: Instant::now() + RATINGS_LAST * started.elapsed(),
            }
        })
    }
}
