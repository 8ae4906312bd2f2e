//! A person's games against someone at another machine, and what the page is told of them.
//! docs/arena.md lists the actions. The server that stores and carries them is a host.

mod action;
mod error;
mod ladder_view;
mod planning;
mod room;
mod room_view;

pub(crate) use action::{ArenaAction, ArenaAnswered};
pub(crate) use error::ArenaError;
pub(crate) use ladder_view::{BotView, LadderView, PlayedView, TableView};
pub(crate) use room::{Contestant, Plan, Room};
pub(crate) use room_view::{RoomView, Visitor};
