//! `dreadfish advise`.

mod dialogue;
mod heat;
mod keeping;
mod pasting;
mod reading;
mod rows;
mod wording;

pub(crate) use dialogue::Consultation;
pub(crate) use keeping::Keeper;
