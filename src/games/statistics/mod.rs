//! Means, ratings and the sequential test. Battleship has no draws, so a game is one Bernoulli
//! trial, but the two games of a pair depend on each other, and so do those of a series.

mod cholesky;
mod joint;
mod moments;
mod rating;
mod score;
mod series;
#[cfg(test)]
mod simulations;
mod sprt;

#[cfg(any(feature = "fit", all(feature = "tools", test)))]
pub(crate) use cholesky::Cholesky;
pub(crate) use joint::{Encounter, JointRatings};
pub(crate) use moments::Moments;
pub(crate) use rating::Rating;
pub(crate) use score::Score;
pub(crate) use series::OpenSeries;
pub(crate) use sprt::{Sprt, SprtState};
