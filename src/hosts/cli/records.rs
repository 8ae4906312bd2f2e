//! `--record` and `--no-record`, for the front ends.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use super::interrupt;
use crate::hosts::failure::Failure;
use crate::hosts::files::FileArchive;

#[derive(Args)]
pub(super) struct RecordFlags {
    /// Append each game to this file [default: dreadfish/games.jsonl in your data folder]
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Keep no games
    #[arg(long, conflicts_with = "record")]
    pub no_record: bool,
}

impl RecordFlags {
    /// An archive that also stores the games in progress when a signal ends the program, and then
    /// calls `tidy_up`.
    pub fn archive(self, tidy_up: impl Fn() + Send + 'static) -> Result<Arc<FileArchive>, Failure> {
        let archive = Arc::new(match self.record {
            Some(path) => FileArchive::at(path)?,
            None if self.no_record => FileArchive::default(),
            None => FileArchive::usual(),
        });
        let at_signal = Arc::clone(&archive);
        interrupt::exit_after(move || {
            at_signal.keep_unfinished();
            tidy_up();
        })?;
        Ok(archive)
    }
}
