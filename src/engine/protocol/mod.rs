//! UBI, the line protocol that protocol.md describes: a line in, lines out.

mod battleship;
mod boards;
mod command;
mod error;
mod from_text;
mod help;
mod lines;
mod options;
pub(crate) mod parse;
pub(crate) mod profile_file;
mod read_command;
#[cfg(feature = "games")]
mod read_reply;
mod reply;
mod saved_game;
mod session;
#[cfg(test)]
mod tests;
mod tictactoe;
mod verb;
mod write;

pub use from_text::TextError;
pub use profile_file::ProfileError;
pub use session::Session;

#[cfg(not(target_family = "wasm"))]
pub(crate) use battleship::Watcher;
#[cfg(any(feature = "games", not(target_family = "wasm")))]
pub(crate) use command::Command;
#[cfg(feature = "games")]
pub(crate) use command::{GameResult, Go, MapOf};
#[cfg(feature = "games")]
pub(crate) use error::CommandError;
#[cfg(any(feature = "games", not(target_family = "wasm")))]
pub(crate) use lines::Line;
#[cfg(not(target_family = "wasm"))]
pub(crate) use lines::LineReader;
#[cfg(feature = "games")]
pub(crate) use lines::{LineError, meant_line};
#[cfg(feature = "games")]
pub(crate) use options::{OptionName, Setting};
#[cfg(feature = "games")]
pub(crate) use read_reply::ReplyError;
#[cfg(feature = "games")]
pub(crate) use reply::Info;
#[cfg(any(feature = "games", not(target_family = "wasm")))]
pub(crate) use reply::Reply;
#[cfg(not(target_family = "wasm"))]
pub(crate) use reply::Response;
#[cfg(not(target_family = "wasm"))]
pub(crate) use session::ReadLine;
#[cfg(feature = "games")]
pub(crate) use verb::Verb;
#[cfg(feature = "games")]
pub(crate) use write::{Worded, results_line};
