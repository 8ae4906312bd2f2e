//! The store.

use std::io::{BufRead, BufReader};
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};

use super::*;
use crate::common::{assert_says, complaint};

/// `None` if the arena dies before it has answered.
fn try_to_ask(host: &str, action: &str, request: &Value) -> Option<Value> {
    let mut stream = TcpStream::connect(host).ok()?;
    let body = request.to_string();
    let head = format!(
        "Content-Type: application/json\r\nContent-Length: {}",
        body.len()
    );
    write!(
        stream,
        "POST /api/arena/{action} HTTP/1.0\r\n{head}\r\n\r\n{body}"
    )
    .ok()?;
    serde_json::from_str(
        &BufReader::new(stream)
            .lines()
            .map_while(Result::ok)
            .last()?,
    )
    .ok()
}

#[test]
fn no_move_that_was_acknowledged_is_lost_in_twenty_kills() {
    let mut arena = Arena::start(&[]);
    let rooms: Vec<_> = (0..3)
        .map(|room| arena.two_friends("size 26x26 fleet 3,2", &format!("{room:032}")))
        .collect();
    let host = arena.server.host.clone();
    let is_done = AtomicBool::new(false);
    let play = |keys: &[String; 2]| {
        let mut acknowledged = 0;
        while !is_done.load(Ordering::Relaxed) {
            let Some(room) = try_to_ask(&host, "look", &json!({"key": keys[0]})) else {
                std::thread::sleep(Duration::from_millis(1));
                continue;
            };
            assert!(room["revision"].as_u64().unwrap() >= acknowledged);
            let (action, request) = if is_over(&room) {
                let side = usize::from(room["ready"][0] == true);
                (
                    "rematch",
                    json!({"key": keys[side], "game": room["number"], "ships": FLEETS[side]}),
                )
            } else {
                ("fire", next_move(&room, &keys[turn(&room)]))
            };
            if let Some(moved) = try_to_ask(&host, action, &request) {
                acknowledged = moved["revision"]
                    .as_u64()
                    .unwrap_or_else(|| panic!("{moved}"));
            }
        }
        acknowledged
    };
    std::thread::scope(|scope| {
        let players: Vec<_> = rooms
            .iter()
            .map(|keys| scope.spawn(|| play(keys)))
            .collect();
        for _ in 0..20 {
            let before = arena.look(&rooms[0][0])["revision"].clone();
            eventually(|| {
                (players[0].is_finished() || arena.look(&rooms[0][0])["revision"] != before)
                    .then_some(())
            });
            arena.kill_and_restart();
        }
        is_done.store(true, Ordering::Relaxed);
        for (player, keys) in players.into_iter().zip(&rooms) {
            let acknowledged = player.join().unwrap();
            assert!(
                (1..=arena.look(&keys[0])["revision"].as_u64().unwrap()).contains(&acknowledged)
            );
        }
    });
}

#[test]
fn no_token_or_key_is_stored_or_printed() {
    let mut arena = Arena::start(&[]);
    let token = arena.invite("Ada");
    let bot = Bot::join(&arena.server.host, &token, "option.Level=2");
    let [key, friends_key] = arena.two_friends(RULES, FRIENDS_KEY);
    eventually(|| arena.games_of("Ada").pop());
    drop(bot);
    arena.server.child.kill().unwrap();

    let log = arena.scratch.read("arena.log");
    assert_says(&log, " Ada is entered under classic");
    let mut kept = log.into_bytes();
    for file in std::fs::read_dir(arena.scratch.path("data")).unwrap() {
        kept.extend(std::fs::read(file.unwrap().path()).unwrap());
    }
    let kept = String::from_utf8_lossy(&kept);
    assert!(kept.contains("<b>Bo") && kept.contains("Ada"));
    for secret in [token, key, friends_key] {
        assert!(!kept.contains(&secret));
    }
}

fn store_in(scratch: &Scratch) -> rusqlite::Connection {
    std::fs::create_dir_all(scratch.path("data")).unwrap();
    rusqlite::Connection::open(scratch.path("data").join("arena.sqlite")).unwrap()
}

#[test]
fn a_store_of_version_1_opens_whole() {
    let scratch = Scratch::new();
    store_in(&scratch)
        .execute_batch(include_str!("../stored/arena-1.sql"))
        .unwrap();
    let arena = Arena::start_in(scratch, &["--rules", RULES]);
    let room = arena.look(FRIENDS_KEY);
    assert_eq!(
        (&room["number"], &room["wins"], &room["titles"]),
        (&json!(2), &json!([0, 1]), &json!(["Ann", "Bo"]))
    );
    let moved = arena.ask("fire", next_move(&room, FRIENDS_KEY));
    assert_eq!(moved["game"]["history"][0]["answers"][0]["word"], "miss");
    assert_eq!(
        json_lines(&arena.download(&format!("/records.jsonl?room={}", text(&room["id"])))).len(),
        1
    );
    assert_eq!(arena.games_of("Ada").len(), 2);
    assert_eq!(json_lines(&arena.download("/ladder.json"))[0]["games"], 2);

    arena.host("rename Ada Eve");
    let _bot = arena.join("Bo", "option.Level=2");
    assert_eq!(
        eventually(|| arena.games_of("Bo").into_iter().next())["game"],
        3
    );
    assert_eq!(arena.games_of("Eve").len(), 2);
    assert!(!arena.download("/ladder.json").contains("Ada"));
}

/// It has a second season, a hidden bot, a bot with two versions, and a final whose page has been cut short.
#[test]
fn a_store_of_version_2_opens_whole() {
    let scratch = Scratch::new();
    store_in(&scratch)
        .execute_batch(include_str!("../stored/arena-2.sql"))
        .unwrap();
    let arena = Arena::start_in(scratch, &["--rules", RULES]);
    assert_eq!(arena.look(FRIENDS_KEY)["wins"], json!([0, 1]));
    let games = |path: &str| {
        let lines = json_lines(&arena.download(path));
        lines.iter().filter(|line| !line["game"].is_null()).count()
    };
    assert_eq!(games("/records.jsonl?season=1"), 2);
    assert_eq!(games("/records.jsonl?final=1"), 2);
    assert_eq!(games("/records.jsonl"), 3);
    assert_says(&arena.download("/ladder.json"), "Bo (v2)");
    assert_eq!(arena.download("/finals/1.html"), "<h1>Spring</h1>");
    assert_says(&arena.download("/finals/1.csv"), "\"Cy\",2,1,");

    arena.host("unhide Cy");
    assert_eq!(games("/records.jsonl"), 5);
}

#[test]
fn a_full_store_gives_up_only_a_room_that_has_lain_for_a_month() {
    let arena = Arena::start(&["--most-games", "1"]);
    let [key, _] = arena.two_friends(RULES, FRIENDS_KEY);
    let start = json!({"rules": RULES, "ships": FLEETS[0]});
    let age = |days: u32| {
        store_in(&arena.scratch)
            .execute("UPDATE room_use SET day = day - ?", [days])
            .unwrap()
    };
    age(29);
    assert_says(&arena.refusal("start", start.clone()), "507");
    age(2);
    arena.ask("start", start);
    assert_says(&arena.refusal("look", json!({ "key": key })), "404");
}

#[test]
fn a_store_that_is_in_use_or_of_a_later_version_is_refused() {
    let arena = Arena::start(&[]);
    let data = format!("--data {}", arena.scratch.word("data"));
    assert_says(
        &complaint(&format!("arena --listen 0 {data}"), 1),
        "another arena is running",
    );
    store_in(&arena.scratch)
        .pragma_update(None, "user_version", 3)
        .unwrap();
    assert_says(
        &complaint(&format!("arena invite Ada {data}"), 1),
        "versions 1 to 2, not 3",
    );
}

#[test]
fn a_damaged_line_is_named_and_the_rest_works() {
    let scratch = Scratch::new();
    let damage = "UPDATE entries SET line = substr(line, 1, 90) WHERE game = 1";
    store_in(&scratch)
        .execute_batch(&format!(
            "{}{damage}",
            include_str!("../stored/arena-1.sql")
        ))
        .unwrap();
    let arena = Arena::start_in(scratch, &["--rules", RULES]);
    assert_eq!(arena.ask("ladder", json!({}))["damaged"], 1);
    assert_says(
        &arena.scratch.read("arena.log"),
        "in the table entries is left out: not a game record",
    );
    assert_says(
        &arena.refusal("record", json!({"game": 1})),
        "not a game record",
    );
    assert_eq!(
        arena.ask("bot", json!({"name": "Ada"}))["games"][0]["number"],
        2
    );
    let file = arena
        .scratch
        .write("games", &arena.download("/records.jsonl"));
    assert_eq!(
        output(&format!("report --json {file}")),
        arena.download("/ladder.json")
    );
}

/// An arena whose folder has nothing but a copy of that `file`.
fn arena_from(file: &std::path::Path) -> Arena {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("data")).unwrap();
    std::fs::copy(file, scratch.path("data").join("arena.sqlite")).unwrap();
    Arena::start_in(scratch, &[])
}

#[test]
fn a_backup_is_made_while_it_runs_and_replaces_no_file() {
    let arena = Arena::start(&[]);
    let [key, _] = arena.two_friends(RULES, FRIENDS_KEY);
    let backup = format!("backup {}", arena.scratch.word("backup"));
    arena.host(&backup);
    let later = arena.ask("fire", next_move(&arena.look(&key), &key));
    let again = format!("arena {backup} --data {}", arena.scratch.word("data"));
    assert_says(&complaint(&again, 1), "never replaces a file");
    let restored = arena_from(&arena.scratch.path("backup")).look(&key);
    assert_eq!(restored["game"]["history"], json!([]));
    assert_ne!(restored["run"], later["run"]);
}

#[cfg(unix)]
#[test]
fn after_a_signal_the_file_alone_holds_everything() {
    for signal in ["INT", "TERM"] {
        let mut arena = Arena::start(&[]);
        let [key, _] = arena.two_friends(RULES, FRIENDS_KEY);
        send_signal(&arena.server.child, signal);
        assert_eq!(arena.server.child.wait().unwrap().code(), Some(130));
        assert_eq!(
            arena_from(&arena.scratch.path("data").join("arena.sqlite")).look(&key)["number"],
            1
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs strace"]
fn nothing_is_acknowledged_before_it_is_flushed() {
    let scratch = Scratch::new();
    let mut traced = std::process::Command::new("strace");
    traced
        .args([
            "-D",
            "-f",
            "-y",
            "-e",
            "trace=pwrite64,fsync,fdatasync,write,writev",
            "-o",
        ])
        .arg(scratch.path("calls"));
    traced
        .args([crate::common::BINARY, "arena", "--listen", "0", "--data"])
        .arg(scratch.path("data"));
    let arena = Arena {
        server: Server::of(traced.stderr(Stdio::null())),
        flags: Vec::new(),
        scratch,
    };
    arena.ask("ladder", json!({}));
    let keys = arena.two_friends(RULES, FRIENDS_KEY);
    arena.ask("fire", next_move(&arena.look(&keys[0]), &keys[0]));

    let is_a_response = |call: &&str| call.contains("HTTP/1.1 200");
    let calls = eventually(|| {
        Some(arena.scratch.read("calls"))
            .filter(|calls| calls.lines().filter(is_a_response).count() == 6)
    });
    let mut is_flushed = true;
    let mut flushes = 0;
    for call in calls.lines() {
        if call.contains("-wal>") {
            is_flushed = call.contains("sync(");
            flushes += usize::from(is_flushed);
        }
        assert!(is_flushed || !is_a_response(&call), "{calls}");
    }
    assert!(flushes >= 3, "{calls}");
}
