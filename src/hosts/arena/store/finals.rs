//! The finals, from the host's request to the frozen result.

use super::file::{Stored, Tables};
use crate::games::arena::{ArenaError, FinalView};
use crate::games::record::Entry;

/// A final that is not over.
pub(crate) struct StoredFinal {
    pub number: u32,
    pub title: String,
    /// The games of each two entrants.
    pub games: u32,
    /// As JSON, the version of each entrant that has been greeted.
    pub versions: String,
}

impl Tables<'_> {
    pub fn request_final(&self, title: &str, games: u32) -> Stored<()> {
        self.run(
            "INSERT INTO finals (title, games) VALUES (?, ?)",
            (title, games),
        )
        .map(drop)
    }

    /// Drops a final that has no entrants.
    pub fn drop_final(&self, number: u32) -> Stored<()> {
        self.run("DELETE FROM finals WHERE number = ?", [number])
            .map(drop)
    }

    pub fn open_final(&self) -> Stored<Option<StoredFinal>> {
        self.first(
            "SELECT number, title, games, versions FROM finals WHERE page IS NULL",
            [],
            |row| {
                let (number, title, games, versions) = row.try_into()?;
                Ok(StoredFinal {
                    number,
                    title,
                    games,
                    versions,
                })
            },
        )
    }

    pub fn finals(&self) -> Stored<Vec<FinalView>> {
        self.all(
            "SELECT number, title, page IS NOT NULL FROM finals ORDER BY number DESC",
            [],
            |row| {
                let (number, title, over) = row.try_into()?;
                Ok(FinalView {
                    number,
                    title,
                    over,
                })
            },
        )
    }

    pub fn set_final_versions(&self, number: u32, versions: &str) -> Stored<()> {
        self.run(
            "UPDATE finals SET versions = ? WHERE number = ?",
            (versions, number),
        )
        .map(drop)
    }

    pub fn append_to_final(&self, number: u32, entry: &Entry) -> Stored<()> {
        self.run(
            "INSERT INTO final_entries (final, line) VALUES (?, ?)",
            (number, entry.to_line()),
        )
        .map(drop)
    }

    pub fn freeze_final(&self, number: u32, page: &str, csv: &str) -> Stored<()> {
        self.run(
            "UPDATE finals SET page = ?, csv = ? WHERE number = ?",
            (page, csv, number),
        )
        .map(drop)
    }

    /// The page and the CSV of a final that is over.
    pub fn frozen_final(&self, number: u32) -> Stored<(String, String)> {
        let sql = "SELECT page, csv FROM finals WHERE number = ? AND page IS NOT NULL";
        self.first(sql, [number], |row| row.try_into())?
            .ok_or(ArenaError::NoSuchFinal)
    }
}
