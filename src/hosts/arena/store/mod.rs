//! All that an arena keeps, in one SQLite file. A change is in the file before it is acknowledged.

use std::fs;
use std::path::Path;
use std::sync::{Mutex, MutexGuard};
use std::time::{SystemTime, UNIX_EPOCH};

use rusqlite::{Connection, OptionalExtension, Params, TransactionBehavior};

use crate::engine::host::lock;
use crate::games::arena::{ArenaError, Contestant, Room};
use crate::games::record::Entry;
use crate::games::side::Side;
use crate::hosts::failure::{AnyError, Failure};

const FILE: &str = "arena.sqlite";
const VERSION: u32 = 1;

pub(super) type Stored<T> = Result<T, ArenaError>;

fn failed(error: rusqlite::Error) -> ArenaError {
    ArenaError::Storage(error.into())
}

/// The open SQLite file. Several programs may have it open, so that bots can be invited while the
/// server runs.
pub(super) struct Store(Mutex<Connection>);

/// The store, for one thread at a time.
pub(super) struct Tables<'a>(MutexGuard<'a, Connection>);

impl Store {
    pub fn open(folder: &Path) -> Result<Store, Failure> {
        make_private_folder(folder).map_err(|error| Failure::in_file(folder, error))?;
        let path = folder.join(FILE);
        let connection = connect(&path).map_err(|cause| Failure::in_file(&path, cause))?;
        Ok(Store(Mutex::new(connection)))
    }

    pub fn exists_in(folder: &Path) -> bool {
        folder.join(FILE).exists()
    }

    pub fn tables(&self) -> Tables<'_> {
        Tables(lock(&self.0))
    }
}

/// Makes a folder that only its owner can read, as it will hold the fleets of games in progress.
fn make_private_folder(folder: &Path) -> std::io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

fn connect(path: &Path) -> Result<Connection, AnyError> {
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true).open(path)?;

    let mut connection = Connection::open(path)?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    match transaction.pragma_query_value(None, "user_version", |row| row.get(0))? {
        0 => transaction.execute_batch(include_str!("schema.sql"))?,
        VERSION => {}
        later => {
            return Err(
                format!("this release reads stores of version {VERSION}, not {later}").into(),
            );
        }
    }
    transaction.commit()?;
    // A commit then outlasts the process at once, and reaches the disk at the next checkpoint.
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON",
    )?;
    connection.set_prepared_statement_cache_capacity(32);
    Ok(connection)
}

impl Tables<'_> {
    /// Makes all of the `changes`, or none.
    pub fn atomically<T>(&self, changes: impl FnOnce() -> Stored<T>) -> Stored<T> {
        let transaction =
            rusqlite::Transaction::new_unchecked(&self.0, TransactionBehavior::Immediate)
                .map_err(failed)?;
        let outcome = changes()?;
        transaction.commit().map_err(failed)?;
        Ok(outcome)
    }

    /// Runs a statement, and returns how many rows it has changed.
    fn run(&self, sql: &str, values: impl Params) -> Stored<usize> {
        self.0
            .prepare_cached(sql)
            .and_then(|mut statement| statement.execute(values))
            .map_err(failed)
    }

    fn first<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: fn(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Stored<Option<T>> {
        let mut statement = self.0.prepare_cached(sql).map_err(failed)?;
        statement.query_row(values, read).optional().map_err(failed)
    }

    fn all<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: fn(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Stored<Vec<T>> {
        let mut statement = self.0.prepare_cached(sql).map_err(failed)?;
        statement
            .query_map(values, read)
            .and_then(Iterator::collect)
            .map_err(failed)
    }
}

impl Tables<'_> {
    /// The name of each bot, with the hash of its token unless the token is revoked.
    pub fn bots(&self) -> Stored<Vec<(String, Option<String>)>> {
        self.all(
            "SELECT name, token_hash FROM bots ORDER BY name",
            [],
            |row| row.try_into(),
        )
    }

    pub fn bot_with(&self, token_hash: &str) -> Stored<Option<String>> {
        self.first(
            "SELECT name FROM bots WHERE token_hash = ?",
            [token_hash],
            |row| row.get(0),
        )
    }

    pub fn set_token(&self, name: &str, token_hash: Option<&str>) -> Stored<()> {
        self.run("REPLACE INTO bots VALUES (?, ?)", (name, token_hash))
            .map(drop)
    }
}

const SECONDS_A_DAY: u64 = 24 * 60 * 60;

fn today() -> u32 {
    let since = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default();
    (since.as_secs() / SECONDS_A_DAY) as u32
}

impl Tables<'_> {
    pub fn room(&self, id: &str) -> Stored<Room> {
        let state: Option<String> =
            self.first("SELECT state FROM rooms WHERE id = ?", [id], |row| {
                row.get(0)
            })?;
        Room::from_text(id, &state.ok_or(ArenaError::NoSuchGame)?)
    }

    pub fn save(&self, room: &Room) -> Stored<()> {
        let id = &room.id;
        self.run(
            "INSERT INTO rooms VALUES (?1, ?2) ON CONFLICT DO UPDATE SET state = ?2",
            (id, room.to_text()),
        )?;
        self.run(
            "INSERT INTO room_use VALUES (?1, ?2, ?3)
             ON CONFLICT DO UPDATE SET day = ?2, games = ?3 WHERE day <> ?2 OR games <> ?3",
            (id, today(), room.games().max(1)),
        )?;
        if let Some(record) = room.finished_game() {
            self.run(
                "INSERT OR IGNORE INTO finished_games VALUES (?, ?, ?)",
                (id, room.games(), record.to_line()),
            )?;
        }
        Ok(())
    }

    /// Stores the `hash` of a key to a room. A key without a `side` is an invitation.
    pub fn add_key(&self, hash: &str, room: &str, side: Option<Side>) -> Stored<()> {
        self.run(
            "INSERT INTO room_keys VALUES (?, ?, ?)",
            (hash, room, side.map(u8::from)),
        )
        .map(drop)
    }

    /// The room and the side of the key with this `hash`.
    pub fn key(&self, hash: &str) -> Stored<Option<(String, Option<Side>)>> {
        self.first(
            "SELECT room, side FROM room_keys WHERE hash = ?",
            [hash],
            |row| {
                let side: Option<u8> = row.get(1)?;
                Ok((row.get(0)?, side.and_then(|side| side.try_into().ok())))
            },
        )
    }

    /// The number of games in all rooms. A room whose first game has yet to begin counts as one
    /// game.
    pub fn games_in_rooms(&self) -> Stored<u64> {
        let sum = self.first("SELECT total(games) FROM room_use", [], |row| {
            row.get::<_, f64>(0)
        })?;
        Ok(sum.unwrap_or(0.0) as u64)
    }

    /// Deletes the room that has lain longest, if it has lain more than `days` and is not the
    /// `spared` room. Returns the number of its games.
    pub fn delete_oldest_room(&self, days: u32, spared: &str) -> Stored<u64> {
        let sql =
            "SELECT room, games FROM room_use WHERE day < ? AND room <> ? ORDER BY day LIMIT 1";
        let oldest: Option<(String, u32)> =
            self.first(sql, (today().saturating_sub(days), spared), |row| {
                row.try_into()
            })?;
        let Some((id, games)) = oldest else {
            return Ok(0);
        };
        self.run("DELETE FROM rooms WHERE id = ?", [id])?;
        Ok(games.into())
    }
}

/// So few lines are read at once that no move waits long for the store.
const LINES_AT_ONCE: u32 = 20;

/// Which lines of records are meant: all of the ladder's, one bot's games on the ladder, or the
/// finished games of a room.
#[derive(Clone)]
pub(crate) enum Lines {
    Ladder,
    OfBot(String),
    OfRoom(String),
}

impl Tables<'_> {
    pub fn append(&self, entry: &Entry) -> Stored<()> {
        let Entry::Game(record) = entry else {
            return self
                .run("INSERT INTO entries (line) VALUES (?)", [entry.to_line()])
                .map(drop);
        };
        let game = record.origin.as_ref().map(|origin| origin.number as i64);
        self.run(
            "INSERT INTO entries (game, line) VALUES (?, ?)",
            (game, record.to_line()),
        )?;
        for side in Side::BOTH {
            self.run(
                "INSERT INTO ladder_players VALUES (?, ?)",
                (&record.names[side], game),
            )?;
        }
        Ok(())
    }

    pub fn check_exists(&self, which: &Lines) -> Stored<()> {
        let is_an_anchor = |name| matches!(Contestant::named(name), Contestant::Level(_));
        match which {
            Lines::OfRoom(id) => self.room(id).map(drop),
            Lines::OfBot(name)
                if !is_an_anchor(name) && self.bots()?.iter().all(|(known, _)| known != name) =>
            {
                Err(ArenaError::NoSuchBot(name.clone()))
            }
            Lines::OfBot(_) | Lines::Ladder => Ok(()),
        }
    }

    /// The next few lines, each with the place from which to go on. The first lines are `after` 0.
    pub fn lines(&self, which: &Lines, after: i64) -> Stored<Vec<(i64, String)>> {
        let (sql, name) = match which {
            Lines::Ladder => (
                "SELECT id, line FROM entries WHERE id > ?2 ORDER BY id LIMIT ?3",
                "",
            ),
            Lines::OfBot(name) => (
                "SELECT game, line FROM ladder_players JOIN entries USING (game)
                 WHERE name = ?1 AND game > ?2 ORDER BY game LIMIT ?3",
                name.as_str(),
            ),
            Lines::OfRoom(id) => (
                "SELECT number, line FROM finished_games WHERE room = ?1 AND number > ?2 ORDER BY number LIMIT ?3",
                id.as_str(),
            ),
        };
        self.all(sql, (name, after, LINES_AT_ONCE), |row| row.try_into())
    }

    /// Up to `most` of a bot's games on the ladder with numbers below `before`, the latest first.
    pub fn games_of(&self, name: &str, before: u32, most: u32) -> Stored<Vec<String>> {
        let sql = "SELECT line FROM ladder_players JOIN entries USING (game)
                   WHERE name = ? AND game < ? ORDER BY game DESC LIMIT ?";
        self.all(sql, (name, before, most), |row| row.get(0))
    }

    pub fn ladder_game(&self, number: u32) -> Stored<Option<String>> {
        self.first("SELECT line FROM entries WHERE game = ?", [number], |row| {
            row.get(0)
        })
    }
}
