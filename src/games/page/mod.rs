//! What the browser board can ask for, and the answers. docs/board.md lists the actions.
//! Whoever carries them to the page is a host.

mod actions;
mod analysis_view;
mod config;
mod error;
mod game_view;
mod held_games;
mod offered_engine;
mod record_view;
mod request;
mod review_view;
mod rules_view;
mod views;

pub(crate) use actions::Page;
#[cfg(all(feature = "site", target_family = "wasm"))]
pub(crate) use actions::View;
pub(crate) use error::ErrorView;
pub(crate) use held_games::Archive;
