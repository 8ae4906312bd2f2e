//! Counts many ships, under any touch rule, by sweeping the cells in order.
//!
//! A node is a free cell with the pattern of cells ahead that are blocked. Under it lies a vector
//! with a lane for each combination of ships used so far. [`graph`] finds the nodes, [`passes`]
//! counts the ways to finish from each node and turns them into a heat map, and [`drawing`] turns
//! them into layouts.

mod drawing;
mod graph;
mod halves;
mod passes;
mod plan;

pub(crate) use drawing::SystematicSample;
pub(super) use halves::Sweeper;
pub(super) use passes::Sweep;
