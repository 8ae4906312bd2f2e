use std::fmt;

use crate::engine::player::{GivenAnswer, Limit, Setting, ShotKind};
use crate::engine::rules::{Cell, Rules, Ship};
use crate::engine::strategy::{FleetStyle, Prior};
use crate::engine::text::join;

/// What a client can say. `{}` prints it in the plain form that the referee sends.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    Ubi,
    IsReady,
    Set(Setting),
    SetLetters(bool),
    SetVerbose(bool),
    NewGame(Rules),
    NewTicTacToe,
    Rules,
    /// No ships means all that are left.
    Place(Vec<Ship>),
    PlaceClear,
    Fleet,
    Fire(Cell),
    Go(Go),
    Stop,
    Result(Option<Cell>, GivenAnswer),
    Position(Vec<(Cell, GivenAnswer)>),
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
    pub infinite: bool,
    pub cells: Vec<Cell>,
}

pub(super) const NOTATIONS: [(&str, bool); 2] = [("numbers", false), ("letters", true)];

/// The word for `value` in a table of names.
pub(crate) fn name_of<T: PartialEq>(names: &[(&'static str, T)], value: &T) -> &'static str {
    names
        .iter()
        .find(|(_, named)| named == value)
        .map_or("", |(name, _)| name)
}

/// `keyword`, and after it the items if there are any.
pub(super) fn listed<T: ToString>(keyword: &str, items: impl IntoIterator<Item = T>) -> String {
    format!("{keyword} {}", join(items, ", "))
        .trim_end()
        .to_owned()
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut set =
            |name: &str, value: &dyn fmt::Display| write!(f, "setoption name {name} value {value}");
        match self {
            Command::Set(Setting::Level(level)) => set("Level", level),
            Command::Set(Setting::Seed(Some(seed))) => set("Seed", seed),
            Command::Set(Setting::Seed(None)) => set("Seed", &"random"),
            Command::Set(Setting::Threads(threads)) => set("Threads", threads),
            Command::Set(Setting::Placement(placement)) => {
                set("Placement", &name_of(&FleetStyle::NAMES, placement))
            }
            Command::Set(Setting::Prior(prior)) => set("Prior", &name_of(&Prior::NAMES, prior)),
            Command::SetLetters(letters) => set("Notation", &name_of(&NOTATIONS, letters)),
            Command::SetVerbose(verbose) => set("Verbose", verbose),
            Command::Ubi => f.write_str("ubi"),
            Command::IsReady => f.write_str("isready"),
            Command::NewGame(rules) => write!(f, "newgame {rules}"),
            Command::NewTicTacToe => f.write_str("newgame tictactoe"),
            Command::Rules => f.write_str("rules"),
            Command::Place(ships) => f.write_str(&listed("place", ships)),
            Command::PlaceClear => f.write_str("place clear"),
            Command::Fleet => f.write_str("fleet"),
            Command::Fire(cell) => write!(f, "fire {cell}"),
            Command::Go(go) => go.fmt(f),
            Command::Stop => f.write_str("stop"),
            Command::Result(Some(cell), report) => write!(f, "result {cell} {report}"),
            Command::Result(None, report) => write!(f, "result {report}"),
            Command::Position(results) => f.write_str(&listed(
                "position",
                results
                    .iter()
                    .map(|(cell, report)| format!("{cell} {report}")),
            )),
            Command::History => f.write_str("history"),
            Command::Undo(None) => f.write_str("undo"),
            Command::Undo(Some(ShotKind::Fire)) => f.write_str("undo fire"),
            Command::Undo(Some(ShotKind::Result)) => f.write_str("undo result"),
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
            _ if self.infinite => f.write_str("go infinite"),
            Limit::Default => f.write_str("go"),
            Limit::Nodes(nodes) => write!(f, "go nodes {nodes}"),
            Limit::Time(time) => write!(f, "go movetime {}", time.as_millis()),
        }?;
        if self.cells.is_empty() {
            Ok(())
        } else {
            write!(f, " cells {}", join(&self.cells, ", "))
        }
    }
}

impl fmt::Display for GivenAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            GivenAnswer::Answer(answer) => answer.fmt(f),
            GivenAnswer::Sunk => f.write_str("sunk"),
        }
    }
}
