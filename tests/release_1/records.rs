//! Matches that release 1 began are finished by this one.

use serde_json::Value;

use crate::common::{Scratch, output};

const ENGINES: &str = "--engine option.Level=8 --engine name=weak option.Level=2 --rules size~4x4~fleet~3,2~again~yes";

/// Resumes `begun` until it has `games` in all, and checks that no game is played twice.
fn resume(begun: &str, flags: &str, games: u64) {
    let scratch = Scratch::new();
    let file = scratch.write("games", begun);
    let summary = output(&format!(
        "match {ENGINES} {flags} --record {file} --resume --json"
    ));
    assert_eq!(
        serde_json::from_str::<Value>(&summary).unwrap()["games"],
        games
    );

    let finished = scratch.read("games");
    assert!(finished.starts_with(&begun[..=begun.rfind('\n').unwrap()]));
    let number = |line| {
        serde_json::from_str::<Value>(line).unwrap()["game"]
            .as_u64()
            .unwrap()
    };
    let mut numbers: Vec<u64> = finished.lines().map(number).collect();
    numbers.sort_unstable();
    assert_eq!(numbers, (1..=games).collect::<Vec<_>>());
    assert!(output(&format!("report {file}")).starts_with(&format!("{games} games")));
}

#[test]
fn a_sequential_test_on_listed_fleets_resumes() {
    let flags = "--seed 5 --fleets tests/release_1/fleets.txt --repeat waste --sprt elo0=-1.5 elo1=3 beta=0.1 --games 5";
    resume(include_str!("listed.jsonl"), flags, 5);
}

#[test]
fn a_shard_of_a_gauntlet_resumes_even_with_a_torn_last_line() {
    let begun = include_str!("gauntlet.jsonl");
    let flags = "--engine name=third --tournament gauntlet --movetime 1 --margin 60000 --games 3";
    resume(begun, flags, 6);
    resume(&begun[..begun.len() - 40], flags, 6);
}

#[test]
fn a_game_that_was_forfeited_before_it_began_opens() {
    let file = "tests/release_1/unplayed.jsonl";
    assert!(output(&format!("report {file}")).contains("forfeited by crash 1"));
    assert!(output(&format!("replay {file}")).contains("Dreadfish wins. Moves: 0."));
    assert!(output(&format!("review {file}")).contains("The engine failed: false"));
}
