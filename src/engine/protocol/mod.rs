//! UBI, the line protocol that protocol.md describes: its commands and replies, and the loop that serves them.

mod command;
mod help;
mod inbox;
mod lines;
pub(crate) mod parse;
pub(crate) mod profile_file;
mod reply;
mod serve;
mod session;
mod show;
mod suggest;
mod three_in_a_row;

pub(crate) use command::{Command, Go};
#[cfg(feature = "tools")]
pub(crate) use lines::{Line, LineReader};
pub(crate) use reply::{Info, Reply};
pub use serve::serve;
#[cfg(feature = "tools")]
pub(crate) use session::Session;
