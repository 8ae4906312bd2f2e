//! Text files, as people save them.

use std::path::Path;

use crate::engine::protocol::LineReader;
use crate::hosts::failure::{AnyError, Failure};

/// The text of a file in UTF-8, or with a byte-order mark in UTF-16.
pub(super) fn read_text(path: &Path) -> Result<String, Failure> {
    let bytes = std::fs::read(path).map_err(|error| Failure::in_file(path, error))?;
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (text, _, true) => {
            let line = text
                .lines()
                .position(|line| line.contains(char::REPLACEMENT_CHARACTER));
            let cause = "expected UTF-8 or UTF-16; in a spreadsheet, save it as CSV UTF-8";
            Err(Failure::at_line(path, line.unwrap_or(0) + 1, cause))
        }
    }
}

/// Parses each line of a file that is neither blank nor a comment. There must be such a line.
pub(crate) fn read_lines<T>(
    path: &Path,
    mut parse: impl FnMut(&str) -> Result<T, AnyError>,
) -> Result<Vec<T>, Failure> {
    let text = read_text(path)?;
    let mut lines = LineReader::new(text.as_bytes());
    let mut items = Vec::new();
    while let Some(line) = lines.next()? {
        let item = line.map_err(AnyError::from).and_then(|text| parse(&text));
        items.push(item.map_err(|cause| Failure::at_line(path, lines.number(), cause))?);
    }
    if items.is_empty() {
        return Err(Failure::in_file(path, "the file is empty"));
    }
    Ok(items)
}
