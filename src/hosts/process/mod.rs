//! Engines as child processes.

mod child;
mod groups;
mod link;
mod pipe;

pub(super) use groups::{adopt_orphans, is_shutting_down, shut_down};
