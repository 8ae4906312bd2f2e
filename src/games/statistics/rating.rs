/// The normal quantile of a 95% interval.
const Z: f64 = 1.959_964;

/// An Elo difference, with the ends of its 95% interval. Any of them may be infinite.
pub(crate) struct Rating {
    pub elo: f64,
    pub low: f64,
    pub high: f64,
}

impl Rating {
    /// The interval is Wilson's.
    pub fn of(wins: u64, games: u64) -> Rating {
        let count = games as f64;
        let score = wins as f64 / count;
        let centre = score + Z * Z / (2.0 * count);
        let spread = Z * (score * (1.0 - score) / count + Z * Z / (4.0 * count * count)).sqrt();
        let scale = 1.0 + Z * Z / count;
        // At the extremes rounding must not make an end finite, or not a number.
        let low = if wins == 0 {
            0.0
        } else {
            (centre - spread) / scale
        };
        let high = if wins == games {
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
    let rating = Rating::of(75, 100);
    assert!((rating.elo - 190.85).abs() < 0.01);
    assert!((expected_score(rating.low) - 0.6570).abs() < 1e-4);
    assert!((expected_score(rating.high) - 0.8245).abs() < 1e-4);
    assert_eq!(Rating::of(10, 10).high, f64::INFINITY);
}
