//! A game between people, engines or one of each.

use std::time::Instant;

use super::{Chart, PATIENCE, start_engine};
use crate::engine::protocol::Setting;
use crate::engine::protocol::{Command, Go};
use crate::engine::rules::{Cell, Fleet, Game, Rules, Shot, ShotError, Side};
use crate::engine::strategy::Prior;
use crate::hosts::client::{Client, EngineSpec, Fault, FaultKind};
use crate::hosts::referee::record::{Move, Record};
use crate::hosts::support::{Failure, derive_seed};

pub(crate) enum Seat {
    Person { name: String, fleet: Fleet },
    Engine { spec: EngineSpec, level: Option<u8> },
}

pub(crate) struct Table {
    game: Game,
    record: Record,
    people: [bool; 2],
    engines: [Option<Client>; 2],
}

impl Table {
    /// Side 0 moves first.
    pub fn new(rules: Rules, seats: [Seat; 2], seed: Option<u64>) -> Result<Table, Failure> {
        let people = seats
            .each_ref()
            .map(|seat| matches!(seat, Seat::Person { .. }));
        let seat = |side: Side| -> Result<(String, Fleet, Option<Client>), Failure> {
            let (spec, level) = match &seats[side] {
                Seat::Person { name, fleet } => return Ok((name.clone(), fleet.clone(), None)),
                Seat::Engine { spec, level } => (spec, *level),
            };
            let mut client = start_engine(
                spec,
                level,
                seed.map(|seed| derive_seed(seed, "engine", side as u64)),
            )?;
            // People's habits were recorded on the classic board. Another engine may not know the value.
            if people[1 - side]
                && rules.has_layouts_of(&Rules::CLASSIC)
                && client.has_option("Prior")
                && spec.option("Prior").is_none()
            {
                client
                    .ask(Command::Set(Setting::Prior(Prior::Human)))
                    .map_err(Failure::other)?;
            }
            let fleet = client
                .tell(Command::NewGame(rules))
                .and_then(|()| client.place_fleet(rules))
                .map_err(Failure::other)?;
            let name = level.filter(|_| client.has_option("Level")).map_or_else(
                || spec.name.clone(),
                |level| format!("{} {level}", spec.name),
            );
            Ok((name, fleet, Some(client)))
        };
        let (one, other) = (seat(0)?, seat(1)?);
        let names = if one.0 == other.0 {
            [one.0 + " (1)", other.0 + " (2)"]
        } else {
            [one.0, other.0]
        };
        let record = Record {
            fleets: [Some(one.1.clone()), Some(other.1.clone())],
            ..Record::new(rules, names, 0)
        };
        Ok(Table {
            game: Game::new([one.1, other.1], 0),
            record,
            people,
            engines: [one.2, other.2],
        })
    }

    /// The game so far. It holds both fleets.
    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn is_over(&self) -> bool {
        self.record.winner.is_some()
    }

    pub fn turn(&self) -> Side {
        self.game.turn()
    }

    pub fn is_person(&self, side: Side) -> bool {
        self.people[side]
    }

    /// Until the game ends, only a person who is alone at the screen sees their own ships.
    pub fn chart(&self, side: Side) -> Chart {
        let (waters, shown) = (
            self.game.waters(side),
            self.is_over() || (self.people[side] && !self.people[1 - side]),
        );
        Chart::new(
            self.record.rules,
            waters.shots(),
            if shown { waters.fleet().ships() } else { &[] },
        )
        .expect("true answers have a reading")
    }

    /// The shot of whoever is to move. A refused one does not cost the turn.
    pub fn fire(&mut self, cell: Cell) -> Result<Shot, ShotError> {
        if self.is_over() {
            return Err(ShotError::GameOver);
        }
        let (by, answer) = (self.turn(), self.game.fire(cell)?);
        self.record.moves.push(Move {
            by,
            cell,
            answer: Some(answer),
        });
        self.record.winner = self.game.winner();
        Ok(Shot { cell, answer })
    }

    /// Lets the engine to move take one shot. If it fails, it forfeits.
    pub fn engine_move(&mut self) {
        let (side, started) = (self.turn(), Instant::now());
        let Some(mut client) = self.engines[side].take().filter(|_| !self.is_over()) else {
            return;
        };
        let mut shoot = || -> Result<(), Fault> {
            let cell = client.best_shot(&Go::default(), &self.record.rules, PATIENCE)?;
            let shot = self
                .fire(cell)
                .map_err(|_| client.fault(FaultKind::Repeat, format!("fired at {cell} again")))?;
            client.report(shot, PATIENCE)
        };
        match shoot() {
            Ok(()) => self.engines[side] = Some(client),
            Err(fault) => self.record.forfeit_by(side, fault),
        }
        self.record.micros[side] += started.elapsed().as_micros() as u64;
    }

    pub fn dismiss_engines(&mut self) {
        self.engines
            .iter_mut()
            .filter_map(Option::take)
            .for_each(Client::quit);
    }
}
