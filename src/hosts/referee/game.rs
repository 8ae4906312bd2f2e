//! Referees games one after another, with engines that stay running between them.

use std::sync::atomic::{AtomicBool, Ordering};

use super::conditions::Conditions;
use super::schedule::ScheduledGame;
use crate::engine::protocol::{Command, OptionName, Setting, Verb};
use crate::engine::rules::Fleet;
use crate::games::client::{Client, Listener, StartError};
use crate::games::game::Game;
use crate::games::moves::Move;
use crate::games::record::{Origin, Record};
use crate::games::side::{BySide, Side};
use crate::games::table::{Player, Table};
use crate::hosts::failure::Failure;
use crate::hosts::system::system;

pub(super) struct Referee<'a> {
    conditions: &'a Conditions,
    /// For each engine, whether it has ever got through its handshake with any referee of the match.
    has_started: &'a [AtomicBool],
    /// Those that are running, by their place in the set-up. One that fails is started again for its next game.
    engines: Vec<Option<Client>>,
}

impl<'a> Referee<'a> {
    pub fn new(conditions: &'a Conditions, has_started: &'a [AtomicBool]) -> Referee<'a> {
        let engines = conditions.setup.engines.iter().map(|_| None).collect();
        Referee {
            conditions,
            has_started,
            engines,
        }
    }

    /// An engine's failure is a forfeit. An error means that the match cannot go on.
    pub fn play(&mut self, game: ScheduledGame) -> Result<Record, Failure> {
        let shared_fleet = self.conditions.shared_fleet(game.round)?;
        let mut table = Table::new(system(), self.new_record(game), self.conditions.terms());
        for side in [game.first, !game.first] {
            self.seat(&mut table, game, side)?;
            self.prepare(&mut table, game, side, shared_fleet.clone());
        }
        if table.game().has_fleets() {
            self.shoot(&mut table);
        }
        for side in Side::BOTH {
            self.engines[game.engines[side]] = table.take_engine(side);
        }
        Ok(table.into_record())
    }

    pub fn dismiss_engines(self) {
        for client in self.engines.into_iter().flatten() {
            client.quit();
        }
    }

    fn new_record(&self, game: ScheduledGame) -> Record {
        let Conditions { rules, setup, .. } = self.conditions;
        let names = BySide::from_fn(|side| setup.engines[game.engines[side]].name.clone());
        let origin = Origin {
            number: game.index + 1,
            setup: setup.clone(),
        };
        Record {
            origin: Some(origin),
            ..Record::new(names, Game::new(*rules, game.first))
        }
    }

    fn seat(&mut self, table: &mut Table, game: ScheduledGame, side: Side) -> Result<(), Failure> {
        let engine = game.engines[side];
        let name = &self.conditions.setup.engines[engine].name;
        let log = self.conditions.log.as_ref();
        let listener = log.map(|log| log.listener(format!("game {} {name}", game.index + 1)));
        if let Some(mut client) = self.engines[engine].take() {
            client.listener = listener;
            table.seat(side, Player::Engine(client));
            return Ok(());
        }
        let has_started = &self.has_started[engine];
        match self.start(engine, game, listener) {
            Ok(client) => {
                has_started.store(true, Ordering::Relaxed);
                table.seat(side, Player::Engine(client));
            }
            Err(StartError::DiedAtStart(fault)) if !has_started.load(Ordering::Relaxed) => {
                return Err(Failure::other(format!("cannot start {name}: {fault}")));
            }
            Err(StartError::DiedAtStart(fault) | StartError::Fault(fault)) => {
                table.fail(side, &fault)
            }
            // The command line is at fault, so trying again is no use.
            Err(error @ (StartError::CannotRun { .. } | StartError::OptionRefused { .. })) => {
                return Err(error.into());
            }
        }
        Ok(())
    }

    fn start(
        &self,
        engine: usize,
        game: ScheduledGame,
        listener: Option<Listener>,
    ) -> Result<Client, StartError> {
        let mut spec = self.conditions.setup.engines[engine].clone();
        // Only seeds derived from its own are sent, as another engine may have been given the same.
        if let Some(seed) = self.conditions.seed(engine, game.index) {
            spec.replace_option(OptionName::Seed, &seed.to_string());
        }
        let mut client = Client::launch(system(), &spec, self.conditions.startup)?;
        client.listener = listener;
        client.greet(&spec)?;
        Ok(client)
    }

    /// Starts a new game for the engine of `side`, and gives that side its fleet.
    fn prepare(
        &self,
        table: &mut Table,
        game: ScheduledGame,
        side: Side,
        shared_fleet: Option<Fleet>,
    ) {
        let Conditions { rules, setup, .. } = self.conditions;
        let engine = game.engines[side];
        let seed = self.conditions.seed(engine, game.index);
        let was_given_a_seed = setup.engines[engine].option(OptionName::Seed).is_some();
        let opponent = table.record().names[!side].clone();
        let fleet = table.talk(side, |client| {
            if seed.is_some() && (was_given_a_seed || client.has_option(OptionName::Seed)) {
                client.tell(&Command::Set(Setting::Seed(seed)))?;
            }
            if setup.learn && client.lists(Verb::Opponent) {
                client.tell(&Command::Opponent(opponent))?;
            }
            client.tell(&Command::NewGame(*rules))?;
            match shared_fleet {
                Some(fleet) => Ok(fleet),
                None => client.place_fleet(*rules),
            }
        });
        if let Some(fleet) = fleet {
            table.set_fleet(side, fleet);
        }
    }

    fn shoot(&self, table: &mut Table) {
        let learn = self.conditions.setup.learn;
        while let Some(made) = table.engine_shoots() {
            if learn {
                show_move(table, &made);
            }
        }
        for side in Side::BOTH {
            // So that an engine's mean shots do not depend on who won.
            table.play_out(side);
            if learn {
                reveal_fleet(table, side);
            }
        }
    }
}

/// Tells an engine that learns where it was shot at. Its own answer is of no interest.
fn show_move(table: &mut Table, made: &Move) {
    let Some(told) = made.told(table.game().rules()) else {
        return;
    };
    table.talk(!made.by, |client| {
        if client.lists(Verb::Opponent) && client.lists(Verb::Fire) {
            client.ask(&Command::Fire(told.cells))?;
        }
        Ok(())
    });
}

/// Shows the engine of `side` the fleet that it shot at.
fn reveal_fleet(table: &mut Table, side: Side) {
    let Some(fleet) = table.game().fleet(!side) else {
        return;
    };
    let reveal = Command::Reveal(fleet.ships().to_vec());
    table.talk(side, |client| {
        if client.lists(Verb::Reveal) {
            client.ask(&reveal)?;
        }
        Ok(())
    });
}
