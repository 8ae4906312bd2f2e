//! `arena` and `join`, over HTTP and WebSockets on this machine.
#![cfg(feature = "gui")]

mod class;
mod friends;
mod joining;
mod keeping;
mod ladder;
mod leaving;

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tungstenite::{ClientRequestBuilder, WebSocket};

use crate::common::matches::json_lines;
use crate::common::server::Server;
use crate::common::{Scratch, command, output};

const RULES: &str = "size 4x4 fleet 3,2";
const FLEETS: [&str; 2] = ["3 0 h 3, 0 3 v 2", "1 1 v 3, 2 3 v 2"];
const FRIENDS_KEY: &str = "0123456789abcdef0123456789abcdef";

const QUICK: [&str; 4] = ["--rules", RULES, "--pace", "200"];

#[cfg(unix)]
fn send_signal(child: &Child, signal: &str) {
    let kill = std::process::Command::new("sh")
        .arg("-c")
        .arg(format!("kill -{signal} {}", child.id()))
        .status();
    assert!(kill.unwrap().success());
}

struct Arena {
    server: Server,
    flags: Vec<String>,
    scratch: Scratch,
}

fn serve(scratch: &Scratch, address: &str, flags: &[String]) -> Server {
    let mut arena = command(&["arena", "--listen", address, "--data"]);
    // A pipe that nobody reads would fill up.
    let log = std::fs::File::options()
        .create(true)
        .append(true)
        .open(scratch.path("arena.log"));
    Server::of(
        arena
            .arg(scratch.path("data"))
            .args(flags)
            .stderr(log.unwrap()),
    )
}

impl Arena {
    fn start(flags: &[&str]) -> Arena {
        Arena::start_in(Scratch::new(), flags)
    }

    fn start_in(scratch: Scratch, flags: &[&str]) -> Arena {
        let flags: Vec<String> = flags.iter().map(|&flag| flag.into()).collect();
        Arena {
            server: serve(&scratch, "127.0.0.1:0", &flags),
            flags,
            scratch,
        }
    }

    fn kill_and_restart(&mut self) {
        self.server.child.kill().unwrap();
        self.server.child.wait().unwrap();
        self.server = serve(&self.scratch, &self.server.host, &self.flags);
    }

    #[track_caller]
    fn ask(&self, action: &str, request: Value) -> Value {
        let (status, answer) = self.server.call(&format!("arena/{action}"), &request);
        assert_eq!(status, 200, "{action} {request}: {answer}");
        answer
    }

    /// The status of a refusal, and its message.
    fn refusal(&self, action: &str, request: Value) -> String {
        let (status, answer) = self.server.call(&format!("arena/{action}"), &request);
        format!("{status} {}", text(&answer["error"]))
    }

    fn look(&self, key: &str) -> Value {
        self.ask("look", json!({ "key": key }))
    }

    /// The keys of both seats.
    fn two_friends(&self, rules: &str, friends_key: &str) -> [String; 2] {
        let key = text(
            &self.ask(
                "start",
                json!({"rules": rules, "ships": FLEETS[0], "name": "Ann"}),
            )["key"],
        );
        let invitation = &self.look(&key)["invitation"];
        self.ask("accept", json!({"invitation": invitation, "key": friends_key, "ships": FLEETS[1], "name": "<b>Bo"}));
        [key, friends_key.into()]
    }

    /// HTTP/1.0 has no chunks.
    fn download(&self, path: &str) -> String {
        let mut stream = TcpStream::connect(&self.server.host).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        assert!(head.contains(" 200 "), "{response}");
        body.into()
    }

    fn games_of(&self, bot: &str) -> Vec<Value> {
        json_lines(&self.download(&format!("/records.jsonl?bot={bot}")))
    }

    fn socket(&self, path: &str, token: &str) -> WebSocket<TcpStream> {
        let address = format!("ws://{}/{path}", self.server.host).parse().unwrap();
        let request = ClientRequestBuilder::new(address)
            .with_header("Authorization", format!("Bearer {token}"));
        let stream = TcpStream::connect(&self.server.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        tungstenite::client(request, stream).unwrap().0
    }

    fn invite(&self, name: &str) -> String {
        let token = output(&format!(
            "arena invite {name} --data {}",
            self.scratch.word("data")
        ));
        assert_eq!(token.len(), 33, "{token}");
        token.trim().into()
    }

    fn join(&self, name: &str, engine: &str) -> Bot {
        Bot::join(&self.server.host, &self.invite(name), engine)
    }
}

struct Bot(Child);

impl Bot {
    fn join(host: &str, token: &str, engine: &str) -> Bot {
        let mut join = command(&["join", &format!("http://{host}/#ladder"), "--engine"]);
        join.args(engine.split_whitespace().map(|word| word.replace('~', " ")));
        Bot(join
            .env("DREADFISH_TOKEN", token)
            .stdin(Stdio::null())
            .spawn()
            .unwrap())
    }

    /// What it has said when it has given up.
    fn last_words(mut self) -> String {
        let status = eventually(|| self.0.try_wait().unwrap());
        let mut said = String::new();
        self.0
            .stderr
            .take()
            .unwrap()
            .read_to_string(&mut said)
            .unwrap();
        assert_eq!(status.code(), Some(1), "{said}");
        said
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Only a test that fails waits so long.
/// The ladder works at a low priority, and so may have to wait for the other tests to end.
const PATIENCE: Duration = Duration::from_secs(600);

#[track_caller]
fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "it has not happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value}")).into()
}

/// The request for the next move in a `room` of the side to shoot, which shoots in reading order.
fn next_move(room: &Value, key: &str) -> Value {
    let game = &room["game"];
    let own = game["history"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|made| made["by"] == game["turn"]);
    let fired: usize = own
        .map(|made| made["cells"].as_array().unwrap().len())
        .sum();
    let [due, cols] =
        [&game["due"], &game["rules"]["cols"]].map(|number| number.as_u64().unwrap() as usize);
    let cells: Vec<Value> = (fired..fired + due)
        .map(|index| json!({"row": index / cols, "col": index % cols}))
        .collect();
    json!({"key": key, "game": room["number"], "cells": cells})
}

fn turn(room: &Value) -> usize {
    room["game"]["turn"].as_u64().unwrap() as usize
}

fn is_over(room: &Value) -> bool {
    room["game"]["record"].is_string()
}

/// Plays the person's side against an engine, and calls `between` after each move. Returns the record.
fn play_an_engine(
    arena: &mut Arena,
    key: &str,
    mut between: impl FnMut(&mut Arena, usize),
) -> Value {
    for moves in 0.. {
        let room = eventually(|| Some(arena.look(key)).filter(|room| room["thinking"] == false));
        if is_over(&room) {
            return serde_json::from_str(&text(&room["game"]["record"])).unwrap();
        }
        assert_eq!(room["game"]["sides"][1]["chart"]["ships"], json!([]));
        match turn(&room) {
            0 => arena.ask("fire", next_move(&room, key)),
            _ => arena.ask("step", json!({ "key": key })),
        };
        between(arena, moves);
    }
    unreachable!()
}
