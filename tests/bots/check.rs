//! What `check` says of them.

use serde_json::{Value, json};

use super::FAULTY;
use crate::common::matches::column;
use crate::common::{self, Scratch, assert_says, finish, output, tool};

#[test]
#[ignore = "needs python3"]
fn the_check_names_the_usual_causes() {
    for (fault, cause) in [
        ("noflush", "no flush"),
        ("fromone", "counts from 1"),
        ("swapped", "row and column swapped"),
        ("bestmove", "starts with the word bestshot"),
    ] {
        let mut check = common::command(&["check", "--timeout", "2000"]);
        let run = finish(
            check
                .args(FAULTY.split(' '))
                .arg(format!("arg={fault}"))
                .env_remove("PYTHONUNBUFFERED"),
            "",
        );
        let causes: Vec<&str> = run
            .out
            .lines()
            .filter(|line| line.contains("likely"))
            .collect();
        assert!(
            run.code == Some(1)
                && !causes.is_empty()
                && causes.iter().all(|line| line.contains(cause)),
            "{}",
            run.out
        );
    }
}

#[test]
#[ignore = "needs python3"]
fn the_check_fails_a_bot_that_never_forgets_or_never_plays() {
    for (fault, check) in [
        ("unforgetting", "starts afresh"),
        ("unwilling", "plays at least one preset"),
        ("russian", "takes go movetime"),
    ] {
        let run = tool(&format!("check {FAULTY} arg={fault}"), "");
        assert!(
            run.code == Some(1) && run.out.contains(&format!("FAIL     {check}")),
            "{}",
            run.out
        );
    }
}

#[test]
#[ignore = "needs python3"]
fn a_slow_start_passes_within_the_limit_of_a_match_and_is_called_slow_beyond_it() {
    let scratch = Scratch::new();
    output(&format!(
        "check {FAULTY} arg=late arg=7 arg={}",
        scratch.word("started")
    ));
    let run = tool(
        &format!("check {FAULTY} arg=sleepy arg=1.5 --startup 300"),
        "",
    );
    assert_eq!(run.code, Some(1));
    assert_says(&run.out, "likely   it is slow");
}

#[test]
#[ignore = "needs python3"]
fn a_roster_is_checked_under_the_rules_of_its_contest() {
    for (rules, passes) in [
        ("russian", [true; 4]),
        ("hasbro", [false, false, true, true]),
    ] {
        let run = tool(
            &format!("check --roster docs/roster.csv --rules {rules} --json"),
            "",
        );
        let verdicts: Value = serde_json::from_str(&run.out).unwrap();
        assert_eq!(column(&verdicts, "passes"), passes, "{verdicts}");
        assert_eq!(run.code, Some(i32::from(passes.contains(&false))));
        assert_eq!(verdicts["engines"][1]["name"], json!("JavaScript starter"));
    }
}
