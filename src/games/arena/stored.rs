//! A room as text. It holds both fleets, and has the version of the store that it lies in.

use serde::{Deserialize, Serialize};

use super::error::ArenaError;
use super::room::{Occupant, Plan, Room};
use crate::engine::protocol::parse;
use crate::engine::rules::Fleet;
use crate::engine::text::join;
use crate::games::page::read_rules;
use crate::games::record::Record;
use crate::games::side::BySide;

#[derive(Serialize, Deserialize)]
struct StoredRoom {
    revision: u32,
    rules: String,
    seats: BySide<Option<Occupant>>,
    games: u32,
    earlier_wins: BySide<u32>,
    /// As a line of a record file.
    latest: Option<String>,
    next_fleets: BySide<Option<String>>,
    plan: Plan,
    seed: u64,
}

impl Room {
    pub fn to_text(&self) -> String {
        let text_of = |fleet: &Fleet| join(fleet.ships(), ", ");
        let stored = StoredRoom {
            revision: self.revision,
            rules: self.rules.to_string(),
            seats: self.seats.clone(),
            games: self.games,
            earlier_wins: self.earlier_wins,
            latest: self.latest.as_ref().map(Record::to_line),
            next_fleets: BySide::from_fn(|side| self.next_fleets[side].as_ref().map(text_of)),
            plan: self.plan.clone(),
            seed: self.seed,
        };
        serde_json::to_string(&stored).expect("a room has only strings, numbers and lists")
    }

    /// The cause of a failure is left out, as it could quote a fleet.
    pub fn from_text(id: &str, text: &str) -> Result<Room, ArenaError> {
        let room = serde_json::from_str(text)
            .ok()
            .and_then(|stored| read(id, stored).ok());
        room.ok_or_else(|| ArenaError::Storage("this game is damaged".into()))
    }
}

fn read(id: &str, stored: StoredRoom) -> Result<Room, ArenaError> {
    let rules = read_rules(&stored.rules)?;
    let fleet_of = |text: &str| -> Result<Fleet, ArenaError> {
        Ok(Fleet::complete(rules, &parse::ships(text)?)?)
    };
    Ok(Room {
        id: id.into(),
        revision: stored.revision,
        rules,
        seats: stored.seats,
        games: stored.games,
        earlier_wins: stored.earlier_wins,
        latest: stored
            .latest
            .as_deref()
            .map(Record::from_line)
            .transpose()?,
        next_fleets: BySide::try_from_fn(|side| {
            stored.next_fleets[side]
                .as_deref()
                .map(fleet_of)
                .transpose()
        })?,
        plan: stored.plan,
        seed: stored.seed,
    })
}
