//! The server's guard, and that nobody can hold it up.

use serde_json::{Value, json};

use crate::common::server::Server;

#[test]
fn the_server_answers_only_its_own_page_and_keeps_the_fleet_secret() {
    let server = Server::start(&["--no-record"]);
    let host = &server.host;
    assert!(host.starts_with("127.0.0.1:"));
    let send = |headers: &str, body: &str| server.send("POST /api/config", headers, body);
    let call = |action, request: Value| server.call(action, &request);
    for foreign in [
        "Host: example.invalid".into(),
        format!("Host: {host}\r\nOrigin: http://example.invalid"),
        format!("Host: {host}\r\nOrigin: null"),
    ] {
        assert_eq!(send(&foreign, "{}").0, 403);
    }
    assert_eq!(call("config", json!("x".repeat(512 << 10))).0, 413);
    assert!(
        send(&format!("Host: {host}"), "{")
            .1
            .starts_with(r#"{"error":""#)
    );
    assert_eq!(
        call(
            "analyse",
            json!({ "position": "classic | 0 0 hit | unorderd" })
        )
        .0,
        400
    );
    let start = |seat| {
        call(
            "start",
            json!({ "rules": "size 3x3 fleet 2", "seats": [{ "name": "me", "ships": "0 0 h 2" }, seat] }),
        )
    };
    assert!(
        [
            json!({ "engine": 1 }),
            json!({ "engine": 0, "cmd": "true" }),
            json!({ "engine": 0, "level": 10 })
        ]
        .into_iter()
        .all(|seat| start(seat).0 == 400)
    );
    let (_, game) = start(json!({ "engine": 0 }));
    assert_eq!(
        (&game["sides"][1]["chart"]["ships"], &game["record"]),
        (&json!([]), &Value::Null)
    );
    let shot = json!({ "id": game["id"], "cells": [{ "row": 1, "col": 1 }] });
    assert_eq!(
        [call("fire", shot.clone()).0, call("fire", shot.clone()).0],
        [200, 400]
    );
    assert!((0..16).all(|_| start(json!({ "engine": 0 })).0 == 200));
    assert_eq!(call("step", shot).0, 404);
}

#[cfg(unix)]
#[test]
fn idle_connections_do_not_silence_it() {
    use std::io::Write;
    use std::net::TcpStream;

    let script = r#"ulimit -n 256; exec "$0" gui --no-open --no-record"#;
    let server =
        Server::of(std::process::Command::new("sh").args(["-c", script, crate::common::BINARY]));
    let half_a_request = format!(
        "POST /api/config HTTP/1.1\r\nHost: {}\r\nContent-Type: application/json\r\nContent-Length: 9\r\n\r\n{{",
        server.host
    );
    let mut idle = Vec::new();
    for sent in ["", "GET / HT", &half_a_request] {
        for _ in 0..300 {
            let mut stream = TcpStream::connect(&server.host).unwrap();
            let _ = stream.write_all(sent.as_bytes());
            idle.push(stream);
        }
        assert_eq!(server.call("config", &json!({})).0, 200);
        idle.clear();
    }
}

#[cfg(unix)]
#[test]
fn analyses_that_hang_hold_up_no_game_and_abandoned_ones_are_never_begun() {
    use std::io::Write;
    use std::net::TcpStream;
    use std::time::Duration;

    let scratch = crate::common::Scratch::new();
    // It notes each heat map that it is asked for, and answers none until it is let go.
    let bot = r#"while read command rest; do case $command in
        ubi) echo info commands position heatmap; echo ubiok 1;;
        heatmap) echo >>asked; until [ -e go ] || [ ! -e asked ]; do sleep 0.05; done; echo error unknown;;
        *) echo ok;;
        esac; done"#;
    scratch.write("bot.sh", bot);
    scratch.write("asked", "");
    let folder = format!("dir={}", scratch.0.path().display());
    let server = Server::start(&["--no-record", "--engine", "cmd=sh", "arg=bot.sh", &folder]);
    let asked = || scratch.read("asked").lines().count();

    let body = r#"{"position":"classic |"}"#;
    let request = format!(
        "POST /api/analyse HTTP/1.1\r\nHost: {}\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
        server.host,
        body.len()
    );
    let analyse = |_| {
        let mut stream = TcpStream::connect(&server.host).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    };
    let waiting: Vec<TcpStream> = (0..12).map(analyse).collect();
    let have_begun = (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        asked() >= 2
    });
    assert!(have_begun);

    let seats = json!([{ "name": "me", "ships": "0 0 h 2" }, { "engine": 1 }]);
    let (_, game) = server.call(
        "start",
        &json!({ "rules": "size 3x3 fleet 2", "seats": seats }),
    );
    let (_, game) = server.call(
        "fire",
        &json!({ "id": game["id"], "cells": [{ "row": 0, "col": 0 }] }),
    );
    assert_eq!((&game["history"][0]["by"], asked()), (&json!(0), 2));

    drop(waiting);
    assert_eq!(server.call("config", &json!({})).0, 200);
    scratch.write("go", "");
    assert_eq!(
        server
            .call("analyse", &json!({ "position": "classic |" }))
            .0,
        200
    );
    assert_eq!(asked(), 3);
}
