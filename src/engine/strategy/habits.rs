//! Ways of placing ships, each as a weight for every placement.

use std::sync::LazyLock;

use super::table_rows;
use crate::engine::rules::{Cell, Direction, Rules, Ship, Touch};
use crate::engine::solver::PlacementMap;

/// The side of the board on which people's habits were recorded.
const RECORDED_SIDE: usize = 10;
/// How far a crowd of ships spreads, as a part of the board's side.
const CROWD_RADIUS: f64 = 0.35;

static HUMAN: LazyLock<Vec<Vec<f64>>> =
    LazyLock::new(|| table_rows(include_str!("fitted/human.txt")));
static HIDING_CLASSIC: LazyLock<Vec<Vec<f64>>> =
    LazyLock::new(|| table_rows(include_str!("fitted/hiding-classic.txt")));
static HIDING_RUSSIAN: LazyLock<Vec<Vec<f64>>> =
    LazyLock::new(|| table_rows(include_str!("fitted/hiding-russian.txt")));

/// Weights under which fleets cover each cell as often as people's do, stretched to other boards.
pub(crate) fn human(rules: &Rules) -> PlacementMap {
    let stretch = |at: usize, side: usize| {
        if side == 1 {
            0
        } else {
            (at * (RECORDED_SIDE - 1) + (side - 1) / 2) / (side - 1)
        }
    };
    by_cells(rules, |cell| {
        HUMAN[stretch(cell.row(), rules.rows())][stretch(cell.col(), rules.cols())]
    })
}

/// Each placement weighs the product of its cells' factors.
pub(crate) fn by_cells(rules: &Rules, factor: impl Fn(Cell) -> f64) -> PlacementMap {
    PlacementMap::from_fn(rules, |ship| ship.cells().map(&factor).product())
}

/// Every ship lies wholly on the outermost cells.
pub(crate) fn border(rules: &Rules) -> PlacementMap {
    by_cells(rules, |cell| {
        f64::from(gap(cell.row(), 1, rules.rows()).min(gap(cell.col(), 1, rules.cols())) == 0)
    })
}

/// Every ship keeps a fifth of the board from each edge: the central 6x6 of 10x10.
pub(crate) fn central(rules: &Rules) -> PlacementMap {
    let inside = |at, side| gap(at, 1, side) >= side / 5;
    by_cells(rules, |cell| {
        f64::from(inside(cell.row(), rules.rows()) && inside(cell.col(), rules.cols()))
    })
}

/// The ships crowd together in one quarter of the board. A weight for each
/// placement cannot tie ships to each other, but a model for each quarter can.
pub(crate) fn crowds(rules: &Rules) -> [PlacementMap; 4] {
    [(1, 1), (1, 3), (3, 1), (3, 3)].map(|(down, across)| {
        let apart = |at: usize, side: usize, quarters: usize| {
            (at as f64 + 0.5) / side as f64 - quarters as f64 / 4.0
        };
        let nearness = |cell: Cell| {
            let (rows, cols) = (
                apart(cell.row(), rules.rows(), down),
                apart(cell.col(), rules.cols(), across),
            );
            (rows * rows + cols * cols) / (CROWD_RADIUS * CROWD_RADIUS)
        };
        PlacementMap::from_fn(rules, |ship| {
            let distance = ship.cells().map(nearness).sum::<f64>() / ship.length() as f64;
            1.0 / (1.0 + distance * distance * distance)
        })
    })
}

/// Level 9's own fleets: fitted by self-play for two presets, and elsewhere by rule of thumb.
pub(crate) fn hidden(rules: &Rules) -> PlacementMap {
    let table = match crate::engine::rules::Preset::with_layouts_of(&rules) {
        Some(crate::engine::rules::Preset::Classic) => &HIDING_CLASSIC,
        Some(crate::engine::rules::Preset::Russian) => &HIDING_RUSSIAN,
        _ => return hard_to_guess(rules),
    };
    let of_berth = |berth: [usize; 3]| {
        table
            .iter()
            .find(|row| row[..3] == berth.map(|n| n as f64))
            .map_or(1.0, |row| row[3])
    };
    PlacementMap::from_fn(rules, |ship| of_berth(berth(rules, ship)))
}

/// What stays the same when a square board is turned or flipped: a ship's length, and its
/// distances to the nearest edge at its side and at its ends.
pub(crate) fn berth(rules: &Rules, ship: Ship) -> [usize; 3] {
    let (start, length) = (ship.start(), ship.length());
    let (aside, along) = match ship.direction() {
        Direction::Across => (
            gap(start.row(), 1, rules.rows()),
            gap(start.col(), length, rules.cols()),
        ),
        Direction::Down => (
            gap(start.col(), 1, rules.cols()),
            gap(start.row(), length, rules.rows()),
        ),
    };
    if length == 1 {
        [1, aside.min(along), aside.max(along)]
    } else {
        [length, aside, along]
    }
}

fn gap(start: usize, length: usize, side: usize) -> usize {
    start.min(side - length - start)
}

/// An even cover, except where one-cell ships may not touch. The hunt for those decides the game,
/// so each longer ship gains a factor of two for every cell that its zone leaves to them.
pub(crate) fn hard_to_guess(rules: &Rules) -> PlacementMap {
    if rules.touch() == Touch::Any || rules.fleet().last() != Some(1) {
        return even_cover(rules);
    }
    PlacementMap::from_fn(rules, |ship| {
        let spared = 3 * (ship.length() + 2) - (ship.zone(Touch::None) & rules.board()).count();
        // Corners are few, so they count as no more than an edge; and the cap keeps dense fleets drawable.
        f64::from(if ship.length() == 1 {
            1
        } else {
            1 << spared.min(ship.length() + 2).min(6)
        })
    })
}

/// Weights under which each ship alone covers all cells about equally, so no cell is a good guess.
fn even_cover(rules: &Rules) -> PlacementMap {
    const ROUNDS: usize = 4;
    let mut weights = PlacementMap::ones(rules);
    for (length, _) in rules.classes() {
        for _ in 0..ROUNDS {
            let mut cover = vec![0.0; rules.area()];
            for ship in rules.placements(length) {
                ship.cells()
                    .for_each(|cell| cover[rules.index(cell)] += weights[ship]);
            }
            for ship in rules.placements(length) {
                weights[ship] *= (length * length) as f64
                    / ship
                        .cells()
                        .map(|cell| cover[rules.index(cell)])
                        .sum::<f64>();
            }
        }
    }
    weights
}
