//! Bots on the ladder.

use std::net::{Shutdown, TcpListener};

use serde_json::{Value, json};
use tungstenite::Message;

use super::*;
use crate::common::matches::column;
use crate::common::{assert_says, complaint};

pub(super) fn has_no_failure(game: &Value) -> bool {
    game["forfeit"].is_null() && game["later_faults"].is_null()
}

#[test]
fn bots_meet_anchors_and_each_other_and_the_standings_are_the_report_of_the_records() {
    let mut arena = Arena::start(&["--rules", RULES]);
    let empty = &json_lines(&arena.download("/ladder.json"))[0];
    assert_eq!(
        column(empty, "name"),
        (1..=9)
            .map(|level| format!("Dreadfish {level}"))
            .collect::<Vec<_>>()
    );

    let bots = [arena.join("Ada", "option.Level=2"), arena.join("=Bo", "")];
    let has_met_bo = |game: &Value| game["names"].as_array().unwrap().contains(&json!("=Bo"));
    eventually(|| arena.games_of("Ada").into_iter().find(has_met_bo));
    arena.kill_and_restart();
    let before = arena.games_of("Ada").len();
    eventually(|| (arena.games_of("Ada").len() > before).then_some(()));
    assert!(arena.games_of("Ada").iter().all(has_no_failure));
    assert_eq!(
        arena.games_of("Ada")[0]["names"],
        json!(["Ada", "Dreadfish 5"])
    );

    drop(bots);
    arena.kill_and_restart();
    let file = arena
        .scratch
        .write("games", &arena.download("/records.jsonl"));
    let standings = arena.download("/ladder.json");
    assert_eq!(standings, output(&format!("report --json {file}")));
    let zero = &json_lines(&standings)[0]["engines"][4];
    assert_eq!(
        (&zero["name"], &zero["rating"]),
        (&json!("Dreadfish 5"), &json!(0.0))
    );
    assert_says(&output(&format!("report {file}")), "is 0 for Dreadfish 5");

    let latest = &arena.ask("bot", json!({"name": "Ada"}))["games"][0];
    let record = text(&arena.ask("record", json!({"game": latest["number"]}))["record"]);
    assert_eq!(
        json_lines(&record)[0],
        *arena.games_of("Ada").last().unwrap()
    );
}

/// It shoots in reading order, and has fired so many `shots`.
pub(super) fn reply_by_hand(line: &str, shots: &mut usize) -> String {
    match line.split(' ').next().unwrap() {
        "newgame" | "place" | "result" => "ok".into(),
        "fleet" => format!("fleet {}\r\n", FLEETS[0]),
        "go" => {
            *shots += 1;
            format!(
                "info thinking\nbestshot {} {}",
                (*shots - 1) / 4,
                (*shots - 1) % 4
            )
        }
        "quit" => "bye".into(),
        _ => "error unknown".into(),
    }
}

/// A bot of its own making, which answers `go` after `pause`, and does not name a session.
fn play_by_hand(
    socket: &mut WebSocket<TcpStream>,
    pause: Duration,
    games: usize,
) -> Option<String> {
    let (mut shots, mut begun) = (0, 0);
    loop {
        let line = match socket.read().unwrap() {
            Message::Text(line) => line,
            Message::Close(frame) => return Some(frame.unwrap().reason.to_string()),
            _ => continue,
        };
        match line.split(' ').next().unwrap() {
            // The first only asks whether it plays those rules.
            "newgame" if begun > games => return None,
            "newgame" => (shots, begun) = (0, begun + 1),
            "go" => std::thread::sleep(pause),
            _ => {}
        }
        let _ = socket.send(reply_by_hand(&line, &mut shots).into());
    }
}

#[test]
fn a_bot_needs_only_the_six_commands_and_lag_is_not_charged_to_its_clock() {
    let arena = Arena::start(&["--rules", RULES, "--clock", "1", "--lag", "60000"]);
    let mut socket = arena.socket("bot", &arena.invite("Ada"));
    assert_eq!(play_by_hand(&mut socket, Duration::from_millis(5), 2), None);
    // Its third game has not begun, so the broken connection costs it nothing.
    drop(socket);
    eventually(|| {
        arena.ask("ladder", json!({}))["connected"]
            .as_array()
            .unwrap()
            .is_empty()
            .then_some(())
    });
    let games = arena.games_of("Ada");
    assert!(
        games.len() == 2 && games.iter().all(has_no_failure),
        "{games:?}"
    );
}

#[test]
fn the_clock_is_for_the_whole_game() {
    let arena = Arena::start(&["--rules", RULES, "--clock", "2500", "--lag", "0"]);
    let mut socket = arena.socket("bot", &arena.invite("Ada"));
    let reason = play_by_hand(&mut socket, Duration::from_millis(900), 1).unwrap();
    assert_says(&reason, "Ada used up its 2.5 s for the game");
    let failures = eventually(|| {
        arena.ask("bot", json!({"name": "Ada"}))["failures"]
            .get(0)
            .cloned()
    });
    assert_eq!(
        (&failures["kind"], &failures["games"]),
        (&json!("timeout"), &json!([1]))
    );
}

/// Passes connections on to `host`, and cuts each after so many bytes, in one direction or the other by turns.
fn faulty_network(host: String) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    std::thread::spawn(move || {
        for (number, near) in (0..).zip(listener.incoming().flatten()) {
            let Ok(far) = TcpStream::connect(&host) else {
                return;
            };
            for (direction, (from, to)) in (0..).zip([(&near, &far), (&far, &near)]) {
                let (from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                to.set_nodelay(true).unwrap();
                let most = if number % 2 == direction {
                    400 + 13 * number
                } else {
                    u64::MAX
                };
                std::thread::spawn(move || {
                    let _ = std::io::copy(&mut from.take(most), &mut to);
                    let _ = to.shutdown(Shutdown::Both);
                });
            }
        }
    });
    address
}

#[test]
fn a_game_goes_on_over_a_connection_that_keeps_breaking() {
    let arena = Arena::start(&["--rules", "size 5x5 fleet 3,2"]);
    let _bot = Bot::join(
        &faulty_network(arena.server.host.clone()),
        &arena.invite("Ada"),
        "option.Level=1",
    );
    let games = eventually(|| Some(arena.games_of("Ada")).filter(|games| games.len() >= 4));
    assert!(games.iter().all(has_no_failure), "{games:?}");
}

#[test]
fn a_token_is_for_one_name_until_it_is_revoked() {
    let arena = Arena::start(&["--rules", RULES]);
    let data = format!("--data {}", arena.scratch.word("data"));
    let token = arena.invite("Ada");
    assert_says(
        &complaint(&format!("arena invite ADA {data}"), 1),
        "revoke that first",
    );
    assert_says(
        &complaint(&format!("arena invite dreadfish~9 {data}"), 2),
        "anchor",
    );
    assert_says(
        &complaint(&format!("arena revoke Eve {data}"), 1),
        "these have: \"Ada\"",
    );

    let join = |token: &str| Bot::join(&arena.server.host, token, "option.Level=2");
    let first = join(&token);
    eventually(|| arena.games_of("Ada").pop());
    let second = join(&format!(" {token}\r\n"));
    assert_says(
        &first.last_words(),
        "another connection has come with its token",
    );
    output(&format!("arena revoke Ada {data}"));
    assert_says(&second.last_words(), "revoked");
    assert_says(&join(&token).last_words(), "does not know this token");

    let before = arena.games_of("Ada").len();
    let _again = join(&arena.invite("Ada"));
    eventually(|| (arena.games_of("Ada").len() > before + 1).then_some(()));
}

#[test]
fn a_person_challenges_a_bot_which_need_not_stay() {
    let mut arena = Arena::start(&["--rules", RULES]);
    let challenge =
        |rules: &str| json!({"rules": rules, "ships": FLEETS[0], "opponent": {"bot": "Ada"}});
    assert_says(
        &arena.refusal("start", challenge(RULES)),
        "\"Ada\" is not connected",
    );
    let bot = arena.join("Ada", "option.Level=3");
    eventually(|| arena.games_of("Ada").pop());
    assert_says(
        &arena.refusal("start", challenge("size 5x5 fleet 3,2")),
        "that bot plays size 4x4",
    );

    let key = text(&arena.ask("start", challenge(RULES))["key"]);
    // It has called all its shots once it is back on the ladder.
    eventually(|| (arena.look(&key)["number"] == 1).then_some(()));
    let games = arena.games_of("Ada").len();
    eventually(|| (arena.games_of("Ada").len() > games).then_some(()));
    let mut bot = Some(bot);
    let record = play_an_engine(&mut arena, &key, |arena, _| {
        if bot.take().is_some() {
            arena.kill_and_restart();
        }
    });
    assert_eq!(
        (&record["forfeit"], &record["names"]),
        (&Value::Null, &json!(["Player", "Ada"]))
    );
}

#[test]
fn a_challenged_bot_gains_nothing_by_dropping_its_connection() {
    let mut arena = Arena::start(&["--rules", RULES, "--most-games", "1"]);
    let token = arena.invite("Ada");
    let mut socket = arena.socket("bot", &token);
    // Its one game fills the ladder, so that it is asked for nothing but the challenge.
    let start = json!({"rules": RULES, "ships": FLEETS[0], "opponent": {"bot": "Ada"}});
    let key = std::thread::scope(|scope| {
        let challenging = scope.spawn(|| {
            eventually(|| arena.games_of("Ada").pop());
            text(&arena.ask("start", start)["key"])
        });
        let mut greetings = 0;
        let mut shots = 0;
        while greetings < 3 || shots < 5 {
            let Message::Text(line) = socket.read().unwrap() else {
                continue;
            };
            greetings += usize::from(line == "ubi");
            shots = if line == "ubi" || line.starts_with("newgame") {
                0
            } else {
                shots
            };
            socket
                .send(reply_by_hand(&line, &mut shots).into())
                .unwrap();
        }
        socket.read().unwrap();
        challenging.join().unwrap()
    });
    drop(socket);
    let _bot = Bot::join(&arena.server.host, &token, "");
    let record = play_an_engine(&mut arena, &key, |_, _| {});
    let its_own = record["moves"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|shot| shot[0] == 1);
    let first_cells: Vec<Value> = its_own
        .take(5)
        .map(|shot| json!([shot[1], shot[2]]))
        .collect();
    assert_eq!(
        json!(first_cells),
        json!([[0, 0], [0, 1], [0, 2], [0, 3], [1, 0]])
    );
    assert!(has_no_failure(&record));
}

#[cfg(unix)]
#[test]
#[ignore = "needs python3"]
fn each_bot_of_match_joins_unchanged_and_its_failures_are_its_own() {
    let arena = Arena::start(&[]);
    let folder = Scratch::new();
    folder.write("grid_bot.py", include_str!("../grid_bot.py"));
    let _bots = [
        arena.join("starter", "cmd=python3 arg=docs/starter_bot.py"),
        arena.join(
            "grid",
            &format!(
                "format=grid cmd=python3 arg=-S arg=grid_bot.py dir={}",
                folder.word("")
            ),
        ),
        arena.join(
            "russian",
            &format!(
                "format=grid cmd=python3 arg=-S arg=grid_bot.py arg=russian dir={}",
                folder.word("")
            ),
        ),
        arena.join("choosy", "option.Level=2 --rules hackerrank"),
        arena.join("mortal", "cmd=python3 arg=tests/faulty_bot.py arg=crash"),
    ];
    let two_games =
        |name| eventually(|| Some(arena.games_of(name)).filter(|games| games.len() >= 2));
    for (name, fleet) in [
        ("starter", "5,4,3,3,2 "),
        ("grid", "5,4,3,2,2,1,1 "),
        ("russian", "4,3,3,2,2,2,1,1,1,1 "),
        ("choosy", "5,4,3,2,2,1,1 "),
    ] {
        let games = two_games(name);
        assert_says(&text(&games[0]["rules"]), fleet);
        assert!(games.iter().all(has_no_failure), "{games:?}");
    }
    for game in two_games("mortal") {
        assert_eq!(game["forfeit"]["kind"], "crash");
        assert!(!game.to_string().contains("cheese"), "{game}");
    }
    for (query, engine) in [("", "starter"), ("?rules=russian", "russian")] {
        let standings: Value =
            serde_json::from_str(&arena.download(&format!("/ladder.json{query}"))).unwrap();
        assert!(column(&standings, "name").contains(&json!(engine)));
    }
    let unwilling = arena.join(
        "unwilling",
        "cmd=python3 arg=tests/faulty_bot.py arg=unwilling",
    );
    assert_says(
        &unwilling.last_words(),
        "none of the ladder's rules: classic, hackerrank, russian\n    | classic: it answers newgame size 10x10",
    );
}
