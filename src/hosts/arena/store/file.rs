//! The SQLite file: opening it, running statements on it, and getting them to the disk.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard};

use rusqlite::{Connection, OptionalExtension, Params, TransactionBehavior};

use crate::engine::host::lock;
use crate::games::arena::ArenaError;
use crate::hosts::failure::{AnyError, Failure};

const FILE: &str = "arena.sqlite";
/// What makes each version of the store from the one before it.
const VERSIONS: [&str; 2] = [include_str!("version-1.sql"), include_str!("version-2.sql")];

pub(crate) type Stored<T> = Result<T, ArenaError>;

fn failed(error: rusqlite::Error) -> ArenaError {
    ArenaError::Storage(error.into())
}

/// The open SQLite file. Several programs may have it open, so that bots can be invited while the
/// server runs.
pub(crate) struct Store {
    connection: Mutex<Connection>,
    /// SQLite's write-ahead log. A commit is in it at once, and outlasts a power cut once it is flushed.
    log: Mutex<File>,
    /// How many transactions have changed something, and how many of those are on the disk.
    commits: AtomicU64,
    flushed: AtomicU64,
}

/// The store, for one thread at a time.
pub(crate) struct Tables<'a>(MutexGuard<'a, Connection>, &'a AtomicU64);

impl From<ArenaError> for Failure {
    fn from(error: ArenaError) -> Failure {
        Failure::other(error)
    }
}

impl Store {
    pub fn open(folder: &Path) -> Result<Store, Failure> {
        make_private_folder(folder).map_err(|error| Failure::in_file(folder, error))?;
        let path = folder.join(FILE);
        let connection = connect(&path).map_err(|cause| Failure::in_file(&path, cause))?;
        let path = PathBuf::from(format!("{}-wal", connection.path().unwrap_or_default()));
        let log = File::options()
            .write(true)
            .open(&path)
            .map_err(|error| Failure::in_file(&path, error))?;
        Ok(Store {
            connection: Mutex::new(connection),
            log: Mutex::new(log),
            commits: AtomicU64::new(0),
            flushed: AtomicU64::new(0),
        })
    }

    pub fn exists_in(folder: &Path) -> bool {
        folder.join(FILE).exists()
    }

    /// The file that an arena keeps locked while it runs.
    pub fn lock_in(folder: &Path) -> PathBuf {
        folder.join("arena.lock")
    }

    pub fn tables(&self) -> Tables<'_> {
        Tables(lock(&self.connection), &self.commits)
    }

    pub fn is_on_the_disk(&self) -> bool {
        self.flushed.load(Ordering::SeqCst) >= self.commits.load(Ordering::SeqCst)
    }

    /// Waits until all commits so far are on the disk. SQLite would flush each commit with the store
    /// locked. Here the commits that are made during one flush share the next.
    pub fn sync(&self) -> Stored<()> {
        let wanted = self.commits.load(Ordering::SeqCst);
        let log = lock(&self.log);
        if self.flushed.load(Ordering::SeqCst) < wanted {
            let commits = self.commits.load(Ordering::SeqCst);
            log.sync_data()
                .map_err(|error| ArenaError::Storage(error.into()))?;
            self.flushed.store(commits, Ordering::SeqCst);
        }
        Ok(())
    }

    /// Moves all of the log into the file, and lets nothing be written any more.
    pub fn close(&self) -> Stored<()> {
        let tables = self.tables();
        let outcome = tables.0.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
        std::mem::forget(tables);
        outcome.map_err(failed)
    }

    /// Writes the store as it is now into a new file, or leaves no file.
    pub fn copy_to(&self, path: &Path) -> Result<(), AnyError> {
        let copy = private_file()
            .create_new(true)
            .open(path)
            .map_err(|error| match error.kind() {
                io::ErrorKind::AlreadyExists => {
                    "a backup never replaces a file; choose a new name".into()
                }
                _ => AnyError::from(error),
            })?;
        let write = || -> Result<(), AnyError> {
            // SQLite would take a relative path that starts with `file:` for a URI.
            let absolute = std::path::absolute(path)?;
            self.tables().run(
                "VACUUM INTO ?",
                [absolute.to_str().ok_or("the path is not UTF-8")?],
            )?;
            Ok(copy.sync_all()?)
        };
        write().inspect_err(|_| drop(fs::remove_file(path)))
    }
}

fn private_file() -> fs::OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true);
    options
}

/// Makes a folder that only its owner can read, as it will hold the fleets of games in progress.
fn make_private_folder(folder: &Path) -> std::io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

fn connect(path: &Path) -> Result<Connection, AnyError> {
    private_file().create(true).open(path)?;
    let mut connection = Connection::open(path)?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let version: u32 = transaction.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let latest = VERSIONS.len();
    let steps = VERSIONS.get(version as usize..);
    let steps = steps.ok_or_else(|| {
        format!("this release reads stores of versions 1 to {latest}, not {version}")
    })?;
    steps
        .iter()
        .try_for_each(|step| transaction.execute_batch(step))?;
    transaction.commit()?;
    // The query opens the log.
    connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; SELECT * FROM ladder")?;
    connection.set_prepared_statement_cache_capacity(64);
    Ok(connection)
}

impl Tables<'_> {
    /// Makes all of the `changes`, or none.
    pub fn atomically<T, E: From<ArenaError>>(
        &self,
        changes: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        let changed_before = self.0.total_changes();
        let transaction =
            rusqlite::Transaction::new_unchecked(&self.0, TransactionBehavior::Immediate)
                .map_err(failed)?;
        let outcome = changes()?;
        transaction.commit().map_err(failed)?;
        self.1.fetch_add(
            (self.0.total_changes() > changed_before).into(),
            Ordering::SeqCst,
        );
        Ok(outcome)
    }

    /// Runs a statement, and returns how many rows it has changed.
    pub(super) fn run(&self, sql: &str, values: impl Params) -> Stored<usize> {
        self.0
            .prepare_cached(sql)
            .and_then(|mut statement| statement.execute(values))
            .map_err(failed)
    }

    pub(super) fn first<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: fn(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Stored<Option<T>> {
        let mut statement = self.0.prepare_cached(sql).map_err(failed)?;
        statement.query_row(values, read).optional().map_err(failed)
    }

    pub(super) fn all<T>(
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
