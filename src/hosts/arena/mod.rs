//! A server for people and bots at other machines, and the program with which a bot joins one.
//! docs/arena.md describes both.

// Each module uses only those that are listed before it.
mod address;
mod priority;
mod secrets;
mod store;
mod wire;

mod invitations;
mod join;
mod rooms;

mod ladder;

mod answering;
mod http;

mod starting;

pub(super) use address::{ListenAddress, USUAL_PORT, read_url};
pub(super) use invitations::{invite, revoke};
pub(super) use join::join;
pub(super) use starting::{ArenaServer, Settings};
pub(super) use wire::Clock;
