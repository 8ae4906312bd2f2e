//! The files that the tools read and write.

mod advice_file;
mod archive;
mod log;
mod record_file;
mod text_file;

pub(crate) use advice_file::{AdviceFile, has_content};
pub(super) use archive::FileArchive;
pub(super) use log::Log;
pub(super) use record_file::{Recorder, read_record, read_records};
pub(super) use text_file::read_lines;
