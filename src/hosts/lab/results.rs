//! The games of a simulation, and the figures that are printed for them.

use std::io::{self, Write};
use std::time::Duration;

use crate::games::statistics::Moments;

const HISTOGRAM_BARS: usize = 24;
const HISTOGRAM_WIDTH: usize = 50;

pub(super) struct SimulatedGame {
    pub shots: usize,
    pub thinking: Duration,
    /// The engine's first estimate of the shots left, less the truth.
    pub overestimate_at_start: f64,
    /// The same once half the decks were hit.
    pub overestimate_halfway: f64,
}

/// The games that count, series by series. There is at least one.
pub(crate) struct SimulationResults {
    pub(super) series: Vec<Vec<SimulatedGame>>,
    pub(super) has_estimates: bool,
}

impl SimulationResults {
    fn games(&self) -> impl Iterator<Item = &SimulatedGame> {
        self.series.iter().flatten()
    }

    /// The games of one series depend on each other, so every error comes from the series' means.
    fn means(&self, figure: fn(&SimulatedGame) -> f64) -> impl Iterator<Item = f64> {
        let mean =
            move |games: &Vec<SimulatedGame>| games.iter().map(figure).collect::<Moments>().mean();
        self.series.iter().filter_map(mean)
    }

    fn mean_shots(&self) -> impl Iterator<Item = f64> {
        self.means(|game| game.shots as f64)
    }

    /// The shots of this run less those of `base`, which had the same fleets.
    pub fn shots_above(&self, base: &SimulationResults) -> Moments {
        let pairs = self.mean_shots().zip(base.mean_shots());
        pairs.map(|(own, base)| own - base).collect()
    }

    pub fn print(&self, output: &mut impl Write) -> io::Result<()> {
        let mut shots: Vec<usize> = self.games().map(|game| game.shots).collect();
        shots.sort_unstable();
        let games = shots.len();
        let median = (shots[(games - 1) / 2] + shots[games / 2]) as f64 / 2.0;
        let means: Moments = self.mean_shots().collect();
        let thinking: Duration = self.games().map(|game| game.thinking).sum();
        let millis_a_move = thinking.as_secs_f64() * 1e3 / shots.iter().sum::<usize>() as f64;

        writeln!(output, "games {games}")?;
        writeln!(output, "mean {:.3}", means.mean().unwrap_or_default())?;
        match means.error() {
            Some(error) => writeln!(output, "standard error {error:.3}")?,
            None => writeln!(output, "standard error -")?,
        }
        writeln!(output, "median {median}")?;
        writeln!(output, "ms a move {millis_a_move:.3}")?;
        if self.has_estimates {
            let at_start: Moments = self.means(|game| game.overestimate_at_start).collect();
            let halfway: Moments = self.means(|game| game.overestimate_halfway).collect();
            writeln!(output, "left less the truth, at the start {at_start:.3}")?;
            writeln!(
                output,
                "left less the truth, with half the decks hit {halfway:.3}"
            )?;
        }
        print_histogram(&shots, output)
    }
}

fn print_histogram(sorted: &[usize], output: &mut impl Write) -> io::Result<()> {
    let least = sorted[0];
    let spread = sorted[sorted.len() - 1] - least;
    let shots_per_bar = (spread + 1).div_ceil(HISTOGRAM_BARS);
    let mut bars = vec![0usize; spread / shots_per_bar + 1];
    for shots in sorted {
        bars[(shots - least) / shots_per_bar] += 1;
    }
    let longest = bars.iter().copied().max().unwrap_or(1);
    for (index, games) in bars.into_iter().enumerate() {
        let from = least + index * shots_per_bar;
        let label = match shots_per_bar {
            1 => from.to_string(),
            _ => format!("{from}-{}", from + shots_per_bar - 1),
        };
        let bar = "#".repeat((games * HISTOGRAM_WIDTH).div_ceil(longest));
        let line = format!("{label:>8} {games:>7} {bar}");
        writeln!(output, "{}", line.trim_end())?;
    }
    Ok(())
}
