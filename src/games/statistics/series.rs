//! Games of one series depend on each other, as the engines remember. How much is told by how far
//! the series differ.

use std::ops::AddAssign;

/// The games of the series in progress, and the sum of some figure over them.
#[derive(Clone, Copy, Default)]
pub(crate) struct OpenSeries {
    games: f64,
    sum: f64,
}

/// Sums over the series. A game that belongs to none is a series of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SeriesSums {
    series: f64,
    squared_games: f64,
    products: f64,
    squared_sums: f64,
}

impl SeriesSums {
    /// Adds a game to the `open` series.
    pub fn add(&mut self, open: &mut OpenSeries, value: f64) {
        let before = *open;
        open.games += 1.0;
        open.sum += value;
        self.series += f64::from(before.games == 0.0);
        self.squared_games += open.games * open.games - before.games * before.games;
        self.products += open.games * open.sum - before.games * before.sum;
        self.squared_sums += open.sum * open.sum - before.sum * before.sum;
    }

    /// The variance of the sum over all `games`, over what it would be if they were independent with
    /// this `mean` and `variance`. It is at least 1, and allows for how few series show it.
    pub(super) fn variance_factor(&self, games: f64, mean: f64, variance: f64) -> f64 {
        if self.series < 2.0 || self.squared_games <= games || variance <= 0.0 {
            return 1.0;
        }
        let deviations =
            self.squared_sums - 2.0 * mean * self.products + mean * mean * self.squared_games;
        let unbiased = deviations / (1.0 - self.squared_games / (games * games));
        let factor = (unbiased / (games * variance)).max(1.0);
        // Only the excess is uncertain (Satterthwaite, 1946). Student's quantile is then about so
        // many times the normal one.
        let excess = 1.0 - 1.0 / factor;
        let uncertainty = 1.2 * excess * excess / (self.series - 1.0);
        let widening = 1.0 + uncertainty + uncertainty * uncertainty;
        factor * widening * widening
    }
}

impl AddAssign for SeriesSums {
    fn add_assign(&mut self, other: SeriesSums) {
        self.series += other.series;
        self.squared_games += other.squared_games;
        self.products += other.products;
        self.squared_sums += other.squared_sums;
    }
}
