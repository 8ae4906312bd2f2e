//! The browser board's actions, through `dreadfish gui`. tests/browser drives its page.
#![cfg(feature = "gui")]

use crate::common;

mod analysing;
mod keeping;
mod playing;
mod reviewing;
mod server;
mod shapes;

use serde_json::Value;

use common::server::Server;

fn server() -> Server {
    Server::start(&["--no-record"])
}

#[track_caller]
fn answer(server: &Server, action: &str, request: Value) -> Value {
    let (status, answer) = server.call(action, &request);
    assert_eq!(status, 200, "{action} {request}: {answer}");
    answer
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

/// The graded moves of one `side` of a `record`, part by part, and the balance of them all.
fn graded(server: &Server, record: &Value, side: usize) -> (Vec<Value>, Value) {
    let (mut moves, mut balance) = (Vec::new(), Value::Null);
    loop {
        let request = serde_json::json!({ "record": record, "side": side, "from": moves.len(), "balance": balance });
        let part = answer(server, "grade", request);
        if items(&part["shots"]).is_empty() {
            return (moves, balance);
        }
        moves.extend_from_slice(items(&part["shots"]));
        balance = part["balance"].clone();
    }
}

/// Plays on until the game is over, with hints for a person's moves.
fn finished(server: &Server, mut game: Value) -> Value {
    let id = serde_json::json!({ "id": game["id"] });
    while game["record"].is_null() {
        let side = &game["sides"][game["turn"].as_u64().unwrap() as usize];
        game = if side["person"] == true {
            let cells = &answer(server, "hint", id.clone())["shots"];
            let volley = serde_json::json!({ "id": game["id"], "cells": cells });
            answer(server, "fire", volley)
        } else {
            answer(server, "step", id.clone())
        };
    }
    game
}
