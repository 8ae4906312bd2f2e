//! Carries out commands: an engine, the game that it is playing, and how replies are written.

use super::command::{Command, Go, listed};
use super::error::CommandError;
use super::lines::Line;
use super::options::OutputOptions;
use super::parse::ParseError;
use super::reply::{Info, Reply, Response};
use super::tictactoe::{self, TicTacToeError};
use super::{help, profile_file, show};
use crate::engine::host::Host;
use crate::engine::player::{Engine, Error, ShotRequest};
use crate::engine::rules::{Cell, Symbol};
use crate::engine::solver::Interrupt;
use crate::engine::strategy::{Precision, TOP_LEVEL};
use crate::engine::tictactoe::TicTacToe;

const PROTOCOL_VERSION: u32 = 1;

pub(crate) struct Session {
    host: &'static dyn Host,
    engine: Engine,
    /// While there is one, the moves are its and not Battleship's.
    tictactoe: Option<TicTacToe>,
    output: OutputOptions,
}

impl Session {
    pub fn new(host: &'static dyn Host) -> Session {
        Session {
            host,
            engine: Engine::on(host),
            tictactoe: None,
            output: OutputOptions::default(),
        }
    }

    pub fn read(&self, line: Line) -> Result<Command, CommandError> {
        line?.parse().map_err(|error| match error {
            ParseError::OffBoard(_) if self.tictactoe.is_some() => {
                TicTacToeError::BeyondEveryBoard(error).into()
            }
            _ => error.under(self.engine.rules()),
        })
    }

    /// Carries out what [`read`](Session::read) gave, or refuses it.
    pub fn respond(&mut self, command: Result<Command, CommandError>, stop: Interrupt) -> Response {
        let outcome = command.and_then(|command| self.execute(command, stop));
        outcome.unwrap_or_else(|error| {
            let code = Some(error.code());
            let message = self.output.notation.show(error);
            Reply::Refusal { code, message }.into()
        })
    }

    /// The lines of `response`, each with its line end.
    pub fn write(&self, response: &Response) -> String {
        self.output.notation.show(response)
    }

    /// The commands that mean the same in every game.
    fn execute(&mut self, command: Command, stop: Interrupt) -> Result<Response, CommandError> {
        match command {
            Command::Ubi => return Ok(Reply::UbiOk(PROTOCOL_VERSION).after(help::handshake())),
            Command::IsReady => return Ok(Reply::ReadyOk.into()),
            Command::Quit => return Ok(Reply::Bye.into()),
            Command::Help => return Ok(Reply::OK.after(help::help())),
            Command::Stop => {}
            Command::Set(setting) => setting.apply(&mut self.engine, &mut self.output),
            Command::NewGame(rules) => {
                self.engine.new_game(rules)?;
                self.tictactoe = None;
            }
            Command::NewTicTacToe => {
                // The game of Battleship ends, and goes into its opponent's profile.
                self.engine.new_game(*self.engine.rules())?;
                self.tictactoe = Some(TicTacToe::default());
            }
            Command::Opponent(name) => self.engine.select_opponent(Some(&name))?,
            Command::ProfileOff => self.engine.select_opponent(None)?,
            Command::ProfileSave(path) => {
                let (name, profile) = self.engine.export_profile()?;
                profile_file::save(self.host, &path, name, &profile)?;
            }
            Command::ProfileLoad(path) => {
                let (name, profile) = profile_file::load(self.host, &path)?;
                self.engine.import_profile(&name, profile)?;
            }
            command => {
                return match &mut self.tictactoe {
                    Some(game) => Ok(tictactoe::execute(game, &mut self.engine, command)?),
                    None => self.battleship(command, stop),
                };
            }
        }
        Ok(Reply::OK.into())
    }

    fn battleship(&mut self, command: Command, stop: Interrupt) -> Result<Response, CommandError> {
        let engine = &mut self.engine;
        match command {
            Command::Fire(cells) => return Ok(self.fire(&cells)?.into()),
            Command::Go(go) => return Ok(self.go(&go, stop)?),
            Command::HeatMap => return Ok(self.heat_map()?),
            Command::Rules => return Ok(Reply::Rules(*engine.rules()).into()),
            Command::Fleet => return Ok(Reply::Fleet(engine.fleet().to_vec()).into()),
            Command::History => return Ok(self.history()),
            Command::Board(None) => return Ok(self.board()),
            Command::Board(Some(picture)) => engine.set_picture(&picture)?,
            Command::Show => return Ok(Reply::OK.after(show::boards(engine, self.output.notation))),
            Command::Result(cell, given) => engine.record_given(cell, given)?,
            Command::VolleyResult(volley) => engine.record_given_volley(volley)?,
            Command::VolleyPosition(volleys) => engine.set_volleys(&volleys)?,
            Command::Place(ships) if ships.is_empty() => engine.place()?,
            Command::Place(ships) => engine.place_ships(&ships)?,
            Command::PlaceClear => engine.clear_ships()?,
            Command::Position(results) => engine.set_position(&results)?,
            Command::Undo(kind) => engine.undo(kind)?,
            Command::Reveal(ships) => engine.reveal(&ships)?,
            other => return Err(CommandError::NotAMove(Box::new(other))),
        }
        Ok(Reply::OK.into())
    }

    fn fire(&mut self, cells: &[Cell]) -> Result<Reply, Error> {
        let answers = self.engine.fire_volley(cells)?;
        if self.engine.rules().has_volleys() {
            Ok(Reply::Volley(answers))
        } else {
            Ok(Reply::Answer(answers[0]))
        }
    }

    fn go(&mut self, go: &Go, stop: Interrupt) -> Result<Response, Error> {
        let advice = self.engine.go(&ShotRequest {
            limit: go.limit,
            shots: go.shots,
            cells: &go.cells,
            with_candidates: self.output.verbose,
            stop,
        })?;
        // The estimate is of level 9's play, so other levels do not state it.
        let states_left = self.engine.options().level == TOP_LEVEL;
        let infos = advice.candidates.iter().map(|candidate| Info::Candidate {
            cell: candidate.cell,
            chance: candidate.chance,
            left: states_left.then_some(candidate.left),
        });
        let reply = match advice.cells[..] {
            [cell] => Reply::BestShot(cell, None),
            _ => Reply::BestVolley(advice.cells.clone()),
        };
        Ok(reply.after(infos))
    }

    fn board(&mut self) -> Response {
        let picture = self.engine.picture();
        let in_doubt = self.engine.seen().in_doubt();
        let undrawn = in_doubt.filter(|cell| picture.at(cell) == Symbol::Unshot);
        let cells = undrawn.cells().map(|cell| self.output.notation.show(cell));
        let note = (!undrawn.is_empty()).then(|| Info::Text(listed("doubt", cells)));
        Reply::Board(picture).after(note)
    }

    fn history(&self) -> Response {
        let picture = self.engine.seen().picture();
        let start = picture.map(|picture| Info::Text(Reply::Board(picture.clone()).to_string()));
        let reply = if self.engine.rules().has_volleys() {
            Reply::VolleyHistory(self.engine.seen().shot_list().volleys().collect())
        } else {
            Reply::History(self.engine.history().to_vec())
        };
        reply.after(start)
    }

    fn heat_map(&mut self) -> Result<Response, Error> {
        let map = self.engine.heat_map()?;
        let reply = match map.precision() {
            Precision::Exact { layouts } => Reply::ExactHeatMap {
                layouts: layouts.to_string(),
            },
            Precision::Sampled { samples, error } => Reply::SampledHeatMap { samples, error },
        };
        let rows = map.rows().enumerate();
        Ok(reply.after(rows.map(|(row, chances)| Info::Row(row, chances.to_vec()))))
    }
}
