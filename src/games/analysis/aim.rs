//! Where one side's aim has lost shots in one game, its play-out included.

use super::analyst::Analyst;
use super::review::{GradedMove, Review};
use crate::engine::rules::{Bitboard, Cell};
use crate::games::engines::ServiceError;
use crate::games::game::Game;
use crate::games::record::Record;
use crate::games::side::Side;

/// What a side did in the moves of one kind.
#[derive(Clone, Copy, Default)]
pub(crate) struct Phase {
    pub shots: usize,
    pub loss: f64,
}

pub(crate) struct GameAim {
    /// The shots that best play needs on average, if that is known.
    pub par: Option<f64>,
    pub hunting: Phase,
    pub finishing: Phase,
    /// The shots at cells that could hold nothing. They are counted in the two phases too.
    pub hopeless: usize,
    /// The shots that repeated an earlier shot. They are in neither phase.
    pub repeated: usize,
    /// The volleys whose loss is not known.
    pub ungraded: usize,
    /// The move that lost most, with its number among the side's answered moves.
    pub worst_move: Option<(usize, GradedMove)>,
}

/// The cells of each answered move of `side`, and whether the move was made while a ship was hit
/// and afloat. Such a move is *finishing*, and any other is *hunting*.
pub(crate) fn moves_by_phase(game: &Game, side: Side) -> impl Iterator<Item = (Vec<Cell>, bool)> {
    let ships = game.fleet(!side).map_or(&[][..], |fleet| fleet.ships());
    let mut fired_at = Bitboard::EMPTY;
    game.all_told_to(side).map(move |told| {
        let is_wounded = |&ship: &_| fired_at.count_under(ship) > 0 && !fired_at.sinks(ship);
        let is_finishing = ships.iter().any(is_wounded);
        told.cells.iter().for_each(|&cell| fired_at.insert(cell));
        (told.cells, is_finishing)
    })
}

impl GameAim {
    /// Once `stop` returns true, the later moves are left out.
    pub fn of(
        record: &Record,
        side: Side,
        analyst: &mut Analyst,
        stop: &dyn Fn() -> bool,
    ) -> Result<GameAim, ServiceError> {
        let game = &record.game;
        let review = Review::with_playout(record, side, analyst, stop)?;
        let mut aim = GameAim {
            par: review.has_sound_par.then_some(review.par),
            hunting: Phase::default(),
            finishing: Phase::default(),
            hopeless: count_hopeless(game, side, &review, analyst, stop)?,
            repeated: game
                .all_moves_of(side)
                .flat_map(|made| made.wasted())
                .count(),
            ungraded: review
                .moves
                .iter()
                .filter(|graded| graded.loss.is_none())
                .count(),
            worst_move: None,
        };
        let moves = review.moves.into_iter().zip(moves_by_phase(game, side));
        for (number, (graded, (cells, is_finishing))) in (1..).zip(moves) {
            let phase = if is_finishing {
                &mut aim.finishing
            } else {
                &mut aim.hunting
            };
            phase.shots += cells.len();
            phase.loss += graded.shots_lost();
            if aim
                .worst_move
                .as_ref()
                .is_none_or(|(_, worst)| graded.shots_lost() > worst.shots_lost())
            {
                aim.worst_move = Some((number, graded));
            }
        }
        Ok(aim)
    }

    /// The shots lost in all. A repeated shot is lost whole.
    pub fn loss(&self) -> f64 {
        self.hunting.loss + self.finishing.loss + self.repeated as f64
    }

    pub fn shots(&self) -> usize {
        self.hunting.shots + self.finishing.shots + self.repeated
    }
}

/// Counts the shots at cells that could hold nothing. A review's chances can be estimates, so each
/// of its zeros has to be borne out by an exact count.
fn count_hopeless(
    game: &Game,
    side: Side,
    review: &Review,
    analyst: &mut Analyst,
    stop: &dyn Fn() -> bool,
) -> Result<usize, ServiceError> {
    // A cell that could hold nothing never will, so one count serves for many shots.
    let mut empty = Bitboard::EMPTY;
    let mut hopeless = 0;
    for (earlier_moves, graded) in review.moves.iter().enumerate().take_while(|_| !stop()) {
        let suspects = graded.played.iter().filter(|shot| shot.chance == 0.0);
        if suspects.clone().any(|shot| !empty.contains(shot.cell)) {
            let seen = game.seen_after(side, earlier_moves);
            let heat = analyst.heat(&seen)?;
            if heat.layouts.is_some() {
                empty = seen.unshot().filter(|cell| heat.at(cell) == 0.0);
            }
        }
        let proved = suspects.filter(|shot| empty.contains(shot.cell)).count();
        // A volley may have more shots than there are cells worth a shot.
        let unavoidable = graded.best.iter().filter(|shot| shot.chance == 0.0).count();
        hopeless += proved.saturating_sub(unavoidable);
    }
    Ok(hopeless)
}
