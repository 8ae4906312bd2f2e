//! Referees games one after another, with engines that stay running for as long as they may
//! remember.

use super::conditions::Conditions;
use super::roll_call::withdrawal_for;
use super::schedule::ScheduledGame;
use super::scorebook::KeptFleets;
use crate::engine::protocol::{Command, GameResult, OptionName, Setting, Verb};
use crate::games::client::{Client, Launcher, StartError};
use crate::games::game::{Game, Move};
use crate::games::record::{Identity, Origin, PlayerKind, Record, Withdrawal};
use crate::games::side::{BySide, Side};
use crate::games::table::{Player, Table};
use crate::hosts::failure::Failure;
use crate::hosts::system::system;

/// The name of the side that an engine has against it when it plays alone.
const TARGET: &str = "target";

pub(super) enum Sitting {
    Played {
        record: Box<Record>,
        /// Whether an engine has failed by answering `error unsupported`.
        is_unsupported: BySide<bool>,
    },
    /// The engine at this place in the set-up cannot be started any more.
    Prevented(usize, Withdrawal),
}

pub(super) struct Referee<'a> {
    conditions: &'a Conditions,
    /// The engines that are running, by their place in the set-up. An engine that fails is started
    /// again for its next game.
    pub engines: Vec<Option<Client>>,
    /// The engines that have played in the series in progress.
    in_series: Option<BySide<usize>>,
    /// The index of the ship that dodges the shots of an engine that plays alone.
    pub ghost: Option<usize>,
}

impl<'a> Referee<'a> {
    pub fn new(conditions: &'a Conditions) -> Referee<'a> {
        let engines = conditions.setup.engines.iter().map(|_| None).collect();
        Referee {
            conditions,
            engines,
            in_series: None,
            ghost: None,
        }
    }

    /// Plays one game. An engine's failure is a forfeit. An error means that the match cannot go
    /// on.
    pub fn play(&mut self, game: ScheduledGame, kept: &KeptFleets) -> Result<Sitting, Failure> {
        let conditions = self.conditions;
        let mut table = Table::new(system(), self.new_record(game), conditions.terms());
        self.in_series = conditions.setup.series.map(|_| game.engines);
        let first = table.game().first();
        let mut players = table.game().players().to_vec();
        players.sort_by_key(|&side| side != first);

        // The fleets that the engines do not get to choose.
        let given = conditions.given_fleet(game.round)?;
        let imposed = BySide::from_fn(|side| {
            let spec = &conditions.setup.engines[game.engines[side]];
            let is_given = !conditions.wants_fleet_of(spec) || !players.contains(&side);
            kept[side].clone().or(given.clone().filter(|_| is_given))
        });
        for side in Side::BOTH {
            if let Some(fleet) = &imposed[side] {
                table.set_fleet(side, fleet.clone());
            }
        }
        for &side in &players {
            if let Err(error) = self.seat(&mut table, game, side) {
                self.take_engines_back(&mut table, game);
                return Ok(Sitting::Prevented(
                    game.engines[side],
                    withdrawal_for(error)?,
                ));
            }
            self.prepare(&mut table, game, side);
            if imposed[side].is_none() {
                table.have_fleet_placed(side);
            }
        }
        if table.game().has_fleets() {
            // Shots at a shared fleet would give it away, and an engine does not know a kept fleet.
            let are_shots_told = Side::BOTH.iter().all(|&side| imposed[side].is_none());
            self.shoot(&mut table, are_shots_told);
        }
        tell_outcome(&mut table);
        self.take_engines_back(&mut table, game);
        Ok(Sitting::Played {
            is_unsupported: BySide::from_fn(|side| table.is_unsupported_by(side)),
            record: Box::new(table.into_record()),
        })
    }

    /// Stops the engines of the series. The next series starts with new processes, which know
    /// nothing of this one.
    pub fn end_series(&mut self) {
        let Some(engines) = self.in_series.take() else {
            return;
        };
        for side in Side::BOTH {
            if let Some(client) = self.engines[engines[side]].take() {
                client.quit();
            }
        }
    }

    pub fn dismiss_engines(self) {
        for client in self.engines.into_iter().flatten() {
            client.quit();
        }
    }

    fn new_record(&self, scheduled: ScheduledGame) -> Record {
        let Conditions { rules, setup, .. } = self.conditions;
        let specs = BySide::from_fn(|side| &setup.engines[scheduled.engines[side]]);
        let mut names = BySide::from_fn(|side| specs[side].name.clone());
        let mut players = BySide::from_fn(|side| Identity::of_engine(specs[side], None));
        let mut game = Game::new(*rules, scheduled.first());
        if self.conditions.is_solo() {
            names[Side::B] = TARGET.into();
            players[Side::B] = PlayerKind::Nobody.into();
            game = Game::solo_with_ghost(*rules, self.ghost);
        }
        let origin = Origin {
            number: scheduled.number,
            round: scheduled.round,
            setup: setup.excerpt(&Side::BOTH.map(|side| scheduled.engines[side])),
        };
        Record {
            origin: Some(origin),
            time: Some(system().date()),
            priors: BySide::from_fn(|side| match specs[side].option(OptionName::Prior) {
                Some(_) => None,
                None => players[side].usual_prior(),
            }),
            ..Record::new(names, players, game)
        }
    }

    /// Seats the engine of `side`. Fails where the command line is at fault, so that trying again
    /// is no use.
    fn seat(
        &mut self,
        table: &mut Table,
        game: ScheduledGame,
        side: Side,
    ) -> Result<(), StartError> {
        let engine = game.engines[side];
        let spec = &self.conditions.setup.engines[engine];
        let stage = match game.turn {
            Some(_) => format!("game {}", game.number),
            None => "again".into(),
        };
        let started = match self.engines[engine].take() {
            Some(mut client) => {
                client.listener = self.conditions.listener(&stage, &spec.name);
                Ok(client)
            }
            None => self.conditions.start(spec, &stage),
        };
        match started {
            Ok(client) => table.seat(side, Player::Engine(Box::new(client))),
            Err(StartError::DiedAtStart(fault) | StartError::Fault(fault)) => {
                table.fail(side, &fault)
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn take_engines_back(&mut self, table: &mut Table, game: ScheduledGame) {
        for side in Side::BOTH {
            match table.take_engine(side) {
                Some(client) if self.in_series.is_none() && would_remember(&client) => {
                    client.quit()
                }
                Some(client) => self.engines[game.engines[side]] = Some(client),
                None => {}
            }
        }
    }

    /// Starts a new game for the engine of `side`.
    fn prepare(&self, table: &mut Table, game: ScheduledGame, side: Side) {
        let Conditions { rules, setup, .. } = self.conditions;
        let seed = self.conditions.seed(game, side);
        let was_given_a_seed = setup.engines[game.engines[side]]
            .option(OptionName::Seed)
            .is_some();
        let opponent = table.record().names[!side].clone();
        table.talk(side, |client| {
            if seed.is_some() && (was_given_a_seed || client.abilities.has_option(OptionName::Seed))
            {
                client.tell(&Command::Set(Setting::Seed(seed)))?;
            }
            if setup.learn && client.abilities.lists(Verb::Opponent) {
                client.tell(&Command::Opponent(opponent))?;
            }
            client.tell(&Command::NewGame(*rules))
        });
    }

    fn shoot(&self, table: &mut Table, are_shots_told: bool) {
        let learn = self.conditions.setup.learn;
        while let Some(made) = table.engine_shoots() {
            if are_shots_told {
                table.announce(&made);
            }
            if learn {
                show_move(table, &made);
            }
        }
        for side in Side::BOTH {
            // The loser plays on, so that an engine's mean shots do not depend on who won.
            table.play_out(side);
            if learn {
                reveal_fleet(table, side);
            }
        }
    }
}

/// Plays one game of a series between two engines that are running. Each engine is handed back
/// unless it has failed.
#[cfg(feature = "gui")]
pub(crate) fn play_between(
    conditions: &Conditions,
    clients: [Client; 2],
    round: u64,
) -> Result<(Record, Vec<Option<Client>>), Failure> {
    let mut referee = Referee::new(conditions);
    referee.engines = clients.map(Some).into();
    let game = ScheduledGame {
        number: round + 1,
        round,
        engines: BySide::new(0, 1),
        turn: Some(round),
    };
    match referee.play(game, &KeptFleets::default())? {
        Sitting::Played { record, .. } => Ok((*record, referee.engines)),
        Sitting::Prevented(_, withdrawal) => Err(Failure::other(withdrawal.reason)),
    }
}

/// Whether the engine asks for what it could learn from, and cannot be told to learn nothing.
fn would_remember(client: &Client) -> bool {
    let lists = |verb| client.abilities.lists(verb);
    (lists(Verb::Incoming) || lists(Verb::GameOver)) && !lists(Verb::Profile)
}

/// Fires at an engine that learns where it is shot at, and has not been told by `incoming`. Its own
/// answer is of no interest.
fn show_move(table: &mut Table, made: &Move) {
    let Some(told) = made.told(table.game().rules()) else {
        return;
    };
    table.catch_up(!made.by);
    table.talk(!made.by, |client| {
        let lists = |verb| client.abilities.lists(verb);
        if lists(Verb::Opponent) && lists(Verb::Fire) && !lists(Verb::Incoming) {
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
        if client.abilities.lists(Verb::Reveal) {
            client.ask(&reveal)?;
        }
        Ok(())
    });
}

fn tell_outcome(table: &mut Table) {
    for side in Side::BOTH {
        let result = match table.game().winner() {
            Some(winner) if winner == side => GameResult::Win,
            Some(_) => GameResult::Loss,
            None => GameResult::NoWinner,
        };
        table.talk(side, |client| client.tell_game_over(result));
    }
}
