//! What the tools show on a terminal.

use std::fmt::Display;
use std::io::{self, Write};

use console::{Alignment, measure_text_width, pad_str};
use indicatif::{ProgressBar, ProgressStyle};

use crate::engine::text::join;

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

/// Lines with the columns aligned: to the right, except for those in `left`.
pub(super) fn in_columns<const N: usize>(rows: &[[String; N]], left: &[usize]) -> Vec<String> {
    let mut widths = [0; N];
    for row in rows {
        for (width, text) in widths.iter_mut().zip(row) {
            *width = measure_text_width(text).max(*width);
        }
    }
    let line = |row: &[String; N]| {
        let padded = |column: usize| {
            let alignment = if left.contains(&column) {
                Alignment::Left
            } else {
                Alignment::Right
            };
            pad_str(&row[column], widths[column], alignment, None)
        };
        join((0..N).map(padded), "  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}
