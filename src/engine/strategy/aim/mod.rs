//! Looks beyond the likeliest cell. Tables fitted by self-play read [`Features`] of the heat map:
//! a linear score says which shot is best, and two networks how many misses are still to come and
//! what a worse shot costs.

mod features;
pub(crate) mod inputs;
mod maps;
pub(crate) mod network;
mod scoring;

pub(crate) use features::Features;
pub(crate) use maps::{ROUNDING, doubt};
pub(crate) use scoring::{
    Aim, CellScore, has_shapes_and_singles_apart, is_crowded_and_touching, pick_best,
};
