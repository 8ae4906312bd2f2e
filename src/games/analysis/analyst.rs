//! Asks an engine about a position. What it cannot say, Dreadfish does.

use crate::engine::player::Limit;
use crate::engine::protocol::{Command, Info, MapOf, OptionName, Reply, Setting, Verb};
use crate::engine::rules::Observations;
use crate::engine::strategy::{Basis, Candidate, Prior};
use crate::games::client::{Client, EngineSpec, Fault, Launcher};
use crate::games::engines::{ServiceError, offer, relay, start_engine};
use crate::games::forfeit::FaultKind;

/// An engine's heat map.
pub(crate) struct Heat {
    pub rows: Vec<Vec<f64>>,
    /// The reply that says how the chances were found.
    pub precision: Reply,
}

pub(crate) struct Analyst {
    /// Another engine, which is asked first.
    chosen: Option<Client>,
    /// Whether that one has the option, and was not given a value for it.
    may_set_prior: bool,
    dreadfish: Client,
    /// The position that Dreadfish has.
    entered: Option<Observations>,
    prior: Prior,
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
            chosen = engine.abilities.lists(Verb::Position).then_some(engine);
        }
        let has_prior = |engine: &Client| engine.abilities.has_option(OptionName::Prior);
        Ok(Analyst {
            may_set_prior: chosen.as_ref().is_some_and(has_prior)
                && spec.option(OptionName::Prior).is_none(),
            chosen,
            dreadfish: start_engine(launcher, &dreadfish, None, None)?,
            entered: None,
            prior: Prior::Uniform,
        })
    }

    /// Supposes from now on that the fleet was placed with those habits.
    pub fn assume(&mut self, prior: Prior) -> Result<(), Fault> {
        if prior == self.prior {
            return Ok(());
        }
        let setting = Command::Set(Setting::Prior(prior));
        self.dreadfish.tell(&setting)?;
        if let Some(engine) = &mut self.chosen
            && self.may_set_prior
        {
            // Another engine may not know the value, and is free to refuse it.
            engine.ask(&setting)?;
        }
        self.prior = prior;
        Ok(())
    }

    /// Dreadfish's best move of so many `shots`.
    pub fn hint(
        launcher: &'static dyn Launcher,
        seen: &Observations,
        shots: usize,
    ) -> Result<Vec<Candidate>, ServiceError> {
        let mut ranked = Analyst::new(launcher, &EngineSpec::dreadfish())?.rank(seen, shots)?;
        ranked.truncate(shots);
        Ok(ranked)
    }

    pub fn heat(&mut self, seen: &Observations) -> Result<Heat, ServiceError> {
        self.consult(seen, |engine| ask_for_heat(engine, seen))
    }

    /// Every unshot cell: those of the best move of so many `shots`, then from better to worse.
    pub fn rank(
        &mut self,
        seen: &Observations,
        shots: usize,
    ) -> Result<Vec<Candidate>, ServiceError> {
        self.consult(seen, |engine| ask_for_ranking(engine, seen, shots))
    }

    /// The first answer that an engine gives to the `question`, once it has the position.
    fn consult<T>(
        &mut self,
        seen: &Observations,
        question: impl Fn(&mut Client) -> Result<Option<T>, Fault>,
    ) -> Result<T, ServiceError> {
        // Rules that cannot be played are explained in Dreadfish's words.
        self.enter(seen)?;
        if let Some(engine) = &mut self.chosen {
            let mut ask = || {
                engine.tell(&Command::NewGame(*seen.rules()))?;
                tell_position(engine, seen)?;
                question(engine)
            };
            match ask() {
                Ok(Some(answer)) => return Ok(answer),
                Ok(None) => {}
                Err(fault) if fault.kind() == FaultKind::Refusal => {}
                Err(fault) => return Err(fault.into()),
            }
        }
        question(&mut self.dreadfish)?.ok_or(ServiceError::NoAnalysis)
    }

    /// A review goes through a game move by move, and then only the new results are sent.
    fn enter(&mut self, seen: &Observations) -> Result<(), ServiceError> {
        let rules = seen.rules();
        let volleys = || seen.shot_list().volleys();
        let leads_here = |entered: &Observations| {
            let earlier = entered.shot_list().volleys();
            entered.rules() == rules
                && entered.picture() == seen.picture()
                && volleys().take(earlier.len()).eq(earlier)
        };
        match self.entered.take().filter(leads_here) {
            Some(entered) => {
                for volley in volleys().skip(entered.shot_list().volleys().len()) {
                    self.dreadfish.tell(&Command::result(rules, &volley))?;
                }
            }
            None => {
                relay(&mut self.dreadfish, &Command::NewGame(*rules))?;
                tell_position(&mut self.dreadfish, seen)?;
            }
        }
        self.entered = Some(seen.clone());
        Ok(())
    }
}

fn tell_position(engine: &mut Client, seen: &Observations) -> Result<(), Fault> {
    let rules = seen.rules();
    let Some(picture) = seen.picture() else {
        return engine.tell(&Command::position(rules, seen.shot_list()));
    };
    engine.tell(&Command::Board(Some(picture.clone())))?;
    for volley in seen.shot_list().volleys() {
        engine.tell(&Command::result(rules, &volley))?;
    }
    Ok(())
}

fn ask_for_heat(engine: &mut Client, seen: &Observations) -> Result<Option<Heat>, Fault> {
    if !engine.abilities.lists(Verb::HeatMap) {
        return Ok(None);
    }
    let precision = engine.ask(&Command::HeatMap(MapOf::Fleet))?;
    Ok(engine
        .heat_rows(seen.rules())
        .map(|rows| Heat { rows, precision }))
}

fn ask_for_ranking(
    engine: &mut Client,
    seen: &Observations,
    shots: usize,
) -> Result<Option<Vec<Candidate>>, Fault> {
    if !engine.abilities.has_option(OptionName::Verbose) {
        return Ok(None);
    }
    // The same position should get the same advice.
    offer(engine, Setting::Seed(Some(0)))?;
    offer(engine, Setting::Verbose(true))?;
    let unshot = seen.unshot();
    let cells = unshot.cells().collect();
    engine.ask(&Command::go(seen.rules(), Limit::Default, shots, cells))?;

    let mut ranked = Vec::new();
    let mut unranked = unshot;
    for info in engine.infos() {
        if let Info::Candidate {
            cell,
            chance,
            left: Some(left),
            basis,
        } = *info
            && unshot.contains(cell)
        {
            ranked.push(Candidate {
                cell,
                chance,
                left,
                basis: basis.unwrap_or(Basis::Fitted),
            });
            unranked.remove(cell);
        }
    }
    Ok(unranked.is_empty().then_some(ranked))
}
