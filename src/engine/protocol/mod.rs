//! UBI, the line protocol that protocol.md describes: a line in, lines out.

mod command;
mod error;
mod help;
mod lines;
mod options;
pub(crate) mod parse;
pub(crate) mod profile_file;
#[cfg(feature = "games")]
mod read_reply;
mod reply;
mod session;
mod show;
#[cfg(test)]
mod tests;
mod tictactoe;

pub(crate) use command::Command;
#[cfg(feature = "games")]
pub(crate) use error::CommandError;
pub(crate) use lines::{Line, LineReader};
pub(crate) use reply::Reply;
pub(crate) use session::Session;
#[cfg(feature = "games")]
pub(crate) use {
    command::{Go, Verb},
    lines::LineError,
    options::{OptionName, Setting},
    read_reply::ReplyError,
    reply::Info,
};
