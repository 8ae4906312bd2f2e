use std::fmt;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::rating::{Score, expected_score};
use crate::engine::text::{named_enum, quote};
use crate::games::by_name::serde_by_name;

const LARGEST_ELO: f64 = 1000.0;

/// Wald's test of whether the first engine is `elo0` or `elo1` stronger than the second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sprt {
    elo0: f64,
    elo1: f64,
    alpha: f64,
    beta: f64,
}

named_enum! {
    pub(crate) enum Hypothesis {
        Elo0 = "H0",
        Elo1 = "H1",
    }
}
serde_by_name!(Hypothesis);

/// A test after some games.
#[derive(Serialize)]
pub(crate) struct SprtState {
    test: Sprt,
    #[serde(rename = "llr")]
    pub log_likelihood_ratio: f64,
    /// The ratios at which the test accepts H0, and H1.
    pub bounds: [f64; 2],
    pub accepted: Option<Hypothesis>,
}

#[derive(Debug, Error)]
pub(crate) enum SprtError {
    #[error("takes elo0=, elo1=, alpha= and beta=, not {}", quote(.0))]
    UnknownKey(String),
    #[error("{key} needs a number, not {}", quote(.value))]
    NotANumber { key: String, value: String },
    #[error("needs elo0 below elo1, both within {LARGEST_ELO} of 0")]
    Elos,
    #[error("needs alpha and beta above 0, with a sum below 1")]
    ErrorRates,
}

impl Sprt {
    /// Reads `elo0=E elo1=E [alpha=A] [beta=B]`.
    pub fn parse(words: &[String]) -> Result<Sprt, SprtError> {
        let mut test = Sprt {
            elo0: f64::NAN,
            elo1: f64::NAN,
            alpha: 0.05,
            beta: 0.05,
        };
        for word in words.iter().flat_map(|words| words.split_whitespace()) {
            let (key, value) = word.split_once('=').unwrap_or((word, ""));
            let field = match key {
                "elo0" => &mut test.elo0,
                "elo1" => &mut test.elo1,
                "alpha" => &mut test.alpha,
                "beta" => &mut test.beta,
                _ => return Err(SprtError::UnknownKey(word.into())),
            };
            let Ok(number) = value.parse::<f64>() else {
                return Err(SprtError::NotANumber {
                    key: key.into(),
                    value: value.into(),
                });
            };
            // Rounded, so that a record's JSON gives back the very same number.
            *field = (number * 1e9).round() / 1e9;
        }
        test.check()?;
        Ok(test)
    }

    /// Checks the ranges. Every comparison with NaN fails, so a value that was left out fails too.
    fn check(self) -> Result<(), SprtError> {
        let Sprt {
            elo0,
            elo1,
            alpha,
            beta,
        } = self;
        let are_elos_sound = -LARGEST_ELO <= elo0 && elo0 < elo1 && elo1 <= LARGEST_ELO;
        let are_rates_sound = alpha > 0.0 && beta > 0.0 && alpha + beta < 1.0;
        if !are_elos_sound {
            Err(SprtError::Elos)
        } else if !are_rates_sound {
            Err(SprtError::ErrorRates)
        } else {
            Ok(())
        }
    }

    /// The state when the first engine has this `score`. A test of pairs counts only whole pairs.
    pub fn after(self, score: Score, is_paired: bool) -> SprtState {
        let log_likelihood = |elo: f64| {
            let share = expected_score(elo);
            if is_paired {
                log_likelihood_of_pairs(score.pairs, share)
            } else {
                score.wins as f64 * share.ln() + score.losses as f64 * (1.0 - share).ln()
            }
        };
        let ratio = log_likelihood(self.elo1) - log_likelihood(self.elo0);

        let lower = (self.beta / (1.0 - self.alpha)).ln();
        let upper = ((1.0 - self.beta) / self.alpha).ln();
        let accepted = if ratio <= lower {
            Some(Hypothesis::Elo0)
        } else {
            (ratio >= upper).then_some(Hypothesis::Elo1)
        };
        SprtState {
            test: self,
            log_likelihood_ratio: ratio,
            bounds: [lower, upper],
            accepted,
        }
    }
}

/// The log-likelihood of so many pairs that were lost, split and won, for an engine that wins this
/// `share` of its games. How often pairs split is not known, so the likeliest rate is taken.
fn log_likelihood_of_pairs(pairs: [u64; 3], share: f64) -> f64 {
    let [lost, split, won] = pairs.map(|count| count as f64);
    let total = lost + split + won;
    if total == 0.0 {
        return 0.0;
    }
    // The slope in the rate of splits is zero at the smaller root of a quadratic.
    let linear = lost * share + split + won * (1.0 - share);
    let constant = split * share * (1.0 - share);
    let root = (linear * linear - 4.0 * total * constant).max(0.0).sqrt();
    let half_rate = (linear - root) / (2.0 * total);

    let chances = [1.0 - share - half_rate, 2.0 * half_rate, share - half_rate];
    let seen = [lost, split, won]
        .into_iter()
        .zip(chances)
        .filter(|&(count, _)| count > 0.0);
    seen.map(|(count, chance)| count * chance.ln()).sum()
}

/// The test as `--sprt` takes it.
impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Sprt {
            elo0,
            elo1,
            alpha,
            beta,
        } = self;
        write!(f, "elo0={elo0} elo1={elo1} alpha={alpha} beta={beta}")
    }
}

impl fmt::Display for SprtState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ratio = self.log_likelihood_ratio;
        let [lower, upper] = self.bounds;
        write!(
            f,
            "log-likelihood ratio {ratio:.2}, bounds {lower:.2} and {upper:.2}"
        )
    }
}

#[test]
fn no_other_rate_of_splits_is_likelier() {
    for pairs in [[3, 10, 5], [0, 7, 0], [4, 0, 9], [0, 2, 30], [6, 1, 0]] {
        for share in [0.2_f64, 0.5, 0.54] {
            let at = |step: u32| {
                let half_rate = share.min(1.0 - share) * f64::from(step) / 100_000.0;
                let chances = [1.0 - share - half_rate, 2.0 * half_rate, share - half_rate];
                (0..3)
                    .map(|wins| pairs[wins] as f64 * chances[wins].ln())
                    .sum()
            };
            let best = (1..100_000).map(at).fold(f64::MIN, f64::max);
            assert!((log_likelihood_of_pairs(pairs, share) - best).abs() < 1e-3);
        }
    }
}
