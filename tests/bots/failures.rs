//! What is kept of a failure, and what follows from it.

use serde_json::{Value, json};

use super::{FAULTY, STARTER, first_engine};
use crate::common::matches::{column, json_lines, summary};
use crate::common::{Scratch, assert_says, complaint, output};

const OTHER_FAULTY: &str = "--engine name=other cmd=python3 arg=tests/faulty_bot.py";

#[test]
#[ignore = "needs python3"]
fn a_crash_keeps_twenty_lines_and_names_the_error_above_them() {
    let scratch = Scratch::new();
    let [log, file] = ["log", "games"].map(|name| scratch.word(name));
    let bot = first_engine(&format!("{FAULTY} arg=trace --log {log} --record {file}"));
    assert_says(
        bot["first_forfeit"].as_str().unwrap(),
        "TypeError: no board",
    );

    let frames = (11..30).map(|depth| format!("    at frame{depth} (bot.js:9)"));
    let last_lines: Vec<String> = frames.chain(["Node.js v20.20.2".into()]).collect();
    for game in json_lines(&scratch.read("games")) {
        assert_eq!(game["forfeit"]["stderr"], json!(last_lines));
    }
    assert_says(&output(&format!("report {file}")), "|     at frame11 ");
    let log = scratch.read("log");
    assert_eq!(log.matches("game 2 faulty 2> ").count(), 32, "{log}");
}

#[test]
#[ignore = "needs python3"]
fn a_flood_on_standard_error_leaves_a_small_log() {
    let scratch = Scratch::new();
    first_engine(&format!("{FAULTY} arg=noisy --log {}", scratch.word("log")));
    let log = scratch.read("log");
    assert_says(&log, "faulty 2> thinking");
    assert!(log.len() < 200_000, "{}", log.len());
}

#[test]
#[ignore = "needs python3"]
fn a_failure_in_the_play_out_is_recorded_but_forfeits_nothing() {
    let scratch = Scratch::new();
    let fleet = "9 0 h 5, 8 0 h 4, 7 0 h 3, 6 0 h 3, 5 0 h 2";
    let line = format!(
        "match {FAULTY} arg=tiring --engine --games 1 --seed 1 --json --fleets {} --record {}",
        scratch.write("fleets", fleet),
        scratch.word("games")
    );
    let played = summary(&line);
    let bot = &played["engines"][0];
    assert_eq!(
        (&bot["forfeits"], &bot["shots"]["games"]),
        (&json!(0), &json!(0))
    );
    let failure = &bot["failures"][0];
    assert_eq!(
        json!([failure["kind"], failure["forfeit"], failure["stderr"]]),
        json!(["crash", false, ["out of breath"]])
    );
    assert_eq!(
        summary(&format!("report --json {}", scratch.word("games"))),
        played
    );
}

#[test]
#[ignore = "needs python3"]
fn nobody_wins_when_both_bots_stop_answering() {
    for (fault, limit) in [("mute", "--startup"), ("silent", "--timeout")] {
        let scratch = Scratch::new();
        let file = scratch.word("games");
        let played = summary(&format!(
            "match {FAULTY} arg={fault} {OTHER_FAULTY} arg={fault} {limit} 300 --games 2 --json --record {file}"
        ));
        assert_eq!(column(&played, "wins"), [0, 0]);
        assert_eq!(column(&played, "forfeits"), [2, 2]);
        assert_eq!(played["unwon"], 2);
        assert_eq!(summary(&format!("report --json {file}")), played);
    }
}

#[test]
#[ignore = "needs python3"]
fn a_bot_that_refuses_the_set_up_stops_the_match_and_says_why() {
    for (words, cause) in [
        ("--rules salvo", "starter_bot does not play size 10x10"),
        ("--rules salvo", "error unsupported I know size"),
        ("option.Level=3", "it has no options"),
    ] {
        assert_says(
            &complaint(&format!("match --engine {STARTER} {words}"), 1),
            cause,
        );
    }
}

#[test]
#[ignore = "needs python3"]
fn a_bot_that_keeps_failing_is_withdrawn_and_the_rest_play_on() {
    let scratch = Scratch::new();
    let file = scratch.word("games");
    let played = summary(&format!(
        "match {FAULTY} arg=crash {STARTER} --engine option.Level=3 --withdraw-after 3 \
         --games 6 --concurrency 2 --json --record {file}"
    ));
    assert_eq!(column(&played, "games"), [3, 6, 6]);
    assert_eq!(played["engines"][1]["shots"]["games"], 6);
    let withdrawn = column(&played, "withdrawn");
    assert_says(withdrawn[0]["reason"].as_str().unwrap(), "out of cheese");
    assert_eq!(withdrawn[1..], [Value::Null, Value::Null]);
    assert_eq!(summary(&format!("report --json {file}")), played);
}

#[test]
#[ignore = "needs python3"]
fn the_review_of_a_forfeit_without_moves_gives_the_forfeit() {
    let scratch = Scratch::new();
    first_engine(&format!(
        "{FAULTY} arg=overlap --record {}",
        scratch.word("games")
    ));
    let review = output(&format!("review {}", scratch.word("games")));
    assert_says(&review, "overlaps");
    assert!(!review.contains("Aim cost"), "{review}");
}

#[test]
#[ignore = "needs python3"]
fn a_forfeit_is_numbered_by_its_place_in_the_file() {
    let scratch = Scratch::new();
    let line = format!("{FAULTY} arg=crash --record {}", scratch.word("games"));
    first_engine(&line);
    let games = &first_engine(&line)["failures"][0]["games"];
    assert_eq!(*games, json!([{"game": 3}, {"game": 4}]));
}

#[test]
#[ignore = "needs python3"]
fn a_bot_that_crashes_at_its_first_start_only_forfeits_games() {
    for flags in ["", "--withdraw-after 3"] {
        let scratch = Scratch::new();
        let played = summary(&format!(
            "match {FAULTY} arg=moody arg={} --engine option.Level=1 --games 8 --series 2 --json {flags}",
            scratch.word("starts")
        ));
        assert_eq!(column(&played, "withdrawn"), [Value::Null, Value::Null]);
        assert_eq!(column(&played, "forfeits"), [3, 0]);
    }
}

#[test]
#[ignore = "needs python3"]
fn check_finds_the_rules_that_a_bot_plays_or_names_the_flag() {
    let check = |rules: &str| format!("check {FAULTY} arg=picky arg={}", rules.replace(' ', "~"));
    let rules = "size 10x10 fleet 5,4,3,3,2 touch any again no tell wreck";
    assert_says(
        &output(&check(rules)),
        &format!("can play under the referee, with --rules '{rules}'"),
    );
    let run = crate::common::tool(&check("size 7x7 fleet 3 touch any again no"), "");
    assert_eq!(run.code, Some(1));
    assert_says(&run.out, "name them with --rules");
}

#[test]
#[ignore = "needs python3"]
fn a_bot_that_knows_no_shapes_is_told_apart_from_one_that_crashes_or_fires_at_land() {
    for rules in ["planes", "fleet~xxx/.x.,2", "land~C3"] {
        let refusal = complaint(&format!("match {STARTER} --engine --rules {rules}"), 1);
        assert_says(&refusal, "does not play size 10x10");
        assert_says(&refusal, "error unsupported");
    }
    let careless = first_engine(&format!("{FAULTY} arg=none --rules land~A7"));
    assert_says(
        careless["first_forfeit"].as_str().unwrap(),
        "fired at 0 6, which is land",
    );
}
