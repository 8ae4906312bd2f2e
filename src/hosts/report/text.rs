//! Summaries and diagnoses as text, for a terminal.

use std::io::{self, Write};

use super::notes::{self, Remark};
use super::tables::{self, CROSS_TABLE_KEY, NAME_COLUMN};
use crate::engine::text::printable;
use crate::games::summary::Summary;
use crate::hosts::diagnosis::Diagnosis;
use crate::hosts::output::{in_columns, with_stderr};

/// How many games are named for each kind of failure.
const MOST_GAMES: usize = 10;

pub(crate) fn print_summary(summary: &Summary, output: &mut impl Write) -> io::Result<()> {
    let ranking = &summary.ranking();
    let in_lines = |rows: &[Vec<String>]| in_columns(rows, &[NAME_COLUMN]).join("\n");
    writeln!(output, "{}\n", tables::title(summary.games, &summary.rules))?;
    writeln!(output, "{}\n", in_lines(&tables::standings(ranking)))?;
    if ranking.is_joint() {
        writeln!(
            output,
            "{CROSS_TABLE_KEY}:\n\n{}\n",
            in_lines(&tables::cross_table(ranking))
        )?;
    }
    for note in notes::general(ranking) {
        writeln!(output, "{note}")?;
    }
    for placing in &ranking.placings {
        for remark in notes::remarks(placing, MOST_GAMES) {
            print_remark(&remark, output)?;
        }
    }
    if let Some(note) = notes::of_the_test(ranking) {
        writeln!(output, "{note}")?;
    }
    Ok(())
}

fn print_remark(remark: &Remark, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "{}", with_stderr(&remark.text, remark.stderr))
}

pub(crate) fn print_diagnosis(diagnosis: &Diagnosis, output: &mut impl Write) -> io::Result<()> {
    let name = printable(&diagnosis.name);
    writeln!(
        output,
        "{name}: {}\n",
        tables::title(diagnosis.games, &diagnosis.rules)
    )?;
    for group in &diagnosis.failures.0 {
        print_remark(&notes::of_failures(&name, group, MOST_GAMES), output)?;
        writeln!(output)?;
    }
    for finding in diagnosis.findings() {
        writeln!(output, "{}", finding.heading)?;
        for line in in_columns(&finding.lines, &[0, 1]) {
            writeln!(output, "  {line}")?;
        }
        writeln!(output)?;
    }
    Ok(())
}
