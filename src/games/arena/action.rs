//! Every action of the arena, with what it takes and what it answers.

use serde::{Deserialize, Serialize};

use super::ladder_view::{BotView, LadderView};
use super::room::Contestant;
use super::room_view::RoomView;
use crate::games::page::CellView;

/// A `key` is a seat's key. `game` is a game's number within the room, and keeps a tab that is out
/// of date from acting on a later game.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) enum ArenaAction {
    /// Without an `opponent`, the second seat waits for a friend.
    Start {
        rules: String,
        ships: String,
        name: Option<String>,
        opponent: Option<Contestant>,
    },
    /// The friend chooses the `key`, so that a lost answer cannot lose the seat.
    Accept {
        invitation: String,
        key: String,
        ships: String,
        name: Option<String>,
    },
    /// This `key` may also be an invitation, or the room's id.
    Look {
        key: String,
    },
    Fire {
        key: String,
        game: u32,
        cells: Vec<CellView>,
    },
    /// Has an engine make its move.
    Step {
        key: String,
    },
    Resign {
        key: String,
        game: u32,
    },
    /// `ships` is the fleet for the game that follows `game`.
    Rematch {
        key: String,
        game: u32,
        ships: String,
    },
    Ladder {},
    /// Asks for a bot's latest games, or for its games `before` a number.
    Bot {
        name: String,
        before: Option<u32>,
    },
    /// Asks for the record of a game of the ladder.
    Record {
        game: u32,
    },
}

/// The answer to the action of the same name. The name is only there for the page's types.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(not(test), serde(untagged))]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum ArenaAnswered {
    Start { key: String },
    Accept(RoomView),
    Look(RoomView),
    Fire(RoomView),
    Step(RoomView),
    Resign(RoomView),
    Rematch(RoomView),
    Ladder(LadderView),
    Bot(BotView),
    Record { record: String },
}

impl ArenaAction {
    pub fn is_about_the_ladder(&self) -> bool {
        matches!(
            self,
            ArenaAction::Ladder {} | ArenaAction::Bot { .. } | ArenaAction::Record { .. }
        )
    }
}
