//! Acting on a room. Each change is written to the store at once, so a restart changes nothing.

use std::collections::{HashMap, VecDeque};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use tokio::sync::watch;

use super::secrets::{hash_of, invitation_from, is_well_formed, new_secret};
use super::store::{Store, Stored, Tables};
use crate::engine::host::lock;
use crate::games::arena::{ArenaError, Contestant, Plan, Room, RoomView, Visitor};
use crate::games::side::Side;

/// In a full store, a room that has lain longer than this gives way to a new game.
const DAYS_KEPT: u32 = 30;

pub(super) struct Rooms {
    store: Arc<Store>,
    most_games: u64,
    games: AtomicU64,
    /// The rooms that someone is looking at, by their ids.
    watched: Mutex<HashMap<String, watch::Sender<Arc<Room>>>>,
    /// The ids of the rooms that wait for each bot, and under `None` for Dreadfish.
    waiting: Mutex<HashMap<Option<String>, VecDeque<String>>>,
    has_waiting: Condvar,
}

/// A room as it changes, for one visitor.
pub(super) struct Watch {
    rooms: Arc<Rooms>,
    id: String,
    pub visitor: Visitor,
    pub changes: watch::Receiver<Arc<Room>>,
}

impl Drop for Watch {
    fn drop(&mut self) {
        let mut watched = lock(&self.rooms.watched);
        if watched
            .get(&self.id)
            .is_some_and(|sender| sender.receiver_count() == 1)
        {
            watched.remove(&self.id);
        }
    }
}

/// The id of the room that `key` leads to, and who the key's holder is there.
fn identify(tables: &Tables, key: &str) -> Stored<(String, Visitor)> {
    Ok(match tables.key(&hash_of(key))? {
        Some((id, Some(side))) => (id, Visitor::Seated(side, invitation_from(key))),
        Some((id, None)) => (id, Visitor::Invited),
        None => (key.into(), Visitor::Spectator),
    })
}

impl Rooms {
    pub fn new(store: Arc<Store>, most_games: u64) -> Stored<Rooms> {
        let games = store.tables().games_in_rooms()?.into();
        Ok(Rooms {
            store,
            most_games,
            games,
            watched: Mutex::default(),
            waiting: Mutex::default(),
            has_waiting: Condvar::new(),
        })
    }

    /// Stores a new room, and returns the key of its first seat.
    pub fn add(&self, room: Room) -> Stored<String> {
        let key = new_secret();
        let tables = self.store.tables();
        self.make_space(&tables, &room.id)?;
        tables.atomically(|| {
            tables.save(&room)?;
            tables.add_key(&hash_of(&key), &room.id, Some(Side::A))?;
            tables.add_key(&hash_of(&invitation_from(&key)), &room.id, None)
        })?;
        self.games.fetch_add(1, Ordering::Relaxed);
        self.call_engine(&room);
        Ok(key)
    }

    /// Makes space in the store for the next game of the seat that has this `key`.
    pub fn make_space_for(&self, key: &str) -> Stored<()> {
        let tables = self.store.tables();
        match identify(&tables, key)? {
            (id, Visitor::Seated(..)) => self.make_space(&tables, &id),
            _ => Ok(()),
        }
    }

    /// Makes space in the store for one more game in the room with this `id`.
    fn make_space(&self, tables: &Tables, id: &str) -> Stored<()> {
        if self.games.load(Ordering::Relaxed) < self.most_games {
            return Ok(());
        }
        let freed = tables.delete_oldest_room(DAYS_KEPT, id)?;
        self.games.fetch_sub(freed, Ordering::Relaxed);
        if freed == 0 {
            return Err(ArenaError::Full(self.most_games));
        }
        Ok(())
    }

    pub fn look(&self, key: &str) -> Stored<RoomView> {
        let (room, visitor) = self.visit(&self.store.tables(), key)?;
        Ok(RoomView::whole(&room, &visitor))
    }

    pub fn watch(self: &Arc<Self>, key: &str) -> Stored<Watch> {
        // The store stays locked, so that no change falls between the reading and the watching.
        let tables = self.store.tables();
        let (room, visitor) = self.visit(&tables, key)?;
        let id = room.id.clone();
        let mut watched = lock(&self.watched);
        let sender = watched
            .entry(id.clone())
            .or_insert_with(|| watch::Sender::new(Arc::new(room)));
        Ok(Watch {
            rooms: Arc::clone(self),
            id,
            visitor,
            changes: sender.subscribe(),
        })
    }

    /// The room that `key` leads to, and its visitor. After a restart, it is a visit that reminds
    /// an engine of its game.
    fn visit(&self, tables: &Tables, key: &str) -> Stored<(Room, Visitor)> {
        let (id, visitor) = identify(tables, key)?;
        let room = tables.room(&id)?;
        self.call_engine(&room);
        Ok((room, visitor))
    }

    /// Seats the holder of an `invitation`. Accepting again with the same `key` changes nothing.
    pub fn accept(
        &self,
        invitation: &str,
        key: &str,
        name: Option<&str>,
        ships: &str,
    ) -> Stored<RoomView> {
        let tables = self.store.tables();
        let (id, Visitor::Invited) = identify(&tables, invitation)? else {
            return Err(ArenaError::NoSuchGame);
        };
        let room = match tables.key(&hash_of(key))? {
            Some((own, Some(Side::B))) if own == id => Arc::new(tables.room(&id)?),
            None if is_well_formed(key)
                && matches!(tables.room(key), Err(ArenaError::NoSuchGame)) =>
            {
                self.change(&tables, &id, |room| {
                    room.accept(name, ships)?;
                    tables.add_key(&hash_of(key), &id, Some(Side::B))?;
                    Ok(true)
                })?
            }
            _ => return Err(ArenaError::BadKey),
        };
        drop(tables);
        Ok(RoomView::whole(
            &room,
            &Visitor::Seated(Side::B, String::new()),
        ))
    }

    /// Lets the holder of a seat act on its room. `act` returns whether it has changed anything.
    pub fn act(
        &self,
        key: &str,
        act: impl FnOnce(&mut Room, Side) -> Stored<bool>,
    ) -> Stored<RoomView> {
        let tables = self.store.tables();
        let (id, visitor) = identify(&tables, key)?;
        let room = self.change(&tables, &id, |room| match visitor {
            Visitor::Seated(side, _) => act(room, side),
            Visitor::Invited | Visitor::Spectator => Err(ArenaError::NoSeat),
        })?;
        drop(tables);
        Ok(RoomView::news(&room, &visitor))
    }

    /// Makes a `change` to a room. Those who watch the room hear of the change only once it is
    /// stored.
    fn change(
        &self,
        tables: &Tables,
        id: &str,
        change: impl FnOnce(&mut Room) -> Stored<bool>,
    ) -> Stored<Arc<Room>> {
        // A watched room is already as the store has it, and need not be replayed.
        let watched = lock(&self.watched)
            .get(id)
            .map(|sender| Arc::clone(&sender.borrow()));
        let mut room = match watched {
            Some(room) => Room::clone(&room),
            None => tables.room(id)?,
        };
        let games_before = room.games().max(1);
        let has_changed = tables.atomically(|| {
            let has_changed = change(&mut room)?;
            if has_changed {
                room.revision += 1;
                tables.save(&room)?;
            }
            Ok(has_changed)
        })?;
        self.games
            .fetch_add(u64::from(room.games() > games_before), Ordering::Relaxed);
        self.call_engine(&room);
        let room = Arc::new(room);
        if let Some(sender) = lock(&self.watched).get(id).filter(|_| has_changed) {
            sender.send_replace(Arc::clone(&room));
        }
        Ok(room)
    }

    /// Puts the `room` in the queue of its engine, if the room waits for that engine.
    pub fn call_engine(&self, room: &Room) {
        let bot = match room.awaited_engine() {
            None => return,
            Some(Contestant::Level(_)) => None,
            Some(Contestant::Bot(name)) => Some(name.clone()),
        };
        let mut waiting = lock(&self.waiting);
        let queue = waiting.entry(bot).or_default();
        if !queue.contains(&room.id) {
            queue.push_back(room.id.clone());
            self.has_waiting.notify_one();
        }
    }

    pub fn is_awaited(&self, bot: &str) -> bool {
        lock(&self.waiting)
            .get(&Some(bot.into()))
            .is_some_and(|queue| !queue.is_empty())
    }

    pub fn next_for_bot(&self, bot: &str) -> Option<Room> {
        let id = lock(&self.waiting)
            .get_mut(&Some(bot.into()))?
            .pop_front()?;
        self.if_still_waiting(&id)
    }

    /// The next room that waits for Dreadfish. Blocks until some room has called.
    pub fn next_for_dreadfish(&self) -> Option<Room> {
        let is_empty = |waiting: &mut HashMap<_, VecDeque<_>>| {
            waiting.get(&None).is_none_or(VecDeque::is_empty)
        };
        let waiting = self.has_waiting.wait_while(lock(&self.waiting), is_empty);
        let id = waiting
            .unwrap_or_else(PoisonError::into_inner)
            .get_mut(&None)?
            .pop_front()?;
        self.if_still_waiting(&id)
    }

    fn if_still_waiting(&self, id: &str) -> Option<Room> {
        let room = self.store.tables().room(id).ok()?;
        room.awaited_engine().is_some().then_some(room)
    }

    /// Gives a room its engine's `plan`, unless the room has changed since the plan was `asked`
    /// for.
    pub fn adopt(&self, asked: &Room, plan: Plan) -> Stored<()> {
        let adopted = self.change(&self.store.tables(), &asked.id, |room| {
            let is_current = room.revision == asked.revision;
            if is_current {
                room.adopt(plan);
            }
            Ok(is_current)
        });
        adopted.map(drop)
    }
}
