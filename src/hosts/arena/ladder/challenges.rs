//! Has Dreadfish or a bot plan its moves for a room in which a person has challenged it.

use std::time::{Duration, Instant};

use super::Ladder;
use super::admission::{Guest, MOST_FAILURES_IN_A_ROW};
use super::lobby::Engagement;
use crate::games::arena::Intent;
use crate::games::engines::start_engine;
use crate::games::memory::Memory;
use crate::hosts::arena::priority::in_the_background;

use crate::hosts::failure::Failure;
use crate::hosts::system::system;

/// How long Dreadfish plans its moves for a room. On a large board it then stops, and plans on when
/// those moves are used up.
const PLANNING_TIME: Duration = Duration::from_millis(300);

impl Ladder {
    /// Waits for a room that calls for Dreadfish. The moves are stored together, as this engine
    /// takes nothing that it has heard to its next try.
    pub(super) fn plan_with_dreadfish(&self) -> Result<(), Failure> {
        self.rooms
            .answer_call(&self.rooms.calls.next_for_dreadfish(), |room| {
                let Some(level) = room.engine() else {
                    return Ok(());
                };
                let memory = self.rooms.memory_of(room)?;
                let mut intents = Vec::new();
                in_the_background(|| -> Result<(), Failure> {
                    let client =
                        start_engine(system(), &level.spec(), None, Some(room.engines_seed()))?;
                    let started = Instant::now();
                    room.plan(system(), client, &memory, |intent| {
                        intents.push(intent);
                        started.elapsed() < PLANNING_TIME
                    });
                    Ok(())
                })?;
                self.rooms.adopt(room, intents)?;
                Ok(())
            })
    }

    /// Has the bot plan its moves for a room that waits for it. A lost connection costs the bot
    /// nothing here: its moves stand, and it is asked for the rest when it is back.
    pub(super) fn plan_with_bot(&self, bot: &Engagement) -> Result<(), Failure> {
        let Some(id) = self.rooms.calls.next_for_bot(&bot.name) else {
            return Ok(());
        };
        self.rooms.answer_call(&id, |room| {
            let Some(Guest { wire, client }) = bot.greet(MOST_FAILURES_IN_A_ROW) else {
                return Ok(());
            };
            let mut adopted = Ok(true);
            let client = room.plan(system(), client, &Memory::default(), |intent| {
                if !matches!(intent, Intent::Failure(_)) || !wire.is_lost() {
                    adopted = self.rooms.adopt(room, vec![intent]);
                }
                matches!(adopted, Ok(true))
            });
            match client {
                Some(client) => Guest { wire, client }.dismiss(),
                None => bot.note_failure(
                    &wire,
                    "it failed in a game against a person",
                    MOST_FAILURES_IN_A_ROW,
                ),
            }
            Ok(adopted.map(drop)?)
        })
    }
}
