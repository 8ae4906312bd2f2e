//! An engine's side of a room. The engine's shots depend on its own answers alone, so it calls them
//! all at once, and they are shown turn by turn. The engine need not wait for a person, nor stay
//! connected.

use super::contestant::Contestant;
use super::error::ArenaError;
use super::room::{ENGINE, Room};
use crate::engine::host::Host;
use crate::engine::protocol::Command;
use crate::engine::rules::{Fleet, Salvo};
use crate::games::client::Client;
use crate::games::forfeit::Forfeit;
use crate::games::game::{Game, Move};
use crate::games::memory::Memory;
use crate::games::page::{CellView, read_cells};
use crate::games::seating::{TERMS, tell_past_results};
use crate::games::seeds::derive_seed;
use crate::games::side::Side;
use crate::games::table::{Player, Table};

/// One thing that an engine has done for its game.
#[expect(clippy::large_enum_variant, reason = "a game has only some dozens")]
pub(crate) enum Intent {
    Fleet(Fleet),
    /// It has met the person's fleet before.
    Recognition,
    Move(Vec<CellView>),
    Failure(Forfeit),
}

impl Room {
    /// The engine that the game is waiting for, if it has to be asked.
    pub fn awaited_engine(&self) -> Option<&Contestant> {
        let has_no_plan = self.plan.moves.is_empty() && self.plan.failure.is_none();
        let is_awaited = self.is_about_to_begin() || has_no_plan && self.is_engines_turn();
        self.engine().filter(|_| is_awaited)
    }

    fn is_about_to_begin(&self) -> bool {
        self.next_fleets[Side::A].is_some()
    }

    /// The latest game, unless it is over.
    pub(super) fn game_under_way(&self) -> Option<&Game> {
        let record = self
            .latest
            .as_ref()
            .filter(|_| self.finished_game().is_none())?;
        Some(&record.game)
    }

    fn is_engines_turn(&self) -> bool {
        self.engine().is_some()
            && self
                .game_under_way()
                .is_some_and(|game| game.turn() == ENGINE)
    }

    /// The number of the game that is planned for.
    fn planned_game(&self) -> u32 {
        self.games + u32::from(self.is_about_to_begin())
    }

    pub fn engines_seed(&self) -> u64 {
        derive_seed(self.seed, "engine", self.planned_game().into())
    }

    /// Brings the `client` into the game, and has it shoot for as long as `commit` agrees. Each move
    /// is committed before the engine hears its answer, so that it can never choose again with the
    /// answer known. The client is handed back unless it has failed.
    pub fn plan(
        &self,
        host: &'static dyn Host,
        mut client: Client,
        memory: &Memory,
        mut commit: impl FnMut(Intent) -> bool,
    ) -> Option<Client> {
        let rules = self.rules;
        let record = self.latest.clone().filter(|_| !self.is_about_to_begin());
        let record = record.unwrap_or_else(|| self.next_record());
        if let Some(profile) = memory.profile_for(&record, ENGINE) {
            client.remember(profile);
        }
        let knows_fleet = memory.has_fleet_of(&record);
        let mut table = Table::new(host, record, TERMS);
        table.seat(ENGINE, Player::Engine(Box::new(client)));
        let game = table.game().clone();
        let placed = table.talk(ENGINE, |client| {
            client.tell(&Command::NewGame(rules))?;
            let fleet = client.place_fleet(rules)?;
            tell_past_results(client, &game, ENGINE, TERMS.patience)?;
            Ok(fleet)
        });
        if let Some(fleet) = placed.filter(|_| self.is_about_to_begin()) {
            table.set_fleet(ENGINE, fleet.clone());
            let is_on =
                commit(Intent::Fleet(fleet)) && (!knows_fleet || commit(Intent::Recognition));
            if !is_on {
                return table.take_engine(ENGINE);
            }
        }
        let mut commit_move = |made: &Move| {
            commit(Intent::Move(
                made.cells().into_iter().map(CellView::from).collect(),
            ))
        };
        if rules.has_volleys() && rules.salvo() == Salvo::Afloat {
            // The size of each later volley depends on the person's shots.
            table.engine_shoots_if(commit_move);
        } else {
            while table.shoot_out_of_turn(ENGINE, &mut commit_move).is_some() {}
        }
        if let Some(failure) = table.game().failure_of(ENGINE) {
            commit(Intent::Failure(failure.clone()));
        }
        table.take_engine(ENGINE)
    }

    /// Takes up an `intent` from the plan for the room as it was `asked`. Returns false if the game
    /// that was planned for is no longer on.
    pub fn adopt(&mut self, asked: &Room, intent: Intent) -> bool {
        let is_to_begin = self.is_about_to_begin() && self.next_fleets == asked.next_fleets;
        let is_on = is_to_begin || self.game_under_way().is_some();
        if !is_on || self.planned_game() != asked.planned_game() {
            return false;
        }
        match intent {
            Intent::Fleet(fleet) => {
                self.next_fleets[ENGINE] = Some(fleet);
                self.begin();
            }
            Intent::Recognition => self.plan.knows_fleet = true,
            Intent::Move(cells) => self.plan.moves.push_back(cells),
            Intent::Failure(failure) if is_to_begin => {
                self.begin();
                if let Some(record) = &mut self.latest {
                    record.game.declare(failure);
                }
            }
            Intent::Failure(failure) => self.plan.failure = Some(failure),
        }
        true
    }

    /// Makes the engine's next move, if one is due and planned. Returns whether it did.
    pub fn step(&mut self) -> Result<bool, ArenaError> {
        let is_due = self.is_engines_turn();
        let Some(record) = self.latest.as_mut().filter(|_| is_due) else {
            return Ok(false);
        };
        if let Some(cells) = self.plan.moves.pop_front() {
            record.game.play(ENGINE, &read_cells(&cells)?)?;
        } else if let Some(failure) = self.plan.failure.take() {
            record.game.declare(failure);
        } else {
            return Ok(false);
        }
        Ok(true)
    }
}
