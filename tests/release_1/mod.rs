//! What release 1 offers to programs. Later releases may add to it, so these tests only ever grow.

mod commands;
#[cfg(feature = "tools")]
mod flags;
mod library;
#[cfg(feature = "tools")]
mod records;
#[cfg(feature = "gui")]
mod routes;
#[cfg(feature = "tools")]
mod shape;
