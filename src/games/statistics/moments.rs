//! Means with their standard errors, also of games that depend on each other.

use std::fmt;
use std::ops::AddAssign;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

/// The normal quantile of a 95% interval.
pub(super) const Z: f64 = 1.959_964;

/// Running sums that give a mean and its standard error.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Moments {
    pub count: u64,
    sum: f64,
    squares: f64,
    /// The number of pairs of values that depend on each other. The next two fields are the sum of
    /// those values, and the sum of each pair's product.
    pairs: u64,
    sum_of_pairs: f64,
    products: f64,
    pub series: SeriesSums,
}

impl Moments {
    pub fn add(&mut self, value: f64) {
        self.count += 1;
        self.sum += value;
        self.squares += value * value;
    }

    /// Notes that two values, which have been added, depend on each other.
    pub fn link(&mut self, [a, b]: [f64; 2]) {
        self.pairs += 1;
        self.sum_of_pairs += a + b;
        self.products += a * b;
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }

    pub fn variance(&self) -> Option<f64> {
        if self.count < 2 {
            return None;
        }
        let count = self.count as f64;
        let deviations = self.squares - self.sum * self.sum / count;
        Some((deviations / (count - 1.0)).max(0.0))
    }

    /// Whether this mean and the mean of `other` differ by more than chance, at 95%.
    pub fn is_apart_from(&self, other: &Moments) -> Option<bool> {
        let difference = self.mean()? - other.mean()?;
        Some(difference.abs() > Z * self.error()?.hypot(other.error()?))
    }

    /// The standard error of the mean. A linked pair counts as one observation.
    pub fn error(&self) -> Option<f64> {
        let count = self.count as f64;
        let mean = self.mean()?;
        let observations = count - self.pairs as f64;
        let deviations = self.variance()? * (count - 1.0);
        let shared = self.products - mean * self.sum_of_pairs + self.pairs as f64 * mean * mean;
        let of_sum = (deviations + 2.0 * shared).max(0.0) * observations / (observations - 1.0);
        let factor = self.series.variance_factor(count, mean, self.variance()?);
        (observations > 1.0).then(|| (of_sum * factor).sqrt() / count)
    }
}

impl AddAssign for Moments {
    fn add_assign(&mut self, other: Moments) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
        self.pairs += other.pairs;
        self.sum_of_pairs += other.sum_of_pairs;
        self.products += other.products;
        self.series += other.series;
    }
}

/// The count is written as `games`, as each value comes from one game.
impl Serialize for Moments {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut json = serializer.serialize_struct("Moments", 3)?;
        json.serialize_field("mean", &self.mean())?;
        json.serialize_field("error", &self.error())?;
        json.serialize_field("games", &self.count)?;
        json.end()
    }
}

impl FromIterator<f64> for Moments {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Moments {
        let mut moments = Moments::default();
        for value in values {
            moments.add(value);
        }
        moments
    }
}

impl fmt::Display for Moments {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = f.precision().unwrap_or(2);
        match self.mean() {
            Some(mean) if f.sign_plus() => write!(f, "{mean:+.digits$}")?,
            Some(mean) => write!(f, "{mean:.digits$}")?,
            None => f.write_str("-")?,
        }
        self.error()
            .map_or(Ok(()), |error| write!(f, " +/- {error:.digits$}"))
    }
}

/// The games of the series in progress, and the sum of some figure over them.
#[derive(Clone, Copy, Default)]
pub(crate) struct OpenSeries {
    games: f64,
    sum: f64,
}

/// Sums over the series. Games of one series depend on each other, as the engines remember, and how
/// far the series differ tells how strongly. A game that belongs to no series is a series of its
/// own.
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

    /// The variance of the sum over all `games`, divided by what it would be if the games were
    /// independent with this `mean` and `variance`. The factor is at least 1, and allows for how
    /// few series it is estimated from.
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
