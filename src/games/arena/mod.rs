//! A person's games against someone at another machine, and what the page is told of them and of the
//! ladder. docs/arena.md lists the actions. The server that stores and carries them is a host.

mod action;
mod contestant;
mod error;
mod ladder_view;
mod planning;
mod room;
mod room_view;

pub(crate) use action::{ArenaAction, ArenaAnswered};
pub(crate) use contestant::{Contestant, split_version, version_name};
pub(crate) use error::ArenaError;
pub(crate) use ladder_view::{
    BotView, DiagnosisView, FinalView, LadderView, Outcome, PlayedView, TableView,
};
pub(crate) use planning::Intent;
pub(crate) use room::Room;
pub(crate) use room_view::{BotState, Company, RoomView, SeatView, ShownRoom, Visitor};
