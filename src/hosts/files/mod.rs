//! The files that the tools read and write.

mod advice_file;
mod archive;
#[cfg(feature = "gui")]
mod board_games;
mod log;
mod memory_file;
mod record_file;
mod roster;
mod text_file;

pub(crate) use advice_file::{AdviceFile, AdviceSlot, has_content};
pub(super) use archive::FileArchive;
#[cfg(feature = "gui")]
pub(super) use archive::usual_file;
#[cfg(feature = "gui")]
pub(super) use board_games::BoardGames;
pub(super) use log::Log;
pub(super) use memory_file::MemoryFile;
pub(super) use record_file::{Recorder, count_games, read_distinct, read_record, read_records};
#[cfg(feature = "gui")]
pub(super) use roster::read_names;
pub(super) use roster::read_roster;
pub(super) use text_file::read_lines;
