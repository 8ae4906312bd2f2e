//! From the chance of each placement to chances and expectations for each cell.

use crate::engine::rules::{Direction, Observations};
use crate::engine::solver::{Chunk, Grid, PlacementMap, Plane, Planes};
use crate::engine::strategy::logarithm::ln;

/// A chance within this of 0 or 1 differs from it only by rounding.
pub(crate) const ROUNDING: f64 = 1e-9;
/// Keeps divisions finite.
pub(super) const TINY: f64 = 1e-30;

/// The ships of one length that have not been hit.
pub(super) struct Unfound {
    pub length: usize,
    /// How many such ships are to be expected.
    pub ships: f64,
    pub mass: Planes,
    /// The chance that such a ship lies on each cell.
    pub density: Plane,
}

pub(super) struct Maps {
    pub chance: Plane,
    /// One where a ship may still be found.
    pub live: Plane,
    /// The part of `chance` that comes from ships not yet hit.
    pub unfound: Plane,
    /// The part of `chance` that comes from ships of one cell.
    pub singles: Plane,
    /// The chance that a shot sinks a ship.
    pub sinks: Plane,
    /// The live cells around the ship that lies here, times the chance that one does.
    pub surroundings: Plane,
    /// The expected number of ships afloat.
    pub afloat: f64,
}

/// What [`Maps::add_class`] needs for every class, and its scratch space.
struct Workspace {
    grid: Grid,
    /// One on each unshot cell.
    unshot: Plane,
    /// For ships in each direction, the live cells among a cell and the two beside it.
    live_abreast: Planes,
    sinking: Planes,
    surrounded: Planes,
}

impl Maps {
    /// The maps of a position, and its unfound ships from the longest down.
    #[inline(always)]
    pub fn new(seen: &Observations, mass: &PlacementMap) -> (Maps, Vec<Unfound>) {
        let grid = mass.grid();
        let mut maps = Maps {
            chance: grid.plane(),
            live: grid.plane(),
            unfound: grid.plane(),
            singles: grid.plane(),
            sinks: grid.plane(),
            surroundings: grid.plane(),
            afloat: 0.0,
        };
        let mut work = Workspace {
            grid,
            unshot: grid.plane(),
            live_abreast: grid.planes(),
            sinking: grid.planes(),
            surrounded: grid.planes(),
        };
        for cell in seen.unshot().cells() {
            work.unshot[grid.index(cell)] = 1.0;
        }
        for x in grid.chunks() {
            let mut chance = Chunk::ZERO;
            for (length, _) in seen.afloat_classes() {
                chance += grid.cover(mass.of_length(length), length, x) * work.unshot.at(x);
            }
            maps.chance
                .set(x, chance.map(|chance| chance.clamp(0.0, 1.0)));
            maps.live
                .set(x, chance.map(|chance| f64::from(chance > ROUNDING)));
        }
        for direction in Direction::BOTH {
            let aside = grid.step(direction.turned());
            for x in grid.chunks() {
                work.live_abreast[direction].set(x, maps.live.ahead(x - aside, aside, 3));
            }
        }

        let mut unfound = Vec::new();
        for (length, _) in seen.afloat_classes() {
            let class = maps.add_class(length, mass.of_length(length), &mut work);
            if class.ships > ROUNDING {
                unfound.push(class);
            }
        }
        (maps, unfound)
    }

    /// Adds the ships of one length to the maps, and returns those of them that are unfound.
    #[inline(always)]
    fn add_class(&mut self, length: usize, mass: &Planes, work: &mut Workspace) -> Unfound {
        let grid = work.grid;
        let mut class = Unfound {
            length,
            ships: 0.0,
            mass: grid.planes(),
            density: grid.plane(),
        };
        let mut afloat = Chunk::ZERO;
        for direction in Direction::BOTH {
            let step = grid.step(direction);
            for x in grid.chunks() {
                let mass = mass[direction].at(x).map(|mass| mass.max(0.0));
                let intact = work.unshot.ahead(x, step, length);
                let is_unhit = intact.map(|decks| f64::from(decks == length as f64));
                let has_one_deck_left = intact.map(|decks| f64::from(decks == 1.0));
                let live_around =
                    work.live_abreast[direction].ahead(x - step, step, length + 2) - intact;
                afloat += mass * intact.map(|decks| f64::from(decks > 0.0));
                class.mass[direction].set(x, mass * is_unhit);
                work.sinking[direction].set(x, mass * has_one_deck_left);
                work.surrounded[direction].set(x, mass * live_around);
            }
        }
        for x in grid.chunks() {
            let density = grid.cover(&class.mass, length, x);
            class.density.set(x, density);
            self.unfound.add(x, density);
            self.singles.add(x, density * f64::from(length == 1));
            self.sinks.add(x, grid.cover(&work.sinking, length, x));
            self.surroundings.add(
                x,
                grid.cover(&work.surrounded, length, x) * work.unshot.at(x),
            );
        }
        self.afloat += afloat.sum();
        class.ships = grid.total(&class.density) / length as f64;
        class
    }
}

/// What an outcome adds to the entropy.
pub(crate) fn doubt(chance: f64) -> f64 {
    if chance > ROUNDING {
        -chance * ln(chance)
    } else {
        0.0
    }
}
