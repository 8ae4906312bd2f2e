//! Looks beyond the likeliest cell. Tables fitted by self-play read [`Features`] of the heat map:
//! a linear score says which shot is best, and two networks how many misses are still to come and
//! what a worse shot costs.

mod entropy;
mod features;
mod hunt;
pub(crate) mod inputs;
mod maps;
pub(crate) mod network;
mod scoring;
mod tables;
mod touching;

pub(crate) use entropy::doubt;
pub(crate) use features::Features;
pub(crate) use maps::ROUNDING;
pub(crate) use scoring::{Aim, CellScore, pick_best};
pub(crate) use touching::is_crowded_and_touching;
