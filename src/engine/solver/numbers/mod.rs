//! The numbers that the methods work with, and the vector arithmetic on them.

mod count;
mod grid;
mod placements;
mod simd;

pub use count::Count;

pub(crate) use grid::{Chunk, Grid, Plane, Planes};
pub(crate) use placements::PlacementMap;
#[cfg(not(target_family = "wasm"))]
pub(crate) use simd::forbid_avx2;
pub(crate) use simd::vectorised;
pub(super) use simd::{BLOCK, Block, Number};
