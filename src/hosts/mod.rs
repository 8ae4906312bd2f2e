//! The outer ring: all that touches the operating system.

// Each module uses only those that are listed before it.
pub(crate) mod system;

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
pub(crate) mod cli;
