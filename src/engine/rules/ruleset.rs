//! The rules of a game, and the turns that follow from them.

use std::cmp::Reverse;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::iter::repeat_n;

use thiserror::Error;

use super::bitboard::Bitboard;
use super::cell::{Cell, Direction, MAX_SIDE};
use super::class::Class;
use super::keywords::{Answering, Salvo, Tell, Touch};
use super::shape::{Flip, Shape, kinds};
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
    /// Land that is no cell of the board.
    #[error("the land at {0} is off the board")]
    Land(Cell),
}

/// Two rules that do not go together, so that no game has both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub(crate) enum Conflict {
    #[error("a salvo cannot go with again yes; add again no")]
    SalvoWithAgain,
    #[error(
        "a ship with a head cannot go with tell hits, as nobody would know when the game is over; add tell sunk"
    )]
    HeadWithSilentSinkings,
}

/// A board, a fleet and how they are played. `{}` prints the keywords of `newgame`.
///
/// The numbers are within their limits; whether the fleet fits is decided when a game starts.
#[derive(Clone, Copy)]
pub struct Rules {
    rows: u8,
    cols: u8,
    land: Bitboard,
    /// The shape and the number of the ships of each class, longest first.
    classes: [(Shape, u8); MAX_SHIPS],
    class_count: u8,
    ships: u8,
    decks: u16,
    has_shapes: bool,
    has_heads: bool,
    mirror: bool,
    touch: Touch,
    again: bool,
    tell: Tell,
    salvo: Salvo,
    answering: Answering,
}

impl Rules {
    /// Rules with a fleet whose `classes` are in order, and within the limits.
    pub(super) const fn of_classes(rows: u8, cols: u8, classes: &[(Shape, u8)]) -> Rules {
        let mut rules = Rules {
            rows,
            cols,
            land: Bitboard::EMPTY,
            classes: [(Shape::line(Direction::Across, 1), 0); _],
            class_count: classes.len() as u8,
            ships: 0,
            decks: 0,
            has_shapes: false,
            has_heads: false,
            mirror: true,
            touch: Touch::Any,
            again: false,
            tell: Tell::Length,
            salvo: Salvo::SINGLE,
            answering: Answering::Each,
        };
        let mut index = 0;
        while index < classes.len() {
            let (shape, count) = classes[index];
            rules.classes[index] = (shape, count);
            rules.ships += count;
            rules.decks += count as u16 * shape.length() as u16;
            rules.has_shapes |= !shape.is_straight();
            rules.has_heads |= shape.head().is_some();
            index += 1;
        }
        rules
    }

    /// Rules in which ships may touch, every turn is one shot, and a sinking tells its length.
    ///
    /// # Errors
    /// If the board or the fleet is outside the limits: 26x26, and 50 ships.
    pub fn new(rows: usize, cols: usize, fleet: &[usize]) -> Result<Rules, RulesError> {
        let straight = |&length| Shape::straight(length).ok_or(RulesError::Length(length));
        let shapes: Vec<Shape> = fleet.iter().map(straight).collect::<Result<_, _>>()?;
        Rules::shaped(rows, cols, &shapes, true)
    }

    /// As [`new`](Rules::new), for ships of any shape. They may be turned, and if `mirror` is set,
    /// flipped.
    ///
    /// ```
    /// use dreadfish::{Rules, Shape};
    ///
    /// let tee: Shape = "xxx/.x.".parse()?;
    /// let rules = Rules::shaped(8, 8, &[tee, "xxx".parse()?], true)?;
    /// assert_eq!(rules.to_string(), "size 8x8 fleet xxx/.x.,3 touch any again no");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the board or the fleet is outside the limits.
    pub fn shaped(
        rows: usize,
        cols: usize,
        fleet: &[Shape],
        mirror: bool,
    ) -> Result<Rules, RulesError> {
        let in_range = |n: &usize| (1..=MAX_SIDE).contains(n);
        if !in_range(&rows) || !in_range(&cols) {
            return Err(RulesError::Size(rows, cols));
        }
        if !(1..=MAX_SHIPS).contains(&fleet.len()) {
            return Err(RulesError::ShipCount(fleet.len()));
        }
        // The order of the classes must not depend on how the fleet was written.
        let key = |shape: &Shape| {
            (
                Reverse(shape.length()),
                !shape.is_straight(),
                shape.poses(mirror)[0],
            )
        };
        let mut fleet = fleet.to_vec();
        fleet.sort_by_key(key);
        let class = |equals: &[Shape]| match equals[0].is_straight() {
            true => (equals[0].poses(mirror)[0], equals.len() as u8),
            false => (equals[0], equals.len() as u8),
        };
        let classes: Vec<_> = fleet.chunk_by(|a, b| key(a) == key(b)).map(class).collect();
        Ok(Rules {
            mirror,
            ..Rules::of_classes(rows as u8, cols as u8, &classes)
        })
    }

    /// The same rules with just this `land`. No ship lies there, and no shot falls there.
    ///
    /// # Errors
    /// If a cell is off the board.
    pub fn with_land(self, land: &[Cell]) -> Result<Rules, RulesError> {
        if let Some(&cell) = land.iter().find(|&&cell| !self.contains(cell)) {
            return Err(RulesError::Land(cell));
        }
        let land = land.iter().copied().collect();
        Ok(Rules { land, ..self })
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

    /// The number of cells of each ship, longest first.
    pub fn fleet(&self) -> impl ExactSizeIterator<Item = usize> + Clone + '_ {
        self.shapes().map(Shape::length)
    }

    /// The shape of each ship, in the order of [`fleet`](Rules::fleet).
    pub fn shapes(&self) -> impl ExactSizeIterator<Item = Shape> + Clone + '_ {
        let mut shapes = self
            .classes()
            .flat_map(|class| repeat_n(class.shape, class.count));
        // The range tells the iterator's length.
        (0..self.ships).map(move |_| shapes.next().expect("the classes hold every ship"))
    }

    /// Whether a ship may be flipped, as well as turned.
    pub fn mirror(&self) -> bool {
        self.mirror
    }

    /// The cells that are land, in reading order.
    pub fn land(&self) -> impl Iterator<Item = Cell> + use<> {
        self.land.cells()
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

    /// Why no game can be played under these rules, whatever the board.
    pub(crate) fn conflict(&self) -> Option<Conflict> {
        if self.has_salvo() && self.again {
            return Some(Conflict::SalvoWithAgain);
        }
        (self.has_heads && self.tell == Tell::Hits).then_some(Conflict::HeadWithSilentSinkings)
    }

    /// Whether some ship is not straight, or has a head.
    pub(crate) fn has_shapes(&self) -> bool {
        self.has_shapes
    }

    pub(crate) fn has_heads(&self) -> bool {
        self.has_heads
    }

    /// Whether every ship has a head, so that each hit is a body and each sinking a head.
    #[cfg(feature = "games")]
    pub(crate) fn has_only_heads(&self) -> bool {
        self.classes().all(|class| class.shape.head().is_some())
    }

    pub(crate) fn has_land(&self) -> bool {
        !self.land.is_empty()
    }

    pub(crate) fn has_salvo(&self) -> bool {
        self.salvo != Salvo::SINGLE
    }

    /// Whether both rules have the same board, fleet and touch rule, however the game is then
    /// played.
    pub(crate) fn has_layouts_of(&self, other: &Rules) -> bool {
        let outline = |rules: &Rules| {
            (
                rules.rows,
                rules.cols,
                rules.ships,
                rules.decks,
                rules.touch,
            )
        };
        let are_alike = |(one, other): (Class, Class)| {
            one.count == other.count
                && one.includes(other.shape)
                && one.poses().len() == other.poses().len()
        };
        outline(self) == outline(other)
            && self.land == other.land
            && self.classes().zip(other.classes()).all(are_alike)
    }

    /// Whether `size`, `fleet`, `touch` and `again` describe the rules in full, as they do for any
    /// engine.
    pub(crate) fn is_basic(&self) -> bool {
        let is_plain = !self.has_shapes && self.mirror && !self.has_land();
        is_plain && self.tell == Tell::Length && !self.has_salvo() && !self.has_volleys()
    }

    /// The length of the ship with this `number`. Ships are numbered from 1, longest first.
    pub(crate) fn length_of_ship(&self, number: u8) -> Option<usize> {
        self.class_of_ship(number).map(Class::length)
    }

    pub(crate) fn class_of_ship(&self, number: u8) -> Option<Class> {
        let mut ships = self
            .classes()
            .flat_map(|class| repeat_n(class, class.count));
        ships.nth(usize::from(number).checked_sub(1)?)
    }

    /// The class whose ships can lie as `shape` does.
    pub(crate) fn class_of(&self, shape: Shape) -> Option<Class> {
        self.classes().find(|class| class.includes(shape))
    }

    /// The number of the ship at `index` of a whole layout. Equal ships count in the order of the
    /// list.
    pub(crate) fn ship_number(&self, layout: &[Ship], index: usize) -> u8 {
        let class = self
            .class_of(layout[index].shape())
            .expect("the layout is the fleet's");
        let earlier: usize = self
            .classes()
            .take(class.index)
            .map(|class| class.count)
            .sum();
        let equal = layout[..=index]
            .iter()
            .filter(|ship| class.includes(ship.shape()));
        (earlier + equal.count()) as u8
    }

    /// The classes of equal ships, longest first.
    #[inline]
    pub(crate) fn classes(&self) -> impl DoubleEndedIterator<Item = Class> + Clone + '_ {
        let classes = self.classes[..self.class_count.into()].iter().enumerate();
        classes.map(|(index, &(shape, count))| Class {
            index,
            count: count.into(),
            shape,
            may_mirror: self.mirror,
        })
    }

    /// The most rows or columns that a ship spans.
    pub(crate) fn reach(&self) -> usize {
        self.classes()
            .fold(1, |reach, class| class.shape.extent().max(reach))
    }

    /// The number of cells, land included.
    pub(crate) fn area(&self) -> usize {
        self.rows() * self.cols()
    }

    /// The number of cells that can be shot at.
    pub(crate) fn targets(&self) -> usize {
        self.area() - self.land.count()
    }

    /// How many cells the fleet covers.
    pub(crate) fn decks(&self) -> usize {
        self.decks.into()
    }

    /// The fewest shots that sink the fleet.
    pub(crate) fn hits_to_win(&self) -> usize {
        self.classes()
            .map(|class| class.count * class.shape.hits_to_sink())
            .sum()
    }

    /// The cells that the fleet takes under `touch none`, and the cells that there are. Each ship
    /// takes the water on two of its sides, which may lie beyond the edge.
    pub(crate) fn cells_with_margins(&self) -> (usize, usize) {
        let taken = self
            .classes()
            .map(|class| class.count * class.shape.cells_with_margin());
        (taken.sum(), (self.rows() + 1) * (self.cols() + 1))
    }

    pub(crate) fn has_singles(&self) -> bool {
        self.classes()
            .next_back()
            .is_some_and(|class| class.length() == 1)
    }

    /// Whether the ships, with the water that they keep between them, fill most of the board.
    pub(crate) fn is_crowded(&self) -> bool {
        let (taken, room) = match self.touch {
            Touch::Any => (self.decks(), self.area()),
            Touch::Corners => (2 * self.decks(), self.area()),
            Touch::None => self.cells_with_margins(),
        };
        100 * taken > CROWDED_PERCENT * (room - self.land.count())
    }

    /// Every cell of the board, land included.
    pub(crate) fn board(&self) -> Bitboard {
        Bitboard::rectangle(Cell::at(0, 0), self.last_cell())
    }

    /// The cells on which a ship may lie.
    pub(crate) fn water(&self) -> Bitboard {
        self.board() - self.land
    }

    pub(crate) fn is_land(&self, cell: Cell) -> bool {
        self.land.contains(cell)
    }

    /// The flips that lay the board's outline on itself.
    pub(crate) fn flips(&self) -> impl Iterator<Item = Flip> + use<> {
        let is_square = self.rows == self.cols;
        Flip::all().filter(move |flip| is_square || !flip.rows_to_columns)
    }

    pub(crate) fn flipped_cell(&self, cell: Cell, flip: Flip) -> Cell {
        let (row, col) = flip.within((cell.row(), cell.col()), self.rows(), self.cols());
        Cell::at(row, col)
    }

    pub(crate) fn flipped_ship(&self, ship: Ship, flip: Flip) -> Ship {
        let [one, other] = [ship.start(), ship.end()].map(|corner| self.flipped_cell(corner, flip));
        let start = Cell::at(one.row().min(other.row()), one.col().min(other.col()));
        Ship::at(start, ship.shape().flipped(flip))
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

    /// Every ship of the fleet with this `length` that covers `cell`, on the largest board.
    pub(crate) fn ships_through(
        &self,
        cell: Cell,
        length: usize,
    ) -> impl Iterator<Item = Ship> + '_ {
        let classes = self.classes().filter(move |class| class.length() == length);
        classes.flat_map(move |class| class.through(cell))
    }

    /// Every way to lay one ship of a `class` on the empty board.
    pub(crate) fn placements(&self, class: Class) -> impl Iterator<Item = Ship> + use<> {
        let water = self.water();
        let posed = move |shape| {
            water
                .starts(shape)
                .cells()
                .map(move |start| Ship::at(start, shape))
        };
        class.poses().into_iter().flat_map(posed)
    }

    /// Every way to lay one ship of the fleet on the empty board, longest first.
    pub(crate) fn all_placements(&self) -> impl Iterator<Item = Ship> + '_ {
        self.classes().flat_map(|class| self.placements(class))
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

/// Rules are equal however their shapes were turned when they were drawn.
impl PartialEq for Rules {
    fn eq(&self, other: &Rules) -> bool {
        let play = |rules: &Rules| {
            (
                rules.mirror,
                rules.again,
                rules.tell,
                rules.salvo,
                rules.answering,
            )
        };
        play(self) == play(other) && self.has_layouts_of(other)
    }
}

impl Eq for Rules {}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (
            self.rows, self.cols, self.decks, self.touch, self.tell, self.salvo,
        )
            .hash(state);
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rules {
            rows, cols, touch, ..
        } = self;
        let fleet = kinds(self.shapes());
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
        if !self.mirror {
            f.write_str(" mirror no")?;
        }
        if self.has_land() {
            write!(f, " land {}", join(self.land(), ", "))?;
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
