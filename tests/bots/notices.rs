//! What a bot gets by asking for it in its handshake.

use serde_json::json;

use super::{FAULTY, STARTER, first_engine};
use crate::common::matches::{column, json_lines, summary};
use crate::common::{Scratch, assert_says, complaint, output};

const LISTENER: &str = "--engine cmd=python3 arg=tests/faulty_bot.py arg=listener";

#[test]
#[ignore = "needs python3"]
fn a_bot_that_lists_them_is_told_each_shot_at_it_and_who_won() {
    let scratch = Scratch::new();
    let [log, file] = ["log", "games"].map(|name| scratch.word(name));
    output(&format!(
        "match {LISTENER} {STARTER} --games 1 --log {log} --record {file}"
    ));

    let game = &json_lines(&scratch.read("games"))[0];
    let moves = game["moves"].as_array().unwrap().iter();
    let mut due: Vec<String> = moves
        .filter(|shot| shot[0] == 1)
        .map(|shot| {
            format!(
                "incoming {} {} {}",
                shot[1],
                shot[2],
                shot[3].as_str().unwrap()
            )
        })
        .collect();
    due.push(format!(
        "gameover {}",
        if game["winner"] == 0 { "win" } else { "loss" }
    ));

    let log = scratch.read("log");
    let notices = log
        .lines()
        .filter(|line| line.contains("> incoming") || line.contains("> gameover"));
    let told: Vec<_> = notices
        .map(|line| line.strip_prefix("game 1 Ada's ear > ").unwrap())
        .collect();
    assert_eq!(told, due);
}

#[test]
#[ignore = "needs python3"]
fn shots_at_a_shared_fleet_are_not_told() {
    let scratch = Scratch::new();
    first_engine(&format!(
        "{LISTENER} --fleets uniform --log {}",
        scratch.word("log")
    ));
    let log = scratch.read("log");
    assert!(log.contains("> gameover") && !log.contains("> incoming"));
}

#[test]
#[ignore = "needs python3"]
fn a_bot_goes_by_the_name_in_its_handshake_unless_it_is_given_one() {
    let played = summary(&format!(
        "match {LISTENER} {LISTENER} {LISTENER} name=Bo --games 1 --json"
    ));
    assert_eq!(column(&played, "name"), ["Ada's ear", "Ada's ear-2", "Bo"]);
}

#[test]
#[ignore = "needs python3"]
fn learning_names_the_bots_that_cannot_learn() {
    let warnings = complaint(&format!("match {STARTER} --engine --games 1 --learn"), 0);
    assert_says(
        &warnings,
        "starter_bot lists none of incoming, gameover, opponent and reveal",
    );
    assert_eq!(warnings.lines().count(), 1);
}

#[test]
#[ignore = "needs python3"]
fn a_command_that_was_sent_ahead_is_charged_to_its_own_bot() {
    let scratch = Scratch::new();
    let line = format!("match --games 1 --json --engine option.Level=3 {FAULTY} arg=ponderer");
    let slow = summary(&format!(
        "{line} arg=0.5 --record {}",
        scratch.word("games")
    ));
    assert_eq!(column(&slow, "forfeits"), [0, 0]);
    assert!(json_lines(&scratch.read("games"))[0]["micros"][1].as_u64() >= Some(500_000));

    let stuck = summary(&format!("{line} arg=600 --timeout 1000"));
    assert_eq!(
        column(&stuck, "forfeits_by_kind"),
        [json!({}), json!({"timeout": 1})]
    );
    assert_says(
        stuck["engines"][1]["first_forfeit"].as_str().unwrap(),
        "after \"result 0 2 ",
    );
}
