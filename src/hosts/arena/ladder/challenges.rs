//! Engines plan their moves for the rooms that wait for them.

use std::time::{Duration, Instant};

use super::Ladder;
use super::lobby::Engagement;
use super::series::{dismiss, greet};
use crate::games::arena::Room;
use crate::games::engines::start_engine;
use crate::hosts::arena::priority::in_the_background;
use crate::hosts::arena::wire::Farewell;
use crate::hosts::failure::Failure;
use crate::hosts::system::system;

/// On a large board Dreadfish then stops, and plans on when these moves are used up.
const PLANNING_TIME: Duration = Duration::from_millis(300);

impl Ladder {
    pub(super) fn plan_with_dreadfish(&self, room: &Room) -> Result<(), Failure> {
        let Some(level) = room.engine() else {
            return Ok(());
        };
        let plan = in_the_background(|| -> Result<_, Failure> {
            let client = start_engine(system(), &level.spec(), None, Some(room.engines_seed()))?;
            let started = Instant::now();
            let (plan, _) = room.plan(system(), client, || started.elapsed() > PLANNING_TIME);
            Ok(plan)
        })?;
        self.rooms.adopt(room, plan).map_err(Failure::other)
    }

    /// A lost connection costs the bot nothing here: it is asked again when it is back.
    pub(super) fn plan_with_bot(&self, bot: &Engagement) -> Result<(), Failure> {
        let Some(room) = self.rooms.next_for_bot(bot.name()) else {
            return Ok(());
        };
        let Some(client) = greet(&bot.wire) else {
            self.rooms.call_engine(&room);
            return Ok(());
        };
        let (mut plan, client) = room.plan(system(), client, || false);
        if bot.wire.is_lost() {
            plan.excuse_failure();
        }
        let adopted = self.rooms.adopt(&room, plan);
        match client {
            Some(client) => dismiss(client, &bot.wire),
            None => bot
                .wire
                .close(Farewell::for_now("it failed in a game against a person")),
        }
        adopted.map_err(Failure::other)
    }
}
