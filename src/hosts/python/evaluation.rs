//! How well a Python function shoots.

use pyo3::prelude::*;

use super::arguments::{bad, cell_of, check_single_shots, engine_for};
use super::dealer::Dealer;
use super::observation::{Observation, PLANES, array};
use super::workers::{Workers, check};
use crate::engine::player::Engine;
use crate::engine::rules::{Cell, Fleet, Observations, Rules, Ship, Shooter};
use crate::engine::solver::Interrupt;

use crate::engine::text::join;
use crate::games::analysis::{Analyst, GameAim};
use crate::games::game::Game;
use crate::games::record::{PlayerKind, Record};
use crate::games::seeds::derive_seed;
use crate::games::side::{BySide, Side};
use crate::hosts::failure::{AnyError, Failure};
use crate::hosts::referee::adversary::{Target, find_worst_fleet};
use crate::hosts::system::system;

/// A function from a stack of observations to a cell for each, and the most that it takes at once.
#[derive(FromPyObject)]
pub(super) struct Policy<'py>(Bound<'py, PyAny>, usize);

/// A game of the policy that is under way.
struct Attempt {
    /// The place of its target among all.
    index: usize,
    target: Target,
    seen: Observations,
    observation: Observation,
}

impl Attempt {
    fn fire(&mut self, cell: Cell, rules: &Rules) -> PyResult<()> {
        // After a wasted shot the policy would see the same observation again, and might never end.
        if !self.observation.is_unshot(rules.index(cell)) {
            let (row, col) = (cell.row(), cell.col());
            let wasted = if rules.is_land(cell) {
                ", which is land"
            } else {
                " twice"
            };
            let rule = "it may fire only where observation[0] is 0";
            return Err(bad(format!(
                "the policy has fired at ({row}, {col}){wasted}; {rule}"
            )));
        }
        self.seen
            .fire_at(&mut self.target.ships, self.target.ghost, vec![cell]);
        self.observation.note_last(&self.seen);
        Ok(())
    }
}

impl Policy<'_> {
    /// The shots with which the policy sinks each of the `targets`. A game that ends makes room for the
    /// next. `tell` is given the number of games that have ended.
    fn play(
        &self,
        targets: &[Target],
        rules: &Rules,
        tell: impl Fn(usize) -> PyResult<()>,
    ) -> PyResult<Vec<Vec<Cell>>> {
        let &Policy(_, batch) = self;
        let mut waiting = targets.iter().enumerate().map(|(index, target)| Attempt {
            index,
            target: target.clone(),
            seen: Observations::new(*rules),
            observation: Observation::new(rules),
        });
        let mut shots = vec![Vec::new(); targets.len()];
        let mut attempts = Vec::new();
        let mut ended = 0;
        while ended < targets.len() {
            attempts.extend(waiting.by_ref().take(batch.max(1) - attempts.len()));
            let cells = self.choose(&attempts, rules)?;
            for (attempt, cell) in attempts.iter_mut().zip(cells) {
                attempt.fire(cell, rules)?;
            }
            for Attempt { index, seen, .. } in
                attempts.extract_if(.., |attempt| attempt.seen.is_over())
            {
                shots[index] = seen.shots().iter().map(|shot| shot.cell).collect();
                ended += 1;
                tell(ended)?;
            }
        }
        Ok(shots)
    }

    fn choose(&self, attempts: &[Attempt], rules: &Rules) -> PyResult<Vec<Cell>> {
        let Policy(function, _) = self;
        function.py().check_signals()?;
        let planes = attempts
            .iter()
            .flat_map(|attempt| &attempt.observation.planes);
        let shape = [attempts.len(), PLANES, rules.rows(), rules.cols()];
        let stack = array(function.py(), planes.copied().collect(), &shape)?;
        let chosen: Vec<Bound<'_, PyAny>> = function.call1((stack,))?.extract()?;
        if chosen.len() != attempts.len() {
            return Err(bad(format!(
                "the policy has returned {} cells for {} observations",
                chosen.len(),
                attempts.len()
            )));
        }
        chosen.iter().map(|cell| cell_of(cell, rules)).collect()
    }
}

fn review(
    shots: &[Cell],
    ships: &[Ship],
    rules: Rules,
    analyst: &mut Analyst,
    stop: Interrupt,
) -> Result<GameAim, AnyError> {
    let mut game = Game::solo(rules);
    for side in Side::BOTH {
        game.set_fleet(side, Fleet::complete(rules, ships)?);
    }
    for &cell in shots {
        game.play(Side::A, &[cell])?;
    }
    let players = BySide::new(PlayerKind::Program.into(), PlayerKind::Nobody.into());
    Ok(GameAim::of(
        &Record::new(BySide::default(), players, game),
        Side::A,
        analyst,
        stop,
    )?)
}

fn shots_of_level_9(
    engine: &mut Engine,
    ships: &[Ship],
    seed: u64,
    stop: Interrupt,
) -> PyResult<usize> {
    engine.set_seed(seed);
    engine.new_game(*engine.rules()).map_err(bad)?;
    engine.sink(ships, |engine| {
        check(stop)?;
        engine.usual_move().map_err(bad)
    })?;
    Ok(engine.history().len())
}

/// For each game its fleet, and then: the policy's shots, level 9's shots, and what the policy has lost
/// hunting and finishing. `progress` counts each game twice, as it is played and as it is reviewed.
#[pyfunction]
pub(super) fn evaluate(
    policy: Policy<'_>,
    dealer: &Dealer,
    games: u64,
    seed: u64,
    progress: [Bound<'_, PyAny>; 2],
) -> PyResult<Vec<(String, [f64; 4])>> {
    let rules = check_single_shots(dealer.rules)?;
    let [playing, reviewing] = progress;
    // The fleets must differ from those of a data set with the same seed, on which the policy may
    // have been trained.
    let seed = derive_seed(seed, "evaluation", 0);
    let target = |game| {
        playing.py().check_signals()?;
        let ships = dealer.deal_in_turn(seed, game)?;
        Ok(Target { ships, ghost: None })
    };
    let targets: Vec<Target> = (0..games).map(target).collect::<PyResult<_>>()?;
    let played = policy.play(&targets, &rules, |ended| playing.call1((ended,)).map(drop))?;
    let start = || Ok((engine_for(rules)?, Analyst::new(system())));
    let workers = Workers {
        threads: 0,
        progress: reviewing,
    };
    workers.map(played.len(), start, |(engine, analyst), game, stop| {
        let (shots, ships) = (&played[game], &targets[game].ships);
        let aim = review(shots, ships, rules, analyst, stop).map_err(bad)?;
        let level_9 =
            shots_of_level_9(engine, ships, derive_seed(seed, "shots", game as u64), stop)?;
        let figures = [
            shots.len() as f64,
            level_9 as f64,
            aim.hunting.loss,
            aim.finishing.loss,
        ];
        Ok((join(ships, ", "), figures))
    })
}

/// The policy's worst fleet, and its shots in games against that fleet that took no part in the
/// search.
#[pyfunction]
pub(super) fn worst_fleet(
    policy: Policy<'_>,
    dealer: &Dealer,
    games: usize,
    seed: u64,
    progress: &Bound<'_, PyAny>,
) -> PyResult<(String, Vec<f64>)> {
    let rules = dealer.rules;
    let mut played = 0;
    let mut last_shots = Vec::new();
    let mut shots_at = |targets: &[Target]| -> PyResult<Vec<Vec<Cell>>> {
        let tell = |ended| progress.call1((games.min(played + ended),)).map(drop);
        let shots = policy.play(targets, &rules, tell)?;
        last_shots = shots.iter().map(|shots| shots.len() as f64).collect();
        played += targets.len();

        Ok(shots)
    };
    match find_worst_fleet(rules, games, seed, &mut |targets| {
        shots_at(targets).map_err(Failure::other)
    }) {
        Ok(found) => Ok((join(found.worst_fleet, ", "), last_shots)),
        // The policy's own exception goes back as it is.
        Err(Failure::Other(cause)) => Err(cause.downcast().map_or_else(bad, |raised| *raised)),
        Err(failure) => Err(bad(failure)),
    }
}
