//! Every method against a naive enumerator, and against what it should cost.

mod case;
mod naive;

use std::collections::{BTreeSet, HashMap};

use rand::{RngExt, SeedableRng};

use super::branching::{Kernels, Leaves, Tree};
use super::budget::{Budget, MILLISECOND};
use super::counting::{Solver, sample};
use super::drawing::Draws;
use super::finding::{PROOF_STEPS, find_layout, list_layouts};
use super::numbers::{Count, PlacementMap};
use super::problem::{Problem, Tally};
use super::repair::repair;
use super::sampling::RandomLayouts;
use super::summing::{BeamPlan, count_by_walk};
use super::sweep::{Sweep, Sweeper};
use super::symmetry::Folded;
use crate::engine::host::{Random, Threads};
use crate::engine::rules::{
    Answer, Cell, Fleet, Observations, Preset, Rules, Ship, Shot, Tell, Touch,
};
use case::{Case, cases};
use naive::all_layouts;

fn ample() -> Budget<'static> {
    Budget::new(u64::MAX)
}

fn seen_after(rules: Rules, shots: Vec<Shot>) -> Observations {
    let mut seen = Observations::new(rules);
    for shot in shots {
        seen.record(shot).unwrap();
    }
    seen
}

fn sweep_of_empty_board(rules: Rules, steps: u64) -> Option<Sweep> {
    let ones = PlacementMap::ones(&rules);
    Sweep::new(&Problem::empty_board(rules), &ones, &mut Budget::new(steps)).ok()
}

fn swept(problem: &Problem, weights: &PlacementMap) -> (Tally, Count) {
    let counted = Sweeper::default().count(problem, weights, true, Threads::One, &mut ample());
    counted.unwrap()
}

fn assert_same_odds(rules: &Rules, one: &Tally, other: &Tally) {
    assert!(
        (one.weight - other.weight).abs() <= 1e-9 * one.weight,
        "{rules}"
    );
    for ship in rules.all_placements() {
        assert!(
            (one.mass[ship] - other.mass[ship]).abs() < 1e-9,
            "{ship} in {rules}"
        );
    }
}

/// The naive enumerator's boards are too small for most rings.
#[test]
fn forests_of_four_ships_agree_with_the_sweep() {
    let random = &mut Random::seed_from_u64(6);
    for _ in 0..200 {
        let [rows, cols] = [(); 2].map(|_| random.random_range(5..=8));
        let fleet = [(); 4].map(|_| random.random_range(1..=5));
        for touch in [Touch::Any, Touch::None] {
            let rules = Rules::new(rows, cols, &fleet).unwrap().with_touch(touch);
            let weights = PlacementMap::from_fn(&rules, |_| random.random_range(0..4).into());
            let problem = Problem::empty_board(rules);
            let kernels = &mut Kernels::new(&rules);
            let counted = Tree::new(&problem, Leaves::Exact).count(kernels, &weights, &mut ample());
            let (by_forest, total) = counted.unwrap();
            let (by_sweep, swept_total) = swept(&problem, &weights);
            assert_eq!(total, swept_total, "{rules}");
            assert_same_odds(&rules, &by_forest, &by_sweep);
        }
    }
}

#[test]
fn a_folded_position_has_the_odds_of_the_whole_one() {
    let misses: [&[(usize, usize)]; 5] = [&[], &[(3, 3)], &[(1, 1)], &[(0, 3)], &[(0, 1), (6, 5)]];
    for touch in [Touch::Any, Touch::Corners, Touch::None] {
        for (cells, cols) in misses
            .into_iter()
            .map(|cells| (cells, 7))
            .chain([(misses[0], 6)])
        {
            let rules = Rules::new(7, cols, &[4, 3, 2, 2, 1])
                .unwrap()
                .with_touch(touch);
            let miss = |&(row, col)| Shot {
                cell: Cell::at(row, col),
                answer: Answer::Miss,
            };
            let problem = Problem::new(&seen_after(rules, cells.iter().map(miss).collect()));
            let ones = PlacementMap::ones(&rules);
            let folded = Folded::new(&problem, &ones).unwrap();
            let (mut tally, layouts) = swept(&folded.problem, &folded.weights);
            folded.unfold(&mut tally);
            let (whole_tally, whole_layouts) = swept(&problem, &ones);
            assert_eq!(layouts, whole_layouts);
            assert_same_odds(&rules, &tally, &whole_tally);

            let lopsided = PlacementMap::from_fn(&rules, |ship| rules.index(ship.start()) as f64);
            assert!(Folded::new(&problem, &lopsided).is_none());
        }
    }
}

#[test]
fn a_systematic_sample_is_every_layout_or_a_fair_part() {
    let random = &mut Random::seed_from_u64(7);
    for case in cases(7, 300) {
        let problem = Problem::new(&case.seen);
        let solver = &mut Solver::new(&problem.rules);
        let ones = PlacementMap::ones(&problem.rules);
        let most = case.layouts.len();
        let Some((_, all)) = solver.count_and_sample(&problem, &ones, most, random, &mut ample())
        else {
            assert!(problem.demand.is_some() || most == 0, "{:?}", case.seen);
            continue;
        };
        if problem.groups.is_empty() {
            continue;
        }
        let as_set = |ships: Vec<Ship>| ships.into_iter().collect::<BTreeSet<Ship>>();
        let whole = |ships: &[Ship]| as_set(problem.layout_with(ships.iter().copied()));
        let listed: BTreeSet<_> = all.layouts().map(whole).collect();
        assert!(all.is_whole && all.layouts().count() == most);
        assert_eq!(listed, case.layouts.iter().cloned().map(as_set).collect());

        let weighted = solver.count_and_sample(&problem, &case.weights, 2000, random, &mut ample());
        let Some((tally, sample)) = weighted else {
            assert_eq!(case.truth().weight, 0.0);
            continue;
        };
        case.assert_tally(&tally);
        let share = 1.0 / sample.layouts().count() as f64;
        let mut mass = PlacementMap::of_layout(&problem.rules, &problem.fixed);
        for &ship in sample.layouts().flatten() {
            mass[ship] += share;
        }
        for ship in problem.rules.all_placements() {
            assert!(
                (mass[ship] - tally.mass[ship]).abs() < 0.04,
                "{:?}",
                case.seen
            );
        }
    }
}

#[test]
fn draws_are_whole_layouts_in_proportion_to_their_weights() {
    const DRAWS: usize = 1000;
    let random = &mut Random::seed_from_u64(8);
    for case in cases(8, 150)
        .into_iter()
        .filter(|case| case.truth().weight > 0.0)
    {
        let problem = Problem::new(&case.seen);
        let solver = &mut Solver::new(&problem.rules);
        let mut draws =
            Draws::new(DRAWS, &problem, &case.weights, solver, random, &mut ample()).unwrap();
        let mut mass = PlacementMap::zeros(&problem.rules);
        for _ in 0..DRAWS {
            let layout = draws.take(solver, random, &mut ample()).unwrap();
            assert!(
                Fleet::complete(problem.rules, &layout).is_ok(),
                "{:?}",
                case.seen
            );
            layout
                .into_iter()
                .for_each(|ship| mass[ship] += 1.0 / DRAWS as f64);
        }
        let truth = case.truth().mass;
        for ship in problem.rules.all_placements() {
            let error = (truth[ship] * (1.0 - truth[ship]).max(0.0) / DRAWS as f64).sqrt();
            assert!(
                (mass[ship] - truth[ship]).abs() < 5.0 * error + 0.003,
                "{ship} in {:?}",
                case.seen
            );
        }
    }
}

#[test]
fn every_exact_method_agrees_with_the_naive_enumerator() {
    for case in cases(1, 1000) {
        let problem = Problem::new(&case.seen);
        let ones = PlacementMap::ones(&problem.rules);
        let layouts = Count::new(case.layouts.len() as u128);

        if let Some(demand) = &problem.demand {
            let (tally, count) =
                count_by_walk(&problem, demand, &case.weights, Threads::One, &mut ample()).unwrap();
            case.assert_tally(&tally);
            assert_eq!(count, layouts, "{:?}", case.seen);
            // A beam that need drop nothing is exact too.
            let fine = BeamPlan::new(&problem, demand, &case.weights, &mut ample()).unwrap();
            let plans = [fine, BeamPlan::coarse(&problem, &case.weights)];
            for plan in plans.iter().filter(|_| case.layouts.len() < 50) {
                let sample = plan.run_beam(&mut Random::seed_from_u64(0), &mut ample());
                case.assert_tally(&plan.tally(&sample.unwrap()));
            }
            continue;
        }
        let kernels = &mut Kernels::new(&problem.rules);
        let mut tree = Tree::new(&problem, Leaves::Exact);
        case.assert_tally(&tree.tally(kernels, &case.weights, &mut ample()).unwrap());
        let (_, by_tree) = tree.count(kernels, &ones, &mut ample()).unwrap();
        assert_eq!(by_tree, layouts, "{:?}", case.seen);

        let dealt_out = |weights| tree.count_in_portions(0, weights, Threads::One, &mut ample());
        case.assert_tally(&dealt_out(&case.weights).unwrap().0);
        assert_eq!(dealt_out(&ones).unwrap().1, layouts);

        case.assert_tally(&swept(&problem, &case.weights).0);
        assert_eq!(swept(&problem, &ones).1, layouts);
    }
}

#[test]
fn the_search_lists_each_layout_once_and_repair_finds_one() {
    for Case {
        seen,
        layouts,
        numbered,
        ..
    } in cases(2, 400)
    {
        let problem = Problem::new(&seen);
        let listed = list_layouts(&seen, numbered.len(), &mut ample()).unwrap();
        assert_eq!(listed.len(), numbered.len(), "{seen:?}");
        if seen.rules().tell() == Tell::Name {
            assert_eq!(BTreeSet::from_iter(&listed), BTreeSet::from_iter(&numbered));
        }
        let numberings: usize = problem.numbering_factors.iter().product();
        assert_eq!(layouts.len() * numberings, numbered.len());
        assert!(listed.iter().all(|layout| seen.explained_by(layout)));

        let random = &mut Random::seed_from_u64(0);
        let found = find_layout(&problem, &[], &mut Budget::new(PROOF_STEPS)).unwrap();
        assert_eq!(
            found.map(|layout| seen.explained_by(&layout)),
            layouts.first().map(|_| true)
        );
        if problem.demand.is_some() {
            continue;
        }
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
    for case in cases(3, 20) {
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

/// The beams are so narrow that most layouts are dropped, and yet they are right on average.
#[test]
fn narrow_beams_have_no_bias() {
    const BEAMS: usize = 400;
    let random = &mut Random::seed_from_u64(5);
    let mut tried = 0;
    for case in cases(5, 500) {
        let problem = Problem::new(&case.seen);
        if problem.demand.is_none() || case.layouts.len() < 200 {
            continue;
        }
        let plan = BeamPlan::coarse(&problem, &case.weights);
        let truth = case.truth().weight;
        let mut weights = Vec::new();
        for _ in 0..BEAMS {
            let sample = plan.run_beam(random, &mut Budget::new(2500)).unwrap();
            assert!(sample.len() < case.layouts.len());
            weights.push(plan.tally(&sample).weight / truth);
        }
        let mean = weights.iter().sum::<f64>() / BEAMS as f64;
        let squares: f64 = weights.iter().map(|weight| (weight - mean).powi(2)).sum();
        let error = squares.sqrt() / BEAMS as f64;
        assert!(
            (mean - 1.0).abs() < 4.0 * error && error < 0.1,
            "{mean} ± {error} in {:?}",
            case.seen
        );
        tried += 1;
    }
    assert!(tried >= 5, "{tried}");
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
    let (_, layouts) = swept(&Problem::empty_board(rules), &PlacementMap::ones(&rules));
    assert_eq!(layouts, Count::new(40_320 * 9 / 4));
}

/// The other presets have so few ships that the walk decides them.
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
    let seen = seen_after(rules, [(8, 1), (1, 7), (2, 0)].map(hit).to_vec());
    let mut budget = ample();
    assert!(
        Solver::new(&rules)
            .count(&Problem::new(&seen), &mut budget)
            .is_ok()
    );
    assert!(ample().steps() - budget.steps() < 100 * MILLISECOND);
}

/// Five ships can cross five hits in a row in so many ways that pricing the tree is no small
/// matter.
#[test]
fn a_row_of_hits_whose_sinkings_are_not_told_is_counted_by_the_tree() {
    let rules = Rules::CLASSIC.with_tell(Tell::Hits);
    let hit = |col| Shot {
        cell: Cell::at(4, col),
        answer: Answer::Hit,
    };
    let problem = Problem::new(&seen_after(rules, (5..10).map(hit).collect()));
    let mut budget = ample();
    assert!(Solver::new(&rules).count(&problem, &mut budget).is_ok());
    assert!(ample().steps() - budget.steps() < 150 * MILLISECOND);
}

/// If memory were free, a budget would allow several times the seconds that it stands for.
#[test]
fn a_large_sweep_pays_for_its_memory() {
    assert!(sweep_of_empty_board(Preset::German.rules(), 200 * MILLISECOND).is_none());
}

#[cfg(feature = "tools")]
#[test]
fn the_crowding_values_beat_their_neighbours() {
    use super::branching::{CROWDING, Crowding};
    use crate::engine::protocol::parse;

    let rules = Rules::RUSSIAN;
    let ones = PlacementMap::ones(&rules);
    let error = |crowding: Crowding| {
        let mut kernels = Kernels::new(&rules);
        kernels.set_crowding(crowding);
        let mut squares = Vec::new();
        for line in include_str!("../../../../tests/positions/russian-games.txt").lines() {
            let fields: Vec<&str> = line.split('|').map(str::trim).collect();
            let shots = parse::whole_results(fields[1], &rules).unwrap();
            let layouts: f64 = fields[2].parse().unwrap();
            let counts: Vec<f64> = fields[3]
                .split(' ')
                .map(|count| count.parse().unwrap())
                .collect();

            let seen = Observations::from_parts(rules, None, &shots).unwrap();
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
