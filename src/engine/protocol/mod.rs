//! UBI, the line protocol that protocol.md describes: a line in, lines out.

mod battleship;
mod command;
mod error;
mod from_text;
mod go;
mod help;
mod info;
mod lines;
mod options;
pub(crate) mod parse;
pub(crate) mod profile_file;
mod read_command;
#[cfg(feature = "games")]
mod read_info;
#[cfg(feature = "games")]
mod read_reply;
mod reply;
mod saved_game;
mod session;
mod show;
mod state;
mod suggest;
#[cfg(test)]
mod tests;
mod tictactoe;
mod verb;
mod write;

pub use from_text::TextError;
pub use profile_file::ProfileError;
pub use session::Session;

#[cfg(not(target_family = "wasm"))]
pub(crate) use {battleship::Watcher, lines::LineReader, reply::Response, session::ReadLine};
#[cfg(any(feature = "games", not(target_family = "wasm")))]
pub(crate) use {command::Command, lines::Line, reply::Reply};
#[cfg(feature = "games")]
pub(crate) use {
    command::{GameResult, MapOf},
    error::CommandError,
    go::Go,
    info::Info,
    lines::{LineError, meant_line},
    options::{OptionName, Setting},
    read_reply::ReplyError,
    verb::Verb,
    write::{Worded, results_line},
};
