//! The games that the server holds. Their number bounds its memory and its child processes.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use serde_json::json;

use super::api::{Answer, Refusal};
use super::views;
use crate::engine::rules::Observations;
use crate::hosts::front::{Archive, Table};
use crate::hosts::support::{lock, warn};

const MOST_GAMES: usize = 16;

struct Held {
    table: Table,
    /// Once it has been stored: why that failed, if it did.
    stored: Option<Option<String>>,
}

pub(super) struct Games {
    /// The one that was used last is at the back.
    held: Mutex<VecDeque<(String, Arc<Mutex<Held>>)>>,
    pub archive: Archive,
}

impl Games {
    pub fn new(archive: Archive) -> Games {
        Games {
            held: Mutex::default(),
            archive,
        }
    }

    /// Makes room by storing and forgetting the game that has lain longest.
    pub fn add(&self, table: Table) -> Answer {
        let id = format!("{:032x}", rand::random::<u128>());
        let oldest = {
            let mut held = lock(&self.held);
            held.push_back((
                id.clone(),
                Arc::new(Mutex::new(Held {
                    table,
                    stored: None,
                })),
            ));
            if held.len() > MOST_GAMES {
                held.pop_front()
            } else {
                None
            }
        };
        oldest
            .iter()
            .for_each(|(id, game)| self.store(id, &mut lock(game)));
        self.with(&id, |_| Ok(()))
    }

    fn find(&self, id: &str) -> Result<Arc<Mutex<Held>>, Refusal> {
        let mut held = lock(&self.held);
        let entry = held
            .iter()
            .position(|(known, _)| known == id)
            .and_then(|index| held.remove(index));
        let (id, game) = entry
            .ok_or_else(|| Refusal::NotFound("the server no longer holds this game".into()))?;
        held.push_back((id, Arc::clone(&game)));
        Ok(game)
    }

    /// Acts on a game, and answers with what the page may see of it.
    pub fn with(&self, id: &str, act: impl FnOnce(&mut Table) -> Result<(), Refusal>) -> Answer {
        let game = self.find(id)?;
        let mut game = lock(&game);
        act(&mut game.table)?;
        if game.stored.is_none() {
            self.archive.follow(id, game.table.record());
        }
        if game.table.is_over() {
            self.store(id, &mut game);
        }
        Ok(views::game(id, &game.table, game.stored.clone().flatten()))
    }

    pub fn seen_by_mover(&self, id: &str) -> Result<Observations, Refusal> {
        let game = self.find(id)?;
        let table = &lock(&game).table;
        Ok(table.record().seen_by(table.turn())?)
    }

    pub fn leave(&self, id: &str) -> Answer {
        self.store(id, &mut lock(&*self.find(id)?));
        lock(&self.held).retain(|(known, _)| known != id);
        Ok(json!({}))
    }

    fn store(&self, id: &str, game: &mut Held) {
        if game.stored.is_none() {
            let failure = self
                .archive
                .keep(id)
                .err()
                .map(|failure| failure.to_string());
            game.stored = Some(failure.inspect(|failure| warn(format!("error: {failure}"))));
            game.table.dismiss_engines();
        }
    }
}
