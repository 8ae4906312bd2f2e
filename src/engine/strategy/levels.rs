//! Levels 1 to 8: rules of thumb that need no solver.

use rand::RngExt;

use crate::engine::rules::{Bitboard, Cell, Direction, Observations};
use crate::engine::solver::{Problem, Random};

/// How often levels 4 to 8 work out the placement density; otherwise they shoot as level 3 does.
const DENSITY_PERCENT: [u32; 5] = [25, 50, 70, 85, 100];
/// How much each open hit under a placement raises its part in the density.
const WEIGHT_OF_A_HIT: f64 = 32.0;

/// The shot of `level` among `allowed`, which are unshot. `None` if there are none.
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
    let wounds = wounds(&problem);
    let around = allowed & (wounds.flanks(Direction::Across) | wounds.flanks(Direction::Down));
    if level == 2 {
        return prefer(allowed, around);
    }
    if level > 3 && random.random_ratio(DENSITY_PERCENT[usize::from(level) - 4], 100) {
        return densest(&problem, &wounds, allowed, 1.0);
    }
    let line_ends = |way| (wounds & wounds.flanks(way)).flanks(way);
    let in_line = allowed & (line_ends(Direction::Across) | line_ends(Direction::Down));
    let checkerboard = allowed
        .cells()
        .filter(|cell| (cell.row() + cell.col()) % 2 == 0)
        .collect();
    [checkerboard, around, in_line]
        .into_iter()
        .fold(allowed, prefer)
}

fn prefer(fallback: Bitboard, better: Bitboard) -> Bitboard {
    if better.is_empty() { fallback } else { better }
}

/// The hits that may belong to a ship afloat.
fn wounds(problem: &Problem) -> Bitboard {
    let (mut wounds, mut sunk_decks) = (problem.room.open, 0);
    for group in problem.groups.iter().filter(|group| group.sunk) {
        wounds = wounds
            - group
                .ships_in(problem.room.free)
                .fold(problem.room.open, |certain, ship| certain & ship.body());
        sunk_decks += group.length;
    }
    if sunk_decks == problem.room.open.count() {
        Bitboard::EMPTY
    } else {
        wounds
    }
}

/// Whether a density shooter, give or take its details, might fire at `cell`.
pub(super) fn fits_density(seen: &Observations, cell: Cell) -> bool {
    let problem = Problem::new(seen);
    densest(&problem, &wounds(&problem), seen.unshot(), 0.95).contains(cell)
}

/// The cells under at least `part` of the most placements, each ship counted as if it were alone.
fn densest(problem: &Problem, wounds: &Bitboard, allowed: Bitboard, part: f64) -> Bitboard {
    let (rules, free) = (
        &problem.rules,
        problem.room.free - (problem.room.open - *wounds),
    );
    let mut density = vec![0.0; rules.area()];
    for group in problem.groups.iter().filter(|group| !group.sunk) {
        for ship in group.ships_in(free) {
            let weight = (0..wounds.count_under(ship))
                .fold(group.count as f64, |weight, _| weight * WEIGHT_OF_A_HIT);
            ship.cells()
                .for_each(|cell| density[rules.index(cell)] += weight);
        }
    }
    let most = allowed
        .cells()
        .map(|cell| density[rules.index(cell)])
        .fold(0.0, f64::max);
    allowed
        .cells()
        .filter(|&cell| density[rules.index(cell)] >= most * part)
        .collect()
}
