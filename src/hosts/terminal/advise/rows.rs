//! One line of a pasted board, with whatever bars and labels its source has drawn.

use crate::engine::rules::{MAX_SIDE, Picture};
use crate::engine::text::Named;
use crate::games::language::{Dialect, Language};

const BARS: [char; 4] = ['|', '│', '║', '\t'];
const FRAME: &str = "-+=_:`|│║─━═┼┬┴├┤┌┐└┘ ";
/// What follows an emoji to ask for its coloured form.
const EMOJI_STYLE: char = '\u{fe0f}';
/// A row that is so many cells too short is still taken for one, so that it can be refused as one.
const SLACK: usize = 2;

pub(super) enum PastedLine {
    /// A rule between rows, or the fence around them.
    Frame,
    /// The labels of the columns.
    Heading {
        has_letters: bool,
    },
    Row(Row),
}

pub(super) struct Row {
    /// One for each cell, in lower case. Some may be unknown.
    pub marks: Vec<char>,
    pub has_letter: bool,
    /// Whether its marks stand apart, so that it can be no word.
    pub is_spaced: bool,
}

pub(super) fn is_known(mark: char) -> bool {
    mark.to_string().parse::<Picture>().is_ok()
}

/// The adviser's own mark for a wreck, and what a Russian keyboard has for x and o.
pub(super) fn usual_mark(mark: char) -> char {
    match mark {
        '#' => 's',
        'х' => 'x',
        'о' => 'o',
        other => other,
    }
}

impl PastedLine {
    /// As the `row` with that index of a board of `cols` columns. `None` if it is no part of a board.
    pub fn read(line: &str, row: usize, cols: usize) -> Option<PastedLine> {
        let words = words_of(line, cols);
        let mut marks: Vec<char> = words.concat().chars().collect();
        if line.chars().all(|mark| FRAME.contains(mark)) && marks.len() != cols {
            return Some(PastedLine::Frame);
        }
        if let Some(has_letters) = heading_in(&words, cols) {
            return Some(PastedLine::Heading { has_letters });
        }
        // Some letters of rows are marks too, so a label is taken off only if the row is too long with it.
        let text = words.concat();
        let label = labels_of(row)
            .into_iter()
            .find(|label| marks.len() > cols && text.starts_with(label));
        if let Some(label) = &label {
            marks.drain(..label.chars().count());
            if marks.len() > cols && ":.)".contains(marks[0]) {
                marks.remove(0);
            }
        }
        let marks: Vec<char> = marks.into_iter().map(usual_mark).collect();
        let is_spaced = words.len() > 1 && words[1..].iter().all(|word| word.chars().count() == 1);
        let likely = marks
            .iter()
            .filter(|&&mark| is_known(mark) || !mark.is_alphanumeric());
        let is_no_text =
            2 * likely.count() > marks.len() && !marks.iter().any(char::is_ascii_digit);
        let is_a_row = marks.len() + SLACK >= cols && (is_spaced || is_no_text);
        is_a_row.then(|| {
            let has_letter = label.is_some_and(|label| label.starts_with(char::is_alphabetic));
            PastedLine::Row(Row {
                marks,
                has_letter,
                is_spaced,
            })
        })
    }
}

/// Where each cell stands between bars, an empty one has not been shot at.
fn words_of(line: &str, cols: usize) -> Vec<String> {
    let line = line.to_lowercase().replace(EMOJI_STYLE, "");
    let inner = line.strip_prefix(BARS).unwrap_or(&line);
    let fields: Vec<&str> = inner
        .strip_suffix(BARS)
        .unwrap_or(inner)
        .split(BARS)
        .collect();
    let mut words = Vec::new();
    for field in &fields {
        if fields.len() >= cols && field.trim().is_empty() {
            words.push(".".to_owned());
        }
        words.extend(
            field
                .split([' ', '\u{a0}', ',', ';'])
                .filter(|word| !word.is_empty())
                .map(str::to_owned),
        );
    }
    words
}

/// The ways to name the row or column with that `index`: from 1, from 0, and in each alphabet.
fn labels_of(index: usize) -> Vec<String> {
    let letter = |&language: &Language| {
        let letters = Dialect::from(language).lettering().alphabet.to_lowercase();
        letters
            .chars()
            .nth(index.min(MAX_SIDE - 1))
            .into_iter()
            .collect()
    };
    let numbers = [index + 1, index].map(|number| number.to_string());
    numbers
        .into_iter()
        .chain(Language::ALL.iter().map(letter))
        .collect()
}

/// Whether the labels are letters, if `words` are those of the columns. It takes three to tell them
/// from a cell.
fn heading_in(words: &[String], cols: usize) -> Option<bool> {
    let ways = 0..labels_of(0).len();
    let is_heading = |way: usize, text: &str| {
        let mut labels = String::new();
        (0..MAX_SIDE).any(|col| {
            labels += &labels_of(col)[way];
            labels == text && col + 1 >= cols.saturating_sub(SLACK).max(3)
        })
    };
    // The corner may have a word of its own.
    let texts = [words.concat(), words.get(1..)?.concat()];
    let mut found = ways.filter(|&way| texts.iter().any(|text| is_heading(way, text)));
    found
        .next()
        .map(|way| labels_of(0)[way].starts_with(char::is_alphabetic))
}
