//! `--lang` and `--letters`.

use clap::{Args, ValueEnum};

use super::{interrupt, values};
use crate::games::language::{Dialect, Language};
use crate::hosts::terminal::{Prompt, locale_language};

#[derive(Args)]
pub(super) struct LanguageFlag {
    /// The language [default: from LANGUAGE or the locale]
    #[arg(long, ignore_case = true, value_parser = values::one_of::<Language>())]
    pub lang: Option<Language>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Lettered {
    Rows,
    Columns,
}

#[derive(Args)]
pub(super) struct DialectFlags {
    #[command(flatten)]
    language: LanguageFlag,
    /// What the letter in B7 names [default: rows, but columns in Russian]
    #[arg(long, ignore_case = true)]
    letters: Option<Lettered>,
}

impl DialectFlags {
    pub fn dialect(&self) -> Dialect {
        let mut dialect = Dialect::from(self.language.lang.unwrap_or_else(locale_language));
        if let Some(lettered) = self.letters {
            dialect.letters_name_columns = lettered == Lettered::Columns;
        }
        dialect
    }

    /// Unless `--letters` was given.
    pub fn prefer_letters(&mut self, name_columns: bool) {
        let lettered = if name_columns {
            Lettered::Columns
        } else {
            Lettered::Rows
        };
        self.letters.get_or_insert(lettered);
    }

    /// Runs `talk` with the person at the keyboard, and notes it if they end that with Ctrl-C.
    pub fn converse<T>(&self, talk: impl FnOnce(&mut Prompt) -> T) -> T {
        let mut prompt = Prompt::new(self.dialect());
        let outcome = talk(&mut prompt);
        if prompt.was_interrupted() {
            interrupt::note();
        }
        outcome
    }
}
