//! The player's state, and the calls that change it.

use std::fmt;

use super::attack::Attack;
use super::defence::Defence;
use super::error::{Cause, Error};
use super::opponents::Opponents;
use super::options::Options;
use super::order::Order;
use super::party::Party;
use crate::engine::host::{Host, Random};
use crate::engine::rules::{Answer, Cell, Direction, Observations, Rules, Ship, Waters};
use crate::engine::solver::{Budget, OutOfBudget, PROOF_STEPS, Problem, Solver, find_layout};
use crate::engine::strategy::{
    Belief, Calibration, FleetStyle, PastGame, SafePlay, TOP_LEVEL, hide, hide_from,
    number_at_random,
};

/// One player. It keeps apart its own fleet, which [`fire`](Engine::fire) shoots at, and what it
/// has learnt about the opponent's, which [`record`](Engine::record) adds to. It does not enforce
/// whose turn it is. A call that fails changes nothing.
///
/// A clone has the same fleet, knowledge and generator, and so plays the same from there on.
#[derive(Clone)]
pub struct Engine {
    pub(super) host: &'static dyn Host,
    pub(super) options: Options,
    pub(super) random: Random,
    /// For what must not change play.
    pub(super) random_for_looking: Random,
    pub(super) rules: Rules,
    /// Proof that the fleet fits, and a start for searches.
    pub(super) any_layout: Vec<Ship>,
    pub(super) solver: Solver,
    defence: Defence,
    pub(super) attack: Attack,
    pub(super) order: Order,
    pub(super) revealed: Vec<Ship>,
    pub(super) opponents: Opponents,
    /// Formed when it is first needed.
    pub(super) belief: Option<Belief>,
    pub(super) safe_play: Option<SafePlay>,
    /// What came of the engine's own games under these rules, once it has played them.
    pub(super) calibration: Option<Option<Calibration>>,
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
            random_for_looking: host.unseeded_random(),
            rules,
            solver: Solver::new(&rules),
            defence: Defence::new(rules, any_layout.clone()),
            attack: Attack::new(rules, any_layout.clone()),
            any_layout,
            order: Order::default(),
            revealed: Vec::new(),
            opponents: Opponents::default(),
            belief: None,
            safe_play: None,
            calibration: None,
        }
    }

    pub(crate) fn host(&self) -> &'static dyn Host {
        self.host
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
        let budget = &mut Budget::new(PROOF_STEPS);
        self.replace_game(rules, Some(self.game_so_far()), budget)
    }

    /// The `ended` game goes into its opponent's profile.
    pub(super) fn replace_game(
        &mut self,
        rules: Rules,
        ended: Option<PastGame>,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        if rules.has_salvo_with_again() {
            return Err(Cause::SalvoWithAgain.into());
        }
        if rules != self.rules {
            self.any_layout = any_layout(rules, budget)?;
            self.solver = Solver::new(&rules);
            self.belief = None;
            self.safe_play = None;
            self.calibration = None;
        }
        self.forget_lots();
        self.opponents.end_game(ended);
        if self.opponents.profile().is_some() {
            // There may be one more game to learn from.
            self.belief = None;
        }
        self.rules = rules;
        self.defence = Defence::new(rules, self.any_layout.clone());
        self.attack = Attack::new(rules, self.any_layout.clone());
        self.order = Order::default();
        self.revealed.clear();
        self.prepare_belief();
        Ok(())
    }

    pub(crate) fn game_so_far(&self) -> PastGame {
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

    /// Takes all the engine's ships off again.
    ///
    /// # Errors
    /// If they have been fired at.
    pub fn clear_ships(&mut self) -> Result<(), Error> {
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
        self.order.push(Party::Opponent);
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

    pub(crate) fn seen(&self) -> &Observations {
        self.attack.seen()
    }

    /// Takes back the last shot or volley of `shooter`, or of either. A picture goes after the
    /// results that followed it.
    ///
    /// # Errors
    /// If there is none.
    pub fn undo(&mut self, shooter: Option<Party>) -> Result<(), Error> {
        match self.order.pop(shooter).ok_or(Cause::NothingToUndo)? {
            Party::Opponent => self.defence.undo(),
            Party::Engine => self.attack.undo(),
        }
        Ok(())
    }
}

/// It leaves out where the engine's ships lie, so that a log cannot give them away.
impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("rules", &self.rules)
            .field("options", &self.options)
            .field("ships_placed", &self.fleet().len())
            .field("fired_at", &self.waters().shots().shots())
            .field("picture", &self.seen().picture())
            .field("history", &self.seen().shots())
            .finish_non_exhaustive()
    }
}

fn any_layout(rules: Rules, budget: &mut Budget) -> Result<Vec<Ship>, Cause> {
    match find_layout(&Problem::empty_board(rules), &[], budget) {
        Ok(Some(layout)) => Ok(layout),
        Ok(None) => Err(Cause::FleetDoesNotFit(rules)),
        Err(OutOfBudget) => Err(Cause::FitUndecided(rules)),
    }
}
