//! Every route of `dreadfish gui`, and the fields of its answer that the manual names.

use serde_json::{Value, json};

use super::shape::{MORE, NUMBER, TEXT, assert_holds};
use crate::common::Scratch;
use crate::common::server::Server;

const STRIP: &str = "size 1x4 fleet 2 touch none again yes";

fn strip() -> Value {
    json!({ "text": STRIP, "rows": 1, "cols": 4, "fleet": [2], "touch": "none", "again": true })
}

fn server() -> Server {
    Server::start(&["--no-record"])
}

#[track_caller]
fn assert_answers(server: &Server, action: &str, request: Value, expected: Value) -> Value {
    let (status, answer) = server.call(action, &request);
    assert_eq!(status, 200, "{answer}");
    assert_holds(&answer, &expected);
    answer
}

#[test]
fn the_flags_show_in_the_config() {
    let port = std::net::TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .port()
        .to_string();
    let server = Server::start(&[
        "--port",
        &port,
        "--lang",
        "ru",
        "--no-record",
        "--engine",
        "option.Level=3",
    ]);
    assert_eq!(server.host, format!("127.0.0.1:{port}"));
    let classic = json!({
        "text": "size 10x10 fleet 5,4,3,3,2 touch any again no",
        "rows": 10,
        "cols": 10,
        "fleet": [5, 4, 3, 3, 2],
        "touch": "any",
        "again": false,
    });
    let others =
        ["russian", "compact", "german", "pigeon8", "pigeon9"].map(|name| json!({ "name": name }));
    let presets = [
        &[json!({ "name": "classic", "rules": classic })][..],
        &others,
        &[json!(MORE)],
    ]
    .concat();
    let config = json!({
        "version": env!("CARGO_PKG_VERSION"),
        "language": "ru",
        "engines": [{ "name": "Dreadfish 3", "levels": false }, { "name": "Dreadfish", "levels": true }],
        "presets": presets,
    });
    assert_answers(&server, "config", json!({}), config);
    assert_answers(
        &self::server(),
        "config",
        json!({}),
        json!({ "language": null }),
    );
}

#[test]
fn the_page_is_served() {
    let server = server();
    assert!(server.get("/").1.contains("<title>Dreadfish</title>"));
    for path in ["/", "/main.js", "/style.css", "/icon.svg", "/phrases.json"] {
        assert_eq!(server.get(path).0, 200, "{path}");
    }
}

#[test]
fn shuffle_and_fleet() {
    let server = server();
    let ship = json!({ "row": 0, "col": NUMBER, "down": false, "length": 2 });
    assert_answers(
        &server,
        "shuffle",
        json!({ "rules": STRIP }),
        json!({ "ships": [ship] }),
    );
    let ships = json!({ "rules": "classic", "ships": "0 0 h 5, 0 0 v 4, 5 5 h 3, 9 9 h 3" });
    assert_answers(
        &server,
        "fleet",
        ships,
        json!({ "clashes": [true, true, false, true] }),
    );
}

#[test]
fn a_game_between_people() {
    let scratch = Scratch::new();
    let server = Server::start(&["--record", scratch.path("games").to_str().unwrap()]);
    let seats =
        json!([{ "name": "Ann", "ships": "0 2 h 2" }, { "name": "Bob", "ships": "0 0 h 2" }]);
    let untouched = json!({ "ships": [], "sunk": [], "closed": [], "afloat": [2], "decks": 2 });
    let begun = json!({
        "id": TEXT,
        "rules": strip(),
        "sides": [
            { "name": "Ann", "person": true, "chart": untouched },
            { "name": "Bob", "person": true, "chart": untouched },
        ],
        "turn": 0,
        "winner": null,
        "failure": null,
        "record": null,
        "unsaved": null,
    });
    let id = &assert_answers(
        &server,
        "start",
        json!({ "rules": STRIP, "seats": seats }),
        begun.clone(),
    )["id"];
    assert_answers(&server, "resume", json!({ "id": id }), begun);

    let shot = |col: usize| json!({ "id": id, "cells": [{ "row": 0, "col": col }] });
    assert_answers(&server, "fire", shot(0), json!({ "turn": 0 }));
    assert_answers(
        &server,
        "hint",
        json!({ "id": id }),
        json!({ "shots": [{ "row": 0, "col": 1, "chance": 1.0, "left": NUMBER }] }),
    );
    let ship = json!({ "row": 0, "col": 0, "down": false, "length": 2 });
    let sunk = json!({
        "ships": [ship],
        "sunk": [ship],
        "closed": [{ "row": 0, "col": 2 }],
        "afloat": [],
        "decks": 0,
    });
    let ended =
        json!({ "sides": [{}, { "chart": sunk }], "winner": 0, "record": TEXT, "unsaved": null });
    let record = &assert_answers(&server, "fire", shot(1), ended)["record"];
    assert_eq!(record, scratch.read("games").trim_end());

    assert_answers(&server, "leave", json!({ "id": id }), json!({}));
    assert_eq!(server.call("step", &json!({ "id": id })).0, 404);
}

#[test]
fn a_game_between_engines_that_cannot_be_saved() {
    let scratch = Scratch::new();
    let server = Server::start(&["--record", scratch.path("games").to_str().unwrap()]);
    scratch.write("games", "no records\n");
    let start = json!({ "rules": "size 1x1 fleet 1", "seats": [{ "engine": 0, "level": 4 }, { "engine": 0 }] });
    let sides = json!([{ "name": "Dreadfish 4", "person": false }, { "name": "Dreadfish", "person": false }]);
    let id = &assert_answers(&server, "start", start, json!({ "sides": sides }))["id"];
    assert_answers(
        &server,
        "step",
        json!({ "id": id }),
        json!({ "winner": 0, "unsaved": TEXT }),
    );
}

#[cfg(unix)]
#[test]
fn an_engine_that_fails() {
    let bot = "arg=read a; echo error unknown; read a; echo ok; read a; echo ok; read a; echo fleet 0 0 h 2";
    let server = Server::start(&["--no-record", "--engine", "cmd=sh", "arg=-c", bot]);
    let start = json!({ "rules": STRIP, "seats": [{ "engine": 0 }, { "engine": 1 }] });
    let id = &assert_answers(&server, "start", start, json!({ "failure": null }))["id"];
    assert_answers(
        &server,
        "step",
        json!({ "id": id }),
        json!({ "winner": 1, "failure": TEXT, "record": TEXT }),
    );
}

#[test]
fn analyse() {
    let server = server();
    let odds = json!({
        "chart": { "ships": [], "sunk": [], "closed": [], "afloat": [2], "decks": 2 },
        "heat": [[0.0, 0.5, 1.0, 0.5]],
        "layouts": "2",
        "error": null,
        "ranked": [{ "row": 0, "col": NUMBER, "chance": NUMBER, "left": NUMBER }, {}, {}],
    });
    let request = json!({ "position": format!("{STRIP} | history A1 miss"), "engine": 0 });
    let analysis = json!({ "rules": strip(),  "odds": odds });
    assert_eq!(
        assert_answers(&server, "analyse", request, analysis).get("why"),
        None
    );

    let large = json!({ "position": "size 26x26 fleet 9,8,7,6,5,4,3,2 | | unordered" });
    let sampled = json!({ "odds": { "layouts": null, "error": NUMBER } });
    assert_answers(&server, "analyse", large, sampled);
}

#[test]
fn analyse_says_why_there_are_no_odds() {
    let server = server();
    let a1 = json!({ "row": 0, "col": 0 });
    let reasons = [
        ("classic | A1 sunk 7", "why.afloat", &a1, json!(7)),
        ("classic | A1 sunk 2, A2 hit", "why.line", &a1, json!(2)),
        (
            "classic | A2 miss, B1 miss, A1 hit",
            "why.stranded",
            &a1,
            json!(null),
        ),
        (
            "size 1x3 fleet 1 | A1 sunk 1, A2 miss",
            "why.over",
            &json!(null),
            json!(null),
        ),
        (
            "size 1x3 fleet 2 | A2 miss",
            "why.room",
            &json!(null),
            json!(2),
        ),
        (
            "size 1x6 fleet 3,2 | A2 miss",
            "why.crowded",
            &json!(null),
            json!(null),
        ),
        (
            "russian | A1 hit, A3 hit, A2 sunk 2",
            "why.sinking",
            &json!(null),
            json!(2),
        ),
    ];
    for (position, key, cell, number) in reasons {
        let why = json!({ "key": key, "cell": cell, "number": number});
        let analysis = assert_answers(
            &server,
            "analyse",
            json!({ "position": position }),
            json!({ "why": why }),
        );
        assert_eq!(analysis.get("odds"), None);
    }
}

#[test]
fn grade() {
    let record = include_str!("../stored/records-1.jsonl").lines().next();
    let graded = json!({
        "played": [{ "row": 2, "col": 2 }],
        "loss": NUMBER,
        "luck": NUMBER,
        "grade": TEXT,
    });
    let request = json!({ "record": record, "side": 0, "from": 0, "engine": null });
    let review = assert_answers(
        &server(),
        "grade",
        request,
        json!({ "balance": { "par": NUMBER } }),
    );
    assert_holds(&review["shots"][0], &graded);
    for shot in review["shots"].as_array().unwrap() {
        assert!(
            ["grade.best", "grade.good", "grade.weak", "grade.bad"]
                .contains(&shot["grade"].as_str().unwrap())
        );
    }
}

#[test]
fn failures_have_a_status_and_a_message() {
    let server = server();
    let failures = [
        ("nothing", json!({}), 404),
        ("step", json!({ "id": "none" }), 404),
        ("step", json!({}), 400),
        ("shuffle", json!({ "rules": "size 2x2 fleet 3" }), 400),
        ("fleet", json!({ "rules": "french", "ships": "" }), 400),
        (
            "analyse",
            json!({ "position": "classic | A1 hit, A1 hit" }),
            400,
        ),
        ("analyse", json!({ "position": "classic | K1 hit" }), 400),
        ("analyse", json!({ "position": "size 2x2 fleet 3 |" }), 400),
        (
            "analyse",
            json!({ "position": "classic |", "engine": 9 }),
            400,
        ),
        ("open", json!({ "record": "{}" }), 400),
    ];
    for (action, request, expected) in failures {
        let (status, answer) = server.call(action, &request);
        assert_eq!(status, expected, "{action} {request}");
        assert_holds(&answer, &json!({ "error": TEXT }));
    }
}
