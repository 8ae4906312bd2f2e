//! The files that the tools read and write.

mod advice_file;
mod advice_slot;
mod archive;
#[cfg(feature = "gui")]
mod board_games;
mod log;
mod memory_file;
mod record_file;
mod recorder;
mod roster;
mod text_file;

pub(crate) use advice_file::{AdviceFile, has_content};
pub(crate) use advice_slot::AdviceSlot;
pub(super) use archive::FileArchive;
#[cfg(feature = "gui")]
pub(super) use archive::usual_file;
#[cfg(feature = "gui")]
pub(super) use board_games::BoardGames;
pub(super) use log::Log;
pub(super) use memory_file::MemoryFile;
pub(super) use record_file::{count_games, read_distinct, read_record, read_records};
pub(super) use recorder::Recorder;
pub(super) use roster::read_roster;
pub(super) use text_file::read_lines;
