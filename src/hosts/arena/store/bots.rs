//! The bots that have been invited.

use super::{Stored, Tables};

impl Tables<'_> {
    /// Each name, with the hash of its token unless that is revoked.
    pub fn bots(&self) -> Stored<Vec<(String, Option<String>)>> {
        self.all(
            "SELECT name, token_hash FROM bots ORDER BY name",
            [],
            |row| row.try_into(),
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
        self.run("REPLACE INTO bots VALUES (?, ?)", (name, token_hash))
            .map(drop)
    }
}
