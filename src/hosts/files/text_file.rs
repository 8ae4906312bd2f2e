//! Files of lines, as people save them.

use std::fs::File;
use std::path::Path;

use crate::engine::protocol::LineReader;
use crate::hosts::failure::{AnyError, Failure};

/// Parses each line of a file that is neither blank nor a comment. There must be one.
pub(crate) fn read_lines<T>(
    path: &Path,
    mut parse: impl FnMut(&str) -> Result<T, AnyError>,
) -> Result<Vec<T>, Failure> {
    let in_file = |error| Failure::in_file(path, error);
    let mut lines = LineReader::new(File::open(path).map_err(in_file)?);
    let mut items = Vec::new();
    while let Some(line) = lines.next().map_err(in_file)? {
        let item = line.map_err(AnyError::from).and_then(|text| parse(&text));
        items.push(item.map_err(|cause| Failure::at_line(path, lines.number(), cause))?);
    }
    if items.is_empty() {
        return Err(Failure::in_file(path, "the file is empty"));
    }
    Ok(items)
}
