//! Marks on a board, against what the protocol says of the same game.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::{answer, items, server};
use crate::common::server::Server;
use crate::common::tool;

fn analysis(server: &Server, position: &str) -> Value {
    let request = json!({ "position": position, "marks": true });
    answer(server, "analyse", request)
}

/// What the engine itself counts after `commands`.
fn layouts(rules: &str, commands: &str) -> String {
    let replies = tool("", &format!("newgame {rules}\n{commands}\nheatmap\n")).out;
    assert!(!replies.contains("error"), "{replies}");
    replies.split_whitespace().last().unwrap().into()
}

fn words(answers: &Value) -> Vec<&str> {
    let answers = items(answers).iter();
    answers.map(|one| one["answer"].as_str().unwrap()).collect()
}

#[test]
fn every_edit_keeps_the_order_and_is_undone_and_redone() {
    let server = server();
    let at = |col: usize| json!({ "row": 0, "col": col });
    let mark = |col, answer: &str| json!({ "cells": [at(col)], "answers": [answer] });
    let mut now = answer(
        &server,
        "position",
        json!({ "position": "classic | A1 miss, A2 hit" }),
    );
    let mut edit = |edit: Value| {
        let request = json!({
            "position": now["draft"], "earlier": now["earlier"], "later": now["later"], "edits": [edit],
        });
        now = answer(&server, "position", request);
        now["text"]
            .as_str()
            .unwrap()
            .split_once("| ")
            .unwrap()
            .1
            .to_owned()
    };
    let steps = [
        (
            json!({ "add": mark(2, "hit") }),
            "0 0 miss, 0 1 hit, 0 2 hit",
        ),
        (
            json!({ "correct": mark(0, "hit") }),
            "0 0 hit, 0 1 hit, 0 2 hit",
        ),
        (
            json!({ "move": { "from": at(0), "to": at(5) } }),
            "0 5 hit, 0 1 hit, 0 2 hit",
        ),
        (json!({ "erase": [at(1)] }), "0 5 hit, 0 2 hit"),
        (
            json!({ "add": mark(1, "miss") }),
            "0 5 hit, 0 2 hit, 0 1 miss",
        ),
    ];
    for (change, results) in &steps {
        assert_eq!(edit(change.clone()), *results);
    }
    for (_, results) in steps.iter().rev().skip(1) {
        assert_eq!(edit(json!("undo")), *results);
    }
    for (_, results) in &steps[1..] {
        assert_eq!(edit(json!("redo")), *results);
    }
    let onto_a_mark = json!({ "move": { "from": at(0), "to": at(1) } });
    let request = json!({ "position": "classic | A1 miss, A2 hit", "edits": [onto_a_mark] });
    assert_eq!(server.call("position", &request).0, 400);
}

#[test]
fn dreadfish_as_an_outside_engine_gives_the_same_analysis() {
    let program = format!("cmd={}", crate::common::BINARY);
    let server = Server::start(&["--no-record", "--engine", "name=Outside", &program]);
    for position in [
        "classic | E5 hit, A1 miss",
        "salvo size 6x6 fleet 3,2 | A1, B2 found hit ship 1, miss",
    ] {
        let [outside, inside] = [0, 1].map(|engine| {
            let request = json!({ "position": position, "engine": engine });
            answer(&server, "analyse", request)["odds"].take()
        });
        assert!(inside["layouts"].is_string());
        for part in ["chart", "heat", "layouts"] {
            assert_eq!(outside[part], inside[part], "{position}");
        }
    }
}

#[test]
fn a_sinking_is_read_at_its_place_in_the_order() {
    let server = server();
    let misses = "A1 miss, B2 miss, C3 miss, G7 miss, H8 miss, B8 miss, H3 miss, F2 miss";
    for sunk in ["sunk 2", "sunk"] {
        let position = format!("classic | E5 hit, E6 {sunk}, E7 hit, F6 hit, {misses}");
        let odds = &analysis(&server, &position)["odds"];
        assert_eq!(odds["layouts"], "238914");
        assert_eq!(odds["reordered"], false);
    }
    let odds = &analysis(&server, "classic | E5 sunk 2, E6 hit")["odds"];
    assert_eq!(odds["layouts"], layouts("", "position E6 hit, E5 sunk 2"));
    assert_eq!(odds["reordered"], true);
}

#[test]
fn a_picture_marked_in_any_order_has_the_layouts_of_board() {
    let server = server();
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(14);
    for rules in ["classic", "pigeon8", "hasbro", "advancedsalvo", "tell sunk"] {
        for seed in 0..8 {
            let mut engine = dreadfish::Engine::new();
            engine.set_seed(seed);
            engine.set_fleet_style(dreadfish::FleetStyle::Uniform);
            engine.new_game(rules.parse().unwrap()).unwrap();
            engine.place().unwrap();
            let side = engine.rules().rows();
            let water = |_| if random.random_bool(0.3) { 'o' } else { '.' };
            let mut symbols: Vec<char> = (0..side * side).map(water).collect();
            for ship in engine.fleet() {
                let has_sunk = random.random_bool(0.5);
                for (deck, cell) in ship.cells().enumerate() {
                    let is_hit = deck > 0 && random.random_bool(0.3);
                    let afloat = if is_hit { 'x' } else { '.' };
                    symbols[cell.row() * side + cell.col()] = if has_sunk { 's' } else { afloat };
                }
            }

            let mut marks = Vec::new();
            for (index, symbol) in symbols.iter().enumerate() {
                let word = match symbol {
                    'o' => "miss",
                    'x' => "hit",
                    's' => "sunk",
                    _ => continue,
                };
                marks.push(format!("{} {} {word}", index / side, index % side));
            }
            marks.shuffle(random);
            let rows: Vec<String> = symbols.chunks(side).map(String::from_iter).collect();
            let picture = rows.join("/");
            let found = analysis(&server, &format!("{rules} | {}", marks.join(", ")));
            let expected = layouts(rules, &format!("board {picture}"));
            assert_eq!(found["odds"]["layouts"], expected, "{rules} {picture}");
        }
    }
}

#[test]
fn wrecks_and_sinking_shots_mix_and_keep_all_that_is_said_of_them() {
    let server = server();
    let cases = [
        (
            "classic",
            "A2 sunk, E5 hit, A1 sunk, E6 hit, A3 sunk, E7 sunk 3",
            "position A1 hit, A2 hit, A3 sunk 3, E5 hit, E6 hit, E7 sunk 3",
        ),
        // Without their lengths, these could be the ship of five.
        (
            "classic",
            "A4 sunk 2, A1 sunk 3, A2 sunk 3, A5 sunk 2, A3 sunk 3",
            "position A1 hit, A2 hit, A3 sunk 3, A4 hit, A5 sunk 2",
        ),
        (
            "hasbro",
            "B1 sunk 3 ship 4, A1 sunk 3 ship 4, C1 sunk 3 ship 4",
            "position A1 hit ship 4, B1 hit ship 4, C1 sunk 3 ship 4",
        ),
        // Two ships side by side, each sunk by one of the marks.
        (
            "tell sunk",
            "A1 hit, A2 hit, B1 hit, B2 hit, A3 sunk, B3 sunk",
            "position A1 hit, A2 hit, B1 hit, B2 hit, A3 sunk, B3 sunk",
        ),
        (
            "size 5x5 fleet 3,2 salvo 2 answers totals",
            "C1, C2 found hit; A1 found sunk; A2 found sunk",
            "position A1 found hit; A2 found sunk 2; C1, C2 found hit",
        ),
    ];
    for (rules, marks, results) in cases {
        let found = analysis(&server, &format!("{rules} | {marks}"));
        assert_eq!(found["odds"]["layouts"], layouts(rules, results), "{marks}");
    }
}

#[test]
fn sunk_marks_that_fit_in_two_ways_say_so_and_are_read_as_asked() {
    let server = server();
    let rules = "size 4x4 fleet 2,1,1 tell sunk";
    let marks = "B2 hit, B3 sunk, A3 sunk";
    let as_shots = analysis(&server, &format!("{rules} | {marks}"));
    let results = format!("position {marks}");
    assert_eq!(as_shots["odds"]["layouts"], layouts(rules, &results));

    let marks = "D4 hit, D5 sunk, E5 sunk";
    let as_wreck = analysis(&server, &format!("compact | {marks}"));
    let picture = "board ......../......../......../...xs.../....s.../......../......../........";
    assert_eq!(as_wreck["odds"]["layouts"], layouts("compact", picture));
    let cells = json!([{ "row": 3, "col": 4 }, { "row": 4, "col": 4 }]);
    assert_eq!(
        as_wreck["alternative"],
        json!({ "sinkings": "shots", "cells": cells })
    );
    let asked = analysis(&server, &format!("compact | {marks} | shots"));
    assert_eq!(words(&asked["why"]["choices"]), ["sunk 2", "sunk 1"]);
    assert_eq!(asked["alternative"]["sinkings"], "wrecks");

    let pasted = analysis(&server, &format!("compact | {picture}"));
    assert_eq!(pasted["odds"]["layouts"], as_wreck["odds"]["layouts"]);
    assert!(pasted["alternative"].is_null());

    // As a wreck, these would strand the hit.
    let only_shots = analysis(&server, "compact | A1 hit, B1 miss, A2 sunk, B2 sunk");
    let results = "position A1 hit, B1 miss, A2 sunk 2, B2 sunk 1";
    assert_eq!(only_shots["odds"]["layouts"], layouts("compact", results));
}

#[test]
fn shots_may_be_typed_in_the_language_of_the_page() {
    let server = server();
    let typed = json!({ "position": "russian | Б3 ранен, в3 убит", "language": "ru" });
    let plain = json!({ "position": "russian | 2 1 hit, 2 2 sunk", "language": "ru" });
    assert_eq!(
        answer(&server, "position", typed),
        answer(&server, "position", plain)
    );
}

#[test]
fn a_contradiction_has_its_cells_and_its_rule_and_a_vague_mark_its_choices() {
    let server = server();
    let why = |position| analysis(&server, position)["why"].clone();
    let touching = why("russian | J1 miss, E5 hit, F6 hit");
    let cells = json!([{ "row": 4, "col": 4 }, { "row": 5, "col": 5 }]);
    assert_eq!(touching["cells"], cells);
    assert_eq!(touching["slip"]["key"], "rules.none");
    assert_eq!(why("russian | A1 sunk 5")["rule"]["key"], "rules.board");
    assert_eq!(why("classic | A1 sunk")["key"], "why.wreck");
    let vague = why("classic | A1 hit, A2 hit, A3 sunk");
    assert_eq!(words(&vague["choices"]), ["sunk 3", "sunk 2"]);
}

#[test]
fn a_contradiction_leads_with_the_slip_behind_it() {
    let server = server();
    let cases = [
        (
            "classic | A1 hit, A2 sunk 2, C1 hit, C2 sunk 2",
            "why.ships.one",
        ),
        (
            "classic | A1 sunk, A2 sunk, A3 miss, C1 sunk, C2 sunk, C3 miss",
            "why.ships.one",
        ),
        (
            "russian | A1 hit, A2 hit, A3 hit, A4 sunk, C1 hit, C2 hit, C3 hit, C4 sunk",
            "why.ships.one",
        ),
        ("russian | A1 hit, A2 hit, A3 hit, A4 hit", "why.untold"),
        (
            "classic | A1 hit, A2 hit, A3 miss, B1 miss, B2 miss",
            "why.untold",
        ),
        ("classic | A1 sunk 7", "why.ships.none"),
        ("classic | E5 sunk", "why.unfinished"),
        ("classic | E5 sunk 4, E6 sunk 4", "why.unfinished"),
        ("pigeon9 | E5 sunk, E6 sunk", "why.unfinished"),
    ];
    for (position, key) in cases {
        let why = &analysis(&server, position)["why"];
        assert_eq!(why["slip"]["key"], key, "{position}");
        assert_eq!(why["unfinished"], key == "why.unfinished");
    }
}

#[test]
fn a_new_mark_comes_last_and_only_a_move_keeps_a_place() {
    let server = server();
    let cells = |names: &str| {
        let cell = |name: &str| json!({ "row": name.as_bytes()[0] - b'A', "col": name[1..].parse::<u8>().unwrap() - 1 });
        Vec::from_iter(names.split(' ').map(cell))
    };
    let count = |position: &str, edits: Value| {
        let edit = |now: Value, edit| {
            answer(
                &server,
                "position",
                json!({ "position": now["draft"], "edits": [edit] }),
            )
        };
        let edited = items(&edits)
            .iter()
            .fold(json!({ "draft": position }), edit);
        analysis(&server, edited["text"].as_str().unwrap())["odds"]["layouts"].clone()
    };
    let single = "classic | E4 hit, E5 hit, E6 hit, E7 sunk 3, A1 miss";
    let [erase, add] = [
        json!({ "erase": cells("E4") }),
        json!({ "add": { "cells": cells("E8"), "answers": ["hit"] } }),
    ];
    assert_eq!(count(single, json!([erase, add])), "19668558");
    let moved = json!({ "move": { "from": cells("E4")[0], "to": cells("E8")[0] } });
    assert_eq!(count(single, json!([moved])), "41189507");
    let first = json!({ "reorder": { "cell": cells("E8")[0], "place": 0 } });
    assert_eq!(count(single, json!([erase, add, first])), "41189507");

    let totals = "advancedsalvo | F5,E5,D5,G5,H5 found hit,hit; A1,B3,C5,J10,I2 found hit,hit; B5,A5,I5,C3,H2 found hit; \
        C6,C7,B1,C4 found; I3,I1,J9,J8 found hit,sunk 2; I4,D4,D6,E6 found hit";
    let moved = json!({ "move": { "from": cells("J10")[0], "to": cells("H10")[0] } });
    assert_eq!(count(totals, json!([moved])), "38880");
}

#[test]
fn totals_leave_no_doubt_that_a_count_removes() {
    let server = server();
    let position = "size 1x6 fleet 3 salvo 2 answers totals | A1, A4 found hit; A2, A6 found";
    let chart = &analysis(&server, position)["odds"]["chart"];
    assert!(items(&chart["misses"]).contains(&json!({ "row": 0, "col": 0 })));
    assert_eq!(chart["hits"], json!([{ "row": 0, "col": 3 }]));
}

#[test]
fn the_one_wrong_answer_is_suspected_first() {
    let server = server();
    let wrecks = "D1 hit, D2 hit, D3 hit, D4 sunk 4, F1 hit, F2 hit, F3 sunk 3, H1 hit, H2 sunk 2";
    let walled = "A2 miss, A3 miss, C2 miss, C3 miss, B1 miss";
    let row = "B2 hit, B3 hit, B4 hit, B5 hit, B6 sunk 3";
    for (position, (row, col), right) in [
        (
            format!("classic | {wrecks}, {walled}, {row}"),
            (1, 5),
            "sunk 5",
        ),
        (
            format!("classic | {wrecks}, J1 hit, J2 hit, J3 sunk 3, {row}"),
            (1, 5),
            "sunk 5",
        ),
        (
            "hasbro | A1 hit ship 3, A2 hit ship 3, A3 sunk 3 ship 4".into(),
            (0, 2),
            "sunk 3 ship 3",
        ),
        (
            "classic | E5 hit, E6 hit, E7 miss, E8 sunk".into(),
            (4, 6),
            "hit",
        ),
        ("classic | A2 miss, B1 miss, A1 hit".into(), (0, 0), "miss"),
    ] {
        let why = &analysis(&server, &position)["why"];
        assert_eq!(
            why["cells"],
            json!([{ "row": row, "col": col }]),
            "{position}"
        );
        assert_eq!(why["mend"]["answer"], right, "{position}");
    }
}

#[test]
fn a_position_is_read_back_from_its_words_in_every_language() {
    let server = server();
    for position in [
        "classic | 0 0 hit, 0 1 sunk 2, 9 9 miss, 4 4 sunk",
        "hasbro | 7 2 hit ship 5, 7 3 sunk 2 ship 5, 0 7 hit",
        "tell wreck | 1 1 hit, 2 1 sunk 2 at 1 1 v | shots",
        "planes | 4 4 hit, 2 4 sunk",
        "advancedsalvo | 0 0, 0 1, 7 2 found hit, sunk 2; 5 5, 6 6 found",
    ] {
        for language in ["en", "es", "ru"] {
            let read = |text: &Value| {
                answer(
                    &server,
                    "position",
                    json!({ "position": text, "language": language }),
                )
            };
            let first = read(&json!(position));
            assert_eq!(
                read(&first["words"])["text"],
                first["text"],
                "{}",
                first["words"]
            );
        }
    }
    let request = json!({ "position": "russian | 1 4 hit", "language": "ru" });
    assert_eq!(
        answer(&server, "position", request)["words"],
        "russian | Д2 ранен"
    );
}

#[test]
fn the_best_shot_comes_with_the_answers_that_it_can_get() {
    let server = server();
    let answers = |position| analysis(&server, position)["odds"]["answers"].clone();
    assert_eq!(words(&answers("classic |")), ["miss", "hit"]);
    assert_eq!(words(&answers("russian |")), ["miss", "hit", "sunk 1"]);
    assert_eq!(
        words(&answers("size 1x9 fleet 3,2,1 touch none | A1 hit")),
        ["hit", "sunk 2"]
    );
    assert_eq!(
        words(&answers("size 1x5 fleet 2,2 tell name | A1 hit ship 2")),
        ["sunk 2 ship 2"]
    );
    let request = json!({ "position": "salvo |", "shots": 3 });
    let volley = answer(&server, "analyse", request);
    assert_eq!(items(&volley["odds"]["best"]).len(), 3);
}

#[test]
fn an_estimate_advises_the_same_shot_without_counting() {
    let server = server();
    let request = json!({ "position": "pigeon10 | E5 miss" });
    let [quick, full] = ["estimate", "analyse"]
        .map(|action| answer(&server, action, request.clone())["odds"].clone());
    for key in ["row", "col"] {
        assert_eq!(quick["best"][0][key], full["best"][0][key]);
    }
    assert!(quick["layouts"].is_null() && quick["heat"][4][4].is_null());
    let in_corner = |odds: &Value| odds["heat"][0][0].as_f64().unwrap();
    assert!((in_corner(&quick) - in_corner(&full)).abs() < 0.03);
}

#[test]
fn other_rules_keep_the_marks_that_still_fit() {
    let server = server();
    let under = |position: &str, rules: &str| {
        let request = json!({ "position": position, "edits": [{ "rules": rules }] });
        let marks = &answer(&server, "position", request)["marks"];
        let texts = items(marks)
            .iter()
            .map(|mark| words(&mark["answers"]).join("+"));
        texts.collect::<Vec<_>>().join(", ")
    };
    let named = "hasbro | J10 miss, A1 hit ship 5, A2 sunk 2 ship 5";
    assert_eq!(under(named, "classic"), "miss, hit, sunk 2");
    assert_eq!(under(named, "compact"), "hit, sunk 2");
    assert_eq!(under(named, "pigeon9"), "hit, sunk");
    assert_eq!(under(named, "tell hits"), "miss, hit, hit");
    let totals = "advancedsalvo | A1, A2 found; B1, B2 found hit";
    assert_eq!(
        under(totals, "salvo 2 answers totals"),
        "miss+miss, hit+miss"
    );
    assert_eq!(under(totals, "classic"), "miss, miss");
}

#[test]
fn wrong_rules_have_a_phrase_in_every_language() {
    let server = server();
    let phrases: Value = serde_json::from_str(&server.get("/phrases.json").1).unwrap();
    let many_ships = format!("fleet {}", ["1"; 51].join(","));
    let cases = [
        ("size 27x3", "error.size"),
        ("size 999x3", "error.size"),
        ("fleet 0", "error.range"),
        ("salvo 0", "error.range"),
        (&many_ships, "error.ships"),
        ("size 3x3", "error.fit"),
        ("russian salvo 2", "error.again"),
        ("french", "error.rules"),
    ];
    for (rules, key) in cases {
        let (status, failure) = server.call("rules", &json!({ "rules": rules }));
        assert_eq!((status, &failure["phrase"]["key"]), (400, &json!(key)));
        assert_eq!(items(&phrases[key]).len(), 3);
    }
}

#[test]
fn a_hit_in_a_picture_may_have_sunk_its_ship_where_sinkings_are_not_told() {
    let server = server();
    let position = "size 5x5 fleet 3,2 tell hits | board ...../...../.xx../...../.....";
    for marks in [false, true] {
        let analysis = answer(
            &server,
            "analyse",
            json!({ "position": position, "marks": marks }),
        );
        assert_eq!(analysis["odds"]["layouts"], "103");
    }
}
