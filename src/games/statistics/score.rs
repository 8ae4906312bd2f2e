use std::ops::AddAssign;

use super::series::SeriesSums;

/// Pairs that are added to those played, as independent games between equals would fall. They keep
/// a run of like pairs from passing for certainty.
const PRIOR_PAIRS: [f64; 3] = [1.0, 2.0, 1.0];

/// One engine's wins and losses.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Score {
    pub wins: u64,
    pub losses: u64,
    /// Of the pairs among those games: how many brought it no win, one and two.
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

    /// The variance of the wins, over what it would be if the games were independent.
    pub(super) fn variance_factor(&self) -> f64 {
        let games = self.games() as f64;
        let share = self.wins as f64 / games.max(1.0);
        self.factor_of_pairs()
            * self
                .series
                .variance_factor(games, share, share * (1.0 - share))
    }

    /// The first move lowers it, as it makes pairs split; fleets that suit one engine raise it.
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
