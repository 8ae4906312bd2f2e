//! Small things that the tools share.

mod moments;
mod text_file;

use std::io::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};

use console::{Alignment, measure_text_width, pad_str};
use indicatif::{ProgressBar, ProgressStyle};
pub(crate) use moments::Moments;
use sha2::{Digest, Sha256};
pub(crate) use text_file::read_lines;

use crate::engine::text::join;

/// Why a tool could not do its job.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    /// The command line asks for something that makes no sense.
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Other(String),
    /// Standard input or output failed. Errors on files go through [`Failure::at`].
    #[error(transparent)]
    Terminal(#[from] std::io::Error),
}

impl Failure {
    pub fn other(cause: impl std::fmt::Display) -> Failure {
        Failure::Other(cause.to_string())
    }

    pub fn at(path: &std::path::Path, cause: impl std::fmt::Display) -> Failure {
        Failure::Other(format!("{}: {cause}", path.display()))
    }
}

impl From<crate::engine::player::Error> for Failure {
    fn from(error: crate::engine::player::Error) -> Failure {
        Failure::other(error)
    }
}

/// A seed for one `purpose` in one game. The hash is one-way, so it tells nothing of any other.
pub(crate) fn derive_seed(seed: u64, purpose: &str, game: u64) -> u64 {
    fingerprint(&format!("{seed} {purpose} {game}"))
}

pub(crate) fn fingerprint(text: &str) -> u64 {
    Sha256::digest(text)
        .iter()
        .take(8)
        .fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// A bar on standard error, which stays hidden unless that is a terminal.
pub(crate) fn progress_bar(games: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left  {msg}");
    ProgressBar::new(games).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// A line on standard error. Unlike `eprintln!` it does not panic if that is closed.
pub(crate) fn warn(message: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{message}");
}

/// Lines with the columns aligned: to the right, except for those in `left`.
pub(crate) fn table<const N: usize>(rows: &[[String; N]], left: &[usize]) -> Vec<String> {
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter()
            .map(|row| measure_text_width(&row[column]))
            .max()
            .unwrap_or(0)
    });
    let align = |column| {
        if left.contains(&column) {
            Alignment::Left
        } else {
            Alignment::Right
        }
    };
    let line = |row: &[String; N]| {
        join(
            (0..N).map(|column| pad_str(&row[column], widths[column], align(column), None)),
            "  ",
        )
        .trim_end()
        .to_owned()
    };
    rows.iter().map(line).collect()
}

/// A panic elsewhere is no reason to stop using what it had locked.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
