use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::rating::expected_score;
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
    /// The ratios at which it accepts one hypothesis, and the other.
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

    /// Every comparison with a value that is not a number fails, so one that was left out does too.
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

    /// The state when the first engine has so many `wins` and `losses`.
    pub fn after(self, wins: u64, losses: u64) -> SprtState {
        let null = expected_score(self.elo0);
        let alternative = expected_score(self.elo1);
        let per_win = (alternative / null).ln();
        let per_loss = ((1.0 - alternative) / (1.0 - null)).ln();
        let ratio = wins as f64 * per_win + losses as f64 * per_loss;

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

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::engine::host::Random;

    /// The first move, which alternates, is worth `edge` in score.
    fn run(test: Sprt, elo: f64, edge: f64, random: &mut Random) -> Hypothesis {
        let mut wins = 0;
        let mut games = 0;
        loop {
            games += 1;
            let own_edge = if games % 2 == 0 { edge } else { -edge };
            wins += u64::from(random.random_bool(expected_score(elo) + own_edge));
            if let Some(accepted) = test.after(wins, games - wins).accepted {
                return accepted;
            }
        }
    }

    #[test]
    fn sprt_error_rates_hold() {
        const RUNS: u32 = 10_000;
        let test = Sprt::parse(&["elo0=0 elo1=30 alpha=0.05 beta=0.1".into()]).unwrap();
        let random = &mut Random::seed_from_u64(1);
        let truths = [
            (test.elo0, Hypothesis::Elo1, test.alpha),
            (test.elo1, Hypothesis::Elo0, test.beta),
        ];
        for (elo, wrong, promised) in truths {
            for edge in [0.0, 0.05] {
                let mut mistakes = 0;
                for _ in 0..RUNS {
                    mistakes += u32::from(run(test, elo, edge, random) == wrong);
                }
                let rate = f64::from(mistakes) / f64::from(RUNS);
                println!(
                    "true Elo {elo}, first-move edge {edge}: \
                     accepted {wrong} in {rate:.4} of {RUNS} runs, promised {promised}"
                );
                let error = (promised / f64::from(RUNS)).sqrt();
                assert!(rate < promised + 2.0 * error && rate > promised * 0.7);
            }
        }
    }
}
