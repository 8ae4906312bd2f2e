//! `dreadfish gui` or `dreadfish arena`, spoken to over HTTP.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

pub struct Server {
    pub child: Child,
    /// As in a `Host` header.
    pub host: String,
}

impl Server {
    pub fn start(flags: &[&str]) -> Server {
        Server::of(super::command(&["gui", "--no-open"]).args(flags))
    }

    pub fn of(command: &mut Command) -> Server {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let address = lines.next().unwrap().unwrap();
        let host = address
            .strip_prefix("http://")
            .unwrap()
            .trim_end_matches('/')
            .to_owned();
        Server { child, host }
    }

    /// The status and the body of the response. `start` is the method and the path.
    pub fn send(&self, start: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        let request = format!(
            "{start} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Type: application/json\r\n\
             Content-Length: {length}\r\n\r\n{body}"
        );
        // The server may refuse a request, and hang up, before it has all arrived.
        let _ = stream.write_all(request.as_bytes());
        let lines: Vec<String> = BufReader::new(stream)
            .lines()
            .map_while(Result::ok)
            .collect();
        let status = lines[0].split(' ').nth(1).unwrap().parse().unwrap();
        let blank = lines.iter().position(String::is_empty).unwrap();
        (status, lines[blank + 1..].join("\n"))
    }

    pub fn get(&self, path: &str) -> (u16, String) {
        self.send(&format!("GET {path}"), &format!("Host: {}", self.host), "")
    }

    pub fn call(&self, action: &str, request: &Value) -> (u16, Value) {
        let host = format!("Host: {}", self.host);
        let (status, body) = self.send(&format!("POST /api/{action}"), &host, &request.to_string());
        (status, serde_json::from_str(&body).unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
