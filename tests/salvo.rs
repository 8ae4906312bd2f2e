//! Several shots a turn.
#![cfg(feature = "tools")]

mod common;

use common::{Scratch, output, tool};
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
