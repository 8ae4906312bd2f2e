//! What a match's records add up to.

mod json;
mod meeting;
mod ranking;
mod standing;
mod sums;

pub(crate) use ranking::{Placing, Ranking};
pub(crate) use standing::{FailureGroup, Failures, GamePlace};
pub(crate) use sums::{Summary, ZERO_LEVEL};
