use super::setup::Setup;
use crate::games::game::Game;
use crate::games::side::BySide;

/// A game, with what is known of it besides its moves.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    /// A game at a front end has none.
    pub origin: Option<Origin>,
    pub names: BySide<String>,
    pub game: Game,
    /// The time that all of a side's shots took.
    pub micros: BySide<u64>,
}

/// The match that a game belongs to.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    /// The game's number in it, from 1.
    pub number: u64,
    pub setup: Setup,
}

impl Record {
    pub fn new(names: BySide<String>, game: Game) -> Record {
        Record {
            origin: None,
            names,
            game,
            micros: BySide::default(),
        }
    }

    pub fn setup(&self) -> Option<&Setup> {
        self.origin.as_ref().map(|origin| &origin.setup)
    }
}
