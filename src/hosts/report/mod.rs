//! Summaries and diagnoses, written for a terminal, a spreadsheet or a page.

mod html;
mod markdown;
mod notes;
mod reading;
mod replays;
mod spreadsheet;
mod tables;
mod text;

pub(super) use html::write_html;
pub(super) use markdown::write_markdown;
pub(super) use reading::{Period, diagnose, sum_up};
pub(super) use spreadsheet::write_csv;
#[cfg(feature = "gui")]
pub(super) use spreadsheet::{as_text, write_table};
pub(super) use text::{print_diagnosis, print_summary};
