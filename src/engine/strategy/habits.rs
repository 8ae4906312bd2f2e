//! Ways of placing ships, each as a weight for every placement.

use std::sync::LazyLock;

use super::fitted::{WeightsError, WeightsReader};
use crate::engine::rules::{Bitboard, Cell, Direction, Preset, Rules, Ship, Touch};
use crate::engine::solver::{Chunk, Grid, PlacementMap, Planes, vectorised};

/// The side of the board on which people's habits were recorded.
pub(crate) const RECORDED_SIDE: usize = 10;
/// How far a crowd of ships spreads, as a part of the board's side.
const CROWD_RADIUS: f64 = 0.35;

static HUMAN: LazyLock<Vec<[f64; RECORDED_SIDE]>> = LazyLock::new(|| {
    WeightsReader::built_in(include_str!("fitted/human.txt"), |table| {
        table.rows(RECORDED_SIDE)
    })
});
static HIDDEN_CLASSIC: LazyLock<PlacementMap> = LazyLock::new(|| {
    let text = include_str!("fitted/hiding-classic.txt");
    WeightsReader::built_in(text, |table| read_hiding(&Rules::CLASSIC, table))
});
static HIDDEN_RUSSIAN: LazyLock<PlacementMap> = LazyLock::new(|| {
    let text = include_str!("fitted/hiding-russian.txt");
    WeightsReader::built_in(text, |table| read_hiding(&Rules::RUSSIAN, table))
});

/// Weights under which fleets cover each cell as often as people's do, stretched to other boards.
pub(crate) fn human(rules: &Rules) -> PlacementMap {
    let nearest_recorded = |at: usize, side: usize| match side - 1 {
        0 => 0,
        last => (at * (RECORDED_SIDE - 1) + last / 2) / last,
    };
    by_cells(rules, |cell| {
        let row = nearest_recorded(cell.row(), rules.rows());
        let col = nearest_recorded(cell.col(), rules.cols());
        HUMAN[row][col]
    })
}

/// Each placement weighs the product of its cells' factors.
pub(crate) fn by_cells(rules: &Rules, factor: impl Fn(Cell) -> f64) -> PlacementMap {
    PlacementMap::from_fn(rules, |ship| ship.cells().map(&factor).product())
}

/// Every ship lies wholly on the outermost cells.
pub(super) fn border(rules: &Rules) -> PlacementMap {
    let is_outermost = |at, side| gap(at, 1, side) == 0;
    by_cells(rules, |cell| {
        f64::from(is_outermost(cell.row(), rules.rows()) || is_outermost(cell.col(), rules.cols()))
    })
}

/// Every ship keeps a fifth of the board from each edge: the central 6x6 of 10x10.
pub(super) fn central(rules: &Rules) -> PlacementMap {
    let is_inside = |at, side| gap(at, 1, side) >= side / 5;
    by_cells(rules, |cell| {
        f64::from(is_inside(cell.row(), rules.rows()) && is_inside(cell.col(), rules.cols()))
    })
}

/// The ships crowd together in one quarter of the board. A weight for each
/// placement cannot tie ships to each other, but a model for each quarter can.
pub(super) fn crowds(rules: &Rules) -> [PlacementMap; 4] {
    let centres = [(0.25, 0.25), (0.25, 0.75), (0.75, 0.25), (0.75, 0.75)];
    centres.map(|(down, across)| crowd(rules, down, across))
}

/// Weights for a crowd whose centre lies these parts of the way `down` and `across` the board.
fn crowd(rules: &Rules, down: f64, across: f64) -> PlacementMap {
    let part_of_side = |at: usize, side: usize| (at as f64 + 0.5) / side as f64;
    let squared_distance = |cell: Cell| {
        let below = part_of_side(cell.row(), rules.rows()) - down;
        let beside = part_of_side(cell.col(), rules.cols()) - across;
        (below * below + beside * beside) / (CROWD_RADIUS * CROWD_RADIUS)
    };
    PlacementMap::from_fn(rules, |ship| {
        let mean = ship.cells().map(squared_distance).sum::<f64>() / ship.length() as f64;
        1.0 / (1.0 + mean * mean * mean)
    })
}

/// Level 9's own fleets: fitted by self-play for two presets, and elsewhere by rule of thumb.
pub(super) fn hidden(rules: &Rules) -> PlacementMap {
    match Preset::with_layouts_of(rules) {
        Some(Preset::Classic) => HIDDEN_CLASSIC.clone(),
        Some(Preset::Russian) => HIDDEN_RUSSIAN.clone(),
        _ => hard_to_guess(rules),
    }
}

/// Each row of the table has the numbers of an [`EdgeGaps`] and its weight.
fn read_hiding(rules: &Rules, table: &mut WeightsReader) -> Result<PlacementMap, WeightsError> {
    let mut rows: Vec<[f64; 4]> = Vec::new();
    while table.has_more() {
        rows.push(table.row()?);
    }
    let mut weights = PlacementMap::zeros(rules);
    for ship in rules.all_placements() {
        let EdgeGaps {
            length,
            at_side,
            at_end,
        } = EdgeGaps::of(ship, rules);
        let key = [length, at_side, at_end].map(|number| number as f64);
        let row = rows.iter().find(|row| row.starts_with(&key));
        let [.., weight] = *row.ok_or(WeightsError::NoWeight(ship))?;
        weights[ship] = weight;
    }
    Ok(weights)
}

/// What stays the same of a placement when a square board is turned or flipped.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct EdgeGaps {
    pub length: usize,
    /// The cells between the ship's side and the nearest edge.
    pub at_side: usize,
    /// The cells between one of the ship's ends and the nearest edge.
    pub at_end: usize,
}

impl EdgeGaps {
    pub fn of(ship: Ship, rules: &Rules) -> EdgeGaps {
        let length = ship.length();
        let vertical = |height| gap(ship.start().row(), height, rules.rows());
        let horizontal = |width| gap(ship.start().col(), width, rules.cols());
        let (at_side, at_end) = match ship.direction() {
            _ if length == 1 => (
                vertical(1).min(horizontal(1)),
                vertical(1).max(horizontal(1)),
            ),
            Direction::Across => (vertical(1), horizontal(length)),
            Direction::Down => (horizontal(1), vertical(length)),
        };
        EdgeGaps {
            length,
            at_side,
            at_end,
        }
    }
}

/// The cells between a run of `length` and the nearer end of a line of `side` cells.
fn gap(start: usize, length: usize, side: usize) -> usize {
    start.min(side - length - start)
}

/// An even cover, except where one-cell ships may not touch. The hunt for those ships decides the
/// game, so each longer ship gains a factor of two for every cell that its zone leaves to them.
pub(crate) fn hard_to_guess(rules: &Rules) -> PlacementMap {
    /// The cap keeps dense fleets drawable.
    const MOST_DOUBLINGS: usize = 6;
    if rules.touch() == Touch::Any || !rules.has_singles() {
        return even_cover(rules);
    }
    PlacementMap::from_fn(rules, |ship| {
        if ship.length() == 1 {
            return 1.0;
        }
        let zone_length = ship.length() + 2;
        let zone_on_board = ship.zone(Touch::None) & rules.board();
        let spared = 3 * zone_length - zone_on_board.count();
        // Corners are few, so they count as no more than an edge.
        f64::from(1 << spared.min(zone_length).min(MOST_DOUBLINGS))
    })
}

/// Weights under which each ship alone covers all cells about equally, so no cell is a good guess.
fn even_cover(rules: &Rules) -> PlacementMap {
    const ROUNDS: usize = 4;
    let mut weights = PlacementMap::zeros(rules);
    for (length, _) in rules.classes() {
        *weights.of_length_mut(length) =
            even_cover_of(length, &rules.board(), weights.grid(), ROUNDS);
    }
    weights
}

/// An even cover for the ships of one `length` that lie in `water`. In each round, a placement's
/// weight is divided by the mean cover of its cells.
pub(super) fn even_cover_of(length: usize, water: &Bitboard, grid: Grid, rounds: usize) -> Planes {
    let mut weights = grid.planes();
    for &direction in Direction::distinct(length) {
        for start in water.starts(direction, length).cells() {
            weights[direction][grid.index(start)] = 1.0;
        }
    }
    let mut cover = grid.plane();
    let tiny = Chunk::ONE * f64::MIN_POSITIVE;
    vectorised(
        #[inline(always)]
        || {
            for _ in 0..rounds {
                for x in grid.chunks() {
                    cover.set(x, grid.cover(&weights, length, x));
                }
                for direction in Direction::BOTH {
                    for x in grid.chunks() {
                        let under_ship = cover.ahead(x, grid.step(direction), length) + tiny;
                        let part = weights[direction].at(x) / under_ship;
                        weights[direction].set(x, part * (length * length) as f64);
                    }
                }
            }
        },
    );
    weights
}

#[test]
fn a_table_of_fleets_must_weigh_every_placement() {
    let rules = Rules::new(3, 3, &[3]).unwrap();
    let read = |text| WeightsReader::read(text, |table| read_hiding(&rules, table));
    let middle = Ship::at(Cell::at(1, 0), Direction::Across, 3);
    assert_eq!(read("3 0 0 2.0\n3 1 0 0.5").unwrap()[middle], 0.5);
    assert_eq!(
        read("3 0 0 2.0").err(),
        Some(WeightsError::NoWeight(middle))
    );
}
