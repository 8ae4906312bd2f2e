//! All the runs of one `simulate`, as text or as JSON.

use std::io::{self, Write};

use serde::Serialize;

use super::results::SimulationFigures;
use super::simulate::Simulation;
use crate::engine::player::Limit;
use crate::engine::protocol::Go;

const JSON_VERSION: u32 = 1;

#[derive(Serialize)]
pub(crate) struct SimulationReport {
    version: u32,
    seed: u64,
    rules: String,
    unit: &'static str,
    #[serde(skip)]
    has_salvo: bool,
    runs: Vec<SimulatedRun>,
}

#[derive(Serialize)]
struct SimulatedRun {
    go: String,
    #[serde(flatten)]
    figures: RunFigures,
}

#[derive(Serialize)]
#[serde(untagged)]
enum RunFigures {
    Drawn(Box<SimulationFigures>),
    Exhaustive {
        layouts: usize,
        total: usize,
        mean: f64,
    },
}

impl SimulationReport {
    pub fn new(simulation: &Simulation) -> SimulationReport {
        SimulationReport {
            version: JSON_VERSION,
            seed: simulation.seed,
            rules: simulation.rules.to_string(),
            unit: simulation.unit(),
            has_salvo: simulation.rules.has_salvo(),
            runs: Vec::new(),
        }
    }

    pub fn add(&mut self, limit: Limit, figures: SimulationFigures) {
        self.push(limit, RunFigures::Drawn(Box::new(figures)));
    }

    pub fn add_exhaustive(&mut self, limit: Limit, layouts: usize, total: usize) {
        let mean = total as f64 / layouts as f64;
        self.push(
            limit,
            RunFigures::Exhaustive {
                layouts,
                total,
                mean,
            },
        );
    }

    fn push(&mut self, limit: Limit, figures: RunFigures) {
        let go = Go {
            limit,
            ..Go::default()
        }
        .to_string();
        self.runs.push(SimulatedRun { go, figures });
    }

    pub fn print_heading(&self, output: &mut impl Write) -> io::Result<()> {
        writeln!(output, "seed {}\nrules {}", self.seed, self.rules)?;
        if self.has_salvo {
            writeln!(output, "counted in {}", self.unit)?;
        }
        Ok(())
    }

    pub fn print_last_run(&self, output: &mut impl Write) -> io::Result<()> {
        let unit = self.unit;
        let Some(SimulatedRun { go, figures }) = self.runs.last() else {
            return Ok(());
        };
        match figures {
            RunFigures::Exhaustive {
                layouts,
                total,
                mean,
            } => {
                writeln!(
                    output,
                    "{go}: layouts {layouts} {unit} {total} mean {mean:.4}"
                )
            }
            RunFigures::Drawn(figures) => {
                if let Some(difference) = figures.against_first {
                    writeln!(output, "\n{go}\n{unit} against the first {difference:.3}")?;
                }
                figures.print(output)
            }
        }
    }
}
