//! Each engine is started before the first game, to learn its name and whether it can play.

use super::conditions::Conditions;
use crate::engine::player::Limit;
use crate::engine::protocol::Command;
use crate::engine::text::printable;
use crate::games::client::{Abilities, BotFormat, Client, EngineSpec, LaunchError, StartError};
use crate::games::forfeit::FaultKind;
use crate::games::record::Withdrawal;
use crate::hosts::failure::Failure;
use crate::hosts::output::warn;
use crate::hosts::process::is_shutting_down;

/// An engine is given up once it has failed so many times in a row, unless another number is given.
pub(crate) const USUAL_FAILURES_IN_A_ROW: u64 = 10;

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

/// A start that fails is tried again, as often as a game may be forfeited before the engine is
/// withdrawn. Where none is, only an engine that dies at every start is unfit: any other may forfeit
/// its games.
pub(super) fn call(
    spec: &EngineSpec,
    conditions: &Conditions,
    withdraw_after: Option<u64>,
) -> Result<Arrival, Failure> {
    let mut tries_left = withdraw_after.unwrap_or(USUAL_FAILURES_IN_A_ROW);
    loop {
        tries_left -= 1;
        match arrive(spec, conditions) {
            Ok(arrival) => return Ok(arrival),
            Err(StartError::Fault(_)) if withdraw_after.is_none() => return Ok(Arrival::default()),
            Err(StartError::Fault(_) | StartError::DiedAtStart(_))
                if tries_left > 0 && !is_shutting_down() => {}
            Err(error) => {
                let lacks_init = matches!(&error, StartError::DiedAtStart(_))
                    && spec.format == BotFormat::Grid
                    && conditions.wants_fleet_of(spec);
                let mut withdrawal = withdrawal_for(error)?;
                if lacks_init {
                    withdrawal.reason +=
                        "; a bot that knows no INIT can play alone, or under --fleets";
                }
                return Ok(Arrival {
                    unfit: Some(withdrawal),
                    ..Arrival::default()
                });
            }
        }
    }
}

fn arrive(spec: &EngineSpec, conditions: &Conditions) -> Result<Arrival, StartError> {
    let rules = conditions.rules;
    let mut client = conditions.start(spec, STAGE)?;
    let mut arrival = Arrival {
        abilities: client.abilities.clone(),
        ..Arrival::default()
    };
    let readiness = client
        .tell(&Command::NewGame(rules))
        .and_then(|()| match spec.format {
            BotFormat::Ubi => Ok(()),
            // Nothing so far has run the program.
            BotFormat::Grid if conditions.wants_fleet_of(spec) => {
                client.tell(&Command::Place(Vec::new()))
            }
            BotFormat::Grid => client
                .best_shots(1, Limit::Default, &rules, conditions.startup)
                .map(drop),
        });
    match readiness.map_err(StartError::at_start) {
        Ok(()) => arrival.client = Some(client),
        Err(StartError::Fault(fault)) if fault.kind() == FaultKind::Refusal => {
            let refusal = printable(client.last_received().unwrap_or_default());
            arrival.unfit = Some(Withdrawal {
                reason: format!("{} does not play {rules}: {refusal}", printable(&spec.name)),
                stderr: fault.stderr().to_vec(),
            });
        }
        Err(StartError::Fault(_)) => {}
        Err(error) => return Err(error),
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
