//! Drives an engine through the protocol. Nothing the engine does can block or crash the caller.

mod abilities;
mod dialogue;
mod fault;
mod grid;
mod link;
mod spec;
mod starting;
mod stderr;

pub(crate) use abilities::{Abilities, settle_names};
pub(crate) use dialogue::{Client, Listener, Traffic};
pub(crate) use fault::{Fault, FaultCause};
pub(crate) use grid::GridBot;
pub(crate) use link::{Breakage, EXIT_PATIENCE, Exchange, LaunchError, Launcher, Link};
pub(crate) use spec::{BotFormat, EngineSpec, SpecError};
pub(crate) use starting::StartError;
pub(crate) use stderr::{LastWords, MOST_UNTAKEN, StderrLines};
