//! Bots that fail or hang up, on purpose or not.

use serde_json::{Value, json};
use tungstenite::Message;
use tungstenite::protocol::CloseFrame;

use super::ladder::{has_no_failure, reply_by_hand};
use super::*;
use crate::common::assert_says;

/// Plays as Ada in one session until `is_done`, and hangs up wherever `hangs_up` says so of the
/// lines of the series so far.
fn play_and_hang_up(
    arena: &Arena,
    hangs_up: impl Fn(&[String]) -> bool,
    is_done: impl Fn() -> bool,
) {
    let token = arena.invite("Ada");
    let started = Instant::now();
    while !is_done() {
        let mut socket = arena.socket("bot", &token);
        let mut lines: Vec<String> = Vec::new();
        let mut shots = 0;
        while let Ok(message) = socket.read() {
            assert!(started.elapsed() < PATIENCE, "it has not happened");
            let Message::Text(line) = message else {
                continue;
            };
            lines.push(line.to_string());
            if hangs_up(&lines) || line == "ubi" && is_done() {
                break;
            }
            shots = if line.starts_with("newgame") {
                0
            } else {
                shots
            };
            let _ = socket.send(reply_by_hand(&line, &mut shots).into());
        }
    }
}

#[test]
fn a_bot_that_leaves_after_each_game_moves_second_as_often_in_whole_series() {
    let arena = Arena::start(&QUICK);
    // The first is that of its admission.
    let is_after_a_game = |lines: &[String]| {
        lines
            .iter()
            .filter(|line| line.starts_with("newgame"))
            .count()
            == 3
    };
    play_and_hang_up(&arena, is_after_a_game, || {
        arena.games_of("Ada").len() >= 20
    });
    for (index, game) in arena.games_of("Ada").iter().take(20).enumerate() {
        assert_eq!(
            json!([game["round"], game["first"]]),
            json!([index % 10 + 1, index % 2])
        );
        assert!(has_no_failure(game), "{game}");
    }
}

#[test]
fn a_bot_that_leaves_after_each_series_still_meets_other_bots() {
    let arena = Arena::start(&QUICK);
    let _rival = arena.join("Bo", "option.Level=2");
    let is_after_a_series =
        |lines: &[String]| lines.last().unwrap() == "ubi" && lines.iter().any(|line| line == "go");
    let has_met_bo = || {
        arena
            .games_of("Ada")
            .iter()
            .any(|game| game["names"][1] == "Bo")
    };
    play_and_hang_up(&arena, is_after_a_series, has_met_bo);
}

/// Challenges Ada on a ladder that is full, so that she is asked for nothing else.
fn challenge(arena: &Arena, token: &str) -> (String, WebSocket<TcpStream>) {
    let mut socket = arena.socket("bot", token);
    for _ in 0..2 {
        answer_until(&mut socket, |line, _| line == "quit");
        socket.send("bye".into()).unwrap();
    }
    let start = json!({"rules": RULES, "ships": FLEETS[0], "opponent": {"bot": "Ada"}});
    (text(&arena.ask("start", start)["key"]), socket)
}

/// Answers by hand up to the line for which `stops` holds, given the shots so far.
fn answer_until(socket: &mut WebSocket<TcpStream>, stops: impl Fn(&str, usize) -> bool) {
    let mut shots = 0;
    loop {
        let Message::Text(line) = socket.read().unwrap() else {
            continue;
        };
        if stops(&line, shots) {
            return;
        }
        shots = if line.starts_with("newgame") {
            0
        } else {
            shots
        };
        socket
            .send(reply_by_hand(&line, &mut shots).into())
            .unwrap();
    }
}

const FULL_AT_ONCE: [&str; 6] = ["--rules", RULES, "--most-games", "3", "--pace", "100"];

#[test]
fn an_answer_that_a_challenged_bot_has_heard_is_final() {
    let mut arena = Arena::start(&FULL_AT_ONCE);
    let token = arena.invite("Ada");
    let (key, mut socket) = challenge(&arena, &token);
    answer_until(&mut socket, |line, _| line == "quit");
    socket.send("bye".into()).unwrap();
    arena.ask("resign", json!({"key": key, "game": 1}));
    let rematch = json!({"key": key, "game": 1, "ships": FLEETS[1]});
    arena.ask("rematch", rematch.clone());
    answer_until(&mut socket, |line, shots| {
        line.starts_with("result") && shots == 6
    });
    arena.ask("rematch", rematch);
    arena.kill_and_restart();

    let _clever = Bot::join(&arena.server.host, &token, "");
    let record = play_an_engine(&mut arena, &key, |_, _| {});
    let its_own = record["moves"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|shot| shot[0] == 1);
    let first_cells: Vec<Value> = its_own
        .take(6)
        .map(|shot| json!([shot[1], shot[2]]))
        .collect();
    assert_eq!(
        json!(first_cells),
        json!([[0, 0], [0, 1], [0, 2], [0, 3], [1, 0], [1, 1]])
    );
}

#[test]
fn a_room_says_why_its_bot_does_not_move_and_can_be_left() {
    let arena = Arena::start(&FULL_AT_ONCE);
    let (key, mut socket) = challenge(&arena, &arena.invite("Ada"));
    answer_until(&mut socket, |line, _| line == "go");
    arena.ask("fire", next_move(&arena.look(&key), &key));
    let wait_for = |state: &str| eventually(|| (arena.look(&key)["bot"] == state).then_some(()));
    wait_for("thinking");
    drop(socket);
    wait_for("away");
    arena.host("revoke Ada");
    wait_for("gone");
    let room = arena.ask("calloff", json!({"key": key, "game": 1}));
    assert_eq!(
        json!([room["off"], room["thinking"], room["wins"]]),
        json!([0, false, [0, 0]])
    );
}

fn close_frame_of(socket: &mut WebSocket<TcpStream>) -> (u16, String) {
    loop {
        if let Message::Close(frame) = socket.read().unwrap() {
            let frame = frame.unwrap();
            return (frame.code.into(), frame.reason.to_string());
        }
    }
}

#[test]
fn sockets_are_closed_as_rfc_6455_says() {
    let arena = Arena::start(&["--rules", RULES]);
    let token = arena.invite("Ada");
    for path in ["bot", "live"] {
        let mut socket = arena.socket(path, &token);
        socket
            .close(Some(CloseFrame {
                code: 1000.into(),
                reason: "done".into(),
            }))
            .unwrap();
        assert_eq!(close_frame_of(&mut socket).0, 1000, "{path}");

        let mut socket = arena.socket(path, &token);
        socket.send("x".repeat(70_000).into()).unwrap();
        let (code, reason) = close_frame_of(&mut socket);
        assert_eq!(code, 1009, "{path}");
        assert_says(&reason, "a message may have at most");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_has_join_finish_its_game() {
    let arena = Arena::start(&["--pace", "1000", "--rules", "size 12x12 fleet 2"]);
    let mut bot = arena.join(
        "Ada",
        &format!("option.Level=1 --record {}", arena.scratch.word("mine")),
    );
    eventually(|| arena.games_of("Ada").pop());
    send_signal(&bot.0, "INT");
    assert_eq!(bot.0.wait().unwrap().code(), Some(130));
    let games = arena.games_of("Ada");
    assert!(games.iter().all(has_no_failure), "{games:?}");
    assert_eq!(json_lines(&arena.scratch.read("mine")), games);
}

#[cfg(unix)]
#[test]
#[ignore = "needs python3"]
fn under_join_a_failure_names_its_command_and_thirty_send_a_bot_away() {
    let arena = Arena::start(&[
        "--pace", "100", "--rules", RULES, "--clock", "2000", "--lag", "0",
    ]);
    let faulty = |name| {
        arena.join(
            name,
            &format!("cmd=python3 arg=-S arg=tests/faulty_bot.py arg={name}"),
        )
    };
    let sleeper = faulty("silent");
    let slept = eventually(|| arena.games_of("silent").pop());
    assert_says(&text(&slept["forfeit"]["reason"]), "after \"go\"");
    drop(sleeper);
    arena.host("revoke silent");

    assert_says(&faulty("crash").last_words(), "30 failures in a row");
    let games = arena.games_of("crash");
    assert_eq!(games.len(), 30);
    for game in games {
        assert_says(&text(&game["forfeit"]["reason"]), "after \"go\"");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs python3"]
fn one_bad_fleet_moves_no_bot_to_another_ladder_and_an_edit_makes_a_version() {
    let arena = Arena::start(&["--pace", "100"]);
    let folder = Scratch::new();
    // The first fleet of each process lacks a ship.
    let starter = include_str!("../../docs/starter_bot.py");
    folder.write(
        "bot.py",
        &starter
            .replace(
                "join(game.ships)",
                "join(game.ships[next(helper.lacking, 0):])",
            )
            .replace("import sys", "import sys, helper"),
    );
    folder.write("helper.py", "lacking = iter([1])");
    let _bot = arena.join(
        "Ada",
        &format!("cmd=python3 arg=-B arg=bot.py dir={}", folder.word("")),
    );
    let game = eventually(|| arena.games_of("Ada").pop());
    assert_says(&text(&game["rules"]), "fleet 5,4,3,3,2 ");
    folder.write("helper.py", "lacking = iter([])");
    eventually(|| {
        arena
            .games_of("Ada")
            .into_iter()
            .find(|game| game["names"][0] == "Ada (v2)")
    });

    let overlapping = arena.join("Bo", "cmd=python3 arg=tests/faulty_bot.py arg=overlap");
    assert_says(
        &overlapping.last_words(),
        "classic: its fleet is illegal, as ",
    );
}
