//! Means, ratings and the sequential test. Battleship has no draws, so a game is one Bernoulli trial.

mod moments;
mod rating;
mod sprt;

pub(crate) use moments::Moments;
pub(crate) use rating::Rating;
pub(crate) use sprt::{Sprt, SprtState};
