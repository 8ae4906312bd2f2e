//! Holds the intervals and the sequential test to their promises, on games whose odds are known.

use rand::{RngExt, SeedableRng};

use super::rating::expected_score;
use super::sprt::Hypothesis;
use super::{Encounter, JointRatings, Moments, OpenSeries, Rating, Score, Sprt};
use crate::engine::host::Random;

/// What the first move adds to the chance of a win, and what a pair's fleets add to or take from
/// both games.
#[derive(Clone, Copy, Debug)]
struct Edges {
    first_move: f64,
    fleets: f64,
}

const fn edges(first_move: f64, fleets: f64) -> Edges {
    Edges { first_move, fleets }
}

const OF_PAIRS: [Edges; 3] = [edges(0.0, 0.0), edges(0.4, 0.0), edges(0.0, 0.4)];

fn play_pair(score: &mut Score, elo: f64, edges: Edges, random: &mut Random) {
    let luck_of_fleets = if random.random() { 1.0 } else { -1.0 };
    let chance = expected_score(elo) + luck_of_fleets * edges.fleets;
    let has_won = [1.0, -1.0].map(|turn| random.random_bool(chance + turn * edges.first_move));
    score.add_game(has_won[0]);
    score.add_game(has_won[1]);
    score.link(has_won);
}

fn play_pairs(count: usize, elo: f64, edges: Edges, random: &mut Random) -> Score {
    let mut score = Score::default();
    for _ in 0..count {
        play_pair(&mut score, elo, edges, random);
    }
    score
}

fn share(runs: u32, mut happens: impl FnMut() -> bool) -> f64 {
    (0..runs).filter(|_| happens()).count() as f64 / f64::from(runs)
}

/// Prints and checks how often a test that is `paired`, or is not, errs under each of the `cases`.
fn check_sprt(paired: bool, cases: &[Edges], runs: u32) {
    let test = Sprt::parse(&["elo0=0 elo1=30 alpha=0.05 beta=0.1".into()]).unwrap();
    let random = &mut Random::seed_from_u64(1);
    let truths = [(0.0, Hypothesis::Elo1, 0.05), (30.0, Hypothesis::Elo0, 0.1)];
    for (elo, wrong, promised) in truths {
        for &edges in cases {
            let mut error_rate = |paired| {
                share(runs, || {
                    let mut score = Score::default();
                    loop {
                        play_pair(&mut score, elo, edges, random);
                        if let Some(accepted) = test.after(score, paired).accepted {
                            return accepted == wrong;
                        }
                    }
                })
            };
            let rate = error_rate(paired);
            println!("SPRT, Elo {elo}, paired {paired}, {edges:?}: {rate:.3} wrong of {runs}");
            let error = (promised / f64::from(runs)).sqrt();
            assert!(rate < promised + 2.5 * error && rate > promised * 0.6);
            if paired && edges.fleets > 0.0 {
                let blind_rate = error_rate(false);
                println!("  the same games, counted one by one: {blind_rate:.3}");
                assert!(blind_rate > 1.4 * promised);
            }
        }
    }
}

#[test]
fn the_sprt_errs_as_often_as_promised() {
    check_sprt(false, &[edges(0.0, 0.0), edges(0.05, 0.0)], 10_000);
}

#[test]
fn the_sprt_of_pairs_errs_as_often_as_promised() {
    check_sprt(true, &OF_PAIRS, 4_000);
}

fn covers(rating: Rating, elo: f64) -> bool {
    (rating.low..=rating.high).contains(&elo)
}

#[test]
fn intervals_of_pairs_cover_the_truth() {
    let random = &mut Random::seed_from_u64(2);
    for edges in OF_PAIRS {
        let rate = share(10_000, || {
            covers(Rating::of(play_pairs(200, 30.0, edges, random)), 30.0)
        });
        println!("Elo from 200 pairs, {edges:?}: {rate:.3} covered of 10000");
        assert!((0.94..0.965).contains(&rate));
    }
}

#[test]
fn intervals_of_series_cover_the_truth() {
    let random = &mut Random::seed_from_u64(5);
    for (series, edge, least) in [
        (5, 0.0, 0.95),
        (5, 0.4, 0.9),
        (30, 0.0, 0.95),
        (30, 0.4, 0.94),
    ] {
        let rate = share(4_000, || {
            let mut score = Score::default();
            for _ in 0..series {
                let chance = expected_score(30.0) + edge * random.random_range(-1.0..1.0);
                let open = &mut OpenSeries::default();
                for _ in 0..20 {
                    let has_won = random.random_bool(chance);
                    score.add_game(has_won);
                    score.series.add(open, f64::from(has_won));
                }
            }
            covers(Rating::of(score), 30.0)
        });
        println!("Elo from {series} series of 20, edges up to {edge}: {rate:.3} covered of 4000");
        assert!((least..0.985).contains(&rate));
    }
}

#[test]
fn joint_intervals_cover_the_truth_in_a_gauntlet() {
    const ELOS: [f64; 4] = [10.0, 40.0, -30.0, -20.0];
    let random = &mut Random::seed_from_u64(3);
    for edges in OF_PAIRS {
        let rate = share(4_000, || {
            let encounters = [1, 2, 3].map(|other| Encounter {
                engines: [0, other],
                score: play_pairs(200, ELOS[0] - ELOS[other], edges, random),
            });
            let engine = random.random_range(0..ELOS.len());
            let fit = JointRatings::fit(&[None; ELOS.len()], &encounters);
            covers(fit.ratings[engine].unwrap(), ELOS[engine])
        });
        println!("Joint ratings of four, {edges:?}: {rate:.3} covered of 4000");
        assert!((0.935..0.965).contains(&rate));
    }
}

#[test]
fn linked_values_have_the_error_of_their_pairs_means() {
    let random = &mut Random::seed_from_u64(4);
    let mut linked = Moments::default();
    let mut means = Moments::default();
    for _ in 0..500 {
        let shared: f64 = random.random();
        let pair = [(); 2].map(|()| 40.0 + 9.0 * shared + random.random::<f64>());
        linked.add(pair[0]);
        linked.add(pair[1]);
        linked.link(pair);
        means.add((pair[0] + pair[1]) / 2.0);
    }
    assert!((linked.error().unwrap() / means.error().unwrap() - 1.0).abs() < 1e-6);
}
