//! The bots that have been invited, and their versions.

use super::file::{Stored, Tables};

pub(crate) struct Bot {
    pub name: String,
    /// `None` once the token is revoked.
    pub token_hash: Option<String>,
    pub is_hidden: bool,
    /// The number of the version that has played last.
    pub version: u32,
}

impl Tables<'_> {
    pub fn bots(&self) -> Stored<Vec<Bot>> {
        self.all(
            "SELECT name, token_hash, is_hidden, version FROM bots ORDER BY name",
            [],
            |row| {
                let (name, token_hash, is_hidden, version) = row.try_into()?;
                Ok(Bot {
                    name,
                    token_hash,
                    is_hidden,
                    version,
                })
            },
        )
    }

    pub fn bot_with(&self, token_hash: &str) -> Stored<Option<String>> {
        self.first(
            "SELECT name FROM bots WHERE token_hash = ?",
            [token_hash],
            |row| row.get(0),
        )
    }

    pub fn set_token(&self, name: &str, token_hash: Option<&str>) -> Stored<()> {
        let sql = "INSERT INTO bots (name, token_hash) VALUES (?1, ?2) ON CONFLICT (name) DO UPDATE SET token_hash = ?2";
        self.run(sql, (name, token_hash)).map(drop)
    }

    pub fn set_hidden(&self, name: &str, is_hidden: bool) -> Stored<()> {
        self.run(
            "UPDATE bots SET is_hidden = ? WHERE name = ?",
            (is_hidden, name),
        )
        .map(drop)
    }

    /// Renames a bot in the tables and as the opponent in rooms, but not in its lines of records.
    pub fn rename_bot(&self, name: &str, new_name: &str) -> Stored<()> {
        let in_rooms = "UPDATE rooms SET state = json_set(state, '$.seats[1].engine.bot', ?)
                        WHERE iif(json_valid(state), state ->> '$.seats[1].engine.bot', NULL) = ?";
        self.run(in_rooms, (new_name, name))?;
        self.run("UPDATE bots SET name = ? WHERE name = ?", (new_name, name))?;
        self.run("UPDATE players SET bot = ? WHERE bot = ?", (new_name, name))
            .map(drop)
    }

    /// Deletes a bot's versions, and its lines of records in all seasons.
    pub fn delete_games_of(&self, name: &str) -> Stored<()> {
        self.run(
            "DELETE FROM entries WHERE id IN (SELECT entry FROM players WHERE bot = ?)",
            [name],
        )?;
        self.run("DELETE FROM versions WHERE bot = ?", [name])?;
        self.run("UPDATE bots SET version = 1 WHERE name = ?", [name])
            .map(drop)
    }

    pub fn delete_bot(&self, name: &str) -> Stored<()> {
        self.run("DELETE FROM bots WHERE name = ?", [name])
            .map(drop)
    }

    /// The number that the version with this `fingerprint` has, or would get.
    pub fn version_of(&self, bot: &str, fingerprint: &str) -> Stored<u32> {
        let sql = "SELECT coalesce(max(number) FILTER (WHERE fingerprint = ?2), max(number) + 1, 1)
                   FROM versions WHERE bot = ?1";
        Ok(self
            .first(sql, (bot, fingerprint), |row| row.get(0))?
            .unwrap_or(1))
    }

    /// Makes a version the one that has played last.
    pub fn note_version(&self, bot: &str, number: u32, fingerprint: &str) -> Stored<()> {
        self.run(
            "INSERT OR IGNORE INTO versions VALUES (?, ?, ?)",
            (bot, number, fingerprint),
        )?;
        self.run(
            "UPDATE bots SET version = ?2 WHERE name = ?1 AND version <> ?2",
            (bot, number),
        )
        .map(drop)
    }

    /// How many games a bot has in all seasons, and the time of the latest.
    pub fn activity_of(&self, name: &str) -> Stored<(u32, Option<i64>)> {
        let games = "FROM players JOIN entries ON id = entry WHERE bot = ?1 AND game IS NOT NULL";
        let latest = format!(
            "SELECT line ->> 'time' {games} AND json_valid(line) ORDER BY entry DESC LIMIT 1"
        );
        let activity = self.first(
            &format!("SELECT count(*), ({latest}) {games}"),
            [name],
            |row| row.try_into(),
        )?;
        Ok(activity.unwrap_or_default())
    }
}
