//! A room as one visitor may see it. Nothing else of a room reaches a page.

use serde::Serialize;

use super::room::Room;
use crate::games::language::Phrase;
use crate::games::page::{GameView, RulesView};
use crate::games::side::{BySide, Side};

/// News has only so many moves. A whole history with every change would be most of an arena's work.
const MOVES_IN_NEWS: usize = 3;

/// What a visitor is, by the key that they have shown.
#[derive(Clone)]
pub(crate) enum Visitor {
    /// The holder of a seat, with the invitation that they may pass on.
    Seated(Side, String),
    Invited,
    Spectator,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RoomView {
    /// The key for spectators.
    id: String,
    /// Of two views, the one with the higher revision is the later.
    revision: u32,
    /// `null` once there is a `game`, which has the rules.
    rules: Option<RulesView>,
    /// The visitor's seat.
    side: Option<Side>,
    /// The key for a friend, while the second seat is free.
    invitation: Option<String>,
    /// Whether the visitor's key is the invitation, though the seat may have been taken.
    invited: bool,
    /// What to call whoever has each seat. `null` for a seat that is free.
    titles: BySide<Option<Phrase>>,
    wins: BySide<u32>,
    /// Who has placed a fleet for the next game.
    ready: BySide<bool>,
    /// Whether the second seat is an engine's, whose moves come by `step`.
    engine: bool,
    /// Whether the engine has yet to say what it does.
    thinking: bool,
    /// The number of the latest game, from 1.
    number: u32,
    game: Option<GameView>,
    /// How many moves are left out at the start of the game's history.
    skipped: usize,
}

impl RoomView {
    pub fn whole(room: &Room, visitor: &Visitor) -> RoomView {
        RoomView::skipping(0, room, visitor)
    }

    /// A view with only the latest moves, for a visitor who has followed the game.
    pub fn news(room: &Room, visitor: &Visitor) -> RoomView {
        let moves = room
            .latest
            .as_ref()
            .map_or(0, |record| record.game.moves().len());
        RoomView::skipping(moves.saturating_sub(MOVES_IN_NEWS), room, visitor)
    }

    fn skipping(skipped: usize, room: &Room, visitor: &Visitor) -> RoomView {
        let (side, invitation) = match visitor {
            Visitor::Seated(side, invitation) => (Some(*side), Some(invitation)),
            Visitor::Invited | Visitor::Spectator => (None, None),
        };
        let game_id = format!("{}-{}", room.id, room.games);
        RoomView {
            id: room.id.clone(),
            revision: room.revision,
            rules: room.latest.is_none().then(|| room.rules.into()),
            side,
            invitation: invitation
                .filter(|_| room.seats[Side::B].is_none())
                .cloned(),
            invited: matches!(visitor, Visitor::Invited),
            titles: BySide::from_fn(|side| room.title(side)),
            wins: room.wins(),
            ready: BySide::from_fn(|side| room.next_fleets[side].is_some()),
            engine: room.engine().is_some(),
            thinking: room.awaited_engine().is_some(),
            number: room.games,
            game: room
                .latest
                .as_ref()
                .map(|record| GameView::from_afar(&game_id, record, side, skipped)),
            skipped,
        }
    }
}
