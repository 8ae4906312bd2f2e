//! `dreadfish play --rules tictactoe`. The engine keeps the game; this only talks to it and draws.

use super::boards;
use super::prompt::{Prompt, Wish};
use crate::engine::protocol::{Command, Go, Reply};
use crate::engine::rules::{Cell, Rules};
use crate::engine::text::printable;
use crate::engine::tictactoe::Outcome;
use crate::hosts::client::{Client, EngineSpec};
use crate::hosts::front::start_engine;
use crate::hosts::support::Failure;

/// The person is X and moves first.
pub(crate) fn play(
    spec: &EngineSpec,
    level: Option<u8>,
    seed: Option<u64>,
    prompt: &mut Prompt,
) -> Result<(), Failure> {
    let (language, board) = (
        prompt.language,
        Rules::new(3, 3, &[1]).map_err(Failure::other)?,
    );
    let (mut engine, mut marks) = (start_engine(spec, level, seed)?, Vec::new());
    engine.tell(Command::NewTicTacToe).map_err(Failure::other)?;
    let names = [language.say("player", &[]), printable(&spec.name)];
    let draw = |prompt: &Prompt, marks: &[Cell]| {
        let symbol = |cell| {
            marks
                .iter()
                .position(|&mark| mark == cell)
                .map_or(".", |turn| ["X", "O"][turn % 2])
                .to_owned()
        };
        prompt.print(format!(
            "\n{}\n",
            boards::grid(&board, language, 3, symbol).join("\n")
        ))
    };
    prompt.about()?;
    prompt.help(&board)?;
    let outcome = loop {
        let command = if marks.len() % 2 == 1 {
            Command::Go(Go::default())
        } else {
            draw(prompt, &marks)?;
            let Some(cell) = persons_mark(prompt, &names[0], &board, &marks)? else {
                return Ok(prompt.say("unfinished", &[&marks.len()])?);
            };
            Command::Fire(cell)
        };
        let (cell, outcome) = mark(&mut engine, &command, &board, &marks)?;
        prompt.print(format!(
            "{}: {}",
            names[marks.len() % 2],
            language.cell_name(cell)
        ))?;
        marks.push(cell);
        if let Some(outcome) = outcome {
            break outcome;
        }
    };
    engine.quit();
    draw(prompt, &marks)?;
    Ok(match outcome {
        Outcome::Draw => prompt.say("three.draw", &[&marks.len()]),
        _ => prompt.say(
            "winner",
            &[&names[usize::from(outcome == Outcome::Win)], &marks.len()],
        ),
    }?)
}

/// `None` if they leave instead.
fn persons_mark(
    prompt: &mut Prompt,
    name: &str,
    board: &Rules,
    marks: &[Cell],
) -> Result<Option<Cell>, Failure> {
    loop {
        match prompt.wish(name, board)? {
            Wish::Quit => return Ok(None),
            Wish::Cell(cell) if marks.contains(&cell) => {
                prompt.say("three.taken", &[&prompt.language.cell_name(cell)])?
            }
            Wish::Cell(cell) => return Ok(Some(cell)),
            Wish::Rules => prompt.say("three.rules", &[])?,
            Wish::Hint => prompt.say(
                "three.hint",
                &[&prompt.language.cell_name(hint(board, marks)?)],
            )?,
        }
    }
}

/// Dreadfish's move in the person's place.
fn hint(board: &Rules, marks: &[Cell]) -> Result<Cell, Failure> {
    let mut helper = start_engine(&EngineSpec::dreadfish(), None, Some(0))?;
    helper.tell(Command::NewTicTacToe).map_err(Failure::other)?;
    for (turn, &cell) in marks.iter().enumerate() {
        let command = if turn % 2 == 0 {
            Command::Go(Go {
                cells: vec![cell],
                ..Go::default()
            })
        } else {
            Command::Fire(cell)
        };
        mark(&mut helper, &command, board, &marks[..turn])?;
    }
    mark(&mut helper, &Command::Go(Go::default()), board, marks).map(|(cell, _)| cell)
}

/// Sends `fire` or `go`. Returns the cell that was marked, and the outcome if that ended the game.
fn mark(
    engine: &mut Client,
    command: &Command,
    board: &Rules,
    marks: &[Cell],
) -> Result<(Cell, Option<Outcome>), Failure> {
    match (command, engine.ask(command).map_err(Failure::other)?) {
        (&Command::Fire(cell), Reply::Ok(outcome)) => Ok((cell, outcome)),
        (Command::Go(_), Reply::BestShot(cell, outcome))
            if board.contains(cell) && !marks.contains(&cell) =>
        {
            Ok((cell, outcome))
        }
        (_, other) => Err(Failure::other(
            engine.unexpected(&other, "with a legal move"),
        )),
    }
}
