//! One player behind a typed API.

mod attack;
mod defence;
mod error;
mod memory;
mod opponents;
mod options;
mod thinking;

use rand::SeedableRng;

use attack::Attack;
pub(crate) use attack::GivenAnswer;
use defence::Defence;
pub(crate) use error::Refusal;
pub use error::{Error, ErrorCode};
use memory::past_game;
use opponents::Opponents;
pub(crate) use options::{Options, Setting};
pub(crate) use thinking::{Advice, ShotRequest};
pub use thinking::{HeatMap, Limit};

use crate::engine::host::{Host, Random};
use crate::engine::rules::{
    Answer, Cell, Direction, Fleet, Observations, Rules, Ship, Shot, Waters,
};
use crate::engine::solver::{Budget, OutOfBudget, PROOF_STEPS, Problem, Solver, find_layout};
use crate::engine::strategy::{Belief, FleetStyle, TOP_LEVEL, hide, hide_from};

/// Whose shot it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShotKind {
    /// The opponent's, at the engine's fleet.
    Fire,
    /// The engine's.
    Result,
}

/// One player. It keeps apart its own fleet, which [`fire`](Engine::fire) shoots at, and what it
/// has learnt about the opponent's, which [`record`](Engine::record) adds to. It does not enforce
/// whose turn it is. A call that fails changes nothing.
pub struct Engine {
    host: &'static dyn Host,
    options: Options,
    random: Random,
    rules: Rules,
    /// Proof that the fleet fits, and a start for searches.
    any_layout: Vec<Ship>,
    solver: Solver,
    defence: Defence,
    attack: Attack,
    order: Vec<ShotKind>,
    revealed: Vec<Ship>,
    opponents: Opponents,
    /// Formed when it is first needed.
    belief: Option<Belief>,
}

impl Engine {
    /// A level 9 player at the start of a classic game, seeded by `host`.
    pub(crate) fn on(host: &'static dyn Host) -> Engine {
        let rules = Rules::CLASSIC;
        let in_rows = |(row, length)| Ship::at(Cell::at(row, 0), Direction::Across, length);
        let any_layout: Vec<Ship> = rules.fleet().enumerate().map(in_rows).collect();
        Engine {
            options: Options::default(),
            host,
            random: host.unseeded_random(),
            rules,
            solver: Solver::new(&rules),
            defence: Defence::new(rules, any_layout.clone()),
            attack: Attack::new(rules, any_layout.clone()),
            any_layout,
            order: Vec::new(),
            revealed: Vec::new(),
            opponents: Opponents::default(),
            belief: None,
        }
    }

    /// Restarts the generator. The same seed and calls then give the same shots and fleets.
    pub fn set_seed(&mut self, seed: u64) {
        self.set(Setting::Seed(Some(seed)));
    }

    /// Sets the strength, from 1 (random) to 9.
    ///
    /// # Errors
    /// If `level` is outside that range.
    pub fn set_level(&mut self, level: u8) -> Result<(), Error> {
        if !(1..=TOP_LEVEL).contains(&level) {
            return Err(Error::new(
                ErrorCode::Range,
                format!("level {level} is out of range; expected 1 to {TOP_LEVEL}"),
            ));
        }
        self.set(Setting::Level(level));
        Ok(())
    }

    pub(crate) fn set(&mut self, setting: Setting) {
        match setting {
            Setting::Level(level) => self.options.level = level,
            Setting::Seed(seed) => {
                self.random =
                    seed.map_or_else(|| self.host.unseeded_random(), Random::seed_from_u64)
            }
            Setting::Threads(threads) => self.options.threads = threads,
            Setting::Placement(placement) => self.options.placement = placement,
            Setting::Prior(prior) => (self.options.prior, self.belief) = (prior, None),
        }
    }

    pub(crate) fn level(&self) -> u8 {
        self.options.level
    }

    /// The engine's generator, for games that it hosts besides its own.
    pub(crate) fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    /// Clears both boards.
    ///
    /// # Errors
    /// If the fleet does not fit the board, or a bounded search cannot tell.
    pub fn new_game(&mut self, rules: Rules) -> Result<(), Error> {
        if rules != self.rules {
            self.any_layout = match find_layout(
                &Problem::completing(&Fleet::empty(rules)),
                &[],
                &mut Budget::new(PROOF_STEPS),
            ) {
                Ok(Some(layout)) => layout,
                Ok(None) => {
                    return Err(Error::new(
                        ErrorCode::Rules,
                        format!("the fleet cannot be laid out under {rules}"),
                    ));
                }
                Err(OutOfBudget) => {
                    return Err(Error::new(
                        ErrorCode::Limit,
                        format!("cannot decide whether the fleet fits under {rules}"),
                    ));
                }
            };
            (self.solver, self.belief) = (Solver::new(&rules), None);
        }
        self.opponents
            .file(|| past_game(&self.attack, &self.defence, &self.revealed));
        self.belief.take_if(|_| self.opponents.profile().is_some());
        self.rules = rules;
        self.defence = Defence::new(rules, self.any_layout.clone());
        self.attack = Attack::new(rules, self.any_layout.clone());
        self.order.clear();
        self.revealed.clear();
        Ok(())
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Places whichever of the engine's ships are not placed yet.
    ///
    /// # Errors
    /// If a bounded search finds no way to.
    pub fn place(&mut self) -> Result<(), Error> {
        let (fleet, known, mut random) = (
            self.defence.waters().fleet(),
            self.defence.completion(),
            self.random.clone(),
        );
        if fleet.is_complete() {
            return Ok(());
        }
        let layout = match (self.options.placement, self.opponents.profile()) {
            (FleetStyle::Auto, _) if self.options.level < TOP_LEVEL => {
                hide(fleet, FleetStyle::Uniform, known, &mut random)
            }
            (FleetStyle::Auto, Some(profile)) => hide_from(profile, fleet, known, &mut random),
            (placement, _) => hide(fleet, placement, known, &mut random),
        };
        let refusal = |code, verb| {
            Error::new(
                code,
                format!("the fleet {verb} as Placement asks; try Placement uniform"),
            )
        };
        let layout =
            layout.map_err(|OutOfBudget| refusal(ErrorCode::Limit, "was not found to fit"))?;
        let layout = layout.ok_or_else(|| refusal(ErrorCode::Placement, "does not fit"))?;
        let added: Vec<Ship> = layout
            .into_iter()
            .filter(|ship| !fleet.ships().contains(ship))
            .collect();
        self.defence.add(&added)?;
        self.random = random;
        Ok(())
    }

    /// Adds these ships to the engine's fleet.
    ///
    /// # Errors
    /// If one cannot lie there or leaves no room for the rest, or the fleet has been fired at.
    pub fn place_ships(&mut self, ships: &[Ship]) -> Result<(), Error> {
        self.defence.add(ships)
    }

    pub(crate) fn clear_ships(&mut self) -> Result<(), Error> {
        self.defence.clear()
    }

    /// The engine's own ships, as far as they are placed.
    pub fn fleet(&self) -> &[Ship] {
        self.defence.waters().fleet().ships()
    }

    pub(crate) fn waters(&self) -> &Waters {
        self.defence.waters()
    }

    /// The opponent's shot at the engine's fleet.
    ///
    /// # Errors
    /// If the cell is off the board or has been shot, or the fleet is incomplete or sunk.
    pub fn fire(&mut self, cell: Cell) -> Result<Answer, Error> {
        self.defence
            .fire(cell)
            .inspect(|_| self.order.push(ShotKind::Fire))
    }

    /// Tells the engine what a shot at the opponent found.
    ///
    /// # Errors
    /// If the cell is off the board or has been shot, or no legal fleet could give that answer.
    pub fn record(&mut self, cell: Cell, answer: Answer) -> Result<(), Error> {
        self.report(Some(cell), GivenAnswer::Answer(answer))
    }

    /// Without a cell, the report is about the best shot that was given for this position.
    pub(crate) fn report(&mut self, cell: Option<Cell>, report: GivenAnswer) -> Result<(), Error> {
        let unnamed = || {
            Error::new(
                ErrorCode::State,
                "no bestshot has been given for this position; name the cell, or send go first",
            )
        };
        self.attack
            .record(cell.or(self.attack.advice()).ok_or_else(unnamed)?, report)?;
        self.order.push(ShotKind::Result);
        Ok(())
    }

    pub(crate) fn set_position(&mut self, results: &[(Cell, GivenAnswer)]) -> Result<(), Error> {
        self.attack = self.attack.replayed(results)?;
        self.order.retain(|&kind| kind == ShotKind::Fire);
        self.order.extend(results.iter().map(|_| ShotKind::Result));
        Ok(())
    }

    /// The results so far, in order.
    pub fn history(&self) -> &[Shot] {
        self.attack.seen().shots()
    }

    pub(crate) fn seen(&self) -> &Observations {
        self.attack.seen()
    }

    /// Takes back the last shot of `kind`, or of either kind.
    pub(crate) fn undo(&mut self, kind: Option<ShotKind>) -> Result<(), Error> {
        let last = self
            .order
            .iter()
            .rposition(|&other| kind.is_none_or(|kind| kind == other));
        match self.order.remove(
            last.ok_or_else(|| Error::new(ErrorCode::State, "there is no such shot to undo"))?,
        ) {
            ShotKind::Fire => self.defence.undo(),
            ShotKind::Result => self.attack.undo(),
        }
        Ok(())
    }
}
