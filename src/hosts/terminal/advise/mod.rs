//! `dreadfish advise`.

mod dialogue;
mod heat;
mod keeping;
mod pasting;
mod reading;
mod wording;

pub(crate) use dialogue::Consultation;
