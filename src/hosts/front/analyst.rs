//! Asks an engine about a position. What it cannot say, Dreadfish does.

use super::engines::{insist, start_engine};
use crate::engine::player::GivenAnswer;
use crate::engine::protocol::Setting;
use crate::engine::protocol::{Command, Go, Info, Reply};
use crate::engine::rules::{Observations, Rules};
use crate::engine::strategy::Candidate;
use crate::hosts::client::{Client, EngineSpec, Fault, FaultKind};
use crate::hosts::support::Failure;

/// The chances row by row, and the reply that says how they were found.
pub(crate) struct Heat {
    pub rows: Vec<Vec<f64>>,
    #[cfg_attr(
        not(feature = "gui"),
        expect(dead_code, reason = "only the browser board shows it")
    )]
    pub precision: Reply,
}

pub(crate) struct Analyst {
    /// Another engine, which is asked first.
    chosen: Option<Client>,
    dreadfish: Client,
}

impl Analyst {
    pub fn new(spec: &EngineSpec) -> Result<Analyst, Failure> {
        let dreadfish = EngineSpec::dreadfish();
        let chosen = (*spec != dreadfish)
            .then(|| start_engine(spec, None, None))
            .transpose()?;
        let chosen = chosen.filter(|engine| engine.lists("position"));
        Ok(Analyst {
            chosen,
            dreadfish: start_engine(&dreadfish, None, None)?,
        })
    }

    /// The first answer that an engine gives to `question` about `seen`.
    fn consult<T>(
        &mut self,
        seen: &Observations,
        question: impl Fn(&mut Client, &Rules) -> Result<Option<T>, Fault>,
    ) -> Result<T, Failure> {
        let ask = |engine: &mut Client| {
            engine
                .tell(position(seen))
                .and_then(|()| question(engine, seen.rules()))
        };
        let new_game = Command::NewGame(*seen.rules());
        // Rules that cannot be played are explained in Dreadfish's words.
        insist(&mut self.dreadfish, &new_game)?;
        match self
            .chosen
            .as_mut()
            .map(|engine| engine.tell(&new_game).and_then(|()| ask(engine)))
        {
            Some(Ok(Some(answer))) => return Ok(answer),
            Some(Err(fault)) if fault.kind != FaultKind::Refusal => {
                return Err(Failure::other(fault));
            }
            _ => {}
        }
        let answer = ask(&mut self.dreadfish).map_err(Failure::other)?;
        answer.ok_or_else(|| Failure::other("no engine could analyse the position"))
    }

    /// Whether some fleet gives these answers, as far as Dreadfish can tell.
    #[cfg(feature = "gui")]
    pub fn is_possible(&mut self, seen: &Observations) -> bool {
        let engine = &mut self.dreadfish;
        let reply = engine
            .tell(Command::NewGame(*seen.rules()))
            .and_then(|()| engine.ask(position(seen)));
        !matches!(reply, Ok(Reply::Refusal { code, .. }) if code == Some(crate::engine::player::ErrorCode::Impossible))
    }

    pub fn heat(&mut self, seen: &Observations) -> Result<Heat, Failure> {
        self.consult(seen, |engine, rules| {
            let precision = if engine.lists("heatmap") {
                engine.ask(Command::HeatMap)?
            } else {
                return Ok(None);
            };
            let row = |info: &Info| {
                if let Info::Row(_, chances) = info {
                    Some(chances.clone())
                } else {
                    None
                }
            };
            let rows: Vec<Vec<f64>> = engine.infos().iter().filter_map(row).collect();
            let whole =
                rows.len() == rules.rows() && rows.iter().all(|row| row.len() == rules.cols());
            Ok(whole.then_some(Heat { rows, precision }))
        })
    }

    /// Every unshot cell, best first.
    pub fn rank(&mut self, seen: &Observations) -> Result<Vec<Candidate>, Failure> {
        let go = Go {
            cells: seen.unshot().cells().collect(),
            ..Go::default()
        };
        self.consult(seen, |engine, _| {
            if !engine.has_option("Verbose") {
                return Ok(None);
            }
            // The same position should get the same advice.
            if engine.has_option("Seed") {
                engine.tell(Command::Set(Setting::Seed(Some(0))))?;
            }
            engine.tell(Command::Set(Setting::Verbose(true)))?;
            engine.ask(&go)?;
            let candidate = |info: &Info| match *info {
                Info::Candidate {
                    cell,
                    chance,
                    left: Some(left),
                } if go.cells.contains(&cell) => Some(Candidate { cell, chance, left }),
                _ => None,
            };
            let ranked: Vec<Candidate> = engine.infos().iter().filter_map(candidate).collect();
            Ok(go
                .cells
                .iter()
                .all(|&cell| ranked.iter().any(|shot| shot.cell == cell))
                .then_some(ranked))
        })
    }
}

fn position(seen: &Observations) -> Command {
    Command::Position(
        seen.shots()
            .iter()
            .map(|shot| (shot.cell, GivenAnswer::Whole(shot.answer)))
            .collect(),
    )
}
