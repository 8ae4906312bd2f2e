//! Tic-tac-toe. It knows nothing of Battleship, and Battleship nothing of it.

use std::fmt;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::engine::text::named_enum;

pub(crate) const SIDE: usize = 3;
/// The set of all squares. A set has a bit for each square, so that an octal digit is a row.
const FULL: u16 = 0o777;
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Square {
    pub row: usize,
    pub col: usize,
}

impl Square {
    fn all() -> impl Iterator<Item = Square> {
        (0..SIDE).flat_map(|row| (0..SIDE).map(move |col| Square { row, col }))
    }

    fn bit(self) -> u16 {
        1 << (self.row * SIDE + self.col)
    }
}

/// Whose mark it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Marker {
    Engine,
    Opponent,
}

named_enum! {
    /// How the game ended for the engine.
    pub(crate) enum Outcome {
        Win = "win",
        Loss = "loss",
        Draw = "draw",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MarkError {
    OffBoard(Square),
    Taken(Square),
    GameOver,
}

#[derive(Clone, Copy, Debug)]
struct Mark {
    by: Marker,
    square: Square,
}

/// The marks so far. Whoever made the first mark is X. Turns are the client's to keep.
#[derive(Clone, Debug, Default)]
pub(crate) struct TicTacToe {
    marks: Vec<Mark>,
}

impl TicTacToe {
    fn squares_of(&self, marker: Marker) -> u16 {
        let own = self.marks.iter().filter(|mark| mark.by == marker);
        own.map(|mark| mark.square.bit()).sum()
    }

    fn mark_on(&self, square: Square) -> Option<&Mark> {
        self.marks.iter().find(|mark| mark.square == square)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let own = self.squares_of(Marker::Engine);
        let other = self.squares_of(Marker::Opponent);
        if has_line(own) {
            Some(Outcome::Win)
        } else if has_line(other) {
            Some(Outcome::Loss)
        } else {
            (own | other == FULL).then_some(Outcome::Draw)
        }
    }

    fn check(&self, square: Square) -> Result<(), MarkError> {
        if square.row >= SIDE || square.col >= SIDE {
            Err(MarkError::OffBoard(square))
        } else if self.outcome().is_some() {
            Err(MarkError::GameOver)
        } else if self.mark_on(square).is_some() {
            Err(MarkError::Taken(square))
        } else {
            Ok(())
        }
    }

    pub fn mark(&mut self, by: Marker, square: Square) -> Result<(), MarkError> {
        self.check(square)?;
        self.marks.push(Mark { by, square });
        Ok(())
    }

    /// Makes the engine's mark, within `among` unless that is empty. The move is perfect in
    /// `level - 1` cases out of 8, and otherwise random.
    pub fn play(
        &mut self,
        level: u8,
        among: &[Square],
        random: &mut impl Rng,
    ) -> Result<Square, MarkError> {
        for &square in among {
            self.check(square)?;
        }
        let is_allowed = |square: &Square| among.is_empty() || among.contains(square);
        let mut squares: Vec<Square> = Square::all().filter(is_allowed).collect();
        squares.retain(|&square| self.check(square).is_ok());
        if !squares.is_empty() && random.random_ratio(u32::from(level - 1), 8) {
            squares = self.best_of(&squares);
        }
        let square = *squares.choose(random).ok_or(MarkError::GameOver)?;
        self.mark(Marker::Engine, square)?;
        Ok(square)
    }

    fn best_of(&self, squares: &[Square]) -> Vec<Square> {
        let own = self.squares_of(Marker::Engine);
        let other = self.squares_of(Marker::Opponent);
        let worths: Vec<i32> = squares
            .iter()
            .map(|square| worth(own | square.bit(), other))
            .collect();
        let most = worths.iter().max();
        let best = squares
            .iter()
            .zip(&worths)
            .filter(|&(_, worth)| Some(worth) == most);
        best.map(|(&square, _)| square).collect()
    }

    /// Takes back the last mark of `marker`, or of either player. Returns its square, if there was
    /// one.
    pub fn undo(&mut self, marker: Option<Marker>) -> Option<Square> {
        let is_meant = |mark: &Mark| marker.is_none_or(|marker| marker == mark.by);
        let last = self.marks.iter().rposition(is_meant)?;
        Some(self.marks.remove(last).square)
    }
}

fn has_line(squares: u16) -> bool {
    LINES.iter().any(|line| line & !squares == 0)
}

/// The worth of the position to the player who has just moved; a quicker win is worth more.
fn worth(mover: u16, other: u16) -> i32 {
    let free = FULL & !(mover | other);
    if has_line(mover) {
        return 1 + free.count_ones() as i32;
    }
    let replies = (0..SIDE * SIDE)
        .map(|index| 1 << index)
        .filter(|bit| free & bit != 0);
    replies
        .map(|reply| -worth(other | reply, mover))
        .min()
        .unwrap_or(0)
}

impl fmt::Display for TicTacToe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "  1 2 3")?;
        for (row, letter) in (0..SIDE).zip('A'..) {
            write!(f, "{letter}")?;
            for col in 0..SIDE {
                let symbol = match self.mark_on(Square { row, col }) {
                    None => '.',
                    Some(mark) if mark.by == self.marks[0].by => 'X',
                    Some(_) => 'O',
                };
                write!(f, " {symbol}")?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
