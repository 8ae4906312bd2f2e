//! `report` and `diagnose`.

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::flags;
use crate::games::summary::Summary;
use crate::hosts::diagnosis::Examiner;
use crate::hosts::failure::Failure;
use crate::hosts::output::print_json;
use crate::hosts::report::{
    diagnose, print_diagnosis, print_summary, sum_up, write_csv, write_html, write_markdown,
};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ReportFormat {
    /// For a terminal
    Text,
    /// An object on a line for each set of rules
    Json,
    /// For a spreadsheet
    Csv,
    /// With tables, as GitHub shows them
    #[value(alias = "md")]
    Markdown,
    /// One page to publish, with a diagnosis of each engine
    Html,
}

/// Replay recorded games to check them, and sum them up
#[derive(Args)]
#[command(
    after_help = "Examples:\n  dreadfish report part-1.jsonl part-2.jsonl\n  \
    dreadfish report contest.jsonl --format html --title 'Spring contest' > contest.html"
)]
pub(super) struct ReportArgs {
    /// Files that --record wrote
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// What to write to standard output
    #[arg(long, default_value = "text", ignore_case = true)]
    format: ReportFormat,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// The heading of an HTML page
    #[arg(long, value_name = "TEXT", default_value = "Battleship contest")]
    title: String,
    /// How many of each engine's games an HTML page reviews
    #[arg(long, value_name = "GAMES", default_value_t = 100, value_parser = flags::at_least_one())]
    reviewed: u64,
}

impl ReportArgs {
    pub fn run(self, output: &mut impl Write) -> Result<(), Failure> {
        let summaries = || sum_up(&self.files, None);
        match if self.json {
            ReportFormat::Json
        } else {
            self.format
        } {
            ReportFormat::Text => print_summaries(&summaries()?, false, output),
            ReportFormat::Json => print_summaries(&summaries()?, true, output),
            ReportFormat::Csv => write_csv(&summaries()?, output),
            ReportFormat::Markdown => Ok(write_markdown(&summaries()?, output)?),
            ReportFormat::Html => {
                let mut examiner = Examiner::new(None, Some(self.reviewed));
                let summaries = sum_up(&self.files, Some(&mut examiner))?;
                Ok(write_html(
                    &self.title,
                    &summaries,
                    &examiner.finish()?,
                    output,
                )?)
            }
        }
    }
}

pub(super) fn print_summaries(
    summaries: &[Summary],
    json: bool,
    output: &mut impl Write,
) -> Result<(), Failure> {
    for (index, summary) in summaries.iter().enumerate() {
        if json {
            print_json(&summary.as_json(), output)?;
        } else {
            if index > 0 {
                writeln!(output)?;
            }
            print_summary(summary, output)?;
        }
    }
    Ok(())
}

/// Find out why a bot loses, from all of its recorded games, on all cores
#[derive(Args)]
#[command(
    after_help = "Example:\n  dreadfish match --engine name=mine cmd=./bot --games 200 --record mine.jsonl\n  \
    dreadfish diagnose mine.jsonl"
)]
pub(super) struct DiagnoseArgs {
    /// A file that --record wrote
    file: PathBuf,
    /// The bot, as the standings name it [default: each in the file]
    #[arg(long)]
    name: Option<String>,
    /// Review only its first games [default: all]
    #[arg(long, value_name = "GAMES", value_parser = flags::at_least_one())]
    reviewed: Option<u64>,
    /// Print a line of JSON for each bot and set of rules
    #[arg(long)]
    json: bool,
}

impl DiagnoseArgs {
    pub fn run(self, output: &mut impl Write) -> Result<(), Failure> {
        let diagnoses = diagnose(&self.file, self.name.as_deref(), self.reviewed)?;
        for diagnosis in &diagnoses {
            if self.json {
                print_json(diagnosis, output)?;
            } else {
                print_diagnosis(diagnosis, output)?;
            }
        }
        if !self.json {
            writeln!(
                output,
                "To see a game's moves: dreadfish review FILE --game N --playout"
            )?;
        }
        Ok(())
    }
}
