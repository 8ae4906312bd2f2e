//! Volleys under the referee and in the terminal.
#![cfg(feature = "tools")]

use crate::common;

use common::{Scratch, assert_says, output, tool};
use serde_json::Value;

const RULES: &str = "size~6x6~fleet~3,2,1~salvo~afloat~answers";

#[test]
fn the_referee_states_each_volley_and_sorts_its_totals() {
    let scratch = Scratch::new();
    for answers in ["volley", "totals"] {
        let [log, file] = ["log", "games"].map(|name| format!("{answers}.{name}"));
        let played = output(&format!(
            "match --engine name=a --engine name=b option.Level=3 --games 6 --seed 1 --learn --json \
             --rules {RULES}~{answers} --log {} --record {}",
            scratch.word(&log),
            scratch.word(&file)
        ));
        assert_eq!(
            output(&format!("report --json {}", scratch.word(&file))),
            played
        );

        let log = scratch.read(&log);
        assert!(!log.contains("< error"), "{log}");
        let mut sizes = Vec::new();
        let mut are_all_sorted = true;
        let sent = log.lines().filter_map(|line| line.split_once("> "));
        let mut by_engine: Vec<(&str, &str)> = sent.collect();
        by_engine.sort_by_key(|&(label, _)| label);
        by_engine.retain(|(_, command)| !command.starts_with("incoming"));
        for (_, command) in by_engine {
            if command.starts_with("go") {
                sizes.push(
                    command
                        .strip_prefix("go shots ")
                        .expect(command)
                        .parse()
                        .unwrap(),
                );
            } else if let Some((cells, found)) = command.split_once(" found ") {
                assert_eq!(Some(&cells.split(", ").count()), sizes.last());
                are_all_sorted &= found.split(", ").is_sorted();
            }
        }
        assert!([1, 2, 3].iter().all(|size| sizes.contains(size)));
        assert_eq!(are_all_sorted, answers == "totals");

        for line in scratch.read(&file).lines() {
            let record: Value = serde_json::from_str(line).unwrap();
            assert!(record["forfeit"].is_null());
        }
        let replay = output(&format!("replay {}", scratch.word(&file)));
        assert_eq!(replay.contains("hit ×"), answers == "totals", "{replay}");
        let review = output(&format!("review {}", scratch.word(&file)));
        assert!(
            review.contains("Best volley") && review.contains("Volleys: "),
            "{review}"
        );
    }
}

#[test]
fn a_record_whose_volley_is_cut_short_is_refused() {
    let scratch = Scratch::new();
    let line = include_str!("stored/records-2-totals.jsonl")
        .lines()
        .last()
        .unwrap();
    let mut record: Value = serde_json::from_str(line).unwrap();
    assert!(record["rules"].as_str().unwrap().ends_with("totals"));
    record["moves"].as_array_mut().unwrap().remove(1);
    let refusal = tool(
        &format!("replay {}", scratch.write("cut", &record.to_string())),
        "",
    );
    assert!(
        refusal
            .err
            .contains("move 1: the move has 2 shots, but 3 are due"),
        "{refusal:?}"
    );
}

#[test]
fn a_review_weighs_a_volley_by_what_was_known_before_it() {
    let scratch = Scratch::new();
    // After the misses at A2 and A5 the ship can only be at A3 and A4, so A1 and A6 are wasted.
    let record = r#"{"version":2,"game":null,"rules":"size 1x6 fleet 2 salvo 2 answers totals",
        "names":["Ann","Bo"],"fleets":["0 0 h 2","0 2 h 2"],"first":0,"winner":null,"forfeit":null,"setup":null,
        "moves":[[0,0,1,"miss"],[0,0,4,"miss"],[1,0,3,"miss"],[1,0,5,"miss"],[0,0,0,"miss"],[0,0,5,"miss"]]}"#;
    let review = output(&format!(
        "review {}",
        scratch.write("game", &record.replace('\n', ""))
    ));
    let line = |start: &str| {
        let line = review
            .lines()
            .find(|line| line.contains(start))
            .expect(&review);
        line.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert!(
        line("1  A2 A5").starts_with("1 A2 A5 0 (0.80) "),
        "{review}"
    );
    assert!(line("2  A1 A6").ends_with(" 1.00 blunder"), "{review}");
    assert!(review.contains("Aim cost about 1.4 turns."), "{review}");
}

#[test]
fn a_volley_is_graded_as_a_whole_and_a_sure_win_must_be_taken() {
    let grade = |file: &str, cells: &str| {
        let review = output(&format!("review tests/faults/{file}.jsonl"));
        let line = review
            .lines()
            .find(|line| line.contains(cells))
            .expect(&review);
        line.split(' ').next_back().unwrap().to_owned()
    };
    assert_eq!(grade("poor-volley-graded-best", "8  D5 E4"), "weak");
    assert_eq!(grade("poor-volley-graded-best", "7  E5 H5"), "best");
    assert_eq!(grade("win-thrown-away", "4  A4 J10"), "blunder");
    assert_eq!(grade("win-thrown-away", "6  A5 F10"), "best");
    assert!(["weak", "blunder"].contains(&&*grade("corners-graded-best", "4  I9 A1")));
}

#[test]
fn a_volley_whose_loss_is_not_known_gets_no_grade() {
    let scratch = Scratch::new();
    let file = scratch.word("games");
    let engines = "--engine name=a option.Level=1 --engine option.Level=1";
    output(&format!(
        "match {engines} --rules pigeon8~again~no~salvo~4~answers~volley --games 1 --seed 1 --record {file}"
    ));
    let review = output(&format!("review {file}"));
    let volleys = review
        .lines()
        .filter(|line| line.trim_start().starts_with(|c: char| c.is_ascii_digit()));
    let is_graded: Vec<bool> = volleys
        .map(|line| !line.ends_with(" -  no grade"))
        .collect();
    assert!(!is_graded[0] && is_graded[is_graded.len() - 1], "{review}");
    assert_says(
        &review,
        "Volleys without a grade, whose loss is not known: ",
    );
    assert_says(
        &output(&format!("diagnose {file} --name a")),
        "Volleys whose loss is not known",
    );
}

#[test]
fn a_person_names_a_volley_on_one_line_or_several() {
    let screen = |language: &str, input: &str| {
        let rules = "size~4x4~fleet~2,1~salvo~3~answers~totals";
        tool(
            &format!("play --no-record --seed 1 --rules {rules} --lang {language}"),
            input,
        )
        .out
    };
    let narration = |input: &str| {
        let screen = screen("en", input);
        let line = screen.lines().find(|line| line.starts_with("Player: "));
        line.expect(&screen).to_owned()
    };
    let clean = narration("A1, B2, C3\n");
    assert!(clean.starts_with("Player: A1 B2 C3 — "), "{clean}");
    for input in [
        "a1 b2 c3\n",
        "A1\nb-2;c 3\n",
        "0 0, 1 1, 2 2\n",
        "0,0 1,1\n2,2\n",
        "D4 D3\nundo\nA1\nA1\nB2 Z9\nB2 C3 D4\nhint\nB2 C3\n",
    ] {
        assert_eq!(narration(input), clean, "{input}");
    }
    let objections = screen("en", "A1 A1\nA1 Z9\nA1 A2 A3 A4\nhint\n");
    for objection in [
        "A1 is in this volley already",
        "\"Z9\" is not a cell",
        "too many cells",
        "Hits to be expected",
    ] {
        assert!(objections.contains(objection), "{objections}");
    }
    assert!(
        screen("en", "A1 A2\nhint\n")
            .contains("% chance to hit.\nA1 A2. Cells to name for this volley: 1.")
    );
    assert!(screen("es", "A1 B2 C3\n").contains("Jugador: A1 B2 C3 — "));
    assert!(screen("ru", "а1 б2 в3\n").contains("Игрок: А1 Б2 В3 — "));
}

#[test]
fn the_exact_mean_counts_whole_volleys() {
    // A single cell among six is found by the first volley of four, or else by the second.
    for answers in ["volley", "totals"] {
        let exact = output(&format!(
            "simulate --exhaustive --rules size~1x6~fleet~1~salvo~4~answers~{answers}"
        ));
        assert!(exact.contains("layouts 6 turns 8 "), "{exact}");
    }
}
