//! Shaped ships, heads and land: played, marked and reviewed.

use serde_json::{Value, json};

use super::{answer, finished, graded, items, server};
use crate::common::server::Server;

/// Three planes with their heads at A3, A8 and F3.
const PLANES: &str =
    "0 0 ..@../xxxxx/..x../.xxx., 0 5 ..@../xxxxx/..x../.xxx., 5 0 ..@../xxxxx/..x../.xxx.";
/// A small game with the Brazilian seaplane.
const SEAPLANES: &str = "size 7x7 fleet .x./x.x,2,1 touch none tell sunk";

fn analysis(server: &Server, position: &str) -> Value {
    let request = json!({ "position": position, "marks": true });
    answer(server, "analyse", request)
}

fn slip(server: &Server, position: &str) -> Value {
    analysis(server, position)["why"]["slip"].clone()
}

fn cell(row: usize, col: usize) -> Value {
    json!({ "row": row, "col": col })
}

fn sum(map: &Value) -> f64 {
    let chances = items(map).iter().flat_map(items);
    chances.map(|chance| chance.as_f64().unwrap()).sum()
}

#[test]
fn planes_are_answered_with_body_and_head_and_have_a_map_of_heads() {
    let server = server();
    let start = analysis(&server, "planes |");
    assert_eq!(start["odds"]["layouts"], "66816");
    assert!((sum(&start["odds"]["heads"]) - 3.0).abs() < 1e-3);
    assert!((sum(&start["odds"]["heat"]) - 30.0).abs() < 1e-3);
    let marks = items(&start["rules"]["marks"]).iter();
    let names: Vec<&Value> = marks.map(|mark| &mark["name"]["key"]).collect();
    assert_eq!(names, ["miss", "mark.body", "mark.head"]);

    let later = analysis(&server, "planes | A3 sunk, B3 hit");
    assert_eq!(later["odds"]["heads"][0][2], 1.0);
    assert_eq!(later["odds"]["heads"][1][2], 0.0);
    assert_eq!(items(&later["odds"]["chart"]["shapes"]).len(), 2);
    assert_eq!(later["odds"]["reason"], Value::Null);

    let over = analysis(&server, "planes | A3 sunk, A8 sunk, F3 sunk");
    assert_eq!(over["odds"]["best"], json!([]));
    assert_eq!(analysis(&server, "classic |")["odds"]["heads"], Value::Null);
}

#[test]
fn heads_side_by_side_are_no_wreck() {
    let facing = analysis(&server(), "planes | E5 sunk, F5 sunk");
    assert_eq!(facing["alternative"], Value::Null);
    assert_eq!(items(&facing["odds"]["chart"]["shapes"]).len(), 1);
}

#[test]
fn a_head_that_was_marked_as_a_body_is_suspected() {
    let position = "size 4x5 fleet ..@../xxxxx/..x../.xxx. tell sunk | C1 hit, A3 hit, D3 hit";
    let head = json!({ "key": "mark.head", "values": [] });
    let expected = json!({ "key": "why.answer", "values": [cell(3, 2), head] });
    assert_eq!(slip(&server(), position), expected);
}

#[test]
fn a_seaplane_is_marked_by_its_last_shot_or_by_all_its_cells() {
    let server = server();
    let after = |marks: &str| analysis(&server, &format!("{SEAPLANES} | {marks}"));
    let shot = after("B3 hit, C2 hit, C4 sunk");
    let whole = after("C2 sunk, C4 sunk, B3 sunk");
    assert!(shot["odds"]["layouts"].is_string());
    assert_eq!(whole["odds"]["layouts"], shot["odds"]["layouts"]);
    assert_eq!(whole["odds"]["chart"]["sunk"][0]["shape"], ".x./x.x");
    assert_eq!(after("B3 sunk, C2 sunk")["why"]["unfinished"], true);
}

#[test]
fn slips_with_seaplanes_are_named() {
    let server = server();
    let after = |marks: &str| slip(&server, &format!("{SEAPLANES} | {marks}"));
    let untold = json!({ "key": "why.untold", "values": [cell(2, 3)] });
    assert_eq!(after("B3 hit, C2 hit, C4 hit"), untold);
    let second = after("A2 hit, B1 hit, B3 sunk, E5 hit, F4 hit, F6 sunk");
    assert_eq!(second, json!({ "key": "why.ships.one", "values": ["3"] }));
}

#[test]
fn land_takes_no_mark_and_no_shot() {
    let server = server();
    let rules = "size 3x3 fleet 2 land B2";
    let (status, failure) = server.call(
        "position",
        &json!({ "position": format!("{rules} | B2 miss") }),
    );
    let phrase = json!({ "key": "game.land", "values": [cell(1, 1)] });
    assert_eq!((status, &failure["phrase"]), (400, &phrase));

    let request =
        json!({ "position": "size 3x3 fleet 2 | A1 miss, B2 miss", "edits": [{ "rules": rules }] });
    let kept = answer(&server, "position", request);
    assert_eq!(items(&kept["marks"]).len(), 1);
    assert_eq!(kept["rules"]["land"], json!([cell(1, 1)]));

    let pictured = analysis(&server, &format!("{rules} | board .../.o./..."));
    assert_eq!(pictured["odds"]["layouts"], "8");
    let salvo = format!("{rules} salvo 9 answers volley");
    assert_eq!(
        answer(&server, "rules", json!({ "rules": salvo }))["volley"],
        8
    );
    let aground = json!({ "rules": rules, "ships": "1 0 h 2" });
    assert_eq!(answer(&server, "fleet", aground)["clashes"], json!([true]));
}

#[test]
fn wrong_shapes_have_a_phrase_in_every_language() {
    let server = server();
    let phrases: Value = serde_json::from_str(&server.get("/page-phrases.json").1).unwrap();
    let cases = [
        ("planes tell hits", "custom.silent"),
        ("fleet xx/x", "sketch.ragged"),
        ("fleet @x@", "sketch.heads"),
        ("fleet ../.. touch any", "sketch.unread"),
        ("fleet xxxxxxxx@", "sketch.large"),
    ];
    for (rules, key) in cases {
        for (action, request) in [
            ("rules", json!({ "rules": rules })),
            ("analyse", json!({ "position": format!("{rules} |") })),
        ] {
            let (status, failure) = server.call(action, &request);
            assert_eq!((status, &failure["phrase"]["key"]), (400, &json!(key)));
        }
        assert_eq!(items(&phrases[key]).len(), 3);
    }
}

#[test]
fn a_volley_that_can_win_does_not_ask_after_a_body() {
    let position = "size 5x5 fleet xxx/.x.,@x land C3, C4 salvo 2 answers volley | \
        B2 miss, D2 miss, D4 hit, E4 hit, E3 miss, B5 miss, A3 sunk 2, A4 miss";
    let best = analysis(&server(), position)["odds"]["best"].take();
    assert!(items(&best).iter().all(|shot| shot["row"] == 3), "{best}");
}

#[test]
fn games_with_shapes_and_land_are_played_by_hints_and_graded_to_the_end() {
    let server = server();
    for (rules, ships) in [
        ("planes", PLANES),
        (
            "size 5x5 fleet xxx/.x.,@x land C3, C4 salvo 2 answers volley",
            "4 0 @x, 0 0 xxx/.x.",
        ),
    ] {
        let seats = json!([{ "ships": ships }, { "engine": 0, "level": 1 }]);
        let game = answer(&server, "start", json!({ "rules": rules, "seats": seats }));
        let game = finished(&server, game);
        let own = items(&game["history"])
            .iter()
            .filter(|made| made["by"] == 0);
        let (moves, _) = graded(&server, &game["record"], 0);
        assert_eq!(moves.len(), own.count());
        assert!(moves.iter().all(|graded| graded["squanders"] == false));
    }
}

#[test]
fn only_a_shot_that_spares_a_sure_last_head_lets_a_win_go() {
    let server = server();
    let seats = json!([{ "ships": "0 0 @xxx" }, { "ships": "0 0 @xxx" }]);
    let request = json!({ "rules": "size 1x4 fleet @xxx tell sunk", "seats": seats });
    let mut game = answer(&server, "start", request);
    for col in [3, 1, 2, 2, 0] {
        let shot = json!({ "id": game["id"], "cells": [cell(0, col)] });
        game = answer(&server, "fire", shot);
    }
    assert_eq!(game["winner"], 0);
    let (moves, _) = graded(&server, &game["record"], 0);
    let squanders: Vec<&Value> = moves.iter().map(|graded| &graded["squanders"]).collect();
    assert_eq!(squanders, [false, true, false]);
}
