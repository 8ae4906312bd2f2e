//! The front end in the terminal: a game, a replay and a review.

mod aiming;
mod boards;
mod locale;
mod narration;
mod placing;
mod play;
mod prompt;
mod recorded;
pub(super) mod tictactoe;

pub(super) use locale::locale_language;
pub(super) use play::TerminalGame;
pub(super) use prompt::Prompt;
pub(super) use recorded::{print_replay, print_review};
