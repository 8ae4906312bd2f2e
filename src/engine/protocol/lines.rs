//! Cuts a byte stream into lines of bounded length.

use std::io::{self, BufRead, BufReader, Read};

use crate::engine::player::{Error, ErrorCode};

const LONGEST_LINE: usize = 64 * 1024;
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
/// What may surround the longest line: a byte-order mark, CR and LF.
const TRIMMINGS: usize = BYTE_ORDER_MARK.len() + 2;

/// A line's text without its ending, or why it has none.
pub(crate) type Line = Result<String, Error>;

pub(crate) struct LineReader<R> {
    input: BufReader<R>,
    bytes: Vec<u8>,
    longest: usize,
    /// The rest of an overlong line has yet to be dropped.
    overlong: bool,
}

impl<R: Read> LineReader<R> {
    pub fn new(input: R) -> LineReader<R> {
        LineReader {
            input: BufReader::with_capacity(LONGEST_LINE, input),
            bytes: Vec::new(),
            longest: LONGEST_LINE,
            overlong: false,
        }
    }

    #[cfg(feature = "tools")]
    pub fn with_longest(self, longest: usize) -> LineReader<R> {
        LineReader { longest, ..self }
    }

    /// The next line that is neither blank nor a comment, and how many lines were read to find it.
    /// An overlong line is refused as soon as it is known to be, even if it never ends.
    pub fn next(&mut self) -> io::Result<Option<(Line, usize)>> {
        for count in 1.. {
            if std::mem::take(&mut self.overlong) {
                self.input.skip_until(b'\n')?;
            }
            self.bytes.clear();
            if self
                .input
                .by_ref()
                .take((self.longest + TRIMMINGS) as u64)
                .read_until(b'\n', &mut self.bytes)?
                == 0
            {
                break;
            }
            self.overlong =
                self.bytes.len() == self.longest + TRIMMINGS && !self.bytes.ends_with(b"\n");
            let text = self
                .bytes
                .strip_prefix(BYTE_ORDER_MARK)
                .unwrap_or(&self.bytes);
            let text = text.strip_suffix(b"\n").unwrap_or(text);
            let text = text.strip_suffix(b"\r").unwrap_or(text);
            if text.trim_ascii_start().starts_with(b"#") && !is_utf16(text) {
                continue;
            }
            match decode(text, self.longest) {
                Ok(text) if text.trim().is_empty() => {}
                line => return Ok(Some((line, count))),
            }
        }
        Ok(None)
    }

    #[cfg(feature = "tools")]
    pub fn source(&mut self) -> &mut R {
        self.input.get_mut()
    }
}

fn decode(bytes: &[u8], longest: usize) -> Line {
    if bytes.len() > longest {
        return Err(Error::new(
            ErrorCode::TooLong,
            format!("the line is longer than {longest} bytes"),
        ));
    }
    if is_utf16(bytes) {
        return Err(Error::new(
            ErrorCode::Encoding,
            "the line looks like UTF-16; expected UTF-8",
        ));
    }
    str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
        let at = error.valid_up_to();
        Error::new(
            ErrorCode::Encoding,
            format!(
                "byte {} of the line is {:#04x}; expected UTF-8",
                at + 1,
                bytes[at]
            ),
        )
    })
}

/// UTF-16 starts with its own mark, and in Latin text every other byte is zero.
fn is_utf16(bytes: &[u8]) -> bool {
    let zeros = bytes.iter().filter(|&&byte| byte == 0).count();
    bytes.starts_with(b"\xff\xfe")
        || bytes.starts_with(b"\xfe\xff")
        || (zeros > 0 && zeros * 3 >= bytes.len())
}
