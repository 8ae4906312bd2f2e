//! Means, ratings and the sequential test. Battleship has no draws, so a game is one Bernoulli
//! trial, but the two games of a pair depend on each other, and so do the games of a series.

mod joint;
mod moments;
mod rating;
#[cfg(test)]
mod simulations;
mod sprt;

#[cfg(any(feature = "fit", all(feature = "tools", test)))]
pub(crate) use joint::Cholesky;
pub(crate) use joint::{Encounter, JointRatings};
pub(crate) use moments::{Moments, OpenSeries};
pub(crate) use rating::{Rating, Score};
pub(crate) use sprt::{Sprt, SprtState};
