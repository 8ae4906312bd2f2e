//! What the browser board can ask for, and the answers. docs/playing.md lists the actions.
//! Whoever carries them to the page is a host.

mod actions;
mod analysis;
mod config;
mod error;
mod held_games;
mod views;

pub(crate) use actions::Page;
pub(crate) use held_games::Archive;
