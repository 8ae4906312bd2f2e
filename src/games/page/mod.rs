//! What the browser board can ask for, and the answers. docs/board.md lists the actions.
//! Whoever carries them to the page is a host.

mod action;
mod analysis_view;
mod answering;
mod config;
mod error;
mod game_view;
mod held_games;
mod record_view;
mod rules_view;
#[cfg(test)]
mod typescript;
mod views;

pub(crate) use action::{Action, Answered, check_up_to_date, read_action, read_cells, read_rules};
pub(crate) use answering::Page;
pub(crate) use error::{ActionError, ErrorView};
pub(crate) use game_view::GameView;
pub(crate) use held_games::{Archive, StoredGame, Storing};
pub(crate) use rules_view::RulesView;
pub(crate) use views::CellView;
