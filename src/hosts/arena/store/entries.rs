//! Lines of records: the ladder's, and the finished games of a room.

use super::{Stored, Tables};
use crate::games::arena::{ArenaError, Contestant};
use crate::games::record::Entry;
use crate::games::side::Side;

/// So few lines are read at once that no move waits long for the store.
const LINES_AT_ONCE: u32 = 20;

#[derive(Clone)]
pub(crate) enum Lines {
    Ladder,
    OfBot(String),
    OfRoom(String),
}

impl Tables<'_> {
    pub fn append(&self, entry: &Entry) -> Stored<()> {
        let Entry::Game(record) = entry else {
            return self
                .run("INSERT INTO entries (line) VALUES (?)", [entry.to_line()])
                .map(drop);
        };
        let game = record.origin.as_ref().map(|origin| origin.number as i64);
        self.run(
            "INSERT INTO entries (game, line) VALUES (?, ?)",
            (game, record.to_line()),
        )?;
        for side in Side::BOTH {
            self.run(
                "INSERT INTO ladder_players VALUES (?, ?)",
                (&record.names[side], game),
            )?;
        }
        Ok(())
    }

    pub fn check_exists(&self, which: &Lines) -> Stored<()> {
        let is_an_anchor = |name| matches!(Contestant::named(name), Contestant::Level(_));
        match which {
            Lines::OfRoom(id) => self.room(id).map(drop),
            Lines::OfBot(name)
                if !is_an_anchor(name) && self.bots()?.iter().all(|(known, _)| known != name) =>
            {
                Err(ArenaError::NoSuchBot(name.clone()))
            }
            Lines::OfBot(_) | Lines::Ladder => Ok(()),
        }
    }

    /// The next few, each with the place from which to go on. The first are `after` 0.
    pub fn lines(&self, which: &Lines, after: i64) -> Stored<Vec<(i64, String)>> {
        let (sql, name) = match which {
            Lines::Ladder => (
                "SELECT id, line FROM entries WHERE id > ?2 ORDER BY id LIMIT ?3",
                "",
            ),
            Lines::OfBot(name) => (
                "SELECT game, line FROM ladder_players JOIN entries USING (game)
                 WHERE name = ?1 AND game > ?2 ORDER BY game LIMIT ?3",
                name.as_str(),
            ),
            Lines::OfRoom(id) => (
                "SELECT number, line FROM finished_games WHERE room = ?1 AND number > ?2 ORDER BY number LIMIT ?3",
                id.as_str(),
            ),
        };
        self.all(sql, (name, after, LINES_AT_ONCE), |row| row.try_into())
    }

    /// At `most` so many games of a bot, the latest first.
    pub fn games_of(&self, name: &str, before: u32, most: u32) -> Stored<Vec<String>> {
        let sql = "SELECT line FROM ladder_players JOIN entries USING (game)
                   WHERE name = ? AND game < ? ORDER BY game DESC LIMIT ?";
        self.all(sql, (name, before, most), |row| row.get(0))
    }

    pub fn ladder_game(&self, number: u32) -> Stored<Option<String>> {
        self.first("SELECT line FROM entries WHERE game = ?", [number], |row| {
            row.get(0)
        })
    }
}
