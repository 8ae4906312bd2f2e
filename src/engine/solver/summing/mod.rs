//! Counts, samples and finds layouts whose ships must pay a debt together.
//!
//! Ships are laid one after another, up a [`ladder`]. Its [`outlook`] says how well the ships
//! still to come could pay the rest if they never clashed. [`walk`] visits every layout that the
//! outlook leaves open, and [`beam`] a fair sample of them.

mod beam;
mod ladder;
mod ledger;
mod outlook;
mod tilt;
mod walk;

pub(super) use ladder::Ladder;
