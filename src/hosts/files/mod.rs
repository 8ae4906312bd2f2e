//! The files that the tools read and write.

mod archive;
mod log;
mod record_file;
mod saved_game;
mod text_file;

pub(super) use archive::FileArchive;
pub(crate) use archive::usual_file;
pub(super) use log::Log;
pub(super) use record_file::{Recorder, read_record, read_records};
pub(crate) use saved_game::{has_content, read_saved_game, write_saved_game};
pub(super) use text_file::read_lines;
