//! Ratings and the sequential test. Battleship has no draws, so a game is one Bernoulli trial.

use serde::{Deserialize, Serialize};

/// The normal quantile of a 95% interval.
const Z: f64 = 1.959_964;

fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// The Elo difference, then the ends of its 95% interval (Wilson's), which may be infinite.
pub(super) fn rating(wins: u64, games: u64) -> [f64; 3] {
    let (score, count) = (wins as f64 / games as f64, games as f64);
    let spread = Z * (score * (1.0 - score) / count + Z * Z / (4.0 * count * count)).sqrt();
    let end = |spread: f64| (score + Z * Z / (2.0 * count) + spread) / (1.0 + Z * Z / count);
    [
        score,
        if wins == 0 { 0.0 } else { end(-spread) },
        if wins == games { 1.0 } else { end(spread) },
    ]
    .map(elo)
}

/// Wald's test of whether the first engine is `elo0` or `elo1` stronger than the second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sprt {
    elo0: f64,
    elo1: f64,
    alpha: f64,
    beta: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) enum Hypothesis {
    H0,
    H1,
}

impl Sprt {
    /// Reads `elo0=E elo1=E [alpha=A] [beta=B]`.
    pub fn parse(words: &[String]) -> Result<Sprt, String> {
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
                _ => {
                    return Err(format!(
                        "--sprt takes elo0=, elo1=, alpha= and beta=, not {word:?}"
                    ));
                }
            };
            // Rounded, so that a record's JSON gives back the very same number.
            *field = value
                .parse()
                .map(|value: f64| (value * 1e9).round() / 1e9)
                .map_err(|_| format!("--sprt {key} needs a number, not {value:?}"))?;
        }
        match test {
            Sprt { elo0, elo1, .. } if !(-1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0) => {
                Err("--sprt needs elo0 below elo1, both within 1000 of 0".into())
            }
            Sprt { alpha, beta, .. } if !(alpha > 0.0 && beta > 0.0 && alpha + beta < 1.0) => {
                Err("--sprt needs alpha and beta above 0, with a sum below 1".into())
            }
            _ => Ok(test),
        }
    }

    pub(super) fn log_likelihood_ratio(&self, wins: u64, losses: u64) -> f64 {
        let (null, alternative) = (expected_score(self.elo0), expected_score(self.elo1));
        wins as f64 * (alternative / null).ln()
            + losses as f64 * ((1.0 - alternative) / (1.0 - null)).ln()
    }

    pub(super) fn bounds(&self) -> [f64; 2] {
        [
            (self.beta / (1.0 - self.alpha)).ln(),
            ((1.0 - self.beta) / self.alpha).ln(),
        ]
    }

    pub(super) fn accepted(&self, wins: u64, losses: u64) -> Option<Hypothesis> {
        let (ratio, [lower, upper]) = (self.log_likelihood_ratio(wins, losses), self.bounds());
        (ratio <= lower)
            .then_some(Hypothesis::H0)
            .or((ratio >= upper).then_some(Hypothesis::H1))
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::engine::host::Random;

    #[test]
    fn ratings_match_a_table_of_wilson_intervals() {
        let [rating, low, high] = rating(75, 100);
        assert!((rating - 190.85).abs() < 0.01);
        assert!(
            (expected_score(low) - 0.6570).abs() < 1e-4
                && (expected_score(high) - 0.8245).abs() < 1e-4
        );
        assert_eq!(super::rating(10, 10)[2], f64::INFINITY);
    }

    /// The first move, which alternates, is worth `edge` in score.
    #[test]
    fn sprt_error_rates_hold() {
        const RUNS: usize = 10_000;
        let (test, mut random) = (
            Sprt::parse(&["elo0=0 elo1=30 alpha=0.05 beta=0.1".into()]).unwrap(),
            Random::seed_from_u64(1),
        );
        for (elo, wrong, promised) in [
            (test.elo0, Hypothesis::H1, test.alpha),
            (test.elo1, Hypothesis::H0, test.beta),
        ] {
            for edge in [0.0, 0.05] {
                let mut run = || {
                    let mut wins = 0;
                    (1..).find_map(|games| {
                        wins += u64::from(random.random_bool(
                            expected_score(elo) + if games % 2 == 0 { edge } else { -edge },
                        ));
                        test.accepted(wins, games - wins)
                    })
                };
                let rate = (0..RUNS).filter(|_| run() == Some(wrong)).count() as f64 / RUNS as f64;
                println!(
                    "true Elo {elo}, first-move edge {edge}: \
                     accepted {wrong:?} in {rate:.4} of {RUNS} runs, promised {promised}"
                );
                assert!(
                    rate < promised + 2.0 * (promised / RUNS as f64).sqrt()
                        && rate > promised * 0.7
                );
            }
        }
    }
}
