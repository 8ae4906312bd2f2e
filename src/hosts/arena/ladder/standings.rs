//! The ladder's records, and what they add up to: the same summary that `report` makes of them.

use std::collections::HashMap;
use std::sync::Arc;

use crate::engine::rules::Rules;
use crate::games::arena::{ArenaError, BotView, Contestant, PlayedView, TableView};
use crate::games::client::EngineSpec;
use crate::games::record::{Attendance, Entry, Record, Setup};
use crate::games::side::Side;
use crate::games::summary::{GamePlace, Summary};
use crate::hosts::arena::store::{Lines, Store, Stored};
use crate::hosts::referee::Pair;

pub(super) const SERIES: u64 = 10;

pub(super) fn setup_for(engines: Vec<EngineSpec>) -> Setup {
    Setup {
        series: SERIES.try_into().ok(),
        ladder: true,
        ..Setup::among(engines)
    }
}

pub(crate) struct Standings {
    store: Arc<Store>,
    /// The rules of the ladders that are open. The store may have other ladders too.
    rules: Vec<Rules>,
    most_games: u64,
    /// The place in the store of the last line that has been added.
    read_up_to: i64,
    games: u64,
    summaries: Vec<Summary>,
    next_rounds: HashMap<(Rules, Pair), u64>,
    /// The tables and the JSON are kept until the next game, as a whole class may be watching.
    tables: Option<Vec<TableView>>,
    json: HashMap<Rules, String>,
}

impl Standings {
    pub(super) fn new(store: Arc<Store>, rules: Vec<Rules>, most_games: u64) -> Standings {
        Standings {
            store,
            rules,
            most_games,
            read_up_to: 0,
            games: 0,
            summaries: Vec::new(),
            next_rounds: HashMap::new(),
            tables: None,
            json: HashMap::new(),
        }
    }

    /// Reads what has been stored. Nothing else may be asked of the standings before this.
    pub(super) fn load(&mut self) -> Stored<()> {
        self.catch_up()?;
        self.enter_anchors(self.rules[0])
    }

    fn catch_up(&mut self) -> Stored<()> {
        loop {
            let lines = self.store.tables().lines(&Lines::Ladder, self.read_up_to)?;
            if lines.is_empty() {
                return Ok(());
            }
            for (place, line) in lines {
                let entry =
                    Entry::from_line(&line).map_err(|error| ArenaError::Storage(error.into()))?;
                self.add(&entry);
                self.read_up_to = place;
            }
        }
    }

    fn add(&mut self, entry: &Entry) {
        let rules = *entry.rules();
        if let Entry::Game(record) = entry {
            self.games += 1;
            let names = Side::BOTH.map(|side| record.names[side].as_str());
            let round = record.origin.as_ref().map_or(0, |origin| origin.round);
            self.next_rounds.insert((rules, Pair::of(names)), round + 1);
        }
        Summary::of_rules(&mut self.summaries, rules).add(
            entry,
            &GamePlace {
                game: self.games,
                file: None,
            },
        );
        self.tables = None;
        self.json.remove(&rules);
    }

    /// Stores the `entry`. It is counted as it is read back, so that the standings always agree
    /// with the store.
    fn append(&mut self, entry: &Entry) -> Stored<()> {
        let tables = self.store.tables();
        tables.atomically(|| tables.append(entry))?;
        drop(tables);
        self.catch_up()
    }

    fn enter_anchors(&mut self, rules: Rules) -> Stored<()> {
        Contestant::anchors().try_for_each(|anchor| self.enter(rules, anchor.spec()))
    }

    pub(super) fn enter_bot(&mut self, rules: Rules, name: &str) -> Stored<()> {
        self.enter_anchors(rules)?;
        self.enter(rules, EngineSpec::remote(name))
    }

    fn enter(&mut self, rules: Rules, spec: EngineSpec) -> Stored<()> {
        if self
            .summary(rules)
            .is_some_and(|summary| summary.find(&spec.name).is_some())
        {
            return Ok(());
        }
        let attendance = Attendance {
            rules,
            name: spec.name.clone(),
            setup: setup_for(vec![spec]),
            withdrawal: None,
        };
        self.append(&Entry::Attendance(Box::new(attendance)))
    }

    pub(super) fn check_space(&self) -> Stored<()> {
        if self.games >= self.most_games {
            return Err(ArenaError::Full(self.most_games));
        }
        Ok(())
    }

    /// Stores a game. Its number is its place among the ladder's games.
    pub(super) fn record(&mut self, mut record: Record) -> Stored<()> {
        self.check_space()?;
        if let Some(origin) = &mut record.origin {
            origin.number = self.games + 1;
        }
        self.append(&Entry::Game(Box::new(record)))
    }

    fn summary(&self, rules: Rules) -> Option<&Summary> {
        self.summaries.iter().find(|summary| summary.rules == rules)
    }

    /// How many series the two have played. A series that was broken off counts as a whole one,
    /// since the next has new processes.
    pub(super) fn series_between(&self, rules: Rules, names: [&str; 2]) -> u64 {
        self.next_rounds
            .get(&(rules, Pair::of(names)))
            .map_or(0, |round| round.div_ceil(SERIES))
    }

    pub fn tables(&mut self) -> Vec<TableView> {
        let summaries = &self.summaries;
        self.tables
            .get_or_insert_with(|| summaries.iter().map(TableView::new).collect())
            .clone()
    }

    /// The standings under `rules` as JSON, or without `rules` those of the first ladder that has
    /// had a game.
    pub fn json(&mut self, rules: Option<Rules>) -> Stored<String> {
        let has_games =
            |&rules: &Rules| self.summary(rules).is_some_and(|summary| summary.games > 0);
        let rules = rules
            .or_else(|| self.rules.iter().copied().find(has_games))
            .unwrap_or(self.rules[0]);
        let summary = self.summaries.iter().find(|summary| summary.rules == rules);
        let summary = summary.ok_or(ArenaError::NoSuchLadder(Box::new(rules)))?;
        let line = || {
            serde_json::to_string(&summary.as_json())
                .expect("a summary has only strings, numbers and lists")
                + "\n"
        };
        Ok(self.json.entry(rules).or_insert_with(line).clone())
    }

    pub fn bot(&self, name: &str, before: Option<u32>) -> Stored<BotView> {
        let lines = self.store.tables().games_of(
            name,
            before.unwrap_or(u32::MAX),
            BotView::GAMES_TO_READ,
        )?;
        let view = |line: &String| Ok(PlayedView::new(&Record::from_line(line)?, name));
        let games = lines.iter().map(view).collect::<Stored<_>>()?;
        BotView::new(name, &self.summaries, games).ok_or_else(|| ArenaError::NoSuchBot(name.into()))
    }
}
