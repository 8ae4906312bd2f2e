//! Every action of the arena, with what it takes and what it answers.

use serde::{Deserialize, Serialize};

use super::contestant::Contestant;
use super::ladder_view::{BotView, DiagnosisView, LadderView};
use super::room_view::{RoomView, SeatView};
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
    /// `after` is the number of moves that the page has seen.
    Fire {
        key: String,
        game: u32,
        after: Option<usize>,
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
    /// Ends a game without a winner, or takes back a fleet that waits for a game.
    #[serde(rename = "calloff")]
    CallOff {
        key: String,
        game: u32,
    },
    Rename {
        key: String,
        name: Option<String>,
    },
    /// Asks how the rooms of some seats stand.
    Seats {
        keys: Vec<String>,
    },
    Ladder {},
    /// Asks what the latest games of one version of a bot show.
    Diagnosis {
        name: String,
    },
    /// Asks for a version of a bot with its latest games, or with its games `before` a number.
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
    Start {
        key: String,
    },
    Accept(RoomView),
    Look(RoomView),
    Fire(RoomView),
    Step(RoomView),
    Resign(RoomView),
    Rematch(RoomView),
    #[serde(rename = "calloff")]
    CallOff(RoomView),
    Rename(RoomView),
    /// `null` stands for a key that leads to no seat.
    Seats {
        seats: Vec<Option<SeatView>>,
    },
    Ladder(LadderView),
    Diagnosis(DiagnosisView),
    Bot(BotView),
    Record {
        record: String,
    },
}
