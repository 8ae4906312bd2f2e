//! Counts many ships, under any touch rule, by sweeping the cells in order.
//!
//! A node is a free cell with the pattern of cells ahead that are blocked. Under it lies a vector
//! with a lane for each combination of ships used so far. [`graph`] finds the nodes, a backward
//! pass counts the ways to finish from each, and a forward pass turns those into a heat map.

mod graph;
mod passes;
mod plan;

pub(super) use passes::Sweep;

/// A sweep that would need more memory than this gives up.
const MOST_BYTES: usize = 500 << 20;
