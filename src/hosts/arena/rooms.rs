//! Acting on a room, and watching one. Each change is written to the store at once, so a restart
//! changes nothing.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use axum::extract::ws::Utf8Bytes;
use tokio::sync::{OnceCell, watch};

use super::calls::Calls;
use super::log::log;
use super::secrets::{hash_of, invitation_from, is_well_formed, new_secret};
use super::store::{Store, Stored, Tables};
use crate::engine::host::lock;
use crate::games::arena::{
    ArenaError, BotState, Company, Contestant, Intent, Room, RoomView, SeatView, ShownRoom, Visitor,
};
use crate::games::client::Launcher;
use crate::games::memory::{MOST_GAMES, Memory};
use crate::games::record::Record;
use crate::games::side::{BySide, Side};
use crate::hosts::system::system;

/// In a full store, a room that has lain longer than this gives way to a new game.
const DAYS_KEPT: u32 = 30;

pub(super) struct Rooms {
    store: Arc<Store>,
    most_games: u64,
    games: AtomicU64,
    run: u32,
    /// The rooms that someone is looking at, by their ids.
    watched: Mutex<HashMap<String, Watched>>,
    /// What each bot that has a token is doing.
    bots: Mutex<HashMap<String, BotState>>,
    pub calls: Calls,
}

struct Watched {
    sender: watch::Sender<Arc<Scene>>,
    /// How many pages each seat has open.
    pages: BySide<usize>,
}

/// A room at one moment, with who is there.
pub(super) struct Scene {
    shown: Arc<ShownRoom>,
    company: Company,
    /// The news as JSON for each kind of visitor, which all of that kind share.
    news: [OnceCell<Utf8Bytes>; 4],
}

impl Scene {
    fn new(shown: Arc<ShownRoom>, company: Company) -> Arc<Scene> {
        let news = Default::default();
        Arc::new(Scene {
            shown,
            company,
            news,
        })
    }

    pub fn news(&self, visitor: &Visitor) -> RoomView {
        RoomView::news(&self.shown, self.company, visitor)
    }

    fn whole(&self, visitor: &Visitor) -> RoomView {
        RoomView::whole(&self.shown, self.company, visitor)
    }

    pub fn shared_news(&self, visitor: &Visitor) -> &OnceCell<Utf8Bytes> {
        &self.news[match visitor {
            Visitor::Seated(side, _) => u8::from(*side).into(),
            Visitor::Invited => 2,
            Visitor::Spectator => 3,
        }]
    }
}

/// A room as it changes, for one visitor.
pub(super) struct Watch {
    rooms: Arc<Rooms>,
    id: String,
    pub visitor: Visitor,
    pub changes: watch::Receiver<Arc<Scene>>,
}

impl Drop for Watch {
    fn drop(&mut self) {
        let mut all = lock(&self.rooms.watched);
        let Some(watched) = all.get_mut(&self.id) else {
            return;
        };
        if watched.sender.receiver_count() == 1 {
            all.remove(&self.id);
        } else if let Visitor::Seated(side, _) = self.visitor {
            watched.pages[side] -= 1;
            self.rooms.note_company(watched);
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
            run: rand::random(),
            watched: Mutex::default(),
            bots: Mutex::default(),
            calls: Calls::default(),
        })
    }

    /// Stores a new room, and returns the key of its first seat.
    pub fn add(&self, mut room: Room) -> Stored<String> {
        let key = new_secret();
        room.note_date(system().date());
        let tables = self.store.tables();
        self.make_space(&tables, &room.id)?;
        tables.atomically(|| {
            tables.save(&room)?;
            tables.add_key(&hash_of(&key), &room.id, Some(Side::A))?;
            tables.add_key(&hash_of(&invitation_from(&key)), &room.id, None)
        })?;
        self.games.fetch_add(1, Ordering::Relaxed);
        self.calls.call_for(&room);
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
        let freed = tables.atomically(|| tables.delete_oldest_room(DAYS_KEPT, id))?;
        self.games.fetch_sub(freed, Ordering::Relaxed);
        if freed == 0 {
            return Err(ArenaError::Full(self.most_games));
        }
        Ok(())
    }

    fn company(&self, room: &Room, pages: BySide<usize>) -> Company {
        let bot = match room.engine() {
            Some(Contestant::Bot(_)) if self.calls.is_answered(&room.id) => {
                Some(BotState::Thinking)
            }
            Some(Contestant::Bot(name)) => Some(
                lock(&self.bots)
                    .get(name)
                    .copied()
                    .unwrap_or(BotState::Gone),
            ),
            _ => None,
        };
        Company {
            run: self.run,
            present: BySide::from_fn(|side| pages[side] > 0),
            // Otherwise every series of the bot would be news.
            bot: bot.filter(|_| room.awaited_engine().is_some()),
        }
    }

    /// Tells those who watch a room, if its company has changed.
    fn note_company(&self, watched: &Watched) {
        watched.sender.send_if_modified(|scene| {
            let company = self.company(&scene.shown.room, watched.pages);
            let has_changed = company != scene.company;
            if has_changed {
                *scene = Scene::new(Arc::clone(&scene.shown), company);
            }
            has_changed
        });
    }

    pub fn note_bots(&self, bots: HashMap<String, BotState>) {
        *lock(&self.bots) = bots;
        lock(&self.watched)
            .values()
            .for_each(|watched| self.note_company(watched));
    }

    /// Reads the watched rooms against bots from the store again, as the host may have renamed a bot.
    pub fn read_challenges_again(&self) -> Stored<()> {
        let tables = self.store.tables();
        for (id, watched) in lock(&self.watched).iter() {
            if matches!(
                watched.sender.borrow().shown.room.engine(),
                Some(Contestant::Bot(_))
            ) {
                let room = Room::from_text(id, &tables.room_text(id)?)?;
                self.calls.call_for(&room);
                let company = self.company(&room, watched.pages);
                watched
                    .sender
                    .send_replace(Scene::new(Arc::new(room.into()), company));
            }
        }
        Ok(())
    }

    /// The room with this `id` as it is. A watched room need not be replayed.
    fn scene(&self, tables: &Tables, id: &str) -> Stored<Arc<Scene>> {
        if let Some(watched) = lock(&self.watched).get(id) {
            return Ok(Arc::clone(&watched.sender.borrow()));
        }
        let room = Room::from_text(id, &tables.room_text(id)?)?;
        let company = self.company(&room, BySide::default());
        Ok(Scene::new(Arc::new(room.into()), company))
    }

    /// The room that `key` leads to, and its visitor. After a restart, it is a visit that reminds
    /// an engine of its game.
    fn visit(&self, tables: &Tables, key: &str) -> Stored<(Arc<Scene>, Visitor)> {
        let (id, visitor) = identify(tables, key)?;
        let scene = self.scene(tables, &id)?;
        self.calls.call_for(&scene.shown.room);
        Ok((scene, visitor))
    }

    pub fn look(&self, key: &str) -> Stored<RoomView> {
        let (scene, visitor) = self.visit(&self.store.tables(), key)?;
        Ok(scene.whole(&visitor))
    }

    /// How the room of a seat stands. `None` if the `key` leads to no seat in a sound room.
    pub fn seat(&self, key: &str) -> Stored<Option<SeatView>> {
        let (id, Visitor::Seated(side, _)) = identify(&self.store.tables(), key)? else {
            return Ok(None);
        };
        let text = self.store.tables().room_text(&id)?;
        Ok(Room::from_text(&id, &text)
            .ok()
            .map(|room| SeatView::new(&room, side)))
    }

    pub fn watch(self: &Arc<Self>, key: &str) -> Stored<Watch> {
        // The store stays locked, so that no change falls between the reading and the watching.
        let tables = self.store.tables();
        let (scene, visitor) = self.visit(&tables, key)?;
        let id = scene.shown.room.id.clone();
        let mut all = lock(&self.watched);
        let watched = all.entry(id.clone()).or_insert_with(|| Watched {
            sender: watch::Sender::new(scene),
            pages: BySide::default(),
        });
        if let Visitor::Seated(side, _) = visitor {
            watched.pages[side] += 1;
        }
        self.note_company(watched);
        Ok(Watch {
            rooms: Arc::clone(self),
            id,
            visitor,
            changes: watched.sender.subscribe(),
        })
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
        let scene = match tables.key(&hash_of(key))? {
            Some((own, Some(Side::B))) if own == id => self.scene(&tables, &id)?,
            None if is_well_formed(key)
                && matches!(tables.room_text(key), Err(ArenaError::NoSuchGame)) =>
            {
                self.change(&tables, &id, |room, _| {
                    room.accept(name, ships)?;
                    tables.add_key(&hash_of(key), &id, Some(Side::B))?;
                    Ok(true)
                })?
            }
            _ => return Err(ArenaError::BadKey),
        };
        drop(tables);
        Ok(scene.whole(&Visitor::Seated(Side::B, String::new())))
    }

    /// Lets the holder of a seat act on its room. `act` returns whether it has changed anything.
    pub fn act(
        &self,
        key: &str,
        act: impl FnOnce(&mut Room, Side, Company) -> Stored<bool>,
    ) -> Stored<RoomView> {
        let tables = self.store.tables();
        let (id, visitor) = identify(&tables, key)?;
        let scene = self.change(&tables, &id, |room, company| match visitor {
            Visitor::Seated(side, _) => act(room, side, company),
            Visitor::Invited | Visitor::Spectator => Err(ArenaError::NoSeat),
        })?;
        drop(tables);
        Ok(scene.news(&visitor))
    }

    /// Makes a `change` to a room. Those who watch the room hear of the change only once it is
    /// stored.
    fn change(
        &self,
        tables: &Tables,
        id: &str,
        change: impl FnOnce(&mut Room, Company) -> Stored<bool>,
    ) -> Stored<Arc<Scene>> {
        let before = self.scene(tables, id)?;
        let old = &before.shown.room;
        let (room, has_changed) = tables.atomically(|| -> Stored<_> {
            let mut room = match old.engine() {
                // The host may have renamed the bot from another process, and saving must not undo that.
                Some(Contestant::Bot(_)) => Room::from_text(id, &tables.room_text(id)?)?,
                _ => old.clone(),
            };
            let has_changed = change(&mut room, before.company)?;
            if has_changed {
                room.revision += 1;
                room.note_date(system().date());
                tables.save(&room)?;
            }
            Ok((room, has_changed))
        })?;
        self.calls.call_for(&room);
        if !has_changed {
            return Ok(before);
        }
        self.games.fetch_add(
            u64::from(room.games() > old.games().max(1)),
            Ordering::Relaxed,
        );
        let is_new = old.finished_game().is_none() || old.games() != room.games();
        if let Some(record) = room.finished_game().filter(|_| is_new) {
            log_the_end(record);
        }
        let all = lock(&self.watched);
        let watched = all.get(id);
        let company = self.company(
            &room,
            watched.map(|watched| watched.pages).unwrap_or_default(),
        );
        let scene = Scene::new(Arc::new(room.into()), company);
        if let Some(watched) = watched {
            watched.sender.send_replace(Arc::clone(&scene));
        }
        Ok(scene)
    }

    /// Has `plan` answer the call of the room with this `id`, if the room still waits for its engine.
    pub fn answer_call<E: From<ArenaError>>(
        &self,
        id: &str,
        plan: impl FnOnce(&Room) -> Result<(), E>,
    ) -> Result<(), E> {
        let read = || self.scene(&self.store.tables(), id);
        let outcome =
            read()
                .map_err(E::from)
                .and_then(|scene| match scene.shown.room.awaited_engine() {
                    Some(_) => plan(&scene.shown.room),
                    None => Ok(()),
                });
        self.calls.hang_up(id);
        self.calls.call_for(&read()?.shown.room);
        outcome
    }

    /// Gives a room its engine's `intents`, and waits until they are on the disk. Returns false if
    /// the game that was `asked` about is no longer on.
    pub fn adopt(&self, asked: &Room, intents: Vec<Intent>) -> Stored<bool> {
        let mut is_on = true;
        self.change(&self.store.tables(), &asked.id, |room, _| {
            is_on = intents.into_iter().all(|intent| room.adopt(asked, intent));
            Ok(is_on)
        })?;
        self.store.sync()?;
        Ok(is_on)
    }

    /// What Dreadfish remembers of the person in a `room`.
    pub fn memory_of(&self, room: &Room) -> Stored<Memory> {
        let lines = self
            .store
            .tables()
            .latest_games_in(&room.id, MOST_GAMES as u32)?;
        Ok(lines
            .iter()
            .filter_map(|line| Record::from_line(line).ok())
            .collect())
    }
}

fn log_the_end(record: &Record) {
    let [a, b] = Side::BOTH.map(|side| &record.names[side]);
    match record.game.winner() {
        Some(winner) => log(format!(
            "{a} against {b}, in a room: {} has won",
            record.names[winner]
        )),
        None => log(format!("{a} against {b}, in a room: called off")),
    }
}
