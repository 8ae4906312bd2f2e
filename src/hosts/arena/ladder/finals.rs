//! A final: the bots that are connected at its start each meet every other, and the result is frozen.
//! All that a final has got to follows from its stored lines, so it outlasts a restart.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::engine::rules::Rules;
use crate::engine::text::quote;
use crate::games::client::EngineSpec;
use crate::games::record::{Attendance, Entry, Record, Setup, Withdrawal};
use crate::games::summary::{GamePlace, Summary};
use crate::hosts::arena::log::log;
use crate::hosts::arena::store::{Lines, Store, Stored, StoredFinal};
use crate::hosts::diagnosis::Examiner;
use crate::hosts::failure::Failure;
use crate::hosts::report::{write_csv, write_html};

/// An entrant is withdrawn once it has been away for so long, or has left so many series.
const LONGEST_ABSENCE: Duration = Duration::from_secs(120);
const MOST_DEPARTURES: u32 = 3;
/// How many of each entrant's games the page reviews.
const REVIEWED_GAMES: u64 = 20;

pub(super) struct Final {
    store: Arc<Store>,
    pub number: u32,
    /// The games of each two entrants.
    pub games: u64,
    /// The version with which each entrant has begun, by its name on the ladder.
    versions: BTreeMap<String, String>,
    summaries: Vec<Summary>,
    last_seen: HashMap<String, Instant>,
    departures: HashMap<String, u32>,
    pub is_being_frozen: bool,
}

/// Hands each sound line of a final to `visit`, with its game's number.
fn read(
    store: &Store,
    number: u32,
    mut visit: impl FnMut(Entry, &GamePlace) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut place = GamePlace {
        game: 0,
        file: None,
    };
    let mut after = 0;
    loop {
        let lines = store.tables().lines(&Lines::OfFinal(number), after)?;
        let Some(&(last, _)) = lines.last() else {
            return Ok(());
        };
        after = last;
        for entry in lines
            .iter()
            .filter_map(|(_, line)| Entry::from_line(line).ok())
        {
            place.game += u64::from(matches!(entry, Entry::Game(_)));
            visit(entry, &place)?;
        }
    }
}

impl Final {
    /// Takes up a final that has begun, or begins it among the `connected` bots. `None` if no two of
    /// those are on one ladder.
    pub fn open(
        store: &Arc<Store>,
        stored: StoredFinal,
        connected: &[(String, Rules)],
    ) -> Result<Option<Final>, Failure> {
        let StoredFinal {
            number,
            title,
            games,
            versions,
        } = stored;
        let mut open = Final {
            store: Arc::clone(store),
            number,
            games: games.into(),
            versions: serde_json::from_str(&versions).map_err(Failure::other)?,
            summaries: Vec::new(),
            last_seen: HashMap::new(),
            departures: HashMap::new(),
            is_being_frozen: false,
        };
        let tables = store.tables();
        if tables.lines(&Lines::OfFinal(number), 0)?.is_empty() {
            let has_a_rival = |(name, rules): &&(String, Rules)| {
                connected
                    .iter()
                    .any(|other| other.0 != *name && other.1 == *rules)
            };
            let entrants: Vec<_> = connected.iter().filter(has_a_rival).collect();
            log(format!(
                "the final {} begins, with {} of {} connected bots",
                quote(&title),
                entrants.len(),
                connected.len()
            ));
            if entrants.is_empty() {
                tables.drop_final(number)?;
                return Ok(None);
            }
            let enter = |(name, rules): &(String, Rules)| {
                tables.append_to_final(number, &open.attendance(name, *rules, None))
            };
            tables.atomically(|| entrants.into_iter().try_for_each(enter))?;
        }
        drop(tables);
        read(store, number, |entry, place| {
            Summary::of_rules(&mut open.summaries, *entry.rules()).add(&entry, place);
            Ok(())
        })?;
        Ok(Some(open))
    }

    pub fn setup_for(&self, engines: Vec<EngineSpec>) -> Setup {
        Setup {
            series: self.games.try_into().ok(),
            ..Setup::among(engines)
        }
    }

    fn attendance(&self, name: &str, rules: Rules, reason: Option<String>) -> Entry {
        Entry::Attendance(Box::new(Attendance {
            rules,
            name: name.into(),
            setup: self.setup_for(vec![EngineSpec::remote(name)]),
            withdrawal: reason.map(|reason| Withdrawal {
                reason,
                stderr: Vec::new(),
            }),
        }))
    }

    fn games_so_far(&self) -> u64 {
        self.summaries.iter().map(|summary| summary.games).sum()
    }

    fn append(&mut self, entry: &Entry) -> Stored<()> {
        let tables = self.store.tables();
        tables.atomically(|| tables.append_to_final(self.number, entry))?;
        let place = GamePlace {
            game: self.games_so_far() + 1,
            file: None,
        };
        Summary::of_rules(&mut self.summaries, *entry.rules()).add(entry, &place);
        Ok(())
    }

    /// Stores a game, and returns its line.
    pub fn record(&mut self, mut record: Record) -> Stored<String> {
        if let Some(origin) = &mut record.origin {
            origin.number = self.games_so_far() + 1;
        }
        let entry = Entry::Game(Box::new(record));
        self.append(&entry).map(|()| entry.to_line())
    }

    /// How many games the two have played.
    pub fn next_round(&self, names: [&str; 2]) -> u64 {
        let played = |summary: &Summary| {
            Some(
                summary
                    .meeting(summary.find(names[0])?, summary.find(names[1])?)?
                    .effort
                    .games,
            )
        };
        self.summaries.iter().find_map(played).unwrap_or(0)
    }

    /// Each two entrants that have games left to play.
    pub fn open_pairs(&self) -> Vec<(Rules, [String; 2])> {
        let mut pairs = Vec::new();
        for summary in &self.summaries {
            let remaining = summary
                .standings
                .iter()
                .filter(|standing| standing.withdrawal.is_none());
            let names: Vec<&str> = remaining.map(|standing| standing.name.as_str()).collect();
            for (index, &name) in names.iter().enumerate() {
                let rivals = names[..index].iter().map(|&rival| [rival, name]);
                let open = rivals.filter(|&pair| self.next_round(pair) < self.games);
                pairs.extend(open.map(|pair| (summary.rules, pair.map(str::to_owned))));
            }
        }
        pairs
    }

    fn withdraw(&mut self, name: &str, rules: Rules, cause: &str) -> Stored<()> {
        let remains = |summary: &Summary| {
            summary
                .standing(name)
                .is_some_and(|standing| standing.withdrawal.is_none())
        };
        if !self.summaries.iter().any(remains) {
            return Ok(());
        }
        log(format!("{name} is withdrawn from the final: it {cause}"));
        self.append(&self.attendance(name, rules, Some(format!("{name} {cause}"))))
    }

    /// Whether the entrant still is the `version` with which it has begun. If not, it is withdrawn.
    pub fn admits(&mut self, name: &str, rules: Rules, version: &str) -> Stored<bool> {
        if !self.versions.contains_key(name) {
            self.versions.insert(name.into(), version.into());
            let json = serde_json::to_string(&self.versions).expect("they are only strings");
            let tables = self.store.tables();
            tables.atomically(|| tables.set_final_versions(self.number, &json))?;
        }
        let is_unchanged = self.versions[name] == version;
        if !is_unchanged {
            self.withdraw(name, rules, "was changed during the final")?;
        }
        Ok(is_unchanged)
    }

    pub fn note_presence(&mut self, name: &str, rules: Rules, is_there: bool) -> Stored<()> {
        let last_seen = self
            .last_seen
            .entry(name.into())
            .or_insert_with(Instant::now);
        if is_there {
            *last_seen = Instant::now();
        } else if last_seen.elapsed() > LONGEST_ABSENCE {
            self.withdraw(
                name,
                rules,
                &format!("was away for {} s", LONGEST_ABSENCE.as_secs()),
            )?;
        }
        Ok(())
    }

    pub fn note_departure(&mut self, name: &str, rules: Rules) -> Stored<()> {
        let departures = self.departures.entry(name.into()).or_default();
        *departures += 1;
        if *departures >= MOST_DEPARTURES {
            self.withdraw(name, rules, &format!("left {MOST_DEPARTURES} series"))?;
        }
        Ok(())
    }

    pub fn note_revocation(&mut self, name: &str, rules: Rules) -> Stored<()> {
        self.withdraw(name, rules, "has had its token revoked")
    }
}

/// The page and the CSV of a final, as `report` makes them of its records.
pub(super) fn results(store: &Store, stored: &StoredFinal) -> Result<[String; 2], Failure> {
    let mut summaries = Vec::new();
    let mut examiner = Examiner::new(None, Some(REVIEWED_GAMES)).silent();
    read(store, stored.number, |entry, place| {
        Summary::of_rules(&mut summaries, *entry.rules()).add(&entry, place);
        match entry {
            Entry::Game(record) => examiner.add(*record, place),
            Entry::Attendance(_) => Ok(()),
        }
    })?;
    let (mut page, mut csv) = (Vec::new(), Vec::new());
    write_html(&stored.title, &summaries, &examiner.finish()?, &mut page)?;
    write_csv(&summaries, &mut csv)?;
    Ok([page, csv].map(|bytes| String::from_utf8_lossy(&bytes).into()))
}
