//! HackerRank's format: a program that is started anew for each question, and is shown the board as
//! a grid. A [`GridBot`] stands in for such a program in the protocol.

use thiserror::Error;

use super::link::Breakage;
use crate::engine::player::{ErrorCode, GivenAnswer};
use crate::engine::protocol::{Command, Reply};
use crate::engine::rules::{
    Bitboard, Cell, Direction, Observations, Rules, Ship, Shot, Tell, Touch, Volley,
};

const INIT: &str = "INIT\n";

/// Runs the program on some input, and returns the lines that it prints.
pub(crate) type RunProgram<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<String>, Breakage>;

/// Why a grid would mislead the bot, or tell it more than its opponent hears.
#[derive(Debug, Error)]
enum UnfitRules {
    #[error("a grid has one side, so the board must be square")]
    Oblong,
    #[error("a grid bot knows only straight ships, and no land")]
    ShapesOrLand,
    #[error("a grid bot calls one shot at a time, which answers volley and totals do not allow")]
    Volleys,
    #[error("a grid cannot name the ship that was hit, as tell name does")]
    Names,
    #[error("a grid shows which ships have sunk, which tell hits keeps secret")]
    NoSinkings,
    #[error(
        "a grid shows the cells of a sunk ship, which these rules do not tell; \
         play the preset hackerrank, or add tell wreck"
    )]
    HiddenWrecks,
}

fn check_rules(rules: &Rules) -> Result<(), UnfitRules> {
    if rules.rows() != rules.cols() {
        return Err(UnfitRules::Oblong);
    }
    if rules.has_shapes() || rules.has_land() {
        return Err(UnfitRules::ShapesOrLand);
    }
    if rules.has_volleys() {
        return Err(UnfitRules::Volleys);
    }
    match (rules.tell(), rules.touch()) {
        (Tell::Name, _) => Err(UnfitRules::Names),
        (Tell::Hits, _) => Err(UnfitRules::NoSinkings),
        (Tell::Length | Tell::Sunk, Touch::Any) => Err(UnfitRules::HiddenWrecks),
        // Where ships share no side, a wreck is the line of hits that its last shot joins.
        _ => Ok(()),
    }
}

pub(crate) struct GridBot {
    seen: Observations,
    /// What the program has printed for `INIT` in this game.
    fleet: Vec<String>,
}

impl Default for GridBot {
    fn default() -> GridBot {
        GridBot {
            seen: Observations::new(Rules::CLASSIC),
            fleet: Vec::new(),
        }
    }
}

impl GridBot {
    pub fn respond(&mut self, line: &str, run: RunProgram) -> Result<Reply, Breakage> {
        Ok(match line.parse() {
            Ok(Command::Ubi) => Reply::UbiOk(1),
            Ok(Command::NewGame(rules)) => self.new_game(rules),
            Ok(Command::Place(ships)) if ships.is_empty() => {
                self.fleet = run(INIT)?;
                Reply::OK
            }
            Ok(Command::Fleet) => {
                let ships = self.fleet.iter().map(|line| read_ship(line));
                Reply::Fleet(ships.collect::<Result<_, _>>()?)
            }
            Ok(Command::Go(_)) => Reply::BestShot(vec![read_shot(&self.shoot(run)?)?], None),
            Ok(Command::Result(given)) => self.record(&given),
            Ok(Command::Quit) => Reply::Bye,
            _ => Reply::refusal(ErrorCode::Unknown, "a grid bot has no such command"),
        })
    }

    fn new_game(&mut self, rules: Rules) -> Reply {
        if let Err(unfit) = check_rules(&rules) {
            return Reply::refusal(ErrorCode::Unsupported, unfit);
        }
        self.seen = Observations::new(rules);
        self.fleet.clear();
        Reply::OK
    }

    /// Asks the program for a shot. A bot for one player knows no `INIT`, while a bot for two may
    /// need `INIT` to set up its files. So where no fleet is wanted, `INIT` goes only to a bot that
    /// fails without it.
    fn shoot(&self, run: RunProgram) -> Result<Vec<String>, Breakage> {
        let is_first_question = self.fleet.is_empty() && self.seen.shots().is_empty();
        match run(&self.grid()) {
            Err(Breakage::Exited { .. }) if is_first_question => {
                // A failure on `INIT` is ignored: the failure on the grid is the one to report.
                let _ = run(INIT);
                run(&self.grid())
            }
            outcome => outcome,
        }
    }

    fn record(&mut self, given: &Volley<GivenAnswer>) -> Reply {
        let (&[cell], &[given]) = (&given.cells[..], &given.answers[..]) else {
            return Reply::refusal(ErrorCode::Syntax, "expected one cell and its answer");
        };
        let Some(answer) = given.whole_under(self.seen.rules().tell()) else {
            return Reply::refusal(ErrorCode::Syntax, "the answer is not whole");
        };
        match self.seen.record(Shot { cell, answer }) {
            Ok(()) => Reply::OK,
            Err(error) => Reply::refusal(ErrorCode::Impossible, error),
        }
    }

    fn grid(&self) -> String {
        let seen = &self.seen;
        let told_wrecks = seen.shots().iter().filter_map(|shot| shot.answer.wreck());
        let sunk = told_wrecks.flat_map(Ship::cells).collect::<Bitboard>() | seen.surely_sunk();
        let marks = [(seen.unshot(), '-'), (sunk, 'd'), (seen.hits(), 'h')];
        let mark = |cell| marks.iter().find(|(cells, _)| cells.contains(cell));

        let side = seen.rules().rows();
        let mut grid = format!("{side}\n");
        for row in 0..side {
            let cells = (0..side).map(|col| Cell::at(row, col));
            grid.extend(cells.map(|cell| mark(cell).map_or('m', |&(_, mark)| mark)));
            grid.push('\n');
        }
        grid
    }
}

fn read_cell(text: &str) -> Option<Cell> {
    let numbers: Vec<&str> = text.split_whitespace().collect();
    let [row, col] = numbers[..] else { return None };
    Cell::new(row.parse().ok()?, col.parse().ok()?)
}

fn read_shot(printed: &[String]) -> Result<Cell, Breakage> {
    let cell = match printed {
        [line] => read_cell(line),
        _ => None,
    };
    cell.ok_or_else(|| Breakage::Misprint {
        printed: printed.join("\n"),
        due: "one line with a cell, r c,",
    })
}

/// Reads a ship: `r c` for one cell, or else `r1 c1:r2 c2`, with the ends in either order.
fn read_ship(line: &str) -> Result<Ship, Breakage> {
    let (one_end, other_end) = line.split_once(':').unwrap_or((line, line));
    let ends = read_cell(one_end).zip(read_cell(other_end));
    let ship = ends.and_then(|(one_end, other_end)| ship_between(one_end, other_end));
    ship.ok_or_else(|| Breakage::Misprint {
        printed: line.into(),
        due: "a straight ship, r c or r1 c1:r2 c2,",
    })
}

fn ship_between(a: Cell, b: Cell) -> Option<Ship> {
    let start = Cell::at(a.row().min(b.row()), a.col().min(b.col()));
    match (a.row().abs_diff(b.row()), a.col().abs_diff(b.col())) {
        (0, cols) => Ship::new(start, Direction::Across, cols + 1),
        (rows, 0) => Ship::new(start, Direction::Down, rows + 1),
        _ => None,
    }
}
