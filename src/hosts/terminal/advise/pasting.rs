//! A picture of the board, on one line or row by row.

use std::io;

use crate::engine::rules::{Picture, PictureError, Rules};
use crate::games::language::Dialect;
use crate::hosts::terminal::prompt::Prompt;

/// Whether `line` begins a picture without the word `board` before it.
pub(super) fn starts_a_picture(line: &str, rules: &Rules, dialect: Dialect) -> bool {
    let is_a_row = |picture: Picture| picture.size()[1] == rules.cols() && rules.cols() > 1;
    // `m` and `h` are marks too.
    let is_marks = dialect
        .read_pieces(line, rules)
        .map_or(true, |pieces| pieces.is_empty());
    let marks = unlabelled(line, 0, rules, dialect);
    is_the_heading(line, rules, dialect) || is_marks && marks.parse().is_ok_and(is_a_row)
}

/// Asks for the rows that the `first` line lacks. `None` if the person leaves instead.
pub(super) fn ask_for_picture(
    first: &str,
    rules: &Rules,
    prompt: &mut Prompt,
) -> io::Result<Option<Result<Picture, PictureError>>> {
    let dialect = prompt.dialect;
    if first.trim_matches('/').contains('/') {
        return Ok(Some(first.parse()));
    }
    if first.is_empty() {
        prompt.say("advise.rows", &[&rules.rows()])?;
    }
    let mut rows: Vec<String> = Vec::new();
    let mut line = first.to_owned();
    // A faulty row is found only at the end, so that the rest of a paste is not taken for answers.
    loop {
        if rows.is_empty() && line.trim_matches('/').contains('/') {
            return Ok(Some(line.parse()));
        }
        if !line.is_empty() && !is_the_heading(&line, rules, dialect) {
            rows.push(unlabelled(&line, rows.len(), rules, dialect).into());
        }
        if rows.len() == rules.rows() {
            return Ok(Some(rows.join("/").parse()));
        }
        match prompt.ask(&dialect.row_label(rows.len()))? {
            Some(next) => line = next,
            None => return Ok(None),
        }
    }
}

/// The labels of the columns, of which a board needs three to tell them from a cell.
fn is_the_heading(line: &str, rules: &Rules, dialect: Dialect) -> bool {
    let labels = (0..rules.cols()).map(|col| dialect.col_label(col));
    rules.cols() > 2 && line.split_whitespace().map(str::to_uppercase).eq(labels)
}

/// Some letters of rows are marks too, so a label is taken off only where it leaves a whole row.
fn unlabelled<'a>(line: &'a str, row: usize, rules: &Rules, dialect: Dialect) -> &'a str {
    let line = line.trim_matches('/');
    let marks_in = |text: &str| text.split_whitespace().flat_map(str::chars).count();
    match line.split_once(char::is_whitespace) {
        Some((label, marks))
            if label.to_uppercase() == dialect.row_label(row)
                && marks_in(marks) == rules.cols() =>
        {
            marks
        }
        _ => line,
    }
}
