//! What a client can say, and how that is written.

use std::fmt;

use super::go::Go;
use super::options::Setting;
use super::parse::rules::TICTACTOE;
use super::write::{Worded, listed, results_line};
use crate::engine::player::{GivenAnswer, Party, SavedGame, ShipName};
use crate::engine::rules::{Cell, Notation, Picture, Rules, Ship, Volley};
use crate::engine::text::named_enum;

/// `{}` prints it in the plain form that the referee sends under rules without volleys.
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
    /// Without cells it is that of the last `bestshot`.
    Result(Volley<GivenAnswer>),
    Position(Vec<Volley<GivenAnswer>>),
    /// Without a picture it asks for one.
    Board(Option<Picture>),
    History,
    /// Whose shot is meant.
    Undo(Option<Party>),
    HeatMap(MapOf),
    Layouts(usize),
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
            Command::HeatMap(MapOf::Length(length)) => write!(f, "heatmap length {length}"),
            Command::HeatMap(MapOf::Ship(name)) => write!(f, "heatmap {name}"),
            Command::Layouts(count) => write!(f, "layouts {count}"),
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
