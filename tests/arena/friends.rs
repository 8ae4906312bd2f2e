//! Games between people, and what strangers cannot do to them.

use serde_json::{Value, json};

use super::*;
use crate::common::assert_says;
use crate::common::matches::{column, summary};

/// What differs between two rooms, whatever their fleets.
fn without_ids(mut room: Value) -> Value {
    room["id"].take();
    room["game"]["id"].take();
    room
}

#[test]
fn what_others_see_does_not_depend_on_where_the_ships_that_are_not_hit_lie() {
    let arena = Arena::start(&[]);
    for (number, rules) in [
        "",
        "tell wreck",
        "tell name",
        "salvo afloat answers totals",
        "again yes",
    ]
    .iter()
    .enumerate()
    {
        // The first row is empty in both.
        let views = ["3 0 h 3, 1 3 v 2", "1 0 v 3, 2 1 h 2"].map(|secret| {
            let key = text(
                &arena.ask(
                    "start",
                    json!({"rules": format!("{RULES} {rules}"), "ships": secret}),
                )["key"],
            );
            let waiting = arena.look(&key);
            let [id, invitation] = ["id", "invitation"].map(|name| text(&waiting[name]));
            let mut seen = vec![arena.look(&id), arena.look(&invitation)];
            let friend = format!("{number:016x}{:016x}", secret.as_bytes()[0]);
            let mut room = arena.ask(
                "accept",
                json!({"invitation": invitation, "key": friend, "ships": FLEETS[1]}),
            );
            for _ in 0..2 {
                arena.ask("fire", next_move(&room, [&key, &friend][turn(&room)]));
                room = arena.look(&friend);
                seen.extend([room.clone(), arena.look(&id), arena.look(&invitation)]);
            }
            assert_eq!(arena.download(&format!("/records.jsonl?room={id}")), "");
            seen.into_iter().map(without_ids).collect::<Vec<_>>()
        });
        assert_eq!(views[0], views[1], "{rules}");
    }
}

#[test]
fn friends_play_a_game_and_a_rematch_while_a_spectator_is_told_of_every_move() {
    let arena = Arena::start(&[]);
    let keys = arena.two_friends(RULES, FRIENDS_KEY);
    let id = text(&arena.look(&keys[0])["id"]);
    let mut spectator = arena.socket("live", "");
    spectator.send(id.as_str().into()).unwrap();
    let mut next_view =
        || -> Value { serde_json::from_str(spectator.read().unwrap().to_text().unwrap()).unwrap() };

    let mut room = next_view();
    while !is_over(&room) {
        for side in room["game"]["sides"].as_array().unwrap() {
            assert_eq!(side["chart"]["ships"], json!([]));
        }
        let moved = arena.ask("fire", next_move(&arena.look(&id), &keys[turn(&room)]));
        room = next_view();
        assert_eq!(room["game"]["history"], moved["game"]["history"]);
        let skipped = room["skipped"].as_u64().unwrap() as usize;
        assert_eq!(
            room["game"]["history"],
            json!(arena.look(&id)["game"]["history"].as_array().unwrap()[skipped..])
        );
    }
    // Ann's last deck is the 15th cell, and Bo's the 16th.
    assert_eq!(
        (&room["game"]["winner"], &room["wins"]),
        (&json!(1), &json!([0, 1]))
    );

    let rematch = |side: usize| json!({"key": keys[side], "game": 1, "ships": FLEETS[side]});
    let asked = arena.ask("rematch", rematch(0));
    assert_eq!(
        (&asked["ready"], &asked["number"]),
        (&json!([true, false]), &json!(1))
    );
    let second = arena.ask("rematch", rematch(1));
    assert_eq!((&second["number"], turn(&second)), (&json!(2), 1));
    assert_eq!(arena.ask("rematch", rematch(0))["number"], 2);
    for (action, stale) in [
        (
            "rematch",
            json!({"key": keys[0], "game": 1, "ships": FLEETS[1]}),
        ),
        ("resign", json!({"key": keys[1], "game": 1})),
    ] {
        assert_eq!(
            arena.refusal(action, stale),
            "400 that is not the game in progress"
        );
    }
    let resigned = arena.ask("resign", json!({"key": keys[1], "game": 2}));
    assert_eq!(
        (&resigned["game"]["resigned"], &resigned["wins"]),
        (&json!(1), &json!([1, 1]))
    );

    let file = arena.scratch.write(
        "games",
        &arena.download(&format!("/records.jsonl?room={id}")),
    );
    let report = summary(&format!("report --json {file}"));
    assert_eq!(column(&report, "name"), ["Ann", "<b>Bo"]);
    assert_eq!(column(&report, "wins"), [1, 1]);
    assert_says(&output(&format!("replay {file}")), "<b>Bo resigned.");
}

#[test]
fn only_the_holder_of_a_seat_moves_for_it() {
    let arena = Arena::start(&[]);
    let key = text(&arena.ask("start", json!({"rules": RULES, "ships": FLEETS[0]}))["key"]);
    let waiting = arena.look(&key);
    let [id, invitation] = ["id", "invitation"].map(|name| text(&waiting[name]));
    let accept = |link: &str, key: &str, ships: &str| json!({"invitation": link, "key": key, "ships": ships});
    assert_says(
        &arena.refusal("accept", accept(&id, FRIENDS_KEY, FLEETS[1])),
        "404",
    );
    assert_says(
        &arena.refusal(
            "accept",
            accept(&invitation, FRIENDS_KEY, "0 0 h 3, 0 0 v 2"),
        ),
        "overlaps",
    );
    for weak in ["1234", &id, &invitation, &key] {
        assert_says(
            &arena.refusal("accept", accept(&invitation, weak, FLEETS[1])),
            "400 a key is",
        );
    }
    let room = arena.ask("accept", accept(&invitation, FRIENDS_KEY, FLEETS[1]));
    assert_eq!(
        arena.ask("accept", accept(&invitation, FRIENDS_KEY, FLEETS[0])),
        room
    );
    assert_says(
        &arena.refusal("accept", accept(&invitation, &"7".repeat(32), FLEETS[1])),
        "has taken that seat",
    );

    for (other, refusal) in [
        (&*id, "403"),
        (&invitation, "403"),
        ("", "404"),
        (FRIENDS_KEY, "400 it is the other side's turn"),
    ] {
        assert_says(&arena.refusal("fire", next_move(&room, other)), refusal);
    }
    assert_says(
        &arena.refusal("resign", json!({"key": id, "game": 1})),
        "403",
    );
    assert_says(
        &arena.refusal(
            "rematch",
            json!({"key": key, "game": 1, "ships": FLEETS[0]}),
        ),
        "not over",
    );
    for action in ["hint", "step"] {
        assert_eq!(
            arena
                .server
                .call(action, &json!({"id": room["game"]["id"]}))
                .0,
            404
        );
    }
    assert_eq!(arena.look(FRIENDS_KEY), room);
}

#[test]
fn dreadfish_plays_on_through_a_restart_under_any_kind_of_turn() {
    let mut arena = Arena::start(&[]);
    for rules in [
        "again yes",
        "salvo afloat",
        "salvo 3 answers volley",
        "salvo afloat answers totals",
    ] {
        let start = json!({"rules": format!("{RULES} {rules}"), "ships": FLEETS[0], "opponent": {"level": 9}});
        let key = text(&arena.ask("start", start)["key"]);
        let record = play_an_engine(&mut arena, &key, |arena, moves| {
            if moves == 2 {
                arena.kill_and_restart();
            }
        });
        assert_eq!(
            (&record["forfeit"], &record["names"]),
            (&Value::Null, &json!(["Player", "Dreadfish 9"]))
        );
        arena.ask(
            "rematch",
            json!({"key": key, "game": 1, "ships": FLEETS[1]}),
        );
        assert_eq!(play_an_engine(&mut arena, &key, |_, _| {})["first"], 1);
    }
}

#[test]
fn what_is_beyond_a_limit_is_refused_with_its_cause() {
    let arena = Arena::start(&["--most-games", "2"]);
    let start = json!({"rules": RULES, "ships": FLEETS[0]});
    let long = json!({"rules": RULES, "ships": FLEETS[0], "name": "n".repeat(17 << 10)});
    assert_eq!(
        arena.refusal("start", long),
        "413 this request may have at most 16 KiB"
    );
    let keys = arena.two_friends(RULES, FRIENDS_KEY);
    arena.ask("start", start.clone());
    assert_eq!(
        arena.refusal("start", start.clone()),
        "507 the arena stores no more than 2 games"
    );
    arena.ask("resign", json!({"key": keys[0], "game": 1}));

    let is_too_fast = |_: &usize| {
        arena
            .refusal("start", start.clone())
            .starts_with("429 too many new games")
    };
    assert!((0..100_000).find(is_too_fast).unwrap() > 2_990);
    let other_address = "X-Forwarded-For: 192.0.2.1";
    assert_eq!(
        arena
            .server
            .send("POST /api/arena/start", other_address, &start.to_string())
            .0,
        507
    );
}

#[test]
fn a_game_of_shapes_and_land_outlasts_a_restart() {
    let mut arena = Arena::start(&[]);
    let start = json!({"rules": "size 4x4 fleet .@./xxx,2 tell wreck land D4", "ships": "A1 .@./xxx, D1 h 2"});
    let key = text(&arena.ask("start", start)["key"]);
    let invitation = &arena.look(&key)["invitation"];
    let accept =
        json!({"invitation": invitation, "key": FRIENDS_KEY, "ships": "A1 x./x@/x., A4 v 2"});
    let room = arena.ask("accept", accept);
    let shooter = [&key, FRIENDS_KEY][turn(&room)];
    let fire_at =
        |row, col| json!({"key": shooter, "game": 1, "cells": [{"row": row, "col": col}]});
    assert_says(&arena.refusal("fire", fire_at(3, 3)), "3 3 is land");
    let (row, col) = [(1, 1), (0, 1)][turn(&room)];
    arena.ask("fire", fire_at(row, col));
    arena.kill_and_restart();
    let answer = &arena.look(&key)["game"]["history"][0]["answers"][0]["answer"];
    assert_says(&text(answer), "sunk 4 at 0 0 ");
}

#[test]
fn a_game_that_a_friend_has_left_is_called_off_and_each_seat_says_how_it_stands() {
    let arena = Arena::start(&[]);
    let keys = arena.two_friends(RULES, FRIENDS_KEY);
    let stages = || {
        let seats = arena.ask("seats", json!({"keys": [keys[0], keys[1], "lost"]}))["seats"].take();
        assert!(seats[2].is_null());
        [0, 1].map(|side| text(&seats[side]["stage"]))
    };
    assert_eq!(stages(), ["yours", "theirs"]);
    arena.ask("fire", next_move(&arena.look(&keys[0]), &keys[0]));
    assert_eq!(stages(), ["theirs", "yours"]);
    let renamed = arena.ask("rename", json!({"key": keys[0], "name": " Anna "}));
    assert_eq!(renamed["game"]["sides"][0]["name"], "Anna");

    let mut friends_page = arena.socket("live", "");
    friends_page.send(FRIENDS_KEY.into()).unwrap();
    friends_page.read().unwrap();
    let call_off = json!({"key": keys[0], "game": 1});
    assert_says(&arena.refusal("calloff", call_off.clone()), "still there");
    drop(friends_page);
    eventually(|| (arena.look(&keys[0])["present"] == json!([false, false])).then_some(()));
    let room = arena.ask("calloff", call_off);
    assert!(is_over(&room) && room["game"]["winner"].is_null());
    assert_says(
        &arena.refusal("fire", next_move(&room, &keys[1])),
        "called off",
    );
    assert_eq!(stages(), ["off", "off"]);

    let rematch = |side: usize| {
        arena.ask(
            "rematch",
            json!({"key": keys[side], "game": 1, "ships": FLEETS[side]}),
        )
    };
    rematch(1);
    assert_eq!(stages(), ["wanted", "theirs"]);
    assert_eq!(rematch(0)["wins"], json!([0, 0]));
    arena.ask("resign", json!({"key": keys[0], "game": 2}));
    assert_eq!(stages(), ["lost", "won"]);
    let games = json_lines(&arena.download(&format!("/records.jsonl?room={}", text(&room["id"]))));
    assert!(games.len() == 2 && games.iter().all(|game| game["time"].is_u64()));
}

#[test]
fn level_9_remembers_a_fleet_through_rematches_and_a_restart() {
    let mut arena = Arena::start(&[]);
    let ships = "9 0 h 5, 0 9 v 4, 4 4 h 3, 6 1 h 3, 1 1 v 2";
    let start = json!({"rules": "classic", "ships": ships, "opponent": {"level": 9}});
    let key = text(&arena.ask("start", start)["key"]);
    for game in 1..=5 {
        eventually(|| (arena.look(&key)["number"] == game).then_some(()));
        arena.ask("resign", json!({"key": key, "game": game}));
        if game == 4 {
            arena.kill_and_restart();
        }
        arena.ask("rematch", json!({"key": key, "game": game, "ships": ships}));
    }
    let record = play_an_engine(&mut arena, &key, |_, _| {});
    let shots = record["moves"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|shot| shot[0] == 1)
        .count();
    assert!(shots <= 20, "{record}");
    assert_eq!(arena.look(&key)["game"]["learnt"], true);
}

#[test]
fn a_move_from_an_outdated_page_is_refused() {
    let arena = Arena::start(&[]);
    let [key, _] = arena.two_friends(RULES, FRIENDS_KEY);
    let mut shot = next_move(&arena.look(&key), &key);
    shot["after"] = json!(2);
    assert_says(&arena.refusal("fire", shot.clone()), "moved on");
    shot["after"] = json!(0);
    assert_eq!(arena.ask("fire", shot)["game"]["turn"], 1);
}

#[test]
fn the_pages_files_are_compressed_and_kept_until_they_change() {
    let arena = Arena::start(&[]);
    let index = arena.download("/");
    let script = index
        .split('"')
        .find(|word| word.ends_with("/main.js"))
        .unwrap();
    let mut stream = TcpStream::connect(&arena.server.host).unwrap();
    write!(
        stream,
        "GET /{script} HTTP/1.0\r\nAccept-Encoding: br, gzip\r\n\r\n"
    )
    .unwrap();
    let mut response = Vec::new();
    stream.read_to_end(&mut response).unwrap();
    let head = String::from_utf8_lossy(&response);
    assert!(
        head.contains("content-encoding: gzip") && head.contains("immutable"),
        "{head}"
    );
    assert!(2 * response.len() < arena.download(&format!("/{script}")).len());
}
