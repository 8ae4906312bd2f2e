//! The games of a simulation, and the figures that are printed for them.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;

use super::luck::Luck;
use crate::games::statistics::Moments;

const HISTOGRAM_BARS: usize = 24;
const HISTOGRAM_WIDTH: usize = 50;

pub(super) struct SimulatedGame {
    /// The game's length: in turns under a salvo, and otherwise in shots.
    pub length: usize,
    pub luck: Luck,
    pub thinking: Duration,
    /// The engine's first estimate of the shots left, less the truth.
    pub overestimate_at_start: f64,
    /// The estimate less the truth once half the decks were hit.
    pub overestimate_halfway: f64,
}

/// The games that count, series by series. There is at least one game.
pub(crate) struct SimulationResults {
    pub(super) series: Vec<Vec<SimulatedGame>>,
    pub(super) has_estimates: bool,
}

impl SimulationResults {
    fn games(&self) -> impl Iterator<Item = &SimulatedGame> {
        self.series.iter().flatten()
    }

    /// The mean of a `figure` in each series. The games of one series depend on each other, so
    /// every error comes from these means.
    fn means(&self, figure: impl Fn(&SimulatedGame) -> f64 + Copy) -> impl Iterator<Item = f64> {
        let mean =
            move |games: &Vec<SimulatedGame>| games.iter().map(figure).collect::<Moments>().mean();
        self.series.iter().filter_map(mean)
    }

    fn mean_lengths(&self) -> impl Iterator<Item = f64> {
        let games = self.games().map(|game| (game.length as f64, game.luck));
        let price = Luck::price_of_surprise(games);
        self.means(move |game| game.length as f64 - game.luck.extra_shots(price))
    }

    /// The lengths of this run less those of `base`, which had the same fleets.
    pub fn length_above(&self, base: &SimulationResults) -> Moments {
        let pairs = self.mean_lengths().zip(base.mean_lengths());
        pairs.map(|(own, base)| own - base).collect()
    }

    /// `first` is an earlier run on the same fleets.
    pub fn figures(&self, first: Option<&SimulationResults>) -> SimulationFigures {
        let mut lengths: Vec<usize> = self.games().map(|game| game.length).collect();
        lengths.sort();
        let games = lengths.len();
        let mut histogram = BTreeMap::new();
        for &length in &lengths {
            *histogram.entry(length).or_default() += 1;
        }
        let moves: usize = lengths.iter().sum();
        let means: Moments = self.mean_lengths().collect();
        let thinking: Duration = self.games().map(|game| game.thinking).sum();
        let estimates = |figure: fn(&SimulatedGame) -> f64| {
            self.has_estimates.then(|| self.means(figure).collect())
        };
        SimulationFigures {
            games,
            mean: means.mean().unwrap_or_default(),
            error: means.error(),
            median: (lengths[(games - 1) / 2] + lengths[games / 2]) as f64 / 2.0,
            ms_per_move: thinking.as_secs_f64() * 1e3 / moves as f64,
            against_first: first.map(|first| self.length_above(first)),
            overestimate_at_start: estimates(|game| game.overestimate_at_start),
            overestimate_halfway: estimates(|game| game.overestimate_halfway),
            histogram,
        }
    }
}

#[derive(Serialize)]
pub(crate) struct SimulationFigures {
    games: usize,
    mean: f64,
    error: Option<f64>,
    median: f64,
    ms_per_move: f64,
    pub against_first: Option<Moments>,
    overestimate_at_start: Option<Moments>,
    overestimate_halfway: Option<Moments>,
    /// The number of games of each length.
    histogram: BTreeMap<usize, usize>,
}

impl SimulationFigures {
    pub fn print(&self, output: &mut impl Write) -> io::Result<()> {
        writeln!(output, "games {}", self.games)?;
        writeln!(output, "mean {:.3}", self.mean)?;
        match self.error {
            Some(error) => writeln!(output, "standard error {error:.3}")?,
            None => writeln!(output, "standard error -")?,
        }
        writeln!(output, "median {}", self.median)?;
        writeln!(output, "ms a move {:.3}", self.ms_per_move)?;
        if let Some(at_start) = self.overestimate_at_start {
            writeln!(output, "left less the truth, at the start {at_start:.3}")?;
        }
        if let Some(halfway) = self.overestimate_halfway {
            writeln!(
                output,
                "left less the truth, with half the decks hit {halfway:.3}"
            )?;
        }
        print_histogram(&self.histogram, output)
    }
}

fn print_histogram(histogram: &BTreeMap<usize, usize>, output: &mut impl Write) -> io::Result<()> {
    let least = histogram.keys().next().copied().unwrap_or_default();
    let spread = histogram.keys().last().map_or(0, |most| most - least);
    let bar_span = (spread + 1).div_ceil(HISTOGRAM_BARS);
    let mut bars = vec![0usize; spread / bar_span + 1];
    for (length, games) in histogram {
        bars[(length - least) / bar_span] += games;
    }
    let longest = bars.iter().copied().max().unwrap_or(1);
    for (index, games) in bars.into_iter().enumerate() {
        let from = least + index * bar_span;
        let label = match bar_span {
            1 => from.to_string(),
            _ => format!("{from}-{}", from + bar_span - 1),
        };
        let bar = "#".repeat((games * HISTOGRAM_WIDTH).div_ceil(longest));
        let line = format!("{label:>8} {games:>7} {bar}");
        writeln!(output, "{}", line.trim_end())?;
    }
    Ok(())
}
