//! The player's state, and the calls that change it: games, its own fleet, options, results and
//! opponents.

use std::fmt;

use rand::SeedableRng;

use super::attack::Attack;
use super::defence::Defence;
use super::error::{Cause, Error};
use super::given_answer::{AnswerWord, GivenAnswer};
use super::opponents::Opponents;
use super::order::{Order, Party};
use crate::engine::host::{Host, Random};
use crate::engine::rules::{
    Answer, Cell, Fleet, Observations, Picture, Rules, Ship, Shooter, Shot, Volley, Waters,
};
use crate::engine::solver::{Budget, OutOfBudget, PROOF_STEPS, Problem, Solver, find_layout};
use crate::engine::strategy::{
    Belief, Calibration, FleetStyle, LEVELS, OwnPrior, PastGame, Prior, Profile, SafePlay,
    TOP_LEVEL, hide, hide_from, number_at_random,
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
    /// A second generator, for draws that must not change play.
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
    pub(super) own_prior: Option<OwnPrior>,
    /// The belief about the opponent's fleet, which is formed when it is first needed.
    pub(super) belief: Option<Belief>,
    pub(super) safe_play: Option<SafePlay>,
    /// What came of the engine's own games under these rules, once it has played them.
    pub(super) calibration: Option<Option<Calibration>>,
}

impl Engine {
    /// A level 9 player at the start of a classic game, seeded by `host`.
    pub(crate) fn on(host: &'static dyn Host) -> Engine {
        let rules = Rules::CLASSIC;
        let in_its_own_row = |(row, shape)| Ship::at(Cell::at(row, 0), shape);
        let any_layout: Vec<Ship> = rules.shapes().enumerate().map(in_its_own_row).collect();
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
            own_prior: None,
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
    /// both a salvo and another shot after a hit, or other layouts than [a prior that was
    /// given](Engine::weigh_cells).
    pub fn new_game(&mut self, rules: Rules) -> Result<(), Error> {
        let budget = &mut Budget::new(PROOF_STEPS);
        self.replace_game(rules, Some(self.game_so_far()), budget)
    }

    /// Starts a game under `rules`. The `ended` game goes into its opponent's profile.
    pub(super) fn replace_game(
        &mut self,
        rules: Rules,
        ended: Option<PastGame>,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        if let Some(conflict) = rules.conflict() {
            return Err(Cause::Conflict(conflict).into());
        }
        if self.own_prior.is_some() && !rules.has_layouts_of(&self.rules) {
            return Err(Cause::PriorOfOtherRules.into());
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
        // Results that came after a `reveal` may contradict the revealed fleet.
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
    /// If a bounded search finds no way to place them.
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
    /// If a ship cannot lie there or leaves no room for the rest, or the fleet has been fired at.
    pub fn place_ships(&mut self, ships: &[Ship]) -> Result<(), Error> {
        Ok(self.defence.add(ships)?)
    }

    /// Takes all the engine's ships off again.
    ///
    /// # Errors
    /// If the ships have been fired at.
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

    /// The opponent's shots, all called before any is answered. There is an answer for each shot:
    /// in the shots' order, or under [`Totals`](crate::Answering::Totals) sorted.
    ///
    /// # Errors
    /// As [`fire`](Engine::fire) for any of the cells, or if the rules allow no such volley.
    pub fn fire_volley(&mut self, cells: &[Cell]) -> Result<Vec<Answer>, Error> {
        self.check_volley_size(cells.len())?;
        let answers = self.defence.fire(cells)?;
        self.order.push(Party::Opponent);
        Ok(answers)
    }

    /// Checks that the rules allow a volley of so many `shots`. How many shots a turn has is the
    /// referee's business, as turns are.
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

    /// Takes back the last shot or volley of `shooter`, or of either party. A picture goes after
    /// the results that followed it.
    ///
    /// # Errors
    /// If there is nothing to take back.
    pub fn undo(&mut self, shooter: Option<Party>) -> Result<(), Error> {
        match self.order.pop(shooter).ok_or(Cause::NothingToUndo)? {
            Party::Opponent => self.defence.undo(),
            Party::Engine => self.attack.undo(),
        }
        Ok(())
    }
}

/// The output leaves out where the engine's ships lie, so that a log cannot give them away.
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
        Ok(None) => Err(Cause::FleetDoesNotFit(rules.into())),
        Err(OutOfBudget) => Err(Cause::FitUndecided(rules.into())),
    }
}

/// How an engine plays. The options last across games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The strength, from 1 to 9.
    pub level: u8,
    /// The most threads that a search may use.
    pub threads: usize,
    /// How the engine places its ships: the protocol's `Placement`.
    pub fleet_style: FleetStyle,
    /// What the engine assumes of the opponent's habits.
    pub prior: Prior,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            level: TOP_LEVEL,
            threads: 1,
            fleet_style: FleetStyle::Auto,
            prior: Prior::Auto,
        }
    }
}

impl Engine {
    /// Restarts the generator. The same seed and calls then give the same shots and fleets.
    pub fn set_seed(&mut self, seed: u64) {
        self.random = Random::seed_from_u64(seed);
        self.random_for_looking = Random::seed_from_u64(!seed);
        self.forget_lots();
    }

    /// Restarts the generator where nobody can predict it.
    pub fn forget_seed(&mut self) {
        self.random = self.host.unseeded_random();
        self.random_for_looking = self.host.unseeded_random();
        self.forget_lots();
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
        self.prepare_belief();
        Ok(())
    }

    /// Lets a search use so many `threads`, but at least one and no more than there are cores.
    pub fn set_threads(&mut self, threads: usize) {
        self.options.threads = threads.max(1);
    }

    /// Sets how [`place`](Engine::place) hides the ships.
    pub fn set_fleet_style(&mut self, style: FleetStyle) {
        self.options.fleet_style = style;
    }

    /// Sets what the engine assumes of the opponent's habits, until it has learnt better.
    pub fn set_prior(&mut self, prior: Prior) {
        if prior != self.options.prior {
            self.options.prior = prior;
            self.renew_belief();
        }
    }

    /// The options in force.
    pub fn options(&self) -> Options {
        self.options
    }

    #[cfg(any(feature = "tools", test))]
    pub(crate) fn set_options(&mut self, options: Options) {
        self.set_prior(options.prior);
        self.options = options;
        self.prepare_belief();
    }
}

impl Engine {
    /// Tells the engine what a shot at the opponent found. The answer may say less than the rules
    /// tell, where the rest follows from the position.
    ///
    /// # Errors
    /// If the cell is off the board or has been shot, or no legal fleet could give that answer.
    pub fn record(&mut self, cell: Cell, answer: Answer) -> Result<(), Error> {
        self.record_given(Volley::single(cell, answer.into()))
    }

    /// Tells the engine what a volley found, with an answer for each cell in the same order. Under
    /// [`Totals`](crate::Answering::Totals) any order will do, and misses may be left out.
    ///
    /// # Errors
    /// As [`record`](Engine::record) for any of the cells, or if the rules allow no such volley.
    pub fn record_volley(&mut self, cells: &[Cell], answers: &[Answer]) -> Result<(), Error> {
        self.check_volley_size(cells.len())?;
        self.record_given(Volley {
            cells: cells.to_vec(),
            answers: answers.iter().map(|&answer| answer.into()).collect(),
        })
    }

    /// Records a volley as it was given. Without cells, the answers are to the `bestshot` that was
    /// given for this position.
    pub(crate) fn record_given(&mut self, mut volley: Volley<GivenAnswer>) -> Result<(), Error> {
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
        self.order.push(Party::Engine);
        Ok(())
    }

    /// Replaces all results with these `shots`, as if each had been [recorded](Engine::record).
    ///
    /// # Errors
    /// As [`record`](Engine::record) for any of the shots.
    pub fn set_position(&mut self, shots: &[Shot]) -> Result<(), Error> {
        let single = |shot: &Shot| Volley::single(shot.cell, shot.answer.into());
        self.set_results(None, &shots.iter().map(single).collect::<Vec<_>>())
    }

    /// Replaces all results with these `volleys`, as if each had been
    /// [recorded](Engine::record_volley).
    ///
    /// # Errors
    /// As [`record_volley`](Engine::record_volley) for any of the volleys.
    pub fn set_volleys(&mut self, volleys: &[Volley]) -> Result<(), Error> {
        let given: Vec<_> = volleys.iter().map(Volley::as_given).collect();
        self.set_results(None, &given)
    }

    /// Replaces all results with the `picture`, if there is one, and the `volleys` after it.
    pub(crate) fn set_results(
        &mut self,
        picture: Option<&Picture>,
        volleys: &[Volley<GivenAnswer>],
    ) -> Result<(), Error> {
        self.set_results_within(picture, volleys, &mut Budget::new(PROOF_STEPS))
    }

    pub(super) fn set_results_within(
        &mut self,
        picture: Option<&Picture>,
        volleys: &[Volley<GivenAnswer>],
        budget: &mut Budget,
    ) -> Result<(), Error> {
        for volley in volleys {
            self.check_volley_size(volley.cells.len())?;
        }
        self.attack = self.attack.replayed(picture, volleys, budget)?;
        self.order
            .replace_results(picture.iter().len() + volleys.len());
        Ok(())
    }

    /// The results so far, in order. They follow the picture, if one was set.
    ///
    /// Under [`Totals`](crate::Answering::Totals) each volley's answers are sorted, so the answer
    /// beside a cell need not be that cell's own. [`board_of`](Engine::board_of) keeps the volleys
    /// apart.
    pub fn history(&self) -> &[Shot] {
        self.seen().shots()
    }
}

impl Shooter for Engine {
    fn seen(&self) -> &Observations {
        Engine::seen(self)
    }

    fn hear(&mut self, told: &Volley) {
        self.record_given(told.as_given())
            .expect("the answers came from a real fleet");
    }
}

// The engine's part in learning: naming an opponent, and what goes into their profile.

impl Engine {
    /// Turns learning on for the opponent of this `name`, or off. A game counts for whoever was
    /// selected at its first shot, from the next [`new_game`](Engine::new_game) on.
    ///
    /// # Errors
    /// If the name could not stand on a line of a profile, has over 200 bytes, or is the 257th.
    pub fn select_opponent(&mut self, name: Option<&str>) -> Result<(), Error> {
        self.opponents.select(name, self.has_begun())?;
        self.renew_belief();
        Ok(())
    }

    /// Notes the opponent's fleet for later games. This game's shots never depend on it.
    ///
    /// # Errors
    /// If `ships` is no whole and legal fleet, or would not have given the results.
    pub fn reveal(&mut self, ships: &[Ship]) -> Result<(), Error> {
        Fleet::complete(self.rules, ships).map_err(Cause::Fleet)?;
        if !self.seen().explained_by(ships) {
            let cells = self.seen().at_odds_with(ships).cells().collect();
            return Err(Cause::RevealedFleetContradicts(cells).into());
        }
        self.revealed = ships.to_vec();
        Ok(())
    }

    /// The opponent's move, which a referee has answered for the engine.
    pub(crate) fn hear_incoming(&mut self, given: &Volley<GivenAnswer>) -> Result<(), Error> {
        let answers = self.fire_volley(&given.cells)?;
        if !self.agrees(&given.answers, &answers) {
            self.undo(Some(Party::Opponent))?;
            let cells = given.cells.clone();
            return Err(Cause::OtherAnswers(Volley { cells, answers }).into());
        }
        self.opponents.meet_stranger();
        Ok(())
    }

    /// Whether the `given` answers and the engine's own say that the same shots struck. Totals say
    /// only how many did.
    fn agrees(&self, given: &[GivenAnswer], answers: &[Answer]) -> bool {
        let said = given.iter().map(|given| given.word != AnswerWord::Miss);
        let struck = answers.iter().map(|answer| answer.struck());
        if self.rules.has_totals() {
            said.filter(|&hit| hit).count() == struck.filter(|&hit| hit).count()
        } else {
            said.eq(struck)
        }
    }

    pub(crate) fn hear_game_over(&mut self) {
        self.opponents.meet_stranger();
    }

    /// The selected opponent's name and profile.
    pub(crate) fn export_profile(&self) -> Result<(&str, Profile), Error> {
        let exported = self.opponents.export(self.game_so_far());
        Ok(exported.ok_or(Cause::NoOpponent)?)
    }

    pub(crate) fn import_profile(&mut self, name: &str, profile: Profile) -> Result<(), Error> {
        self.opponents.import(name, profile, self.has_begun())?;
        self.renew_belief();
        Ok(())
    }

    /// All that the engine has learnt, without the game in progress.
    #[cfg(feature = "python")]
    pub(crate) fn opponents(&self) -> &super::opponents::Opponents {
        &self.opponents
    }

    #[cfg(feature = "python")]
    pub(crate) fn set_opponents(&mut self, opponents: super::opponents::Opponents) {
        self.opponents = opponents;
        self.renew_belief();
    }

    fn has_begun(&self) -> bool {
        !self.order.as_played().is_empty() || !self.revealed.is_empty()
    }
}
