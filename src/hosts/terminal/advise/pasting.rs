//! A picture of the board, on one line or row by row.

use std::io;

use crate::engine::rules::{Picture, Rules};
use crate::engine::text::quote;
use crate::games::language::Dialect;
use crate::hosts::terminal::prompt::Prompt;

/// Whether `line` begins a picture without the word `board` before it.
pub(super) fn starts_a_picture(line: &str, rules: &Rules, dialect: Dialect) -> bool {
    // `m` and `h` are answers too.
    let is_marks = dialect
        .read_pieces(line, rules)
        .map_or(true, |pieces| pieces.is_empty());
    let first_row = line.trim_matches('/').split('/').next().unwrap_or_default();
    let is_a_row = rules.cols() > 1 && marks_of(first_row, 0, rules, dialect).is_some();
    heading_in(line, rules, dialect).is_some() || is_marks && is_a_row
}

/// Asks for the rows that the `first` line lacks. `None` if the person has thought better of it, or
/// has been told what is wrong with them.
pub(super) fn ask_for_picture(
    first: &str,
    rules: &Rules,
    prompt: &mut Prompt,
) -> io::Result<Option<Picture>> {
    let dialect = prompt.dialect;
    if first.is_empty() {
        prompt.say("advise.rows", &[&rules.rows()])?;
    }
    let mut rows: Vec<String> = Vec::new();
    let mut is_turned = false;
    let mut line = first.to_owned();
    // The rows are judged only at the end, so that the rest of a paste is not taken for answers.
    loop {
        let on_this_line = line
            .trim_matches('/')
            .split('/')
            .filter(|row| !row.is_empty());
        let on_this_line: Vec<String> = on_this_line.map(str::to_owned).collect();
        let is_whole = rows.is_empty() && on_this_line.len() > 1;
        match heading_in(&line, rules, dialect) {
            Some(heading) => {
                is_turned = heading.letters_name_columns != dialect.letters_name_columns
            }
            None => rows.extend(on_this_line),
        }
        if is_whole || rows.len() >= rules.rows() {
            break;
        }
        match prompt.ask(&dialect.row_label(rows.len()))? {
            Some(next) if !dialect.means("word.undo", &next) => line = next,
            _ => return Ok(None),
        }
    }
    if is_turned {
        prompt.say("advise.turned", &[])?;
        return Ok(None);
    }
    let picture = picture_of(&rows, rules, dialect);
    if let Err(text) = &picture {
        prompt.say(
            "advise.picture",
            &[&quote(text), &rules.rows(), &rules.cols()],
        )?;
    }
    Ok(picture.ok())
}

/// An error is the text that does not fit the board.
fn picture_of(rows: &[String], rules: &Rules, dialect: Dialect) -> Result<Picture, String> {
    if rows.len() != rules.rows() {
        return Err(rows.join("/"));
    }
    let read =
        |(index, row): (usize, &String)| marks_of(row, index, rules, dialect).ok_or(row.clone());
    let marks: Vec<String> = rows
        .iter()
        .enumerate()
        .map(read)
        .collect::<Result<_, _>>()?;
    marks.join("/").parse().map_err(|_| rows.join("/"))
}

/// The way to name cells under which `line` is the labels of the columns. It takes three to tell
/// them from a cell.
fn heading_in(line: &str, rules: &Rules, dialect: Dialect) -> Option<Dialect> {
    let ways = [false, true].map(|letters_name_columns| Dialect {
        letters_name_columns,
        ..dialect
    });
    ways.into_iter().find(|way| {
        let labels = (0..rules.cols()).map(|col| way.col_label(col));
        rules.cols() > 2 && line.split_whitespace().map(str::to_uppercase).eq(labels)
    })
}

/// The protocol's marks for a whole row. Some letters of rows are marks too, so the row's label is
/// taken off only if it is too long with it.
fn marks_of(line: &str, row: usize, rules: &Rules, dialect: Dialect) -> Option<String> {
    let text: String = line.to_lowercase().split_whitespace().collect();
    let label = dialect.row_label(row).to_lowercase();
    let is_too_long = text.chars().count() > rules.cols();
    let unlabelled = text.strip_prefix(&label).filter(|_| is_too_long);
    // The adviser's own mark for a wreck, and what a Russian keyboard has for x and o.
    let marks = unlabelled
        .unwrap_or(&text)
        .replace('#', "s")
        .replace('х', "x")
        .replace('о', "o");
    let picture: Picture = marks.parse().ok()?;
    (picture.size() == [1, rules.cols()]).then_some(marks)
}
