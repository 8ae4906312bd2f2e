//! Levels 1 to 8: rules of thumb that need no solver.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::engine::host::Random;
use crate::engine::rules::{Bitboard, Cell, Direction, Observations, Ship, Touch};
use crate::engine::solver::Problem;

/// The level that works from the solver.
pub(crate) const TOP_LEVEL: u8 = 9;
pub(crate) const LEVELS: RangeInclusive<u8> = 1..=TOP_LEVEL;
/// The level that always shoots by placement density.
pub(crate) const DENSITY_LEVEL: u8 = TOP_LEVEL - 1;

/// How often levels 4 to 8 work out the placement density; otherwise they shoot as level 3 does.
const DENSITY_PERCENT: [u32; 5] = [25, 50, 70, 85, 100];
/// Only such a shot looks for a head, so there fewer of them make the same steps in strength.
const DENSITY_PERCENT_AT_HEADS: [u32; 5] = [8, 20, 40, 65, 100];
/// How much each open hit under a placement raises its part in the density.
const WEIGHT_OF_A_HIT: f64 = 32.0;
/// The cells of a volley in which at least this part struck are taken for hits.
const SUSPECT_RATE: f64 = 0.4;

/// The shot of `level` among `allowed`, which are unshot. `None` if `allowed` is empty.
pub(crate) fn simple_shot(
    level: u8,
    seen: &Observations,
    allowed: Bitboard,
    random: &mut Random,
) -> Option<Cell> {
    let allowed = prefer(allowed, allowed - seen.ruled_out());
    let choices = if level == 1 {
        allowed
    } else {
        narrow(level, seen, allowed, random)
    };
    choices.nth(random.random_range(0..choices.count().max(1)))
}

fn narrow(level: u8, seen: &Observations, allowed: Bitboard, random: &mut Random) -> Bitboard {
    let problem = Problem::new(seen);
    let hits = hits_afloat(&problem, seen);
    let beside = |cells: Bitboard| {
        // The decks of a shape may meet only at their corners.
        let reach = if seen.rules().has_shapes() {
            Touch::None
        } else {
            Touch::Corners
        };
        allowed & cells.grown(reach)
    };
    let suspects = seen
        .in_doubt()
        .filter(|cell| seen.hit_rate(cell) >= SUSPECT_RATE);
    let around = prefer(beside(seen.in_doubt()), beside(hits | suspects));
    if level == 2 {
        return prefer(allowed, around);
    }
    let percent = if seen.rules().has_heads() {
        DENSITY_PERCENT_AT_HEADS
    } else {
        DENSITY_PERCENT
    };
    if level > 3 && random.random_ratio(percent[usize::from(level) - 4], 100) {
        return densest(&problem, seen, &hits, allowed, 1.0);
    }
    let line_ends = |direction| (hits & hits.flanks(direction)).flanks(direction);
    let in_line = allowed & (line_ends(Direction::Across) | line_ends(Direction::Down));
    let checkerboard = allowed.filter(|cell| (cell.row() + cell.col()) % 2 == 0);
    [checkerboard, around, in_line]
        .into_iter()
        .fold(allowed, prefer)
}

fn prefer(fallback: Bitboard, better: Bitboard) -> Bitboard {
    if better.is_empty() { fallback } else { better }
}

/// The hits that are taken to belong to a ship afloat.
fn hits_afloat(problem: &Problem, seen: &Observations) -> Bitboard {
    let room = problem.room;
    let mut hits = room.open - guessed_wrecks(problem, seen);
    let mut sunk_decks = 0;
    for group in problem.groups.iter().filter(|group| group.is_sunk()) {
        let readings = group.ships_in(room.free);
        let in_every_reading = readings.fold(room.open, |common, ship| common & ship.body());
        hits = hits - in_every_reading;
        sunk_decks += group.class.shape.hits_to_sink();
    }
    if sunk_decks == room.open.count() {
        Bitboard::EMPTY
    } else {
        hits
    }
}

/// The hits that are guessed to be wrecks. Where a wreck's length is not told, a person takes the
/// longest line of hits that could be a wreck, unless a longer ship might still run on from it.
fn guessed_wrecks(problem: &Problem, seen: &Observations) -> Bitboard {
    let room = problem.room;
    let mut wrecks = Bitboard::EMPTY;
    for group in problem
        .groups
        .iter()
        .filter(|group| group.has_untold_wrecks())
    {
        let may_run_on = |wreck: Ship| {
            let longer = problem
                .groups
                .iter()
                .filter(|other| other.length() > group.length());
            let deck = wreck.cells().next();
            let mut ships = longer.flat_map(|other| {
                deck.into_iter()
                    .flat_map(|deck| other.covering(deck, &room.free))
            });
            ships.any(|ship| ship.body().holds(wreck) && seen.unshot().count_under(ship) > 0)
        };
        if group.class.shape.head().is_some() {
            // Of the ships that have their head on a sinking, the one with the most hits is taken.
            for head in (seen.told_sunk() & room.open).cells() {
                let ships = group
                    .covering(head, &room.free)
                    .filter(|ship| ship.head() == Some(head));
                let likeliest = ships.max_by_key(|&ship| (room.open - wrecks).count_under(ship));
                wrecks = wrecks | likeliest.map_or(Bitboard::EMPTY, Ship::body);
            }
            continue;
        }
        let mut left = group.count;
        for wreck in group.ships_in(room.open) {
            if left > 0 && wrecks.count_under(wreck) == 0 && !may_run_on(wreck) {
                wrecks = wrecks | wreck.body();
                left -= 1;
            }
        }
    }
    wrecks
}

/// Whether a density shooter, give or take its details, might fire at `cell`.
pub(super) fn fits_density(seen: &Observations, cell: Cell) -> bool {
    let problem = Problem::new(seen);
    densest(
        &problem,
        seen,
        &hits_afloat(&problem, seen),
        seen.unshot(),
        0.95,
    )
    .contains(cell)
}

/// The `allowed` cells from the densest down, and equals at random.
pub(crate) fn densest_first(
    seen: &Observations,
    allowed: Bitboard,
    random: &mut Random,
) -> Vec<Cell> {
    let problem = Problem::new(seen);
    let density = density(&problem, seen, &hits_afloat(&problem, seen));
    let density_at = |cell| density[problem.rules.index(cell)];
    let mut cells: Vec<Cell> = allowed.cells().collect();
    cells.shuffle(random);
    cells.sort_by(|&a, &b| density_at(b).total_cmp(&density_at(a)));
    cells
}

/// The cells that have at least `part` of the greatest density.
fn densest(
    problem: &Problem,
    seen: &Observations,
    hits_afloat: &Bitboard,
    allowed: Bitboard,
    part: f64,
) -> Bitboard {
    let density = density(problem, seen, hits_afloat);
    let density_at = |cell| density[problem.rules.index(cell)];
    let most = allowed.cells().map(density_at).fold(0.0, f64::max);
    allowed.filter(|cell| density_at(cell) >= most * part)
}

/// The placements over each cell, in reading order, each ship counted as if it were alone.
fn density(problem: &Problem, seen: &Observations, hits_afloat: &Bitboard) -> Vec<f64> {
    let rules = &problem.rules;
    let mut pull = vec![1.0; rules.area()];
    for hit in hits_afloat.cells() {
        pull[rules.index(hit)] = WEIGHT_OF_A_HIT;
    }
    for cell in seen.in_doubt().cells() {
        // The rate is squared, since a volley that strikes once says hardly more than no volley at
        // all.
        let rate = seen.hit_rate(cell);
        pull[rules.index(cell)] += (WEIGHT_OF_A_HIT - 1.0) * rate * rate;
    }
    let sunk_hits = problem.room.open - *hits_afloat;
    let mut density = vec![0.0; rules.area()];
    for group in problem.groups.iter().filter(|group| !group.is_sunk()) {
        for ship in group.ships_in(problem.room.free - sunk_hits) {
            let pulls = ship.cells().map(|cell| pull[rules.index(cell)]);
            let weight = group.count as f64 * pulls.product::<f64>();
            for cell in ship.vital_cells() {
                density[rules.index(cell)] += weight;
            }
        }
    }
    density
}
