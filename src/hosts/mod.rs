//! The outer ring: all that touches the operating system.

// Each module uses only those that are listed before it.
#[cfg(not(target_family = "wasm"))]
pub(crate) mod system;
#[cfg(target_family = "wasm")]
mod wasm;

mod constructors;

#[cfg(not(target_family = "wasm"))]
pub(crate) mod stdio;

#[cfg(feature = "tools")]
mod failure;
#[cfg(feature = "tools")]
mod output;
#[cfg(feature = "tools")]
mod process;

#[cfg(feature = "tools")]
mod files;

#[cfg(feature = "tools")]
mod lab;
#[cfg(feature = "tools")]
mod referee;
#[cfg(feature = "gui")]
mod server;
#[cfg(feature = "tools")]
mod terminal;

#[cfg(feature = "tools")]
mod diagnosis;

#[cfg(feature = "tools")]
mod report;

#[cfg(feature = "gui")]
mod arena;

#[cfg(feature = "tools")]
pub(crate) mod cli;

#[cfg(feature = "python")]
mod python;
