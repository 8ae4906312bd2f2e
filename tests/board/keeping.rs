//! The games that `dreadfish gui` stores.

use serde_json::{Value, json};

use super::{answer, finished, items};
use crate::common::server::Server;
use crate::common::{Scratch, command};

fn start_in(scratch: &Scratch) -> Server {
    Server::of(command(&["gui", "--no-open"]).env("XDG_DATA_HOME", scratch.0.path()))
}

/// After one move of each side.
fn begun(server: &Server) -> Value {
    let seats = json!([{ "ships": "0 0 h 3" }, { "engine": 0, "level": 3 }]);
    let id = answer(
        server,
        "start",
        json!({ "rules": "size 4x4 fleet 3", "seats": seats }),
    )["id"]
        .clone();
    answer(
        server,
        "fire",
        json!({ "id": id, "cells": [{ "row": 1, "col": 1 }] }),
    );
    answer(server, "step", json!({ "id": id }))
}

#[test]
fn a_game_outlasts_a_killed_server_keeps_its_secret_and_never_goes_back() {
    let scratch = Scratch::new();
    let before = begun(&start_in(&scratch));
    let id = before["id"].as_str().unwrap();
    let stale = scratch.read(&format!("dreadfish/board/{id}.jsonl"));

    let server = start_in(&scratch);
    let stored = answer(&server, "stored", json!({}));
    assert_eq!(stored["games"][0]["id"], id);
    assert!(stored["games"][0]["record"].is_null());
    let resumed = answer(&server, "resume", json!({ "id": id }));
    assert_eq!(resumed, before);
    assert_eq!(answer(&server, "stored", json!({})), stored);

    let end = finished(&server, resumed);
    for server in [server, start_in(&scratch)] {
        assert_eq!(
            answer(&server, "resume", json!({ "id": id, "record": stale })),
            end
        );
        assert_eq!(
            answer(&server, "stored", json!({}))["games"][0]["record"],
            end["record"]
        );
    }
}

#[test]
fn one_game_is_deleted_and_an_id_names_no_other_file() {
    let scratch = Scratch::new();
    let server = start_in(&scratch);
    let [first, second] = [(); 2].map(|()| begun(&server)["id"].clone());
    scratch.write("dreadfish/mine.jsonl", "mine");
    answer(&server, "delete", json!({ "ids": [first, "../mine"] }));
    let stored = answer(&server, "stored", json!({}));
    assert_eq!(
        Vec::from_iter(items(&stored["games"]).iter().map(|game| &game["id"])),
        [&second]
    );
    assert_eq!(scratch.read("dreadfish/mine.jsonl"), "mine");
}
