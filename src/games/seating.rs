//! A table for a front end: who sits at it, and what the people there may see.

use super::analysis::{Assistant, Chart};
use super::client::{Client, EngineSpec, Launcher};
use super::engines::{PATIENCE, ServiceError, start_engine};
use super::game::Game;
use super::record::{Record, RepeatPenalty};
use super::seeds::derive_seed;
use super::side::{BySide, Side};
use super::table::{Player, Table, Terms};
use crate::engine::player::Limit;
use crate::engine::protocol::{Command, OptionName, Setting};
use crate::engine::rules::{Fleet, Rules};
use crate::engine::strategy::Prior;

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
            }),
            Seat::Engine { spec, level } => {
                let seed = seed.map(|seed| derive_seed(seed, "engine", u8::from(side).into()));
                let faces_a_person = matches!(seats[!side], Seat::Person { .. });
                let (client, fleet) =
                    ready_engine(launcher, rules, spec, *level, seed, faces_a_person)?;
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
                })
            }
        }
    };
    let a = get_ready(Side::A)?;
    let b = get_ready(Side::B)?;

    let record = Record::new(distinct(&a.name, &b.name), Game::new(rules, Side::A));
    let mut table = Table::new(launcher, record, TERMS);
    for (side, ready) in Side::BOTH.into_iter().zip([a, b]) {
        table.set_fleet(side, ready.fleet);
        table.seat(side, ready.player);
    }
    Ok(table)
}

/// An engine at the start of a game, and the fleet that it has placed.
pub(super) fn ready_engine(
    launcher: &'static dyn Launcher,
    rules: Rules,
    spec: &EngineSpec,
    level: Option<u8>,
    seed: Option<u64>,
    faces_a_person: bool,
) -> Result<(Client, Fleet), ServiceError> {
    let mut client = start_engine(launcher, spec, level, seed)?;
    if faces_a_person {
        expect_human_habits(&mut client, spec, &rules)?;
    }
    client.tell(&Command::NewGame(rules))?;
    let fleet = client.place_fleet(rules)?;
    Ok((client, fleet))
}

/// People's habits were recorded on the classic board, so they are assumed only there.
fn expect_human_habits(
    client: &mut Client,
    spec: &EngineSpec,
    rules: &Rules,
) -> Result<(), ServiceError> {
    let is_ours_to_set =
        client.abilities.has_option(OptionName::Prior) && spec.option(OptionName::Prior).is_none();
    if is_ours_to_set && rules.has_layouts_of(&Rules::CLASSIC) {
        // Another engine may not know the value, and is free to refuse it.
        client.ask(&Command::Set(Setting::Prior(Prior::Human)))?;
    }
    Ok(())
}

fn distinct(a: &str, b: &str) -> BySide<String> {
    if a == b {
        BySide::new(format!("{a} (1)"), format!("{b} (2)"))
    } else {
        BySide::new(a.into(), b.into())
    }
}

impl Table {
    /// Until the game ends, only a person who is alone at the screen sees their own ships.
    pub fn charts(&self, assistant: &mut Assistant) -> Result<BySide<Chart>, ServiceError> {
        BySide::try_from_fn(|side| {
            let is_alone = self.is_person(side) && !self.is_person(!side);
            if is_alone || self.game().is_decided() {
                assistant.chart_with_fleet(self.game(), side)
            } else {
                assistant.chart(self.game(), side)
            }
        })
    }
}
