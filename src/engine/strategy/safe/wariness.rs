//! How far safe play leaves the uniform prior. `dreadfish fit safe` trains these numbers.

use std::sync::LazyLock;

use crate::engine::rules::{Bitboard, Direction, Rules, Ship, Touch};
use crate::engine::strategy::fitted::WeightsReader;
use crate::engine::strategy::habits::{EdgeGaps, shore};

/// Ships of one, two and three cells have their own terms, and all larger ships share theirs.
pub(crate) const SIZES: usize = 4;
/// The distances from the edge that are told apart: at a ship's side, and at its end.
const SIDE_GAPS: usize = 3;
const END_GAPS: usize = 4;
/// The kinds of cells beside hits that [`shelters`] tells apart.
pub(crate) const SHELTERS: usize = 5;
pub(crate) const TERMS: usize = 1 + SIDE_GAPS * END_GAPS + SHELTERS;

/// For each size of ship, the terms in the logarithm of a placement's weight. The first is the
/// factor on the logarithm of an even cover. Then there is one for each pair of distances from the
/// edge, and one for each cell in each kind of shelter.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wariness(pub [[f64; TERMS]; SIZES]);

/// The kinds of rules that safe play tells apart.
#[derive(Clone, Copy)]
pub(super) enum Sea {
    Open,
    /// Ships may touch, and some have one cell.
    WithSingles,
    /// Ships keep apart, and some have one cell.
    WithSinglesApart,
    /// Ships keep apart and have little room, and none has one cell. A ghost has too few places there to
    /// train a table.
    Crowded,
}

impl Sea {
    pub fn of(rules: &Rules) -> Sea {
        match (rules.touch(), rules.has_singles()) {
            (Touch::Any, false) => Sea::Open,
            (Touch::Any, true) => Sea::WithSingles,
            (_, true) => Sea::WithSinglesApart,
            _ if rules.is_crowded() => Sea::Crowded,
            _ => Sea::Open,
        }
    }
}

/// The cells that lie beside the `closed` ones, where few placements reach: along one wall, in a
/// corner, and between two walls. An edge of the board may be the second wall. The first two kinds
/// are split by whether the wall is the side of a ship that lies along the shore.
pub(crate) fn shelters(closed: Bitboard, rules: &Rules) -> [Bitboard; SHELTERS] {
    let water = rules.water() - closed;
    let [above, below, left, right] =
        [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(rows, cols)| water - water.seen_from(rows, cols));
    let beside = closed.grown(Touch::Corners) & water;
    let between = beside & (above & below | left & right);
    let in_a_corner = (beside - between) & (above | below) & (left | right);
    let along_a_wall = beside - in_a_corner - between;
    // The chase of a ship that lies along the shore runs past its ends, but seldom strays to its side.
    let ashore = closed & shore(rules);
    let beside_lines = |along, aside| (ashore & ashore.flanks(along)).flanks(aside);
    let untried = beside_lines(Direction::Across, Direction::Down)
        | beside_lines(Direction::Down, Direction::Across);
    [
        along_a_wall - untried,
        along_a_wall & untried,
        in_a_corner - untried,
        in_a_corner & untried,
        between,
    ]
}

/// A table for each [`Sea`] but the last, in their order.
static TRAINED: LazyLock<[Wariness; 3]> = LazyLock::new(|| {
    [
        include_str!("../fitted/safe-classic.txt"),
        include_str!("../fitted/safe-hackerrank.txt"),
        include_str!("../fitted/safe-russian.txt"),
    ]
    .map(Wariness::read)
});

impl Wariness {
    pub(super) fn under(rules: &Rules) -> Wariness {
        TRAINED
            .get(Sea::of(rules) as usize)
            .copied()
            .unwrap_or_default()
    }

    fn read(text: &str) -> Wariness {
        let rows = WeightsReader::built_in(text, |table| table.rows(SIZES));
        Wariness(std::array::from_fn(|size| rows[size]))
    }

    /// The row that has the terms of ships of this `length`.
    pub fn size_of(length: usize) -> usize {
        length.min(SIZES) - 1
    }

    /// The place in a row of the term for the ship's distances from the edge.
    pub fn term_of(ship: Ship, rules: &Rules) -> usize {
        let gaps = EdgeGaps::of(ship, rules);
        1 + gaps.at_side.min(SIDE_GAPS - 1) * END_GAPS + gaps.at_end.min(END_GAPS - 1)
    }
}
