//! Runs the real binary.
#![cfg_attr(
    not(feature = "gui"),
    allow(dead_code, reason = "only all tests together use all of it")
)]

pub mod matches;
pub mod server;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};

pub const BINARY: &str = env!("CARGO_BIN_EXE_dreadfish");

/// Each has a data folder of its own, so that none reads or writes the user's games.
pub fn command(arguments: &[&str]) -> Command {
    static COMMANDS: AtomicU32 = AtomicU32::new(0);
    let number = COMMANDS.fetch_add(1, Ordering::Relaxed);
    let folder = format!(
        "{}/{}-{number}",
        env!("CARGO_TARGET_TMPDIR"),
        std::process::id()
    );
    let _ = std::fs::remove_dir_all(&folder);
    let mut command = Command::new(BINARY);
    command
        .args(arguments)
        .env("XDG_DATA_HOME", folder)
        .env("LC_ALL", "C")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

#[derive(Debug, PartialEq)]
pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn finish(command: &mut Command, input: impl Into<Vec<u8>>) -> Run {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.into();
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        code: output.status.code(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// The words of `line` are the arguments; in each, `~` stands for a space.
pub fn tool(line: &str, input: &str) -> Run {
    let words: Vec<String> = line
        .split_whitespace()
        .map(|word| word.replace('~', " "))
        .collect();
    finish(
        &mut command(&words.iter().map(String::as_str).collect::<Vec<_>>()),
        input,
    )
}

/// The output of a tool that must succeed.
pub fn output(line: &str) -> String {
    let run = tool(line, "");
    assert_eq!(run.code, Some(0), "{line}: {run:?}");
    run.out
}

/// The message of a tool that must exit with `code`.
pub fn complaint(line: &str, code: i32) -> String {
    let run = tool(line, "");
    assert_eq!(run.code, Some(code), "{line}: {run:?}");
    run.err
}

#[track_caller]
pub fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "no {words:?} in:\n{text}");
}

/// The engine's final lines for a script.
pub fn replies(script: impl Into<Vec<u8>>) -> Vec<String> {
    let run = finish(&mut command(&[]), script);
    assert_eq!((run.code, run.err.as_str()), (Some(0), ""));
    run.out
        .lines()
        .filter(|line| !line.starts_with("info"))
        .map(str::to_owned)
        .collect()
}

/// Sends the lines of `sample` that start with `>`, and expects the others; `...` ends a line with
/// any text.
pub fn assert_replays(sample: &str) {
    let (sent, expected): (Vec<&str>, Vec<&str>) =
        sample.lines().partition(|line| line.starts_with("> "));
    let script: String = sent
        .iter()
        .map(|line| format!("{}\n", &line[2..]))
        .collect();
    let out = finish(&mut command(&[]), script).out;
    assert_eq!(out.lines().count(), expected.len(), "{out}");
    for (line, expected) in out.lines().zip(expected) {
        match expected.strip_suffix("...") {
            Some(start) => assert!(line.starts_with(start), "{line} for {expected}"),
            None => assert_eq!(line, expected),
        }
    }
}

/// A folder that lasts as long as the value, and a path in it with a space and an accent, spelled
/// for [`tool`].
pub struct Scratch(pub tempfile::TempDir);

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(
            tempfile::Builder::new()
                .prefix("añejo games")
                .tempdir()
                .unwrap(),
        )
    }

    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    pub fn word(&self, name: &str) -> String {
        self.path(name).display().to_string().replace(' ', "~")
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) -> String {
        std::fs::write(self.path(name), text).unwrap();
        self.word(name)
    }
}

/// As a Windows editor might save it.
pub fn resaved(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "  \r\n\r\n"))
}

/// An engine in conversation.
pub struct Engine {
    pub child: Child,
    pub input: ChildStdin,
    output: BufReader<ChildStdout>,
    pub infos: Vec<String>,
}

impl Engine {
    pub fn new() -> Engine {
        let mut child = command(&[]).spawn().unwrap();
        let input = child.stdin.take().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Engine {
            child,
            input,
            output,
            infos: Vec::new(),
        }
    }

    pub fn ask(&mut self, line: &str) -> String {
        self.input
            .write_all(format!("{line}\n").as_bytes())
            .unwrap();
        self.reply()
    }

    pub fn reply(&mut self) -> String {
        self.infos.clear();
        loop {
            let line = (&mut self.output)
                .lines()
                .next()
                .expect("the engine has ended")
                .unwrap();
            if !line.starts_with("info") {
                return line;
            }
            self.infos.push(line);
        }
    }

    /// Commands, separated by semicolons, that must all be accepted.
    pub fn tell(&mut self, lines: &str) {
        for line in lines.split("; ") {
            assert_eq!(self.ask(line), "ok", "{line}");
        }
    }

    /// Has the engine sink its own fleet. Returns the shots.
    pub fn sink_own_fleet(&mut self, go: &str) -> Vec<String> {
        self.sink_own_fleet_after(&[], go)
    }

    /// The same, with other commands before each shot.
    pub fn sink_own_fleet_after(&mut self, others: &[&str], go: &str) -> Vec<String> {
        let mut afloat = self.ask("fleet").split(',').count();
        let mut shots = Vec::new();
        while afloat > 0 {
            for line in others {
                assert!(!self.ask(line).starts_with("error"));
            }
            let cell = self.ask(go).strip_prefix("bestshot ").unwrap().to_owned();
            let answer = self.ask(&format!("fire {cell}"));
            self.tell(&answer);
            afloat -= usize::from(answer.starts_with("sunk"));
            shots.push(format!("{cell} {answer}"));
        }
        shots
    }

    pub fn heat(&mut self) -> (String, Vec<f64>) {
        let reply = self.ask("heatmap");
        (
            reply,
            self.infos
                .iter()
                .flat_map(|row| row.split(' ').skip(3))
                .map(|chance| chance.parse().unwrap())
                .collect(),
        )
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
