//! The rules of protocol.md, written apart from the engine and as plainly as can be.

use std::fmt;

pub type Cell = (usize, usize);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ship {
    pub length: usize,
    start: Cell,
    is_down: bool,
}

#[derive(Clone)]
pub struct Rules {
    pub rows: usize,
    pub cols: usize,
    /// Longest first.
    pub fleet: &'static [usize],
    pub touch: &'static str,
    pub tell: &'static str,
    pub answers: &'static str,
}

impl Ship {
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let (row, col) = self.start;
        let step = move |by| {
            if self.is_down {
                (row + by, col)
            } else {
                (row, col + by)
            }
        };
        (0..self.length).map(step)
    }

    fn place(self) -> String {
        let way = if self.is_down { 'v' } else { 'h' };
        format!("{} {} {way}", self.start.0, self.start.1)
    }

    /// From a list such as `0 0 h 5, 2 3 v 4`.
    pub fn read_all(text: &str) -> Vec<Ship> {
        let read = |text: &str| {
            let words: Vec<&str> = text.split_whitespace().collect();
            let number = |at: usize| words[at].parse().unwrap();
            Ship {
                length: number(3),
                start: (number(0), number(1)),
                is_down: words[2] == "v",
            }
        };
        text.split(',').map(read).collect()
    }
}

impl fmt::Display for Ship {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.place(), self.length)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lengths: Vec<String> = self.fleet.iter().map(usize::to_string).collect();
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
            lengths.join(",")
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

    /// Every place for a ship of that `length` beside the `others`.
    pub fn places(&self, length: usize, others: &[Ship]) -> Vec<Ship> {
        let both_ways = |start| {
            [false, true].map(|is_down| Ship {
                length,
                start,
                is_down,
            })
        };
        let ships = self.cells().into_iter().flat_map(both_ways);
        ships.filter(|&ship| self.allows(ship, others)).collect()
    }

    fn allows(&self, ship: Ship, others: &[Ship]) -> bool {
        let are_too_close = |one: Cell, other: Cell| {
            let (down, across) = (one.0.abs_diff(other.0), one.1.abs_diff(other.1));
            match self.touch {
                "any" => down + across == 0,
                "corners" => down + across <= 1,
                _ => down.max(across) <= 1,
            }
        };
        let is_free = |cell: Cell| {
            let mut taken = others.iter().flat_map(|other| other.cells());
            cell.0 < self.rows && cell.1 < self.cols && !taken.any(|deck| are_too_close(cell, deck))
        };
        (ship.length > 1 || !ship.is_down) && ship.cells().all(is_free)
    }

    pub fn is_whole_fleet(&self, ships: &[Ship]) -> bool {
        ships.iter().map(|ship| &ship.length).eq(self.fleet)
            && (0..ships.len()).all(|at| self.allows(ships[at], &ships[..at]))
    }

    /// Ships of equal length are interchangeable unless they have names.
    pub fn all_layouts(&self) -> Vec<Vec<Ship>> {
        let mut layouts = vec![Vec::<Ship>::new()];
        for &length in self.fleet {
            let mut longer = Vec::new();
            for layout in &layouts {
                let twin = layout
                    .last()
                    .filter(|last| last.length == length && self.tell != "name");
                let places = self.places(length, layout).into_iter();
                let new = places.filter(|ship| twin.is_none_or(|twin| twin < ship));
                longer.extend(new.map(|ship| [&layout[..], &[ship]].concat()));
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
            let Some(index) = fleet
                .iter()
                .position(|ship| ship.cells().any(|deck| deck == *cell))
            else {
                return "miss".into();
            };
            let ship = fleet[index];
            hits[index] += 1;
            match (self.tell, hits[index] == ship.length) {
                ("name", false) => format!("hit ship {}", index + 1),
                ("name", true) => format!("sunk {} ship {}", ship.length, index + 1),
                ("hits", _) | (_, false) => "hit".into(),
                ("sunk", true) => "sunk".into(),
                ("wreck", true) => format!("sunk {} at {}", ship.length, ship.place()),
                _ => format!("sunk {}", ship.length),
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
        .flat_map(|ship| ship.cells())
        .all(|deck| shot.contains(&deck))
}
