//! `dreadfish play --rules tictactoe`. The engine keeps the game; this only talks to it and draws.

use std::io;

use super::boards;
use super::prompt::{Prompt, TurnInput};
use crate::engine::protocol::{Command, Go, Reply};
use crate::engine::rules::{Cell, Rules};
use crate::engine::text::printable;
use crate::engine::tictactoe::{Outcome, SIDE};
use crate::games::client::{Client, EngineSpec};
use crate::games::engines::start_engine;
use crate::hosts::failure::Failure;
use crate::hosts::system::system;

/// An engine, and the cells that have been marked in its game, in order.
struct Marks {
    engine: Client,
    cells: Vec<Cell>,
}

/// Battleship's rules for a board of the same size, by which cells are named and drawn.
fn board() -> Rules {
    Rules::new(SIDE, SIDE, &[1]).expect("the numbers are within the limits")
}

/// The person is X and moves first.
pub(crate) fn play(
    spec: &EngineSpec,
    level: Option<u8>,
    seed: Option<u64>,
    prompt: &mut Prompt,
) -> Result<(), Failure> {
    let mut marks = Marks::new(spec, level, seed)?;
    let person = prompt.dialect.say("player", &[]);
    let engine = printable(&spec.name);
    prompt.about()?;
    prompt.help(&board())?;
    let outcome = loop {
        let (name, command) = if marks.cells.len() % 2 == 1 {
            (&engine, Command::Go(Go::default()))
        } else {
            draw(&marks.cells, prompt)?;
            let Some(cell) = ask_for_mark(prompt, &person, &marks.cells)? else {
                return Ok(prompt.say("unfinished", &[&marks.cells.len()])?);
            };
            (&person, Command::Fire(vec![cell]))
        };
        let (cell, outcome) = marks.make(&command)?;
        prompt.print(format!("{name}: {}", prompt.dialect.cell_name(cell)))?;
        if let Some(outcome) = outcome {
            break outcome;
        }
    };
    marks.engine.quit();
    draw(&marks.cells, prompt)?;
    let moves = marks.cells.len();
    match outcome {
        Outcome::Win => prompt.say("winner", &[&engine, &moves])?,
        Outcome::Loss => prompt.say("winner", &[&person, &moves])?,
        Outcome::Draw => prompt.say("tictactoe.draw", &[&moves])?,
    }
    Ok(())
}

fn draw(marked: &[Cell], prompt: &Prompt) -> io::Result<()> {
    let symbol = |cell| match marked.iter().position(|&mark| mark == cell) {
        None => ".".into(),
        Some(turn) if turn % 2 == 0 => "X".into(),
        Some(_) => "O".into(),
    };
    let lines = boards::grid(&board(), prompt.dialect, 3, symbol);
    prompt.print(format!("\n{}\n", lines.join("\n")))
}

/// The cell that the person marks. `None` if they leave instead.
fn ask_for_mark(prompt: &mut Prompt, name: &str, marked: &[Cell]) -> Result<Option<Cell>, Failure> {
    let dialect = prompt.dialect;
    loop {
        match prompt.ask_for_turn(name, &board())? {
            TurnInput::Quit => return Ok(None),
            TurnInput::Cells(cells) if marked.contains(&cells[0]) => {
                prompt.say("tictactoe.taken", &[&prompt.dialect.cell_name(cells[0])])?
            }
            TurnInput::Cells(cells) => return Ok(Some(cells[0])),
            TurnInput::Undo => {}
            TurnInput::Rules => prompt.say("tictactoe.rules", &[])?,
            TurnInput::Hint => {
                prompt.say("tictactoe.hint", &[&dialect.cell_name(hint(marked)?)])?
            }
        }
    }
}

/// Dreadfish's move in the person's place.
fn hint(marked: &[Cell]) -> Result<Cell, Failure> {
    let mut marks = Marks::new(&EngineSpec::dreadfish(), None, Some(0))?;
    for (turn, &cell) in marked.iter().enumerate() {
        let as_its_own = Command::Go(Go {
            cells: vec![cell],
            ..Go::default()
        });
        marks.make(&if turn % 2 == 0 {
            as_its_own
        } else {
            Command::Fire(vec![cell])
        })?;
    }
    let (cell, _) = marks.make(&Command::Go(Go::default()))?;
    Ok(cell)
}

impl Marks {
    fn new(spec: &EngineSpec, level: Option<u8>, seed: Option<u64>) -> Result<Marks, Failure> {
        let mut engine = start_engine(system(), spec, level, seed)?;
        engine.tell(&Command::NewTicTacToe)?;
        Ok(Marks {
            engine,
            cells: Vec::new(),
        })
    }

    /// Sends `fire` or `go`. Returns the cell that was marked, and the outcome if that ended the
    /// game.
    fn make(&mut self, command: &Command) -> Result<(Cell, Option<Outcome>), Failure> {
        let is_free = |cell| board().contains(cell) && !self.cells.contains(&cell);
        let (cell, outcome) = match (command, self.engine.ask(command)?) {
            (Command::Fire(cells), Reply::Ok(outcome)) => (cells[0], outcome),
            (Command::Go(_), Reply::BestShot(cells, outcome)) if is_free(cells[0]) => {
                (cells[0], outcome)
            }
            (_, other) => return Err(self.engine.unexpected(other, "with a legal move").into()),
        };
        self.cells.push(cell);
        Ok((cell, outcome))
    }
}
