//! All that an arena keeps, in one SQLite file. A change is in the file before it is acknowledged.

mod bots;
mod entries;
mod rooms;

use std::fs;
use std::path::Path;
use std::sync::{Mutex, MutexGuard};

use rusqlite::{Connection, OptionalExtension, Params, TransactionBehavior};

pub(super) use self::entries::Lines;
use crate::engine::host::lock;
use crate::games::arena::ArenaError;
use crate::hosts::failure::{AnyError, Failure};

const FILE: &str = "arena.sqlite";
const VERSION: u32 = 1;

pub(super) type Stored<T> = Result<T, ArenaError>;

fn failed(error: rusqlite::Error) -> ArenaError {
    ArenaError::Storage(error.into())
}

/// Several programs may have it open, so that bots can be invited while the server runs.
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

/// It holds the fleets of games in progress.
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
    /// All of `changes` are made, or none.
    pub fn atomically<T>(&self, changes: impl FnOnce() -> Stored<T>) -> Stored<T> {
        let transaction =
            rusqlite::Transaction::new_unchecked(&self.0, TransactionBehavior::Immediate)
                .map_err(failed)?;
        let outcome = changes()?;
        transaction.commit().map_err(failed)?;
        Ok(outcome)
    }

    /// Returns the rows that it has changed.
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
