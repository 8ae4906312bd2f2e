//! Engines as child processes.

mod bot_folder;
mod child;
mod grid_link;
mod groups;
mod link;
mod pipe;
mod program;

pub(super) use groups::{adopt_orphans, is_shutting_down, shut_down};
#[cfg(feature = "python")]
pub(super) use program::OWN_COMMAND;
