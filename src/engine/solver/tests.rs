//! Every method against a naive enumerator, which replays the shots on every layout.

use std::collections::{BTreeSet, HashMap};

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::branching::{Kernels, Leaves, Tree};
use super::budget::{Budget, MILLISECOND};
use super::counting::Solver;
use super::finding::{PROOF_STEPS, list_layouts, repair};
use super::numbers::{Count, PlacementMap};
use super::problem::Problem;
use super::sampling::{RandomLayouts, sample};
use super::sweep::Sweep;
use super::tally::Tally;
use crate::engine::host::{Random, Threads};
use crate::engine::protocol::parse;
use crate::engine::rules::{
    Answer, Cell, Fleet, Observations, Picture, Preset, Rules, Ship, Shot, Symbol, Tell, Touch,
};
use crate::engine::text::Named;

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

fn all_layouts(rules: &Rules) -> Vec<Vec<Ship>> {
    let mut layouts: Vec<Vec<Ship>> = vec![Vec::new()];
    for length in rules.fleet() {
        for layout in std::mem::take(&mut layouts) {
            let taken: Vec<Cell> = layout.iter().flat_map(|ship| ship.cells()).collect();
            let is_blocked = |cell| {
                taken
                    .iter()
                    .any(|&other| are_too_near(cell, other, rules.touch()))
            };
            for ship in rules.placements(length) {
                let in_order = layout
                    .last()
                    .is_none_or(|last| last.length() != length || *last < ship);
                if in_order && !ship.cells().any(is_blocked) {
                    layouts.push([&layout[..], &[ship]].concat());
                }
            }
        }
    }
    layouts
}

/// The same ships in every order that keeps the longest first.
fn orders_of(layout: &[Ship]) -> Vec<Vec<Ship>> {
    let Some(first) = layout.first() else {
        return vec![Vec::new()];
    };
    let mut orders = Vec::new();
    for at in (0..layout.len()).filter(|&at| layout[at].length() == first.length()) {
        let mut rest = layout.to_vec();
        let ship = rest.remove(at);
        orders.extend(
            orders_of(&rest)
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
    match (tell, ship.cells().all(|own| cells.contains(&own))) {
        (Tell::Length, true) => format!("sunk {length}"),
        (Tell::Wreck, true) => format!("sunk {length} at {} {}", ship.start(), ship.direction()),
        (Tell::Name, true) => format!("sunk {length} ship {number}"),
        (Tell::Name, false) => format!("hit ship {number}"),
        (Tell::Sunk, true) => "sunk".into(),
        _ => "hit".into(),
    }
}

/// How `cell` looks once `cells` have been shot.
fn naive_symbol(layout: &[Ship], cells: &[Cell], cell: Cell) -> Symbol {
    match layout
        .iter()
        .find(|ship| ship.cells().any(|own| own == cell))
    {
        _ if !cells.contains(&cell) => Symbol::Unshot,
        None => Symbol::Water,
        Some(ship) if ship.cells().all(|own| cells.contains(&own)) => Symbol::Sunk,
        Some(_) => Symbol::Afloat,
    }
}

/// The first of the `cells` are those of the picture, and the rest those of the shots.
fn naively_fits(layout: &[Ship], seen: &Observations, cells: &[Cell]) -> bool {
    let drawn = cells.len() - seen.shots().len();
    let looks_right = |&cell: &Cell| {
        let symbol = naive_symbol(layout, &cells[..drawn], cell);
        let told = seen.picture().unwrap().at(cell);
        told == symbol || told == Symbol::Unsure && symbol != Symbol::Water
    };
    let sounds_right = |(at, shot): (usize, &Shot)| {
        naive_answer(seen.rules().tell(), layout, &cells[..=drawn + at]) == shot.answer.to_string()
    };
    cells[..drawn].iter().all(looks_right) && seen.shots().iter().enumerate().all(sounds_right)
}

struct Case {
    seen: Observations,
    /// With equal ships taken for interchangeable.
    layouts: Vec<Vec<Ship>>,
    /// The same, but where ships have names, in every order that fits.
    numbered: Vec<Vec<Ship>>,
    weights: PlacementMap,
}

fn cases(seed: u64, count: usize) -> Vec<Case> {
    let mut random = Random::seed_from_u64(seed);
    let mut cases = Vec::new();
    while cases.len() < count {
        cases.extend(Case::random(&mut random));
    }
    cases
}

impl Case {
    /// A small game, which may start from a picture, and in which an answer may be that of another
    /// fleet. `None` if the fleet does not fit.
    fn random(random: &mut Random) -> Option<Case> {
        let (rows, cols) = *[(4, 4), (3, 5), (5, 3), (4, 5), (1, 9), (2, 7)].choose(random)?;
        let mut fleet = Vec::new();
        for _ in 0..random.random_range(1..=5) {
            fleet.push(*[1, 2, 2, 3, 3, 4].choose(random)?);
        }
        let touch = *[Touch::Any, Touch::Any, Touch::Corners, Touch::None].choose(random)?;
        let tell = *Tell::ALL.choose(random)?;
        let rules = Rules::new(rows, cols, &fleet)
            .unwrap()
            .with_touch(touch)
            .with_tell(tell);
        let mut layouts = all_layouts(&rules);
        let truth = orders_of(layouts.choose(random)?).choose(random)?.clone();
        let other = layouts.choose(random)?.clone();

        let mut cells: Vec<Cell> = rules.board().cells().collect();
        cells.shuffle(random);
        let shot = random.random_range(0..cells.len());
        let drawn = if random.random_ratio(1, 3) {
            random.random_range(0..=shot)
        } else {
            0
        };
        let picture = Picture::from_fn(&rules, |cell| {
            let fleet = if random.random_ratio(1, 50) {
                &other
            } else {
                &truth
            };
            match naive_symbol(fleet, &cells[..drawn], cell) {
                symbol if symbol.is_hit() && random.random_ratio(1, 4) => Symbol::Unsure,
                symbol => symbol,
            }
        });
        let mut seen =
            Observations::from_parts(rules, (drawn > 0).then_some(&picture), &[]).unwrap();
        for at in drawn..shot {
            let fleet = if random.random_ratio(1, 25) {
                &other
            } else {
                &truth
            };
            let answer = naive_answer(tell, fleet, &cells[..=at]);
            let shots = parse::shots(&format!("{} {answer}", cells[at])).unwrap();
            if seen.record(shots[0]).is_err() {
                let is_true = answer == naive_answer(tell, &truth, &cells[..=at])
                    && naively_fits(&truth, &seen, &cells[..at]);
                assert!(seen.is_over() || !is_true, "{} in {seen:?}", shots[0]);
                break;
            }
        }

        let cells = &cells[..drawn + seen.shots().len()];
        let mut numbered = Vec::new();
        for layout in std::mem::take(&mut layouts) {
            let mut orders = if tell == Tell::Name {
                orders_of(&layout)
            } else {
                vec![layout.clone()]
            };
            orders.retain(|order| naively_fits(order, &seen, cells));
            assert_eq!(
                seen.explained_by(&layout),
                !orders.is_empty(),
                "{layout:?} in {seen:?}"
            );
            if !orders.is_empty() {
                layouts.push(layout);
            }
            numbered.extend(orders);
        }
        let weights = PlacementMap::from_fn(&rules, |_| random.random_range(0.2..3.0));
        Some(Case {
            seen,
            layouts,
            numbered,
            weights,
        })
    }

    fn truth(&self) -> Tally {
        let mut weight = 0.0;
        let mut mass = PlacementMap::zeros(self.seen.rules());
        for layout in &self.layouts {
            let of_layout = self.weights.product(layout);
            weight += of_layout;
            for &ship in layout {
                mass[ship] += of_layout;
            }
        }
        mass.scale(if weight > 0.0 { 1.0 / weight } else { 0.0 });
        Tally { weight, mass }
    }

    fn assert_tally(&self, found: &Tally) {
        let truth = self.truth();
        let seen = &self.seen;
        assert!(
            (found.weight - truth.weight).abs() < 1e-7 * truth.weight.max(1.0),
            "{seen:?}"
        );
        if truth.weight > 0.0 {
            for ship in seen.rules().all_placements() {
                assert!(
                    (found.mass[ship] - truth.mass[ship]).abs() < 1e-7,
                    "{ship} in {seen:?}"
                );
            }
        }
    }
}

fn ample() -> Budget<'static> {
    Budget::new(u64::MAX)
}

fn sweep_of_empty_board(rules: Rules, steps: u64) -> Option<Sweep> {
    let ones = PlacementMap::ones(&rules);
    Sweep::new(&Problem::empty_board(rules), &ones, &mut Budget::new(steps)).ok()
}

#[test]
fn branching_and_sweeping_agree_with_the_naive_enumerator() {
    for case in cases(1, 1500) {
        let problem = Problem::new(&case.seen);
        let ones = PlacementMap::ones(&problem.rules);
        let layouts = Count::new(case.layouts.len() as u128);

        let kernels = &mut Kernels::new(&problem.rules);
        let mut tree = Tree::new(&problem, Leaves::Exact);
        case.assert_tally(&tree.tally(kernels, &case.weights, &mut ample()).unwrap());
        let (_, by_tree) = tree.count(kernels, &ones, &mut ample()).unwrap();
        assert_eq!(by_tree, layouts, "{:?}", case.seen);

        let sweep = |weights| Sweep::new(&problem, weights, &mut ample()).unwrap();
        let tally = sweep(&case.weights).tally(&problem, &case.weights, &mut ample());
        case.assert_tally(&tally.unwrap());
        assert_eq!(sweep(&ones).layouts(&mut ample()), Ok(layouts));
    }
}

#[test]
fn the_search_lists_each_layout_once_and_repair_finds_one() {
    for Case {
        seen,
        layouts,
        numbered,
        ..
    } in cases(2, 600)
    {
        let problem = Problem::new(&seen);
        let listed = list_layouts(&seen, numbered.len(), &mut ample()).unwrap();
        assert_eq!(listed.len(), numbered.len(), "{seen:?}");
        if seen.rules().tell() == Tell::Name {
            assert_eq!(BTreeSet::from_iter(&listed), BTreeSet::from_iter(&numbered));
        }
        let numberings: usize = seen.numbering_factors().iter().product();
        assert_eq!(layouts.len() * numberings, numbered.len());
        assert!(listed.iter().all(|layout| seen.explained_by(layout)));

        let random = &mut Random::seed_from_u64(0);
        if layouts.is_empty() {
            assert!(repair(&problem, &[], random, &mut Budget::new(MILLISECOND)).is_err());
        } else {
            let layout =
                repair(&problem, &[], random, &mut Budget::new(500 * MILLISECOND)).unwrap();
            assert!(seen.explained_by(&layout) && Fleet::complete(problem.rules, &layout).is_ok());
            assert_eq!(list_layouts(&seen, numbered.len() - 1, &mut ample()), None);
        }
    }
}

#[test]
fn the_sampler_is_right_within_its_stated_error() {
    for case in cases(3, 60) {
        let Some(known) = case.layouts.first() else {
            continue;
        };
        let problem = Problem::new(&case.seen);
        let budget = &mut Budget::new(60 * MILLISECOND);
        let sample = sample(&problem, &case.weights, known, 7, Threads::One, budget).unwrap();
        for (found, truth) in sample
            .mass
            .cover()
            .into_iter()
            .zip(case.truth().mass.cover())
        {
            assert!(
                (found - truth).abs() <= 5.0 * sample.error + 1e-9,
                "{found} for {truth} in {:?}",
                case.seen
            );
        }
    }
}

#[test]
fn every_way_of_drawing_is_uniform() {
    let rules = Rules::new(4, 4, &[3, 2, 1])
        .unwrap()
        .with_touch(Touch::None);
    let layouts = all_layouts(&rules).len();
    let assert_uniform = |draw: &mut dyn FnMut() -> Vec<Ship>| {
        let mut times: HashMap<Vec<Ship>, f64> = HashMap::new();
        for _ in 0..layouts * 100 {
            let mut layout = draw();
            layout.sort();
            *times.entry(layout).or_default() += 1.0;
        }
        assert_eq!(times.len(), layouts);
        let chi_square: f64 = times
            .values()
            .map(|times| (times - 100.0).powi(2) / 100.0)
            .sum();
        let degrees = layouts as f64;
        assert!(
            chi_square < degrees + 4.0 * (2.0 * degrees).sqrt(),
            "{chi_square} for {layouts}"
        );
    };
    let random = &mut Random::seed_from_u64(4);
    let by_rejection = RandomLayouts::new(&Problem::empty_board(rules), PlacementMap::ones(&rules));
    assert_uniform(&mut || by_rejection.draw(&[], random).unwrap().unwrap());
    let sweep = sweep_of_empty_board(rules, u64::MAX).unwrap();
    assert_uniform(&mut || sweep.draw(random).unwrap());
}

#[test]
fn fleets_with_more_combinations_than_lanes_are_counted() {
    // Eight different ships fill a strip in 8! orders; one spare cell goes in any of nine gaps.
    let rules = Rules::new(1, 26, &[1, 1, 2, 2, 3, 4, 5, 7]).unwrap();
    let sweep = sweep_of_empty_board(rules, u64::MAX).unwrap();
    assert_eq!(sweep.layouts(&mut ample()), Ok(Count::new(40_320 * 9 / 4)));
}

/// The other presets have so few ships that the depth-first search decides them.
#[test]
fn a_proof_can_afford_to_sweep_the_empty_board_of_every_crowded_preset() {
    for preset in Preset::BASIC {
        if preset.rules().touch() == Touch::None {
            assert!(
                sweep_of_empty_board(preset.rules(), PROOF_STEPS / 3 * 2).is_some(),
                "{preset}"
            );
        }
    }
}

#[test]
fn a_sweep_gives_way_to_a_tree_that_is_cheaper() {
    let rules = Rules::new(9, 9, &[5, 5, 4, 4, 3, 2, 2]).unwrap();
    let hit = |(row, col)| Shot {
        cell: Cell::at(row, col),
        answer: Answer::Hit,
    };
    let seen = Observations::from_shots(rules, &[(8, 1), (1, 7), (2, 0)].map(hit)).unwrap();
    let mut budget = ample();
    assert!(
        Solver::new(&rules)
            .count(&Problem::new(&seen), &mut budget)
            .is_ok()
    );
    assert!(ample().steps() - budget.steps() < 100 * MILLISECOND);
}

/// Otherwise a budget would allow several times the seconds that it stands for.
#[test]
fn a_large_sweep_pays_for_its_memory() {
    assert!(sweep_of_empty_board(Preset::German.rules(), 200 * MILLISECOND).is_none());
}

#[cfg(feature = "tools")]
#[test]
fn the_crowding_values_beat_their_neighbours() {
    use super::branching::{CROWDING, Crowding};

    let rules = Rules::RUSSIAN;
    let ones = PlacementMap::ones(&rules);
    let error = |crowding: Crowding| {
        let mut kernels = Kernels::new(&rules);
        kernels.set_crowding(crowding);
        let mut squares = Vec::new();
        for line in include_str!("../../../tests/positions/russian-games.txt").lines() {
            let fields: Vec<&str> = line.split('|').map(str::trim).collect();
            let shots = parse::shots(fields[1]).unwrap();
            let layouts: f64 = fields[2].parse().unwrap();
            let counts: Vec<f64> = fields[3]
                .split(' ')
                .map(|count| count.parse().unwrap())
                .collect();

            let seen = Observations::from_shots(rules, &shots).unwrap();
            let problem = Problem::new(&seen);
            let tally =
                Tree::new(&problem, Leaves::Estimated).tally(&mut kernels, &ones, &mut ample());
            let estimate = tally.unwrap().mass.cover();
            for index in seen.unshot().cells().map(|cell| rules.index(cell)) {
                squares.push((estimate[index] - counts[index] / layouts).powi(2));
            }
        }
        let error = (squares.iter().sum::<f64>() / squares.len() as f64).sqrt();
        println!("{crowding:.2?}: root mean square error {error:.4}");
        error
    };
    let chosen = error(CROWDING);
    for (step, exclusion) in [(-0.15, 0.0), (0.15, 0.0), (0.0, -0.2), (0.0, 0.2)] {
        let neighbour = Crowding {
            step: CROWDING.step + step,
            exclusion: CROWDING.exclusion + exclusion,
        };
        assert!(chosen < error(neighbour));
    }
}
