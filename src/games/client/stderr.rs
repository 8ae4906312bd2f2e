//! What an engine writes to its standard error, in bounded memory.

use std::collections::VecDeque;

/// How many of the last lines go with a failure.
const LAST_LINES: usize = 20;
/// The rest of a longer line is dropped.
const LONGEST_LINE: usize = 500;
/// The most lines that may wait for a listener. A listener that keeps fewer lines misses none.
pub(crate) const MOST_UNTAKEN: usize = 2_000;
/// What runtimes say in the line that tells why a program has ended.
const TELLING_WORDS: [&str; 5] = ["error", "exception", "panic", "assert", "terminate called"];

/// The end of an engine's standard error.
#[derive(Clone, Debug, Default)]
pub(crate) struct LastWords {
    pub lines: Vec<String>,
    /// The line that most likely names the cause. After a long stack trace it is not among `lines`.
    pub headline: Option<String>,
}

#[derive(Default)]
pub(crate) struct StderrLines {
    unended: Vec<u8>,
    last: VecDeque<String>,
    /// The last telling line, with the number of lines after it that were not indented.
    telling: Option<(String, usize)>,
    untaken: Vec<String>,
}

impl StderrLines {
    pub fn write(&mut self, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let room = LONGEST_LINE - self.unended.len();
            self.unended.extend(piece.iter().take(room));
            if piece.ends_with(b"\n") {
                self.end_line();
            }
        }
    }

    pub fn end_line(&mut self) {
        let line = String::from_utf8_lossy(&self.unended).trim_end().to_owned();
        self.unended.clear();
        if line.is_empty() {
            return;
        }
        // The frames of a stack trace are indented, however many there are.
        if !line.starts_with(char::is_whitespace) {
            self.note_unindented(&line);
        }
        if self.untaken.len() < MOST_UNTAKEN {
            self.untaken.push(line.clone());
        }
        if self.last.len() == LAST_LINES {
            self.last.pop_front();
        }
        self.last.push_back(line);
    }

    fn note_unindented(&mut self, line: &str) {
        let lower_case = line.to_lowercase();
        if TELLING_WORDS.iter().any(|word| lower_case.contains(word)) {
            self.telling = Some((line.into(), 0));
        } else if let Some((_, lines_since)) = &mut self.telling {
            *lines_since += 1;
        }
    }

    /// The whole lines that have come since the last call.
    pub fn take_new(&mut self) -> Vec<String> {
        std::mem::take(&mut self.untaken)
    }

    pub fn last_words(&mut self) -> LastWords {
        self.end_line();
        let headline = match &self.telling {
            Some((line, lines_since)) if *lines_since < LAST_LINES => Some(line),
            _ => self.last.back(),
        };
        LastWords {
            lines: self.last.iter().cloned().collect(),
            headline: headline.map(|line| line.trim().to_owned()),
        }
    }
}

#[test]
fn the_headline_is_the_cause_and_not_what_follows_it() {
    let java_frames = "\tat Bot.go(Bot.java:9)\n".repeat(1024);
    let chatter = "thinking\n".repeat(LAST_LINES);
    let cases = [
        (
            "bot.js:3\n  throw x;\n\nTypeError: no board\n    at go (bot.js:3:9)\n\nNode.js v20.20.2\n".into(),
            "TypeError: no board",
        ),
        (
            format!("Exception in thread \"main\" java.lang.StackOverflowError\r\n{java_frames}"),
            "Exception in thread \"main\" java.lang.StackOverflowError",
        ),
        (
            "Traceback (most recent call last):\n  raise KeyError(3)\nKeyError: 3\n".into(),
            "KeyError: 3",
        ),
        (format!("error rate 0.1\n{chatter}out of cheese"), "out of cheese"),
    ];
    for (written, headline) in cases {
        let mut stderr = StderrLines::default();
        for chunk in written.as_bytes().chunks(7) {
            stderr.write(chunk);
        }
        let words = stderr.last_words();
        assert_eq!(words.headline.as_deref(), Some(headline));
        assert_eq!(words.lines.last().unwrap(), written.lines().last().unwrap());
        assert!(words.lines.len() <= LAST_LINES);
    }
}
