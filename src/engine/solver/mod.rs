//! From a position and a weight for each placement: how many layouts fit, where their ships lie,
//! and a random one of them. docs/solver.md explains the methods.

// What every method is given, and gives back.
mod budget;
mod contradiction;
mod demand;
mod group;
mod numbers;
mod portion;
mod problem;
mod reservoir;
mod symmetry;

// The methods.
mod branching;
mod finding;
mod repair;
mod sampling;
mod summing;
mod sweep;

// The choice between the methods.
mod counting;
mod drawing;

#[cfg(test)]
mod tests;

pub use numbers::Count;

pub(crate) use budget::{Budget, Interrupt, MILLISECOND, OutOfBudget};
pub(crate) use contradiction::Contradiction;
pub(crate) use counting::{Solver, draw_many, sample};
pub(crate) use drawing::Draws;
pub(crate) use finding::{PROOF_STEPS, culprits, find_layout, list_layouts};
#[cfg(not(target_family = "wasm"))]
pub(crate) use numbers::forbid_avx2;
pub(crate) use numbers::{Chunk, Grid, PlacementMap, Plane, Planes, vectorised};
pub(crate) use problem::{Problem, Tally};
pub(crate) use sampling::{RandomLayouts, Sample};
pub(crate) use summing::WeightedLayout;
pub(crate) use sweep::SystematicSample;
