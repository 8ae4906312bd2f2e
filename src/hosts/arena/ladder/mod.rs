//! Bots that are connected play each other and Dreadfish's levels, and answer people's challenges.

// Each module uses only those that are listed before it.
pub(crate) mod anchors;
mod lobby;
mod standings;

mod diagnoses;
mod finals;

mod admission;
mod challenges;
mod series;

mod matchmaking;

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use self::diagnoses::Diagnoses;
use self::finals::Final;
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
    /// The least time between the starts of any two games.
    gap: Duration,
    store: Arc<Store>,
    rooms: Arc<Rooms>,
    pub lobby: Lobby,
    pub diagnoses: Diagnoses,
    standings: Mutex<Standings>,
    /// The final that is being played. It is locked before the standings or the lobby.
    open_final: Mutex<Option<Final>>,
    next_game: Mutex<Instant>,
}

impl Ladder {
    pub fn new(
        rules: Vec<Rules>,
        clock: Clock,
        games_a_second: u32,
        most_games: u64,
        store: Arc<Store>,
        rooms: Arc<Rooms>,
    ) -> Ladder {
        Ladder {
            standings: Mutex::new(Standings::new(
                Arc::clone(&store),
                rules.clone(),
                most_games,
            )),
            diagnoses: Diagnoses::new(Arc::clone(&store)),
            rules,
            clock,
            gap: Duration::from_secs(1) / games_a_second,
            store,
            rooms,
            lobby: Lobby::default(),
            open_final: Mutex::default(),
            next_game: Mutex::new(Instant::now()),
        }
    }

    pub fn standings(&self) -> MutexGuard<'_, Standings> {
        lock(&self.standings)
    }
}
