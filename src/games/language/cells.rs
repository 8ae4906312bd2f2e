//! The names of cells, written and read.

use super::Dialect;
use crate::engine::protocol::parse::{self, Lettering};
use crate::engine::rules::{Cell, Rules};
use crate::engine::text::join;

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

    /// The letter, then the number.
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
