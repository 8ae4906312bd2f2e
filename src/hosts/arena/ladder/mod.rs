//! Bots that are connected play each other and Dreadfish's levels, and answer people's challenges.

mod lobby;
mod matchmaking;
mod series;
mod standings;

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Instant;

use self::lobby::Lobby;
use self::standings::Standings;
use super::rooms::Rooms;
use super::store::Store;
use super::wire::Clock;
use crate::engine::host::lock;
use crate::engine::rules::Rules;

pub(super) use self::matchmaking::start;

pub(super) struct Ladder {
    /// The rules of the ladders. A bot is entered under the first of them that it plays.
    rules: Vec<Rules>,
    pub clock: Clock,
    store: Arc<Store>,
    rooms: Arc<Rooms>,
    pub lobby: Lobby,
    standings: Mutex<Standings>,
    next_game: Mutex<Instant>,
}

impl Ladder {
    pub fn new(
        rules: Vec<Rules>,
        clock: Clock,
        most_games: u64,
        store: Arc<Store>,
        rooms: Arc<Rooms>,
    ) -> Ladder {
        let standings = Mutex::new(Standings::new(
            Arc::clone(&store),
            rules.clone(),
            most_games,
        ));
        Ladder {
            rules,
            clock,
            store,
            rooms,
            lobby: Lobby::default(),
            next_game: Mutex::new(Instant::now()),
            standings,
        }
    }

    pub fn standings(&self) -> MutexGuard<'_, Standings> {
        lock(&self.standings)
    }
}
