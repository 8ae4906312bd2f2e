//! Why a bot loses, from all of its games.

mod aim;
mod dossier;
mod examiner;
mod hiding;
mod pictures;
mod wording;

pub(super) use dossier::Diagnosis;
pub(super) use examiner::Examiner;
pub(super) use pictures::Shares;
