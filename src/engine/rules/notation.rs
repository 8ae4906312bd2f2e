use std::fmt;

use crate::engine::text::named_enum;

named_enum! {
    /// How cells are written. Whatever prints a cell uses numbers for `{}`, and letters for `{:#}`.
    #[derive(Default)]
    pub(crate) enum Notation {
        /// `1 6`
        #[default]
        Numbers = "numbers",
        /// `B7`
        Letters = "letters",
    }
}

impl Notation {
    /// The notation that a formatter asks for.
    pub fn of(f: &fmt::Formatter<'_>) -> Notation {
        if f.alternate() {
            Notation::Letters
        } else {
            Notation::Numbers
        }
    }

    pub fn show(self, value: impl fmt::Display) -> String {
        match self {
            Notation::Numbers => format!("{value}"),
            Notation::Letters => format!("{value:#}"),
        }
    }

    pub fn row_label(self, row: usize) -> String {
        match self {
            Notation::Numbers => row.to_string(),
            Notation::Letters => char::from(b'A' + row as u8).to_string(),
        }
    }

    pub fn col_label(self, col: usize) -> String {
        match self {
            Notation::Numbers => col.to_string(),
            Notation::Letters => (col + 1).to_string(),
        }
    }
}
