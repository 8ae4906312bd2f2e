//! Each side's chance to win, between equal players.
//!
//! A game is a race in which each side needs some more turns. Their number is taken as log-normal.
//! Its mean follows from the engine's estimate of the shots left. Its spread grows with the misses
//! to come, and is widest for a single ship, which may be found at once or last of all.

use std::sync::LazyLock;

use super::analyst::Analyst;
use crate::engine::host::Host;
use crate::engine::rules::{Rules, Salvo};
use crate::engine::strategy::fitted::WeightsReader;
use crate::games::engines::ServiceError;
use crate::games::game::Game;
use crate::games::side::{BySide, Side};

/// The numbers that `dreadfish fit chances` finds. [`Race::chance_of_mover`] names them.
pub(crate) type RaceWeights = [f64; 7];

static WEIGHTS: LazyLock<RaceWeights> =
    LazyLock::new(|| WeightsReader::built_in(include_str!("chances.txt"), WeightsReader::row));

/// What one side has left to do.
#[derive(Clone, Copy, Debug)]
struct Task {
    /// The shots that it needs on average, and how many of them are misses.
    shots: f64,
    misses: f64,
    /// The ships that it has to sink.
    ships: usize,
}

/// A game between two moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Race {
    rules: Rules,
    pub mover: Side,
    /// The shots that the mover has left of its turn.
    shots_in_turn: usize,
    tasks: BySide<Task>,
}

impl Race {
    /// The races before each move of `game`, starting with the move of index `from`.
    pub fn all_in<'a>(
        game: &'a Game,
        from: usize,
        host: &'static dyn Host,
    ) -> impl Iterator<Item = Result<Race, ServiceError>> + 'a {
        // One for each side, as an analyst proves only what is new in a position.
        let mut analysts = BySide::from_fn(|_| Analyst::new(host));
        let mut known: BySide<Option<Task>> = BySide::default();
        let mut replayed = game.restarted();
        let answered = game.moves().iter().scan(0, move |answered, made| {
            let is_answered = made.told(game.rules()).is_some();
            let is_wanted = is_answered && *answered >= from;
            *answered += usize::from(is_answered);
            Some((made, is_wanted))
        });
        answered.filter_map(move |(made, is_wanted)| {
            let race = is_wanted.then(|| Race::at(&replayed, &mut known, &mut analysts));
            replayed.play(made.by, &made.cells()).ok()?;
            known[made.by] = None;
            race
        })
    }

    /// `known` has the task of a side that has not moved since the last call.
    fn at(
        game: &Game,
        known: &mut BySide<Option<Task>>,
        analysts: &mut BySide<Analyst>,
    ) -> Result<Race, ServiceError> {
        let tasks = BySide::try_from_fn(|side| match known[side] {
            Some(task) => Ok(task),
            None => Task::of(side, game, &mut analysts[side]),
        })?;
        *known = BySide::from_fn(|side| Some(tasks[side]));
        Ok(Race {
            rules: *game.rules(),
            mover: game.turn(),
            shots_in_turn: game.shots_left_in_turn(),
            tasks,
        })
    }

    pub fn chance_of(&self, side: Side) -> f64 {
        self.chance_under(&WEIGHTS, side)
    }

    pub fn chance_under(&self, weights: &RaceWeights, side: Side) -> f64 {
        let of_mover = match self.is_won() {
            true => 1.0,
            false => self.chance_of_mover(weights),
        };
        match side == self.mover {
            true => of_mover,
            false => 1.0 - of_mover,
        }
    }

    /// Whether the mover knows all the cells that are left, and can hit them in this turn.
    fn is_won(&self) -> bool {
        let Task { shots, misses, .. } = self.tasks[self.mover];
        misses < 1e-6 && (self.rules.again() || shots.round() <= self.shots_in_turn as f64)
    }

    fn chance_of_mover(&self, weights: &RaceWeights) -> f64 {
        let [
            per_miss,
            per_square,
            by_ships,
            in_any_case,
            lasting,
            under_fire,
            with_heads,
        ] = *weights;
        let of_fleet = if self.rules.has_heads() {
            with_heads
        } else {
            1.0
        };
        // The mean of a side's turns, and their variance as a part of the mean's square.
        let turns_of = |side: Side| {
            let Task {
                shots,
                misses,
                ships,
            } = self.tasks[side];
            let salvo = self.rules.salvo().shots(self.tasks[!side].ships) as f64;
            // Under `salvo afloat` only a part of the ships last, and how long is luck too.
            let (pace, unrest) = match self.rules.salvo() {
                Salvo::Afloat => (1.0 + lasting * (salvo - 1.0), under_fire),
                Salvo::Shots(_) => (salvo, 1.0),
            };
            let (first_turn, wait) = match side == self.mover {
                true => (self.shots_in_turn as f64, 0.0),
                false => (salvo, 0.5),
            };
            let later_shots = match self.rules.again() {
                true => misses,
                false => (shots - first_turn).max(0.0),
            };
            let turns = wait + 1.0 + later_shots / pace;
            let searching = per_square * misses * misses / (ships as f64).powf(by_ships);
            let variance = of_fleet * unrest * (per_miss * misses + searching) / (pace * pace);
            (turns, (variance + in_any_case) / (turns * turns))
        };
        let [(own, own_spread), (other, other_spread)] = [self.mover, !self.mover].map(turns_of);
        let lead = (other / own).ln() / (own_spread + other_spread).sqrt();
        1.0 / (1.0 + (-lead).exp())
    }
}

impl Task {
    fn of(side: Side, game: &Game, analyst: &mut Analyst) -> Result<Task, ServiceError> {
        let seen = game.seen_by(side);
        let size = game.size_of_move(side).clamp(1, seen.unshot().count());
        let shots = analyst.rank(&seen, size)?[0].left;
        Ok(Task {
            shots,
            misses: (shots - seen.fewest_hits_left() as f64).max(0.0),
            ships: seen.most_afloat().max(1),
        })
    }
}
