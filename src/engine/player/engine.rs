//! The player's state, and the calls that change it.

use std::iter::repeat_n;

use rand::SeedableRng;

use super::attack::Attack;
use super::defence::Defence;
use super::error::{Cause, Error};
use super::given_answer::GivenAnswer;
use super::opponents::Opponents;
use super::options::Options;
use crate::engine::host::{Host, Random};
use crate::engine::rules::{
    Answer, Cell, Direction, Observations, Rules, Ship, Shot, Volley, Waters,
};
use crate::engine::solver::{Budget, OutOfBudget, PROOF_STEPS, Problem, Solver, find_layout};
use crate::engine::strategy::{
    Belief, FleetStyle, LEVELS, PastGame, TOP_LEVEL, hide, hide_from, number_at_random,
};
use crate::engine::text::named_enum;

named_enum! {
    /// Whose shot it was.
    pub(crate) enum ShotKind {
        /// The opponent's, at the engine's fleet.
        Fire = "fire",
        /// The engine's.
        Result = "result",
    }
}

/// One player. It keeps apart its own fleet, which [`fire`](Engine::fire) shoots at, and what it
/// has learnt about the opponent's, which [`record`](Engine::record) adds to. It does not enforce
/// whose turn it is. A call that fails changes nothing.
pub struct Engine {
    pub(super) host: &'static dyn Host,
    pub(super) options: Options,
    pub(super) random: Random,
    pub(super) rules: Rules,
    /// Proof that the fleet fits, and a start for searches.
    any_layout: Vec<Ship>,
    pub(super) solver: Solver,
    defence: Defence,
    pub(super) attack: Attack,
    /// The shots of both kinds, in the order in which `undo` takes them back.
    pub(super) order: Vec<ShotKind>,
    pub(super) revealed: Vec<Ship>,
    pub(super) opponents: Opponents,
    /// Formed when it is first needed.
    pub(super) belief: Option<Belief>,
}

impl Engine {
    /// A level 9 player at the start of a classic game, seeded by `host`.
    pub(crate) fn on(host: &'static dyn Host) -> Engine {
        let rules = Rules::CLASSIC;
        let in_its_own_row = |(row, length)| Ship::at(Cell::at(row, 0), Direction::Across, length);
        let any_layout: Vec<Ship> = rules.fleet().enumerate().map(in_its_own_row).collect();
        Engine {
            host,
            options: Options::default(),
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
        self.random = Random::seed_from_u64(seed);
    }

    /// Restarts the generator where nobody can predict it.
    pub(crate) fn forget_seed(&mut self) {
        self.random = self.host.unseeded_random();
    }

    /// Sets the strength, from 1 (random) to 9.
    ///
    /// # Errors
    /// If `level` is outside that range.
    pub fn set_level(&mut self, level: u8) -> Result<(), Error> {
        if !LEVELS.contains(&level) {
            return Err(Cause::Level(level).into());
        }
        self.options.level = level;
        Ok(())
    }

    pub(crate) fn options(&self) -> Options {
        self.options
    }

    pub(crate) fn set_options(&mut self, options: Options) {
        if options.prior != self.options.prior {
            self.belief = None;
        }
        self.options = options;
    }

    /// The engine's generator, for the other games that it plays.
    pub(crate) fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    /// Clears both boards.
    ///
    /// # Errors
    /// If the fleet does not fit the board, or a bounded search cannot tell, or the rules have
    /// both a salvo and another shot after a hit.
    pub fn new_game(&mut self, rules: Rules) -> Result<(), Error> {
        if rules.has_salvo_with_again() {
            return Err(Cause::SalvoWithAgain.into());
        }
        if rules != self.rules {
            self.any_layout = any_layout(rules)?;
            self.solver = Solver::new(&rules);
            self.belief = None;
        }
        self.opponents.end_game(self.game_so_far());
        if self.opponents.profile().is_some() {
            // There may be one more game to learn from.
            self.belief = None;
        }
        self.rules = rules;
        self.defence = Defence::new(rules, self.any_layout.clone());
        self.attack = Attack::new(rules, self.any_layout.clone());
        self.order.clear();
        self.revealed.clear();
        Ok(())
    }

    pub(super) fn game_so_far(&self) -> PastGame {
        // Results that came after a `reveal` may contradict it.
        let still_fits = self.seen().explained_by(&self.revealed);
        PastGame {
            rules: self.rules,
            picture: self.seen().picture().cloned(),
            results: self.seen().shot_list().clone(),
            revealed: if still_fits {
                self.revealed.clone()
            } else {
                Vec::new()
            },
            fired: self.waters().shots().clone(),
        }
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
        if self.defence.fleet().is_complete() {
            return Ok(());
        }
        let mut random = self.random.clone();
        let mut ships = match self.choose_layout(&mut random) {
            Ok(Some(layout)) => layout,
            Ok(None) => return Err(Cause::StyleDoesNotFit.into()),
            Err(OutOfBudget) => return Err(Cause::StyleUndecided.into()),
        };
        ships.retain(|ship| !self.fleet().contains(ship));
        number_at_random(&mut ships, &self.rules, &mut random);
        self.defence.add(&ships)?;
        self.random = random;
        Ok(())
    }

    fn choose_layout(&self, random: &mut Random) -> Result<Option<Vec<Ship>>, OutOfBudget> {
        let fleet = self.defence.fleet();
        let known = self.defence.completion();
        match (self.options.fleet_style, self.opponents.profile()) {
            (FleetStyle::Auto, _) if self.options.level < TOP_LEVEL => {
                hide(fleet, FleetStyle::Uniform, known, random)
            }
            (FleetStyle::Auto, Some(profile)) => hide_from(profile, fleet, known, random),
            (style, _) => hide(fleet, style, known, random),
        }
    }

    /// Adds these ships to the engine's fleet.
    ///
    /// # Errors
    /// If one cannot lie there or leaves no room for the rest, or the fleet has been fired at.
    pub fn place_ships(&mut self, ships: &[Ship]) -> Result<(), Error> {
        Ok(self.defence.add(ships)?)
    }

    pub(crate) fn clear_ships(&mut self) -> Result<(), Error> {
        Ok(self.defence.clear()?)
    }

    /// The engine's own ships, as far as they are placed.
    pub fn fleet(&self) -> &[Ship] {
        self.defence.fleet().ships()
    }

    pub(crate) fn waters(&self) -> &Waters {
        self.defence.waters()
    }

    /// The opponent's shot at the engine's fleet.
    ///
    /// # Errors
    /// If the cell is off the board or has been shot, or the fleet is incomplete or sunk.
    pub fn fire(&mut self, cell: Cell) -> Result<Answer, Error> {
        Ok(self.fire_volley(&[cell])?[0])
    }

    /// The opponent's shots, all called before any is answered. There is an answer for each:
    /// in their order, or under [`Totals`](crate::Answering::Totals) sorted.
    ///
    /// # Errors
    /// As [`fire`](Engine::fire) for any of the cells, or if the rules allow no such volley.
    pub fn fire_volley(&mut self, cells: &[Cell]) -> Result<Vec<Answer>, Error> {
        self.check_volley_size(cells.len())?;
        let answers = self.defence.fire(cells)?;
        self.order.push(ShotKind::Fire);
        Ok(answers)
    }

    /// How many shots a turn has is the referee's business, as turns are.
    pub(super) fn check_volley_size(&self, shots: usize) -> Result<(), Cause> {
        match shots {
            0 => Err(Cause::EmptyVolley),
            2.. if !self.rules.has_volleys() => Err(Cause::NoVolleys),
            _ => Ok(()),
        }
    }

    /// Tells the engine what a shot at the opponent found. The answer may say less than the rules
    /// tell, where the rest follows from the position.
    ///
    /// # Errors
    /// If the cell is off the board or has been shot, or no legal fleet could give that answer.
    pub fn record(&mut self, cell: Cell, answer: Answer) -> Result<(), Error> {
        self.record_given(Some(cell), answer.into())
    }

    /// Tells the engine what a volley found, with an answer for each cell in the same order. Under
    /// [`Totals`](crate::Answering::Totals) any order will do, and misses may be left out.
    ///
    /// # Errors
    /// As [`record`](Engine::record) for any of the cells, or if the rules allow no such volley.
    pub fn record_volley(&mut self, cells: &[Cell], answers: &[Answer]) -> Result<(), Error> {
        self.check_volley_size(cells.len())?;
        self.record_given_volley(Volley {
            cells: cells.to_vec(),
            answers: answers.iter().map(|&answer| answer.into()).collect(),
        })
    }

    pub(crate) fn record_given(
        &mut self,
        cell: Option<Cell>,
        given: GivenAnswer,
    ) -> Result<(), Error> {
        self.record_given_volley(Volley {
            cells: cell.into_iter().collect(),
            answers: vec![given],
        })
    }

    /// Without cells, the answers are to the `bestshot` that was given for this position.
    pub(crate) fn record_given_volley(
        &mut self,
        mut volley: Volley<GivenAnswer>,
    ) -> Result<(), Error> {
        if volley.cells.is_empty() {
            volley.cells = self.attack.best_shots().to_vec();
        }
        if volley.cells.is_empty() {
            return Err(Cause::NoBestShot.into());
        }
        self.check_volley_size(volley.cells.len())?;
        self.seen()
            .check_volley(&volley.cells)
            .map_err(Cause::Shot)?;
        self.attack.record(&volley)?;
        self.order.push(ShotKind::Result);
        Ok(())
    }

    pub(crate) fn set_position(&mut self, results: &[(Cell, GivenAnswer)]) -> Result<(), Error> {
        let single = |&(cell, given): &(Cell, GivenAnswer)| Volley::single(cell, given);
        self.set_volleys(&results.iter().map(single).collect::<Vec<_>>())
    }

    pub(crate) fn set_volleys(&mut self, volleys: &[Volley<GivenAnswer>]) -> Result<(), Error> {
        for volley in volleys {
            self.check_volley_size(volley.cells.len())?;
        }
        self.replace_attack(self.attack.replayed(volleys)?);
        Ok(())
    }

    pub(super) fn replace_attack(&mut self, attack: Attack) {
        self.attack = attack;
        self.order.retain(|&kind| kind == ShotKind::Fire);
        let seen = self.attack.seen();
        let undoable = seen.picture().iter().len() + seen.shot_list().volleys().len();
        self.order.extend(repeat_n(ShotKind::Result, undoable));
    }

    /// The results so far, in order. They follow the picture, if one was set.
    ///
    /// Under [`Totals`](crate::Answering::Totals) each volley's answers are sorted, so the one
    /// beside a cell need not be its own.
    pub fn history(&self) -> &[Shot] {
        self.seen().shots()
    }

    pub(crate) fn seen(&self) -> &Observations {
        self.attack.seen()
    }

    /// Takes back the last shot of `kind`, or of either kind.
    pub(crate) fn undo(&mut self, kind: Option<ShotKind>) -> Result<(), Error> {
        let is_meant = |&taken: &ShotKind| kind.is_none_or(|kind| kind == taken);
        let last = self
            .order
            .iter()
            .rposition(is_meant)
            .ok_or(Cause::NothingToUndo)?;
        match self.order.remove(last) {
            ShotKind::Fire => self.defence.undo(),
            ShotKind::Result => self.attack.undo(),
        }
        Ok(())
    }
}

fn any_layout(rules: Rules) -> Result<Vec<Ship>, Cause> {
    match find_layout(
        &Problem::empty_board(rules),
        &[],
        &mut Budget::new(PROOF_STEPS),
    ) {
        Ok(Some(layout)) => Ok(layout),
        Ok(None) => Err(Cause::FleetDoesNotFit(rules)),
        Err(OutOfBudget) => Err(Cause::FitUndecided(rules)),
    }
}
