//! Counts any number of ships under any touch rule. Each ship is kept clear of each other ship as
//! if the rest were not there. That is exact for two ships and a first-order estimate for more.

use super::free_ships::FreeShips;
use crate::engine::rules::{Direction, MAX_SHIPS, MAX_SIDE, Shape, Touch, zone_rows};
use crate::engine::solver::numbers::{Chunk, Grid, Plane, Planes};

/// Chances below this are what rounding leaves of zero.
const NOISE: f64 = 1e-12;

/// A number for each class.
type ByClass = [f64; MAX_SHIPS];

/// Corrections for three or more ships that may not touch, whose zones fill much of the board.
/// `cargo test --lib crowding -- --nocapture` compares these values with their neighbours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Crowding {
    /// How far the rivals move toward the first round's answer for a second round. All the way
    /// overshoots.
    pub step: f64,
    /// Rivals also keep clear of each other, so their clashes add up faster than independent ones.
    pub exclusion: f64,
}

pub(crate) const CROWDING: Crowding = Crowding {
    step: 0.35,
    exclusion: 0.4,
};

/// Scratch space for a pairwise count.
pub(super) struct Pairwise {
    pub crowding: Crowding,
    /// Where one ship of each class lies.
    sites: Vec<Sites>,
    zones: ZoneSlices,
    /// Each pose of a rival, with an offset at which it clashes with the ship in hand.
    offsets: Vec<(usize, isize)>,
}

/// How much of one rival a ship's zone meets, slice by slice along the ship.
struct ZoneSlices {
    /// The slice before the ship's first cell.
    head: Plane,
    /// The slice along each of the ship's cells but the last.
    body: Plane,
    /// The slice from the ship's last cell on.
    tail: Plane,
    /// How much of the rival lies in the three cells across a ship's direction.
    crosswise: Plane,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Round {
    /// The rivals lie by their weights alone.
    First,
    /// The rivals have moved toward where the first round found them.
    Second,
}

impl Pairwise {
    pub fn new(grid: &Grid) -> Pairwise {
        Pairwise {
            crowding: CROWDING,
            sites: Vec::new(),
            offsets: Vec::new(),
            zones: ZoneSlices {
                head: grid.plane(),
                body: grid.plane(),
                tail: grid.plane(),
                crosswise: grid.plane(),
            },
        }
    }

    #[cold]
    fn add_class(&mut self, grid: &Grid) {
        self.sites.push(Sites::new(grid));
    }

    /// Fills each class's `mass` and returns the total, ships of one class being told apart.
    #[inline(always)]
    pub fn count(&mut self, grid: &Grid, classes: &mut [FreeShips], touch: Touch) -> f64 {
        while self.sites.len() < classes.len() {
            self.add_class(grid);
        }
        let mut total = 1.0;
        let mut alone: ByClass = [0.0; _];
        for (class, alone) in classes.iter().zip(&mut alone) {
            *alone = grid.total_of_all(&class.weights);
            total *= power(*alone, class.count);
        }

        let ships: usize = classes.iter().map(|class| class.count).sum();
        let is_crowded = touch != Touch::Any && ships > 2;
        let rounds: &[Round] = if is_crowded {
            &[Round::First, Round::Second]
        } else {
            &[Round::First]
        };
        let exclusion = if is_crowded {
            self.crowding.exclusion
        } else {
            0.0
        };
        for &round in rounds {
            if self.place_rivals(grid, classes, round).is_none() {
                return 0.0;
            }
            for rival in 0..classes.len() {
                let clear_weight = self.keep_clear(grid, classes, rival, touch, exclusion);
                if round == Round::First {
                    total *= chance_of_no_clash(classes, rival, &clear_weight, &alone);
                }
            }
        }

        for class in classes {
            let found = grid.total_of_all(&class.mass);
            if found == 0.0 {
                return 0.0;
            }
            for (_, mass) in class.mass.iter_mut() {
                grid.scale(mass, total / found);
            }
        }
        total
    }

    /// Fills `sites`, and starts each `mass` afresh. `None` if a class has nowhere to lie.
    #[inline(always)]
    fn place_rivals(&mut self, grid: &Grid, classes: &mut [FreeShips], round: Round) -> Option<()> {
        let has_shapes = classes.iter().any(|class| !class.is_straight);
        for (class, sites) in classes.iter_mut().zip(&mut self.sites) {
            let (placements, step) = match round {
                Round::First => (&class.weights, 1.0),
                Round::Second => (&class.mass, self.crowding.step),
            };
            let found = grid.total_of_all(placements);
            if found == 0.0 {
                return None;
            }
            if class.is_straight {
                sites.scale(grid, 1.0 - step);
                sites.spread(grid, placements, class.length, step / found);
            }
            if has_shapes {
                grid.reshape(&mut sites.starts, placements.poses());
                for (_, starts) in sites.starts.iter_mut() {
                    grid.scale(starts, 1.0 - step);
                }
                grid.add_scaled(&mut sites.starts, placements, step / found);
            }
            for ((_, mass), (_, weights)) in class.mass.iter_mut().zip(class.weights.iter()) {
                for x in grid.chunks() {
                    mass.set(x, weights.at(x));
                }
            }
        }
        Some(())
    }

    /// Scales every placement's mass by its chance to miss the ships of class `rival`. Returns, for
    /// each class, the weight of its placements that miss one such ship.
    #[inline(always)]
    fn keep_clear(
        &mut self,
        grid: &Grid,
        classes: &mut [FreeShips],
        rival: usize,
        touch: Touch,
        exclusion: f64,
    ) -> ByClass {
        let (all_rivals, is_straight) = (classes[rival].count, classes[rival].is_straight);
        let rivals_of = |index| all_rivals - usize::from(index == rival);
        let Pairwise {
            sites,
            zones,
            offsets,
            ..
        } = self;
        let mut clear_weight = [0.0; _];
        // Two straight ships meet in a run of cells, which makes for a fast path.
        for direction in Direction::BOTH.into_iter().filter(|_| is_straight) {
            zones.fill(grid, &sites[rival], direction, touch);
            for (index, class) in classes.iter_mut().enumerate() {
                let length = class.length;
                if !class.is_straight || length == 1 && direction == Direction::Down {
                    continue;
                }
                clear_weight[index] += class.keep_clear(
                    grid,
                    direction.into(),
                    rivals_of(index),
                    exclusion,
                    #[inline(always)]
                    |x| zones.clash(x, grid.step(direction), length),
                );
            }
        }
        let starts = &sites[rival].starts;
        for (index, class) in classes.iter_mut().enumerate() {
            if is_straight && class.is_straight || rivals_of(index) == 0 {
                continue;
            }
            for (pose, shape) in class.weights.poses().into_iter().enumerate() {
                list_clashes(offsets, grid, shape, &starts.poses(), touch);
                clear_weight[index] += class.keep_clear(
                    grid,
                    pose,
                    rivals_of(index),
                    exclusion,
                    #[inline(always)]
                    |x| {
                        let mut clash = Chunk::ZERO;
                        for &(pose, offset) in offsets.iter() {
                            clash += starts[pose].at(x.wrapping_add_signed(offset));
                        }
                        clash
                    },
                );
            }
        }
        clear_weight
    }
}

impl FreeShips {
    /// Scales the mass of one `pose` by its chance to miss so many `rivals`, given its chance to
    /// `clash` with one. Returns the weight of the placements that miss one.
    #[inline(always)]
    fn keep_clear(
        &mut self,
        grid: &Grid,
        pose: usize,
        rivals: usize,
        exclusion: f64,
        clash: impl Fn(usize) -> Chunk,
    ) -> f64 {
        let mut weight = Chunk::ZERO;
        for x in grid.chunks() {
            let clash = clash(x);
            let clear =
                (Chunk::ONE - clash).map(|chance| if chance > NOISE { chance } else { 0.0 });
            let mut mass = self.mass[pose].at(x);
            for _ in 0..rivals {
                mass = mass * clear * (Chunk::ONE - clash * exclusion);
            }
            self.mass[pose].set(x, mass);
            weight += self.weights[pose].at(x) * clear;
        }
        weight.sum()
    }
}

/// Lists each of the `rivals` by its number, with each offset from a ship of this `shape` at which
/// the two clash.
fn list_clashes(
    offsets: &mut Vec<(usize, isize)>,
    grid: &Grid,
    shape: Shape,
    rivals: &[Shape],
    touch: Touch,
) {
    offsets.clear();
    let zone = &zone_rows(shape, touch)[..shape.height() + 2];
    for (pose, rival) in rivals.iter().enumerate() {
        // The corners count from the furthest that the rival can start above and before the zone.
        let furthest = (rival.height(), rival.width());
        let mut corners = [0u64; 2 * MAX_SIDE + 1];
        for (deck_row, deck_col) in rival.decks() {
            for (row, &cells) in zone.iter().enumerate() {
                corners[row + furthest.0 - 1 - deck_row] |=
                    u64::from(cells) << (furthest.1 - 1 - deck_col);
            }
        }
        for (row, mut cols) in corners
            .into_iter()
            .enumerate()
            .take(zone.len() + furthest.0)
        {
            while cols != 0 {
                let corner = grid.offset((row, cols.trailing_zeros() as usize));
                offsets.push((pose, corner as isize - grid.offset(furthest) as isize));
                cols &= cols - 1;
            }
        }
    }
}

impl ZoneSlices {
    #[inline(always)]
    fn fill(&mut self, grid: &Grid, rival: &Sites, direction: Direction, touch: Touch) {
        let step = grid.step(direction);
        let aside = grid.step(direction.turned());
        let cell = &rival.cell;
        let along = &rival.link[direction];
        let across = &rival.link[direction.turned()];
        if touch != Touch::Any {
            for x in grid.chunks() {
                self.crosswise.set(
                    x,
                    cell.ahead(x - aside, aside, 3) - across.behind(x, aside, 2),
                );
            }
        }
        for x in grid.chunks() {
            let thin = cell.at(x) - along.at(x);
            let thick = self.crosswise.at(x) - along.ahead(x - aside, aside, 3);
            let (head, body, tail) = match touch {
                Touch::Any => (Chunk::ZERO, thin, cell.at(x)),
                Touch::Corners => (
                    thin,
                    thick,
                    self.crosswise.at(x) - along.at(x) + cell.at(x + step),
                ),
                Touch::None => (thick, thick, thick + self.crosswise.at(x + step)),
            };
            self.head.set(x, head);
            self.body.set(x, body);
            self.tail.set(x, tail);
        }
    }

    /// For each placement from `x`, the chance that the rival is in its zone.
    #[inline(always)]
    fn clash(&self, x: usize, step: usize, length: usize) -> Chunk {
        let last = x + (length - 1) * step;
        self.head.at(x - step) + self.body.ahead(x, step, length - 1) + self.tail.at(last)
    }
}

/// The chance that the ships of class `rival` miss each other and the ships of later classes.
#[inline(always)]
fn chance_of_no_clash(
    classes: &[FreeShips],
    rival: usize,
    clear_weight: &ByClass,
    alone: &ByClass,
) -> f64 {
    let rivals = classes[rival].count;
    let mut chance = 1.0;
    for (index, class) in classes.iter().enumerate().skip(rival) {
        let pairs = if index == rival {
            rivals * (rivals - 1) / 2
        } else {
            rivals * class.count
        };
        chance *= power(clear_weight[index] / alone[index], pairs);
    }
    chance
}

/// A power by repeated multiplication, as `powi` may round differently from one machine to the
/// next.
#[inline(always)]
fn power(base: f64, exponent: usize) -> f64 {
    (0..exponent).fold(1.0, |product, _| product * base)
}

/// Totals of placements over each cell, and over each link from a cell to its next neighbour.
///
/// Where a straight ship meets a convex shape they share exactly one more cell than links,
/// so cells minus links counts each meeting once.
#[derive(Clone, Debug)]
struct Sites {
    cell: Plane,
    link: Planes,
    /// The placements themselves, which are kept only where some ship is not straight.
    starts: Planes,
}

impl Sites {
    fn new(grid: &Grid) -> Sites {
        Sites {
            cell: grid.plane(),
            link: grid.planes(),
            starts: grid.planes(),
        }
    }

    #[inline(always)]
    fn scale(&mut self, grid: &Grid, factor: f64) {
        grid.scale(&mut self.cell, factor);
        for direction in Direction::BOTH {
            grid.scale(&mut self.link[direction], factor);
        }
    }

    /// Adds `factor` times each placement to the sites that it covers.
    #[inline(always)]
    fn spread(&mut self, grid: &Grid, placements: &Planes, length: usize, factor: f64) {
        for &direction in Direction::distinct(length) {
            let step = grid.step(direction);
            let starts = &placements[direction];
            for x in grid.chunks() {
                let running_on = starts.behind(x, step, length - 1) * factor;
                let ending_here = starts.at(x - (length - 1) * step) * factor;
                self.link[direction].add(x, running_on);
                self.cell.add(x, running_on + ending_here);
            }
        }
    }
}
