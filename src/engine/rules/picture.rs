//! A board as it looks, for someone who does not know the order of the shots.

use std::fmt::{self, Write};
use std::str::FromStr;

use thiserror::Error;

use super::bitboard::Bitboard;
use super::cell::{Cell, MAX_SIDE};
use super::keywords::Tell;
use super::ruleset::Rules;
use crate::engine::text::quote;

/// What a picture shows on one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    Unshot,
    Water,
    /// A hit on a ship that was not said to have sunk.
    Afloat,
    Sunk,
    /// A hit on a ship that may or may not have sunk.
    Unsure,
}

impl Symbol {
    const ALL: [Symbol; 5] = [
        Symbol::Unshot,
        Symbol::Water,
        Symbol::Afloat,
        Symbol::Sunk,
        Symbol::Unsure,
    ];

    /// The characters that are read as the symbol. The first is the one that is written.
    fn characters(self) -> &'static [char] {
        match self {
            Symbol::Unshot => &['.', '~', '-'],
            Symbol::Water => &['o', 'm'],
            Symbol::Afloat => &['x', 'h'],
            Symbol::Sunk => &['s', 'd'],
            Symbol::Unsure => &['?'],
        }
    }

    pub fn read(character: char) -> Option<Symbol> {
        let character = character.to_ascii_lowercase();
        Symbol::ALL
            .into_iter()
            .find(|symbol| symbol.characters().contains(&character))
    }

    pub fn is_hit(self) -> bool {
        !matches!(self, Symbol::Unshot | Symbol::Water)
    }

    /// Whether a ship can lie under the symbol, given whether the ship had sunk when the picture
    /// was drawn.
    pub fn suits(self, is_sunk: bool, tell: Tell) -> bool {
        match self {
            Symbol::Unshot | Symbol::Unsure => true,
            Symbol::Water => false,
            // Where sinkings are not told, no player can know that a ship is afloat.
            Symbol::Afloat => !is_sunk || tell == Tell::Hits,
            Symbol::Sunk => is_sunk,
        }
    }
}

/// The opponent's board as it looks. Its text is the rows with `/` between them, as in `.ox/sso`.
///
/// `.` is not shot at, `o` is water, `x` is a hit on a ship afloat, `s` is a cell of a sunk ship,
/// and `?` is a hit of either kind, as `x` is too under [`Tell::Hits`].
/// Of a ship with a head, only the head is `s`, and its other cells stay `x`. Land is `.` or `o`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    cols: usize,
    /// The symbol of each cell, in reading order.
    symbols: Vec<Symbol>,
}

/// Why a text is no [`Picture`]. Rows count from 1 here, as people count the parts of a text.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum PictureError {
    /// A character that stands for nothing.
    #[error("{} is no mark of a board; expected . o x s or ?, and / between rows", quote(&.0.to_string()))]
    Character(char),
    /// Rows of different lengths.
    #[error("row {row} of the picture has {found} cells, but its first row has {wanted}")]
    Ragged {
        /// Which row differs.
        row: usize,
        /// How many cells that row has.
        found: usize,
        /// How many cells the first row has.
        wanted: usize,
    },
    /// A number of rows and columns that no board has.
    #[error(
        "the picture is {0}x{1}, but boards run from 1x1 to {MAX_SIDE}x{MAX_SIDE}; put / between its rows"
    )]
    Size(usize, usize),
}

impl Picture {
    pub(crate) fn from_fn(rules: &Rules, symbol: impl FnMut(Cell) -> Symbol) -> Picture {
        Picture {
            cols: rules.cols(),
            symbols: rules.board().cells().map(symbol).collect(),
        }
    }

    /// The number of rows and the number of columns.
    pub(crate) fn size(&self) -> [usize; 2] {
        [self.symbols.len() / self.cols, self.cols]
    }

    pub(crate) fn at(&self, cell: Cell) -> Symbol {
        self.symbols[cell.row() * self.cols + cell.col()]
    }

    pub(crate) fn cells_with(&self, wanted: impl Fn(Symbol) -> bool) -> Bitboard {
        let [rows, cols] = self.size();
        let board = Bitboard::rectangle(Cell::at(0, 0), Cell::at(rows - 1, cols - 1));
        board.filter(|cell| wanted(self.at(cell)))
    }
}

impl FromStr for Picture {
    type Err = PictureError;

    /// Blanks are skipped, as is a `/` at either end.
    fn from_str(text: &str) -> Result<Picture, PictureError> {
        let mut rows = Vec::new();
        for row in text.trim().trim_matches('/').split('/') {
            let characters = row.chars().filter(|character| !character.is_whitespace());
            let read =
                |character| Symbol::read(character).ok_or(PictureError::Character(character));
            rows.push(characters.map(read).collect::<Result<Vec<_>, _>>()?);
        }
        let cols = rows[0].len();
        if let Some(index) = rows.iter().position(|row| row.len() != cols) {
            return Err(PictureError::Ragged {
                row: index + 1,
                found: rows[index].len(),
                wanted: cols,
            });
        }
        if rows.len() > MAX_SIDE || !(1..=MAX_SIDE).contains(&cols) {
            return Err(PictureError::Size(rows.len(), cols));
        }
        Ok(Picture {
            cols,
            symbols: rows.concat(),
        })
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, symbol) in self.symbols.iter().enumerate() {
            if index > 0 && index % self.cols == 0 {
                f.write_char('/')?;
            }
            f.write_char(symbol.characters()[0])?;
        }
        Ok(())
    }
}
