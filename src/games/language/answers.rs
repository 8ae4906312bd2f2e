//! Answers as a person types them.

use super::Dialect;
use crate::engine::player::{AnswerWord, GivenAnswer};
use crate::engine::protocol::parse::{self, Piece};
use crate::engine::rules::{Answer, Direction, Rules};

/// The protocol's words, each with the key of a language's own.
const WORDS: [(&str, &str); 5] = [
    ("miss", "word.miss"),
    ("hit", "word.hit"),
    ("sunk", "word.sunk"),
    ("ship", "word.ship"),
    ("at", "word.at"),
];
/// These are letters of cells too, so they are directions only where a wreck is placed.
const DIRECTIONS: [(&str, &str); 2] = [("h", "word.across"), ("v", "word.down")];
/// They are letters of cells too, so they are answers only on a line that has nothing else on it.
const INITIALS: [(&str, AnswerWord); 3] = [
    ("m", AnswerWord::Miss),
    ("h", AnswerWord::Hit),
    ("s", AnswerWord::Sunk),
];

impl Dialect {
    /// The cells and answers of `line`. An error is the piece of it that is neither.
    pub fn read_pieces(self, line: &str, rules: &Rules) -> Result<Vec<Piece>, String> {
        if let Some(answers) = initials(line) {
            return Ok(answers);
        }
        let line = self.in_protocol_words(line);
        parse::pieces_on(rules, self.lettering(), &line).map_err(str::to_owned)
    }

    fn in_protocol_words(self, line: &str) -> String {
        let characters: Vec<char> = line.chars().collect();
        let runs = characters.chunk_by(|one, next| one.is_alphabetic() == next.is_alphabetic());
        let mut translated: Vec<String> = Vec::new();
        for run in runs.map(String::from_iter) {
            // A wreck's place is `at`, a gap, a letter and a number, or `at` and two numbers.
            let mut just_before = translated.iter().rev().take(4);
            let follows_a_place = just_before.any(|word| word == "at")
                && translated
                    .last()
                    .is_some_and(|gap| gap.contains(char::is_numeric));
            let directions = DIRECTIONS.iter().filter(|_| follows_a_place);
            let mut known = WORDS.iter().chain(directions);
            let word = known.find(|(_, key)| self.means(key, &run));
            translated.push(word.map_or(run, |&(word, _)| word.into()));
        }
        translated.concat()
    }

    /// In a form that [`read_pieces`](Dialect::read_pieces) reads.
    pub fn typed_answer(self, answer: Answer) -> String {
        let given = GivenAnswer::from(answer);
        let word = |key: &str| self.phrase(key).split(' ').take(1).collect::<String>();
        let mut words = vec![word(&format!("word.{}", given.word))];
        words.extend(given.length.map(|length| length.to_string()));
        if let Some(number) = answer.ship_number() {
            words.extend([word("word.ship"), number.to_string()]);
        }
        if let Some(wreck) = answer.wreck() {
            let direction = match wreck.direction() {
                Direction::Across => "word.across",
                Direction::Down => "word.down",
            };
            words.extend([
                word("word.at"),
                self.cell_name(wreck.start()),
                word(direction),
            ]);
        }
        words.join(" ")
    }
}

/// `m`, or for a volley `m h m`.
fn initials(line: &str) -> Option<Vec<Piece>> {
    let answer_of = |typed: &str| {
        let (_, word) = INITIALS
            .iter()
            .find(|(initial, _)| typed.eq_ignore_ascii_case(initial))?;
        Some(Piece::Answer(GivenAnswer::bare(*word)))
    };
    let words = line.split([' ', ',']).filter(|word| !word.is_empty());
    words.map(answer_of).collect()
}
