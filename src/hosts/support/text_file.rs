use std::fs::File;
use std::path::Path;

use super::Failure;
use crate::engine::protocol::LineReader;

/// Parses each line of a file that is neither blank nor a comment. A failure names file and line.
pub(crate) fn read_lines<T>(
    path: &Path,
    mut parse: impl FnMut(&str) -> Result<T, String>,
) -> Result<Vec<T>, Failure> {
    let mut lines = LineReader::new(File::open(path).map_err(|error| Failure::at(path, error))?);
    let mut items = Vec::new();
    while let Some(line) = lines.next().map_err(|error| Failure::at(path, error))? {
        let number = lines.number();
        let item = line
            .map_err(|error| error.to_string())
            .and_then(|line| parse(&line));
        items.push(item.map_err(|cause| Failure::at(path, format!("line {number}: {cause}")))?);
    }
    if items.is_empty() {
        Err(Failure::at(path, "the file is empty"))
    } else {
        Ok(items)
    }
}
