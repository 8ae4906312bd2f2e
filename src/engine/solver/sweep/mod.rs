//! Counts many ships, under any touch rule, by sweeping the cells in order.
//!
//! A node is a free cell with the pattern of cells ahead that are blocked. Under it lies a vector
//! with a lane for each combination of ships used so far. [`graph`] finds the nodes, [`backward`]
//! counts the ways to finish from each, and [`forward`] turns those into a heat map or a layout.

mod backward;
mod forward;
mod graph;
mod plan;

pub(super) use backward::Sweep;
