//! Advice for someone in the middle of a game that is played elsewhere.

mod adviser;
mod notes;
mod objection;

pub(crate) use adviser::{Advice, Adviser};
pub(crate) use notes::Notes;
pub(crate) use objection::Objection;
