//! Which marks lie together as the decks of one ship do. That is side by side, and for a shape whose
//! decks are not joined, also across its gaps.

use crate::engine::rules::{Bitboard, Cell, Rules, Shape, Ship, Touch};

/// So many rows down, and so many columns across.
type Step = (isize, isize);

pub(super) struct Links {
    /// The steps across the gaps of the fleet's shapes, in both directions.
    leaps: Vec<Step>,
}

impl Links {
    pub fn under(rules: &Rules) -> Links {
        let poses = rules.classes().flat_map(|class| class.poses());
        let both_ways = |(rows, cols): Step| [(rows, cols), (-rows, -cols)];
        let mut leaps: Vec<Step> = poses.flat_map(leaps_within).flat_map(both_ways).collect();
        leaps.sort();
        leaps.dedup();
        Links { leaps }
    }

    /// `cells`, with every cell that is one link away from them.
    pub fn around(&self, cells: Bitboard) -> Bitboard {
        let landings = |&(rows, cols): &Step| {
            let starts = cells.cells();
            starts.filter_map(move |cell| cell.offset(rows, cols))
        };
        cells.grown(Touch::Corners) | self.leaps.iter().flat_map(landings).collect()
    }

    /// `cell`, with all that a chain of links leads to `among` some cells.
    pub fn group(&self, cell: Cell, among: Bitboard) -> Bitboard {
        let mut group = Bitboard::from_iter([cell]);
        loop {
            let larger = group | (self.around(group) & among);
            if larger == group {
                return group;
            }
            group = larger;
        }
    }
}

/// The shortest steps that join the pieces of a shape. Longer ones would join more marks that are on
/// different ships.
fn leaps_within(shape: Shape) -> Vec<Step> {
    let body = Ship::at(Cell::at(0, 0), shape).body();
    let mut joined = Bitboard::from_iter(body.first()).with_joined(body);
    let mut leaps = Vec::new();
    loop {
        let apart = body - joined;
        let pairs = joined
            .cells()
            .flat_map(|from| apart.cells().map(move |to| (step(from, to), to)));
        let nearest = pairs.min_by_key(|&((rows, cols), _)| rows * rows + cols * cols);
        let Some((leap, landing)) = nearest else {
            return leaps;
        };
        leaps.push(leap);
        joined.insert(landing);
        joined = joined.with_joined(body);
    }
}

fn step(from: Cell, to: Cell) -> Step {
    let rows = to.row() as isize - from.row() as isize;
    let cols = to.col() as isize - from.col() as isize;
    (rows, cols)
}

#[test]
fn marks_are_linked_only_across_the_gaps_that_the_fleet_has() {
    let is_linked = |shape: &str, row, col| {
        let rules = Rules::shaped(9, 9, &[shape.parse().unwrap()], true).unwrap();
        let other = Cell::at(row, col);
        let group = Links::under(&rules).group(Cell::at(4, 4), Bitboard::from_iter([other]));
        group.contains(other)
    };
    let beside_corner_and_beyond =
        |shape| [(4, 5), (3, 3), (2, 4)].map(|(row, col)| is_linked(shape, row, col));
    assert_eq!(beside_corner_and_beyond("xxx/.x."), [true, false, false]);
    assert_eq!(beside_corner_and_beyond(".x./x.x"), [true, true, false]);
    assert_eq!(beside_corner_and_beyond("x.x"), [true, false, true]);
}
