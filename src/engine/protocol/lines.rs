//! Cuts a byte stream into lines of bounded length.

use std::io::{self, BufRead, BufReader, Read};

use thiserror::Error;

use crate::engine::player::ErrorCode;

const LONGEST_LINE: usize = 64 * 1024;
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
/// What may surround the longest line: a byte-order mark, CR and LF.
const TRIMMINGS: usize = BYTE_ORDER_MARK.len() + 2;

/// A line's text without its ending, or why it has none.
pub(crate) type Line = Result<String, LineError>;

#[derive(Clone, Debug, PartialEq, Error)]
pub(crate) enum LineError {
    #[error("the line is longer than {0} bytes")]
    TooLong(usize),
    #[error("byte {number} of the line is {byte:#04x}; expected UTF-8, not UTF-16 or a code page")]
    NotUtf8 { number: usize, byte: u8 },
    #[error("the line has a line break in it; send one command at a time")]
    LineBreak,
}

impl LineError {
    pub fn code(&self) -> ErrorCode {
        match self {
            LineError::TooLong(_) => ErrorCode::TooLong,
            LineError::NotUtf8 { .. } => ErrorCode::Encoding,
            LineError::LineBreak => ErrorCode::Syntax,
        }
    }
}

pub(crate) struct LineReader<R> {
    input: BufReader<R>,
    bytes: Vec<u8>,
    longest: usize,
    /// The rest of an overlong line has yet to be dropped.
    is_in_overlong_line: bool,
    number: usize,
}

impl<R: Read> LineReader<R> {
    /// A reader for lines as long as the protocol allows.
    pub fn new(input: R) -> LineReader<R> {
        LineReader::with_longest(input, LONGEST_LINE)
    }

    pub fn with_longest(input: R, longest: usize) -> LineReader<R> {
        LineReader {
            input: BufReader::with_capacity(LONGEST_LINE, input),
            bytes: Vec::new(),
            longest,
            is_in_overlong_line: false,
            number: 0,
        }
    }

    /// The next line that is neither blank nor a comment, or `None` at the end of input.
    /// An overlong line is refused as soon as it is known to be, even if it never ends.
    pub fn next(&mut self) -> io::Result<Option<Line>> {
        while self.read_bytes()? {
            if let Some(line) = meant_line(&self.bytes, self.longest) {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// Reads the next line into `bytes`, and returns whether there was one.
    fn read_bytes(&mut self) -> io::Result<bool> {
        if std::mem::take(&mut self.is_in_overlong_line) {
            self.input.skip_until(b'\n')?;
        }
        let most = self.longest + TRIMMINGS;
        self.bytes.clear();
        self.input
            .by_ref()
            .take(most as u64)
            .read_until(b'\n', &mut self.bytes)?;
        if self.bytes.is_empty() {
            return Ok(false);
        }
        self.is_in_overlong_line = self.bytes.len() == most && !self.bytes.ends_with(b"\n");
        self.number += 1;
        Ok(true)
    }

    /// The number of the line that was read last, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The last line as it was read, or its start if it was too long.
    #[cfg(feature = "tools")]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    #[cfg(feature = "tools")]
    pub fn source(&mut self) -> &mut R {
        self.input.get_mut()
    }
}

/// What a [`LineReader`] would make of `text`, which has to be one line. A line break in `text`
/// could pass a name's second half off as a command.
pub(super) fn single_line(text: &str) -> Option<Line> {
    if text.trim().contains('\n') {
        return Some(Err(LineError::LineBreak));
    }
    meant_line(text.as_bytes(), LONGEST_LINE)
}

/// The text of a line of at most `longest` bytes. `None` for a blank line or a comment.
pub(crate) fn meant_line(bytes: &[u8], longest: usize) -> Option<Line> {
    let text = without_trimmings(bytes);
    if text.trim_ascii_start().starts_with(b"#") {
        return None;
    }
    match decode(text, longest) {
        Ok(text) if text.trim().is_empty() => None,
        line => Some(line),
    }
}

/// A line without a byte-order mark and its ending.
pub(super) fn without_trimmings(line: &[u8]) -> &[u8] {
    let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    line.strip_suffix(b"\r").unwrap_or(line)
}

fn decode(bytes: &[u8], longest: usize) -> Line {
    if bytes.len() > longest {
        return Err(LineError::TooLong(longest));
    }
    let refusal = |at: usize| LineError::NotUtf8 {
        number: at + 1,
        byte: bytes[at],
    };
    let text = str::from_utf8(bytes).map_err(|error| refusal(error.valid_up_to()))?;
    // No text has a NUL in it.
    text.find('\0')
        .map_or_else(|| Ok(text.to_owned()), |at| Err(refusal(at)))
}
