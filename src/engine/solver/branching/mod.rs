//! Branches on which ship covers each open hit, then on free ships, until a kernel can count the
//! rest in a few vector passes.
//!
//! Natively each kernel is inlined whole, so that it can be compiled for AVX2. In WebAssembly its
//! stages stay functions of their own, as V8 allocates registers poorly in a very large function.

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
