//! Fails if level 9 gets clearly weaker. The figures themselves are in docs/figures.md.
//!
//! Each bound is also put to level 8, which must miss it. That shows what loss of strength
//! the sample is large enough to tell. No bound is so near a true mean that chance could cross it.
#![cfg(feature = "tools")]

use crate::common;

/// Between a bound and a published mean. Chance goes so far in one of 30,000 runs.
const STANDARD_ERRORS: f64 = 4.0;

fn simulate(level: u8, flags: &str) -> String {
    common::output(&format!("simulate --level {level} --seed 1000 {flags}"))
}

/// The number after that `label`.
fn figure(report: &str, label: &str) -> f64 {
    let mut words = report.split_whitespace().skip_while(|&word| word != label);
    words.nth(1).expect(label).parse().unwrap()
}

/// For `--exhaustive`, which plays every layout. Only ties are left to chance, and they move a mean
/// by less than a fifth of its distance from these bounds.
fn assert_bound(bound: f64, flags: &str) {
    let [best, weaker] = [9, 8].map(|level| figure(&simulate(level, flags), "mean"));
    assert!(best < bound, "level 9 needs {best} with {flags}");
    assert!(weaker > bound, "level 8 needs {weaker} with {flags}");
}

/// Each of the levels 9 and 8 comes with its published mean and its flags. The bound lies halfway.
fn assert_apart(rules: &str, levels: [(u8, f64, &str); 2]) {
    let bound = (levels[0].1 + levels[1].1) / 2.0;
    for (level, published, flags) in levels {
        let report = simulate(level, &format!("--rules {rules} {flags}"));
        let (mean, error) = (figure(&report, "mean"), figure(&report, "error"));
        let margin = (bound - published).abs();
        assert!(
            margin > STANDARD_ERRORS * error,
            "too few games of level {level} for a bound: ± {error}"
        );
        assert_eq!(
            mean < bound,
            level == 9,
            "level {level} needs {mean} under {rules}, against {bound}"
        );
    }
}

#[test]
fn level_9_keeps_its_strength_on_classic() {
    assert_apart(
        "classic",
        [
            (9, 43.60, "--games 1600 --without-luck"),
            (8, 44.73, "--games 8000"),
        ],
    );
}

#[test]
fn level_9_keeps_its_strength_on_russian() {
    assert_apart(
        "russian",
        [(9, 55.28, "--games 700"), (8, 57.58, "--games 2000")],
    );
}

/// The bound is 0.1 above level 9's mean.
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
        (figure(&report, "mean"), figure(&report, "error"))
    };
    let (truth, error_of_truth) = figures("--games 8000");
    let (_, plain_error) = figures("--games 500");
    let (mean, error) = figures("--games 500 --without-luck");
    assert!(
        (mean - truth).abs() < STANDARD_ERRORS * error.hypot(error_of_truth),
        "{mean} for {truth}"
    );
    assert!(error < 0.8 * plain_error, "{error} against {plain_error}");
    let refusal = common::complaint("simulate --rules salvo --without-luck", 2);
    common::assert_says(&refusal, "without a salvo");
}

/// In turns.
#[test]
fn level_9_keeps_its_strength_under_volleys() {
    assert_apart(
        "salvo~5~answers~volley",
        [(9, 9.98, "--games 200"), (8, 11.38, "--games 1000")],
    );
    assert_apart(
        "salvo~5~answers~totals",
        [(9, 12.53, "--games 130"), (8, 14.41, "--games 1000")],
    );
}

/// Over every layout. Volleys that are not played out need 4.54 and 5.33 turns.
#[test]
fn level_9_plays_the_last_volleys_out() {
    let small_game = "--exhaustive --rules size~5x5~fleet~3,2~salvo~3";
    assert_bound(4.52, &format!("{small_game}~answers~volley"));
    assert_bound(5.22, &format!("{small_game}~answers~totals"));
}
