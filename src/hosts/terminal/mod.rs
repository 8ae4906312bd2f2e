//! The front end in the terminal: a game, advice, a replay and a review.

mod advise;
mod boards;
mod keyboard;
mod locale;
mod new_game;
mod play;
mod prompt;
mod recorded;
pub(super) mod tictactoe;

pub(super) use advise::{Consultation, Keeper};
pub(super) use boards::fleet_picture;
pub(super) use keyboard::{TypedCommands, terminal_restorer};
pub(super) use locale::locale_language;
pub(super) use new_game::NewGame;
pub(super) use play::play_on;
pub(super) use prompt::Prompt;
pub(super) use recorded::{ReviewParts, print_replay, print_review};
