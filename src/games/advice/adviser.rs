//! Keeps a person's game in an engine, and asks that for advice.

use super::notes::Notes;
use super::objection::Objection;
use crate::engine::host::Host;
use crate::engine::player::{BoardState, Party, SavedGame, Status};
use crate::engine::protocol::{Command, Go, MapOf, Reply, Setting};
use crate::engine::rules::{Cell, Salvo};
use crate::engine::strategy::Prior;
use crate::games::client::{Client, Fault};
use crate::games::engines::{PATIENCE, ServiceError, relay};

pub(crate) struct Adviser {
    engine: Client,
    /// As the engine has it.
    game: SavedGame,
    /// The game before each change, the latest last.
    earlier: Vec<SavedGame>,
    /// How many shots the person has said that their volleys have.
    pub shots: Option<usize>,
}

/// What there is to say of a position.
pub(crate) struct Advice {
    pub board: BoardState,
    /// The chance of a ship, by row and column.
    pub chances: Vec<Vec<f64>>,
    /// The best shot or volley. Empty once every ship has sunk.
    pub best: Vec<Cell>,
}

/// The inner error is the person's, and has changed nothing.
type Reception = Result<Result<(), Objection>, Fault>;

impl Adviser {
    pub fn new(
        host: &'static dyn Host,
        game: &SavedGame,
        prior: Prior,
    ) -> Result<Adviser, ServiceError> {
        let mut engine = Client::local(host, PATIENCE);
        engine.tell(&Command::Set(Setting::Prior(prior)))?;
        relay(&mut engine, &restore(game))?;
        Ok(Adviser {
            game: engine.save()?,
            engine,
            earlier: Vec::new(),
            shots: None,
        })
    }

    pub fn game(&self) -> &SavedGame {
        &self.game
    }

    pub fn notes(&self) -> Notes {
        Notes::of(&self.game)
    }

    pub fn advice(&mut self) -> Result<Advice, ServiceError> {
        let rules = self.game.rules;
        let (status, board) = self.engine.state(Party::Opponent)?;
        relay(&mut self.engine, &Command::HeatMap(MapOf::Fleet))?;
        let chances = self
            .engine
            .heat_rows(&rules)
            .ok_or(ServiceError::NoAnalysis)?;
        let mut best = Vec::new();
        if !matches!(status, Status::Over { .. }) {
            let unshot = rules.area() - board.misses.len() - board.hits.len() - board.doubt.len();
            let shots = self.volley_size().map(|shots| shots.min(unshot));
            // The same position gets the same advice.
            self.engine.tell(&Command::Set(Setting::Seed(Some(0))))?;
            let reply = self.engine.ask(&Command::Go(Go {
                shots,
                ..Go::default()
            }))?;
            best = reply.best_shots(&rules).ok_or(ServiceError::NoAnalysis)?;
        }
        Ok(Advice {
            board,
            chances,
            best,
        })
    }

    /// `None` for a full salvo. The engine does not see the person's own ships sink, so where
    /// those count, a volley is as large as the last.
    fn volley_size(&self) -> Option<usize> {
        let rules = self.game.rules;
        let last = self.game.results().last().map(|volley| volley.cells.len());
        let as_before = last.filter(|_| rules.salvo() == Salvo::Afloat);
        self.shots.or(as_before).filter(|_| rules.has_volleys())
    }

    /// Makes `notes` the position, if the engine takes all of them.
    pub fn enter(&mut self, notes: &Notes) -> Reception {
        for command in commands_from(&self.notes(), notes) {
            if let Reply::Refusal { code, message } = self.engine.ask(&command)? {
                let objection = match self.engine.why()? {
                    Some(why) => Objection::Results(why),
                    None => Objection::Refused(code, message),
                };
                self.engine.tell(&restore(&self.game))?;
                return Ok(Err(objection));
            }
        }
        let before = std::mem::replace(&mut self.game, self.engine.save()?);
        self.earlier.push(before);
        Ok(Ok(()))
    }

    /// Takes back the last change, or in a game that was resumed, the last result.
    pub fn undo(&mut self) -> Reception {
        let command = match self.earlier.pop() {
            Some(game) => restore(&game),
            None => Command::Undo(Some(Party::Engine)),
        };
        if let Reply::Refusal { .. } = self.engine.ask(&command)? {
            return Ok(Err(Objection::NothingToUndo));
        }
        self.game = self.engine.save()?;
        // The ship whose loss made the volleys smaller may not have sunk by then.
        self.shots = self
            .shots
            .filter(|_| self.game.rules.salvo() != Salvo::Afloat);
        Ok(Ok(()))
    }
}

fn restore(game: &SavedGame) -> Command {
    Command::Restore(Box::new(game.clone()))
}

/// Results that stay as they are need not be proved again.
fn commands_from(old: &Notes, new: &Notes) -> Vec<Command> {
    let mut commands = Vec::new();
    let mut kept = 0;
    if old.picture == new.picture {
        let pairs = old.volleys.iter().zip(&new.volleys);
        kept = pairs.take_while(|(old, new)| old == new).count();
        commands.resize(old.volleys.len() - kept, Command::Undo(Some(Party::Engine)));
    } else if new.picture.is_some() {
        commands.push(Command::Board(new.picture.clone()));
    } else {
        commands.push(Command::Position(Vec::new()));
    }
    let added = new.volleys[kept..].iter().cloned();
    commands.extend(added.map(Command::VolleyResult));
    commands
}
