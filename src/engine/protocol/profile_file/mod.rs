//! Opponent profiles as files. protocol.md describes the format.

mod checksum;
mod format;
mod storage;

#[cfg(any(feature = "python", all(feature = "tools", any(fuzzing, test))))]
pub(crate) use format::read;
#[cfg(feature = "python")]
pub(crate) use format::write;
pub use storage::ProfileError;
