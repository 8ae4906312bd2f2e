//! Asks an engine about a position. What it cannot say, Dreadfish does.

use crate::engine::protocol::{Command, Go, Info, OptionName, Reply, Setting, Verb};
use crate::engine::rules::Observations;
use crate::engine::strategy::Candidate;
use crate::games::client::{Client, EngineSpec, Fault, Launcher};
use crate::games::engines::{ServiceError, offer, relay, start_engine};
use crate::games::forfeit::FaultKind;

/// An engine's heat map.
pub(crate) struct Heat {
    pub rows: Vec<Vec<f64>>,
    /// The reply that says how the chances were found.
    pub precision: Reply,
}

/// Asks an engine that has been given the position. `None` if it has no answer to this.
type Question<T> = fn(&mut Client, &Observations) -> Result<Option<T>, Fault>;

pub(crate) struct Analyst {
    /// Another engine, which is asked first.
    chosen: Option<Client>,
    dreadfish: Client,
}

impl Analyst {
    pub fn new(
        launcher: &'static dyn Launcher,
        spec: &EngineSpec,
    ) -> Result<Analyst, ServiceError> {
        let dreadfish = EngineSpec::dreadfish();
        let mut chosen = None;
        if *spec != dreadfish {
            let engine = start_engine(launcher, spec, None, None)?;
            chosen = engine.lists(Verb::Position).then_some(engine);
        }
        Ok(Analyst {
            chosen,
            dreadfish: start_engine(launcher, &dreadfish, None, None)?,
        })
    }

    /// Dreadfish's best shot.
    pub fn hint(
        launcher: &'static dyn Launcher,
        seen: &Observations,
    ) -> Result<Candidate, ServiceError> {
        let ranked = Analyst::new(launcher, &EngineSpec::dreadfish())?.rank(seen)?;
        ranked.first().copied().ok_or(ServiceError::NoAnalysis)
    }

    pub fn heat(&mut self, seen: &Observations) -> Result<Heat, ServiceError> {
        self.consult(seen, ask_for_heat)
    }

    /// Every unshot cell, best first.
    pub fn rank(&mut self, seen: &Observations) -> Result<Vec<Candidate>, ServiceError> {
        self.consult(seen, ask_for_ranking)
    }

    /// The first answer that an engine gives.
    fn consult<T>(
        &mut self,
        seen: &Observations,
        question: Question<T>,
    ) -> Result<T, ServiceError> {
        let new_game = Command::NewGame(*seen.rules());
        let results = seen
            .shots()
            .iter()
            .map(|shot| (shot.cell, shot.answer.into()));
        let position = Command::Position(results.collect());
        let ask = |engine: &mut Client| {
            engine.tell(&position)?;
            question(engine, seen)
        };

        // Rules that cannot be played are explained in Dreadfish's words.
        relay(&mut self.dreadfish, &new_game)?;
        if let Some(engine) = &mut self.chosen {
            match engine.tell(&new_game).and_then(|()| ask(engine)) {
                Ok(Some(answer)) => return Ok(answer),
                Ok(None) => {}
                Err(fault) if fault.kind() == FaultKind::Refusal => {}
                Err(fault) => return Err(fault.into()),
            }
        }
        ask(&mut self.dreadfish)?.ok_or(ServiceError::NoAnalysis)
    }
}

fn ask_for_heat(engine: &mut Client, seen: &Observations) -> Result<Option<Heat>, Fault> {
    if !engine.lists(Verb::HeatMap) {
        return Ok(None);
    }
    let precision = engine.ask(&Command::HeatMap)?;
    Ok(engine
        .heat_rows(seen.rules())
        .map(|rows| Heat { rows, precision }))
}

fn ask_for_ranking(
    engine: &mut Client,
    seen: &Observations,
) -> Result<Option<Vec<Candidate>>, Fault> {
    if !engine.has_option(OptionName::Verbose) {
        return Ok(None);
    }
    // The same position should get the same advice.
    offer(engine, Setting::Seed(Some(0)))?;
    offer(engine, Setting::Verbose(true))?;
    let unshot = seen.unshot();
    engine.ask(&Command::Go(Go {
        cells: unshot.cells().collect(),
        ..Go::default()
    }))?;

    let mut ranked = Vec::new();
    let mut unranked = unshot;
    for info in engine.infos() {
        if let Info::Candidate {
            cell,
            chance,
            left: Some(left),
        } = *info
            && unshot.contains(cell)
        {
            ranked.push(Candidate { cell, chance, left });
            unranked.remove(cell);
        }
    }
    Ok(unranked.is_empty().then_some(ranked))
}
