//! Asks an engine other than Dreadfish about a position, through the protocol.

use super::odds::Heat;
use super::position::Position;
use crate::engine::player::Limit;
use crate::engine::protocol::{Command, Go, Info, MapOf, OptionName, Reply, Setting, Verb, Worded};
use crate::engine::rules::Observations;
use crate::engine::strategy::{Basis, Candidate, Prior};
use crate::games::client::{Client, EngineSpec, Fault, Launcher};
use crate::games::engines::{ServiceError, offer, start_engine};
use crate::games::forfeit::FaultKind;

/// An engine other than Dreadfish. Each question gives `None` if the engine lacks a command for
/// that question, or refuses a command.
pub(super) struct OutsideEngine {
    client: Client,
    /// Whether the engine has the option `Prior`, and its spec gives no value for it.
    may_set_prior: bool,
}

impl OutsideEngine {
    /// `None` if the engine cannot be given a position.
    pub fn start(
        launcher: &'static dyn Launcher,
        spec: &EngineSpec,
    ) -> Result<Option<OutsideEngine>, ServiceError> {
        let client = start_engine(launcher, spec, None, None)?;
        let may_set_prior = client.abilities.has_option(OptionName::Prior)
            && spec.option(OptionName::Prior).is_none();
        if !client.abilities.lists(Verb::Position) {
            return Ok(None);
        }
        let mut engine = OutsideEngine {
            client,
            may_set_prior,
        };
        engine.assume(Prior::Uniform)?;
        Ok(Some(engine))
    }

    pub fn assume(&mut self, prior: Prior) -> Result<(), Fault> {
        if self.may_set_prior {
            // The engine may not know the value, and is free to refuse it.
            self.client.ask(&Command::Set(Setting::Prior(prior)))?;
        }
        Ok(())
    }

    pub fn heat(&mut self, seen: &Observations, of: MapOf) -> Result<Option<Heat>, Fault> {
        if !self.client.abilities.lists(Verb::HeatMap) || !self.takes(seen, &[])? {
            return Ok(None);
        }
        let (layouts, error) = match self.client.ask(&Command::HeatMap(of))? {
            Reply::ExactHeatMap { layouts } => (Some(layouts), None),
            Reply::SampledHeatMap { error, .. } => (None, Some(error)),
            _ => return Ok(None),
        };
        let rows = self.client.heat_rows(seen.rules());
        Ok(rows.map(|rows| Heat {
            rows,
            layouts,
            error,
        }))
    }

    pub fn rank(
        &mut self,
        seen: &Observations,
        shots: usize,
    ) -> Result<Option<Vec<Candidate>>, Fault> {
        // The same position should get the same advice.
        let settings = [Setting::Seed(Some(0)), Setting::Verbose(true)];
        if !self.client.abilities.has_option(OptionName::Verbose) || !self.takes(seen, &settings)? {
            return Ok(None);
        }
        let mut unranked = seen.unshot();
        self.client.ask(&Command::Go(Go {
            cells: unranked.cells().collect(),
            ..Go::for_a_move(shots, Limit::Default, seen.rules())
        }))?;
        let mut ranked = Vec::new();
        for info in self.client.infos() {
            if let Info::Candidate {
                cell,
                chance,
                left: Some(left),
                basis,
            } = *info
                && unranked.contains(cell)
            {
                let basis = basis.unwrap_or(Basis::Fitted);
                ranked.push(Candidate {
                    cell,
                    chance,
                    left,
                    basis,
                });
                unranked.remove(cell);
            }
        }
        Ok(unranked.is_empty().then_some(ranked))
    }

    /// Whether the engine accepts the position, and each of the `settings` that it has an option
    /// for.
    fn takes(&mut self, seen: &Observations, settings: &[Setting]) -> Result<bool, Fault> {
        let Position {
            rules,
            picture,
            volleys,
            ..
        } = seen.into();
        let mut commands = vec![Command::NewGame(rules)];
        if picture.is_some() {
            commands.push(Command::Board(picture));
            commands.extend(volleys.into_iter().map(Command::Result));
        } else {
            commands.push(Command::Position(volleys));
        }
        let mut tell_all = || -> Result<(), Fault> {
            for command in &commands {
                self.client.tell(&command.under(&rules))?;
            }
            settings
                .iter()
                .try_for_each(|&setting| offer(&mut self.client, setting))
        };
        match tell_all() {
            Err(fault) if fault.kind() == FaultKind::Refusal => Ok(false),
            outcome => outcome.map(|()| true),
        }
    }
}
