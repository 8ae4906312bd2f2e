//! The outer ring: all that touches the operating system.

pub(crate) mod stdio;
pub(crate) mod system;

#[cfg(feature = "tools")]
pub(crate) mod cli;
#[cfg(feature = "tools")]
pub(crate) mod client;
#[cfg(feature = "tools")]
pub(crate) mod front;
#[cfg(feature = "gui")]
mod gui;
#[cfg(feature = "tools")]
mod lab;
#[cfg(feature = "tools")]
pub(crate) mod referee;
#[cfg(feature = "tools")]
mod support;
#[cfg(feature = "tools")]
mod terminal;
