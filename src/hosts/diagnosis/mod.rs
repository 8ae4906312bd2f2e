//! Why a bot loses, from all of its games.

mod aim;
mod dossier;
mod examiner;
mod hiding;
mod pictures;
mod progress;
mod wording;

pub(super) use aim::NamedGame;
pub(super) use dossier::{Diagnosis, NAMED_FAILURES};
pub(super) use examiner::Examiner;
pub(super) use pictures::Shares;
