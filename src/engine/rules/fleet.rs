use std::fmt;
use std::iter::repeat_n;

use thiserror::Error;

use super::cell::{Cell, Notation};
use super::class::Class;
use super::keywords::Touch;
use super::ruleset::Rules;
use super::shape::{Shape, kinds};
use super::ship::Ship;

/// Some or all of a player's ships, lying legally.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fleet {
    rules: Rules,
    ships: Vec<Ship>,
}

impl Fleet {
    pub fn empty(rules: Rules) -> Fleet {
        Fleet {
            rules,
            ships: Vec::new(),
        }
    }

    /// A whole fleet, checked.
    pub fn complete(rules: Rules, ships: &[Ship]) -> Result<Fleet, FleetError> {
        let fleet = Fleet::empty(rules).with(ships)?;
        fleet.check_complete()?;
        Ok(fleet)
    }

    /// This fleet with `ships` added.
    pub fn with(&self, ships: &[Ship]) -> Result<Fleet, FleetError> {
        let mut fleet = self.clone();
        for &ship in ships {
            fleet.add(ship)?;
        }
        Ok(fleet)
    }

    fn add(&mut self, ship: Ship) -> Result<(), FleetError> {
        let rules = &self.rules;
        let is_wanted = |class| self.lack_of(class) > 0;
        if !rules.class_of(ship.shape()).is_some_and(is_wanted) {
            let missing = self.missing();
            return Err(FleetError::NotInFleet { ship, missing });
        }
        if !rules.contains(ship.end()) {
            let rules = Box::new(*rules);
            return Err(FleetError::OffBoard { ship, rules });
        }
        if let Some(land) = ship.cells().find(|&cell| rules.is_land(cell)) {
            return Err(FleetError::OnLand { ship, land });
        }
        if let Some(other) = self.in_the_way_of(ship, Touch::Any) {
            return Err(FleetError::Overlaps { ship, other });
        }
        let touch = rules.touch();
        if let Some(other) = self.in_the_way_of(ship, touch) {
            return Err(FleetError::Touches { ship, other, touch });
        }
        self.ships.push(ship);
        Ok(())
    }

    fn in_the_way_of(&self, ship: Ship, touch: Touch) -> Option<Ship> {
        self.ships
            .iter()
            .copied()
            .find(|&other| ship.clashes(other, touch))
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn ships(&self) -> &[Ship] {
        &self.ships
    }

    /// Moves the ship at the index `ghost` away from the `shots`, if it can.
    #[cfg(feature = "games")]
    pub(super) fn dodge(&mut self, ghost: usize, shots: super::Bitboard) {
        super::sinking::dodge(&mut self.ships, ghost, shots, &self.rules);
    }

    pub fn is_complete(&self) -> bool {
        self.ships.len() == self.rules.fleet().len()
    }

    pub fn check_complete(&self) -> Result<(), FleetError> {
        if self.is_complete() {
            Ok(())
        } else {
            Err(FleetError::Incomplete {
                missing: self.missing(),
            })
        }
    }

    /// How many ships of a `class` have yet to be placed.
    pub fn lack_of(&self, class: Class) -> usize {
        let placed = self
            .ships
            .iter()
            .filter(|ship| class.includes(ship.shape()));
        class.count - placed.count()
    }

    /// The ships still to be placed, longest first.
    pub fn missing(&self) -> Vec<Shape> {
        let of_class = |class: Class| repeat_n(class.shape, self.lack_of(class));
        self.rules.classes().flat_map(of_class).collect()
    }
}

/// Why ships do not make a fleet. Its message never says where `other` lies, which may be a secret.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum FleetError {
    OffBoard {
        ship: Ship,
        rules: Box<Rules>,
    },
    OnLand {
        ship: Ship,
        land: Cell,
    },
    NotInFleet {
        ship: Ship,
        missing: Vec<Shape>,
    },
    Overlaps {
        ship: Ship,
        other: Ship,
    },
    Touches {
        ship: Ship,
        other: Ship,
        touch: Touch,
    },
    Incomplete {
        missing: Vec<Shape>,
    },
}

impl fmt::Display for FleetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let notation = Notation::of(f);
        let left_to_place = |missing: &[Shape]| {
            let are_straight = missing.iter().all(|shape| shape.is_straight());
            let what = if are_straight { "lengths" } else { "ships" };
            match missing {
                [] => format!("{what} left to place: none"),
                _ => format!("{what} left to place: {}", kinds(missing.iter().copied())),
            }
        };
        match self {
            FleetError::OnLand { ship, land } => {
                write!(
                    f,
                    "{} lies on the land at {}",
                    notation.show(ship),
                    notation.show(land)
                )
            }
            FleetError::OffBoard { ship, rules } => {
                write!(
                    f,
                    "{} leaves the board; {}",
                    notation.show(ship),
                    rules.extent()
                )
            }
            FleetError::NotInFleet { ship, missing } => {
                write!(
                    f,
                    "{} is not in the fleet; {}",
                    notation.show(ship),
                    left_to_place(missing)
                )
            }
            FleetError::Overlaps { ship, other } => {
                write!(
                    f,
                    "{} overlaps a ship of length {}",
                    notation.show(ship),
                    other.length()
                )
            }
            FleetError::Touches { ship, other, touch } => write!(
                f,
                "{} touches a ship of length {}, which touch {touch} forbids",
                notation.show(ship),
                other.length()
            ),
            FleetError::Incomplete { missing } => {
                write!(f, "the fleet is not complete; {}", left_to_place(missing))
            }
        }
    }
}
