//! Opponent profiles as files. protocol.md describes the format.

mod checksum;
mod format;
mod storage;

#[cfg(all(feature = "tools", any(fuzzing, test)))]
pub(crate) use format::read;
pub use storage::ProfileError;
