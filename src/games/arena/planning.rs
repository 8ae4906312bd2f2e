//! An engine's side of a room. The engine's shots depend on its own answers alone, so it calls them
//! all at once, and they are shown turn by turn. The engine need not wait for a person, nor stay
//! connected.

use super::error::ArenaError;
use super::room::{Contestant, ENGINE, Plan, Room};
use crate::engine::host::Host;
use crate::engine::protocol::Command;
use crate::engine::rules::Salvo;
use crate::games::client::Client;
use crate::games::game::{Game, Move};
use crate::games::page::{CellView, read_cells};
use crate::games::seating::{TERMS, tell_past_results};
use crate::games::seeds::derive_seed;
use crate::games::side::Side;
use crate::games::table::{Player, Table};

impl Plan {
    /// Drops the failure, so that the engine is asked again when the planned moves are used up. The
    /// moves stand, as the engine has heard their answers.
    pub fn excuse_failure(&mut self) {
        self.failure = None;
    }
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

    fn is_engines_turn(&self) -> bool {
        let is_its_turn = |game: &Game| !game.is_decided() && game.turn() == ENGINE;
        self.engine().is_some()
            && self
                .latest
                .as_ref()
                .is_some_and(|record| is_its_turn(&record.game))
    }

    /// The engine's seed for the game that is planned for.
    pub fn engines_seed(&self) -> u64 {
        let game = self.games + u32::from(self.is_about_to_begin());
        derive_seed(self.seed, "engine", game.into())
    }

    /// Brings the `client` into the game, and has it shoot until `is_time_up`. The client is handed
    /// back unless it has failed.
    pub fn plan(
        &self,
        host: &'static dyn Host,
        client: Client,
        is_time_up: impl Fn() -> bool,
    ) -> (Plan, Option<Client>) {
        let rules = self.rules;
        let record = self.latest.clone().filter(|_| !self.is_about_to_begin());
        let mut table = Table::new(host, record.unwrap_or_else(|| self.next_record()), TERMS);
        table.seat(ENGINE, Player::Engine(Box::new(client)));
        let game = table.game().clone();
        let placed = table.talk(ENGINE, |client| {
            client.tell(&Command::NewGame(rules))?;
            let fleet = client.place_fleet(rules)?;
            tell_past_results(client, &game, ENGINE, TERMS.patience)?;
            Ok(fleet)
        });
        let fleet = placed.filter(|_| self.is_about_to_begin());
        if let Some(fleet) = &fleet {
            table.set_fleet(ENGINE, fleet.clone());
        }
        let moves = shoot_ahead(&mut table, is_time_up);
        let cells_of = |made: &Move| made.cells().into_iter().map(CellView::from).collect();
        let plan = Plan {
            moves: moves.iter().map(cells_of).collect(),
            failure: table.game().failure_of(ENGINE).cloned(),
            fleet,
        };
        (plan, table.take_engine(ENGINE))
    }

    /// Takes up a `plan` that was made for the room as it is.
    pub fn adopt(&mut self, mut plan: Plan) {
        if self.is_about_to_begin() && (plan.fleet.is_some() || plan.failure.is_some()) {
            self.next_fleets[ENGINE] = plan.fleet.take();
            self.begin();
        }
        if let Some(record) = self
            .latest
            .as_mut()
            .filter(|record| !record.game.has_fleets())
            && let Some(failure) = plan.failure.take()
        {
            record.game.declare(failure);
        }
        self.plan = plan;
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

fn shoot_ahead(table: &mut Table, is_time_up: impl Fn() -> bool) -> Vec<Move> {
    let rules = table.game().rules();
    if rules.has_volleys() && rules.salvo() == Salvo::Afloat {
        // The size of each later volley depends on the person's shots.
        return Vec::from_iter(table.engine_shoots());
    }
    let mut moves = Vec::new();
    while let Some(made) = table.shoot_out_of_turn(ENGINE) {
        moves.push(made);
        if is_time_up() {
            break;
        }
    }
    moves
}
