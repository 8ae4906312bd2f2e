//! Random layouts: a single one for a fleet, or many where there are too many to count.

mod beams;
mod chain;
mod chains;
mod draw;
mod sample;

pub(super) use beams::sample_by_beams;
pub(super) use chains::sample_by_chains;
pub(crate) use draw::RandomLayouts;
pub(crate) use sample::Sample;
