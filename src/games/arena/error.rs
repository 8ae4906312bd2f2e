use thiserror::Error;

use crate::engine::rules::Rules;
use crate::engine::text::quote;
use crate::games::language::Phrase;
use crate::games::page::{ActionError, ErrorView};

/// Why the arena refuses something.
#[derive(Debug, Error)]
pub(crate) enum ArenaError {
    #[error("the arena has no such game")]
    NoSuchGame,
    #[error("only the holder of a seat can do that")]
    NoSeat,
    #[error("someone else has taken that seat")]
    SeatTaken,
    #[error("a key is 32 hexadecimal digits, drawn at random for one seat")]
    BadKey,
    #[error("that is not the game in progress")]
    OtherGame,
    #[error("the game is not over")]
    NotOver,
    #[error("that game has been called off")]
    CalledOff,
    #[error("the opponent is still there, so the game cannot be called off")]
    StillThere,
    #[error("the arena has no such final, or it is not over")]
    NoSuchFinal,
    #[error("the ladder has no bot {}", quote(.0))]
    NoSuchBot(String),
    #[error("no bot has been entered under {0}")]
    NoSuchLadder(Box<Rules>),
    #[error("{} is not connected", quote(.0))]
    BotAway(String),
    #[error("that bot plays {0}")]
    BotsRules(Box<Rules>),
    #[error("that action is not offered in an arena; its games are under /api/arena")]
    NotOffered,
    #[error("too many {0} from this address; wait a little")]
    TooFast(&'static str),
    #[error("the arena has too many {0}; try again soon")]
    Busy(&'static str),
    #[error("the arena stores no more than {0} games")]
    Full(u64),
    #[error("the arena's store has failed: {0}")]
    Storage(Box<dyn std::error::Error + Send + Sync>),
    #[error(transparent)]
    Action(ActionError),
}

impl<Cause: Into<ActionError>> From<Cause> for ArenaError {
    fn from(cause: Cause) -> ArenaError {
        ArenaError::Action(cause.into())
    }
}

impl ArenaError {
    pub fn view(&self) -> ErrorView {
        let phrase = match self {
            ArenaError::Action(error) => return error.view(),
            ArenaError::NoSuchGame => Some(Phrase::plain("arena.gone")),
            ArenaError::CalledOff => Some(Phrase::plain("arena.off")),
            ArenaError::StillThere => Some(Phrase::plain("arena.there")),
            ArenaError::SeatTaken => Some(Phrase::plain("arena.taken")),
            ArenaError::BotAway(name) => Some(Phrase::new("arena.away", &[name])),
            ArenaError::TooFast(_) | ArenaError::Busy(_) => Some(Phrase::plain("arena.busy")),
            ArenaError::Full(_) => Some(Phrase::plain("arena.full")),
            _ => None,
        };
        ErrorView {
            error: self.to_string(),
            phrase,
        }
    }
}
