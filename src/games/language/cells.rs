//! The names of cells, written and read.

use super::Language;
use crate::engine::protocol::parse;
use crate::engine::rules::{Cell, Rules};
use crate::engine::text::join;

impl Language {
    fn letters_name_columns(self) -> bool {
        self == Language::Russian
    }

    fn label(self, index: usize, is_letter: bool) -> String {
        if is_letter {
            self.phrase("letters").chars().skip(index).take(1).collect()
        } else {
            (index + 1).to_string()
        }
    }

    pub fn row_label(self, row: usize) -> String {
        self.label(row, !self.letters_name_columns())
    }

    pub fn col_label(self, col: usize) -> String {
        self.label(col, self.letters_name_columns())
    }

    /// The letter, then the number.
    pub fn cell_name(self, cell: Cell) -> String {
        let row = self.row_label(cell.row());
        let col = self.col_label(cell.col());
        if self.letters_name_columns() {
            col + &row
        } else {
            row + &col
        }
    }

    /// A cell on the board, by its name in this language or as the protocol's two numbers.
    pub fn read_cell(self, text: &str, rules: &Rules) -> Option<Cell> {
        if !text.contains(char::is_alphabetic) {
            return parse::cell(text).ok().filter(|&cell| rules.contains(cell));
        }
        let mut name = text.to_uppercase();
        name.retain(|c| !c.is_whitespace() && !matches!(c, '-' | ','));
        rules
            .board()
            .cells()
            .find(|&cell| self.cell_name(cell) == name)
    }

    /// One cell or more, with blanks, commas or semicolons between them. An error is the text that is no cell.
    pub fn read_cells(self, text: &str, rules: &Rules) -> Result<Vec<Cell>, String> {
        if let Some(cell) = self.read_cell(text, rules) {
            return Ok(vec![cell]);
        }
        let has_names = text.contains(char::is_alphabetic);
        let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';') || c == '-' && has_names;
        // A cell has two halves: a letter and a number, or two numbers.
        let mut halves: Vec<String> = Vec::new();
        for word in text.split(is_gap) {
            let characters: Vec<char> = word.chars().collect();
            let runs = characters.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic());
            halves.extend(runs.map(String::from_iter));
        }
        if halves.len() <= 2 {
            return Err(text.into());
        }
        let read = |pair: &[String]| {
            let gap = if pair[0].contains(char::is_alphabetic) {
                ""
            } else {
                " "
            };
            let name = pair.join(gap);
            self.read_cell(&name, rules).ok_or(name)
        };
        halves.chunks(2).map(read).collect()
    }

    pub fn cell_names(self, cells: impl IntoIterator<Item = Cell>) -> String {
        join(cells.into_iter().map(|cell| self.cell_name(cell)), " ")
    }
}
