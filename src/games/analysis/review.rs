//! Grades each move on what was known then, and splits the result into skill and luck.
//!
//! With E the expected moves left under best play, a move *loses* what it adds to E before its
//! answer is known, and its *luck* is what the answer then takes off. So the moves of a finished
//! game are exactly the first E, plus all the losses, less all the luck.
//!
//! A volley is one move, and E then counts volleys of its size.

use serde::{Deserialize, Serialize};

use super::analyst::Analyst;
use crate::engine::rules::{Cell, Observations, Rules, Volley};
use crate::engine::strategy::{Basis, Calibration, Candidate, Prior};
use crate::games::engines::ServiceError;
use crate::games::language::Phrase;
use crate::games::record::Record;
use crate::games::side::Side;

const BLUNDER: &str = "grade.bad";

/// The losses from which a move is no longer best, good and weak. A game has few volleys, so a part
/// of a turn is worth more than that part of a shot.
pub(crate) fn grade_limits(rules: &Rules) -> [f64; 3] {
    match rules.has_volleys() {
        true => [0.03, 0.1, 0.25],
        false => [0.05, 0.2, 0.5],
    }
}

/// The grades of some moves in a row of one side.
pub(crate) struct Review {
    /// The shots that best play needs on average, before the first of the moves.
    pub par: f64,
    /// The shots that best play needs on average after the last move: 0 once the fleet has sunk.
    pub left: f64,
    /// Whether `par` and `left` hold under the rules. The losses hold in any case.
    pub has_sound_par: bool,
    /// The prior that the side played by.
    pub prior: Prior,
    pub moves: Vec<GradedMove>,
}

pub(crate) struct GradedMove {
    pub told: Volley,
    /// The move's cells, as they were valued.
    pub played: Vec<Candidate>,
    /// The hits to be expected of the move, which for a single shot is its chance.
    pub expected_hits: f64,
    /// The best move of as many shots.
    pub best: Vec<Candidate>,
    /// What the move has lost, or `None` for a volley that cannot be judged. Both loss and luck are
    /// counted in moves of this move's size.
    pub loss: Option<f64>,
    /// The luck is 0 where the length of a game of volleys is not known.
    pub luck: f64,
    /// Whether some move was sure to sink the rest of the fleet, and the move played was not.
    pub misses_a_win: bool,
    /// Whether the move was drawn by the lots of safe play, so that its loss is a price and no
    /// mistake.
    is_by_lot: bool,
    limits: [f64; 3],
}

impl GradedMove {
    /// The key of the phrase for the move's grade. It follows from the loss as that is shown, to two
    /// decimals.
    pub fn grade(&self) -> &'static str {
        let [best, good, weak] = self.limits;
        let Some(loss) = self.loss else {
            return "grade.none";
        };
        match (100.0 * loss).round() / 100.0 {
            loss if loss < best => "grade.best",
            _ if self.is_by_lot => "grade.lot",
            loss if loss < good => "grade.good",
            loss if loss < weak => "grade.weak",
            _ => BLUNDER,
        }
    }

    pub fn is_a_blunder(&self) -> bool {
        self.grade() == BLUNDER
    }

    /// The shots that the move is known to have lost.
    pub fn shots_lost(&self) -> f64 {
        self.loss.unwrap_or(0.0) * self.played.len() as f64
    }

    /// Whether the move is a single miss that could have been nothing else, and so leaves the odds
    /// as they were.
    fn tells_nothing(&self) -> bool {
        self.played.len() == 1 && self.expected_hits == 0.0 && self.told.hits() == 0
    }

    /// A move with no loss or luck yet. `None` if `ranked` lacks one of its cells.
    fn new(told: Volley, outlook: &Outlook, is_by_lot: bool) -> Option<GradedMove> {
        let ranked = &outlook.ranked;
        let candidate = |&cell| {
            ranked
                .iter()
                .find(|candidate| candidate.cell == cell)
                .copied()
        };
        let played: Vec<Candidate> = told.cells.iter().map(candidate).collect::<Option<_>>()?;
        Some(GradedMove {
            best: ranked[..played.len()].to_vec(),
            expected_hits: played.iter().map(|shot| shot.chance).sum(),
            misses_a_win: false,
            loss: None,
            luck: 0.0,
            told,
            played,
            is_by_lot,
            limits: grade_limits(outlook.seen.rules()),
        })
    }
}

/// A position, with its ranking.
struct Outlook {
    seen: Observations,
    /// Empty once the fleet has sunk.
    ranked: Vec<Candidate>,
}

impl Outlook {
    fn new(
        seen: Observations,
        shots: usize,
        analyst: &mut Analyst,
    ) -> Result<Outlook, ServiceError> {
        let ranked = match seen.is_over() {
            true => Vec::new(),
            false => analyst.rank(&seen, shots.min(seen.unshot().count()))?,
        };
        Ok(Outlook { seen, ranked })
    }

    fn shots_left(&self) -> f64 {
        self.ranked.first().map_or(0.0, |best| best.left)
    }

    /// The cells of the best move of so many `shots`.
    fn best(&self, shots: usize) -> Vec<Cell> {
        self.ranked
            .iter()
            .take(shots)
            .map(|shot| shot.cell)
            .collect()
    }

    /// How many moves of so many `shots` best play needs on average.
    fn moves_left(&self, shots: usize, analyst: &mut Analyst) -> Result<f64, ServiceError> {
        let best = self.best(shots);
        if shots == 1 || best.is_empty() {
            return Ok(self.shots_left());
        }
        let played_out = analyst
            .value(&self.seen, &best, &best)?
            .and_then(|value| value.turns);
        let fewest_shots = self
            .ranked
            .iter()
            .map(|shot| shot.left)
            .fold(f64::MAX, f64::min);
        Ok(played_out.unwrap_or((fewest_shots / best.len() as f64).max(1.0)))
    }

    /// The moves that are lost by the one that was `played`, if that is known.
    fn loss_of(
        &self,
        played: &[Candidate],
        analyst: &mut Analyst,
    ) -> Result<Option<f64>, ServiceError> {
        if let [shot] = played {
            return Ok(Some(shot.left - self.shots_left()));
        }
        let cells: Vec<Cell> = played.iter().map(|shot| shot.cell).collect();
        let value = analyst.value(&self.seen, &cells, &self.best(cells.len()))?;
        Ok(value.map(|value| value.loss))
    }
}

impl Review {
    /// The prior on which the moves of `side` are judged. New lots would differ from the lots that
    /// were drawn in the game, so safe play is held against uniform fleets.
    pub fn prior_for(record: &Record, side: Side) -> Prior {
        match record.prior_of(side) {
            None | Some(Prior::Auto) => Prior::Uniform,
            Some(prior) => prior,
        }
    }

    pub fn of(record: &Record, side: Side, analyst: &mut Analyst) -> Result<Review, ServiceError> {
        Review::of_part(record, side, 0, analyst, || false)
    }

    /// Grades the moves of `side` from the index `from`, until `is_time_up`. At least one move is
    /// graded.
    pub fn of_part(
        record: &Record,
        side: Side,
        from: usize,
        analyst: &mut Analyst,
        is_time_up: impl Fn() -> bool,
    ) -> Result<Review, ServiceError> {
        let told: Vec<Volley> = record.game.told_to(side).collect();
        let from = from.min(told.len());
        Review::of_moves(&told, from, record, side, analyst, &is_time_up)
    }

    /// Grades all the moves of `side`, its play-out included, or as many as come before `stop`
    /// returns true.
    pub fn with_playout(
        record: &Record,
        side: Side,
        analyst: &mut Analyst,
        stop: &dyn Fn() -> bool,
    ) -> Result<Review, ServiceError> {
        let told: Vec<Volley> = record.game.all_told_to(side).collect();
        Review::of_moves(&told, 0, record, side, analyst, stop)
    }

    /// Grades the moves from the index `from`. `told` are the first answered moves of `side`.
    fn of_moves(
        told: &[Volley],
        from: usize,
        record: &Record,
        side: Side,
        analyst: &mut Analyst,
        is_time_up: &dyn Fn() -> bool,
    ) -> Result<Review, ServiceError> {
        let game = &record.game;
        let rules = game.rules();
        let knows_luck = !rules.has_volleys() || Calibration::from_table(rules).is_some();
        let prior = record.prior_of(side).unwrap_or(Prior::Uniform);
        analyst.assume(Review::prior_for(record, side))?;
        let outlook_after = |moves: usize, analyst: &mut Analyst| {
            let next = told.get(moves).or(told.last());
            Outlook::new(
                game.seen_after(side, moves),
                next.map_or(1, |next| next.cells.len()),
                analyst,
            )
        };
        let mut outlook = outlook_after(from, analyst)?;
        let par = outlook.shots_left();
        let has_sound_par = outlook
            .ranked
            .iter()
            .all(|shot| shot.basis != Basis::Relative);

        let mut moves = Vec::new();
        for (index, volley) in told.iter().enumerate().skip(from) {
            let shots = volley.cells.len();
            let graded = GradedMove::new(volley.clone(), &outlook, prior == Prior::Auto);
            let mut graded = graded.ok_or(ServiceError::NoAnalysis)?;
            let sure_win = analyst.sure_win(&outlook.seen, &outlook.ranked, shots)?;
            let is_left_out = |cell| !volley.cells.contains(&cell);
            graded.misses_a_win = sure_win.is_some_and(|needed| needed.cells().any(is_left_out));
            graded.loss = outlook.loss_of(&graded.played, analyst)?;
            let as_played = outlook.moves_left(shots, analyst)? + graded.loss.unwrap_or(0.0);
            let keeps_ranking = graded.tells_nothing() && !rules.has_volleys();
            if keeps_ranking {
                outlook
                    .ranked
                    .retain(|candidate| candidate.cell != volley.cells[0]);
            } else {
                outlook = outlook_after(index + 1, analyst)?;
            }
            if knows_luck && graded.loss.is_some() {
                graded.luck = as_played - 1.0 - outlook.moves_left(shots, analyst)?;
            }
            moves.push(graded);
            // The next part ranks anew, so this part has to end on a new ranking too.
            if !keeps_ranking && is_time_up() {
                break;
            }
        }
        Ok(Review {
            par,
            left: outlook.shots_left(),
            has_sound_par,
            prior,
            moves,
        })
    }
}

/// The sums of the grades of one side's first moves.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Balance {
    moves: usize,
    /// The shots that best play needs on average: `par` before the moves, and `left` after them.
    par: f64,
    left: f64,
    has_sound_par: bool,
    /// The volleys that have no grade, and so no part in the loss.
    ungraded: usize,
    loss: f64,
    luck: f64,
}

impl Balance {
    /// The balance of a `review`. If the review is a later part, `before` has the earlier moves.
    pub fn of(review: &Review, before: Option<Balance>) -> Balance {
        let mut balance = before.unwrap_or(Balance {
            moves: 0,
            par: review.par,
            left: 0.0,
            has_sound_par: review.has_sound_par,
            ungraded: 0,
            loss: 0.0,
            luck: 0.0,
        });
        balance.left = review.left;
        for graded in &review.moves {
            balance.moves = balance.moves.saturating_add(1);
            balance.ungraded = balance
                .ungraded
                .saturating_add(graded.loss.is_none().into());
            balance.loss += graded.loss.unwrap_or(0.0);
            balance.luck += graded.luck;
        }
        balance
    }

    /// The balance in words. `prior` is the prior that the side played by.
    pub fn sentences(&self, rules: &Rules, prior: Prior) -> Vec<Phrase> {
        if self.moves == 0 {
            return vec![Phrase::plain("review.none")];
        }
        let mut sentences = if rules.has_volleys() {
            self.of_volleys()
        } else if self.has_sound_par {
            self.of_shots()
        } else {
            vec![Phrase::of(
                "review.aim",
                [Phrase::text(self.moves), figure(self.loss)],
            )]
        };
        match prior {
            Prior::Uniform => {}
            Prior::Auto => sentences.push(Phrase::plain("review.auto")),
            Prior::Human => sentences.push(Phrase::plain("review.human")),
            other => sentences.push(Phrase::new("review.prior", &[&other])),
        }
        sentences
    }

    fn of_volleys(&self) -> Vec<Phrase> {
        let keys = ["review.volley.lucky", "review.volley.unlucky"];
        let causes = match self.luck {
            0.0 => Phrase::of("review.volley.aim", [figure(self.loss)]),
            luck => self.causes(keys, luck),
        };
        let mut sentences = vec![Phrase::new("review.volleys", &[&self.moves]), causes];
        if self.ungraded > 0 {
            sentences.push(Phrase::new("review.volley.ungraded", &[&self.ungraded]));
        }
        sentences
    }

    fn of_shots(&self) -> Vec<Phrase> {
        let fired = Phrase::text(self.moves);
        let total = self.moves as f64 + rounded(self.left);
        let outcome = if self.left == 0.0 {
            Phrase::of("review.finished", [fired])
        } else {
            Phrase::of(
                "review.unfinished",
                [figure(total), fired, figure(self.left)],
            )
        };
        // As the remainder, so that the rounded figures add up too.
        let luck = rounded(self.par) + rounded(self.loss) - total;
        let causes = self.causes(["review.lucky", "review.unlucky"], luck);
        vec![
            Phrase::of("review.par", [figure(self.par)]),
            causes,
            outcome,
        ]
    }

    fn causes(&self, [lucky, unlucky]: [&'static str; 2], luck: f64) -> Phrase {
        let key = if rounded(luck) < 0.0 { unlucky } else { lucky };
        Phrase::of(key, [figure(self.loss), figure(luck.abs())])
    }
}

/// Rounds to one decimal. Adding zero takes the sign off a negative zero.
fn rounded(shots: f64) -> f64 {
    (10.0 * shots).round() / 10.0 + 0.0
}

fn figure(shots: f64) -> Phrase {
    Phrase::Decimal {
        decimal: rounded(shots),
    }
}
