//! The judge of the fast methods: it lists every layout, and replays the shots on each.

use std::collections::BTreeSet;

use crate::engine::rules::{Cell, Observations, Rules, Shape, Ship, Symbol, Tell, Touch, Volley};

/// Every way in which a ship can lie, found by turning and flipping its drawing as text.
fn poses_of(shape: Shape, mirror: bool) -> BTreeSet<Shape> {
    let mut rows: Vec<String> = match shape.is_straight() {
        true => vec!["x".repeat(shape.length())],
        false => shape.to_string().split('/').map(String::from).collect(),
    };
    let mut poses = BTreeSet::new();
    for _ in 0..4 {
        let column = |col| rows.iter().rev().map(|row| &row[col..=col]).collect();
        rows = (0..rows[0].len()).map(column).collect();
        poses.insert(rows.join("/").parse().unwrap());
        if mirror {
            let upside_down: Vec<String> = rows.iter().rev().cloned().collect();
            poses.insert(upside_down.join("/").parse().unwrap());
        }
    }
    poses
}

fn placements_of(shape: Shape, rules: &Rules) -> Vec<Ship> {
    let mut ships = Vec::new();
    for pose in poses_of(shape, rules.mirror()) {
        ships.extend(
            rules
                .board()
                .cells()
                .filter_map(|start| Ship::shaped(start, pose)),
        );
    }
    let is_water = |cell| rules.contains(cell) && rules.land().all(|land| land != cell);
    ships.retain(|ship| ship.cells().all(is_water));
    ships
}

fn are_too_near(one: Cell, other: Cell, touch: Touch) -> bool {
    match (
        one.row().abs_diff(other.row()),
        one.col().abs_diff(other.col()),
    ) {
        (0, 0) => true,
        (0, 1) | (1, 0) => touch != Touch::Any,
        (1, 1) => touch == Touch::None,
        _ => false,
    }
}

pub(super) fn all_layouts(rules: &Rules) -> Vec<Vec<Ship>> {
    let mut layouts: Vec<Vec<Ship>> = vec![Vec::new()];
    for shape in rules.shapes() {
        let placements = placements_of(shape, rules);
        for layout in std::mem::take(&mut layouts) {
            let taken: Vec<Cell> = layout.iter().flat_map(|ship| ship.cells()).collect();
            let is_blocked = |cell| {
                taken
                    .iter()
                    .any(|&other| are_too_near(cell, other, rules.touch()))
            };
            for &ship in &placements {
                let in_order = layout
                    .last()
                    .is_none_or(|last| !placements.contains(last) || *last < ship);
                if in_order && !ship.cells().any(is_blocked) {
                    layouts.push([&layout[..], &[ship]].concat());
                }
            }
        }
    }
    layouts
}

/// The same ships in every order that keeps the longest first.
pub(super) fn orders_of(layout: &[Ship], mirror: bool) -> Vec<Vec<Ship>> {
    let Some(first) = layout.first() else {
        return vec![Vec::new()];
    };
    let mut orders = Vec::new();
    let poses = poses_of(first.shape(), mirror);
    for at in (0..layout.len()).filter(|&at| poses.contains(&layout[at].shape())) {
        let mut rest = layout.to_vec();
        let ship = rest.remove(at);
        orders.extend(
            orders_of(&rest, mirror)
                .iter()
                .map(|order| [&[ship], &order[..]].concat()),
        );
    }
    orders
}

/// What a player with `layout` says to the last of `cells`, as protocol.md has it.
fn naive_answer(tell: Tell, layout: &[Ship], cells: &[Cell]) -> String {
    let cell = cells[cells.len() - 1];
    let Some(index) = layout
        .iter()
        .position(|ship| ship.cells().any(|own| own == cell))
    else {
        return "miss".into();
    };
    let ship = layout[index];
    let length = ship.length();
    let number = index + 1;
    match (tell, looks_sunk(ship, cells, cell)) {
        (Tell::Wreck, true) if !ship.shape().is_straight() => {
            format!("sunk {length} at {} {}", ship.start(), ship.shape())
        }
        (Tell::Length, true) => format!("sunk {length}"),
        (Tell::Wreck, true) => format!("sunk {length} at {} {}", ship.start(), ship.direction()),
        (Tell::Name, true) => format!("sunk {length} ship {number}"),
        (Tell::Name, false) => format!("hit ship {number}"),
        (Tell::Sunk, true) => "sunk".into(),
        _ => "hit".into(),
    }
}

/// What a player with `layout` says, sorted, to the volley of the `cells` from index `first` on.
pub(super) fn naive_totals(
    tell: Tell,
    layout: &[Ship],
    cells: &[Cell],
    first: usize,
) -> Vec<String> {
    let answer = |at| naive_answer(tell, layout, &cells[..=at]);
    let mut answers: Vec<String> = (first..cells.len()).map(answer).collect();
    answers.sort();
    answers
}

/// How `cell` looks once `cells` have been shot.
pub(super) fn naive_symbol(layout: &[Ship], cells: &[Cell], cell: Cell) -> Symbol {
    match layout
        .iter()
        .find(|ship| ship.cells().any(|own| own == cell))
    {
        _ if !cells.contains(&cell) => Symbol::Unshot,
        None => Symbol::Water,
        Some(&ship) if looks_sunk(ship, cells, cell) => Symbol::Sunk,
        Some(_) => Symbol::Afloat,
    }
}

/// Whether `layout` fits what was `seen`. `cells` lists the picture's shots first, then the later
/// shots.
pub(super) fn naively_fits(layout: &[Ship], seen: &Observations, cells: &[Cell]) -> bool {
    let drawn = cells.len() - seen.shots().len();
    let looks_right = |&cell: &Cell| {
        let symbol = naive_symbol(layout, &cells[..drawn], cell);
        let told = seen.picture().unwrap().at(cell);
        let is_silent = seen.rules().tell() == Tell::Hits;
        let is_any_hit = told == Symbol::Unsure || is_silent && told == Symbol::Afloat;
        told == symbol || is_any_hit && symbol != Symbol::Water
    };
    let mut fired = drawn;
    let sounds_right = |volley: Volley| {
        let first = fired;
        fired += volley.cells.len();
        let told: Vec<String> = volley.answers.iter().map(ToString::to_string).collect();
        naive_totals(seen.rules().tell(), layout, &cells[..fired], first) == told
    };
    cells[..drawn].iter().all(looks_right) && seen.shot_list().volleys().all(sounds_right)
}

/// Whether `cell`, which is the ship's, counts as sunk once `cells` have been shot.
fn looks_sunk(ship: Ship, cells: &[Cell], cell: Cell) -> bool {
    match ship.head() {
        Some(head) => head == cell,
        None => ship.cells().all(|own| cells.contains(&own)),
    }
}
