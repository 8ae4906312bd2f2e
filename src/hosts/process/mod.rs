//! Engines as child processes.

mod bot_folder;
mod child;
mod grid_link;
mod groups;
mod link;
mod pipe;

#[cfg(feature = "python")]
pub(super) use child::OWN_COMMAND;
pub(super) use groups::{adopt_orphans, is_shutting_down, shut_down};
