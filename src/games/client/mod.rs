//! Drives an engine through the protocol. Nothing that the engine does can block or crash the caller.

mod dialogue;
mod fault;
mod link;
mod questions;
mod requests;
mod spec;
mod starting;
mod wording;

pub(crate) use dialogue::{Client, Listener, Traffic};
pub(crate) use fault::{Fault, FaultCause};
pub(crate) use link::{Breakage, EXIT_PATIENCE, Launcher, Link, LinkError};
pub(crate) use spec::EngineSpec;
pub(crate) use starting::StartError;
