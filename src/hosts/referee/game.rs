//! Referees one game. The referee holds both fleets and decides every answer itself.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::record::{Move, Record};
use super::setup::{Fixture, Fleets, Repeat, uniform_fleet};
use super::tournament::Match;
use crate::engine::player::Limit;
use crate::engine::protocol::Setting;
use crate::engine::protocol::{Command, Go};
use crate::engine::rules::{Answer, Cell, Fleet, Game, Shot, ShotError, Side};
use crate::hosts::client::{Client, Fault, FaultKind, StartError};
use crate::hosts::support::{Failure, derive_seed};

/// Repeated shots in a row that lose the game under `--repeat waste`.
const MOST_WASTED: usize = 3;

/// One worker's running engines, by their index in the match.
pub(super) type Stable = Vec<Option<Client>>;

/// An engine that fails is dropped from `stable`, to be started again for its next game.
pub(super) fn play(
    contest: &Match,
    fixture: Fixture,
    stable: &mut Stable,
) -> Result<Record, Failure> {
    let names = fixture
        .engines
        .map(|engine| contest.setup.engines[engine].name.clone());
    let record = Record {
        origin: Some((fixture.index + 1, contest.setup.clone())),
        ..Record::new(contest.rules, names, fixture.first)
    };
    let mut bout = Bout {
        contest,
        fixture,
        record,
        clients: fixture.engines.map(|engine| stable[engine].take()),
        wasted: [0; 2],
    };
    if let Some(mut game) = bout.set_up()? {
        bout.fight(&mut game);
        for side in 0..2 {
            bout.play_out(&game, side);
            bout.reveal(&game, side);
        }
    }
    fixture
        .engines
        .into_iter()
        .zip(bout.clients)
        .for_each(|(engine, client)| stable[engine] = client);
    Ok(bout.record)
}

struct Bout<'a> {
    contest: &'a Match,
    fixture: Fixture,
    record: Record,
    /// `None` once an engine has failed.
    clients: [Option<Client>; 2],
    wasted: [usize; 2],
}

impl Bout<'_> {
    /// Talks to an engine that is still there. Its failure loses the game, unless that is decided.
    fn with<T>(
        &mut self,
        side: Side,
        talk: impl FnOnce(&mut Client) -> Result<T, Fault>,
    ) -> Option<T> {
        talk(self.clients[side].as_mut()?)
            .map_err(|fault| self.fail(side, fault))
            .ok()
    }

    fn fail(&mut self, side: Side, fault: Fault) {
        self.clients[side] = None;
        self.record.forfeit_by(side, fault);
    }

    /// `None` if the game is forfeited before the first shot.
    fn set_up(&mut self) -> Result<Option<Game>, Failure> {
        let (contest, shared) = (self.contest, self.shared_fleet()?);
        for side in [self.fixture.first, 1 - self.fixture.first] {
            self.start(side)?;
            let (seed, opponent) = (self.seed_for(side), self.record.names[1 - side].clone());
            let takes_seed = contest.setup.engines[self.fixture.engines[side]]
                .option("Seed")
                .is_some();
            self.record.fleets[side] = self.with(side, |client| {
                if let Some(seed) = seed.filter(|_| takes_seed || client.has_option("Seed")) {
                    client.tell(Command::Set(Setting::Seed(Some(seed))))?;
                }
                if contest.setup.learn && client.lists("opponent") {
                    client.tell(Command::Opponent(opponent))?;
                }
                client.tell(Command::NewGame(contest.rules))?;
                shared
                    .clone()
                    .map_or_else(|| client.place_fleet(contest.rules), Ok)
            });
        }
        let [one, other] = self.record.fleets.clone();
        Ok(one
            .zip(other)
            .map(|fleets| Game::new(fleets.into(), self.fixture.first)))
    }

    fn start(&mut self, side: Side) -> Result<(), Failure> {
        let (contest, engine, prefix) = (
            self.contest,
            self.fixture.engines[side],
            format!("game {} ", self.fixture.index + 1),
        );
        if let Some(client) = &mut self.clients[side] {
            client.log_prefix = prefix;
            return Ok(());
        }
        let (spec, has_started) = (
            &mut contest.setup.engines[engine].clone(),
            &contest.has_started[engine],
        );
        // Only seeds derived from this one are sent, as another engine may have been given the same.
        if let Some(seed) = self.seed_for(side) {
            let seeds = spec
                .options
                .iter_mut()
                .filter(|(name, _)| name.eq_ignore_ascii_case("Seed"));
            seeds.for_each(|(_, value)| *value = seed.to_string());
        }
        let started =
            Client::spawn(spec, contest.startup, contest.log.clone()).and_then(|mut client| {
                client.log_prefix = prefix;
                client.greet(spec).map(|()| client)
            });
        match started {
            Ok(client) => {
                has_started.store(true, Ordering::Relaxed);
                self.clients[side] = Some(client);
            }
            Err(StartError::Stillborn(fault)) if !has_started.load(Ordering::Relaxed) => {
                return Err(Failure::other(format!(
                    "cannot start {}: {fault}",
                    spec.name
                )));
            }
            Err(StartError::Stillborn(fault) | StartError::Fault(fault)) => self.fail(side, fault),
            Err(error @ StartError::Setup(_)) => return Err(Failure::other(error)),
        }
        Ok(())
    }

    /// A seed of its own for each game, so that the games do not depend on who plays them when.
    fn seed_for(&self, side: Side) -> Option<u64> {
        let (setup, engine) = (&self.contest.setup, self.fixture.engines[side]);
        let base = setup.engines[engine]
            .option("Seed")
            .map_or(setup.seed, |own| own.trim().parse().ok())?;
        Some(derive_seed(
            base,
            &format!("engine {engine}"),
            self.fixture.index,
        ))
    }

    fn shared_fleet(&self) -> Result<Option<Fleet>, Failure> {
        let (contest, round) = (self.contest, self.fixture.round);
        match &contest.fleets {
            Fleets::Own => Ok(None),
            Fleets::Listed(fleets) => {
                Ok(Some(fleets[(round % fleets.len() as u64) as usize].clone()))
            }
            Fleets::Uniform => {
                let seed = contest
                    .setup
                    .seed
                    .map_or_else(rand::random, |seed| derive_seed(seed, "fleet", round));
                let fleet = uniform_fleet(contest.rules, seed);
                fleet
                    .map(Some)
                    .ok_or_else(|| Failure::other("cannot draw a uniform fleet under these rules"))
            }
        }
    }

    fn fight(&mut self, game: &mut Game) {
        while self.record.winner.is_none() {
            let side = game.turn();
            let Some(turn) = self.shoot(side, |cell| game.fire(cell)) else {
                return;
            };
            self.record.moves.push(turn);
            self.record.winner = game.winner();
            self.answer(turn);
            if turn.answer.is_none() {
                game.pass();
            } else if self.contest.setup.learn {
                // The engine's own answer is of no interest.
                self.with(1 - side, |client| {
                    (client.lists("opponent") && client.lists("fire"))
                        .then(|| client.ask(Command::Fire(turn.cell)))
                        .transpose()
                });
            }
        }
    }

    /// Lets an engine finish the other's fleet, so that its mean shots do not depend on who won.
    fn play_out(&mut self, game: &Game, side: Side) {
        let mut target = game.waters(1 - side).clone();
        while !target.is_defeated() {
            let Some(turn) = self.shoot(side, |cell| target.fire(cell)) else {
                return;
            };
            self.record.playout.push(turn);
            self.answer(turn);
        }
    }

    fn reveal(&mut self, game: &Game, side: Side) {
        if self.contest.setup.learn {
            let ships = game.waters(1 - side).fleet().ships().to_vec();
            self.with(side, |client| {
                client
                    .lists("reveal")
                    .then(|| client.ask(Command::Reveal(ships)))
                    .transpose()
            });
        }
    }

    fn shoot(
        &mut self,
        side: Side,
        fire: impl FnOnce(Cell) -> Result<Answer, ShotError>,
    ) -> Option<Move> {
        let (contest, started) = (self.contest, Instant::now());
        let limit = contest.setup.movetime.map_or(Limit::Default, |millis| {
            Limit::Time(Duration::from_millis(millis))
        });
        let cell = self.with(side, |client| {
            client.best_shot(
                &Go {
                    limit,
                    ..Go::default()
                },
                &contest.rules,
                contest.per_move,
            )
        })?;
        self.record.micros[side] += started.elapsed().as_micros() as u64;
        let answer = fire(cell).ok();
        self.wasted[side] = if answer.is_some() {
            0
        } else {
            self.wasted[side] + 1
        };
        if self.wasted[side]
            == if contest.setup.repeat == Repeat::Waste {
                MOST_WASTED
            } else {
                1
            }
        {
            return self.with(side, |client| {
                Err(client.fault(FaultKind::Repeat, format!("fired at {cell} again")))
            });
        }
        Some(Move {
            by: side,
            cell,
            answer,
        })
    }

    fn answer(&mut self, Move { by, cell, answer }: Move) {
        if let Some(answer) = answer {
            let (patience, started) = (self.contest.per_move, Instant::now());
            self.with(by, |client| client.report(Shot { cell, answer }, patience));
            self.record.micros[by] += started.elapsed().as_micros() as u64;
        }
    }
}
