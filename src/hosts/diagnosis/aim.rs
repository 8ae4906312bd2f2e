//! A bot's aim over many games.

use std::sync::Arc;

use serde::Serialize;

use crate::engine::rules::Cell;
use crate::games::analysis::{GameAim, GradedMove, Phase};
use crate::games::record::Record;
use crate::games::side::Side;
use crate::games::statistics::Moments;
use crate::games::summary::GamePlace;

/// How many games and blunders are named.
const WORST_FEW: usize = 5;

/// A game that lost fewer shots is not named, as the review's estimates are no finer.
const LEAST_LOSS_WORTH_A_LOOK: f64 = 1.0;

/// One side of a game that a reader is pointed at.
#[derive(Clone, Serialize)]
pub(crate) struct NamedGame {
    #[serde(flatten)]
    pub place: GamePlace,
    #[serde(skip)]
    pub record: Arc<Record>,
    #[serde(skip)]
    pub side: Side,
}

/// The figures of a bot's aim. Each mean is for one game.
#[derive(Default, Serialize)]
pub(crate) struct AimFigures {
    pub games: u64,
    /// The shots of the games in which the bot sank the whole fleet.
    pub shots: Moments,
    pub hunting: PhaseFigures,
    pub finishing: PhaseFigures,
    pub hopeless_shots: Moments,
    pub repeated_shots: Moments,
    /// The volleys whose loss is not known, and so is in neither phase.
    pub ungraded_volleys: Moments,
    pub worst_games: Vec<BadGame>,
    /// The worst blunders, with no more than one from a game.
    pub blunders: Vec<Blunder>,
}

#[derive(Default, Serialize)]
pub(crate) struct PhaseFigures {
    pub shots: Moments,
    pub lost: Moments,
}

#[derive(Serialize)]
pub(crate) struct BadGame {
    #[serde(flatten)]
    pub game: NamedGame,
    pub shots: usize,
    pub lost: f64,
}

#[derive(Serialize)]
pub(crate) struct Blunder {
    #[serde(flatten)]
    pub game: NamedGame,
    #[serde(rename = "move")]
    pub number: usize,
    pub played: Vec<AimedShot>,
    pub best: Vec<AimedShot>,
    pub lost: f64,
}

#[derive(Serialize)]
pub(crate) struct AimedShot {
    row: usize,
    col: usize,
    pub chance: f64,
}

impl AimedShot {
    pub fn cell(&self) -> Cell {
        Cell::at(self.row, self.col)
    }
}

impl PhaseFigures {
    fn add(&mut self, phase: Phase) {
        self.shots.add(phase.shots as f64);
        self.lost.add(phase.loss);
    }
}

impl Blunder {
    fn new(game: NamedGame, number: usize, graded: &GradedMove) -> Blunder {
        let [played, best] = [&graded.played, &graded.best].map(|shots| {
            let aimed = shots.iter().map(|shot| AimedShot {
                row: shot.cell.row(),
                col: shot.cell.col(),
                chance: shot.chance,
            });
            aimed.collect()
        });
        Blunder {
            game,
            number,
            played,
            best,
            lost: graded.shots_lost(),
        }
    }
}

impl AimFigures {
    pub(super) fn games_worth_a_look(&self) -> impl Iterator<Item = &BadGame> {
        self.worst_games
            .iter()
            .filter(|game| game.lost >= LEAST_LOSS_WORTH_A_LOOK)
    }

    pub(super) fn add(&mut self, aim: &GameAim, game: NamedGame) {
        self.games += 1;
        if game.record.game.has_finished(game.side) {
            self.shots.add(aim.shots() as f64);
        }
        self.hunting.add(aim.hunting);
        self.finishing.add(aim.finishing);
        self.hopeless_shots.add(aim.hopeless as f64);
        self.repeated_shots.add(aim.repeated as f64);
        self.ungraded_volleys.add(aim.ungraded as f64);

        if let Some((number, graded)) = &aim.worst_move
            && graded.is_a_blunder()
        {
            let blunder = Blunder::new(game.clone(), *number, graded);
            keep_worst(&mut self.blunders, blunder, |blunder| blunder.lost);
        }
        let game = BadGame {
            game,
            shots: aim.shots(),
            lost: aim.loss(),
        };
        keep_worst(&mut self.worst_games, game, |game| game.lost);
    }
}

/// Adds `new` to the `worst` few. Of two that are equally bad, the earlier stays ahead.
fn keep_worst<T>(worst: &mut Vec<T>, new: T, loss: fn(&T) -> f64) {
    let ahead = worst.partition_point(|kept| loss(kept) >= loss(&new));
    worst.insert(ahead, new);
    worst.truncate(WORST_FEW);
}
