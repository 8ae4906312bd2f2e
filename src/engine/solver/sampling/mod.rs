//! Random layouts: a single one for a fleet, or many where there are too many to count.

mod chain;
mod draw;
mod sample;

pub(crate) use draw::RandomLayouts;
pub(crate) use sample::sample;
