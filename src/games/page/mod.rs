//! What the browser board can ask for, and the answers. docs/board.md lists the actions.
//! Whoever carries them to the page is a host.

mod action;
mod analysis_view;
mod answering;
mod config;
mod error;
mod game_view;
mod held_games;
mod offered_engine;
mod position_view;
mod record_view;
mod request;
mod review_view;
mod rules_view;
#[cfg(test)]
mod typescript;
mod views;

pub(crate) use action::Action;
#[cfg(all(feature = "site", target_family = "wasm"))]
pub(crate) use action::Answered;
pub(crate) use answering::Page;
pub(crate) use error::{ActionError, ErrorView};
#[cfg(feature = "gui")]
pub(crate) use held_games::StoredGame;
pub(crate) use held_games::{Archive, Storing};
