//! The stored lines of records: the ladder's, season by season, and reading any of them.

use rusqlite::Row;

use super::file::{Stored, Tables};
use crate::games::arena::{ArenaError, Contestant, split_version};
use crate::games::record::Entry;
use crate::games::side::Side;

/// So few lines are read at once that no move waits long for the store.
const LINES_AT_ONCE: u32 = 20;

/// Which lines of records are meant.
#[derive(Clone)]
pub(crate) enum Lines {
    /// The ladder's lines of one season, without those of hidden bots.
    Ladder(u32),
    /// Of those, the games of a bot, or of the one version that the name gives.
    OfBot(u32, String),
    /// All that is about a bot, hidden or not, in any season.
    About(String),
    OfFinal(u32),
    /// A room's finished games.
    OfRoom(String),
}

/// Reads the line in the second column. Damaged bytes must fail no more than their own line.
fn placed_line(row: &Row) -> rusqlite::Result<(i64, String)> {
    let bytes = row.get_ref(1)?.as_bytes().unwrap_or_default();
    Ok((row.get(0)?, String::from_utf8_lossy(bytes).into()))
}

impl Tables<'_> {
    fn of_ladder(&self, column: &str) -> Stored<u32> {
        let value = self.first(&format!("SELECT {column} FROM ladder"), [], |row| {
            row.get(0)
        })?;
        value.ok_or_else(|| ArenaError::Storage("the table ladder is empty".into()))
    }

    pub fn season(&self) -> Stored<u32> {
        self.of_ladder("season")
    }

    pub fn generation(&self) -> Stored<u32> {
        self.of_ladder("generation")
    }

    /// Has a running arena read the ladder again.
    pub fn begin_generation(&self) -> Stored<()> {
        self.run("UPDATE ladder SET generation = generation + 1", [])
            .map(drop)
    }

    pub fn begin_season(&self) -> Stored<()> {
        self.run("UPDATE ladder SET season = season + 1", [])
            .map(drop)
    }

    pub fn take_game_number(&self) -> Stored<u32> {
        self.run("UPDATE ladder SET last_game = last_game + 1", [])?;
        self.of_ladder("last_game")
    }

    /// The games of all seasons.
    pub fn ladder_games(&self) -> Stored<u32> {
        Ok(self
            .first("SELECT count(game) FROM entries", [], |row| row.get(0))?
            .unwrap_or(0))
    }

    pub fn append(&self, entry: &Entry) -> Stored<()> {
        let (game, names) = match entry {
            Entry::Game(record) => (
                record.ladder_number(),
                Side::BOTH.map(|side| &record.names[side]).to_vec(),
            ),
            Entry::Attendance(attendance) => (None, vec![&attendance.name]),
        };
        let sql = "INSERT INTO entries (game, line, season) SELECT ?, ?, season FROM ladder";
        self.run(sql, (game.map(|game| game as i64), entry.to_line()))?;
        for name in names {
            self.run(
                "INSERT INTO players SELECT ?, ?, max(id) FROM entries",
                split_version(name),
            )?;
        }
        Ok(())
    }

    pub fn replace_entry(&self, place: i64, entry: &Entry) -> Stored<()> {
        self.run(
            "UPDATE entries SET line = ? WHERE id = ?",
            (entry.to_line(), place),
        )
        .map(drop)
    }

    pub fn check_exists(&self, which: &Lines) -> Stored<()> {
        match which {
            Lines::OfRoom(id) => self.room_text(id).map(drop),
            Lines::OfFinal(number)
                if self.finals()?.iter().all(|known| known.number != *number) =>
            {
                Err(ArenaError::NoSuchFinal)
            }
            Lines::OfBot(_, name) => match Contestant::named(name) {
                Contestant::Bot(bot) if self.bots()?.iter().all(|known| known.name != bot) => {
                    Err(ArenaError::NoSuchBot(bot))
                }
                _ => Ok(()),
            },
            Lines::Ladder(_) | Lines::About(_) | Lines::OfFinal(_) => Ok(()),
        }
    }

    /// The next few lines, each with the place from which to go on. The first lines are `after` 0.
    pub fn lines(&self, which: &Lines, after: i64) -> Stored<Vec<(i64, String)>> {
        let most = LINES_AT_ONCE;
        match which {
            Lines::Ladder(season) => {
                let sql = "SELECT id, line FROM shown_entries WHERE season = ? AND id > ? ORDER BY id LIMIT ?";
                self.all(sql, (season, after, most), placed_line)
            }
            Lines::OfBot(season, name) => {
                let sql = "SELECT id, line FROM players CROSS JOIN shown_entries ON id = entry
                           WHERE bot = ?1 AND ?2 IN (1, version) AND season = ?3 AND game IS NOT NULL AND entry > ?4
                           ORDER BY entry LIMIT ?5";
                let (bot, version) = split_version(name);
                self.all(sql, (bot, version, season, after, most), placed_line)
            }
            Lines::About(bot) => {
                let sql = "SELECT id, line FROM players JOIN entries ON id = entry
                           WHERE bot = ? AND entry > ? ORDER BY entry LIMIT ?";
                self.all(sql, (bot, after, most), placed_line)
            }
            Lines::OfFinal(number) => {
                let sql = "SELECT id, line FROM final_entries WHERE final = ? AND id > ? ORDER BY id LIMIT ?";
                self.all(sql, (number, after, most), placed_line)
            }
            Lines::OfRoom(id) => {
                let sql = "SELECT number, line FROM finished_games WHERE room = ? AND number > ? ORDER BY number LIMIT ?";
                self.all(sql, (id, after, most), placed_line)
            }
        }
    }

    /// Up to `most` of one version's games in this season with numbers below `before`, the latest first.
    pub fn games_of(&self, name: &str, before: u32, most: u32) -> Stored<Vec<(i64, String)>> {
        let sql = "SELECT game, line FROM players CROSS JOIN shown_entries ON id = entry
                   WHERE bot = ? AND version = ? AND game < ? AND season = (SELECT season FROM ladder)
                   ORDER BY entry DESC LIMIT ?";
        let (bot, version) = split_version(name);
        self.all(sql, (bot, version, before, most), placed_line)
    }

    pub fn ladder_game(&self, number: u32) -> Stored<String> {
        let found = self.first(
            "SELECT id, line FROM shown_entries WHERE game = ?",
            [number],
            placed_line,
        )?;
        found.map(|(_, line)| line).ok_or(ArenaError::NoSuchGame)
    }
}
