//! What Dreadfish learns over the protocol, under the referee and in the terminal.
#![cfg(feature = "tools")]

use serde_json::Value;

use crate::common::matches::{column, games, number, summary};
use crate::common::{Engine, Scratch, assert_says, command, finish, output};

const FLEET: &str = "place 0 0 h 2; place 1 0 h 3; place 2 4 h 4; place 7 9 v 3; place 9 3 h 5";

/// The shots of the last of four games against one fleet, with a line before and after each game.
fn shots_in_the_end(before: &str, after: &str) -> usize {
    let [mut engine, mut opponent] = [Engine::new(), Engine::new()];
    engine.tell("setoption name Seed value 2");
    let play = |_| {
        engine.tell(&format!("{before}newgame; place"));
        opponent.tell(&format!("newgame; {FLEET}"));
        let (mut shots, mut afloat) = (0, 5);
        while afloat > 0 {
            let cell = engine.ask("go").replace("bestshot ", "");
            let answer = opponent.ask(&format!("fire {cell}"));
            engine.tell(&format!("result {cell} {answer}"));
            afloat -= usize::from(answer.starts_with("sunk"));
            shots += 1;
        }
        engine.ask(after);
        shots
    };
    (0..4).map(play).collect::<Vec<_>>()[3]
}

#[test]
fn it_learns_from_results_only_for_a_client_that_tells_of_its_games() {
    assert_eq!(shots_in_the_end("", "gameover win"), 17);
    assert!(shots_in_the_end("", "isready") > 25);
    assert!(shots_in_the_end("profile off; ", "gameover win") > 25);
}

#[test]
fn incoming_counts_as_fire_and_must_have_the_true_answer() {
    let mut engine = Engine::new();
    engine.tell(&format!("newgame; {FLEET}; incoming 0 0 hit"));
    assert!(
        engine
            .ask("incoming 0 1 miss")
            .starts_with("error impossible")
    );
    assert_eq!(engine.ask("fire 0 1"), "sunk 2");
}

#[test]
fn it_expects_upright_ships_of_an_opponent_who_lays_no_others() {
    let mut engine = Engine::new();
    engine.tell("opponent them");
    for game in 0..12 {
        let ship = |(index, length): (usize, usize)| {
            format!(
                "{} {} v {length}",
                (5 * game + index * game / 2) % (11 - length),
                (game + 3 * index) % 10
            )
        };
        let ships = Vec::from_iter([5, 4, 3, 3, 2].into_iter().enumerate().map(ship));
        engine.tell(&format!("newgame; reveal {}", ships.join(", ")));
    }
    engine.tell("newgame; result 4 4 hit");
    let (_, heat) = engine.heat();
    assert!(
        heat[34] + heat[54] > 3.0 * (heat[43] + heat[45]),
        "{heat:?}"
    );
}

#[test]
fn a_profile_keeps_a_thousand_games_unless_their_boards_are_large() {
    let scratch = Scratch::new();
    for (size, played, kept) in [("3x3", 1010, 1000), ("25x25", 170, 160)] {
        let mut engine = Engine::new();
        engine.tell("setoption name Level value 1; opponent them");
        for _ in 0..played {
            engine.tell(&format!("newgame size {size} fleet 2; result 0 0 miss"));
        }
        let path = scratch.path(size);
        engine.tell(&format!(
            "profile save {0}; profile load {0}",
            path.display()
        ));
        assert_eq!(scratch.read(size).matches("\ngame ").count(), kept);
    }
}

/// The first engine's mean shots against one that keeps to the border.
fn against_a_habit(flags: &str) -> f64 {
    let rival = "--engine option.Level=3 option.Placement=border";
    let rules = "--rules size~7x7~fleet~4,3,3";
    let played = summary(&format!(
        "match --engine {rival} {rules} --games 40 --seed 1 --json {flags}"
    ));
    number(&column(&played, "shots")[0]["mean"])
}

#[test]
fn a_match_lets_it_learn_unless_its_games_must_be_independent() {
    let [learning, independent] = ["", "--independent"].map(against_a_habit);
    assert!(learning < independent - 3.0, "{learning} and {independent}");
}

const THREE: &str = "match --engine name=a --engine name=b --engine name=c option.Level=8 option.Placement=border \
    --rules size~5x5~fleet~3,2 --games 10 --series 4 --seed 7";

fn by_number(text: &str) -> Vec<Value> {
    let mut games = games(text);
    games.sort_by_key(|game| game["game"].as_u64());
    games
}

#[test]
fn series_are_the_same_at_any_concurrency_and_after_any_cut() {
    let scratch = Scratch::new();
    let play = |name: &str, flags: &str| {
        output(&format!("{THREE} --record {} {flags}", scratch.word(name)));
        by_number(&scratch.read(name))
    };
    let whole = play("one", "");
    assert_eq!(whole.len(), 30);
    assert_eq!(play("three", "--concurrency 3"), whole);

    for cut in [1, 6, 17] {
        let text: String = scratch
            .read("one")
            .split_inclusive('\n')
            .take(cut)
            .collect();
        scratch.write("cut", &text);
        assert_eq!(
            play("cut", "--resume --concurrency 2"),
            whole,
            "after {cut} games"
        );
    }
}

#[test]
fn the_terminals_opponent_remembers_a_fleet_says_so_and_forgets() {
    let scratch = Scratch::new();
    let cells: String = ('a'..='f')
        .flat_map(|row| (1..=6).map(move |col| format!("{row}{col}\n")))
        .collect();
    let play = |flags: &[&str]| {
        let mut game = command(&["play", "--by-hand", "--rules", "size 6x6 fleet 3,2,2"]);
        game.args(flags).env("XDG_DATA_HOME", scratch.path("data"));
        finish(&mut game, format!("F2 h\nA6 v\nC3 h\n{cells}")).out
    };
    let remembered = || scratch.read("data/dreadfish/memory.jsonl").lines().count();
    for _ in 0..4 {
        play(&[]);
    }
    let last = play(&[]);
    assert_says(&last, "remembers");
    assert_says(&last, "Dreadfish wins. Moves: 14.");
    assert_eq!(remembered(), 5);
    play(&["--forget"]);
    assert_eq!(remembered(), 1);
}

#[test]
#[ignore = "needs python3"]
fn the_sparring_partners_play_and_a_fixed_fleet_is_found_at_once() {
    let against = |options: &str, games: u32| {
        let partner = format!("--engine cmd=python3 arg=docs/sparring.py {options}");
        summary(&format!(
            "match --engine {partner} --games {games} --seed 1 --json"
        ))
    };
    let fixed = against("option.Hider=fixed option.Shooter=hunt", 10);
    assert!(
        number(&column(&fixed, "shots")[0]["mean"]) < 26.0,
        "{fixed}"
    );
    // Against uniform fleets it needs 44 shots, and this mean has a standard error of 0.7.
    let veteran = against(
        "option.Hider=veteran option.Memory=90 option.Fade=93 option.Shooter=scholar --series 150",
        150,
    );
    assert!(
        number(&column(&veteran, "shots")[0]["mean"]) < 41.0,
        "{veteran}"
    );
    for hider in [
        "upright",
        "last1",
        "last3",
        "all",
        "bait-fleet",
        "bait-middle",
        "bait-edges",
        "bait-uniform",
        "bait-swing",
    ] {
        let played = against(&format!("option.Hider={hider} option.Shooter=learner"), 5);
        assert_eq!(column(&played, "forfeits"), [0, 0], "{hider}");
    }
}
