//! Each engine is started once before the first game, to learn its name and whether it can play.

use super::conditions::Conditions;
use crate::engine::protocol::Command;
use crate::engine::text::printable;
use crate::games::client::{Abilities, Client, EngineSpec, LaunchError, StartError};
use crate::games::forfeit::FaultKind;
use crate::games::record::Withdrawal;
use crate::hosts::failure::Failure;
use crate::hosts::output::warn;

/// The label of this stage in the log.
const STAGE: &str = "start";

#[derive(Default)]
pub(super) struct Arrival {
    /// It goes on to play its first game.
    pub client: Option<Client>,
    pub abilities: Abilities,
    /// Why it cannot take part.
    pub unfit: Option<Withdrawal>,
}

/// `is_strict` makes any failure in the handshake a reason to leave. Otherwise only one that
/// would surely come again is, and the engine may forfeit its games.
pub(super) fn call(
    spec: &EngineSpec,
    conditions: &Conditions,
    is_strict: bool,
) -> Result<Arrival, Failure> {
    let mut arrival = Arrival::default();
    let mut client = match conditions.start(spec, STAGE) {
        Ok(client) => client,
        Err(StartError::Fault(_)) if !is_strict => return Ok(arrival),
        Err(error) => {
            arrival.unfit = Some(withdrawal_for(error)?);
            return Ok(arrival);
        }
    };
    arrival.abilities = client.abilities.clone();
    match client.tell(&Command::NewGame(conditions.rules)) {
        Ok(()) => arrival.client = Some(client),
        Err(fault) if fault.kind() == FaultKind::Refusal => {
            let rules = conditions.rules;
            let refusal = printable(client.last_received().unwrap_or_default());
            arrival.unfit = Some(Withdrawal {
                reason: format!("{} does not play {rules}: {refusal}", printable(&spec.name)),
                stderr: fault.stderr().to_vec(),
            });
        }
        Err(_) => {}
    }
    Ok(arrival)
}

/// Fails if the engine is not to blame.
pub(super) fn withdrawal_for(error: StartError) -> Result<Withdrawal, Failure> {
    if let StartError::CannotRun {
        cause: LaunchError::System(_),
        ..
    } = error
    {
        return Err(error.into());
    }
    Ok(Withdrawal {
        reason: error.to_string(),
        stderr: error.stderr().to_vec(),
    })
}

impl Arrival {
    pub fn warn_if_it_cannot_learn(&self, name: &str) {
        if !self.abilities.learns() && self.unfit.is_none() {
            warn(format!(
                "warning: {} lists none of incoming, gameover, opponent and reveal in its handshake, so --learn tells it nothing",
                printable(name)
            ));
        }
    }
}
