//! The words of the front ends: their phrases, answers and the rules in prose.

mod phrase;
mod reading;
mod wording;

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::LazyLock;

use super::by_name::serde_by_name;
use crate::engine::rules::{Rules, Volley};
use crate::engine::text::{Named, named_enum};

pub(crate) use phrase::Phrase;
pub(crate) use reading::volleys_of;
pub(crate) use wording::{ReasonPhrase, description, fleet_rule, touch_rule};

/// The phrase table. Each phrase has its translations in the order of [`Language`], and `{0}` and
/// `{1}` stand for its arguments.
pub(crate) const PHRASES: &str = include_str!("phrases.json");

static TRANSLATIONS: LazyLock<HashMap<String, [String; Language::ALL.len()]>> =
    LazyLock::new(|| serde_json::from_str(PHRASES).expect("a test reads the phrases"));

named_enum! {
    pub(crate) enum Language {
        English = "en",
        Spanish = "es",
        Russian = "ru",
    }
}
serde_by_name!(Language);

/// A language, and the way in which its speaker names cells.
#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    pub language: Language,
    pub letters_name_columns: bool,
}

/// The dialect that names cells as most speakers of the language do.
impl From<Language> for Dialect {
    fn from(language: Language) -> Dialect {
        Dialect {
            language,
            letters_name_columns: language == Language::Russian,
        }
    }
}

impl Dialect {
    pub fn phrase(self, key: &str) -> &'static str {
        &TRANSLATIONS[key][self.language as usize]
    }

    /// The phrase of `key`, with its `arguments` filled in. That is done in one pass, so that
    /// braces in an argument stay as they are.
    pub fn say(self, key: &str, arguments: &[&dyn Display]) -> String {
        let mut text = String::new();
        let mut rest = self.phrase(key);
        while let Some((before, from_number)) = rest.split_once('{')
            && let Some((number, after)) = from_number.split_once('}')
        {
            text += before;
            if let Some(argument) = number
                .parse()
                .ok()
                .and_then(|number: usize| arguments.get(number))
            {
                text += &argument.to_string();
            }
            rest = after;
        }
        text + rest
    }

    /// Whether `word` is among the words listed under `key`, in this language or in English.
    pub fn means(self, key: &str, word: &str) -> bool {
        let word = word.to_lowercase();
        let lists_it = |dialect: Dialect| dialect.phrase(key).split(' ').any(|known| known == word);
        lists_it(self) || lists_it(Language::English.into())
    }

    pub fn volley(self, told: &Volley, rules: &Rules) -> String {
        self.utter(&Phrase::volley(&told.as_given(), rules))
    }
}

#[test]
fn every_translation_takes_the_same_arguments() {
    let arguments =
        |phrase: &String| ["{0}", "{1}", "{2}"].map(|argument| phrase.contains(argument));
    for (key, phrases) in TRANSLATIONS.iter() {
        for phrase in phrases {
            assert!(!phrase.is_empty(), "{key}");
            assert_eq!(arguments(phrase), arguments(&phrases[0]), "{key}");
        }
    }
    for letters in &TRANSLATIONS["letters"] {
        assert_eq!(letters.chars().count(), crate::engine::rules::MAX_SIDE);
    }
}
