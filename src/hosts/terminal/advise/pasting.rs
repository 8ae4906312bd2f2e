//! Reads a pasted picture of the board, on one line or row by row, with whatever bars and labels
//! its source has drawn, and asks what its doubtful marks mean.

use std::cmp::Reverse;
use std::io;

use crate::engine::rules::{MAX_SIDE, Picture, Rules, Symbol};
use crate::engine::text::{Named, quote};
use crate::games::language::{Dialect, Language};
use crate::hosts::terminal::prompt::Prompt;

/// A paste with more unknown marks than this is no board.
const MOST_UNKNOWN_MARKS: usize = 8;
const WORDS_FOR_MARKS: [(&str, Symbol); 4] = [
    ("word.unshot", Symbol::Unshot),
    ("word.miss", Symbol::Water),
    ("word.hit", Symbol::Afloat),
    ("word.sunk", Symbol::Sunk),
];

/// One of the marks that a picture uses.
struct Mark {
    text: String,
    cells: usize,
    /// The mark's usual meaning, until the person has been asked.
    meaning: Option<Symbol>,
    was_asked: bool,
}

pub(super) enum Pasted {
    /// The picture, and whether its letters name the columns, if the paste shows that.
    Board(Picture, Option<bool>),
    /// No picture: the person has thought better of it, or has been told what is wrong.
    Nothing,
    /// No picture, and this line that came instead of a row has still to be answered.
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
    let first_row = rows_on(line).into_iter().next().unwrap_or_default();
    let part = PastedLine::read(&first_row, row, rules.cols())?;
    // Among answers a full stop is skipped, but these full stops are cells.
    let has_unshot = line.contains("..") || line.split_whitespace().any(|word| word == ".");
    let is_shots = !has_unshot
        && dialect
            .read_pieces(line, rules)
            .is_ok_and(|pieces| !pieces.is_empty());
    // `x o o` may be a row or answers.
    let is_whole_row = |Row {
                            marks, is_spaced, ..
                        }: &Row| {
        let is_of_numbers = marks.iter().all(|mark| is_a_number(mark));
        let is_known = marks.iter().all(|mark| usual_meaning(mark).is_some());
        // A cell takes two numbers.
        let could_be_the_move = marks.len() == answers_due * (1 + usize::from(is_of_numbers));
        let is_all_marks = (*is_spaced || marks.len() == 1) && (is_known || is_of_numbers);
        is_all_marks && marks.len() == rules.cols() && !could_be_the_move
    };
    match &part {
        PastedLine::Row(row) if is_shots && !is_whole_row(row) => None,
        _ => Some(part),
    }
}

/// The rows on a `line`. There may be several, with `/` between them or as a list of lists.
fn rows_on(line: &str) -> Vec<String> {
    let is_nested = line.contains("[[");
    let line = if is_nested {
        line.replace("], [", "]/[").replace("],[", "]/[")
    } else {
        line.into()
    };
    line.split('/')
        .filter(|row| !row.is_empty())
        .map(str::to_owned)
        .collect()
}

/// Asks for the rows that the `first` line lacks, and about any mark that is unknown or doubtful.
pub(super) fn ask_for_picture(
    first: &str,
    rules: &Rules,
    prompt: &mut Prompt,
) -> io::Result<Pasted> {
    let dialect = prompt.dialect;
    let mut lines = rows_on(first);
    if lines.is_empty() {
        prompt.say("advise.rows", &[&rules.rows()])?;
    }
    let mut is_on_one_line = lines.len() > 1;
    let mut rows: Vec<(String, Vec<String>)> = Vec::new();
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
                is_on_one_line = rows.is_empty() && rows_on(&line).len() == rules.rows().max(2);
                lines = if is_on_one_line {
                    rows_on(&line)
                } else {
                    vec![line]
                };
            }
            other => {
                if !rows.is_empty() {
                    prompt.say("advise.short", &[&rows.len(), &rules.rows()])?;
                }
                return Ok(other.map_or(Pasted::Nothing, Pasted::Other));
            }
        }
    }

    // Whatever sign the source has for land needs no meaning.
    for cell in rules.land() {
        let mark = rows
            .get_mut(cell.row())
            .and_then(|(_, marks)| marks.get_mut(cell.col()));
        if let Some(mark) = mark.filter(|mark| usual_meaning(mark).is_none() || *mark == "s") {
            *mark = ".".into();
        }
    }
    let mut marks = marks_in(rows.iter().flat_map(|(_, marks)| marks));
    let unknown = marks.iter().filter(|mark| mark.meaning.is_none()).count();
    let misfit = rows.iter().find(|(_, marks)| marks.len() != rules.cols());
    if rows.len() != rules.rows() || misfit.is_some() || unknown > MOST_UNKNOWN_MARKS {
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
    while let Some(index) = next_to_ask_about(&marks, rules) {
        let mark = &mut marks[index];
        let Some(meant) = ask_for_meaning(&mark.text, rules, prompt)? else {
            return Ok(Pasted::Nothing);
        };
        mark.meaning = Some(meant);
        mark.was_asked = true;
    }
    let picture = Picture::from_fn(rules, |cell| {
        let (_, row) = &rows[cell.row()];
        let mark = marks.iter().find(|mark| mark.text == row[cell.col()]);
        mark.and_then(|mark| mark.meaning)
            .expect("every mark has a meaning by now")
    });
    Ok(Pasted::Board(picture, letters_name_columns))
}

/// The different marks among those of all `cells`, in the order in which they first appear.
fn marks_in<'a>(cells: impl Iterator<Item = &'a String>) -> Vec<Mark> {
    let mut marks: Vec<Mark> = Vec::new();
    for text in cells {
        match marks.iter_mut().find(|mark| mark.text == *text) {
            Some(mark) => mark.cells += 1,
            None => marks.push(Mark {
                text: text.clone(),
                cells: 1,
                meaning: usual_meaning(text),
                was_asked: false,
            }),
        }
    }
    marks
}

/// The index of a mark that is unknown, or whose usual meaning makes no sense of the picture. Other
/// programs draw an unshot cell as `?` or `o`, and a miss as `x` or `.`.
fn next_to_ask_about(marks: &[Mark], rules: &Rules) -> Option<usize> {
    if let Some(unknown) = marks.iter().position(|mark| mark.meaning.is_none()) {
        return Some(unknown);
    }
    let is_a_hit = |mark: &Mark| mark.meaning.is_some_and(Symbol::is_hit);
    let hits: usize = marks
        .iter()
        .filter(|mark| is_a_hit(mark))
        .map(|mark| mark.cells)
        .sum();
    let has_unshot = marks
        .iter()
        .any(|mark| mark.meaning == Some(Symbol::Unshot));
    // Whoever has used one known mark in another sense may have done so with all.
    let has_own_key = marks
        .iter()
        .any(|mark| usual_meaning(&mark.text).is_some_and(|usual| mark.meaning != Some(usual)));
    let has_water = marks.iter().any(|mark| mark.meaning == Some(Symbol::Water));
    let is_doubtful = |mark: &Mark| {
        let is_taken = marks
            .iter()
            .any(|other| other.was_asked && other.meaning == mark.meaning);
        // A board that is shot all over has all its hits.
        let could_be_unshot = !has_unshot && hits != rules.decks();
        let could_be_water = is_a_hit(mark) && (hits > rules.decks() || has_own_key && !has_water);
        !mark.was_asked && (is_taken || could_be_unshot || could_be_water)
    };
    let doubtful = (0..marks.len()).filter(|&index| is_doubtful(&marks[index]));
    doubtful.min_by_key(|&index| Reverse(marks[index].cells))
}

/// What `mark` stands for. `None` if the person gives up.
fn ask_for_meaning(mark: &str, rules: &Rules, prompt: &mut Prompt) -> io::Result<Option<Symbol>> {
    let dialect = prompt.dialect;
    let ask = |prompt: &Prompt| prompt.say("advise.mark", &[&quote(mark)]);
    ask(prompt)?;
    while let Some(line) = prompt
        .ask("")?
        .filter(|line| !dialect.means("word.undo", line))
    {
        let typed = line
            .to_lowercase()
            .parse()
            .ok()
            .and_then(|mark| usual_meaning(&usual_mark(mark)));
        let word = line.split_whitespace().next().unwrap_or_default();
        let named = WORDS_FOR_MARKS
            .iter()
            .find(|(key, _)| dialect.means(key, word));
        if let Some(meant) = typed.or(named.map(|&(_, symbol)| symbol)) {
            return Ok(Some(meant));
        }
        // The paste may end in a frame, or in its labels again.
        if PastedLine::read(&line, 0, rules.cols()).is_none() {
            ask(prompt)?;
        }
    }
    Ok(None)
}

const BARS: [char; 4] = ['|', '│', '║', '\t'];
const FRAME: &str = "-+=_:`|│║─━═┼┬┴├┤┌┐└┘[] ";
/// What stands between cells, as people write them and as programs print lists.
const GAPS: [char; 8] = [' ', '\u{a0}', ',', ';', '[', ']', '\'', '"'];
/// Characters that ask for an emoji's coloured form, or keep two letters from making a flag.
const INVISIBLE: [char; 4] = ['\u{fe0f}', '\u{200b}', '\u{200c}', '\u{2060}'];
/// The character that makes an emoji of the digit before it.
const KEYCAP: char = '\u{20e3}';
/// A line that is up to this many cells too short is still taken for a row, so that it can be
/// refused as a row.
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
    /// The mark of each cell, in lower case: a character, or a number such as `-1`. Some marks may
    /// be unknown.
    pub marks: Vec<String>,
    pub has_letter: bool,
    /// Whether the marks stand apart, so that the row can be no word.
    pub is_spaced: bool,
}

/// What a picture of the protocol means by that `mark`.
fn usual_meaning(mark: &str) -> Option<Symbol> {
    Symbol::read(mark.parse().ok()?)
}

fn is_a_number(mark: &str) -> bool {
    mark.ends_with(|c: char| c.is_ascii_digit() || c == '.') && mark.parse::<f64>().is_ok()
}

/// The `mark` as the protocol writes it. This translates the adviser's own mark for a wreck, and
/// what a Russian keyboard has for x and o.
fn usual_mark(mark: char) -> String {
    let usual = match mark {
        '#' => 's',
        'х' => 'x',
        'о' => 'o',
        other => other,
    };
    usual.into()
}

impl PastedLine {
    /// Reads `line` as the `row` with that index on a board of `cols` columns. `None` if the line
    /// is no part of a board.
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
        // Some letters of rows are marks too, so a label is taken off only if the row is too long
        // with it.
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

/// The words of a `line`. Where each cell stands between bars, an empty cell has not been shot at.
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

/// The `line` with the emoji for digits and letters, which label a board in a chat, turned into
/// plain words of their own.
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

/// Whether the labels are letters, if `words` are the labels of the columns. It takes three labels
/// to tell them from a cell.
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
