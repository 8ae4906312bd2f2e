//! One line of a pasted board, with whatever bars and labels its source has drawn.

use crate::engine::rules::{MAX_SIDE, Symbol};
use crate::engine::text::Named;
use crate::games::language::{Dialect, Language};

const BARS: [char; 4] = ['|', '│', '║', '\t'];
const FRAME: &str = "-+=_:`|│║─━═┼┬┴├┤┌┐└┘[] ";
/// What stands between cells, as people write them and as programs print lists.
const GAPS: [char; 8] = [' ', '\u{a0}', ',', ';', '[', ']', '\'', '"'];
/// They ask for an emoji's coloured form, or keep two letters from making a flag.
const INVISIBLE: [char; 4] = ['\u{fe0f}', '\u{200b}', '\u{200c}', '\u{2060}'];
/// After a digit, it makes an emoji of it.
const KEYCAP: char = '\u{20e3}';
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
    /// One for each cell, in lower case: a character, or a number such as `-1`. Some may be unknown.
    pub marks: Vec<String>,
    pub has_letter: bool,
    /// Whether its marks stand apart, so that it can be no word.
    pub is_spaced: bool,
}

/// What a picture of the protocol means by that `mark`.
pub(super) fn usual_meaning(mark: &str) -> Option<Symbol> {
    Symbol::read(mark.parse().ok()?)
}

pub(super) fn is_a_number(mark: &str) -> bool {
    mark.ends_with(|c: char| c.is_ascii_digit() || c == '.') && mark.parse::<f64>().is_ok()
}

/// The adviser's own mark for a wreck, and what a Russian keyboard has for x and o.
pub(super) fn usual_mark(mark: char) -> String {
    let usual = match mark {
        '#' => 's',
        'х' => 'x',
        'о' => 'o',
        other => other,
    };
    usual.into()
}

impl PastedLine {
    /// As the `row` with that index of a board of `cols` columns. `None` if it is no part of a board.
    pub fn read(line: &str, row: usize, cols: usize) -> Option<PastedLine> {
        let words = words_of(line, cols);
        let is_of_numbers =
            words.len() >= cols.max(2) && words[1..].iter().all(|word| is_a_number(word));
        let text = words.concat();
        let mut marks = match is_of_numbers {
            true => words.clone(),
            false => text.chars().map(usual_mark).collect(),
        };
        if line.chars().all(|mark| FRAME.contains(mark)) && marks.len() != cols {
            return Some(PastedLine::Frame);
        }
        if let Some(has_letters) = heading_in(&words, cols) {
            return Some(PastedLine::Heading { has_letters });
        }
        // Some letters of rows are marks too, so a label is taken off only if the row is too long with it.
        let label = labels_of(row)
            .into_iter()
            .find(|label| marks.len() > cols && text.starts_with(label));
        if let Some(label) = &label {
            marks.drain(
                ..if is_of_numbers {
                    1
                } else {
                    label.chars().count()
                },
            );
            if marks.len() > cols && ":.)".contains(&marks[0]) {
                marks.remove(0);
            }
        }
        let is_one_mark = |word: &String| is_of_numbers || word.chars().count() == 1;
        let is_spaced = words.len() > 1 && words[1..].iter().all(is_one_mark);
        let is_likely =
            |mark: &&String| usual_meaning(mark).is_some() || !mark.contains(char::is_alphanumeric);
        let digits = marks.iter().filter(|mark| is_a_number(mark)).count();
        let is_no_text = match digits {
            0 => 2 * marks.iter().filter(is_likely).count() > marks.len(),
            _ => digits == cols && marks.len() == cols && cols > SLACK,
        };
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
    let line = in_plain_characters(without_code(&line.to_lowercase()).as_str());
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
                .split(GAPS)
                .filter(|word| !word.is_empty())
                .map(str::to_owned),
        );
    }
    words
}

/// A row of a list or an array as a program prints it, without the words around its brackets. An
/// empty cell has not been shot at.
fn without_code(line: &str) -> String {
    let Some(last_bracket) = line.rfind(']') else {
        return line.into();
    };
    let row = line[..=last_bracket]
        .replace("array(", "")
        .replace("tensor(", "")
        .replace("[ ]", "[.]");
    // Without commas, such quotation marks belong to two cells.
    let empty_cells = ["' '", "''", "\" \"", "\"\""]
        .iter()
        .filter(|_| line.contains(','));
    empty_cells.fold(row, |row, empty| row.replace(empty, "."))
}

/// With the emoji for digits and letters, which label a board in a chat, as words of their own.
fn in_plain_characters(line: &str) -> String {
    let mut plain = String::new();
    for character in line
        .chars()
        .filter(|character| !INVISIBLE.contains(character))
    {
        match character {
            KEYCAP => {
                let digit = String::from_iter(plain.pop());
                plain += &format!(" {digit} ");
            }
            '🔟' => plain += " 10 ",
            '🇦'..='🇿' => {
                let letter = b'a' + (u32::from(character) - u32::from('🇦')) as u8;
                plain += &format!(" {} ", char::from(letter));
            }
            other => plain.push(other),
        }
    }
    plain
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
