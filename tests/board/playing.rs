//! Whole games, and what the page may see of them.

use serde_json::{Value, json};

use super::{answer, finished, items, server};
use crate::common::server::Server;
use crate::common::{Scratch, output, tool};

fn against_level_3(server: &Server, rules: &str) -> Value {
    let person = json!({ "name": "Player", "ships": "0 0 h 3, 2 0 h 2" });
    let rules = format!("size 5x5 fleet 3,2 {rules}");
    let seats = json!([person, { "engine": 0, "level": 3 }]);
    answer(server, "start", json!({ "rules": rules, "seats": seats }))
}

#[test]
fn every_way_of_telling_and_answering_is_played_stored_and_reviewed() {
    let scratch = Scratch::new();
    let server = Server::start(&["--record", scratch.path("games").to_str().unwrap()]);
    let turns = [
        "again yes",
        "salvo 2",
        "salvo 3 answers volley",
        "salvo afloat answers totals",
    ];
    for tell in ["length", "wreck", "name", "sunk", "hits"] {
        for turn in turns {
            let game = against_level_3(&server, &format!("tell {tell} {turn}"));
            let game = finished(&server, game);
            assert_eq!(game["failure"], Value::Null);
            let record = json!({ "record": game["record"] });
            let opened = answer(&server, "open", record);
            assert_eq!(opened["history"], game["history"]);
            let own_moves = items(&game["history"])
                .iter()
                .filter(|made| made["by"] == 0);
            let (moves, _) = super::graded(&server, &game["record"], 0);
            assert_eq!(moves.len(), own_moves.count());
        }
    }
    let replay = output(&format!("replay {} --game 20", scratch.word("games")));
    assert!(replay.contains("tell hits salvo afloat answers totals"));
}

#[test]
fn totals_do_not_say_which_shot_struck() {
    let server = server();
    let seats = ["0 0 h 2", "1 1 h 2"].map(|ships| json!({ "name": "Player", "ships": ships }));
    let rules = "size 3x3 fleet 2 salvo 3 answers totals";
    let game = answer(&server, "start", json!({ "rules": rules, "seats": seats }));
    let cells = [(0, 0), (2, 2), (1, 2)].map(|(row, col)| json!({ "row": row, "col": col }));
    let short = json!({ "id": game["id"], "cells": cells[..2] });
    assert_eq!(server.call("fire", &short).0, 400);

    let game = answer(&server, "fire", json!({ "id": game["id"], "cells": cells }));
    assert_eq!(game["history"][0]["answers"][0]["answer"], "hit");
    let chart = &game["sides"][1]["chart"];
    for secret in ["hits", "misses", "ships"] {
        assert_eq!(chart[secret], json!([]), "{secret}");
    }
}

#[test]
fn a_record_says_who_played_whatever_their_names() {
    let server = server();
    let person = json!({ "name": "Dreadfish 3", "ships": "0 0 h 2" });
    let seats = json!([person, { "ships": "0 0 h 2" }]);
    let game = answer(
        &server,
        "start",
        json!({ "rules": "size 2x2 fleet 2", "seats": seats }),
    );
    let record: Value =
        serde_json::from_str(finished(&server, game)["record"].as_str().unwrap()).unwrap();
    assert_eq!(
        record["players"],
        json!([{ "kind": "person" }, { "kind": "anonymous" }])
    );
    let resumed = answer(&server, "resume", json!({ "record": record.to_string() }));
    assert!(
        items(&resumed["sides"])
            .iter()
            .all(|side| side["person"] == true)
    );
}

#[test]
fn a_spectator_sees_both_fleets() {
    let request = json!({ "rules": "classic", "seats": [{ "engine": 0 }, { "engine": 0 }] });
    let game = answer(&server(), "start", request);
    for side in items(&game["sides"]) {
        assert_eq!(items(&side["chart"]["ships"]).len(), 5);
    }
}

#[test]
fn a_game_goes_on_from_its_record_and_a_finished_one_is_not_stored_twice() {
    let scratch = Scratch::new();
    let server = Server::start(&["--record", scratch.path("games").to_str().unwrap()]);
    let id = against_level_3(&server, "")["id"].clone();
    answer(
        &server,
        "fire",
        json!({ "id": id, "cells": [{ "row": 4, "col": 4 }] }),
    );
    let before = answer(&server, "step", json!({ "id": id }));
    answer(&server, "leave", json!({ "id": id }));

    let request = json!({ "record": scratch.read("games"), "id": id });
    let resumed = answer(&server, "resume", request);
    assert_eq!(resumed, before);
    let ended = finished(&server, resumed);
    let again = answer(
        &server,
        "resume",
        json!({ "record": ended["record"], "id": id }),
    );
    assert_eq!(again, ended);
    assert_eq!(scratch.read("games").lines().count(), 2);
}

#[test]
fn the_page_is_given_the_terminals_cell_names_and_rules() {
    let server = server();
    let config = answer(&server, "config", json!({}));
    let phrases: Value = serde_json::from_str(&server.get("/phrases.json").1).unwrap();
    let rules = answer(&server, "rules", json!({ "rules": "salvo" }));
    let sentences: Vec<&Value> = items(&rules["description"])
        .iter()
        .flat_map(items)
        .collect();
    assert_eq!(sentences.len(), 6);
    for (column, cell_name) in ["B10", "B10", "К2"].into_iter().enumerate() {
        let language = &config["languages"][column];
        assert_eq!(language["cells"][1][9], cell_name);

        let code = language["code"].as_str().unwrap();
        let line = format!("play --rules salvo --no-record --lang {code}");
        let screen = tool(&line, "rules\n").out.replace('\n', " ");
        for sentence in &sentences {
            let pattern = &phrases[sentence["key"].as_str().unwrap()][column];
            let mut text = pattern.as_str().unwrap().to_owned();
            for (index, value) in items(&sentence["values"]).iter().enumerate() {
                text = text.replace(&format!("{{{index}}}"), value.as_str().unwrap());
            }
            assert!(screen.contains(&text), "{text} in {screen}");
        }
    }
}

#[test]
fn either_person_may_start_and_a_move_from_an_outdated_page_is_refused() {
    let server = server();
    let seats = ["0 0 h 2", "1 1 h 2"].map(|ships| json!({ "ships": ships }));
    let request = json!({ "rules": "size 3x3 fleet 2", "seats": seats, "first": 1 });
    let game = answer(&server, "start", request);
    assert_eq!(game["turn"], 1);
    let shot = |after: usize| json!({ "id": game["id"], "after": after, "cells": [{ "row": 2, "col": 2 }] });
    answer(&server, "fire", shot(0));
    let (status, refusal) = server.call("fire", &shot(0));
    assert_eq!(
        (status, &refusal["phrase"]["key"]),
        (400, &json!("error.overtaken"))
    );
    assert_eq!(items(&answer(&server, "fire", shot(1))["history"]).len(), 2);
}
