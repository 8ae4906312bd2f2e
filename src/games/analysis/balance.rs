//! What a review adds up to, in words.

use serde::{Deserialize, Serialize};

use super::review::Review;
use crate::engine::rules::Rules;
use crate::engine::strategy::Prior;
use crate::games::language::Phrase;

/// The sums of one side's first moves.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Balance {
    moves: usize,
    /// The shots that best play needs on average, before those moves and after them.
    par: f64,
    left: f64,
    has_sound_par: bool,
    loss: f64,
    luck: f64,
}

impl Balance {
    /// Of a `review`, together with the moves before it if it is a later part.
    pub fn of(review: &Review, before: Option<Balance>) -> Balance {
        let mut balance = before.unwrap_or(Balance {
            moves: 0,
            par: review.par,
            left: 0.0,
            has_sound_par: review.has_sound_par,
            loss: 0.0,
            luck: 0.0,
        });
        balance.left = review.left;
        for graded in &review.moves {
            balance.moves = balance.moves.saturating_add(1);
            balance.loss += graded.loss;
            balance.luck += graded.luck;
        }
        balance
    }

    /// `prior` is the one that the side played by.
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
        vec![Phrase::new("review.volleys", &[&self.moves]), causes]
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

/// Adding zero takes the sign off a negative one.
fn rounded(shots: f64) -> f64 {
    (10.0 * shots).round() / 10.0 + 0.0
}

fn figure(shots: f64) -> Phrase {
    Phrase::Decimal {
        decimal: rounded(shots),
    }
}
