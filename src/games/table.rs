//! A game with its players: people, engines or one of each. The table holds both fleets and decides
//! every answer itself.

use std::time::Duration;

use super::client::{Client, Fault, FaultCause};
use super::game::{Game, MakeMove, Move, MoveError};
use super::record::{Record, RepeatPenalty};
use super::side::{BySide, Side};
use crate::engine::host::Host;
use crate::engine::player::Limit;
use crate::engine::rules::{Cell, Fleet};

/// So many moves in a row with a repeated shot lose the game, where a single repeat is only wasted.
const MOST_WASTED: usize = 3;

/// What is asked of an engine for each move.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    pub limit: Limit,
    /// The time allowed for `go`, and again for `result`.
    pub patience: Duration,
    pub repeat: RepeatPenalty,
}

#[derive(Default)]
pub(crate) enum Player {
    Person,
    Engine(Box<Client>),
    /// An engine that has yet to come, has failed, or has left.
    #[default]
    Absent,
}

pub(crate) struct Table {
    host: &'static dyn Host,
    terms: Terms,
    record: Record,
    players: BySide<Player>,
    wasted_in_a_row: BySide<usize>,
    /// Whether an engine has failed by saying that it cannot play such a game.
    is_unsupported: BySide<bool>,
    /// Whether Dreadfish remembers an earlier game in which the person had the same fleet.
    pub is_fleet_known: bool,
}

impl Table {
    /// A table for the game of `record`, at which nobody sits yet.
    pub fn new(host: &'static dyn Host, record: Record, terms: Terms) -> Table {
        Table {
            host,
            terms,
            record,
            players: BySide::default(),
            wasted_in_a_row: BySide::default(),
            is_unsupported: BySide::default(),
            is_fleet_known: false,
        }
    }

    pub fn seat(&mut self, side: Side, player: Player) {
        self.players[side] = player;
    }

    pub fn set_fleet(&mut self, side: Side, fleet: Fleet) {
        self.record.game.set_fleet(side, fleet);
    }

    /// Asks the engine of `side` for its fleet.
    pub fn have_fleet_placed(&mut self, side: Side) {
        let rules = *self.game().rules();
        let started = self.host.now();
        if let Some(fleet) = self.talk(side, |client| client.place_fleet(rules)) {
            self.record.placing_micros[side] = Some((self.host.now() - started).as_micros() as u64);
            self.set_fleet(side, fleet);
        }
    }

    pub fn game(&self) -> &Game {
        &self.record.game
    }

    /// The record of the game so far, which holds both fleets.
    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn into_record(self) -> Record {
        self.record
    }

    pub fn is_person(&self, side: Side) -> bool {
        matches!(self.players[side], Player::Person)
    }

    /// Talks to the engine of `side`. `None` if there is no engine, or if it fails now.
    pub fn talk<T>(
        &mut self,
        side: Side,
        dialogue: impl FnOnce(&mut Client) -> Result<T, Fault>,
    ) -> Option<T> {
        let Player::Engine(client) = &mut self.players[side] else {
            return None;
        };
        match dialogue(client) {
            Ok(outcome) => Some(outcome),
            Err(fault) => {
                self.fail(side, &fault);
                None
            }
        }
    }

    /// Sends an engine away. The engine loses the game, unless the game is decided.
    pub fn fail(&mut self, side: Side, fault: &Fault) {
        self.players[side] = Player::Absent;
        self.is_unsupported[side] = fault.is_unsupported();
        self.record.game.declare(fault.forfeit_by(side));
    }

    pub fn is_unsupported_by(&self, side: Side) -> bool {
        self.is_unsupported[side]
    }

    /// The move of the person whose turn it is. A refused move does not cost the turn.
    pub fn person_shoots(&mut self, cells: &[Cell]) -> Result<Move, MoveError> {
        let side = self.game().turn();
        if !self.is_person(side) {
            return Err(MoveError::OutOfTurn);
        }
        self.record.game.play_without_repeats(side, cells)
    }

    /// The move of the engine whose turn it is. `None` if it is no engine's turn, or the engine
    /// fails to shoot.
    pub fn engine_shoots(&mut self) -> Option<Move> {
        self.engine_shoots_if(|_| true)
    }

    /// As [`engine_shoots`](Table::engine_shoots), but the engine hears nothing if `may_be_answered` says no.
    pub fn engine_shoots_if(
        &mut self,
        may_be_answered: impl FnOnce(&Move) -> bool,
    ) -> Option<Move> {
        if self.game().is_decided() {
            return None;
        }
        self.take_move(self.game().turn(), Game::play, may_be_answered)
    }

    /// Lets an engine finish the other's fleet once the game is decided.
    pub fn play_out(&mut self, side: Side) {
        while self.shoot_out_of_turn(side, |_| true).is_some() {}
        self.catch_up(side);
    }

    /// A move that does not wait for the other side, and decides nothing. `None` if the engine has
    /// finished, or fails, or if `may_be_answered` says no, before the engine has heard anything.
    pub fn shoot_out_of_turn(
        &mut self,
        side: Side,
        may_be_answered: impl FnOnce(&Move) -> bool,
    ) -> Option<Move> {
        if self.game().has_finished(side) {
            return None;
        }
        self.take_move(side, Game::shoot_out_of_turn, may_be_answered)
    }

    /// Sends the engine of `side` what has been held back for its next move, on its own clock.
    pub fn catch_up(&mut self, side: Side) {
        let patience = self.terms.patience;
        self.talk_on_the_clock(side, |client| client.catch_up(patience));
    }

    /// Tells the engine that was shot at, if it wants to know.
    pub fn announce(&mut self, made: &Move) {
        let rules = *self.game().rules();
        let patience = self.terms.patience;
        if let Some(told) = made.told(&rules) {
            self.talk_on_the_clock(!made.by, |client| {
                client.tell_incoming(&told, &rules, patience)
            });
        }
    }

    fn take_move(
        &mut self,
        side: Side,
        make_move: MakeMove,
        may_be_answered: impl FnOnce(&Move) -> bool,
    ) -> Option<Move> {
        let Terms {
            limit, patience, ..
        } = self.terms;
        let rules = *self.game().rules();
        let shots = self.game().size_of_move(side);
        let cells = self.talk_on_the_clock(side, |client| {
            client.best_shots(shots, limit, &rules, patience)
        })?;
        self.judge_repeat(side, &cells)?;
        let made = make_move(&mut self.record.game, side, &cells)
            .ok()
            .filter(may_be_answered)?;
        if let Some(told) = made.told(&rules) {
            // The move stands even if the engine fails now.
            self.talk_on_the_clock(side, |client| client.tell_result(&told, &rules, patience));
        }
        Some(made)
    }

    /// `None` if `cells` hold one repeat too many, for which the engine is sent away.
    fn judge_repeat(&mut self, side: Side, cells: &[Cell]) -> Option<()> {
        let Some(cell) = self.game().first_repeat(side, cells) else {
            self.wasted_in_a_row[side] = 0;
            return Some(());
        };
        self.wasted_in_a_row[side] += 1;
        let too_many = match self.terms.repeat {
            RepeatPenalty::Forfeit => 1,
            RepeatPenalty::Waste => MOST_WASTED,
        };
        if self.wasted_in_a_row[side] < too_many {
            return Some(());
        }
        self.talk(side, |client| Err(client.fault(FaultCause::Repeat(cell))))
    }

    /// As [`talk`](Table::talk), and charges the time to the engine if it answers.
    fn talk_on_the_clock<T>(
        &mut self,
        side: Side,
        dialogue: impl FnOnce(&mut Client) -> Result<T, Fault>,
    ) -> Option<T> {
        let started = self.host.now();
        let outcome = self.talk(side, dialogue)?;
        self.record.micros[side] += (self.host.now() - started).as_micros() as u64;
        Some(outcome)
    }

    /// Takes the engine of `side` from the table, if it is still there.
    pub fn take_engine(&mut self, side: Side) -> Option<Client> {
        match std::mem::take(&mut self.players[side]) {
            Player::Engine(client) => Some(*client),
            other => {
                self.players[side] = other;
                None
            }
        }
    }

    pub fn dismiss_engines(&mut self) {
        for side in Side::BOTH {
            if let Some(client) = self.take_engine(side) {
                client.quit();
            }
        }
    }
}
