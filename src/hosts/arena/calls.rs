//! The rooms that wait for an engine. One planner at a time answers each room's call.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::{Condvar, Mutex, PoisonError};

use crate::engine::host::lock;
use crate::games::arena::{Contestant, Room};

#[derive(Default)]
pub(super) struct Calls {
    queues: Mutex<Queues>,
    has_come: Condvar,
}

#[derive(Default)]
struct Queues {
    /// The ids of the rooms that wait for each bot, and under `None` for Dreadfish.
    waiting: HashMap<Option<String>, VecDeque<String>>,
    answered: HashSet<String>,
}

impl Queues {
    fn take(&mut self, bot: Option<&str>) -> Option<String> {
        let id = self.waiting.get_mut(&bot.map(str::to_owned))?.pop_front()?;
        self.answered.insert(id.clone());
        Some(id)
    }
}

impl Calls {
    /// Puts the `room` in the queue of its engine, if it waits for that engine and has no planner.
    pub fn call_for(&self, room: &Room) {
        let bot = match room.awaited_engine() {
            None => return,
            Some(Contestant::Level(_)) => None,
            Some(Contestant::Bot(name)) => Some(name.clone()),
        };
        let Queues { waiting, answered } = &mut *lock(&self.queues);
        let queue = waiting.entry(bot).or_default();
        if !queue.contains(&room.id) && !answered.contains(&room.id) {
            queue.push_back(room.id.clone());
            self.has_come.notify_one();
        }
    }

    pub fn is_awaited(&self, bot: &str) -> bool {
        let queues = lock(&self.queues);
        queues
            .waiting
            .get(&Some(bot.into()))
            .is_some_and(|queue| !queue.is_empty())
    }

    pub fn is_answered(&self, id: &str) -> bool {
        lock(&self.queues).answered.contains(id)
    }

    /// The id of the next room that waits for the `bot`. The caller must hang up.
    pub fn next_for_bot(&self, bot: &str) -> Option<String> {
        lock(&self.queues).take(Some(bot))
    }

    /// As [`next_for_bot`](Calls::next_for_bot), but blocks until some room has called.
    pub fn next_for_dreadfish(&self) -> String {
        let mut queues = lock(&self.queues);
        loop {
            if let Some(id) = queues.take(None) {
                return id;
            }
            queues = self
                .has_come
                .wait(queues)
                .unwrap_or_else(PoisonError::into_inner);
        }
    }

    pub fn hang_up(&self, id: &str) {
        lock(&self.queues).answered.remove(id);
    }
}
