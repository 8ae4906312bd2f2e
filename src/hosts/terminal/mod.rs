//! The front end in the terminal: a game, a replay and a review.

mod boards;
pub(crate) mod play;
mod prompt;
pub(crate) mod recorded;
pub(crate) mod three_in_a_row;

pub(crate) use prompt::Prompt;
