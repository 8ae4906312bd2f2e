//! Asks an engine about a position. What it cannot say, Dreadfish does.

use super::engines::{insist, start_engine};
use crate::client::{Client, EngineSpec, Fault};
use crate::engine::{Report, Setting};
use crate::protocol::{Command, Go, Info, Reply};
use crate::rules::{Observations, Rules};
use crate::strategy::Candidate;
use crate::support::Failure;

/// The chances row by row, and the reply that says how they were found.
pub(crate) struct Heat {
    pub rows: Vec<Vec<f64>>,
    #[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "only the browser board shows it"))]
    pub precision: Reply,
}

pub(crate) struct Analyst {
    /// The chosen engine if it is another, then Dreadfish.
    engines: Vec<Client>,
}

impl Analyst {
    pub fn new(spec: &EngineSpec) -> Result<Analyst, Failure> {
        let specs = [spec, &EngineSpec::dreadfish()];
        let mut engines: Vec<Client> =
            specs.into_iter().map(|spec| start_engine(spec, None, None)).collect::<Result<_, _>>()?;
        engines.retain(|engine| engine.lists("position"));
        engines.dedup_by(|_, _| *spec == EngineSpec::dreadfish());
        Ok(Analyst { engines })
    }

    /// The first answer that an engine gives to `question` about `seen`.
    fn consult<T>(
        &mut self,
        seen: &Observations,
        question: impl Fn(&mut Client, &Rules) -> Result<Option<T>, Fault>,
    ) -> Result<T, Failure> {
        let results = seen.shots().iter().map(|shot| (shot.cell, Report::Answer(shot.answer))).collect();
        let (setup, mut refusal) = ([Command::NewGame(*seen.rules()), Command::Position(results)], None);
        self.engines.last_mut().map_or(Ok(()), |dreadfish| insist(dreadfish, &setup[0]))?;
        for engine in &mut self.engines {
            match setup
                .iter()
                .try_for_each(|command| engine.tell(command))
                .and_then(|()| question(engine, seen.rules()))
            {
                Ok(Some(answer)) => return Ok(answer),
                Ok(None) => {}
                Err(fault) if fault.kind == crate::client::FaultKind::Refusal => refusal = Some(fault),
                Err(fault) => return Err(Failure::other(fault)),
            }
        }
        Err(refusal.map_or_else(|| Failure::other("no engine could analyse the position"), Failure::other))
    }

    /// Whether some fleet gives these answers, as far as Dreadfish can tell.
    #[cfg(feature = "gui")]
    pub fn is_possible(&mut self, seen: &Observations) -> bool {
        let results = seen.shots().iter().map(|shot| (shot.cell, Report::Answer(shot.answer))).collect();
        let ask = |engine: &mut Client| {
            engine.tell(Command::NewGame(*seen.rules())).and_then(|()| engine.ask(Command::Position(results))).ok()
        };
        !matches!(self.engines.last_mut().and_then(ask), Some(Reply::Error { code, .. }) if code == "impossible")
    }

    pub fn heat(&mut self, seen: &Observations) -> Result<Heat, Failure> {
        self.consult(seen, |engine, rules| {
            let precision = if engine.lists("heatmap") { engine.ask(Command::HeatMap)? } else { return Ok(None) };
            let row = |info: &Info| if let Info::Row(_, chances) = info { Some(chances.clone()) } else { None };
            let rows: Vec<Vec<f64>> = engine.infos().iter().filter_map(row).collect();
            let whole = rows.len() == rules.rows() && rows.iter().all(|row| row.len() == rules.cols());
            Ok(whole.then_some(Heat { rows, precision }))
        })
    }

    /// Every unshot cell, best first.
    pub fn rank(&mut self, seen: &Observations) -> Result<Vec<Candidate>, Failure> {
        let go = Go { cells: seen.unshot().cells().collect(), ..Go::default() };
        self.consult(seen, |engine, _| {
            if !engine.has_option("Verbose") {
                return Ok(None);
            }
            // The same position should get the same advice.
            if engine.has_option("Seed") {
                engine.tell(Command::Set(Setting::Seed(Some(0))))?;
            }
            engine.tell(Command::SetVerbose(true))?;
            engine.ask(&go)?;
            let candidate = |info: &Info| match *info {
                Info::Candidate { cell, chance, left: Some(left) } if go.cells.contains(&cell) => {
                    Some(Candidate { cell, chance, left })
                }
                _ => None,
            };
            let ranked: Vec<Candidate> = engine.infos().iter().filter_map(candidate).collect();
            Ok(go.cells.iter().all(|&cell| ranked.iter().any(|shot| shot.cell == cell)).then_some(ranked))
        })
    }
}
