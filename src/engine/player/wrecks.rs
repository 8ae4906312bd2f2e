//! What can be told of the ships that have sunk, where the answers leave that to be worked out.

use crate::engine::rules::{Bitboard, Observations, Ship, Tell};
use crate::engine::solver::{Budget, MILLISECOND, PlacementMap, Problem, Solver};

/// A GUI asks after every move, so it cannot wait for a long count.
const COUNT_STEPS: u64 = 30 * MILLISECOND;

pub(super) struct Wrecks {
    /// The sunk ships whose place is sure.
    pub sunk: Vec<Ship>,
    /// The cells that are sure to be on a sunk ship, whichever that is.
    pub cells: Bitboard,
    /// The lengths of the ships that are not sure to have sunk, longest first.
    pub afloat: Vec<usize>,
    /// Whether some of those may have.
    pub are_some_untold: bool,
}

impl Wrecks {
    pub fn of(seen: &Observations) -> Wrecks {
        let problem = Problem::new(seen);
        let possible = possible_placements(seen, &problem);
        let has_sunk = |ship: Ship| seen.unshot().count_under(ship) == 0;
        let is_only_one_on = |cell| possible.iter().filter(|ship| ship.covers(cell)).count() == 1;
        let is_sure = |ship: Ship| {
            let mut hits = ship.cells().filter(|&cell| seen.hits().contains(cell));
            hits.any(is_only_one_on)
        };
        let tells_lengths = !matches!(seen.rules().tell(), Tell::Sunk | Tell::Hits);
        let is_all_told = tells_lengths && seen.picture().is_none();

        let mut sunk = problem.fixed.clone();
        let mut afloat = problem.afloat();
        let mut are_some_untold = false;
        let mut maybe_afloat = Bitboard::EMPTY;
        for &ship in &possible {
            let was_told = || {
                problem
                    .groups
                    .iter()
                    .any(|group| group.is_sunk() && group.allows(ship))
            };
            if !has_sunk(ship) {
                maybe_afloat = maybe_afloat | ship.body();
            } else if !is_sure(ship) {
                are_some_untold |= !is_all_told && !was_told();
            } else {
                sunk.push(ship);
                let listed = afloat.iter().position(|&length| length == ship.length());
                if let Some(index) = listed.filter(|_| !was_told()) {
                    afloat.remove(index);
                }
            }
        }
        if seen.is_over() {
            afloat.clear();
            are_some_untold = false;
            maybe_afloat = Bitboard::EMPTY;
        }
        let pinned: Bitboard = sunk.iter().flat_map(|ship| ship.cells()).collect();
        Wrecks {
            cells: seen.surely_sunk() | pinned | (seen.hits() - maybe_afloat),
            sunk,
            afloat,
            are_some_untold,
        }
    }
}

/// Those of the ships that are not fixed, on any cell that was shot at. If a wreck's place is open
/// and the layouts can be counted, only those that some layout uses.
fn possible_placements(seen: &Observations, problem: &Problem) -> Vec<Ship> {
    let groups = problem.groups.iter();
    let placements = groups.flat_map(|group| group.ships_in(problem.room.free));
    let is_shot_at = |&ship: &Ship| seen.unshot().count_under(ship) < ship.length();
    let mut ships: Vec<Ship> = placements.filter(is_shot_at).collect();

    let is_open = problem.has_untold_wrecks() || problem.groups.iter().any(|group| group.is_sunk());
    if is_open {
        let ones = PlacementMap::ones(seen.rules());
        let budget = &mut Budget::new(COUNT_STEPS);
        if let Ok(tally) = Solver::new(seen.rules()).exact(problem, &ones, budget) {
            ships.retain(|&ship| tally.mass[ship] > 0.0);
        }
    }
    ships
}
