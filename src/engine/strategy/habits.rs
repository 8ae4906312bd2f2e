//! Ways of placing ships, each as a weight for every placement.

use std::sync::LazyLock;

use super::fitted::{WeightsError, WeightsReader};
use crate::engine::rules::{
    Bitboard, Cell, Class, Direction, Preset, Rules, Ship, Touch, zone_rows,
};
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

/// The water beside the edge or beside land.
pub(super) fn shore(rules: &Rules) -> Bitboard {
    let water = rules.water();
    let sides = [(-1, 0), (1, 0), (0, -1), (0, 1)];
    let offshore = sides.into_iter().fold(water, |inside, (rows, cols)| {
        inside & water.seen_from(rows, cols)
    });
    water - offshore
}

/// Every ship lies on the shore: a straight ship wholly, and any other with some cell.
pub(super) fn border(rules: &Rules) -> PlacementMap {
    let shore = shore(rules);
    PlacementMap::from_fn(rules, |ship| match ship.shape().is_straight() {
        true => f64::from(shore.holds(ship)),
        false => f64::from(shore.count_under(ship) > 0),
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
        let (height, width) = (ship.shape().height(), ship.shape().width());
        let vertical = gap(ship.start().row(), height, rules.rows());
        let horizontal = gap(ship.start().col(), width, rules.cols());
        let (at_side, at_end) = match ship.direction() {
            _ if height == width => (vertical.min(horizontal), vertical.max(horizontal)),
            Direction::Across => (vertical, horizontal),
            Direction::Down => (horizontal, vertical),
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
        return even_cover(rules, 4);
    }
    PlacementMap::from_fn(rules, |ship| {
        if ship.length() == 1 {
            return 1.0;
        }
        // Corners are few, so they count as no more than an edge.
        let along_an_edge = ship.shape().extent() + 2;
        f64::from(
            1 << spared_water(ship, rules)
                .min(along_an_edge)
                .min(MOST_DOUBLINGS),
        )
    })
}

/// How many of the cells around `ship` lie off the board or on land.
pub(super) fn spared_water(ship: Ship, rules: &Rules) -> usize {
    let in_open_water: u32 = zone_rows(ship.shape(), Touch::None)
        .into_iter()
        .map(u32::count_ones)
        .sum();
    in_open_water as usize - (ship.zone(Touch::None) & rules.water()).count()
}

/// Weights under which each ship alone covers all cells about equally, so no cell is a good guess.
/// More `rounds` come closer to that.
pub(crate) fn even_cover(rules: &Rules, rounds: usize) -> PlacementMap {
    let mut weights = PlacementMap::zeros(rules);
    for class in rules.classes() {
        *weights.of_class_mut(class.index) =
            even_cover_of(class, &rules.water(), weights.grid(), rounds);
    }
    weights
}

/// An even cover for the ships of one `class` that lie in `water`. In each round, a placement's
/// weight is divided by the mean cover of its cells.
pub(super) fn even_cover_of(class: Class, water: &Bitboard, grid: Grid, rounds: usize) -> Planes {
    let mut weights = grid.planes_for(class.poses());
    for (shape, plane) in weights.iter_mut() {
        for start in water.starts(shape).cells() {
            plane[grid.index(start)] = 1.0;
        }
    }
    let mut cover = grid.plane();
    let tiny = Chunk::ONE * f64::MIN_POSITIVE;
    vectorised(
        #[inline(always)]
        || {
            for _ in 0..rounds {
                for x in grid.chunks() {
                    cover.set(x, grid.cover(&weights, x));
                }
                for (shape, plane) in weights.iter_mut() {
                    for x in grid.chunks() {
                        let part = plane.at(x) / (grid.under(&cover, shape, x) + tiny);
                        plane.set(x, part * (shape.length() * shape.length()) as f64);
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
    let middle = Ship::new(Cell::at(1, 0), Direction::Across, 3).unwrap();
    assert_eq!(read("3 0 0 2.0\n3 1 0 0.5").unwrap()[middle], 0.5);
    assert_eq!(
        read("3 0 0 2.0").err(),
        Some(WeightsError::NoWeight(middle))
    );
}
