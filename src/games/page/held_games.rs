//! The games that are held for the page. Their number bounds the memory and the engines in use.

use std::collections::VecDeque;
use std::error::Error;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::error::ActionError;
use super::game_view::GameView;
use crate::engine::host::lock;
use crate::engine::rules::Observations;
use crate::games::record::Record;
use crate::games::table::Table;

const MOST_GAMES: usize = 16;

pub(crate) type Storing = Result<(), Box<dyn Error + Send + Sync>>;

/// Where a host keeps games. A host that leaves them to the browser needs only the first method.
pub(crate) trait Archive: Send + Sync {
    /// Stores how the game called `id` stands, as the host may be stopped at any time.
    fn follow(&self, id: &str, record: &Record) -> Storing;

    /// Notes that the game has ended, or has been left.
    fn close(&self, _id: &str) -> Storing {
        Ok(())
    }

    fn find(&self, _id: &str) -> Option<Record> {
        None
    }

    fn games(&self) -> Vec<StoredGame> {
        Vec::new()
    }

    fn delete(&self, _id: &str) -> Storing {
        Ok(())
    }
}

pub(crate) struct StoredGame {
    pub id: String,
    /// The time of the game's last move, since 1970.
    pub time: Duration,
    pub record: Record,
}

struct HeldGame {
    id: String,
    state: Mutex<HeldState>,
}

struct HeldState {
    table: Table,
    /// The outcome of storing the game, once that has been done.
    stored: Option<Storing>,
}

pub(super) struct HeldGames {
    /// The game that was used last is at the back.
    games: Mutex<VecDeque<Arc<HeldGame>>>,
    pub archive: Arc<dyn Archive>,
}

impl HeldGames {
    pub fn new(archive: Arc<dyn Archive>) -> HeldGames {
        HeldGames {
            games: Mutex::default(),
            archive,
        }
    }

    /// Holds a game. Makes room by storing and forgetting the game that has lain longest.
    pub fn add(&self, id: &str, table: Table) {
        // A game that comes back finished was stored when it ended.
        let stored = table.game().is_decided().then_some(Ok(()));
        let mut games = lock(&self.games);
        games.retain(|game| game.id != id);
        games.push_back(Arc::new(HeldGame {
            id: id.into(),
            state: Mutex::new(HeldState { table, stored }),
        }));
        let oldest = if games.len() > MOST_GAMES {
            games.pop_front()
        } else {
            None
        };
        // Storing waits for the game's engines, which must not hold up the other games.
        drop(games);
        if let Some(oldest) = oldest {
            self.store(&oldest.id, &mut lock(&oldest.state));
        }
    }

    fn find(&self, id: &str) -> Result<Arc<HeldGame>, ActionError> {
        let mut games = lock(&self.games);
        let index = games.iter().position(|game| game.id == id);
        let game = index
            .and_then(|index| games.remove(index))
            .ok_or(ActionError::NoSuchGame)?;
        games.push_back(Arc::clone(&game));
        Ok(game)
    }

    /// Acts on a game, and answers with what the page may see of it.
    pub fn act<T>(
        &self,
        id: &str,
        act: impl FnOnce(&mut Table) -> Result<T, ActionError>,
    ) -> Result<GameView, ActionError> {
        let game = self.find(id)?;
        let state = &mut *lock(&game.state);
        act(&mut state.table)?;
        let followed = match state.stored {
            None => self.archive.follow(id, state.table.record()),
            Some(_) => Ok(()),
        };
        if state.table.game().is_decided() {
            self.store(id, state);
        }
        let mut outcomes = state.stored.iter().chain([&followed]);
        let unsaved = outcomes.find_map(|outcome| outcome.as_ref().err().map(ToString::to_string));
        Ok(GameView::new(id, &state.table, unsaved))
    }

    pub fn view(&self, id: &str) -> Result<GameView, ActionError> {
        self.act(id, |_| Ok(()))
    }

    pub fn record(&self, id: &str) -> Option<Record> {
        let held = self.find(id).ok()?;
        Some(lock(&held.state).table.record().clone())
    }

    /// What the side to shoot knows, and how many shots its move has.
    pub fn next_move(&self, id: &str) -> Result<(Observations, usize), ActionError> {
        let held = self.find(id)?;
        let state = lock(&held.state);
        let game = state.table.game();
        Ok((game.seen_by(game.turn()), game.size_of_move(game.turn())))
    }

    pub fn leave(&self, id: &str) -> Result<(), ActionError> {
        let game = self.find(id)?;
        self.store(id, &mut lock(&game.state));
        lock(&self.games).retain(|game| game.id != id);
        Ok(())
    }

    fn store(&self, id: &str, state: &mut HeldState) {
        if state.stored.is_none() {
            state.stored = Some(self.archive.close(id));
            state.table.dismiss_engines();
        }
    }
}
