//! A picture of the board, on one line or row by row.

use std::io;

use super::rows::{PastedLine, Row, is_known, usual_mark};
use crate::engine::rules::{Picture, Rules};
use crate::engine::text::quote;
use crate::games::language::Dialect;
use crate::hosts::terminal::prompt::Prompt;

/// With more, it is no board.
const MOST_UNKNOWN_MARKS: usize = 8;
const WORDS_FOR_MARKS: [(&str, char); 4] = [
    ("word.unshot", '.'),
    ("word.miss", 'o'),
    ("word.hit", 'x'),
    ("word.sunk", 's'),
];

pub(super) enum Pasted {
    /// With whether its letters name the columns, if it shows that.
    Board(Picture, Option<bool>),
    /// The person has thought better of it, or has been told what is wrong.
    Nothing,
    /// The same, and this line that came instead of a row has still to be answered.
    Other(String),
}

/// `line` as a part of a board, unless it is better read as shots and answers. `answers_due` is the
/// size of the move that is waiting for them.
pub(super) fn part_of_board(
    line: &str,
    row: usize,
    answers_due: usize,
    rules: &Rules,
    dialect: Dialect,
) -> Option<PastedLine> {
    let first_row = line.trim_matches('/').split('/').next()?;
    let part = PastedLine::read(first_row, row, rules.cols())?;
    // Among answers a full stop is skipped, but these are cells.
    let has_unshot = line.contains("..") || line.split_whitespace().any(|word| word == ".");
    let is_shots = !has_unshot
        && dialect
            .read_pieces(line, rules)
            .is_ok_and(|pieces| !pieces.is_empty());
    // `x o o` may be either.
    let is_whole_row = |Row {
                            marks, is_spaced, ..
                        }: &Row| {
        let is_all_marks = (*is_spaced || marks.len() == 1) && marks.iter().copied().all(is_known);
        is_all_marks && marks.len() == rules.cols() && marks.len() != answers_due
    };
    match &part {
        PastedLine::Row(row) if is_shots && !is_whole_row(row) => None,
        _ => Some(part),
    }
}

/// Asks for the rows that the `first` line lacks, and about any mark that it does not know.
pub(super) fn ask_for_picture(
    first: &str,
    rules: &Rules,
    prompt: &mut Prompt,
) -> io::Result<Pasted> {
    let dialect = prompt.dialect;
    let mut lines: Vec<String> = first
        .split('/')
        .filter(|row| !row.is_empty())
        .map(str::to_owned)
        .collect();
    if lines.is_empty() {
        prompt.say("advise.rows", &[&rules.rows()])?;
    }
    let is_on_one_line = lines.len() > 1;
    let mut rows: Vec<(String, Vec<char>)> = Vec::new();
    let mut letters_name_columns = None;
    // The rows are judged only at the end, so that the rest of a paste is not taken for answers.
    loop {
        for line in lines.drain(..) {
            match PastedLine::read(&line, rows.len(), rules.cols()) {
                Some(PastedLine::Frame) if !is_on_one_line => {}
                Some(PastedLine::Heading { has_letters: true }) => {
                    letters_name_columns = Some(true)
                }
                Some(PastedLine::Heading { has_letters: false }) => {}
                Some(PastedLine::Row(row)) => {
                    letters_name_columns = letters_name_columns.or(row.has_letter.then_some(false));
                    rows.push((line, row.marks));
                }
                _ => rows.push((line, Vec::new())),
            }
        }
        if is_on_one_line || rows.len() >= rules.rows() {
            break;
        }
        match prompt.ask(&dialect.row_label(rows.len()))? {
            Some(line) if dialect.means("word.undo", &line) => return Ok(Pasted::Nothing),
            Some(line) if part_of_board(&line, rows.len(), 0, rules, dialect).is_some() => {
                lines.push(line)
            }
            other => {
                if !rows.is_empty() {
                    prompt.say("advise.short", &[&rows.len(), &rules.rows()])?;
                }
                return Ok(other.map_or(Pasted::Nothing, Pasted::Other));
            }
        }
    }

    let mut marks: Vec<char> = rows.iter().flat_map(|(_, marks)| marks).copied().collect();
    let mut unknown = Vec::new();
    for &mark in &marks {
        if !is_known(mark) && !unknown.contains(&mark) {
            unknown.push(mark);
        }
    }
    let misfit = rows.iter().find(|(_, marks)| marks.len() != rules.cols());
    if rows.len() != rules.rows() || misfit.is_some() || unknown.len() > MOST_UNKNOWN_MARKS {
        let text = match misfit.unwrap_or(&rows[0]) {
            _ if rows.len() != rules.rows() => first,
            (line, _) => line,
        };
        prompt.say(
            "advise.picture",
            &[&quote(text), &rules.rows(), &rules.cols()],
        )?;
        return Ok(Pasted::Nothing);
    }
    for mark in unknown {
        let Some(meant) = ask_for_meaning(mark, rules, prompt)? else {
            return Ok(Pasted::Nothing);
        };
        marks
            .iter_mut()
            .filter(|other| **other == mark)
            .for_each(|other| *other = meant);
    }
    let rows: Vec<String> = marks.chunks(rules.cols()).map(String::from_iter).collect();
    let picture = rows.join("/").parse().map_err(io::Error::other)?;
    Ok(Pasted::Board(picture, letters_name_columns))
}

/// The known mark that `mark` stands for. `None` if the person gives up.
fn ask_for_meaning(mark: char, rules: &Rules, prompt: &mut Prompt) -> io::Result<Option<char>> {
    let dialect = prompt.dialect;
    let ask = |prompt: &Prompt| prompt.say("advise.mark", &[&quote(&mark.to_string())]);
    ask(prompt)?;
    while let Some(line) = prompt
        .ask("")?
        .filter(|line| !dialect.means("word.undo", line))
    {
        let typed = line
            .to_lowercase()
            .parse()
            .ok()
            .map(usual_mark)
            .filter(|&mark| is_known(mark));
        let word = line.split_whitespace().next().unwrap_or_default();
        let named = WORDS_FOR_MARKS
            .iter()
            .find(|(key, _)| dialect.means(key, word));
        if let Some(meant) = typed.or(named.map(|&(_, mark)| mark)) {
            return Ok(Some(meant));
        }
        // The paste may end in a frame, or in its labels again.
        if PastedLine::read(&line, 0, rules.cols()).is_none() {
            ask(prompt)?;
        }
    }
    Ok(None)
}
