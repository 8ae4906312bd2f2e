//! What a client can say, and its text form both ways.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::preceded;

use super::options::Setting;
use super::parse::ParseError;
use super::parse::answers::given_answer;
use super::parse::terms::{TICTACTOE, cell, rules, ship, starts_a_cell};
use super::parse::tokens::{
    Parsed, expect, fail, keyword, list, list1, named, number, rest_of_line, whole, word,
};
use super::parse::volleys::{FOUND, has_volleys, volley, volleys};
use crate::engine::player::{AnswerWord, GivenAnswer, Limit, ShotKind};
use crate::engine::rules::{Cell, MAX_SIDE, Picture, Rules, Ship, Volley};
use crate::engine::text::{Named, join, named_enum};

/// Subcommands that people type at the engine by mistake.
const TOOLS: [&str; 2] = ["play", "gui"];

named_enum! {
    /// The first word of a command, in the order of `help`.
    pub(crate) enum Verb {
        NewGame = "newgame",
        Rules = "rules",
        Place = "place",
        Fleet = "fleet",
        Fire = "fire",
        Go = "go",
        Stop = "stop",
        Result = "result",
        Position = "position",
        History = "history",
        Undo = "undo",
        HeatMap = "heatmap",
        Show = "show",
        Board = "board",
        Opponent = "opponent",
        Reveal = "reveal",
        Profile = "profile",
        SetOption = "setoption",
        Ubi = "ubi",
        IsReady = "isready",
        Help = "help",
        Quit = "quit",
    }
}

/// `{}` prints it in the plain form that the referee sends.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    Ubi,
    IsReady,
    Set(Setting),
    NewGame(Rules),
    NewTicTacToe,
    Rules,
    /// No ships means all that are left.
    Place(Vec<Ship>),
    PlaceClear,
    Fleet,
    Fire(Vec<Cell>),
    Go(Go),
    Stop,
    Result(Option<Cell>, GivenAnswer),
    VolleyResult(Volley<GivenAnswer>),
    Position(Vec<(Cell, GivenAnswer)>),
    VolleyPosition(Vec<Volley<GivenAnswer>>),
    /// Without a picture it asks for one.
    Board(Option<Picture>),
    History,
    Undo(Option<ShotKind>),
    HeatMap,
    Opponent(String),
    Reveal(Vec<Ship>),
    ProfileSave(String),
    ProfileLoad(String),
    ProfileOff,
    Show,
    Help,
    Quit,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Go {
    pub limit: Limit,
    pub shots: Option<usize>,
    /// Empty for the whole board.
    pub cells: Vec<Cell>,
}

impl Go {
    /// No `movetime` is this long.
    const INFINITE: Limit = Limit::Time(Duration::MAX);

    pub fn is_infinite(&self) -> bool {
        self.limit == Go::INFINITE
    }
}

impl FromStr for Command {
    type Err = ParseError;

    fn from_str(line: &str) -> Result<Command, ParseError> {
        whole(command, line)
    }
}

fn command(line: &str) -> Parsed<'_, Command> {
    let (rest, first) = word(line).unwrap_or(("", line.trim()));
    if let Some(verb) = Verb::from_name(first) {
        return arguments(verb, rest);
    }
    if starts_a_cell(first)
        || AnswerWord::from_name(first).is_some()
        || first.eq_ignore_ascii_case(FOUND)
    {
        return result(line);
    }
    if TOOLS.iter().any(|tool| tool.eq_ignore_ascii_case(first)) {
        return fail(ParseError::Tool(first.into()));
    }
    fail(ParseError::NoSuch {
        kind: "command",
        word: first.into(),
        known: [Verb::names(), AnswerWord::names()].concat(),
    })
}

fn arguments(verb: Verb, input: &str) -> Parsed<'_, Command> {
    let bare = |command| Ok((input, command));
    match verb {
        Verb::NewGame => {
            let tictactoe = keyword(TICTACTOE).map(|()| Command::NewTicTacToe);
            alt((tictactoe, rules.map(Command::NewGame))).parse(input)
        }
        Verb::Place => {
            let clear = keyword("clear").map(|()| Command::PlaceClear);
            alt((clear, list(ship).map(Command::Place))).parse(input)
        }
        Verb::Fire => list1(cell).map(Command::Fire).parse(input),
        Verb::Go => go.map(Command::Go).parse(input),
        Verb::Result => result(input),
        Verb::Position if has_volleys(input) => {
            let (rest, volleys) = volleys(input, given_answer)?;
            Ok((rest, Command::VolleyPosition(volleys)))
        }
        Verb::Position => list((cell, given_answer))
            .map(Command::Position)
            .parse(input),
        Verb::Board => opt(picture).map(Command::Board).parse(input),
        Verb::Undo => opt(named).map(Command::Undo).parse(input),
        Verb::Opponent => expect("a name", rest_of_line)
            .map(Command::Opponent)
            .parse(input),
        Verb::Reveal => list1(ship).map(Command::Reveal).parse(input),
        Verb::Profile => profile(input),
        Verb::SetOption => Setting::read.map(Command::Set).parse(input),
        Verb::Rules => bare(Command::Rules),
        Verb::Fleet => bare(Command::Fleet),
        Verb::Stop => bare(Command::Stop),
        Verb::History => bare(Command::History),
        Verb::HeatMap => bare(Command::HeatMap),
        Verb::Show => bare(Command::Show),
        Verb::Ubi => bare(Command::Ubi),
        Verb::IsReady => bare(Command::IsReady),
        Verb::Help => bare(Command::Help),
        Verb::Quit => bare(Command::Quit),
    }
}

fn result(input: &str) -> Parsed<'_, Command> {
    if has_volleys(input) {
        let (rest, volley) = volley(input, given_answer)?;
        return Ok((rest, Command::VolleyResult(volley)));
    }
    let has_cell = word(input).is_ok_and(|(_, first)| starts_a_cell(first));
    let (rest, cell) = if has_cell {
        cell.map(Some).parse(input)?
    } else {
        (input, None)
    };
    let (rest, given) = given_answer(rest)?;
    Ok((rest, Command::Result(cell, given)))
}

fn picture(input: &str) -> Parsed<'_, Picture> {
    let (rest, text) = rest_of_line(input)?;
    match text.parse() {
        Ok(picture) => Ok((rest, picture)),
        Err(error) => fail(ParseError::Picture(error)),
    }
}

/// The limit, the shots and the cells may come in any order.
fn go(mut input: &str) -> Parsed<'_, Go> {
    let mut given_limit = None;
    let mut go = Go::default();
    loop {
        let before = input;
        if given_limit.is_none() {
            (input, given_limit) = opt(limit).parse(input)?;
        }
        if go.shots.is_none() {
            let shots =
                number("shots", 1..=(MAX_SIDE * MAX_SIDE) as u64).map(|shots| shots as usize);
            (input, go.shots) = opt(preceded(keyword("shots"), shots)).parse(input)?;
        }
        if go.cells.is_empty()
            && let Ok((rest, ())) = keyword("cells").parse(input)
        {
            (input, go.cells) = list1(cell).parse(rest)?;
        }
        if input.len() == before.len() {
            go.limit = given_limit.unwrap_or_default();
            return Ok((input, go));
        }
    }
}

fn limit(input: &str) -> Parsed<'_, Limit> {
    let named_number = |name| preceded(keyword(name), number(name, 0..=u64::MAX));
    let time = named_number("movetime")
        .map(Duration::from_millis)
        .map(Limit::Time);
    let nodes = named_number("nodes").map(Limit::Nodes);
    let infinite = keyword("infinite").map(|()| Go::INFINITE);
    alt((time, nodes, infinite)).parse(input)
}

fn profile(input: &str) -> Parsed<'_, Command> {
    let with_path = |name| preceded(keyword(name), expect("a path", rest_of_line));
    let save = with_path("save").map(Command::ProfileSave);
    let load = with_path("load").map(Command::ProfileLoad);
    let off = keyword("off").map(|()| Command::ProfileOff);
    expect("save, load or off", alt((save, load, off))).parse(input)
}

/// `keyword`, and after it the items if there are any.
pub(super) fn listed<T: ToString>(keyword: &str, items: impl IntoIterator<Item = T>) -> String {
    let line = format!("{keyword} {}", join(items, ", "));
    line.trim_end().to_owned()
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Command::Ubi => f.write_str("ubi"),
            Command::IsReady => f.write_str("isready"),
            Command::Set(setting) => write!(f, "setoption {setting}"),
            Command::NewGame(rules) => write!(f, "newgame {rules}"),
            Command::NewTicTacToe => write!(f, "newgame {TICTACTOE}"),
            Command::Rules => f.write_str("rules"),
            Command::Place(ships) => f.write_str(&listed("place", ships)),
            Command::PlaceClear => f.write_str("place clear"),
            Command::Fleet => f.write_str("fleet"),
            Command::Fire(cells) => f.write_str(&listed("fire", cells)),
            Command::VolleyResult(volley) => write!(f, "result {volley}"),
            Command::VolleyPosition(volleys) => write!(f, "position {}", join(volleys, "; ")),
            Command::Go(go) => go.fmt(f),
            Command::Stop => f.write_str("stop"),
            Command::Result(Some(cell), given) => write!(f, "result {cell} {given}"),
            Command::Result(None, given) => write!(f, "result {given}"),
            Command::Position(results) => {
                let results = results
                    .iter()
                    .map(|(cell, given)| format!("{cell} {given}"));
                f.write_str(&listed("position", results))
            }
            Command::Board(picture) => f.write_str(&listed("board", picture)),
            Command::History => f.write_str("history"),
            Command::Undo(kind) => f.write_str(&listed("undo", kind)),
            Command::HeatMap => f.write_str("heatmap"),
            Command::Opponent(name) => write!(f, "opponent {name}"),
            Command::Reveal(ships) => f.write_str(&listed("reveal", ships)),
            Command::ProfileSave(path) => write!(f, "profile save {path}"),
            Command::ProfileLoad(path) => write!(f, "profile load {path}"),
            Command::ProfileOff => f.write_str("profile off"),
            Command::Show => f.write_str("show"),
            Command::Help => f.write_str("help"),
            Command::Quit => f.write_str("quit"),
        }
    }
}

impl fmt::Display for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.limit {
            Go::INFINITE => f.write_str("go infinite")?,
            Limit::Default => f.write_str("go")?,
            Limit::Nodes(nodes) => write!(f, "go nodes {nodes}")?,
            Limit::Time(time) => write!(f, "go movetime {}", time.as_millis())?,
        }
        if let Some(shots) = self.shots {
            write!(f, " shots {shots}")?;
        }
        if !self.cells.is_empty() {
            write!(f, " cells {}", join(&self.cells, ", "))?;
        }
        Ok(())
    }
}
