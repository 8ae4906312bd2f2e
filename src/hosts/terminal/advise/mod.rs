//! `dreadfish advise`.

mod dialogue;
mod keeping;
mod pasting;
mod reading;
mod wording;

pub(crate) use dialogue::Consultation;
pub(crate) use keeping::Keeper;
