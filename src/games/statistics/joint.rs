//! Ratings on one scale for engines that have met different opponents: the Bradley-Terry model,
//! fitted by Newton's method, with a Cholesky solver for its equations. A strength is in natural
//! logarithms of the odds.

use std::f64::consts::LN_10;

use super::moments::Z;
use super::rating::{Rating, Score};

const ELO_PER_STRENGTH: f64 = 400.0 / LN_10;
/// Each engine gets so much of a drawn game, spread over its opponents, so that an engine that has
/// won or lost every game has a finite rating.
const PRIOR_GAMES: f64 = 0.5;
const MOST_STEPS: usize = 200;
/// Steps are cut to this length, as far from the best strengths a whole step overshoots.
const LONGEST_STEP: f64 = 1.0;
const SETTLED: f64 = 1e-10;

/// The games between two engines, which are known by their places in a list.
pub(crate) struct Encounter {
    pub engines: [usize; 2],
    /// The score of the first engine.
    pub score: Score,
}

pub(crate) struct JointRatings {
    /// `None` for an engine without a win or a loss.
    pub ratings: Vec<Option<Rating>>,
    /// How many sets of engines there are that no games connect. Each has its own zero.
    pub scales: usize,
    /// Whether the mean that is zero leaves out an engine that has only won or only lost.
    pub has_outliers: bool,
    /// Whether some engines are held at known ratings, in the place of the mean.
    pub has_fixed_zero: bool,
    likelihood: Likelihood,
    strengths: Vec<f64>,
    curvature: Cholesky,
}

struct Comparison {
    engines: [usize; 2],
    games: f64,
    wins: f64,
    variance_factor: f64,
}

struct Likelihood {
    comparisons: Vec<Comparison>,
    /// For each engine, the first of the engines that games connect it with.
    scale_of: Vec<usize>,
    /// Whether an engine counts in the mean of its scale, which is held at zero.
    is_anchor: Vec<bool>,
    /// The strengths that are known beforehand, and not fitted.
    known: Vec<Option<f64>>,
}

impl JointRatings {
    /// `known` has an entry for each engine: its Elo, if that is known and not to be fitted.
    pub fn fit(known: &[Option<f64>], encounters: &[Encounter]) -> JointRatings {
        let engines = known.len();
        let decided: Vec<&Encounter> = encounters.iter().filter(|e| e.score.games() > 0).collect();
        let mut opponents = vec![0; engines];
        for engine in decided.iter().flat_map(|encounter| encounter.engines) {
            opponents[engine] += 1;
        }
        let likelihood = Likelihood::new(&decided, &opponents, known);
        let strengths = likelihood.best_strengths();
        let curvature = likelihood.curvature(&strengths);

        let is_rated = |engine: &usize| opponents[*engine] > 0 || known[*engine].is_some();
        let rating = |engine: usize| {
            if let Some(elo) = known[engine] {
                return Rating {
                    elo,
                    low: elo,
                    high: elo,
                };
            }
            let elo = strengths[engine] * ELO_PER_STRENGTH;
            let error = likelihood.error(engine, None, &strengths, &curvature) * ELO_PER_STRENGTH;
            Rating {
                elo,
                low: elo - Z * error,
                high: elo + Z * error,
            }
        };
        let firsts = (0..engines).filter(|&engine| likelihood.scale_of[engine] == engine);
        JointRatings {
            ratings: (0..engines)
                .map(|engine| is_rated(&engine).then(|| rating(engine)))
                .collect(),
            scales: firsts.filter(is_rated).count(),
            has_outliers: likelihood.is_anchor.contains(&false),
            has_fixed_zero: known.iter().any(Option::is_some),
            likelihood,
            strengths,
            curvature,
        }
    }

    /// The rating of one engine, from its `scores` against opponents of these ratings.
    pub fn against(scores: impl Iterator<Item = (f64, Score)>) -> Option<Rating> {
        let mut known = vec![None];
        let mut encounters = Vec::new();
        for (elo, score) in scores {
            encounters.push(Encounter {
                engines: [0, known.len()],
                score,
            });
            known.push(Some(elo));
        }
        JointRatings::fit(&known, &encounters).ratings[0]
    }

    /// Whether two engines differ by more than chance, at 95%. `None` unless both are rated.
    pub fn are_apart(&self, a: usize, b: usize) -> Option<bool> {
        self.ratings[a].and(self.ratings[b])?;
        let JointRatings {
            likelihood,
            strengths,
            curvature,
            ..
        } = self;
        let error = likelihood.error(a, Some(b), strengths, curvature);
        let are_connected = likelihood.scale_of[a] == likelihood.scale_of[b];
        Some(are_connected && (strengths[a] - strengths[b]).abs() > Z * error)
    }
}

/// Whether each engine counts in the mean of its scale. The rating of an engine that has only won
/// or only lost is so vague that, as a part of the mean, it would widen every interval. So such an
/// engine is left out, if two others can stand in for its scale.
fn anchors(encounters: &[&Encounter], scale_of: &[usize]) -> Vec<bool> {
    let mut has_won = vec![false; scale_of.len()];
    let mut has_lost = has_won.clone();
    for &&Encounter { engines, score } in encounters {
        let [a, b] = engines;
        has_won[a] |= score.wins > 0;
        has_lost[a] |= score.losses > 0;
        has_won[b] |= score.losses > 0;
        has_lost[b] |= score.wins > 0;
    }
    let engines = || 0..scale_of.len();
    let is_bounded = |engine: usize| has_won[engine] && has_lost[engine];
    let bounded_beside = |engine: usize| {
        let peers = engines().filter(|&other| scale_of[other] == scale_of[engine]);
        peers.filter(|&other| is_bounded(other)).count()
    };
    engines()
        .map(|engine| is_bounded(engine) || bounded_beside(engine) < 2)
        .collect()
}

impl Comparison {
    fn chance(&self, strengths: &[f64]) -> f64 {
        let [a, b] = self.engines;
        1.0 / (1.0 + (strengths[b] - strengths[a]).exp())
    }

    /// The variance of the wins, if the games were independent.
    fn variance(&self, strengths: &[f64]) -> f64 {
        let chance = self.chance(strengths);
        self.games * chance * (1.0 - chance)
    }
}

impl Likelihood {
    fn new(encounters: &[&Encounter], opponents: &[u32], known: &[Option<f64>]) -> Likelihood {
        // Engines of known strengths are on one scale, whether or not they have met.
        let first_known = known.iter().position(Option::is_some);
        let own_scale = |engine: usize| {
            first_known
                .filter(|_| known[engine].is_some())
                .unwrap_or(engine)
        };
        let mut scale_of: Vec<usize> = (0..known.len()).map(own_scale).collect();
        let share = |engine: usize| match known[engine] {
            Some(_) => 0.0,
            None => PRIOR_GAMES / f64::from(opponents[engine]),
        };
        let mut comparisons = Vec::new();
        for &&Encounter { engines, score } in encounters {
            let drawn = share(engines[0]) + share(engines[1]);
            comparisons.push(Comparison {
                engines,
                games: score.games() as f64 + drawn,
                wins: score.wins as f64 + drawn / 2.0,
                variance_factor: score.variance_factor(),
            });
            let joined = engines.map(|engine| scale_of[engine]);
            for scale in scale_of.iter_mut().filter(|scale| joined.contains(scale)) {
                *scale = joined[0].min(joined[1]);
            }
        }
        let mut is_anchor = anchors(encounters, &scale_of);
        for (is_anchor, &scale) in is_anchor.iter_mut().zip(&scale_of) {
            *is_anchor &= first_known.is_none_or(|first| scale_of[first] != scale);
        }
        Likelihood {
            comparisons,
            is_anchor,
            scale_of,
            known: known
                .iter()
                .map(|elo| elo.map(|elo| elo / ELO_PER_STRENGTH))
                .collect(),
        }
    }

    /// The `values` with 0 for the engines whose strengths are known, and so do not move.
    fn of_the_fitted(&self, mut values: Vec<f64>) -> Vec<f64> {
        for (value, known) in values.iter_mut().zip(&self.known) {
            *value *= f64::from(known.is_none());
        }
        values
    }

    fn best_strengths(&self) -> Vec<f64> {
        let mut strengths: Vec<f64> = self
            .known
            .iter()
            .map(|known| known.unwrap_or(0.0))
            .collect();
        for _ in 0..MOST_STEPS {
            let step = self.curvature(&strengths).solve(&self.slope(&strengths));
            let length = step.iter().map(|change| change.abs()).fold(0.0, f64::max);
            if length < SETTLED {
                break;
            }
            for (strength, change) in strengths.iter_mut().zip(step) {
                *strength += change * (LONGEST_STEP / length).min(1.0);
            }
        }
        strengths
    }

    /// Each engine's wins beyond those that the `strengths` lead one to expect.
    fn slope(&self, strengths: &[f64]) -> Vec<f64> {
        let mut slope = vec![0.0; strengths.len()];
        for comparison in &self.comparisons {
            let [a, b] = comparison.engines;
            let surplus = comparison.wins - comparison.games * comparison.chance(strengths);
            slope[a] += surplus;
            slope[b] -= surplus;
        }
        self.of_the_fitted(slope)
    }

    fn curvature(&self, strengths: &[f64]) -> Cholesky {
        // The games leave each scale free to shift. An entry of 1 for each pair of a scale's
        // anchors holds the sum of those anchors at zero.
        let are_tied = |a: usize, b: usize| {
            let are_anchors = self.is_anchor[a] && self.is_anchor[b];
            are_anchors && self.scale_of[a] == self.scale_of[b] || a == b && self.known[a].is_some()
        };
        let engines = || 0..strengths.len();
        let row = |a| engines().map(|b| f64::from(are_tied(a, b))).collect();
        let mut rows: Vec<Vec<f64>> = engines().map(row).collect();
        for comparison in &self.comparisons {
            let [a, b] = comparison.engines;
            let variance = comparison.variance(strengths);
            rows[a][a] += variance;
            rows[b][b] += variance;
            if self.known[a].is_none() && self.known[b].is_none() {
                rows[a][b] -= variance;
                rows[b][a] -= variance;
            }
        }
        Cholesky::new(&rows, 0.0)
    }

    /// The standard error of an engine's strength, or of its lead over a `rival`. The error follows
    /// from how much each comparison's wins vary, and how far they move the strength or the lead.
    fn error(
        &self,
        engine: usize,
        rival: Option<usize>,
        strengths: &[f64],
        curvature: &Cholesky,
    ) -> f64 {
        let mut unit = vec![0.0; strengths.len()];
        unit[engine] = 1.0;
        if let Some(rival) = rival {
            unit[rival] = -1.0;
        }
        let pull = curvature.solve(&self.of_the_fitted(unit));
        let variances = self.comparisons.iter().map(|comparison| {
            let [a, b] = comparison.engines;
            let of_wins = comparison.variance(strengths) * comparison.variance_factor;
            of_wins * (pull[a] - pull[b]).powi(2)
        });
        variances.sum::<f64>().sqrt()
    }
}

#[cfg(test)]
fn encounter(engines: [usize; 2], wins: u64, losses: u64) -> Encounter {
    let score = Score {
        wins,
        losses,
        ..Score::default()
    };
    Encounter { engines, score }
}

/// A symmetric, positive definite matrix, factored for solving equations with it.
pub(crate) struct Cholesky(Vec<Vec<f64>>);

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl Cholesky {
    /// Factors the matrix with these `rows`, with `ridge` added along its diagonal. Only the lower
    /// triangle is read.
    pub fn new(rows: &[Vec<f64>], ridge: f64) -> Cholesky {
        let mut factor: Vec<Vec<f64>> = Vec::new();
        for (i, entries) in rows.iter().enumerate() {
            let mut row = Vec::new();
            for j in 0..i {
                row.push((entries[j] - dot(&row, &factor[j])) / factor[j][j]);
            }
            row.push((entries[i] + ridge - dot(&row, &row)).sqrt());
            factor.push(row);
        }
        Cholesky(factor)
    }

    /// The vector that the matrix turns into `target`.
    pub fn solve(&self, target: &[f64]) -> Vec<f64> {
        let factor = &self.0;
        let mut solution: Vec<f64> = Vec::new();
        for (i, row) in factor.iter().enumerate() {
            solution.push((target[i] - dot(row, &solution)) / row[i]);
        }
        for i in (0..solution.len()).rev() {
            solution[i] /= factor[i][i];
            for j in 0..i {
                solution[j] -= factor[i][j] * solution[i];
            }
        }
        solution
    }
}

#[test]
fn an_engine_that_never_wins_leaves_the_intervals_of_the_others_as_they_were() {
    let encounters = [
        encounter([0, 1], 60, 40),
        encounter([0, 2], 100, 0),
        encounter([1, 2], 100, 0),
    ];
    let [without, with] = [1, 3].map(|count| JointRatings::fit(&[None; 3], &encounters[..count]));
    let [before, after] = [&without, &with].map(|fit| fit.ratings[0].unwrap());
    assert!((before.low - after.low).abs() < 1.0 && (before.high - after.high).abs() < 1.0);
    assert_eq!((without.has_outliers, with.has_outliers), (false, true));
}

#[test]
fn a_gauntlet_has_the_differences_of_its_matches_and_a_perfect_score_is_finite() {
    let encounters = [
        encounter([0, 1], 75_000, 25_000),
        encounter([0, 2], 10_000, 90_000),
        encounter([4, 3], 1_000_000, 0),
    ];
    let fit = JointRatings::fit(&[None; 6], &encounters);
    let elo = |engine: usize| fit.ratings[engine].unwrap().elo;
    assert!((elo(0) - elo(1) - 400.0 * 3f64.log10()).abs() < 0.02);
    assert!((elo(2) - elo(0) - 400.0 * 9f64.log10()).abs() < 0.02);
    assert!((elo(0) + elo(1) + elo(2)).abs() < 1e-6);
    assert!((elo(4) - 200.0 * 2_000_001f64.log10()).abs() < 0.02);
    assert_eq!((fit.scales, fit.ratings[5]), (2, None));
}

#[test]
fn known_ratings_stand_and_carry_those_of_their_opponents() {
    // The engine has won 3 of 4 against the lower, and 1 of 4 against the higher.
    let lead = 400.0 * 3f64.log10();
    let known = [Some(100.0), None, Some(100.0 + 2.0 * lead), Some(-50.0)];
    let fit = JointRatings::fit(
        &known,
        &[encounter([1, 0], 300, 100), encounter([1, 2], 100, 300)],
    );
    let Rating { elo, high, .. } = fit.ratings[1].unwrap();
    assert!((elo - 100.0 - lead).abs() < 1e-6);
    let error = ELO_PER_STRENGTH / (800.0 * 0.75 * 0.25f64).sqrt();
    assert!((high - elo - Z * error).abs() < 0.1);
    assert_eq!((fit.ratings[3].unwrap().elo, fit.scales), (-50.0, 1));
}
