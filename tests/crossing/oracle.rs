//! The rules of protocol.md, written apart from the engine and as plainly as can be.

use std::collections::BTreeSet;
use std::fmt;

pub type Cell = (usize, usize);

/// The rows of a ship as it lies, with `x` for a deck, `.` for a gap and `@` for the head.
type Drawing = Vec<Vec<char>>;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ship {
    start: Cell,
    drawing: Drawing,
    pub cells: Vec<Cell>,
    pub head: Option<Cell>,
}

#[derive(Clone)]
pub struct Rules {
    pub rows: usize,
    pub cols: usize,
    /// Longest first.
    pub fleet: &'static [&'static str],
    pub mirror: bool,
    pub land: &'static [Cell],
    pub touch: &'static str,
    pub tell: &'static str,
    pub answers: &'static str,
}

/// The drawing of a length or of a shape.
fn drawing_of(kind: &str) -> Drawing {
    match kind.parse() {
        Ok(length) => vec![vec!['x'; length]],
        Err(_) => kind.split('/').map(|row| row.chars().collect()).collect(),
    }
}

fn turned(drawing: &Drawing) -> Drawing {
    let column = |col| {
        drawing
            .iter()
            .rev()
            .map(|row: &Vec<char>| row[col])
            .collect()
    };
    (0..drawing[0].len()).map(column).collect()
}

impl Ship {
    fn new(start: Cell, drawing: Drawing) -> Ship {
        let mut ship = Ship {
            start,
            drawing: drawing.clone(),
            cells: Vec::new(),
            head: None,
        };
        for (row, marks) in (start.0..).zip(drawing) {
            for (col, mark) in (start.1..).zip(marks).filter(|&(_, mark)| mark != '.') {
                ship.cells.push((row, col));
                if mark == '@' {
                    ship.head = Some((row, col));
                }
            }
        }
        ship
    }

    /// The cells that must be hit to sink it.
    pub fn vital_cells(&self) -> Vec<Cell> {
        self.head.map_or(self.cells.clone(), |head| vec![head])
    }

    fn is_straight(&self) -> bool {
        let is_thin = self.drawing.len() == 1 || self.drawing[0].len() == 1;
        is_thin && self.drawing.concat().iter().all(|&mark| mark == 'x')
    }

    fn place(&self) -> String {
        let rows: Vec<String> = self.drawing.iter().map(String::from_iter).collect();
        let way = match (self.is_straight(), rows.len()) {
            (true, 1) => "h".into(),
            (true, _) => "v".into(),
            (false, _) => rows.join("/"),
        };
        format!("{} {} {way}", self.start.0, self.start.1)
    }

    /// From a list such as `0 0 h 5, 2 3 xx/x.`.
    pub fn read_all(text: &str) -> Vec<Ship> {
        let read = |text: &str| {
            let words: Vec<&str> = text.split_whitespace().collect();
            let drawing = match words[2] {
                "h" => drawing_of(words[3]),
                "v" => turned(&drawing_of(words[3])),
                shape => drawing_of(shape),
            };
            Ship::new(
                (words[0].parse().unwrap(), words[1].parse().unwrap()),
                drawing,
            )
        };
        text.split(',').map(read).collect()
    }
}

impl fmt::Display for Ship {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_straight() {
            true => write!(f, "{} {}", self.place(), self.cells.len()),
            false => f.write_str(&self.place()),
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.mirror {
            f.write_str("mirror no ")?;
        }
        for (index, (row, col)) in self.land.iter().enumerate() {
            write!(f, "{} {row} {col} ", if index == 0 { "land" } else { "," })?;
        }
        let salvo = if self.answers == "each" {
            "1"
        } else {
            "afloat"
        };
        write!(
            f,
            "size {}x{} fleet {} ",
            self.rows,
            self.cols,
            self.fleet.join(",")
        )?;
        write!(
            f,
            "touch {} tell {} salvo {salvo} answers {}",
            self.touch, self.tell, self.answers
        )
    }
}

impl Rules {
    pub fn cells(&self) -> Vec<Cell> {
        let cell = |at| (at / self.cols, at % self.cols);
        (0..self.rows * self.cols).map(cell).collect()
    }

    pub fn water(&self) -> Vec<Cell> {
        let cells = self.cells().into_iter();
        cells.filter(|cell| !self.land.contains(cell)).collect()
    }

    pub fn has_heads(&self) -> bool {
        self.fleet.concat().contains('@')
    }

    /// Every way in which a ship of that `kind` may lie.
    fn drawings(&self, kind: &str) -> BTreeSet<Drawing> {
        let mut drawing = drawing_of(kind);
        let mut drawings = BTreeSet::new();
        for _ in 0..4 {
            drawing = turned(&drawing);
            drawings.insert(drawing.clone());
            if self.mirror {
                drawings.insert(drawing.iter().rev().cloned().collect());
            }
        }
        drawings
    }

    /// Every place for a ship of that `kind` beside the `others`.
    pub fn places(&self, kind: &str, others: &[Ship]) -> Vec<Ship> {
        let mut ships = Vec::new();
        for start in self.cells() {
            ships.extend(
                self.drawings(kind)
                    .into_iter()
                    .map(|drawing| Ship::new(start, drawing)),
            );
        }
        ships.retain(|ship| self.allows(ship, others));
        ships
    }

    fn allows(&self, ship: &Ship, others: &[Ship]) -> bool {
        let are_too_close = |one: Cell, other: Cell| {
            let (down, across) = (one.0.abs_diff(other.0), one.1.abs_diff(other.1));
            match self.touch {
                "any" => down + across == 0,
                "corners" => down + across <= 1,
                _ => down.max(across) <= 1,
            }
        };
        let is_free = |&cell: &Cell| {
            let mut taken = others.iter().flat_map(|other| &other.cells);
            let is_water = cell.0 < self.rows && cell.1 < self.cols && !self.land.contains(&cell);
            is_water && !taken.any(|&deck| are_too_close(cell, deck))
        };
        ship.cells.iter().all(is_free)
    }

    pub fn is_whole_fleet(&self, ships: &[Ship]) -> bool {
        let is_right = |at: usize| {
            self.drawings(self.fleet[at]).contains(&ships[at].drawing)
                && self.allows(&ships[at], &ships[..at])
        };
        ships.len() == self.fleet.len() && (0..ships.len()).all(is_right)
    }

    /// Ships of equal length are interchangeable unless they have names.
    pub fn all_layouts(&self) -> Vec<Vec<Ship>> {
        let mut layouts = vec![Vec::<Ship>::new()];
        for kind in self.fleet {
            let places = self.places(kind, &[]);
            let mut longer = Vec::new();
            for layout in &layouts {
                let twin = layout
                    .last()
                    .filter(|last| places.contains(last) && self.tell != "name");
                let is_new =
                    |ship: &&Ship| twin.is_none_or(|twin| twin < ship) && self.allows(ship, layout);
                let with = |ship: &Ship| layout.iter().chain([ship]).cloned().collect();
                longer.extend(places.iter().filter(is_new).map(with));
            }
            layouts = longer;
        }
        layouts
    }

    /// What a defender with that `fleet` says to each of the `volleys`. Totals come sorted as text.
    pub fn answers(
        &self,
        fleet: &[Ship],
        volleys: &[Vec<Cell>],
    ) -> impl Iterator<Item = Vec<String>> {
        let mut hits = vec![0; fleet.len()];
        let mut answer = move |cell: &Cell| {
            let Some(index) = fleet.iter().position(|ship| ship.cells.contains(cell)) else {
                return "miss".into();
            };
            let ship = &fleet[index];
            let length = ship.cells.len();
            hits[index] += 1;
            let sinks = ship
                .head
                .map_or(hits[index] == length, |head| head == *cell);
            match (self.tell, sinks) {
                ("name", false) => format!("hit ship {}", index + 1),
                ("name", true) => format!("sunk {length} ship {}", index + 1),
                ("hits", _) | (_, false) => "hit".into(),
                ("sunk", true) => "sunk".into(),
                ("wreck", true) => format!("sunk {length} at {}", ship.place()),
                _ => format!("sunk {length}"),
            }
        };
        volleys
            .iter()
            .map(move |cells| self.as_told(cells.iter().map(&mut answer).collect()))
    }

    pub fn as_told(&self, mut answers: Vec<String>) -> Vec<String> {
        if self.answers == "totals" {
            answers.sort();
        }
        answers
    }
}

pub fn has_sunk(fleet: &[Ship], volleys: &[Vec<Cell>]) -> bool {
    let shot = volleys.concat();
    fleet
        .iter()
        .flat_map(Ship::vital_cells)
        .all(|deck| shot.contains(&deck))
}
