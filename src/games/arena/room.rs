//! Two seats, the games that are played from them one after another, and the room's stored form.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::contestant::Contestant;
use super::error::ArenaError;
use crate::engine::protocol::parse;
use crate::engine::rules::{Cell, Fleet, Rules};
use crate::engine::strategy::LEVELS;
use crate::engine::text::join;

use crate::games::forfeit::Forfeit;
use crate::games::game::{Game, MoveError};
use crate::games::language::Phrase;
use crate::games::page::{ActionError, CellView, check_up_to_date, read_rules};
use crate::games::record::{Identity, PlayerKind, Record, anonymous_title, namesake};
use crate::games::seating::name_from;
use crate::games::side::{BySide, Side};

/// Whoever opens a room has the first seat, so an engine always has the second.
pub(super) const ENGINE: Side = Side::B;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Occupant {
    Person(Option<String>),
    Engine(Contestant),
}

/// What an engine is going to do.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Plan {
    pub moves: VecDeque<Vec<CellView>>,
    /// The engine's failure that follows the last of the moves.
    pub failure: Option<Forfeit>,
    /// Whether the engine remembers an earlier game in which the person had the same fleet.
    #[serde(default)]
    pub knows_fleet: bool,
}

#[derive(Clone)]
pub(crate) struct Room {
    /// Whoever knows the id may watch.
    pub id: String,
    /// A number that goes up with every change, so that a page can tell which of two views is
    /// later.
    pub revision: u32,
    pub(super) rules: Rules,
    pub(super) seats: BySide<Option<Occupant>>,
    /// How many games have begun.
    pub(super) games: u32,
    /// Each side's wins in the games before the latest.
    earlier_wins: BySide<u32>,
    pub(super) latest: Option<Record>,
    /// The fleets for the next game, which begins once both are there.
    pub(super) next_fleets: BySide<Option<Fleet>>,
    pub(super) plan: Plan,
    /// The seed is kept, so that Dreadfish draws the same lots whenever it is brought back into a
    /// game.
    pub(super) seed: u64,
    /// Who has called off the latest game, or the room before its first game.
    pub(super) called_off_by: Option<Side>,
    /// When the room last changed, in seconds since 1970. Release 3 did not note that.
    pub(super) time: Option<u64>,
}

impl Room {
    pub fn open(
        id: String,
        seed: u64,
        rules: Rules,
        name: Option<&str>,
        ships: &str,
        opponent: Option<Contestant>,
    ) -> Result<Room, ArenaError> {
        if let Some(Contestant::Level(level)) = opponent
            && !LEVELS.contains(&level)
        {
            return Err(ActionError::NoSuchLevel(level).into());
        }
        let mut room = Room {
            id,
            revision: 0,
            rules,
            seats: BySide::new(
                Some(Occupant::Person(name_from(name))),
                opponent.map(Occupant::Engine),
            ),
            games: 0,
            earlier_wins: BySide::default(),
            latest: None,
            next_fleets: BySide::default(),
            plan: Plan::default(),
            seed,
            called_off_by: None,
            time: None,
        };
        room.place(Side::A, ships)?;
        Ok(room)
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn games(&self) -> u32 {
        self.games
    }

    /// The latest game, if it is over. Only then may its record be shown.
    pub fn finished_game(&self) -> Option<&Record> {
        self.latest
            .as_ref()
            .filter(|record| record.game.is_decided() || self.called_off_by.is_some())
    }

    /// Notes the time of a change.
    pub fn note_date(&mut self, now: u64) {
        self.time = Some(now);
        if let Some(record) = self
            .latest
            .as_mut()
            .filter(|record| record.game.moves().is_empty())
        {
            record.time.get_or_insert(now);
        }
    }

    pub fn engine(&self) -> Option<&Contestant> {
        match &self.seats[ENGINE] {
            Some(Occupant::Engine(engine)) => Some(engine),
            _ => None,
        }
    }

    pub fn accept(&mut self, name: Option<&str>, ships: &str) -> Result<(), ArenaError> {
        if self.called_off_by.is_some() {
            return Err(ArenaError::CalledOff);
        }
        if self.seats[Side::B].is_some() {
            return Err(ArenaError::SeatTaken);
        }
        self.seats[Side::B] = Some(Occupant::Person(name_from(name)));
        self.place(Side::B, ships)
    }

    /// Asking again for a rematch that has begun changes nothing.
    pub fn rematch(&mut self, side: Side, after: u32, ships: &str) -> Result<(), ArenaError> {
        let fleet = self.fleet_of(ships)?;
        let sails = |record: &Record| record.game.fleet(side) == Some(&fleet);
        if after.checked_add(1) == Some(self.games) && self.latest.as_ref().is_some_and(sails) {
            return Ok(());
        }
        if after != self.games {
            return Err(ArenaError::OtherGame);
        }
        self.finished_game().ok_or(ArenaError::NotOver)?;
        self.place(side, ships)
    }

    fn fleet_of(&self, ships: &str) -> Result<Fleet, ArenaError> {
        Ok(Fleet::complete(self.rules, &parse::ships(ships)?)?)
    }

    pub fn rename(&mut self, side: Side, name: Option<&str>) {
        self.seats[side] = Some(Occupant::Person(name_from(name)));
        if self.finished_game().is_none() {
            let Record { names, players, .. } = self.next_record();
            if let Some(record) = &mut self.latest {
                (record.names, record.players) = (names, players);
            }
        }
    }

    /// Ends the game of this `number` without a winner, or takes back a fleet that waits for a game.
    /// A game can be called off only while the opponent `has_left`.
    pub fn call_off(&mut self, side: Side, number: u32, has_left: bool) -> Result<(), ArenaError> {
        if number != self.games {
            return Err(ArenaError::OtherGame);
        }
        if self.finished_game().is_some() {
            self.next_fleets[side] = None;
            return Ok(());
        }
        if self.latest.is_some() && !has_left {
            return Err(ArenaError::StillThere);
        }
        self.next_fleets = BySide::default();
        self.called_off_by = Some(side);
        Ok(())
    }

    fn place(&mut self, side: Side, ships: &str) -> Result<(), ArenaError> {
        self.next_fleets[side] = Some(self.fleet_of(ships)?);
        if self.next_fleets[!side].is_some() {
            self.begin();
        }
        Ok(())
    }

    /// Begins the next game, with the fleets that have been placed.
    pub(super) fn begin(&mut self) {
        self.earlier_wins = self.wins();
        self.latest = Some(self.next_record());
        self.next_fleets = BySide::default();
        self.games += 1;
        self.plan = Plan::default();
        self.called_off_by = None;
    }

    /// What the page calls whoever has the seat of `side`. `None` while the seat is free.
    pub(super) fn title(&self, side: Side) -> Option<Phrase> {
        let name_of = |side| match self.seats[side].as_ref()? {
            Occupant::Person(name) => name.clone(),
            Occupant::Engine(engine) => Some(engine.spec().name),
        };
        let title = match name_of(side) {
            Some(name) if name_of(!side).as_ref() == Some(&name) => {
                Phrase::text(namesake(&name, side))
            }
            Some(name) => Phrase::text(&name),
            None => anonymous_title(side, self.engine().is_none()),
        };
        self.seats[side].as_ref().map(|_| title)
    }

    /// The record of the next game, before its first move. The sides take turns to move first.
    pub(super) fn next_record(&self) -> Record {
        let first = if self.games.is_multiple_of(2) {
            Side::A
        } else {
            Side::B
        };
        let mut record = Record::new(
            BySide::default(),
            BySide::from_fn(|_| PlayerKind::Anonymous.into()),
            Game::new(self.rules, first),
        );
        for side in Side::BOTH {
            match &self.seats[side] {
                Some(Occupant::Person(Some(name))) => {
                    record.players[side] = PlayerKind::Person.into();
                    record.names[side].clone_from(name);
                }
                Some(Occupant::Engine(engine)) => {
                    let spec = engine.spec();
                    record.players[side] = Identity::of_engine(&spec, None);
                    record.priors[side] = record.players[side].usual_prior();
                    record.names[side] = spec.name;
                }
                Some(Occupant::Person(None)) | None => {}
            }
            if let Some(fleet) = &self.next_fleets[side] {
                record.game.set_fleet(side, fleet.clone());
            }
        }
        record.settle_names();
        record
    }

    pub(super) fn wins(&self) -> BySide<u32> {
        let winner = self.latest.as_ref().and_then(|record| record.game.winner());
        BySide::from_fn(|side| self.earlier_wins[side] + u32::from(winner == Some(side)))
    }

    fn game_numbered(&mut self, number: u32) -> Result<&mut Record, ArenaError> {
        if self.called_off_by.is_some() {
            return Err(ArenaError::CalledOff);
        }
        let latest = self.latest.as_mut().filter(|_| number == self.games);
        latest.ok_or(ArenaError::OtherGame)
    }

    /// `after` is the number of moves that the shooter has seen.
    pub fn fire(
        &mut self,
        side: Side,
        number: u32,
        after: Option<usize>,
        cells: &[Cell],
    ) -> Result<(), ArenaError> {
        let game = &mut self.game_numbered(number)?.game;
        check_up_to_date(game, after)?;
        game.play_without_repeats(side, cells)?;
        Ok(())
    }

    pub fn resign(&mut self, side: Side, number: u32) -> Result<(), ArenaError> {
        let record = self.game_numbered(number)?;
        if record.game.is_decided() {
            return Err(MoveError::Decided.into());
        }
        record
            .game
            .declare(Forfeit::resignation(side, &record.names[side]));
        Ok(())
    }
}

/// A room as it is stored. It holds both fleets, and has the version of the store that it lies in.
#[derive(Serialize, Deserialize)]
struct StoredRoom {
    revision: u32,
    rules: String,
    seats: BySide<Option<Occupant>>,
    games: u32,
    earlier_wins: BySide<u32>,
    /// The latest game, as a line of a record file.
    latest: Option<String>,
    next_fleets: BySide<Option<String>>,
    plan: Plan,
    seed: u64,
    called_off_by: Option<Side>,
    time: Option<u64>,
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
            called_off_by: self.called_off_by,
            time: self.time,
        };
        serde_json::to_string(&stored).expect("a room has only strings, numbers and lists")
    }

    /// Reads a stored room. The cause of a failure is left out, as it could quote a fleet.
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
        called_off_by: stored.called_off_by,
        time: stored.time,
    })
}
