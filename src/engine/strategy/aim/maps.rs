//! From the chance of each placement to chances and expectations for each cell.

use crate::engine::rules::{Class, Direction, Observations, Shape, Touch, zone_rows};
use crate::engine::solver::{Chunk, Grid, PlacementMap, Plane, Planes};
use crate::engine::strategy::logarithm::ln;

/// A chance within this of 0 or 1 differs from it only by rounding.
pub(crate) const ROUNDING: f64 = 1e-9;
/// Keeps divisions finite.
pub(super) const TINY: f64 = 1e-30;

/// The ships of one length that have not been hit.
pub(super) struct Unfound {
    pub length: usize,
    pub is_straight: bool,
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
    /// The part of `chance` that comes from cells which need no hit, as their ship has a head.
    pub bodies: Plane,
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
            bodies: grid.plane(),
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
            for class in seen.classes_to_strike() {
                chance += grid.cover(mass.of_class(class), x) * work.unshot.at(x);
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
        for class in seen.classes_to_strike() {
            let class = maps.add_class(class, mass.of_class(class), &mut work);
            if class.ships > ROUNDING {
                unfound.push(class);
            }
        }
        (maps, unfound)
    }

    /// Adds the ships of one class to the maps, and returns those of them that are unfound.
    #[inline(always)]
    fn add_class(&mut self, class: Class, mass: &Planes, work: &mut Workspace) -> Unfound {
        let (grid, length, poses) = (work.grid, class.length(), mass.poses());
        let mut unfound = Unfound {
            length,
            is_straight: class.shape.is_straight(),
            ships: 0.0,
            mass: grid.planes_for(poses),
            density: grid.plane(),
        };
        grid.reshape(&mut work.sinking, poses);
        grid.reshape(&mut work.surrounded, poses);
        let mut afloat = Chunk::ZERO;
        for (pose, shape) in poses.into_iter().enumerate() {
            for x in grid.chunks() {
                let mass = mass[pose].at(x).map(|mass| mass.max(0.0));
                let intact = grid.under(&work.unshot, shape, x);
                let to_sink = match shape.head() {
                    Some(head) => work.unshot.at(x + grid.offset(head)),
                    None => intact,
                };
                let is_unhit = intact.map(|decks| f64::from(decks == length as f64));
                let live_around = work.live_in_zone(&self.live, shape, x) - intact;
                afloat += mass * to_sink.map(|hits| f64::from(hits > 0.0));
                unfound.mass[pose].set(x, mass * is_unhit);
                work.sinking[pose].set(x, mass * to_sink.map(|hits| f64::from(hits == 1.0)));
                work.surrounded[pose].set(x, mass * live_around);
            }
        }
        for x in grid.chunks() {
            let density = grid.cover(&unfound.mass, x);
            unfound.density.set(x, density);
            self.unfound.add(x, density);
            self.singles.add(x, density * f64::from(length == 1));
            if class.shape.head().is_some() {
                let heads = grid.heads(&work.sinking, x);
                self.sinks.add(x, heads);
                self.bodies
                    .add(x, grid.cover(mass, x) * work.unshot.at(x) - heads);
            } else {
                self.sinks.add(x, grid.cover(&work.sinking, x));
            }
            self.surroundings
                .add(x, grid.cover(&work.surrounded, x) * work.unshot.at(x));
        }
        self.afloat += afloat.sum();
        unfound.ships = grid.total(&unfound.density) / length as f64;
        unfound
    }
}

impl Workspace {
    /// For each ship of this `shape` that starts from `x`, the `live` cells under and around it.
    #[inline(always)]
    fn live_in_zone(&self, live: &Plane, shape: Shape, x: usize) -> Chunk {
        let grid = &self.grid;
        if shape.is_straight() {
            let direction = if shape.height() == 1 {
                Direction::Across
            } else {
                Direction::Down
            };
            let step = grid.step(direction);
            return self.live_abreast[direction].ahead(x - step, step, shape.length() + 2);
        }
        let corner = x - grid.offset((1, 1));
        let mut sum = Chunk::ZERO;
        for (row, mut cols) in zone_rows(shape, Touch::None)
            .into_iter()
            .enumerate()
            .take(shape.height() + 2)
        {
            while cols != 0 {
                sum += live.at(corner + grid.offset((row, cols.trailing_zeros() as usize)));
                cols &= cols - 1;
            }
        }
        sum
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
