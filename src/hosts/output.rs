//! What the tools show on a terminal.

use std::fmt::Display;
use std::io::{self, Write};

use console::{Alignment, measure_text_width, pad_str};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::engine::text::{join, printable};

/// A bar on standard error, which stays hidden unless that is a terminal.
pub(super) fn progress_bar(games: u64) -> ProgressBar {
    let template = "{wide_bar} {human_pos}/{human_len} games, {eta} left  {msg}";
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    ProgressBar::new(games).with_style(style)
}

/// A line on standard error. Unlike `eprintln!` it does not panic if that is closed.
pub(super) fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// On one line.
pub(super) fn print_json(value: &impl Serialize, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "{}", serde_json::to_string(value)?)
}

/// The `reason` of an engine's failure, with the end of its standard error below it.
pub(super) fn with_stderr(reason: &str, stderr: &[String]) -> String {
    let mut text = printable(reason);
    for line in stderr {
        text += &format!("\n    | {}", printable(&line.replace('\t', "    ")));
    }
    text
}

/// Lines with the columns aligned: to the right, except for those in `left`.
pub(super) fn in_columns(rows: &[impl AsRef<[String]>], left: &[usize]) -> Vec<String> {
    let mut widths = Vec::new();
    for row in rows.iter().map(AsRef::as_ref) {
        widths.resize(widths.len().max(row.len()), 0);
        for (width, text) in widths.iter_mut().zip(row) {
            *width = measure_text_width(text).max(*width);
        }
    }
    let line = |row: &[String]| {
        let padded = |column: usize| {
            let alignment = if left.contains(&column) {
                Alignment::Left
            } else {
                Alignment::Right
            };
            pad_str(&row[column], widths[column], alignment, None)
        };
        join((0..row.len()).map(padded), "  ").trim_end().to_owned()
    };
    rows.iter().map(AsRef::as_ref).map(line).collect()
}
