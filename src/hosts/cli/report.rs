//! `report` and `diagnose`.

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};

use super::flags;
use crate::games::summary::Summary;
use crate::hosts::diagnosis::Examiner;
use crate::hosts::failure::Failure;
use crate::hosts::output::print_json;
use crate::hosts::report::{
    Period, diagnose, print_diagnosis, print_summary, sum_up, write_csv, write_html, write_markdown,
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

#[derive(Args)]
struct PeriodFlags {
    /// Only games that began at this time or later: 2026-03-01, '2026-03-01 14:00', or with a zone 2026-03-01T14:00Z
    #[arg(long, value_name = "TIME", value_parser = |text: &str| read_time(text, 0))]
    since: Option<i64>,
    /// Only games that began before this time, or up to the end of this day
    #[arg(long, value_name = "TIME", value_parser = |text: &str| read_time(text, 1))]
    until: Option<i64>,
}

impl PeriodFlags {
    fn period(&self) -> Period {
        self.since.or(self.until)?;
        Some(self.since.unwrap_or(i64::MIN)..self.until.unwrap_or(i64::MAX))
    }
}

/// A time in seconds since 1970, which is local unless it has a zone. A date alone is moved on by so many `days`.
fn read_time(text: &str, days: i64) -> Result<i64, String> {
    let text = text.trim();
    let local = || -> Result<Timestamp, jiff::Error> {
        let is_a_date = !text.contains([' ', 'T', 't']);
        let time = text
            .parse::<DateTime>()?
            .checked_add((days * i64::from(is_a_date)).days())?;
        Ok(time.to_zoned_datetime(TimeZone::system())?.timestamp())
    };
    let time = text.parse().or_else(|_| local());
    time.map(Timestamp::as_second).map_err(|_| {
        "expected a date such as 2026-03-01, or a time such as '2026-03-01 14:00'".into()
    })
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
    #[command(flatten)]
    period: PeriodFlags,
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
        let summaries = || sum_up(&self.files, &self.period.period(), None);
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
                let summaries = sum_up(&self.files, &self.period.period(), Some(&mut examiner))?;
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
    #[command(flatten)]
    period: PeriodFlags,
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
        let diagnoses = diagnose(
            &self.file,
            &self.period.period(),
            self.name.as_deref(),
            self.reviewed,
        )?;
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
