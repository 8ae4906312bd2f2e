//! The engines of a summary, from the best to the worst.

use super::meeting::{Effort, Meeting};
use super::standing::Standing;
use super::sums::Summary;
use crate::games::statistics::{Encounter, JointRatings, Rating, Score};

/// Ratings that are closer than this differ by rounding alone.
const SAME_ELO: f64 = 1e-6;
/// So many games earn an engine a rank, however many the others have played.
const GAMES_FOR_A_RANK: u64 = 10;

pub(crate) struct Ranking<'a> {
    pub summary: &'a Summary,
    /// The engines that have a rank come first, and withdrawn engines last.
    pub placings: Vec<Placing<'a>>,
    /// An engine with fewer games has no rank.
    pub least_games: u64,
    pub joint: JointRatings,
}

/// One engine's results. Its games against a withdrawn engine do not count, so that all who remain
/// are judged by the same opponents.
pub(crate) struct Placing<'a> {
    /// The engine's place in the summary.
    pub engine: usize,
    /// The rank, from 1. An engine has none if it has been withdrawn, or has played too few games.
    pub rank: Option<usize>,
    pub standing: &'a Standing,
    pub effort: Effort,
    pub score: Score,
    /// The rating on the scale of all the engines.
    pub rating: Option<Rating>,
}

impl Placing<'_> {
    /// How far the engine stands above the opponents that it has met.
    pub fn elo(&self) -> Option<Rating> {
        (self.score.games() > 0).then(|| Rating::of(self.score))
    }

    /// The key to sort by: the lower the better. Without an opponent, only the shots can tell.
    fn order(&self, least_games: u64) -> impl Ord + use<> {
        let rating = self
            .rating
            .map(|rating| (-rating.elo / SAME_ELO).round() as i64);
        let shots = self.effort.shots.mean().unwrap_or(f64::INFINITY);
        let is_withdrawn = self.standing.withdrawal.is_some();
        (
            is_withdrawn,
            !self.deserves_rank(least_games),
            rating.unwrap_or(i64::MAX),
            shots.to_bits(),
        )
    }

    fn deserves_rank(&self, least_games: u64) -> bool {
        let is_known = self.effort.games >= least_games || self.standing.known_elo.is_some();
        self.standing.withdrawal.is_none() && is_known
    }
}

impl Ranking<'_> {
    /// Whether more than two engines are rated, or the scale has a fixed zero.
    pub fn is_joint(&self) -> bool {
        let rated = self
            .placings
            .iter()
            .filter(|placing| placing.rating.is_some());
        rated.count() > 2 || self.joint.has_fixed_zero
    }

    /// The indices of those placings that do not stand above the next by more than chance, at 95%.
    pub fn close_calls(&self) -> Vec<usize> {
        let is_apart = |upper: &Placing, lower: &Placing| {
            if lower.rank.is_none() {
                None
            } else if !self.summary.has_meetings() && !self.joint.has_fixed_zero {
                upper.effort.shots.is_apart_from(&lower.effort.shots)
            } else if self.is_joint() {
                self.joint.are_apart(upper.engine, lower.engine)
            } else {
                lower.rating.and(upper.elo()).map(|elo| elo.low > 0.0)
            }
        };
        let pairs = self.placings.windows(2).enumerate();
        let close = pairs.filter(|(_, pair)| is_apart(&pair[0], &pair[1]) == Some(false));
        close.map(|(index, _)| index).collect()
    }

    /// The joint rating, if the ranking is joint. Otherwise each of two engines is rated against
    /// the other.
    pub fn shown_rating(&self, placing: &Placing) -> Option<Rating> {
        if self.is_joint() {
            placing.rating
        } else {
            placing.rating.and(placing.elo())
        }
    }
}

impl Summary {
    pub fn ranking(&self) -> Ranking<'_> {
        let remains = |engine: usize| self.standings[engine].withdrawal.is_none();
        let mut encounters = Vec::new();
        for (&[a, b], &Meeting { score, .. }) in &self.meetings {
            if a < b && remains(a) && remains(b) {
                let engines = [a, b];
                encounters.push(Encounter { engines, score });
            }
        }
        let known_elo = |standing: &Standing| {
            let is_zero = self.zero.as_ref() == Some(&standing.name) && standing.games > 0;
            standing.known_elo.or(is_zero.then_some(0.0))
        };
        let joint = JointRatings::fit(
            &Vec::from_iter(self.standings.iter().map(known_elo)),
            &encounters,
        );

        let mut placings = Vec::new();
        for (engine, standing) in self.standings.iter().enumerate() {
            placings.push(Placing {
                engine,
                rank: None,
                standing,
                effort: standing.alone,
                score: Score::default(),
                rating: joint.ratings[engine],
            });
        }
        for (&[engine, opponent], meeting) in &self.meetings {
            if !remains(engine) || remains(opponent) {
                placings[engine].effort += meeting.effort;
                placings[engine].score += meeting.score;
            }
        }
        let least_games = games_for_a_rank(&placings);
        placings.sort_by_key(|placing| placing.order(least_games));
        for (rank, placing) in (1..).zip(&mut placings) {
            placing.rank = placing.deserves_rank(least_games).then_some(rank);
        }
        Ranking {
            summary: self,
            placings,
            least_games,
            joint,
        }
    }
}

/// The games that an engine needs for a rank. In a short match, half the usual number of games will
/// do. The engine with the most games does not set that number, as in a gauntlet it plays every
/// game.
fn games_for_a_rank(placings: &[Placing]) -> u64 {
    let remaining = placings
        .iter()
        .filter(|placing| placing.standing.withdrawal.is_none());
    let mut games: Vec<u64> = remaining.map(|placing| placing.effort.games).collect();
    games.sort();
    let usual = games.iter().rev().nth(1).copied().unwrap_or(0);
    usual.div_ceil(2).clamp(1, GAMES_FOR_A_RANK)
}
