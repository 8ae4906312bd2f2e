//! The words of the front ends, and how each language names a cell.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::LazyLock;

use crate::engine::protocol::parse;
use crate::engine::rules::{Answer, Cell, Rules, Touch};
use crate::engine::text::join;

/// Each phrase in the order of [`Language`]. `{0}` and `{1}` stand for its arguments.
pub(crate) const PHRASES: &str = include_str!("phrases.json");

static TABLE: LazyLock<HashMap<String, [String; 3]>> =
    LazyLock::new(|| serde_json::from_str(PHRASES).expect("a test reads the phrases"));

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Language {
    En,
    Es,
    Ru,
}

impl Language {
    pub fn from_locale() -> Language {
        let chosen = ["LC_ALL", "LC_MESSAGES", "LANG"]
            .into_iter()
            .filter_map(|name| std::env::var(name).ok())
            .find(|value| !value.is_empty());
        let locale = chosen.or_else(sys_locale::get_locale).unwrap_or_default();
        clap::ValueEnum::from_str(
            locale.split(['_', '-', '.']).next().unwrap_or_default(),
            true,
        )
        .unwrap_or(Language::En)
    }

    pub fn phrase(self, key: &str) -> &'static str {
        &TABLE[key][self as usize]
    }

    /// In one pass, so that braces in an argument stay as they are.
    pub fn say(self, key: &str, arguments: &[&dyn Display]) -> String {
        let mut parts = self.phrase(key).split('{');
        let opening = parts.next().unwrap_or_default().to_owned();
        parts
            .filter_map(|part| part.split_once('}'))
            .fold(opening, |text, (index, after)| {
                let argument = index
                    .parse()
                    .ok()
                    .and_then(|index: usize| arguments.get(index));
                format!(
                    "{text}{}{after}",
                    argument.map(ToString::to_string).unwrap_or_default()
                )
            })
    }

    /// Whether `word` is one of those listed under `key`, here or in English.
    pub fn means(self, key: &str, word: &str) -> bool {
        [self, Language::En]
            .iter()
            .flat_map(|language| language.phrase(key).split(' '))
            .any(|known| known == word.to_lowercase())
    }

    fn letter(self, index: usize) -> String {
        self.phrase("letters").chars().skip(index).take(1).collect()
    }

    /// In Russian the letters name the columns.
    pub fn row_label(self, row: usize) -> String {
        if self == Language::Ru {
            (row + 1).to_string()
        } else {
            self.letter(row)
        }
    }

    pub fn col_label(self, col: usize) -> String {
        if self == Language::Ru {
            self.letter(col)
        } else {
            (col + 1).to_string()
        }
    }

    pub fn cell_name(self, cell: Cell) -> String {
        let (lettered, numbered) = if self == Language::Ru {
            (cell.col(), cell.row())
        } else {
            (cell.row(), cell.col())
        };
        format!("{}{}", self.letter(lettered), numbered + 1)
    }

    /// A cell on the board, by its name in this language or as the protocol's two numbers.
    pub fn read_cell(self, text: &str, rules: &Rules) -> Option<Cell> {
        let name: String = text
            .to_uppercase()
            .chars()
            .filter(|&c| !c.is_whitespace() && !matches!(c, '-' | ','))
            .collect();
        let numeric = || {
            parse::cell(text)
                .ok()
                .filter(|_| !text.contains(char::is_alphabetic))
        };
        rules
            .board()
            .cells()
            .find(|&cell| self.cell_name(cell) == name)
            .or_else(numeric)
            .filter(|&cell| rules.contains(cell))
    }

    pub fn answer(self, answer: Answer) -> String {
        match answer {
            Answer::Miss => self.say("miss", &[]),
            Answer::Hit => self.say("hit", &[]),
            Answer::Sunk(length) => self.say("sunk", &[&length]),
        }
    }

    pub fn rules_page(self, rules: &Rules) -> [String; 5] {
        let touch = match rules.touch() {
            Touch::Any => "rules.any",
            Touch::Corners => "rules.corners",
            Touch::None => "rules.none",
        };
        let board = self.say(
            "rules.board",
            &[&rules.rows(), &rules.cols(), &join(rules.fleet(), ", ")],
        );
        let [touch, shots, again, goal] = [
            touch,
            "rules.shots",
            if rules.again() {
                "rules.again"
            } else {
                "rules.once"
            },
            "rules.goal",
        ]
        .map(|key| self.say(key, &[]));
        [board, touch, shots, again, goal]
    }
}

#[test]
fn every_translation_takes_the_same_arguments() {
    for (key, phrases) in TABLE.iter() {
        let arguments = phrases
            .each_ref()
            .map(|phrase| ["{0}", "{1}", "{2}"].map(|argument| phrase.contains(argument)));
        assert!(
            arguments.iter().all(|taken| *taken == arguments[0])
                && !phrases.contains(&String::new()),
            "{key}"
        );
    }
    assert!(
        TABLE["letters"]
            .iter()
            .all(|letters| letters.chars().count() == crate::engine::rules::MAX_SIDE)
    );
}
