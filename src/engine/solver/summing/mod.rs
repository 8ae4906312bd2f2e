//! Counts, samples and finds layouts whose ships must pay a debt together.
//!
//! [`walk`] visits every layout. [`beam`] takes a fair sample of them: it lays the ships one after
//! another, up a [`ladder`] whose [`outlook`] says how well those to come could pay the rest.

mod beam;
mod catalogue;
mod ladder;
mod ledger;
mod outlook;
mod tilt;
mod walk;

pub(crate) use beam::WeightedLayout;
pub(super) use ladder::Ladder;
pub(super) use walk::{count_paying, draw_paying, first_paying};
