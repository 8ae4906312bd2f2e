//! A server for people and bots at other machines, and the program with which a bot joins one.
//! docs/arena.md describes both.

// Each module uses only those that are listed before it.
mod address;
mod calls;
mod log;
mod names;
mod priority;
mod secrets;
mod store;
mod wire;

mod hosting;
mod join;
mod rooms;

mod ladder;

mod answering;
mod http;

mod starting;

pub(super) use address::{ListenAddress, USUAL_PORT, read_url};
pub(super) use hosting::Hosting;
pub(super) use join::{Joining, join};
#[cfg(any(feature = "fit", test))]
pub(super) use ladder::anchors;
pub(super) use starting::{ArenaServer, Settings};
pub(super) use wire::Clock;
