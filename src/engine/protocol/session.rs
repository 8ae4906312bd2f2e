//! Carries out commands: an engine, the game that it is playing, and how replies are written.

use std::io::{self, Write};

use super::lines::Line;
use super::{Command, Go, Info, Reply, help, parse, profile_file, show};
use crate::engine::player::{Engine, Error, ErrorCode, ShotRequest};
use crate::engine::solver::Interrupt;
use crate::engine::strategy::{Precision, TOP_LEVEL};
use crate::engine::tictactoe::{MoveError, TicTacToe};

const OK: Reply = Reply::Ok(None);

#[derive(Default)]
pub(crate) struct Session {
    engine: Engine,
    tictactoe: Option<TicTacToe>,
    letters: bool,
    verbose: bool,
}

impl Session {
    pub fn read(&self, line: Line) -> Result<Command, Error> {
        parse::command(&line?).map_err(|fault| match fault {
            parse::Fault::OffBoard(cell) if self.tictactoe.is_some() => {
                Error::new(ErrorCode::Range, format!("{cell} {}", MoveError::OffBoard))
            }
            fault => fault.under(self.engine.rules()),
        })
    }

    pub fn respond(
        &mut self,
        command: Result<Command, Error>,
        stop: Interrupt,
    ) -> (Vec<Info>, Reply) {
        let mut infos = Vec::new();
        let reply = command
            .and_then(|command| self.execute(command, stop, &mut infos))
            .unwrap_or_else(|error| Reply::Error {
                code: error.code().to_string(),
                message: if self.letters {
                    error.lettered()
                } else {
                    error.to_string()
                },
            });
        (infos, reply)
    }

    pub fn write(&self, infos: &[Info], reply: &Reply, output: &mut impl Write) -> io::Result<()> {
        let mut lines = infos
            .iter()
            .map(|info| info as &dyn std::fmt::Display)
            .chain([reply as _]);
        lines.try_for_each(|line| {
            if self.letters {
                writeln!(output, "{line:#}")
            } else {
                writeln!(output, "{line}")
            }
        })
    }

    /// The commands that mean the same in every game.
    fn execute(
        &mut self,
        command: Command,
        stop: Interrupt,
        infos: &mut Vec<Info>,
    ) -> Result<Reply, Error> {
        match command {
            Command::Ubi => {
                *infos = help::handshake();
                return Ok(Reply::UbiOk(1));
            }
            Command::IsReady => return Ok(Reply::ReadyOk),
            Command::Quit => return Ok(Reply::Bye),
            Command::Stop => {}
            Command::Help => *infos = help::help(),
            Command::Set(setting) => self.engine.set(setting),
            Command::SetLetters(letters) => self.letters = letters,
            Command::SetVerbose(verbose) => self.verbose = verbose,
            Command::NewGame(rules) => self
                .engine
                .new_game(rules)
                .map(|()| self.tictactoe = None)?,
            Command::NewTicTacToe => self
                .engine
                .new_game(*self.engine.rules())
                .map(|()| self.tictactoe = Some(TicTacToe::default()))?,
            Command::Opponent(name) => self.engine.select_opponent(Some(&name))?,
            Command::ProfileOff => self.engine.select_opponent(None)?,
            Command::ProfileSave(path) => self
                .engine
                .export_profile()
                .and_then(|(name, profile)| profile_file::save(&path, name, &profile))?,
            Command::ProfileLoad(path) => profile_file::load(&path)
                .and_then(|(name, profile)| self.engine.import_profile(&name, profile))?,
            command => {
                return match &mut self.tictactoe {
                    Some(game) => {
                        super::three_in_a_row::execute(game, &mut self.engine, command, infos)
                    }
                    None => self.battleship(command, stop, infos),
                };
            }
        }
        Ok(OK)
    }

    fn battleship(
        &mut self,
        command: Command,
        stop: Interrupt,
        infos: &mut Vec<Info>,
    ) -> Result<Reply, Error> {
        let engine = &mut self.engine;
        match command {
            Command::Fire(cell) => return engine.fire(cell).map(Reply::Answer),
            Command::Go(go) => return self.go(&go, stop, infos),
            Command::HeatMap => return self.heat_map(infos),
            Command::Rules => return Ok(Reply::Rules(*engine.rules())),
            Command::Fleet => return Ok(Reply::Fleet(engine.fleet().to_vec())),
            Command::History => return Ok(Reply::History(engine.history().to_vec())),
            Command::Result(cell, report) => engine.report(cell, report)?,
            Command::Place(ships) if ships.is_empty() => engine.place()?,
            Command::Place(ships) => engine.place_ships(&ships)?,
            Command::PlaceClear => engine.clear_ships()?,
            Command::Position(results) => engine.set_position(&results)?,
            Command::Undo(kind) => engine.undo(kind)?,
            Command::Reveal(ships) => engine.reveal(&ships)?,
            Command::Show => *infos = show::boards(engine, self.letters),
            other => {
                return Err(Error::new(
                    ErrorCode::State,
                    format!("{other} is not a move in Battleship"),
                ));
            }
        }
        Ok(OK)
    }

    fn go(&mut self, go: &Go, stop: Interrupt, infos: &mut Vec<Info>) -> Result<Reply, Error> {
        let crate::engine::player::Advice { best, candidates } = self.engine.go(&ShotRequest {
            limit: go.limit,
            cells: &go.cells,
            with_candidates: self.verbose,
            stop,
        })?;
        // The estimate is of level 9's play, so other levels do not state it.
        let estimates = self.engine.level() == TOP_LEVEL;
        infos.extend(candidates.iter().map(|shot| Info::Candidate {
            cell: shot.cell,
            chance: shot.chance,
            left: estimates.then_some(shot.left),
        }));
        Ok(Reply::BestShot(best, None))
    }

    fn heat_map(&mut self, infos: &mut Vec<Info>) -> Result<Reply, Error> {
        let map = self.engine.heat_map()?;
        infos.extend(
            map.rows()
                .enumerate()
                .map(|(row, chances)| Info::Row(row, chances.to_vec())),
        );
        Ok(match map.precision() {
            Precision::Exact { layouts } => Reply::ExactHeatMap {
                layouts: layouts.to_string(),
            },
            Precision::Sampled { samples, error } => Reply::SampledHeatMap { samples, error },
        })
    }
}
