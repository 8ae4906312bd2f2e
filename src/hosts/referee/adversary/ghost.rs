//! What one game against a ghost says of every place that this ship could have had.

use super::Target;
use crate::engine::rules::{Bitboard, Cell, Rules, Ship, places_for};

/// The part of the misses around a ship that does nothing for the hunt for other ships.
const WASTED: f64 = 0.5;

/// Whether a game against a ghost says much of its places. Among crowded ships it has hardly any, and
/// a ship with a head takes most of its shots after it has been found.
pub(super) fn suits_ghosts(rules: &Rules) -> bool {
    !rules.is_crowded() && !rules.has_heads()
}

/// A game in which one ship, the ghost, has dodged the shots until it had no place left.
pub(crate) struct GhostGame {
    pub ships: Vec<Ship>,
    pub ghost: usize,
    /// Each place of the ghost, with about how many shots the game would have taken had the ghost
    /// lain there.
    pub costs: Vec<(Ship, f64)>,
}

impl GhostGame {
    /// `None` if the `target` has no ghost.
    pub fn new(target: &Target, shots: &[Cell], rules: &Rules) -> Option<GhostGame> {
        let ghost = target.ghost?;
        let mut time_of_cells = vec![shots.len(); rules.area()];
        for (earlier, &cell) in shots.iter().enumerate().rev() {
            time_of_cells[rules.index(cell)] = earlier + 1;
        }
        let time_of = |cell| time_of_cells[rules.index(cell)];
        let others = target
            .ships
            .iter()
            .enumerate()
            .filter(|&(index, _)| index != ghost);
        let last_of_others = others
            .flat_map(|(_, ship)| ship.vital_cells())
            .map(time_of)
            .max();

        // Until a place is first hit, the game is the very one that a ship there would have had.
        let found_at = |place: Ship| place.cells().map(time_of).fold(shots.len(), usize::min);
        let places: Vec<Ship> = places_for(&target.ships, ghost, rules).collect();
        let mut found_together = vec![Vec::new(); shots.len() + 1];
        for &place in &places {
            found_together[found_at(place)].push(place);
        }
        let mean_misses = |places: &Vec<Ship>| {
            misses_to_tell_apart(places, Bitboard::EMPTY) as f64 / places.len() as f64
        };
        let misses: Vec<f64> = found_together.iter().map(mean_misses).collect();
        let others_sunk = last_of_others.unwrap_or(0);
        let cost = |place: Ship| {
            let found = found_at(place);
            let hits = place.shape().hits_to_sink() - 1;
            if found >= others_sunk {
                return (place, (found + hits) as f64 + misses[found]);
            }
            // The hunt for the other ships would have left out this ship and the water beside it.
            let later_shots = shots[found..others_sunk]
                .iter()
                .copied()
                .collect::<Bitboard>();
            let saved = (later_shots & place.zone(rules.touch())).count();
            (
                place,
                (others_sunk + hits - saved) as f64 + WASTED * misses[found],
            )
        };
        Some(GhostGame {
            ships: target.ships.clone(),
            ghost,
            costs: places.iter().copied().map(cost).collect(),
        })
    }

    pub fn mean_cost(&self) -> f64 {
        self.costs.iter().map(|(_, cost)| cost).sum::<f64>() / self.costs.len() as f64
    }
}

/// The misses that it takes in all to sink a ship on each of the `places`, by always firing at the
/// likeliest cell.
fn misses_to_tell_apart(places: &[Ship], mut fired_at: Bitboard) -> usize {
    let covering = |&cell: &Cell| places.iter().filter(|place| place.covers(cell)).count();
    let cells = places.iter().flat_map(|place| place.cells());
    let likeliest = cells
        .filter(|&cell| !fired_at.contains(cell))
        .max_by_key(covering);
    let Some(cell) = likeliest.filter(|_| places.len() > 1) else {
        return 0;
    };
    fired_at.insert(cell);
    let (hit, missed): (Vec<Ship>, Vec<Ship>) = places.iter().partition(|place| place.covers(cell));
    missed.len() + misses_to_tell_apart(&hit, fired_at) + misses_to_tell_apart(&missed, fired_at)
}
