//! The protocol over a pair of byte streams.

mod inbox;
mod serve;

pub use serve::serve;
