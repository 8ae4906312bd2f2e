//! A table for a front end: who sits at it, and what the people there may see.

use super::analysis::{Assistant, Chart};
use super::client::{Client, EngineSpec, Fault, Launcher};
use super::engines::{PATIENCE, ServiceError, start_engine};
use super::game::Game;
use super::record::{Record, RepeatPenalty, prior_against_a_person};
use super::seeds::derive_seed;
use super::side::{BySide, Side};
use super::table::{Player, Table, Terms};
use crate::engine::player::Limit;
use crate::engine::protocol::{Command, OptionName, Reply, Setting};
use crate::engine::rules::{Fleet, Rules};
use crate::engine::strategy::Prior;
use crate::engine::text::Named;

pub(super) const TERMS: Terms = Terms {
    limit: Limit::Default,
    patience: PATIENCE,
    repeat: RepeatPenalty::Forfeit,
};

/// Who is to play one side.
pub(crate) enum Seat {
    Person { name: String, fleet: Fleet },
    Engine { spec: EngineSpec, level: Option<u8> },
}

/// A player who is ready for the first shot.
struct Ready {
    name: String,
    fleet: Fleet,
    player: Player,
    prior: Option<Prior>,
}

/// Side A shoots first. An engine that fails before that is an error, not a forfeit.
pub(crate) fn open_table(
    launcher: &'static dyn Launcher,
    rules: Rules,
    seats: &BySide<Seat>,
    seed: Option<u64>,
) -> Result<Table, ServiceError> {
    let get_ready = |side: Side| -> Result<Ready, ServiceError> {
        match &seats[side] {
            Seat::Person { name, fleet } => Ok(Ready {
                name: name.clone(),
                fleet: fleet.clone(),
                player: Player::Person,
                prior: None,
            }),
            Seat::Engine { spec, level } => {
                let seed = seed.map(|seed| derive_seed(seed, "engine", u8::from(side).into()));
                let faces_a_person = matches!(seats[!side], Seat::Person { .. });
                let mut client = start_engine(launcher, spec, *level, seed)?;
                let wanted = prior_against_a_person(&rules).filter(|_| faces_a_person);
                let prior = settle_prior(&mut client, spec, wanted)?;
                let fleet = begin_game(&mut client, rules)?;
                let name = spec.name_given(&client.abilities);
                let name = match level {
                    Some(level) if client.abilities.has_option(OptionName::Level) => {
                        format!("{name} {level}")
                    }
                    _ => name,
                };
                Ok(Ready {
                    name,
                    fleet,
                    player: Player::Engine(Box::new(client)),
                    prior,
                })
            }
        }
    };
    let a = get_ready(Side::A)?;
    let b = get_ready(Side::B)?;

    let mut record = Record::new(distinct(&a.name, &b.name), Game::new(rules, Side::A));
    record.priors = BySide::new(a.prior, b.prior);
    let mut table = Table::new(launcher, record, TERMS);
    for (side, ready) in Side::BOTH.into_iter().zip([a, b]) {
        table.set_fleet(side, ready.fleet);
        table.seat(side, ready.player);
    }
    Ok(table)
}

/// Brings an engine to the start of a game. Returns the fleet that it has placed.
pub(super) fn begin_game(client: &mut Client, rules: Rules) -> Result<Fleet, Fault> {
    client.tell(&Command::NewGame(rules))?;
    client.place_fleet(rules)
}

/// Sets the prior that is `wanted`, unless the engine's `spec` has one. Returns the one that is set.
pub(super) fn settle_prior(
    client: &mut Client,
    spec: &EngineSpec,
    wanted: Option<Prior>,
) -> Result<Option<Prior>, Fault> {
    if let Some(own) = spec.option(OptionName::Prior) {
        return Ok(Prior::from_name(own));
    }
    let Some(prior) = wanted.filter(|_| client.abilities.has_option(OptionName::Prior)) else {
        return Ok(None);
    };
    // Another engine may not know the value, and is free to refuse it.
    let reply = client.ask(&Command::Set(Setting::Prior(prior)))?;
    Ok(matches!(reply, Reply::Ok(_)).then_some(prior))
}

fn distinct(a: &str, b: &str) -> BySide<String> {
    if a == b {
        BySide::new(format!("{a} (1)"), format!("{b} (2)"))
    } else {
        BySide::new(a.into(), b.into())
    }
}

impl Table {
    /// Until the game ends, a fleet that a person shoots at is hidden. A spectator sees both.
    pub fn charts(&self, assistant: &mut Assistant) -> Result<BySide<Chart>, ServiceError> {
        BySide::try_from_fn(|side| {
            if !self.is_person(!side) || self.game().is_decided() {
                assistant.chart_with_fleet(self.game(), side)
            } else {
                assistant.chart(self.game(), side)
            }
        })
    }
}
