use std::fmt::Display;

use serde::Serialize;

use super::Dialect;

/// Something to be said, in no language yet: a key of the phrase table, with what goes into it.
#[derive(Clone, Serialize)]
pub(crate) struct Phrase {
    key: &'static str,
    values: Vec<String>,
}

impl Phrase {
    pub fn new(key: &'static str, values: &[&dyn Display]) -> Phrase {
        let values = values.iter().map(|value| value.to_string()).collect();
        Phrase { key, values }
    }

    pub fn plain(key: &'static str) -> Phrase {
        Phrase::new(key, &[])
    }
}

impl Dialect {
    pub fn utter(self, phrase: &Phrase) -> String {
        let values: Vec<&dyn Display> = phrase.values.iter().map(|value| value as _).collect();
        self.say(phrase.key, &values)
    }
}
