//! A room as one visitor may see it. Nothing else of a room reaches a page.

use std::sync::OnceLock;

use serde::Serialize;

use super::room::Room;
use crate::games::analysis::Chart;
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

/// A room with its charts. On a large board they are most of the work of a view, so all who look
/// share them.
pub(crate) struct ShownRoom {
    pub room: Room,
    charts: OnceLock<BySide<Chart>>,
}

impl From<Room> for ShownRoom {
    fn from(room: Room) -> ShownRoom {
        let charts = OnceLock::new();
        ShownRoom { room, charts }
    }
}

/// What a bot is doing, as far as a person who waits for it cares.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum BotState {
    /// It is free, or is planning for a person.
    Thinking,
    /// It has a game of the ladder to finish.
    Busy,
    Away,
    /// It has no token any more.
    Gone,
}

/// Who is there. None of this is stored.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Company {
    /// A number that is new with each start of the arena. Only within one run does the `revision`
    /// tell which view is later, as the store may have gone back to a backup.
    pub run: u32,
    /// Whether the holder of each seat has the room open.
    pub present: BySide<bool>,
    /// Where the second seat is a bot's.
    pub bot: Option<BotState>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RoomView {
    /// The key for spectators.
    id: String,
    /// Of two views, the one with the higher revision is the later.
    revision: u32,
    #[serde(flatten)]
    company: Company,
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
    /// Who has called off the latest game, or the room before its first game.
    off: Option<Side>,
    /// The number of the latest game, from 1.
    number: u32,
    game: Option<GameView>,
    /// How many moves are left out at the start of the game's history.
    skipped: usize,
}

impl RoomView {
    pub fn whole(shown: &ShownRoom, company: Company, visitor: &Visitor) -> RoomView {
        RoomView::skipping(0, shown, company, visitor)
    }

    /// A view with only the latest moves, for a visitor who has followed the game.
    pub fn news(shown: &ShownRoom, company: Company, visitor: &Visitor) -> RoomView {
        let moves = shown
            .room
            .latest
            .as_ref()
            .map_or(0, |record| record.game.moves().len());
        RoomView::skipping(moves.saturating_sub(MOVES_IN_NEWS), shown, company, visitor)
    }

    fn skipping(
        skipped: usize,
        shown: &ShownRoom,
        company: Company,
        visitor: &Visitor,
    ) -> RoomView {
        let room = &shown.room;
        let (side, invitation) = match visitor {
            Visitor::Seated(side, invitation) => (Some(*side), Some(invitation)),
            Visitor::Invited | Visitor::Spectator => (None, None),
        };
        let game = room.latest.as_ref().map(|record| {
            let id = format!("{}-{}", room.id, room.games);
            let charts = shown
                .charts
                .get_or_init(|| BySide::from_fn(|side| Chart::hidden(&record.game, side)));
            GameView::from_afar(
                &id,
                record,
                charts,
                room.finished_game().is_some(),
                side,
                skipped,
            )
            .with_known_fleet(room.plan.knows_fleet, record)
        });
        let is_free = room.seats[Side::B].is_none() && room.called_off_by.is_none();
        RoomView {
            id: room.id.clone(),
            revision: room.revision,
            company,
            rules: room.latest.is_none().then(|| room.rules.into()),
            side,
            invitation: invitation.filter(|_| is_free).cloned(),
            invited: matches!(visitor, Visitor::Invited),
            titles: BySide::from_fn(|side| room.title(side)),
            wins: room.wins(),
            ready: BySide::from_fn(|side| room.next_fleets[side].is_some()),
            engine: room.engine().is_some(),
            thinking: room.awaited_engine().is_some(),
            off: room.called_off_by,
            number: room.games,
            game,
            skipped,
        }
    }
}

/// How a room stands for the holder of one seat.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum Stage {
    /// It is the holder's turn.
    Yours,
    /// The opponent wants a rematch.
    Wanted,
    Theirs,
    /// Nobody has taken the invitation.
    Unanswered,
    Won,
    Lost,
    /// The game was called off.
    Off,
}

/// A row in the list of a person's games.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Sitting"))]
pub(crate) struct SeatView {
    stage: Stage,
    opponent: Option<Phrase>,
    rules: String,
    /// The holder's wins, and the opponent's.
    wins: [u32; 2],
    /// The time of the last change, in seconds since 1970.
    time: Option<f64>,
}

impl SeatView {
    pub fn new(room: &Room, side: Side) -> SeatView {
        let winner = room.finished_game().and_then(|record| record.game.winner());
        let stage = match (room.game_under_way(), winner) {
            // An engine's planned moves are shown only when the person comes.
            (Some(game), _)
                if game.turn() == side
                    || room.engine().is_some() && room.awaited_engine().is_none() =>
            {
                Stage::Yours
            }
            (Some(_), _) => Stage::Theirs,
            _ if room.next_fleets[!side].is_some() => Stage::Wanted,
            _ if room.next_fleets[side].is_some() && room.seats[!side].is_none() => {
                Stage::Unanswered
            }
            _ if room.next_fleets[side].is_some() => Stage::Theirs,
            (None, Some(winner)) if winner == side => Stage::Won,
            (None, Some(_)) => Stage::Lost,
            (None, None) => Stage::Off,
        };
        SeatView {
            stage,
            opponent: room.title(!side),
            rules: room.rules.to_string(),
            wins: [side, !side].map(|side| room.wins()[side]),
            time: room.time.map(|time| time as f64),
        }
    }
}
