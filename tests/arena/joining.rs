//! `join`, against a stand-in for an arena.

use std::net::TcpListener;

use super::*;
use crate::common::{assert_says, complaint};

#[test]
fn a_server_cannot_make_an_engine_read_or_write_a_file() {
    let scratch = Scratch::new();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let _bot = Bot::join(&listener.local_addr().unwrap().to_string(), "token", "");
    let mut socket = tungstenite::accept(listener.accept().unwrap().0).unwrap();
    let mut ask = |lines: &str| {
        socket.send(lines.into()).unwrap();
        let mut messages = std::iter::repeat_with(|| socket.read().unwrap());
        messages
            .find(|message| message.is_text())
            .unwrap()
            .to_string()
    };
    assert_says(&ask("ubi"), "ubiok 1");
    assert_eq!(
        ask("newgame size 1x3 fleet 3\nplace\nfleet"),
        "ok\nok\nfleet 0 0 h 3"
    );

    let file = scratch.path("profile").display().to_string();
    for line in [
        "opponent x".into(),
        format!("profile save {file}"),
        format!("PROFILE load {file}"),
        format!("go\rprofile save {file}"),
        format!("result 0 0 hit; profile save {file}"),
        "setoption name Threads value 64".into(),
        "go infinite".into(),
        "save".into(),
    ] {
        assert_eq!(
            ask(&line),
            "error unknown join passes on only the commands of a game"
        );
    }
    assert!(!scratch.path("profile").exists());
    assert_says(&ask("go"), "bestshot 0 ");
}

#[test]
fn a_wrong_address_or_engine_is_named_at_once() {
    let board = Server::start(&["--port", "0", "--no-record"]);
    let join = |rest: &str| format!("join {rest} --token t");
    assert_says(
        &complaint(&join(&board.host), 1),
        "404 Not Found, and not as an arena",
    );
    assert_says(
        &complaint(&join(&format!("{} --engine cmd=./absent", board.host)), 1),
        "no such file",
    );
    assert_says(
        &complaint(&join("ftp://localhost"), 2),
        "starts with http://",
    );
    assert_says(
        &complaint(&join("localhost:74400"), 2),
        "a port is a number",
    );
    assert_says(
        &complaint(&join(&format!("https://{}", board.host)), 1),
        "cannot join https://",
    );
}

#[test]
fn join_goes_through_the_proxy_of_the_environment_and_names_itself() {
    use std::io::{BufRead, BufReader};

    for (variable, scheme, port) in [("HTTPS_PROXY", "https", 443), ("http_proxy", "http", 80)] {
        let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut join = command(&["join", &format!("{scheme}://arena.test/"), "--token", "t"]);
        join.env_clear().env(
            variable,
            format!("http://ann:secret@{}", proxy.local_addr().unwrap()),
        );
        let _bot = Bot(join.spawn().unwrap());
        let mut stream = proxy.accept().unwrap().0;
        let head_of = |stream: &TcpStream| -> String {
            let lines = BufReader::new(stream).lines().map(Result::unwrap);
            lines
                .take_while(|line| !line.is_empty())
                .map(|line| line + "\n")
                .collect()
        };
        let head = head_of(&stream);
        assert_says(&head, &format!("CONNECT arena.test:{port} "));
        assert_says(&head, "Basic YW5uOnNlY3JldA==");
        if scheme == "http" {
            stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
            assert_says(&head_of(&stream).to_lowercase(), "user-agent: dreadfish/");
        }
    }
}
