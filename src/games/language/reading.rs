//! Cells and answers as a person types them, and the names of cells.

use super::Dialect;
use crate::engine::player::{GivenAnswer, ShipName};
use crate::engine::protocol::parse::{self, Lettering, Piece};
use crate::engine::rules::{Answer, Cell, Direction, Rules, Volley};
use crate::engine::text::join;

/// The protocol's words, each with the key under which a language has its own words for it.
const WORDS: [(&str, &str); 6] = [
    ("miss", "word.miss"),
    ("hit", "word.hit"),
    ("sunk", "word.sunk"),
    ("ship", "word.ship"),
    ("at", "word.at"),
    ("and", "word.and"),
];
const DIRECTIONS: [(&str, &str); 2] = [("h", "word.across"), ("v", "word.down")];
/// Letters that stand for answers: initials, and the marks of a paper board in Latin and Cyrillic.
const INITIALS: [(&str, &str); 7] = [
    ("m", "miss"),
    ("h", "hit"),
    ("s", "sunk"),
    ("o", "miss"),
    ("x", "hit"),
    ("о", "miss"),
    ("х", "hit"),
];
const PUNCTUATION: [char; 5] = ['.', '!', '¡', ':', '?'];

impl Dialect {
    /// The cells and answers of `line`. An error is the part of the line that is neither.
    pub fn read_pieces(self, line: &str, rules: &Rules) -> Result<Vec<Piece>, String> {
        let translated = self.in_protocol_words(line, rules);
        parse::pieces_on(rules, self.lettering(), &translated).map_err(|part| {
            // Nobody should be quoted words that they have not typed.
            let typed = if line.contains(part) { part } else { line };
            typed.to_owned()
        })
    }

    fn in_protocol_words(self, line: &str, rules: &Rules) -> String {
        let spaced = line.replace(',', " , ").replace(';', " ; ");
        // The full stops of a drawing are its gaps.
        let words = spaced
            .split_whitespace()
            .map(|word| match word.contains('/') {
                true => word,
                false => word.trim_matches(PUNCTUATION),
            });
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let mut translated: Vec<&str> = Vec::new();
        for (index, &word) in words.iter().enumerate() {
            let own_word_in = |table: &[(&'static str, &str)]| {
                let (protocol_word, _) = table.iter().find(|(_, key)| self.means(key, word))?;
                Some(*protocol_word)
            };
            let direction = own_word_in(&DIRECTIONS).filter(|_| ends_in_a_place(&translated));
            let is_of_a_cell = self.labels_the_board(word, rules)
                && has_a_number_beside(&translated, words.get(index + 1));
            let initial = answer_of_initial(word, rules);
            // An `x` before a number means "times", as in `hit x 2`.
            let is_times = word.eq_ignore_ascii_case("x")
                && words.get(index + 1).is_some_and(|next| is_a_number(next));
            let answer = initial.filter(|_| !is_of_a_cell && !is_times);
            translated.push(own_word_in(&WORDS).or(direction).or(answer).unwrap_or(word));
        }
        // "Hit and sunk" is one answer, as people say it.
        join(translated, " ").replace("hit and sunk", "sunk")
    }

    fn labels_the_board(self, letter: &str, rules: &Rules) -> bool {
        let rows = (0..rules.rows()).map(|row| self.row_label(row));
        let mut labels = rows.chain((0..rules.cols()).map(|col| self.col_label(col)));
        labels.any(|label| label == letter.to_uppercase())
    }

    /// `answer` in a form that [`read_pieces`](Dialect::read_pieces) reads.
    pub fn typed_answer(self, answer: impl Into<GivenAnswer>) -> String {
        let given = answer.into();
        let word = |key: &str| self.phrase(key).split(' ').take(1).collect::<String>();
        let mut words = vec![word(&format!("word.{}", given.word))];
        words.extend(given.length.map(|length| length.to_string()));
        match given.name {
            Some(ShipName::Number(number)) => words.extend([word("word.ship"), number.to_string()]),
            name => words.extend(name.map(|name| name.to_string())),
        }
        if let Some(wreck) = given.whole().and_then(Answer::wreck) {
            let lie = match wreck.direction() {
                _ if !wreck.shape().is_straight() => wreck.shape().to_string(),
                Direction::Across => word("word.across"),
                Direction::Down => word("word.down"),
            };
            words.extend([word("word.at"), self.cell_name(wreck.start()), lie]);
        }
        words.join(" ")
    }
}

/// Pairs each run of cells with the run of answers that follows it, or, where the `pieces` start
/// with an answer, with the run before it. `None` if a run is left over.
pub(crate) fn volleys_of(pieces: &[Piece]) -> Option<Vec<Volley<GivenAnswer>>> {
    let runs = pieces.chunk_by(|one, next| one.cell().is_some() == next.cell().is_some());
    let runs: Vec<&[Piece]> = runs.collect();
    let volley_of = |pair: &[&[Piece]]| {
        let mut cells = Vec::new();
        let mut answers = Vec::new();
        for piece in pair.concat() {
            match piece {
                Piece::Cell(cell) => cells.push(cell),
                Piece::Answer(answer) => answers.push(answer),
                Piece::Several(count, answer) => answers.extend(vec![answer; count]),
            }
        }
        (pair.len() == 2).then_some(Volley { cells, answers })
    };
    runs.chunks(2).map(volley_of).collect()
}

fn answer_of_initial(word: &str, rules: &Rules) -> Option<&'static str> {
    match word.to_lowercase().as_str() {
        "b" if rules.has_heads() => Some("hit"),
        // It could be a hit or a head.
        "h" if rules.has_heads() => None,
        word => INITIALS
            .iter()
            .find(|(letter, _)| word == *letter)
            .map(|&(_, answer)| answer),
    }
}

fn is_a_number(word: &str) -> bool {
    word.parse::<u32>().is_ok()
}

/// Whether `words` end in a sinking and where its wreck lies, so that its direction may follow.
fn ends_in_a_place(words: &[&str]) -> bool {
    match words {
        [.., "hit" | "miss", "at", _] => false,
        [.., "at", cell] => cell.chars().count() > 1 && !is_a_number(cell),
        [.., "at", _, number] | [.., "at", _, ",", number] => is_a_number(number),
        _ => false,
    }
}

/// Whether a letter between the words `before` and `next` has a number that belongs to nothing
/// else, as in `h 3` or `3 h`.
fn has_a_number_beside(before: &[&str], next: Option<&&str>) -> bool {
    let has_one_before = match before {
        [.., "sunk" | "ship", _] => false,
        [.., row, _] if is_a_number(row) => false,
        [.., last] => is_a_number(last),
        [] => false,
    };
    has_one_before || next.is_some_and(|next| is_a_number(next))
}

impl Dialect {
    pub fn lettering(self) -> Lettering {
        Lettering {
            alphabet: self.phrase("letters"),
            names_columns: self.letters_name_columns,
        }
    }

    fn label(self, index: usize, is_letter: bool) -> String {
        if is_letter {
            self.phrase("letters").chars().skip(index).take(1).collect()
        } else {
            (index + 1).to_string()
        }
    }

    pub fn row_label(self, row: usize) -> String {
        self.label(row, !self.letters_name_columns)
    }

    pub fn col_label(self, col: usize) -> String {
        self.label(col, self.letters_name_columns)
    }

    /// A cell's name: the letter, then the number.
    pub fn cell_name(self, cell: Cell) -> String {
        let row = self.row_label(cell.row());
        let col = self.col_label(cell.col());
        if self.letters_name_columns {
            col + &row
        } else {
            row + &col
        }
    }

    pub fn cell_names(self, cells: impl IntoIterator<Item = Cell>) -> String {
        join(cells.into_iter().map(|cell| self.cell_name(cell)), " ")
    }

    /// One cell of the board or more, in any form that the protocol reads. An error is the piece of
    /// `text` that is no such cell.
    pub fn read_cells<'a>(self, text: &'a str, rules: &Rules) -> Result<Vec<Cell>, &'a str> {
        parse::cells_on(rules, self.lettering(), text)
    }
}
