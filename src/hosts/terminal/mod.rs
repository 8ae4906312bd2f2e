//! The front end in the terminal: a game, advice, a replay and a review.

mod advise;
mod aiming;
mod boards;
mod keyboard;
mod locale;
mod narration;
mod new_game;
mod placing;
mod play;
mod prompt;
mod recorded;
pub(super) mod tictactoe;
mod typing;

pub(super) use advise::{Consultation, Keeper};
pub(super) use boards::fleet_picture;
pub(super) use keyboard::terminal_restorer;
pub(super) use locale::locale_language;
pub(super) use new_game::NewGame;
pub(super) use play::play_on;
pub(super) use prompt::Prompt;
pub(super) use recorded::{ReviewParts, print_replay, print_review};
pub(super) use typing::TypedCommands;
