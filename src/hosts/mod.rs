//! The outer ring: all that touches the operating system.

pub(crate) mod cli;
pub(crate) mod client;
pub(crate) mod front;
#[cfg(feature = "gui")]
mod gui;
mod lab;
pub(crate) mod referee;
mod support;
mod terminal;
