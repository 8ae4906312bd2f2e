//! `Prior auto`, and `exploit`, which measures it.
#![cfg(feature = "tools")]

use serde_json::Value;

use crate::common::matches::number;
use crate::common::{Engine, Scratch, assert_says, complaint, output};

/// What level 9 needs for each of so many `games` against one fleet.
fn mean_shots(prior: &str, rules: &str, fleet: &str, games: usize) -> f64 {
    let mut engine = Engine::new();
    engine.tell(&format!(
        "setoption name Seed value 22; setoption name Prior value {prior}"
    ));
    let play = |_| {
        engine.tell(&format!("newgame {rules}"));
        for ship in fleet.split(", ") {
            engine.tell(&format!("place {ship}"));
        }
        engine.sink_own_fleet("go").len()
    };
    (0..games).map(play).sum::<usize>() as f64 / games as f64
}

#[test]
fn the_fleet_that_beats_the_uniform_prior_does_not_beat_the_default() {
    let fleet = "0 0 h 2, 1 0 h 3, 2 4 h 4, 7 9 v 3, 9 3 h 5";
    let [safe, greedy] = ["auto", "uniform"].map(|prior| mean_shots(prior, "classic", fleet, 60));
    assert!(safe < 51.0 && greedy > 56.0, "{safe} and {greedy}");
}

/// The value of this game is 108/19, from a double oracle with exact best responses.
#[test]
fn no_layout_of_a_small_board_costs_much_more_than_the_games_value() {
    let places = (0..4).flat_map(|line| (0..2).map(move |start| (line, start)));
    let fleets = places
        .flat_map(|(line, start)| [format!("{line} {start} h 3"), format!("{start} {line} v 3")]);
    let worst = |prior| {
        let means = fleets
            .clone()
            .map(|fleet| mean_shots(prior, "size 4x4 fleet 3", &fleet, 400));
        means.fold(0.0, f64::max)
    };
    let [safe, greedy] = ["auto", "uniform"].map(worst);
    let bound = 1.05 * 108.0 / 19.0;
    assert!(safe < bound && greedy > bound, "{safe} and {greedy}");
}

#[test]
fn the_odds_stay_those_of_uniform_fleets() {
    let [safe, greedy] = ["auto", "uniform"].map(|prior| {
        let mut engine = Engine::new();
        engine.tell(&format!(
            "setoption name Prior value {prior}; setoption name Seed value 1"
        ));
        engine.tell("newgame; position E5 hit, A1 miss, E6 miss");
        let heat = engine.heat();
        engine.ask("go candidates 1 cells D5 nodes 100000");
        (
            heat,
            engine.infos[0].split(" left").next().unwrap().to_owned(),
        )
    });
    assert_eq!(safe, greedy);
}

fn exploit(flags: &str) -> Value {
    serde_json::from_str(&output(&format!("exploit --json --seed 3 {flags}"))).unwrap()
}

#[test]
fn exploit_finds_a_fleet_that_really_costs_that_much_on_any_number_of_threads() {
    let rules = "size 6x6 fleet 3,2";
    let flags = format!(
        "--engine option.Prior=uniform --games 2000 --rules {}",
        rules.replace(' ', "~")
    );
    let found = exploit(&format!("{flags} --concurrency 1"));
    assert_eq!(found, exploit(&format!("{flags} --concurrency 3")));

    let [worst, uniform] = ["worst", "uniform"].map(|key| number(&found[key]["mean"]));
    assert!(worst > uniform + 3.0, "{found}");
    let replayed = mean_shots("uniform", rules, found["fleet"].as_str().unwrap(), 300);
    assert!((replayed - worst).abs() < 1.0, "{replayed} for {found}");

    let text = output(&format!("exploit --seed 3 {flags}"));
    assert_says(
        &text,
        &format!("fleet {}", found["fleet"].as_str().unwrap()),
    );
    assert_says(&text, "in 200 games after the search");
}

/// Dreadfish refuses a result that no fleet could have given, which would end the search.
#[test]
fn the_answers_for_a_ghost_are_true_under_any_rules() {
    for rules in [
        "size 5x5 fleet 3,2,2 tell name",
        "size 5x5 fleet 3,2,1 touch none again yes tell wreck",
        "size 5x5 fleet 3,2 salvo afloat answers totals",
        "size 5x5 fleet .@./xxx,2 tell sunk land C3",
        "size 1x2 fleet 2",
    ] {
        let rules = rules.replace(' ', "~");
        let found = exploit(&format!(
            "--engine option.Level=8 --games 500 --rules {rules}"
        ));
        assert_eq!(found["worst"]["games"], 50, "{found}");
    }
}

#[test]
fn exploit_names_an_engine_that_cannot_start() {
    assert_says(
        &complaint("exploit --engine cmd=./no-such-bot", 1),
        "no-such-bot",
    );
}

#[test]
fn a_review_does_not_call_level_9s_lots_mistakes() {
    let scratch = Scratch::new();
    let file = scratch.word("games");
    output(&format!(
        "match --engine --engine --games 1 --seed 5 --record {file}"
    ));
    let review = output(&format!("review {file}"));
    let moves = review
        .lines()
        .filter(|line| line.starts_with(|c: char| c.is_ascii_digit()));
    let grades: Vec<&str> = moves
        .filter_map(|line| line.split(' ').next_back())
        .collect();
    assert!(grades.contains(&"lot"), "{review}");
    assert!(
        grades.iter().all(|grade| ["best", "lot"].contains(grade)),
        "{review}"
    );
}
