//! Why a bot loses, from all of its games.

mod aim;
mod dossier;
mod examiner;
mod hiding;
mod progress;
mod wording;

pub(super) use aim::NamedGame;
pub(super) use dossier::{Diagnosis, NAMED_FAILURES, Shares};
pub(super) use examiner::Examiner;
