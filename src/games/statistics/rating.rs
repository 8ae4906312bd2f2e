//! Wins and losses, and the rating that follows from them.

use std::ops::AddAssign;

use super::moments::{SeriesSums, Z};

/// An Elo difference, with the ends of its 95% interval. Any of the three may be infinite.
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

/// Pairs that are added to the pairs played, as independent games between equals would fall. They
/// keep a run of like pairs from passing for certainty.
const PRIOR_PAIRS: [f64; 3] = [1.0, 2.0, 1.0];

/// One engine's wins and losses.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Score {
    pub wins: u64,
    pub losses: u64,
    /// How many of the pairs among the games brought the engine no win, one win and two wins.
    pub pairs: [u64; 3],
    pub series: SeriesSums,
}

impl Score {
    pub fn add_game(&mut self, has_won: bool) {
        self.wins += u64::from(has_won);
        self.losses += u64::from(!has_won);
    }

    /// Notes that two games, which have been added, are a pair.
    pub fn link(&mut self, has_won: [bool; 2]) {
        self.pairs[usize::from(has_won[0]) + usize::from(has_won[1])] += 1;
    }

    pub fn games(&self) -> u64 {
        self.wins + self.losses
    }

    /// The variance of the wins, divided by what it would be if the games were independent.
    pub(super) fn variance_factor(&self) -> f64 {
        let games = self.games() as f64;
        let share = self.wins as f64 / games.max(1.0);
        self.factor_of_pairs()
            * self
                .series
                .variance_factor(games, share, share * (1.0 - share))
    }

    /// The part of the variance factor that is due to pairs. The first move lowers the factor, as
    /// it makes pairs split; fleets that suit one engine raise the factor.
    fn factor_of_pairs(&self) -> f64 {
        let [lost, split, won] = [0, 1, 2].map(|wins| self.pairs[wins] as f64 + PRIOR_PAIRS[wins]);
        let pairs = lost + split + won;
        let share = (won + split / 2.0) / pairs;
        let splits_by_chance = 2.0 * share * (1.0 - share) * pairs;
        let correlation = 1.0 - split / splits_by_chance;
        let paired_games = 2 * self.pairs.iter().sum::<u64>();
        1.0 + correlation * paired_games as f64 / self.games().max(1) as f64
    }
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Score) {
        self.wins += other.wins;
        self.losses += other.losses;
        self.series += other.series;
        for (own, added) in self.pairs.iter_mut().zip(other.pairs) {
            *own += added;
        }
    }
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
