//! `dreadfish advise`.

mod dialogue;
mod heat;
mod pasting;
mod wording;

pub(crate) use dialogue::Consultation;
