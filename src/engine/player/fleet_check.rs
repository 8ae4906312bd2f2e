//! A look at a fleet that someone is still arranging.

use super::engine::Engine;
use super::error::{Cause, Error};
use crate::engine::rules::{Fleet, MAX_SHIPS, Rules, RulesError, Shape, Ship, Touch};
use crate::engine::solver::{Budget, OutOfBudget, PROOF_STEPS, Problem, find_layout};
use crate::engine::text::named_enum;

/// What [`Engine::check_fleet`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FleetCheck {
    /// What can be done with the ships.
    pub verdict: FleetVerdict,
    /// Everything that is wrong with the ships.
    pub flaws: Vec<Flaw>,
    /// The lengths that have yet to be placed, longest first.
    pub missing: Vec<usize>,
    /// The shapes of those ships, in the same order.
    pub missing_shapes: Vec<Shape>,
}

named_enum! {
    /// What can be done with some ships.
    #[non_exhaustive]
    pub enum FleetVerdict {
        /// The ships are a whole fleet.
        Complete = "complete",
        /// The missing ships can be added.
        Partial = "partial",
        /// The ships are legal, but leave no room for the missing ships.
        NoRoom = "noroom",
        /// The ships are legal, and a bounded search could not tell whether the rest fit.
        Undecided = "undecided",
        /// The ships have flaws.
        Illegal = "illegal",
    }
}

/// One thing that is wrong with a ship, or with two.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flaw {
    /// What is wrong.
    pub kind: FlawKind,
    /// The ship, or the two that clash.
    pub ships: Vec<Ship>,
}

named_enum! {
    /// What can be wrong with a ship.
    #[non_exhaustive]
    pub enum FlawKind {
        /// The ship leaves the board.
        OffBoard = "offboard",
        /// The fleet has no ship of this length, or no more of them.
        Surplus = "surplus",
        /// Two ships share a cell.
        Overlap = "overlap",
        /// Two ships lie closer than the touch rule allows.
        Touch = "touch",
        /// The ship lies on land.
        Land = "land",
    }
}

impl Engine {
    /// Judges anyone's `ships` by the rules in force. It places nothing.
    ///
    /// # Errors
    /// If there are more ships than any fleet has.
    pub fn check_fleet(&self, ships: &[Ship]) -> Result<FleetCheck, Error> {
        if ships.len() > MAX_SHIPS {
            return Err(Cause::Rules(RulesError::ShipCount(ships.len())).into());
        }
        let mut missing: Vec<Shape> = self.rules.shapes().collect();
        let mut flaws = Vec::new();
        for (index, &ship) in ships.iter().enumerate() {
            let of_ship = |kind| Flaw {
                kind,
                ships: vec![ship],
            };
            let drawn = self.rules.class_of(ship.shape()).map(|class| class.shape);
            match missing.iter().position(|&shape| Some(shape) == drawn) {
                Some(place) => drop(missing.remove(place)),
                None => flaws.push(of_ship(FlawKind::Surplus)),
            }
            if !self.rules.contains(ship.end()) {
                flaws.push(of_ship(FlawKind::OffBoard));
            }
            if ship.cells().any(|cell| self.rules.is_land(cell)) {
                flaws.push(of_ship(FlawKind::Land));
            }
            let earlier = ships[..index].iter();
            flaws.extend(earlier.filter_map(|&other| clash(other, ship, &self.rules)));
        }
        Ok(FleetCheck {
            verdict: self.verdict_on(ships),
            flaws,
            missing: missing.iter().map(|shape| shape.length()).collect(),
            missing_shapes: missing,
        })
    }

    fn verdict_on(&self, ships: &[Ship]) -> FleetVerdict {
        let Ok(fleet) = Fleet::empty(self.rules).with(ships) else {
            return FleetVerdict::Illegal;
        };
        if fleet.is_complete() {
            return FleetVerdict::Complete;
        }
        let budget = &mut Budget::new(PROOF_STEPS);
        match find_layout(&Problem::completing(&fleet), &self.any_layout, budget) {
            Ok(Some(_)) => FleetVerdict::Partial,
            Ok(None) => FleetVerdict::NoRoom,
            Err(OutOfBudget) => FleetVerdict::Undecided,
        }
    }
}

fn clash(one: Ship, other: Ship, rules: &Rules) -> Option<Flaw> {
    let kind = if one.clashes(other, Touch::Any) {
        FlawKind::Overlap
    } else {
        FlawKind::Touch
    };
    let ships = vec![one, other];
    one.clashes(other, rules.touch())
        .then_some(Flaw { kind, ships })
}
