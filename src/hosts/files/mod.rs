//! The files that the tools read and write.

mod advice_file;
mod archive;
mod log;
mod memory_file;
mod record_file;
mod recorder;
mod roster;
mod text_file;

pub(crate) use advice_file::{AdviceFile, has_content};
pub(super) use archive::FileArchive;
pub(super) use log::Log;
pub(super) use memory_file::MemoryFile;
pub(super) use record_file::{count_games, read_distinct, read_record, read_records};
pub(super) use recorder::Recorder;
pub(super) use roster::read_roster;
pub(super) use text_file::read_lines;
