//! Each engine is started before the first game, to learn its name and whether it can play.

use super::conditions::Conditions;
use crate::engine::text::printable;
use crate::games::client::{Abilities, Client, EngineSpec, LaunchError, StartError};
use crate::games::forfeit::FaultKind;
use crate::games::record::Withdrawal;
use crate::hosts::failure::Failure;
use crate::hosts::output::warn;
use crate::hosts::process::is_shutting_down;

/// An engine is given up once it has failed this many times in a row, unless another number is
/// given.
pub(crate) const USUAL_FAILURES_IN_A_ROW: u64 = 10;

/// The label of this stage in the log.
const STAGE: &str = "start";

#[derive(Default)]
pub(super) struct Arrival {
    /// The running engine, which goes on to play its first game.
    pub client: Option<Client>,
    pub abilities: Abilities,
    /// Why the engine cannot take part.
    pub unfit: Option<Withdrawal>,
}

/// Starts an engine. A start that fails is tried again, as often as a game may be forfeited before
/// the engine is withdrawn. In a match without withdrawals, only an engine that dies at every start
/// is unfit: any other may forfeit its games.
pub(super) fn call(
    spec: &EngineSpec,
    conditions: &Conditions,
    withdraw_after: Option<u64>,
) -> Result<Arrival, Failure> {
    let may_forfeit =
        |error: &StartError| matches!(error, StartError::Fault(_)) && withdraw_after.is_none();
    let deserves_another = |error: &StartError| error.fault().is_some() && !may_forfeit(error);
    let tries = withdraw_after.unwrap_or(USUAL_FAILURES_IN_A_ROW);
    let error = match with_tries(tries, deserves_another, || arrive(spec, conditions)) {
        Ok(arrival) => return Ok(arrival),
        Err(error) if may_forfeit(&error) => return Ok(Arrival::default()),
        Err(error) => error,
    };
    let lacks_init = matches!(&error, StartError::DiedAtStart(_))
        && spec.format.may_lack_a_fleet()
        && conditions.wants_fleet_of(spec);
    let mut withdrawal = withdrawal_for(error)?;
    if lacks_init {
        withdrawal.reason += "; a bot that knows no INIT can play alone, or under --fleets";
    }
    Ok(Arrival {
        unfit: Some(withdrawal),
        ..Arrival::default()
    })
}

/// Calls `start` up to `tries` times, for as long as it fails in a way that `deserves_another` try.
pub(crate) fn with_tries<T>(
    tries: u64,
    deserves_another: impl Fn(&StartError) -> bool,
    start: impl Fn() -> Result<T, StartError>,
) -> Result<T, StartError> {
    for _ in 1..tries {
        match start() {
            Err(error) if deserves_another(&error) && !is_shutting_down() => {}
            outcome => return outcome,
        }
    }
    start()
}

fn arrive(spec: &EngineSpec, conditions: &Conditions) -> Result<Arrival, StartError> {
    let rules = conditions.rules;
    let mut client = conditions.start(spec, STAGE)?;
    let mut arrival = Arrival {
        abilities: client.abilities.clone(),
        ..Arrival::default()
    };
    match client.try_out(
        spec,
        rules,
        conditions.wants_fleet_of(spec),
        conditions.startup,
    ) {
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

/// The withdrawal of an engine that could not be started. Fails if the engine is not to blame.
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
