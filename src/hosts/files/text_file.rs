//! Files of lines, as people save them.

use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;

use crate::engine::protocol::LineReader;
use crate::hosts::failure::{AnyError, Failure};

/// Parses each line of a file that is neither blank nor a comment. There must be one.
pub(crate) fn read_lines<T>(
    path: &Path,
    mut parse: impl FnMut(&str) -> Result<T, AnyError>,
) -> Result<Vec<T>, Failure> {
    let file = File::open(path).map_err(|error| Failure::in_file(path, error))?;
    let mut items = Vec::new();
    visit_lines(path, LineReader::new(file), |line| {
        items.push(parse(line)?);
        Ok(ControlFlow::Continue(()))
    })?;
    if items.is_empty() {
        return Err(Failure::in_file(path, "the file is empty"));
    }
    Ok(items)
}

/// Hands each line to `visit`, until it breaks or objects. A failure names file and line.
pub(super) fn visit_lines(
    path: &Path,
    mut lines: LineReader<impl Read>,
    mut visit: impl FnMut(&str) -> Result<ControlFlow<()>, AnyError>,
) -> Result<(), Failure> {
    while let Some(line) = lines
        .next()
        .map_err(|error| Failure::in_file(path, error))?
    {
        let outcome = match line {
            Ok(text) => visit(&text),
            Err(error) => Err(error.into()),
        };
        match outcome {
            Ok(ControlFlow::Continue(())) => {}
            Ok(ControlFlow::Break(())) => break,
            Err(cause) => {
                return Err(Failure::Line {
                    path: path.into(),
                    line: lines.number(),
                    cause,
                });
            }
        }
    }
    Ok(())
}
