//! Asks Dreadfish what a front end needs to know of the rules, as any GUI would.

use super::chart::Chart;
use crate::engine::host::Host;
use crate::engine::player::{BoardState, Event, Explanation, Flaw, FleetVerdict, Party, SavedGame};
use crate::engine::protocol::Command;
use crate::engine::rules::{Observations, Rules, Ship, ShotList};
use crate::games::advice::Notes;
use crate::games::client::{Client, Fault};
use crate::games::engines::{PATIENCE, ServiceError, relay};
use crate::games::game::Game;
use crate::games::side::Side;

/// It is worth keeping between questions, as it proves only once that a fleet fits its board.
pub(crate) struct Assistant {
    engine: Client,
}

impl Assistant {
    pub fn new(host: &'static dyn Host) -> Assistant {
        Assistant {
            engine: Client::local(host, PATIENCE),
        }
    }

    /// The board of `side`, as the other knows it.
    pub fn chart(&mut self, game: &Game, side: Side) -> Result<Chart, ServiceError> {
        Ok(Chart::of(self.board_of(game, side)?))
    }

    /// The board of `side` with nothing hidden.
    pub fn chart_with_fleet(&mut self, game: &Game, side: Side) -> Result<Chart, ServiceError> {
        Ok(Chart::with_fleet(
            self.board_of(game, side)?,
            ships_of(game, side),
        ))
    }

    /// The engine takes the place of `side`, as answering shots needs no search and being told of them does.
    fn board_of(&mut self, game: &Game, side: Side) -> Result<BoardState, ServiceError> {
        let fired = game.told_to(!side).map(|told| Event::Fire(told.cells));
        let saved = SavedGame {
            fleet: ships_of(game, side).to_vec(),
            events: fired.collect(),
            ..SavedGame::new(*game.rules())
        };
        relay(&mut self.engine, &Command::Restore(Box::new(saved)))?;
        let (_, board) = self.engine.state(Party::Engine)?;
        Ok(board)
    }

    pub fn check_fleet(
        &mut self,
        rules: Rules,
        ships: &[Ship],
    ) -> Result<(FleetVerdict, Vec<Flaw>), ServiceError> {
        self.check_rules(rules)?;
        Ok(self.engine.check_fleet(ships)?)
    }

    /// It fails if no game can be played under them.
    pub fn check_rules(&mut self, rules: Rules) -> Result<(), ServiceError> {
        relay(&mut self.engine, &Command::NewGame(rules))
    }

    /// Sets the position, and returns it with its answers in full. It fails if no fleet could have
    /// given them.
    pub fn enter(&mut self, notes: &Notes) -> Result<Observations, ServiceError> {
        self.check_rules(notes.rules)?;
        if notes.picture.is_none() {
            let position = Command::VolleyPosition(notes.volleys.clone());
            relay(&mut self.engine, &position)?;
        } else {
            relay(&mut self.engine, &Command::Board(notes.picture.clone()))?;
            for volley in &notes.volleys {
                relay(&mut self.engine, &Command::VolleyResult(volley.clone()))?;
            }
        }
        let saved = self.engine.save()?;
        let mut shots = ShotList::default();
        saved.results().for_each(|told| shots.push_volley(told));
        Observations::from_parts(notes.rules, saved.picture(), &shots)
            .map_err(|_| ServiceError::NoAnalysis)
    }

    /// Why the position that was set last has failed, if it was for its results.
    pub fn why(&mut self) -> Result<Option<Explanation>, Fault> {
        self.engine.why()
    }

    /// Of the position that was set last.
    pub fn chart_of_position(&mut self) -> Result<Chart, Fault> {
        let (_, board) = self.engine.state(Party::Opponent)?;
        Ok(Chart::of(board))
    }
}

fn ships_of(game: &Game, side: Side) -> &[Ship] {
    game.fleet(side).map_or(&[], |fleet| fleet.ships())
}
