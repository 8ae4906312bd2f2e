//! Where an opponent's ships have been, recent games counting for more.

use crate::engine::rules::Rules;
use crate::engine::solver::PlacementMap;
use crate::engine::strategy::habits::{self, EdgeGaps};

/// What one game's lesson keeps of its weight after each later game.
const PLACEMENT_MEMORY: f64 = 0.8;
const CELL_MEMORY: f64 = 0.95;
/// Imagined games of no habit at all, which temper the real ones.
const PLACEMENT_DOUBT: f64 = 0.02;
const CELL_DOUBT: f64 = 3.0;
const KIND_DOUBT: f64 = 3.0;
/// A placement's kind is its distance from the edge at the side, up to this far, and whether one of
/// its ends is on the edge.
const FURTHEST_KIND: usize = 2;

pub(super) struct Sightings {
    rules: Rules,
    /// For an opponent who uses the same placements again.
    by_placement: PlacementMap,
    /// For one who favours parts of the board.
    by_cell: Vec<f64>,
    /// For one who favours corners, edges or the middle for each length.
    by_kind: PlacementMap,
    /// How many games `by_cell` and `by_kind` stand for.
    games: f64,
    /// What one game of no habit adds to `by_cell`.
    usual_by_cell: Vec<f64>,
    imagined_by_placement: PlacementMap,
}

impl Sightings {
    /// How many models of the opponent they give.
    pub const MODELS: usize = 3;

    pub fn new(rules: &Rules) -> Sightings {
        Sightings {
            rules: *rules,
            by_placement: PlacementMap::zeros(rules),
            by_cell: vec![0.0; rules.area()],
            by_kind: PlacementMap::zeros(rules),
            games: 0.0,
            usual_by_cell: evenly(rules, 1.0).cover(),
            imagined_by_placement: evenly(rules, PLACEMENT_DOUBT),
        }
    }

    /// Adds a game in which each placement had this chance.
    pub fn add(&mut self, mass: &PlacementMap) {
        self.by_placement.scale(PLACEMENT_MEMORY);
        self.by_placement.add_scaled(mass, 1.0);
        for (seen, cover) in self.by_cell.iter_mut().zip(mass.cover()) {
            *seen = *seen * CELL_MEMORY + cover;
        }
        self.by_kind.scale(CELL_MEMORY);
        self.by_kind.add_scaled(mass, 1.0);
        self.games = self.games * CELL_MEMORY + 1.0;
    }

    /// The weights of each model.
    pub fn weights(&self) -> [PlacementMap; Sightings::MODELS] {
        [self.same_placements(), self.same_areas(), self.same_kinds()]
    }

    fn same_kinds(&self) -> PlacementMap {
        let kind_of = |ship| {
            let gaps = EdgeGaps::of(ship, &self.rules);
            2 * gaps.at_side.min(FURTHEST_KIND) + gaps.at_end.min(1)
        };
        let mut weights = PlacementMap::zeros(&self.rules);
        for (length, count) in self.rules.classes() {
            let mut seen = [0.0; 2 * (FURTHEST_KIND + 1)];
            let mut placements = seen;
            for ship in self.rules.placements(length) {
                seen[kind_of(ship)] += self.by_kind[ship];
                placements[kind_of(ship)] += 1.0;
            }
            let imagined = KIND_DOUBT * count as f64 / placements.iter().sum::<f64>();
            for ship in self.rules.placements(length) {
                let kind = kind_of(ship);
                weights[ship] = 1.0 + seen[kind] / placements[kind] / imagined;
            }
        }
        weights
    }

    fn same_placements(&self) -> PlacementMap {
        let mut weights = self.imagined_by_placement.clone();
        weights.add_scaled(&self.by_placement, 1.0);
        weights
    }

    fn same_areas(&self) -> PlacementMap {
        let mut factors = Vec::new();
        for (seen, usual) in self.by_cell.iter().zip(&self.usual_by_cell) {
            let liking = (seen / usual + CELL_DOUBT) / (self.games + CELL_DOUBT);
            // The cells of one ship are seen together, so their full product would overstate the
            // evidence.
            factors.push(liking.sqrt());
        }
        habits::by_cells(&self.rules, |cell| factors[self.rules.index(cell)])
    }
}

/// So many whole `fleets`, spread evenly over the placements.
fn evenly(rules: &Rules, fleets: f64) -> PlacementMap {
    let mut mass = PlacementMap::zeros(rules);
    for (length, count) in rules.classes() {
        let each = fleets * count as f64 / rules.placements(length).count() as f64;
        for ship in rules.placements(length) {
            mass[ship] = each;
        }
    }
    mass
}
