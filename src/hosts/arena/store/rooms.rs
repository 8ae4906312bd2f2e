//! The stored rooms, with their keys and their finished games.

use super::file::{Stored, Tables};
use crate::games::arena::{ArenaError, Room};
use crate::games::client::Launcher;
use crate::games::side::Side;
use crate::hosts::system::system;

const SECONDS_A_DAY: u64 = 24 * 60 * 60;

fn today() -> u32 {
    (system().date() / SECONDS_A_DAY) as u32
}

impl Tables<'_> {
    /// A room as it is stored. Reading that replays its game, which need not hold up the store.
    pub fn room_text(&self, id: &str) -> Stored<String> {
        let state = self.first("SELECT state FROM rooms WHERE id = ?", [id], |row| {
            row.get(0)
        })?;
        state.ok_or(ArenaError::NoSuchGame)
    }

    /// The `most` latest of a room's finished games, the oldest first.
    pub fn latest_games_in(&self, id: &str, most: u32) -> Stored<Vec<String>> {
        let sql = "SELECT line FROM (SELECT * FROM finished_games WHERE room = ? ORDER BY number DESC LIMIT ?)
                   ORDER BY number";
        self.all(sql, (id, most), |row| row.get(0))
    }

    pub fn save(&self, room: &Room) -> Stored<()> {
        let id = &room.id;
        self.run(
            "INSERT INTO rooms VALUES (?1, ?2) ON CONFLICT DO UPDATE SET state = ?2",
            (id, room.to_text()),
        )?;
        self.run(
            "INSERT INTO room_use VALUES (?1, ?2, ?3)
             ON CONFLICT DO UPDATE SET day = ?2, games = ?3 WHERE day <> ?2 OR games <> ?3",
            (id, today(), room.games().max(1)),
        )?;
        if let Some(record) = room.finished_game() {
            self.run(
                "INSERT OR IGNORE INTO finished_games VALUES (?, ?, ?)",
                (id, room.games(), record.to_line()),
            )?;
        }
        Ok(())
    }

    /// Stores the `hash` of a key to a room. A key without a `side` is an invitation.
    pub fn add_key(&self, hash: &str, room: &str, side: Option<Side>) -> Stored<()> {
        self.run(
            "INSERT INTO room_keys VALUES (?, ?, ?)",
            (hash, room, side.map(u8::from)),
        )
        .map(drop)
    }

    /// The room and the side of the key with this `hash`.
    pub fn key(&self, hash: &str) -> Stored<Option<(String, Option<Side>)>> {
        self.first(
            "SELECT room, side FROM room_keys WHERE hash = ?",
            [hash],
            |row| {
                let side: Option<u8> = row.get(1)?;
                Ok((row.get(0)?, side.and_then(|side| side.try_into().ok())))
            },
        )
    }

    /// The number of games in all rooms. A room whose first game has yet to begin counts as one
    /// game.
    pub fn games_in_rooms(&self) -> Stored<u64> {
        let sum = self.first("SELECT total(games) FROM room_use", [], |row| {
            row.get::<_, f64>(0)
        })?;
        Ok(sum.unwrap_or(0.0) as u64)
    }

    /// Deletes the room that has lain longest, if it has lain more than `days` and is not the
    /// `spared` room. Returns the number of its games.
    pub fn delete_oldest_room(&self, days: u32, spared: &str) -> Stored<u64> {
        let sql =
            "SELECT room, games FROM room_use WHERE day < ? AND room <> ? ORDER BY day LIMIT 1";
        let oldest: Option<(String, u32)> =
            self.first(sql, (today().saturating_sub(days), spared), |row| {
                row.try_into()
            })?;
        let Some((id, games)) = oldest else {
            return Ok(0);
        };
        self.run("DELETE FROM rooms WHERE id = ?", [id])?;
        Ok(games.into())
    }
}
