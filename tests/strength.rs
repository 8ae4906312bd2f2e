//! Fails if level 9 gets clearly weaker. The figures themselves are in docs/figures.md.
//!
//! Each bound is also put to level 8, which must miss it. That shows what loss of strength
//! the sample is large enough to tell.
#![cfg(feature = "tools")]

use crate::common;

/// The mean shots of a seeded run.
fn mean_shots(level: u8, flags: &str) -> f64 {
    let report = common::output(&format!("simulate --level {level} --seed 1000 {flags}"));
    let mut words = report.split_whitespace().skip_while(|&word| word != "mean");
    words.nth(1).expect("a mean").parse().unwrap()
}

fn assert_bound(bound: f64, flags: &str) {
    let best = mean_shots(9, flags);
    assert!(best < bound, "level 9 needs {best} shots with {flags}");
    let weaker = mean_shots(8, flags);
    assert!(weaker > bound, "level 8 needs {weaker} shots with {flags}");
}

/// Each bound lies halfway between the published means of levels 9 and 8. That is only one or two
/// standard errors from either, so if a change in play fails one, first try it with more games.
#[test]
fn level_9_keeps_its_strength_on_classic() {
    assert_bound((43.60 + 44.73) / 2.0, "--rules classic --games 400");
}

#[test]
fn level_9_keeps_its_strength_on_russian() {
    assert_bound((55.28 + 57.58) / 2.0, "--rules russian --games 150");
}

/// Every layout is played, so there is no sampling error. The bound is 0.1 above today's mean.
#[test]
fn level_9_keeps_its_strength_under_rules_that_it_was_not_fitted_to() {
    assert_bound(18.16, "--exhaustive --rules size~7x7~fleet~3,2");
}

/// The likeliest cell needs 13.06 here, so only the rollouts meet the bound.
#[test]
fn level_9_looks_ahead_among_crowded_ships() {
    assert_bound(
        13.02,
        "--exhaustive --rules size~5x5~fleet~3,2,2,2~touch~none",
    );
}

/// The fitted aim needs 14.98 here.
#[test]
fn level_9_tells_crowded_ships_apart_where_they_may_touch() {
    assert_bound(14.90, "--exhaustive --rules size~4x5~fleet~3,3,3,3");
}

#[test]
fn a_mean_without_luck_is_the_true_one_with_a_smaller_error() {
    let rules = "--rules size~6x6~fleet~3,2";
    let figures = |flags: &str| {
        let report = common::output(&format!("simulate --level 8 --seed 9 {rules} {flags}"));
        let after = |label| {
            let mut words = report.split_whitespace().skip_while(|&word| word != label);
            words.nth(1).unwrap().parse::<f64>().unwrap()
        };
        (after("mean"), after("error"))
    };
    let (truth, error_of_truth) = figures("--games 8000");
    let (_, plain_error) = figures("--games 500");
    let (mean, error) = figures("--games 500 --without-luck");
    assert!(
        (mean - truth).abs() < 3.0 * error.hypot(error_of_truth),
        "{mean} for {truth}"
    );
    assert!(error < 0.8 * plain_error, "{error} against {plain_error}");
    let refusal = common::complaint("simulate --rules salvo --without-luck", 2);
    common::assert_says(&refusal, "without a salvo");
}

/// In turns. The bounds are as for the presets.
#[test]
fn level_9_keeps_its_strength_under_volleys() {
    assert_bound(
        (9.98 + 11.38) / 2.0,
        "--rules salvo~5~answers~volley --games 30",
    );
    assert_bound(
        (12.53 + 14.41) / 2.0,
        "--rules salvo~5~answers~totals --games 16",
    );
}

/// Over every layout. Volleys that are not played out need 4.54 and 5.33 turns.
#[test]
fn level_9_plays_the_last_volleys_out() {
    let small_game = "--exhaustive --rules size~5x5~fleet~3,2~salvo~3";
    assert_bound(4.52, &format!("{small_game}~answers~volley"));
    assert_bound(5.22, &format!("{small_game}~answers~totals"));
}
