//! Several shots a turn.
#![cfg(feature = "tools")]

use crate::common;

use common::{Engine, Scratch, output, tool};
use serde_json::Value;

/// The side of each run of moves by one side, and the answers in it.
fn turns(record: &Value) -> Vec<(usize, Vec<&str>)> {
    let moves = record["moves"].as_array().unwrap();
    let mut turns = Vec::new();
    for turn in moves.chunk_by(|one, other| one[0] == other[0]) {
        let answers = turn.iter().map(|made| made[3].as_str().unwrap());
        turns.push((turn[0][0].as_u64().unwrap() as usize, answers.collect()));
    }
    turns
}

#[test]
fn the_referee_gives_each_turn_the_shots_of_its_salvo() {
    let scratch = Scratch::new();
    for salvo in ["4", "afloat"] {
        let file = scratch.word(salvo);
        output(&format!(
            "match --engine option.Level=8 --engine option.Level=3 --games 10 --seed 1 \
             --rules size~6x6~fleet~3,2,1~salvo~{salvo} --record {file}"
        ));
        for line in scratch.read(salvo).lines() {
            let record: Value = serde_json::from_str(line).unwrap();
            let turns = turns(&record);
            let mut afloat = [3, 3];
            for (side, answers) in &turns {
                let due = salvo.parse().unwrap_or(afloat[*side]);
                afloat[1 - side] -= answers
                    .iter()
                    .filter(|answer| answer.starts_with("sunk"))
                    .count();
                let has_won = afloat[1 - side] == 0;
                assert!(
                    answers.len() == due || has_won && answers.len() < due,
                    "{line}"
                );
            }
            assert!(afloat.contains(&0));
        }
        let without_salvo = scratch.read(salvo).replace(&format!(" salvo {salvo}"), "");
        let refusal = tool(
            &format!("replay {}", scratch.write("edited", &without_salvo)),
            "",
        );
        assert!(
            refusal.err.contains("move 2: it is the other side's turn"),
            "{refusal:?}"
        );
    }
}

#[test]
fn simulate_counts_turns() {
    // A single cell among six is found by shots 1 to 6, so in turns 1, 1, 1, 1, 2 and 2.
    let exact = output("simulate --exhaustive --rules size~1x6~fleet~1~salvo~4");
    assert!(exact.contains("layouts 6 turns 8 "), "{exact}");
    let full = output("simulate --games 5 --rules size~2x3~fleet~3,3~salvo~afloat");
    assert!(
        full.contains("counted in turns\ngames 5\nmean 3.000"),
        "{full}"
    );
}

#[test]
fn the_terminal_counts_a_salvo_down() {
    for (language, cells, left) in [
        ("en", "A1\nA2\n", "Shots left in this salvo: "),
        ("es", "A1\nA2\n", "Disparos que quedan en esta salva: "),
        ("ru", "А1\nА2\n", "Осталось выстрелов в залпе: "),
    ] {
        let screen = tool(
            &format!("play --no-record --rules salvo~3 --lang {language}"),
            cells,
        )
        .out;
        let counts: Vec<&str> = screen.split(left).skip(1).map(|rest| &rest[..1]).collect();
        assert_eq!(counts, ["2", "1"]);
    }
}

#[test]
fn every_level_plays_whole_volleys_that_match_single_shots() {
    let mut engine = Engine::new();
    let mut one_by_one = Engine::new();
    engine.tell("setoption name Seed value 1");
    for tell in ["length", "wreck", "name", "sunk", "hits"] {
        for level in 1..=9 {
            let rules = format!("newgame size 5x5 fleet 3,2,2,1 tell {tell}");
            engine.tell(&format!(
                "setoption name Level value {level}; {rules} salvo 4 answers volley; place"
            ));
            one_by_one.tell(&format!(
                "{rules}; {}",
                engine.ask("fleet").replace("fleet", "place")
            ));
            let mut unshot = 25;
            while let Some(cells) = engine.ask("go").strip_prefix("bestshot ") {
                assert_eq!(cells.split(", ").count(), unshot.min(4));
                unshot -= unshot.min(4);
                let mut answers = Vec::new();
                for cell in cells.split(", ") {
                    let answer = one_by_one.ask(&format!("fire {cell}"));
                    if answer.starts_with("error state") {
                        answers.push("miss".into());
                    } else {
                        one_by_one.tell(&format!("{cell} {answer}"));
                        answers.push(answer);
                    }
                }
                let answers = answers.join(", ");
                assert_eq!(
                    engine.ask(&format!("fire {cells}")),
                    format!("volley {answers}")
                );
                engine.tell(&format!("found {answers}"));
                assert_eq!(engine.heat(), one_by_one.heat());
            }
            let history = engine.ask("history");
            assert_eq!(engine.ask(&history.replace("history", "position")), "ok");
            assert_eq!(engine.ask("history"), history);
        }
    }
}

#[test]
fn a_volley_is_refused_and_undone_whole() {
    let mut engine = Engine::new();
    engine.tell("newgame size 1x6 fleet 2 answers volley; place A1 h 2; A6, A5 found miss, miss");
    for (line, refusal) in [
        ("fire A1, A2, A1", "repeat A1 is in the volley twice"),
        ("fire A1, A7", "range"),
        ("A1, A2, A4 found hit, miss, miss", "impossible A2 miss"),
        (
            "A1, A2 found hit",
            "syntax the volley A1, A2 needs one answer for each",
        ),
        ("A1, A5 found hit, miss", "repeat"),
        ("position A1 found hit; found miss", "syntax"),
        ("go shots 5", "range shots 5"),
    ] {
        let reply = engine.ask(line);
        assert!(
            reply.starts_with(&format!("error {refusal}")),
            "{line}: {reply}"
        );
        assert_eq!(engine.ask("history"), "history 0 5, 0 4 found miss, miss");
    }
    for _ in 0..2 {
        assert_eq!(engine.ask("fire A1, A2, A3"), "volley hit, sunk 2, miss");
        engine.tell("undo");
    }
    engine.tell("undo");
    assert_eq!(engine.ask("history"), "history");

    engine.tell("newgame salvo 3; place");
    for line in ["fire A1, A2", "go shots 2", "A1, A2 found miss, miss"] {
        assert!(engine.ask(line).contains("answers volley"), "{line}");
    }
}

#[test]
fn a_game_that_ends_within_a_volley_is_kept_in_a_profile() {
    let scratch = Scratch::new();
    let path = scratch.path("profile").display().to_string();
    let mut engine = Engine::new();
    engine.tell("opponent Ann; newgame size 1x4 fleet 1 answers volley; place A1 h 1");
    assert_eq!(engine.ask("fire A1, A2"), "volley sunk 1, miss");
    engine.tell("A3, A4 found sunk, miss; show");
    engine.tell(&format!("profile save {path}; profile load {path}"));
}
