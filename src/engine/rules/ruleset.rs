//! The rules of a game, and the turns that follow from them.

use std::fmt;

use thiserror::Error;

use super::bitboard::Bitboard;
use super::cell::{Cell, Direction, MAX_SIDE};
use super::keywords::{Answering, Salvo, Tell, Touch};
use super::ship::Ship;
use crate::engine::text::join;

pub(crate) const MAX_SHIPS: usize = 50;
/// A fleet that takes more of the board than this is crowded. The value lies between `russian`,
/// which takes 50, and `pigeon8`, which takes 64.
const CROWDED_PERCENT: usize = 55;

/// Why numbers do not describe a game.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum RulesError {
    /// Too few or too many rows or columns.
    #[error("size {0}x{1} is out of range; boards run from 1x1 to {MAX_SIDE}x{MAX_SIDE}")]
    Size(usize, usize),
    /// Too few or too many ships.
    #[error("{0} ships are out of range; a fleet has 1 to {MAX_SHIPS}")]
    ShipCount(usize),
    /// A ship length that no board allows.
    #[error("ship length {0} is out of range; lengths run from 1 to {MAX_SIDE}")]
    Length(usize),
}

/// A board, a fleet and how they are played. `{}` prints the keywords of `newgame`.
///
/// The numbers are within their limits; whether the fleet fits is decided when a game starts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules {
    rows: u8,
    cols: u8,
    /// The length of each ship, longest first, then zeros.
    lengths: [u8; MAX_SHIPS],
    ships: u8,
    touch: Touch,
    again: bool,
    tell: Tell,
    salvo: Salvo,
    answering: Answering,
}

impl Rules {
    /// The rules of a preset, whose `fleet` is in order and within the limits.
    pub(super) const fn square(side: u8, fleet: &[u8], touch: Touch) -> Rules {
        let mut lengths = [0; MAX_SHIPS];
        lengths.split_at_mut(fleet.len()).0.copy_from_slice(fleet);
        Rules {
            rows: side,
            cols: side,
            lengths,
            ships: fleet.len() as u8,
            touch,
            again: false,
            tell: Tell::Length,
            salvo: Salvo::SINGLE,
            answering: Answering::Each,
        }
    }

    /// Rules in which ships may touch, every turn is one shot, and a sinking tells its length.
    ///
    /// # Errors
    /// If the board or the fleet is outside the limits: 26x26, and 50 ships.
    pub fn new(rows: usize, cols: usize, fleet: &[usize]) -> Result<Rules, RulesError> {
        let in_range = |n: &usize| (1..=MAX_SIDE).contains(n);
        if !in_range(&rows) || !in_range(&cols) {
            return Err(RulesError::Size(rows, cols));
        }
        if !(1..=MAX_SHIPS).contains(&fleet.len()) {
            return Err(RulesError::ShipCount(fleet.len()));
        }
        let mut lengths = [0; MAX_SHIPS];
        for (slot, length) in lengths.iter_mut().zip(fleet) {
            if !in_range(length) {
                return Err(RulesError::Length(*length));
            }
            *slot = *length as u8;
        }
        lengths.sort_by(|a, b| b.cmp(a));
        Ok(Rules {
            rows: rows as u8,
            cols: cols as u8,
            lengths,
            ships: fleet.len() as u8,
            touch: Touch::Any,
            again: false,
            tell: Tell::Length,
            salvo: Salvo::SINGLE,
            answering: Answering::Each,
        })
    }

    /// The same rules with another touch rule.
    #[must_use]
    pub const fn with_touch(self, touch: Touch) -> Rules {
        Rules { touch, ..self }
    }

    /// The same rules, with or without another shot after a hit.
    #[must_use]
    pub const fn with_again(self, again: bool) -> Rules {
        Rules { again, ..self }
    }

    /// The same rules, with another way to announce a hit.
    #[must_use]
    pub const fn with_tell(self, tell: Tell) -> Rules {
        Rules { tell, ..self }
    }

    /// The same rules, with another number of shots a turn. No game starts with both a salvo and
    /// [`again`](Rules::again).
    #[must_use]
    pub const fn with_salvo(self, salvo: Salvo) -> Rules {
        Rules { salvo, ..self }
    }

    /// The same rules, with the shots of a turn answered in another way.
    #[must_use]
    pub const fn with_answering(self, answering: Answering) -> Rules {
        Rules { answering, ..self }
    }

    /// How many rows the board has.
    pub fn rows(&self) -> usize {
        self.rows.into()
    }

    /// How many columns the board has.
    pub fn cols(&self) -> usize {
        self.cols.into()
    }

    /// The length of each ship, longest first.
    pub fn fleet(&self) -> impl ExactSizeIterator<Item = usize> + Clone + '_ {
        self.lengths[..self.ships.into()]
            .iter()
            .map(|&length| length.into())
    }

    /// How closely ships may lie.
    pub fn touch(&self) -> Touch {
        self.touch
    }

    /// Whether a hit or a sinking earns another shot.
    pub fn again(&self) -> bool {
        self.again
    }

    /// What a hit gives away.
    pub fn tell(&self) -> Tell {
        self.tell
    }

    /// How many shots a turn has.
    pub fn salvo(&self) -> Salvo {
        self.salvo
    }

    /// When the shots of a turn are answered.
    pub fn answering(&self) -> Answering {
        self.answering
    }

    /// Whether all the shots of a turn are called before any is answered.
    pub(crate) fn has_volleys(&self) -> bool {
        self.answering != Answering::Each
    }

    /// Whether the answers to a volley keep back which shot each belongs to.
    pub(crate) fn has_totals(&self) -> bool {
        self.answering == Answering::Totals
    }

    /// Whether the rules have both a salvo and another shot after a hit. The two do not go
    /// together, so no game has such rules.
    pub(crate) fn has_salvo_with_again(&self) -> bool {
        self.has_salvo() && self.again
    }

    pub(crate) fn has_salvo(&self) -> bool {
        self.salvo != Salvo::SINGLE
    }

    /// Whether both rules have the same board, fleet and touch rule, however the game is then
    /// played.
    pub(crate) fn has_layouts_of(&self, other: &Rules) -> bool {
        let layouts = |rules: &Rules| (rules.rows, rules.cols, rules.lengths, rules.touch);
        layouts(self) == layouts(other)
    }

    /// Whether `size`, `fleet`, `touch` and `again` describe the rules in full, as they do for any
    /// engine.
    pub(crate) fn is_basic(&self) -> bool {
        self.tell == Tell::Length && !self.has_salvo() && !self.has_volleys()
    }

    /// The length of the ship with this `number`. Ships are numbered from 1, longest first.
    pub(crate) fn length_of_ship(&self, number: u8) -> Option<usize> {
        self.fleet().nth(usize::from(number).checked_sub(1)?)
    }

    /// Each distinct length with the number of its ships, longest first.
    pub(crate) fn classes(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.lengths[..self.ships.into()]
            .chunk_by(u8::eq)
            .map(|run| (run[0].into(), run.len()))
    }

    pub(crate) fn longest(&self) -> usize {
        self.lengths[0].into()
    }

    pub(crate) fn area(&self) -> usize {
        self.rows() * self.cols()
    }

    /// How many cells the fleet covers.
    pub(crate) fn decks(&self) -> usize {
        self.fleet().sum()
    }

    pub(crate) fn has_singles(&self) -> bool {
        self.fleet().last() == Some(1)
    }

    /// Whether the ships, with the water that they keep between them, fill most of the board.
    pub(crate) fn is_crowded(&self) -> bool {
        let (taken, room) = match self.touch {
            Touch::Any => (self.decks(), self.area()),
            Touch::Corners => (2 * self.decks(), self.area()),
            // Each ship takes the water on two of its sides, which may lie beyond the edge.
            Touch::None => (
                2 * (self.decks() + self.fleet().len()),
                (self.rows() + 1) * (self.cols() + 1),
            ),
        };
        100 * taken > CROWDED_PERCENT * room
    }

    pub(crate) fn board(&self) -> Bitboard {
        Bitboard::rectangle(Cell::at(0, 0), self.last_cell())
    }

    /// The bottom right corner.
    pub(crate) fn last_cell(&self) -> Cell {
        Cell::at(self.rows() - 1, self.cols() - 1)
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        cell.row() < self.rows() && cell.col() < self.cols()
    }

    /// The position of `cell` in reading order.
    pub(crate) fn index(&self, cell: Cell) -> usize {
        cell.row() * self.cols() + cell.col()
    }

    /// Every way to lay one ship of `length` on the empty board.
    pub(crate) fn placements(&self, length: usize) -> impl Iterator<Item = Ship> + use<> {
        let board = self.board();
        Direction::distinct(length)
            .iter()
            .flat_map(move |&direction| {
                board
                    .starts(direction, length)
                    .cells()
                    .map(move |start| Ship::at(start, direction, length))
            })
    }

    /// Every way to lay one ship of the fleet on the empty board, longest first.
    pub(crate) fn all_placements(&self) -> impl Iterator<Item = Ship> + '_ {
        self.classes()
            .flat_map(|(length, _)| self.placements(length))
    }

    /// The board's limits in words, for messages about a cell outside them.
    pub(crate) fn extent(&self) -> String {
        let last = self.last_cell();
        format!(
            "rows are 0 to {} and columns 0 to {} (A1 to {last:#})",
            last.row(),
            last.col()
        )
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rules {
            rows, cols, touch, ..
        } = self;
        let fleet = join(self.fleet(), ",");
        let again = if self.again { "yes" } else { "no" };
        write!(
            f,
            "size {rows}x{cols} fleet {fleet} touch {touch} again {again}"
        )?;
        if self.tell != Tell::Length {
            write!(f, " tell {}", self.tell)?;
        }
        if self.has_salvo() {
            write!(f, " salvo {}", self.salvo)?;
        }
        if self.has_volleys() {
            write!(f, " answers {}", self.answering)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}

/// How far a shooter has come in its turn. Whoever says whose turn it is asks here.
///
/// Nothing of the shooter's own sinks while it shoots, so its ships `afloat` hold for a whole turn.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Turn {
    /// How many shots of the salvo have been used.
    fired: usize,
}

impl Turn {
    /// The shots left in the turn, without any that a hit may earn. `unshot` is how many cells are
    /// left to shoot at.
    pub fn shots_left(self, rules: &Rules, afloat: usize, unshot: usize) -> usize {
        let salvo = rules.salvo().shots(afloat);
        salvo.saturating_sub(self.fired).min(unshot)
    }

    /// The turn once a move has been answered, or `None` if the move has ended the turn.
    pub fn after_move(self, rules: &Rules, afloat: usize, has_struck: bool) -> Option<Turn> {
        if rules.again() && has_struck {
            return Some(self);
        }
        let fired = self.fired + 1;
        let goes_on = !rules.has_volleys() && fired < rules.salvo().shots(afloat);
        goes_on.then_some(Turn { fired })
    }
}
