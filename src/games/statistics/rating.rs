use super::score::Score;

/// The normal quantile of a 95% interval.
pub(super) const Z: f64 = 1.959_964;

/// An Elo difference, with the ends of its 95% interval. Any of them may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rating {
    pub elo: f64,
    pub low: f64,
    pub high: f64,
}

impl Rating {
    /// The interval is Wilson's, for as many independent games as would tell as much.
    pub fn of(result: Score) -> Rating {
        let count = result.games() as f64 / result.variance_factor();
        let score = result.wins as f64 / result.games() as f64;
        let centre = score + Z * Z / (2.0 * count);
        let spread = Z * (score * (1.0 - score) / count + Z * Z / (4.0 * count * count)).sqrt();
        let scale = 1.0 + Z * Z / count;
        // At the extremes rounding must not make an end finite, or not a number.
        let low = if result.wins == 0 {
            0.0
        } else {
            (centre - spread) / scale
        };
        let high = if result.losses == 0 {
            1.0
        } else {
            (centre + spread) / scale
        };
        Rating {
            elo: elo(score),
            low: elo(low),
            high: elo(high),
        }
    }
}

fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

pub(super) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

#[test]
fn ratings_match_a_table_of_wilson_intervals() {
    let of = |wins, losses| {
        Rating::of(Score {
            wins,
            losses,
            ..Score::default()
        })
    };
    let rating = of(75, 25);
    assert!((rating.elo - 190.85).abs() < 0.01);
    assert!((expected_score(rating.low) - 0.6570).abs() < 1e-4);
    assert!((expected_score(rating.high) - 0.8245).abs() < 1e-4);
    assert_eq!(of(10, 0).high, f64::INFINITY);
}
