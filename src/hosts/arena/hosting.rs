//! What the host does to an arena's store. A running arena notices each change within a second.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::names::{self, are_alike};
use super::secrets::{hash_of, new_secret};
use super::store::{Bot, Lines, Store, Tables};
use crate::engine::text::{join, printable, quote};
use crate::games::arena::{ArenaError, split_version, version_name};
use crate::games::record::Entry;
use crate::hosts::failure::Failure;
use crate::hosts::output::{Progress, warn};

const MOST_BOTS: usize = 300;
const LOOK_EVERY: Duration = Duration::from_millis(200);

pub(crate) struct Hosting {
    folder: PathBuf,
    store: Store,
}

fn is_called(bot: &Bot, name: &str) -> bool {
    bot.name.to_lowercase() == name.trim().to_lowercase()
}

/// The bot that the host means by `name`.
fn find(tables: &Tables, name: &str) -> Result<Bot, Failure> {
    let mut bots = tables.bots()?;
    match bots.iter().position(|bot| is_called(bot, name)) {
        Some(index) => Ok(bots.swap_remove(index)),
        None => {
            let names = join(bots.iter().map(|bot| quote(&bot.name)), ", ");
            Err(Failure::other(format!(
                "{} has not been invited; these have: {names}",
                quote(name)
            )))
        }
    }
}

fn too_alike(one: &str, other: &str) -> Failure {
    Failure::usage(format!(
        "{} and {} look alike; each bot needs its own name",
        quote(one),
        quote(other)
    ))
}

impl Hosting {
    pub fn open(folder: &Path) -> Result<Hosting, Failure> {
        if !Store::exists_in(folder) {
            return Err(Failure::in_file(folder, "there is no arena in this folder"));
        }
        Hosting::open_or_create(folder)
    }

    pub fn open_or_create(folder: &Path) -> Result<Hosting, Failure> {
        if !Store::exists_in(folder) {
            warn(format!(
                "warning: no arena has run on {} yet; start it with the same --data",
                folder.display()
            ));
        }
        let store = Store::open(folder)?;
        let folder = folder.into();
        Ok(Hosting { folder, store })
    }

    /// Makes all of the `changes`, or none, and waits until they are on the disk.
    fn change<T>(&self, changes: impl FnOnce(&Tables) -> Result<T, Failure>) -> Result<T, Failure> {
        let tables = self.store.tables();
        let outcome = tables.atomically(|| changes(&tables))?;
        self.store.sync()?;
        Ok(outcome)
    }

    /// A change to what the standings are made of.
    fn change_ladder<T>(
        &self,
        changes: impl FnOnce(&Tables) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        self.change(|tables| {
            if tables.open_final()?.is_some() {
                return Err(Failure::other(
                    "a final is being played; wait for its end, or revoke the bot",
                ));
            }
            tables.begin_generation()?;
            changes(tables)
        })
    }

    /// Invites all the bots of these `names`, or none. Returns each name as the ladder has it, with
    /// its new token, or `None` if it has a token already. A bot whose token was revoked keeps its games.
    pub fn invite(&self, names: &[String]) -> Result<Vec<(String, Option<String>)>, Failure> {
        let too_many = || {
            Failure::other(format!(
                "an arena has at most {MOST_BOTS} bots; revoke some first"
            ))
        };
        if names.len() > MOST_BOTS {
            return Err(too_many());
        }
        for (index, name) in names.iter().enumerate() {
            names::checked(name).map_err(Failure::usage)?;
            if let Some(twin) = names[..index]
                .iter()
                .find(|earlier| are_alike(earlier, name))
            {
                return Err(too_alike(twin, name));
            }
        }
        self.change(|tables| {
            let bots = tables.bots()?;
            let mut invited = Vec::new();
            for name in names {
                let known = bots.iter().find(|bot| is_called(bot, name));
                if let (None, Some(twin)) =
                    (known, bots.iter().find(|bot| are_alike(&bot.name, name)))
                {
                    return Err(too_alike(&twin.name, name));
                }
                let name = known.map_or(name.trim(), |bot| &bot.name);
                let token = known
                    .is_none_or(|bot| bot.token_hash.is_none())
                    .then(new_secret);
                if let Some(token) = &token {
                    tables.set_token(name, Some(&hash_of(token)))?;
                }
                invited.push((name.to_owned(), token));
            }
            let with_tokens = tables
                .bots()?
                .into_iter()
                .filter(|bot| bot.token_hash.is_some());
            if with_tokens.count() > MOST_BOTS {
                return Err(too_many());
            }
            Ok(invited)
        })
    }

    pub fn revoke(&self, name: &str) -> Result<(), Failure> {
        self.change(|tables| Ok(tables.set_token(&find(tables, name)?.name, None)?))
    }

    /// The bots, as a table with its headings.
    pub fn list(&self) -> Result<Vec<[String; 5]>, Failure> {
        let tables = self.store.tables();
        let mut rows = vec![["Name", "State", "Version", "Games", "Last game"].map(String::from)];
        for bot in tables.bots()? {
            let (games, time) = tables.activity_of(&bot.name)?;
            let time = time.and_then(|time| Timestamp::from_second(time).ok());
            let state = match (bot.token_hash.is_some(), bot.is_hidden) {
                (true, false) => "invited",
                (true, true) => "hidden",
                (false, false) => "revoked",
                (false, true) => "revoked, hidden",
            };
            rows.push([
                printable(&bot.name),
                state.into(),
                bot.version.to_string(),
                games.to_string(),
                time.map_or("-".into(), |time| {
                    time.to_zoned_datetime(TimeZone::system())
                        .strftime("%F %R")
                        .to_string()
                }),
            ]);
        }
        Ok(rows)
    }

    /// Renames a bot in all its games of the ladder. Its token stays.
    pub fn rename(&self, name: &str, new_name: &str) -> Result<(), Failure> {
        let new_name = names::checked(new_name).map_err(Failure::usage)?;
        self.change_ladder(|tables| {
            let name = find(tables, name)?.name;
            if let Some(other) = tables
                .bots()?
                .iter()
                .find(|bot| bot.name != name && are_alike(&bot.name, new_name))
            {
                return Err(Failure::other(format!(
                    "there is a bot {} already",
                    quote(&other.name)
                )));
            }
            let renamed = |engine: &str| match split_version(engine) {
                (bot, version) if bot == name => version_name(new_name, version),
                _ => engine.into(),
            };
            let mut after = 0;
            while let lines @ [.., (last, _)] =
                &tables.lines(&Lines::About(name.clone()), after)?[..]
            {
                after = *last;
                for (place, line) in lines {
                    // A damaged line is shown nowhere.
                    let Ok(mut entry) = Entry::from_line(line) else {
                        continue;
                    };
                    entry.rename(renamed);
                    tables.replace_entry(*place, &entry)?;
                }
            }
            Ok(tables.rename_bot(&name, new_name)?)
        })
    }

    pub fn set_hidden(&self, name: &str, is_hidden: bool) -> Result<(), Failure> {
        self.change_ladder(|tables| Ok(tables.set_hidden(&find(tables, name)?.name, is_hidden)?))
    }

    /// Deletes a bot's games of the ladder, and unless it `keeps_token`, the bot. Returns their number.
    pub fn remove(&self, name: &str, keeps_token: bool) -> Result<u32, Failure> {
        self.change_ladder(|tables| {
            let name = find(tables, name)?.name;
            let (games, _) = tables.activity_of(&name)?;
            tables.delete_games_of(&name)?;
            if !keeps_token {
                tables.delete_bot(&name)?;
            }
            Ok(games)
        })
    }

    /// Returns the number of the new season.
    pub fn begin_season(&self) -> Result<u32, Failure> {
        self.change_ladder(|tables| Ok(tables.begin_season().and_then(|()| tables.season())?))
    }

    pub fn back_up(&self, path: &Path) -> Result<(), Failure> {
        self.store
            .copy_to(path)
            .map_err(|cause| Failure::in_file(path, cause))
    }

    /// Has the running arena play a final, or follows the one that it is playing. Returns the paths
    /// of the page and of the CSV.
    pub fn hold_final(&self, title: &str, games: u32) -> Result<[PathBuf; 2], Failure> {
        self.check_running()?;
        let number = self.change(|tables| {
            match tables.open_final()? {
                Some(open) => warn(format!(
                    "The final {} is being played already.",
                    quote(&open.title)
                )),
                None => tables.request_final(title, games)?,
            }
            Ok(tables.open_final()?.map_or(0, |open| open.number))
        })?;
        self.follow_final(number)?;
        let (page, csv) =
            self.store
                .tables()
                .frozen_final(number)
                .map_err(|error| match error {
                    ArenaError::NoSuchFinal => {
                        Failure::other("a final needs two bots that are connected, on one ladder")
                    }
                    error => error.into(),
                })?;
        let write = |kind: &str, text: String| {
            let path = self.folder.join(format!("final-{number}.{kind}"));
            fs::write(&path, text)
                .map_err(|error| Failure::in_file(&path, error))
                .map(|()| path)
        };
        Ok([write("html", page)?, write("csv", csv)?])
    }

    /// Names the entrants of a final, and counts its games until it is over.
    fn follow_final(&self, number: u32) -> Result<(), Failure> {
        let progress = Progress::new(0, Duration::from_secs(3));
        let mut entered = Vec::new();
        let mut after = 0;
        loop {
            let open = self
                .store
                .tables()
                .open_final()?
                .filter(|open| open.number == number);
            let lines = self.store.tables().lines(&Lines::OfFinal(number), after)?;
            for (place, line) in &lines {
                after = *place;
                match Entry::from_line(line) {
                    Ok(Entry::Attendance(entrant)) => {
                        progress.bar.suspend(|| match entrant.withdrawal {
                            Some(withdrawal) => {
                                warn(format!("Withdrawn: {}", printable(&withdrawal.reason)))
                            }
                            None => {
                                warn(format!(
                                    "Entered under {}: {}",
                                    entrant.rules.short_name(),
                                    printable(&entrant.name)
                                ));
                                entered.push(entrant.rules);
                            }
                        })
                    }
                    _ => progress.bar.inc(1),
                }
            }
            if !lines.is_empty() {
                continue;
            }
            let Some(open) = open else { return Ok(()) };
            let rivals = |index: usize| {
                entered[..index]
                    .iter()
                    .filter(|&&rules| rules == entered[index])
                    .count()
            };
            let due = (0..entered.len()).map(rivals).sum::<usize>() as u64 * u64::from(open.games);
            progress.bar.set_length(due);
            progress.tell(|| format!("{}/{due} games", progress.bar.position()));
            self.check_running()?;
            thread::sleep(LOOK_EVERY);
        }
    }

    fn check_running(&self) -> Result<(), Failure> {
        match File::open(Store::lock_in(&self.folder)).map(|claim| claim.try_lock_shared()) {
            Ok(Err(_)) => Ok(()),
            _ => Err(Failure::in_file(
                &self.folder,
                "no arena is running on this folder, and a final is played only while one is",
            )),
        }
    }
}
