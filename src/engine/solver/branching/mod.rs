//! Branches on which ship covers each open hit, then on free ships, until a kernel can count the
//! rest in a few vector passes.

mod boxes;
mod forest;
mod free_ships;
mod kernels;
mod pairwise;
mod rings;
mod tree;

pub(super) use kernels::{Kernels, Leaves};
#[cfg(all(test, feature = "tools"))]
pub(super) use pairwise::{CROWDING, Crowding};
pub(super) use tree::Tree;
