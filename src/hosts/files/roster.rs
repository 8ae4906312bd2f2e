//! A contest's entrants, in a table as a spreadsheet saves it.

use std::path::Path;

use csv::{ReaderBuilder, StringRecord, Trim};
use thiserror::Error;

use crate::engine::text::{join, quote};
use crate::games::client::{EngineSpec, SpecError};
use crate::hosts::failure::Failure;
use crate::hosts::output::warn;

const DELIMITERS: [u8; 3] = *b",;\t";
const SHELL_OPERATORS: [&str; 6] = ["&&", "||", "|", ";", "<", ">"];
/// As a command, this is the engine that reads the roster.
const OURSELVES: &str = "dreadfish";

#[derive(PartialEq)]
enum Column {
    Command,
    /// One whose cells are the values of this key of `--engine`.
    Key(String),
    Other,
}

#[derive(Debug, Error)]
enum RosterError {
    #[error("expected UTF-8; save it as CSV UTF-8")]
    NotUtf8,
    #[error("no row has the heading command; a roster is CSV that starts like name,command,dir")]
    NoHeadings,
    #[error("two columns mean {}", quote(.0))]
    SameColumn(String),
    #[error("there are no entrants below the headings")]
    NoEntrants,
    #[error("{} has no command; give it one, or take the row out", quote(.0))]
    NoCommand(String),
    #[error("the command {} has an unclosed quotation mark", quote(.0))]
    Unclosed(String),
    #[error(
        "no shell runs a command, so {} means nothing; name the bot's folder in a column dir, or put the steps into a script",
        quote(.0)
    )]
    ForAShell(String),
    #[error("{} stands under no heading; put a cell that has a comma in double quotes", quote(.0))]
    Stray(String),
    #[error(transparent)]
    Spec(#[from] SpecError),
}

/// The words for `each` engine come before those of its row.
pub(crate) fn read_roster(path: &Path, each: &[String]) -> Result<Vec<EngineSpec>, Failure> {
    let bytes = std::fs::read(path).map_err(|error| Failure::in_file(path, error))?;
    let text =
        String::from_utf8(bytes).map_err(|_| Failure::in_file(path, RosterError::NotUtf8))?;
    let mut tables = DELIMITERS
        .into_iter()
        .map(|delimiter| rows_from_headings(&text, delimiter));
    let rows = tables.find(|rows| !rows.is_empty()).unwrap_or_default();
    let Some((headings, entrants)) = rows.split_first() else {
        return Err(Failure::in_file(path, RosterError::NoHeadings));
    };
    let at = |row: &StringRecord, cause: RosterError| {
        // A position is that of any blank lines before the row.
        let start = row
            .position()
            .map_or(0, |position| position.byte() as usize);
        let from_row = text[start..].trim_start_matches(['\r', '\n']);
        let lines_before = text[..text.len() - from_row.len()].matches('\n').count();
        Failure::at_line(path, lines_before + 1, cause)
    };

    let columns = read_headings(headings, path).map_err(|cause| at(headings, cause))?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut specs = Vec::new();
    for row in entrants {
        specs.push(read_entrant(row, &columns, each, folder).map_err(|cause| at(row, cause))?);
    }
    if specs.is_empty() {
        return Err(Failure::in_file(path, RosterError::NoEntrants));
    }
    Ok(specs)
}

/// Without any title above the headings, empty rows and comments.
fn rows_from_headings(text: &str, delimiter: u8) -> Vec<StringRecord> {
    let mut builder = ReaderBuilder::new();
    builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All);
    let rows = builder
        .from_reader(text.as_bytes())
        .into_records()
        .flatten();
    let is_meant = |row: &StringRecord| {
        row.iter().any(|cell| !cell.is_empty()) && !is_a_comment(row.get(0).unwrap_or_default())
    };
    let lacks_headings =
        |row: &StringRecord| !row.iter().any(|cell| column(cell) == Column::Command);
    rows.filter(is_meant).skip_while(lacks_headings).collect()
}

/// A `#` alone may head a column of numbers, and `#1` may be one of them or start a name.
fn is_a_comment(first_cell: &str) -> bool {
    let rest = first_cell.strip_prefix('#').unwrap_or_default();
    rest.starts_with(|next: char| !next.is_ascii_digit())
}

fn column(heading: &str) -> Column {
    let lower_case = heading.to_ascii_lowercase();
    match lower_case.as_str() {
        "command" | "cmd" => Column::Command,
        "dir" | "folder" | "directory" => Column::Key("dir".into()),
        "name" | "format" => Column::Key(lower_case),
        _ if lower_case.starts_with("option.") => {
            Column::Key(format!("option.{}", &heading["option.".len()..]))
        }
        _ => Column::Other,
    }
}

fn read_headings(headings: &StringRecord, path: &Path) -> Result<Vec<Column>, RosterError> {
    let mut columns = Vec::new();
    let mut unused = Vec::new();
    for heading in headings {
        let column = column(heading);
        if column == Column::Other {
            unused.extend((!heading.is_empty()).then(|| quote(heading)));
        } else if columns.contains(&column) {
            return Err(RosterError::SameColumn(heading.into()));
        }
        columns.push(column);
    }
    if !unused.is_empty() {
        warn(format!(
            "warning: {}: only name, command, dir, format and option.NAME are read, and not {}",
            path.display(),
            join(unused, ", ")
        ));
    }
    Ok(columns)
}

/// Its paths start from the roster's `folder`.
fn read_entrant(
    row: &StringRecord,
    columns: &[Column],
    each: &[String],
    folder: &Path,
) -> Result<EngineSpec, RosterError> {
    if let Some(stray) = row.iter().skip(columns.len()).find(|cell| !cell.is_empty()) {
        return Err(RosterError::Stray(stray.into()));
    }
    let mut words = Vec::new();
    let mut command = None;
    for (column, cell) in columns.iter().zip(row).filter(|(_, cell)| !cell.is_empty()) {
        match column {
            Column::Command => command = Some(cell),
            Column::Key(key) => words.push(format!("{key}={cell}")),
            Column::Other => {}
        }
    }
    let first_cell = row.iter().find(|cell| !cell.is_empty()).unwrap_or_default();
    let no_command = || RosterError::NoCommand(first_cell.into());
    let parts = split_command(command.ok_or_else(no_command)?)?;
    if let Some(operator) = parts
        .iter()
        .find(|part| SHELL_OPERATORS.contains(&part.as_str()))
    {
        return Err(RosterError::ForAShell(operator.clone()));
    }
    let (program, arguments) = parts.split_first().ok_or_else(no_command)?;
    if !program.eq_ignore_ascii_case(OURSELVES) || !arguments.is_empty() {
        words.push(format!("cmd={program}"));
        words.extend(arguments.iter().map(|argument| format!("arg={argument}")));
    }

    let mut spec = EngineSpec::parse(each, &words)?;
    spec.home = folder.into();
    Ok(spec)
}

/// As a shell would, except that a backslash is a part of a Windows path, and that a spreadsheet's
/// curly quotation marks and unbreakable spaces count as plain ones.
fn split_command(command: &str) -> Result<Vec<String>, RosterError> {
    let plain = command.replace(['“', '”'], "\"").replace('\u{a0}', " ");
    // NUL can be in no argument, so it is free to stand in.
    let parts = shlex::split(&plain.replace('\\', "\0"));
    let parts = parts.ok_or_else(|| RosterError::Unclosed(command.into()))?;
    Ok(parts.iter().map(|part| part.replace('\0', "\\")).collect())
}
