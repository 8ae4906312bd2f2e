//! Carries out the actions that pages send to an arena, and makes their answers.

use std::sync::Arc;

use super::ladder::Ladder;
use super::priority::in_the_background;
use super::rooms::Rooms;
use super::secrets::new_secret;
use super::store::Store;
use crate::games::arena::{ArenaAction, ArenaAnswered, ArenaError, Contestant, LadderView, Room};
use crate::games::page::{Action, Answered, Archive, Page, Storing, read_cells, read_rules};
use crate::games::record::Record;

pub(super) struct Arena {
    /// The address at which others reach the arena.
    pub url: String,
    pub store: Arc<Store>,
    pub rooms: Arc<Rooms>,
    pub ladder: Arc<Ladder>,
    /// The browser board, which here helps to place and to analyse, and holds no game.
    pub page: Page,
}

/// The archive of the arena's browser board, which keeps nothing.
pub(super) struct NoArchive;

impl Archive for NoArchive {
    fn follow(&self, _: &str, _: &Record) -> Storing {
        Ok(())
    }
}

impl Arena {
    pub fn answer(&self, action: ArenaAction) -> Result<ArenaAnswered, ArenaError> {
        let rooms = &self.rooms;
        Ok(match action {
            ArenaAction::Start {
                rules,
                ships,
                name,
                opponent,
            } => {
                let room = Room::open(
                    new_secret(),
                    rand::random(),
                    read_rules(&rules)?,
                    name.as_deref(),
                    &ships,
                    opponent,
                )?;
                self.check_bot(&room)?;
                ArenaAnswered::Start {
                    key: rooms.add(room)?,
                }
            }
            ArenaAction::Accept {
                invitation,
                key,
                ships,
                name,
            } => ArenaAnswered::Accept(rooms.accept(&invitation, &key, name.as_deref(), &ships)?),
            ArenaAction::Look { key } => ArenaAnswered::Look(rooms.look(&key)?),
            ArenaAction::Fire {
                key,
                game,
                after,
                cells,
            } => {
                let cells = read_cells(&cells)?;
                ArenaAnswered::Fire(rooms.act(&key, |room, side, _| {
                    room.fire(side, game, after, &cells).map(|()| true)
                })?)
            }
            ArenaAction::Step { key } => {
                ArenaAnswered::Step(rooms.act(&key, |room, _, _| room.step())?)
            }
            ArenaAction::Resign { key, game } => ArenaAnswered::Resign(
                rooms.act(&key, |room, side, _| room.resign(side, game).map(|()| true))?,
            ),
            ArenaAction::Rematch { key, game, ships } => {
                rooms.make_space_for(&key)?;
                ArenaAnswered::Rematch(rooms.act(&key, |room, side, _| {
                    self.check_bot(room)?;
                    room.rematch(side, game, &ships).map(|()| true)
                })?)
            }
            ArenaAction::CallOff { key, game } => {
                ArenaAnswered::CallOff(rooms.act(&key, |room, side, company| {
                    let has_left = match room.engine() {
                        Some(_) => room.awaited_engine().is_some(),
                        None => !company.present[!side],
                    };
                    room.call_off(side, game, has_left).map(|()| true)
                })?)
            }
            ArenaAction::Rename { key, name } => {
                ArenaAnswered::Rename(rooms.act(&key, |room, side, _| {
                    room.rename(side, name.as_deref());
                    Ok(true)
                })?)
            }
            ArenaAction::Seats { keys } => ArenaAnswered::Seats {
                seats: keys
                    .iter()
                    .map(|key| rooms.seat(key))
                    .collect::<Result<_, _>>()?,
            },
            ArenaAction::Diagnosis { name } => {
                ArenaAnswered::Diagnosis(self.ladder.diagnoses.of(&name)?)
            }
            ArenaAction::Ladder {} => {
                let connected = self.ladder.lobby.connected().into_iter();
                let finals = self.store.tables().finals()?;
                let mut standings = self.ladder.standings();
                ArenaAnswered::Ladder(LadderView {
                    connected: connected
                        .map(|(name, rules)| (name, rules.into()))
                        .collect(),
                    tables: standings.tables(),
                    season: standings.season(),
                    damaged: standings.damaged_lines(),
                    finals,
                })
            }
            ArenaAction::Bot { name, before } => {
                ArenaAnswered::Bot(self.ladder.standings().bot(&name, before)?)
            }
            ArenaAction::Record { game } => {
                let record = self.store.tables().ladder_game(game)?;
                Record::from_line(&record)?;
                ArenaAnswered::Record { record }
            }
        })
    }

    /// A bot can be challenged while it is connected, under the rules of its ladder.
    fn check_bot(&self, room: &Room) -> Result<(), ArenaError> {
        let Some(Contestant::Bot(name)) = room.engine() else {
            return Ok(());
        };
        let mut connected = self.ladder.lobby.connected().into_iter();
        match connected.find(|(bot, _)| bot == name) {
            None => Err(ArenaError::BotAway(name.clone())),
            Some((_, rules)) if rules != room.rules() => {
                Err(ArenaError::BotsRules(Box::new(rules)))
            }
            Some(_) => Ok(()),
        }
    }

    /// Answers an action of the browser board. The board's own games are not offered, and so
    /// neither are its hints.
    pub fn answer_board(&self, action: Action) -> Result<Answered, ArenaError> {
        match action {
            Action::Start { .. }
            | Action::Resume { .. }
            | Action::Step { .. }
            | Action::Fire { .. }
            | Action::Hint { .. }
            | Action::Leave { .. } => return Err(ArenaError::NotOffered),
            _ => {}
        }
        let mut answered = in_the_background(|| self.page.answer(action))?;
        if let Answered::Config(config) = &mut answered {
            config.arena = Some(self.url.clone());
        }
        Ok(answered)
    }
}
