//! Carries out commands: an engine, the game that it is playing, and how replies are written.

use super::battleship::{self, Watcher};
use super::command::Command;
use super::error::CommandError;
use super::help;
use super::lines::{Line, single_line};
use super::options::OutputOptions;
use super::parse::ParseError;
use super::parse::cells::notation_in;
use super::reply::{Info, Reply, Response};
use super::tictactoe::{self, TicTacToeError};
use super::write::Worded;
use crate::engine::host::Host;
use crate::engine::player::{Engine, Error};
use crate::engine::rules::{Notation, Preset};
use crate::engine::text::Named;
use crate::engine::tictactoe::TicTacToe;

const PROTOCOL_VERSION: u32 = 1;

/// An engine behind the line protocol: it takes a line and returns lines. It starts no thread,
/// unless the option `Threads` asks for more.
///
/// ```
/// let mut session = dreadfish::Session::new();
/// assert_eq!(session.send("newgame size 1x3 fleet 2"), ["ok"]);
/// assert_eq!(session.send("go"), ["bestshot 0 1"]);
/// assert_eq!(
///     session.send("heatmap"),
///     ["info row 0 0.500000 1.000000 0.500000", "heatmap exact layouts 2"]
/// );
/// ```
#[derive(Clone, Debug)]
pub struct Session {
    engine: Engine,
    /// The game of tic-tac-toe, if one is on. The moves then belong to it, and not to Battleship.
    tictactoe: Option<TicTacToe>,
    output: OutputOptions,
    /// The engine's refusal of the last command other than `why`, if it made one.
    refusal: Option<Error>,
}

/// A line, and what it was read as.
pub(crate) struct ReadLine {
    text: String,
    pub command: Result<Command, CommandError>,
}

impl ReadLine {
    pub fn is_infinite(&self) -> bool {
        matches!(&self.command, Ok(Command::Go(go)) if go.is_infinite())
    }
}

impl Session {
    pub(crate) fn on(host: &'static dyn Host) -> Session {
        Session {
            engine: Engine::on(host),
            tictactoe: None,
            output: OutputOptions::default(),
            refusal: None,
        }
    }

    /// The lines that answer `line`, the final one last, without their line ends. A blank line or
    /// a comment gets none. Nothing could end `go infinite` here, so that is refused.
    pub fn send(&mut self, line: &str) -> Vec<String> {
        self.send_watched(line, None, &|_| ())
    }

    /// As [`send`](Session::send), but `print` is given each `info progress` line as it comes, and
    /// a search ends as soon as `stop` returns true, as it then has to go on doing. With a `stop`,
    /// `go infinite` is taken, and also ends when it has nothing left to do.
    pub fn send_watched(
        &mut self,
        line: &str,
        stop: Option<&(dyn Fn() -> bool + Sync)>,
        print: &(dyn Fn(&str) + Sync),
    ) -> Vec<String> {
        let Some(line) = single_line(line) else {
            return Vec::new();
        };
        let mut line = self.read(line);
        if stop.is_none() && line.is_infinite() {
            line.command = Err(CommandError::Unstoppable);
        }
        let stop = stop.unwrap_or(Watcher::NONE.stop);
        let response = self.respond(line, Watcher { stop, print });
        self.write(&response).lines().map(str::to_owned).collect()
    }

    /// The engine, for whatever is easier in types than in lines.
    pub fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    pub(crate) fn read(&self, line: Line) -> ReadLine {
        match line {
            Ok(text) => ReadLine {
                command: text.parse().map_err(|error| self.in_this_game(error)),
                text,
            },
            Err(error) => ReadLine {
                text: String::new(),
                command: Err(error.into()),
            },
        }
    }

    fn in_this_game(&self, error: ParseError) -> CommandError {
        match error {
            ParseError::OffBoard(_) if self.tictactoe.is_some() => {
                TicTacToeError::BeyondEveryBoard(error).into()
            }
            _ => error.under(self.engine.rules()),
        }
    }

    /// Whether `line` may have the watcher print.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn reports_progress(&self, line: &ReadLine) -> bool {
        matches!(&line.command, Ok(Command::Go(go)) if self.output.reports_progress_of(go.limit))
    }

    /// Carries out what [`read`](Session::read) gave, or refuses it.
    pub(crate) fn respond(&mut self, line: ReadLine, watcher: Watcher) -> Response {
        if !matches!(line.command, Ok(Command::Why)) {
            self.refusal = None;
        }
        let outcome = line
            .command
            .and_then(|command| self.execute(command, watcher));
        outcome.unwrap_or_else(|error| self.refuse(error, &line.text))
    }

    /// The refusal of `line`. The message names cells as `line` does, unless board names were asked
    /// for everywhere.
    fn refuse(&mut self, error: CommandError, line: &str) -> Response {
        let notation = match self.output.notation {
            Notation::Letters => Notation::Letters,
            Notation::Numbers => notation_in(line).unwrap_or_default(),
        };
        let code = error.code();
        let message = notation.show(&error);
        if let CommandError::Engine(error) = error {
            self.refusal = Some(error);
        }
        Reply::refusal(code, message).into()
    }

    /// The lines of `response`, each with its line end.
    pub(crate) fn write(&self, response: &Response) -> String {
        self.output
            .notation
            .show(response.under(self.engine.rules()))
    }

    /// Carries out the commands that mean the same in every game, and hands on the others.
    fn execute(&mut self, command: Command, watcher: Watcher) -> Result<Response, CommandError> {
        let engine = &mut self.engine;
        match command {
            Command::Ubi => return Ok(Reply::UbiOk(PROTOCOL_VERSION).after(help::handshake())),
            Command::IsReady => return Ok(Reply::ReadyOk.into()),
            Command::Quit => return Ok(Reply::Bye.into()),
            Command::Help => return Ok(Reply::OK.after(help::help())),
            Command::Why => return Ok(self.why()),
            Command::Presets => {
                let infos = Preset::ALL
                    .iter()
                    .flat_map(|&preset| [Info::Preset(preset), Info::Title(preset)]);
                return Ok(Reply::OK.after(infos));
            }
            Command::Stop => {}
            Command::Set(setting) => setting.apply(engine, &mut self.output)?,
            Command::NewGame(rules) => {
                engine.new_game(rules)?;
                self.tictactoe = None;
            }
            Command::Restore(saved) => {
                engine.restore(&saved)?;
                self.tictactoe = None;
            }
            Command::NewTicTacToe => {
                // The game of Battleship ends, and goes into its opponent's profile.
                engine.new_game(*engine.rules())?;
                self.tictactoe = Some(TicTacToe::default());
            }
            Command::Opponent(name) => engine.select_opponent(Some(&name))?,
            Command::ProfileOff => engine.select_opponent(None)?,
            Command::ProfileSave(path) => engine.save_profile(path)?,
            Command::ProfileLoad(path) => engine.load_profile(path)?,
            command => {
                return match &mut self.tictactoe {
                    Some(game) => Ok(tictactoe::execute(game, engine, command)?),
                    None => battleship::execute(engine, command, self.output, watcher),
                };
            }
        }
        Ok(Reply::OK.into())
    }

    fn why(&self) -> Response {
        let mut explanation = self.refusal.as_ref().and_then(Error::explain);
        let choices = explanation
            .as_mut()
            .map(|why| std::mem::take(&mut why.choices));
        Reply::Why(explanation).after(choices.into_iter().flatten().map(Info::Choice))
    }
}
