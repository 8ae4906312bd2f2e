//! What the tools show on a terminal.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use console::{Alignment, measure_text_width, pad_str};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::engine::host::lock;
use crate::engine::text::{join, printable};

/// A bar on standard error, which stays hidden unless that is a terminal.
pub(super) fn progress_bar(games: u64) -> ProgressBar {
    let template = "{wide_bar} {human_pos}/{human_len} games, {eta} left  {msg}";
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    ProgressBar::new(games).with_style(style)
}

/// How far a long run of games has got. Where no bar can be drawn, it prints a line now and then.
pub(super) struct Progress {
    pub bar: ProgressBar,
    /// When a line is due.
    next_line: Mutex<Instant>,
}

impl Progress {
    const LINE_EVERY: Duration = Duration::from_secs(3);

    /// No line is printed until the `silence` has passed.
    pub fn new(games: u64, silence: Duration) -> Progress {
        Progress {
            bar: progress_bar(games).with_finish(ProgressFinish::AndClear),
            next_line: Mutex::new(Instant::now() + silence),
        }
    }

    /// Prints a `line`, if the bar is hidden and a line is due.
    pub fn tell(&self, line: impl FnOnce() -> String) {
        let mut next_line = lock(&self.next_line);
        if self.bar.is_hidden() && Instant::now() >= *next_line {
            *next_line = Instant::now() + Progress::LINE_EVERY;
            warn(line());
        }
    }
}

/// Prints a line on standard error. Unlike `eprintln!`, this does not panic if the stream is
/// closed.
pub(super) fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Prints the `value` as JSON, on one line.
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

/// The `rows` as lines, with the columns aligned to the right, except for the columns in `left`.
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
