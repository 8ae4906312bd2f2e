//! Every method against a naive enumerator, which replays the shots on every layout.

use std::collections::HashMap;
use std::ops::ControlFlow;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::*;
use crate::engine::rules::{Answer, Cell, Fleet, Observations, Ship, Shot, Touch, Waters};

fn all_layouts(rules: &Rules) -> Vec<Vec<Ship>> {
    let near = |a: Cell, b: Cell| match (a.row().abs_diff(b.row()), a.col().abs_diff(b.col())) {
        (0, 0) => true,
        (0, 1) | (1, 0) => rules.touch() != Touch::Any,
        (1, 1) => rules.touch() == Touch::None,
        _ => false,
    };
    rules
        .fleet()
        .fold(vec![vec![]], |layouts: Vec<Vec<Ship>>, length| {
            let mut longer = Vec::new();
            for (layout, ship) in layouts
                .iter()
                .flat_map(|layout| rules.placements(length).map(move |ship| (layout, ship)))
            {
                let in_order = layout
                    .last()
                    .is_none_or(|last| last.length() != length || *last < ship);
                if in_order
                    && !layout
                        .iter()
                        .flat_map(|other| other.cells())
                        .any(|a| ship.cells().any(|b| near(a, b)))
                {
                    longer.push([&layout[..], &[ship]].concat());
                }
            }
            longer
        })
}

struct Case {
    seen: Observations,
    layouts: Vec<Vec<Ship>>,
    weights: PlacementMap,
}

/// Random small games, the last answer sometimes a lie.
fn cases(seed: u64, count: usize) -> impl Iterator<Item = Case> {
    let mut random = Random::seed_from_u64(seed);
    let case = move || {
        let (rows, cols) = *[(4, 4), (3, 5), (5, 3), (4, 5), (1, 9), (2, 7)].choose(&mut random)?;
        let fleet: Vec<usize> = (0..random.random_range(1..=5))
            .map(|_| *[1, 2, 2, 3, 3, 4].choose(&mut random).unwrap())
            .collect();
        let touch = *[Touch::Any, Touch::Any, Touch::Corners, Touch::None].choose(&mut random)?;
        let rules = Rules::new(rows, cols, &fleet).unwrap().with_touch(touch);
        let mut layouts = all_layouts(&rules);
        let mut waters = Waters::new(Fleet::complete(rules, layouts.choose(&mut random)?).unwrap());
        let mut cells: Vec<Cell> = rules.board().cells().collect();
        cells.shuffle(&mut random);
        let mut seen = Observations::new(rules);
        for &cell in &cells[..random.random_range(0..cells.len())] {
            let Ok(truth) = waters.fire(cell) else { break };
            let answer = if random.random_ratio(1, 25) {
                *[Answer::Miss, Answer::Hit].choose(&mut random)?
            } else {
                truth
            };
            seen.record(Shot { cell, answer }).unwrap();
            if answer != truth {
                break;
            }
        }
        layouts.retain(|layout| seen.explained_by(layout));
        Some(Case {
            seen,
            layouts,
            weights: PlacementMap::from_fn(&rules, |_| random.random_range(0.2..3.0)),
        })
    };
    std::iter::repeat_with(case).flatten().take(count)
}

impl Case {
    fn truth(&self) -> Tally {
        let (mut weight, mut mass) = (0.0, PlacementMap::zeros(self.seen.rules()));
        for layout in &self.layouts {
            weight += self.weights.product(layout);
            layout
                .iter()
                .for_each(|&ship| mass[ship] += self.weights.product(layout));
        }
        mass.scale(if weight > 0.0 { 1.0 / weight } else { 0.0 });
        Tally { weight, mass }
    }

    fn assert_tally(&self, found: &Tally) {
        let (truth, rules) = (self.truth(), self.seen.rules());
        assert!(
            (found.weight - truth.weight).abs() < 1e-7 * truth.weight.max(1.0),
            "{:?}",
            self.seen
        );
        for ship in rules
            .fleet()
            .flat_map(|length| rules.placements(length))
            .filter(|_| truth.weight > 0.0)
        {
            assert!(
                (found.mass[ship] - truth.mass[ship]).abs() < 1e-7,
                "{ship} in {:?}",
                self.seen
            );
        }
    }
}

fn ample() -> Budget<'static> {
    Budget::new(u64::MAX)
}

#[test]
fn branching_and_sweeping_agree_with_the_naive_enumerator() {
    for case in cases(1, 600) {
        let (problem, rules) = (Problem::new(&case.seen), case.seen.rules());
        let (mut kernels, ones) = (Kernels::new(rules), PlacementMap::ones(rules));
        let mut branch = |weights| {
            Tree::new(&problem, Leaves::Exact)
                .count(&mut kernels, weights, &mut ample())
                .unwrap()
        };
        case.assert_tally(&branch(&case.weights).0);
        assert_eq!(
            branch(&ones).1,
            case.layouts.len() as u128,
            "{:?}",
            case.seen
        );
        let sweep = |weights| Sweep::new(&problem, weights, &mut ample()).unwrap();
        case.assert_tally(
            &sweep(&case.weights)
                .tally(&problem, &case.weights, &mut ample())
                .unwrap(),
        );
        assert_eq!(
            sweep(&ones).layouts(&mut ample()),
            Ok(Count::new(case.layouts.len() as u128))
        );
    }
}

#[test]
fn the_search_visits_each_layout_once_and_repair_finds_one() {
    for case in cases(2, 300) {
        let (problem, mut visited) = (Problem::new(&case.seen), 0);
        let mut visit = |layout: &[Ship]| {
            assert!(case.seen.explained_by(layout));
            visited += 1;
            ControlFlow::Continue(())
        };
        assert_eq!(each_layout(&problem, &mut ample(), &mut visit), Ok(false));
        assert_eq!(visited, case.layouts.len(), "{:?}", case.seen);
        let steps = if visited > 0 {
            500 * MILLISECOND
        } else {
            MILLISECOND
        };
        let repaired = repair::repair(
            &problem,
            &[],
            &mut Random::seed_from_u64(0),
            &mut Budget::new(steps),
        );
        assert_eq!(repaired.is_ok(), visited > 0, "{:?}", case.seen);
        assert!(repaired.iter().all(|layout| case.seen.explained_by(layout)
            && Fleet::complete(problem.rules, layout).is_ok()));
    }
}

#[test]
fn the_sampler_is_right_within_its_stated_error() {
    for case in cases(3, 40).filter(|case| !case.layouts.is_empty()) {
        let problem = Problem::new(&case.seen);
        let sample = sample(
            &problem,
            &case.weights,
            &case.layouts[0],
            7,
            2,
            &mut Budget::new(60 * MILLISECOND),
        )
        .unwrap();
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
    let (problem, ones) = (
        Problem::completing(&Fleet::empty(rules)),
        PlacementMap::ones(&rules),
    );
    let (dealer, sweep) = (
        RandomLayouts::new(&problem, ones.clone()),
        Sweep::new(&problem, &ones, &mut ample()).unwrap(),
    );
    let (layouts, mut random) = (all_layouts(&rules).len(), Random::seed_from_u64(4));
    for by_sweep in [false, true] {
        let mut times: HashMap<Vec<Ship>, f64> = HashMap::new();
        for _ in 0..layouts * 100 {
            let mut layout = if by_sweep {
                sweep.draw(&mut random)
            } else {
                dealer.draw(&[], &mut random).unwrap()
            }
            .unwrap();
            layout.sort();
            *times.entry(layout).or_default() += 1.0;
        }
        let chi_square: f64 = times
            .values()
            .map(|times| (times - 100.0).powi(2) / 100.0)
            .sum();
        assert_eq!(times.len(), layouts);
        assert!(
            chi_square < layouts as f64 + 4.0 * (2.0 * layouts as f64).sqrt(),
            "{chi_square} for {layouts}"
        );
    }
}

#[test]
fn fleets_with_more_combinations_than_lanes_are_counted() {
    // Eight different ships fill a strip in 8! orders; one spare cell goes in any of nine gaps.
    let rules = Rules::new(1, 26, &[1, 1, 2, 2, 3, 4, 5, 7]).unwrap();
    let (problem, ones) = (
        Problem::completing(&Fleet::empty(rules)),
        PlacementMap::ones(&rules),
    );
    let layouts = Sweep::new(&problem, &ones, &mut ample())
        .unwrap()
        .layouts(&mut ample());
    assert_eq!(layouts, Ok(Count::new(40_320 * 9 / 4)));
}

#[cfg(feature = "tools")]
#[test]
fn the_crowding_values_beat_their_neighbours() {
    use pairwise::{CROWDING, Crowding};

    let (rules, ones) = (Rules::RUSSIAN, PlacementMap::ones(&Rules::RUSSIAN));
    let error = |crowding| {
        let (mut solver, mut squares) = (Solver::new(&rules), Vec::new());
        solver.kernels.pairwise.crowding = crowding;
        for line in include_str!("../../../tests/positions/russian-games.txt").lines() {
            let fields: Vec<&str> = line.split('|').map(str::trim).collect();
            let seen = Observations::from_shots(
                rules,
                &crate::engine::protocol::parse::shots(fields[1]).unwrap(),
            )
            .unwrap();
            let exact: Vec<f64> = fields[3]
                .split(' ')
                .map(|count| count.parse::<f64>().unwrap() / fields[2].parse::<f64>().unwrap())
                .collect();
            let estimate = solver
                .estimate(&Problem::new(&seen), &ones, &mut ample())
                .unwrap()
                .mass
                .cover();
            squares.extend(
                seen.unshot()
                    .cells()
                    .map(|cell| (estimate[rules.index(cell)] - exact[rules.index(cell)]).powi(2)),
            );
        }
        let error = (squares.iter().sum::<f64>() / squares.len() as f64).sqrt();
        println!("{crowding:.2?}: root mean square error {error:.4}");
        error
    };
    let (chosen, Crowding { step, exclusion }) = (error(CROWDING), CROWDING);
    let neighbours = [(-0.15, 0.0), (0.15, 0.0), (0.0, -0.2), (0.0, 0.2)].map(|by| {
        error(Crowding {
            step: step + by.0,
            exclusion: exclusion + by.1,
        })
    });
    assert!(neighbours.iter().all(|&other| chosen < other));
}

/// The other presets have so few ships that the depth-first search decides them.
#[test]
fn a_proof_can_afford_to_sweep_the_empty_board_of_every_crowded_preset() {
    for (name, rules) in <crate::engine::rules::Preset as crate::engine::text::Named>::ALL
        .iter()
        .map(|preset| (preset, preset.rules()))
        .filter(|(_, rules)| rules.touch() == Touch::None)
    {
        let sweep = Sweep::new(
            &Problem::completing(&Fleet::empty(rules)),
            &PlacementMap::ones(&rules),
            &mut Budget::new(PROOF_STEPS / 3 * 2),
        );
        assert!(sweep.is_ok(), "{name}");
    }
}

#[test]
fn a_sweep_gives_way_to_a_tree_that_is_cheaper() {
    let rules = Rules::new(9, 9, &[5, 5, 4, 4, 3, 2, 2]).unwrap();
    let shots = [(8, 1), (1, 7), (2, 0)].map(|(row, col)| Shot {
        cell: Cell::at(row, col),
        answer: Answer::Hit,
    });
    let (problem, mut budget) = (
        Problem::new(&Observations::from_shots(rules, &shots).unwrap()),
        ample(),
    );
    let before = budget.steps();
    assert!(Solver::new(&rules).count(&problem, &mut budget).is_ok());
    assert!(before - budget.steps() < 100 * MILLISECOND);
}

/// Otherwise a budget would allow several times the seconds that it stands for.
#[test]
fn a_large_sweep_pays_for_its_memory() {
    let rules = Rules::preset("german").unwrap();
    let (problem, ones) = (
        Problem::completing(&Fleet::empty(rules)),
        PlacementMap::ones(&rules),
    );
    assert!(Sweep::new(&problem, &ones, &mut Budget::new(200 * MILLISECOND)).is_err());
}
