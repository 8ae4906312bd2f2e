//! A contest's entrants, in a table as a spreadsheet saves it.

use std::path::Path;

use csv::{ReaderBuilder, StringRecord};
use nom::branch::alt;
use nom::bytes::complete::{is_not, take_till1, take_while};
use nom::character::complete::{char, one_of};
use nom::combinator::{all_consuming, opt};
use nom::multi::{many0, many1};
use nom::sequence::{delimited, terminated};
use nom::{IResult, Parser};
use thiserror::Error;

use super::text_file::read_text;

use crate::engine::text::{join, quote};
use crate::games::client::{EngineSpec, SpecError};
use crate::hosts::failure::Failure;
use crate::hosts::output::warn;

const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// Straight and curly quotation marks: a spreadsheet makes them curly as they are typed.
const DOUBLE_QUOTES: &str = "\"“”";
const SHELL_OPERATORS: [&str; 6] = ["&&", "||", "|", ";", "<", ">"];
/// The command that stands for the Dreadfish that reads the roster.
const OURSELVES: &str = "dreadfish";

#[derive(PartialEq)]
enum Column {
    Command,
    /// A column whose cells are the values of this key of `--engine`.
    Key(String),
    Other,
}

#[derive(Debug, Error)]
enum RosterError {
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
    #[error("a cell opens a quotation mark and does not close it, so the rows below would be lost")]
    OpenCell,
    #[error(
    "{} may be a name or a comment; put a space after the # to skip the row, or the name in double quotes to enter it",
    quote(.0)
)]
    NameOrComment(String),
    #[error(transparent)]
    Spec(#[from] SpecError),
}

/// Reads the entrants of a roster. The words in `each` come before the words of an engine's row.
pub(crate) fn read_roster(path: &Path, each: &[String]) -> Result<Vec<EngineSpec>, Failure> {
    let text = read_text(path)?;
    let at = |row: &Row, cause: RosterError| Failure::at_line(path, row.line, cause);
    let rows = rows_of(&text, &Column::Command);
    if let Some(open) = rows.iter().find(|row| row.has_open_cell) {
        return Err(at(open, RosterError::OpenCell));
    }
    let is_headings = |row: &Row| {
        !row.starts_with_hash() && row.cells.iter().any(|cell| column(cell) == Column::Command)
    };
    let mut rows = rows.iter().skip_while(|row| !is_headings(row));
    let Some(headings) = rows.next() else {
        return Err(Failure::in_file(path, RosterError::NoHeadings));
    };

    let columns = read_headings(&headings.cells, path).map_err(|cause| at(headings, cause))?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut specs = Vec::new();
    for row in rows {
        if row
            .is_an_entrant(&columns)
            .map_err(|cause| at(row, cause))?
        {
            specs.push(
                read_entrant(&row.cells, &columns, each, folder).map_err(|cause| at(row, cause))?,
            );
        }
    }
    if specs.is_empty() {
        return Err(Failure::in_file(path, RosterError::NoEntrants));
    }
    Ok(specs)
}

/// Reads the names of a roster: its column `name`, or all of a plain list with a name to a line.
#[cfg(feature = "gui")]
pub(crate) fn read_names(path: &Path) -> Result<Vec<String>, Failure> {
    let text = read_text(path)?;
    let name = Column::Key("name".into());
    let rows = rows_of(&text, &name);
    if let Some(open) = rows.iter().find(|row| row.has_open_cell) {
        return Err(Failure::at_line(path, open.line, RosterError::OpenCell));
    }
    let heading_in = |row: &Row| {
        row.cells
            .iter()
            .position(|cell| column(cell) == name)
            .filter(|_| !row.starts_with_hash())
    };
    let headings = rows
        .iter()
        .enumerate()
        .find_map(|(index, row)| Some((index + 1, heading_in(row)?, row.cells.len())));
    let (first, place, columns) = headings.unwrap_or((0, 0, 1));
    let mut names = Vec::new();
    // A list that was copied from a chat may stand in a fence.
    for row in rows[first..]
        .iter()
        .filter(|row| !row.cells[0].starts_with("```"))
    {
        let at = |cause: String| Failure::at_line(path, row.line, cause);
        if row.starts_with_hash() && !row.is_quoted {
            if row.cells[0]
                .trim_start_matches('#')
                .starts_with(char::is_whitespace)
            {
                continue;
            }
            return Err(at(
                RosterError::NameOrComment(row.cells[0].into()).to_string()
            ));
        }
        if let Some(stray) = row.cells.iter().skip(columns).find(|cell| !cell.is_empty()) {
            return Err(at(format!(
                "{} is in a further column; head the column of the bots' names with name, and put a name that has a comma in double quotes",
                quote(stray)
            )));
        }
        let cell = row.cells.get(place).filter(|cell| !cell.is_empty());
        names.push(
            cell.ok_or_else(|| at("this row has no name".into()))?
                .to_owned(),
        );
    }
    if names.is_empty() {
        return Err(Failure::in_file(path, "there are no names"));
    }
    Ok(names)
}

/// What stands beside a heading that the table is known to have is its delimiter.
fn delimiter_of(text: &str, known: &Column) -> Option<char> {
    let beside_heading = |line: &str| {
        let cells: Vec<&str> = line.split_inclusive(DELIMITERS).collect();
        let is_padding = |c: char| DELIMITERS.contains(&c) || c.is_whitespace() || c == '"';
        let is_the_heading = |cell: &&str| column(cell.trim_matches(is_padding)) == *known;
        let heading = cells.iter().position(is_the_heading)?;
        let mut endings = cells[..=heading]
            .iter()
            .filter_map(|cell| cell.chars().last());
        endings.rfind(|ending| DELIMITERS.contains(ending))
    };
    text.lines()
        .filter(|line| !is_a_comment(line))
        .find_map(beside_heading)
}

struct Row {
    /// The row's line in the file, from 1.
    line: usize,
    cells: StringRecord,
    is_quoted: bool,
    /// Whether a cell has an unclosed quotation mark. The CSV reader lets such a cell run on
    /// through the rows below.
    has_open_cell: bool,
}

/// The rows of the `text`, without the empty ones.
fn rows_of(text: &str, known: &Column) -> Vec<Row> {
    let mut builder = ReaderBuilder::new();
    builder
        .delimiter(delimiter_of(text, known).unwrap_or(',') as u8)
        .has_headers(false)
        .flexible(true);
    let row = |mut cells: StringRecord| {
        // The reader's position is at the start of any blank lines before the row.
        let start = cells
            .position()
            .map_or(0, |position| position.byte() as usize);
        let from_row = text[start..].trim_start_matches(['\r', '\n']);
        let is_closed =
            |cell: &str| from_row.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        let has_open_cell = cells
            .iter()
            .any(|cell| cell.contains(['\r', '\n']) && !is_closed(cell));
        cells.trim();
        Row {
            line: text[..text.len() - from_row.len()].matches('\n').count() + 1,
            cells,
            is_quoted: from_row.starts_with('"'),
            has_open_cell,
        }
    };
    let records = builder
        .from_reader(text.as_bytes())
        .into_records()
        .flatten();
    records
        .map(row)
        .filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
        .collect()
}

impl Row {
    fn starts_with_hash(&self) -> bool {
        is_a_comment(&self.cells[0])
    }

    /// `#Winning` beside a command may be a bot's name, or a bot that is to be left out.
    fn is_an_entrant(&self, columns: &[Column]) -> Result<bool, RosterError> {
        let first = &self.cells[0];
        let mut others = columns.iter().zip(&self.cells).skip(1);
        let has_command =
            others.any(|(column, cell)| *column == Column::Command && !cell.is_empty());
        if !self.starts_with_hash() || has_command && self.is_quoted {
            Ok(true)
        } else if !has_command
            || first
                .trim_start_matches('#')
                .starts_with(char::is_whitespace)
        {
            Ok(false)
        } else {
            Err(RosterError::NameOrComment(first.into()))
        }
    }
}

/// Whether a row that starts with this cell is a comment. A `#` alone may head a column of numbers,
/// and `#1` may be such a number or start a name.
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

/// The engine of a `row`. Its paths start from the roster's `folder`.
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
            Column::Key(key) if key.starts_with("option.") => {
                words.push(format!("{key}={}", without_zero_decimals(cell)));
            }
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

/// pandas writes 3 as `3.0` in a column that has gaps, and a spreadsheet may write `3,00`.
fn without_zero_decimals(cell: &str) -> &str {
    match cell.split_once(['.', ',']) {
        // Three zeros would be thousands.
        Some((whole, "0" | "00")) if whole.parse::<i128>().is_ok() => whole,
        _ => cell,
    }
}

/// Blanks part the words, unless they are in quotation marks. A backslash escapes nothing, as it is
/// a part of Windows paths.
fn split_command(command: &str) -> Result<Vec<String>, RosterError> {
    let ends_a_piece = |c: char| c.is_whitespace() || c == '\'' || DOUBLE_QUOTES.contains(c);
    let piece = alt((
        delimited(
            one_of(DOUBLE_QUOTES),
            opt(is_not(DOUBLE_QUOTES)),
            one_of(DOUBLE_QUOTES),
        ),
        delimited(char('\''), opt(is_not("'")), char('\'')),
        take_till1(ends_a_piece).map(Some),
    ));
    let word = many1(piece).map(|pieces| pieces.into_iter().flatten().collect());
    let words = many0(terminated(word, take_while(char::is_whitespace)));
    let parsed: IResult<&str, Vec<String>> = all_consuming(words).parse(command);
    let (_, words) = parsed.map_err(|_| RosterError::Unclosed(command.into()))?;
    Ok(words)
}
