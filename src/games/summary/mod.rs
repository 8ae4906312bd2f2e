//! What a match's records add up to.

mod effort;
mod failures;
mod json;
mod meeting;
mod ranking;
mod standing;
mod sums;

pub(crate) use failures::{FailureGroup, Failures, GamePlace};
pub(crate) use ranking::{Placing, Ranking};
pub(crate) use sums::{Summary, ZERO_LEVEL};
