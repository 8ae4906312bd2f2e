//! What a client can say, and how that is written.

use std::fmt;
use std::time::Duration;

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::digit1;
use nom::combinator::opt;
use nom::sequence::preceded;

use super::options::Setting;
use super::parse::cells::cell;
use super::parse::rules::TICTACTOE;
use super::parse::tokens::{Parsed, any_keyword, blanks, keyword, list1, number};
use super::write::{Worded, listed, results_line};
use crate::engine::player::{GivenAnswer, Limit, Party, SavedGame, ShipName};
use crate::engine::rules::{Cell, MAX_SIDE, Notation, Picture, Rules, Ship, Volley};
use crate::engine::text::{join, named_enum};

/// A command of the protocol. `{}` prints it in the plain form that the referee sends under rules
/// without volleys.
#[derive(Clone, Debug, PartialEq)]
#[expect(
    clippy::large_enum_variant,
    reason = "commands are handled one at a time"
)]
pub(crate) enum Command {
    Ubi,
    IsReady,
    Set(Setting),
    NewGame(Rules),
    NewTicTacToe,
    Rules,
    /// The ships to place. An empty list means all the ships that are left.
    Place(Vec<Ship>),
    PlaceClear,
    Fleet,
    Fire(Vec<Cell>),
    Go(Go),
    Stop,
    /// A result. Without cells it answers the last `bestshot`.
    Result(Volley<GivenAnswer>),
    Position(Vec<Volley<GivenAnswer>>),
    /// A picture to set. Without a picture the command asks for one.
    Board(Option<Picture>),
    History,
    /// Whose shot is to be taken back.
    Undo(Option<Party>),
    HeatMap(MapOf),
    Layouts(usize),
    /// A weight for each cell, row by row.
    PriorOfCells(Vec<Vec<f64>>),
    PriorOfFleets(Vec<Vec<Ship>>),
    PriorAdd(Vec<Vec<Ship>>),
    PriorOff,
    State,
    Why,
    CheckFleet(Vec<Ship>),
    Presets,
    Save,
    Restore(Box<SavedGame>),
    /// The opponent's move, as a referee tells it.
    Incoming(Volley<GivenAnswer>),
    GameOver(GameResult),
    Opponent(String),
    Reveal(Vec<Ship>),
    ProfileSave(String),
    ProfileLoad(String),
    ProfileOff,
    Show,
    Help,
    Quit,
}

named_enum! {
    /// How a game has ended for the engine that is told.
    pub(crate) enum GameResult {
        Win = "win",
        Loss = "loss",
        NoWinner = "none",
    }
}

/// The ships that a heat map shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MapOf {
    Heads,
    Fleet,
    Length(usize),
    Ship(ShipName),
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, false)
    }
}

impl Worded for Command {
    fn write(&self, f: &mut fmt::Formatter<'_>, has_volleys: bool) -> fmt::Result {
        let results = |verb, volleys| results_line(verb, volleys, has_volleys, Notation::Numbers);
        let fleets = |all: &[Vec<Ship>]| join(all.iter().map(|ships| join(ships, ", ")), "; ");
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
            Command::Go(go) => write!(f, "{go}"),
            Command::Stop => f.write_str("stop"),
            Command::Result(volley) => {
                f.write_str(&results("result", std::slice::from_ref(volley)))
            }
            Command::Position(volleys) => f.write_str(&results("position", volleys)),
            Command::Board(picture) => f.write_str(&listed("board", picture)),
            Command::History => f.write_str("history"),
            Command::Undo(None) => f.write_str("undo"),
            Command::Undo(Some(Party::Opponent)) => f.write_str("undo fire"),
            Command::Undo(Some(Party::Engine)) => f.write_str("undo result"),
            Command::HeatMap(MapOf::Fleet) => f.write_str("heatmap"),
            Command::HeatMap(MapOf::Heads) => f.write_str("heatmap heads"),
            Command::HeatMap(MapOf::Length(length)) => write!(f, "heatmap length {length}"),
            Command::HeatMap(MapOf::Ship(name)) => write!(f, "heatmap {name}"),
            Command::Layouts(count) => write!(f, "layouts {count}"),
            Command::PriorOfCells(rows) => write!(
                f,
                "prior cells {}",
                join(rows.iter().map(|row| join(row, " ")), " / ")
            ),
            Command::PriorOfFleets(all) => write!(f, "prior fleets {}", fleets(all)),
            Command::PriorAdd(all) => write!(f, "prior add {}", fleets(all)),
            Command::PriorOff => f.write_str("prior off"),
            Command::State => f.write_str("state"),
            Command::Why => f.write_str("why"),
            Command::CheckFleet(ships) => f.write_str(&listed("checkfleet", ships)),
            Command::Presets => f.write_str("presets"),
            Command::Save => f.write_str("save"),
            Command::Restore(saved) => write!(f, "restore {saved}"),
            Command::Incoming(volley) => {
                f.write_str(&results("incoming", std::slice::from_ref(volley)))
            }
            Command::GameOver(result) => write!(f, "gameover {result}"),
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

/// The limit of `go infinite`. No `movetime` is this long.
const INFINITE: Limit = Limit::Time(Duration::MAX);
const MOST_CELLS: u64 = (MAX_SIDE * MAX_SIDE) as u64;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Go {
    pub limit: Limit,
    pub shots: Option<usize>,
    /// How many candidates to list, whether `Verbose` is on or not.
    pub candidates: Option<usize>,
    /// The cells to choose among. Empty for the whole board.
    pub cells: Vec<Cell>,
}

impl Go {
    /// The `go` for a move of so many `shots`. It states the number only under rules with volleys.
    #[cfg(feature = "games")]
    pub fn for_a_move(shots: usize, limit: Limit, rules: &crate::engine::rules::Rules) -> Go {
        Go {
            limit,
            shots: rules.has_volleys().then_some(shots),
            ..Go::default()
        }
    }

    pub fn is_infinite(&self) -> bool {
        self.limit == INFINITE
    }

    /// Reads the arguments of `go`, which may come in any order.
    pub(super) fn read(mut input: &str) -> Parsed<'_, Go> {
        let count = |name| {
            let count = number(name, 1..=MOST_CELLS).map(|count| count as usize);
            opt(preceded(keyword(name), count))
        };
        let mut given_limit = None;
        let mut go = Go::default();
        while !input.is_empty() {
            let before = input;
            if given_limit.is_none() {
                (input, given_limit) = opt(limit).parse(input)?;
            }
            if go.shots.is_none() {
                (input, go.shots) = count("shots").parse(input)?;
            }
            if go.candidates.is_none() {
                (input, go.candidates) = count("candidates").parse(input)?;
            }
            if go.cells.is_empty()
                && let Ok((rest, ())) = keyword("cells").parse(input)
            {
                (input, go.cells) = list1(cell).parse(rest)?;
            }
            if input.len() == before.len() {
                break;
            }
        }
        go.limit = given_limit.unwrap_or_default();
        Ok((input, go))
    }
}

pub(super) fn limit(input: &str) -> Parsed<'_, Limit> {
    let millis = number("movetime", 0..=u64::MAX).map(Duration::from_millis);
    let time = preceded(keyword("movetime"), alt((time_with_unit, millis))).map(Limit::Time);
    let nodes = preceded(keyword("nodes"), number("nodes", 0..=u64::MAX)).map(Limit::Nodes);
    let infinite = keyword("infinite").map(|()| INFINITE);
    alt((time, nodes, infinite)).parse(input)
}

/// `500ms` or `2 s`.
fn time_with_unit(input: &str) -> Parsed<'_, Duration> {
    let amount = preceded(blanks, digit1).map_opt(|digits: &str| digits.parse::<u32>().ok());
    let millisecond = keyword("ms").map(|()| Duration::from_millis(1));
    let second = any_keyword(&["s", "sec", "second", "seconds"]).map(|()| Duration::from_secs(1));
    (amount, alt((millisecond, second)))
        .map(|(amount, unit)| unit * amount)
        .parse(input)
}

/// Prints the limit as the words after `go`. The default limit has no words.
impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            INFINITE => f.write_str("infinite"),
            Limit::Default => Ok(()),
            Limit::Nodes(nodes) => write!(f, "nodes {nodes}"),
            Limit::Time(time) => write!(f, "movetime {}", time.as_millis()),
        }
    }
}

impl fmt::Display for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("go")?;
        if self.limit != Limit::Default {
            write!(f, " {}", self.limit)?;
        }
        if let Some(shots) = self.shots {
            write!(f, " shots {shots}")?;
        }
        if let Some(candidates) = self.candidates {
            write!(f, " candidates {candidates}")?;
        }
        if !self.cells.is_empty() {
            write!(f, " cells {}", join(&self.cells, ", "))?;
        }
        Ok(())
    }
}
