//! Plays one series, of the ladder or of a final. A series that is broken off goes on later with
//! the same opponent and the next first move, so that a bot gains nothing by leaving.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::Ladder;
use super::admission::{Guest, MOST_FAILURES_IN_A_ROW};
use super::anchors::{SERIES, conditions};
use super::finals::Final;
use super::lobby::Engagement;
use crate::engine::host::lock;
use crate::engine::rules::Rules;
use crate::games::client::{Client, EngineSpec};
use crate::games::record::Record;
use crate::games::side::Side;
use crate::hosts::arena::log::log;
use crate::hosts::arena::priority::in_the_background;
use crate::hosts::arena::store::Stored;
use crate::hosts::arena::wire::{Farewell, RECORD, Wire};
use crate::hosts::failure::Failure;
use crate::hosts::referee::play_between;
use crate::hosts::system::system;

/// One series gets at most one in so many of the ladder's games.
const SERIES_SIDE_BY_SIDE: u32 = 5;
/// How often a series that waits checks whether it has to end.
const NAP: Duration = Duration::from_millis(50);
/// How long a bot's opponent is kept waiting for it to come back, with all that it has learnt.
const TIME_TO_RETURN: Duration = Duration::from_secs(20);
/// So many games in a row are void if a bot hangs up before their first shot. The next is a forfeit.
const MOST_VOID_GAMES: u32 = 2;

pub(super) struct Series<'a> {
    pub ladder: &'a Ladder,
    pub rules: Rules,
    /// One bot or two, in the order of their sides.
    pub bots: Vec<Engagement<'a>>,
    /// The level that a lone bot meets.
    pub anchor: Option<u8>,
    pub is_of_the_final: bool,
}

#[derive(PartialEq)]
enum Ending {
    Complete,
    /// Something else has come first.
    Interrupted,
    /// The bot of this side has left.
    Left(usize),
}

/// What a series has got to, by side.
#[derive(Default)]
struct Sitting {
    clients: [Option<Client>; 2],
    wires: [Option<Arc<Wire>>; 2],
    names: [String; 2],
    void_games: u32,
    wants_records: [bool; 2],
    wins: [u64; 2],
    games: u64,
}

impl Sitting {
    fn take_guest(&mut self, side: usize) -> Option<Guest> {
        let (client, wire) = self.clients[side].take().zip(self.wires[side].clone())?;
        Some(Guest { wire, client })
    }
}

impl Series<'_> {
    pub fn play(self) -> Result<(), Failure> {
        let mut sitting = Sitting::default();
        if let Some(level) = self.anchor {
            let spec = EngineSpec::at_level(level);
            sitting.clients[1] = Some(match self.bots[0].note(|entrant| entrant.sparring.take()) {
                Some((_, client)) => client,
                None => Client::start(system(), &spec, self.ladder.clock.game)?,
            });
            sitting.names[1] = spec.name;
        }
        let ending = self.play_games(&mut sitting);
        for side in 0..self.bots.len() {
            if let Some(guest) = sitting.take_guest(side) {
                guest.dismiss();
            }
        }
        let Sitting {
            names: [a, b],
            wins: [won, lost],
            games,
            clients: [_, anchor],
            ..
        } = sitting;
        if games > 0 {
            log(format!("{a} against {b}: {won} to {lost}"));
        }
        Ok(self.note(ending?, anchor)?)
    }

    /// Notes whom each bot is to meet next.
    fn note(&self, ending: Ending, anchor: Option<Client>) -> Stored<()> {
        if self.is_of_the_final {
            return match ending {
                Ending::Left(side) => {
                    self.in_the_final(|open| open.note_departure(&self.bots[side].name, self.rules))
                }
                _ => Ok(()),
            };
        }
        let mut sparring = self
            .anchor
            .zip(anchor)
            .filter(|_| ending != Ending::Complete);
        for (side, bot) in self.bots.iter().enumerate() {
            let has_done_its_part = ending != Ending::Interrupted && ending != Ending::Left(side);
            bot.note(|entrant| {
                entrant.sparring = sparring.take().or(entrant.sparring.take());
                if has_done_its_part {
                    entrant.is_due_a_bot = self.anchor.is_some();
                }
                if self.anchor.is_none() && ending != Ending::Interrupted {
                    entrant.has_left_a_bot = !has_done_its_part;
                }
            });
        }
        Ok(())
    }

    fn in_the_final<T>(&self, work: impl FnOnce(&mut Final) -> T) -> T {
        work(
            lock(&self.ladder.open_final)
                .as_mut()
                .expect("a final outlasts its series"),
        )
    }

    fn play_games(&self, sitting: &mut Sitting) -> Result<Ending, Failure> {
        let ladder = self.ladder;
        let generation = ladder.standings().generation();
        let mut earliest = Instant::now();
        loop {
            if !self.is_of_the_final && !self.wait_for_its_turn(earliest, sitting.games) {
                return Ok(Ending::Interrupted);
            }
            earliest = Instant::now() + SERIES_SIDE_BY_SIDE * ladder.gap;
            for side in 0..self.bots.len() {
                if !self.seat(side, sitting)? {
                    return Ok(Ending::Left(side));
                }
            }
            let names = sitting.names.each_ref().map(String::as_str);
            let rival = self
                .anchor
                .map_or_else(|| EngineSpec::remote(names[1]), EngineSpec::at_level);
            let engines = vec![EngineSpec::remote(names[0]), rival];
            let (round, length, setup) = if self.is_of_the_final {
                self.in_the_final(|open| {
                    (open.next_round(names), open.games, open.setup_for(engines))
                })
            } else {
                let standings = ladder.standings();
                (
                    standings.next_round(self.rules, names),
                    SERIES,
                    standings.setup_for(self.rules, engines),
                )
            };
            let [Some(a), Some(b)] = std::mem::take(&mut sitting.clients) else {
                return Ok(Ending::Interrupted);
            };
            let conditions = conditions(self.rules, setup, ladder.clock.game);
            let (record, clients) = in_the_background(|| play_between(&conditions, [a, b], round))?;
            for (seat, client) in sitting.clients.iter_mut().zip(clients) {
                *seat = client;
            }
            if self.is_void(&record, sitting) {
                continue;
            }
            if !self.count(record, generation, sitting)? {
                return Ok(Ending::Interrupted);
            }
            if (round + 1).is_multiple_of(length) {
                return Ok(Ending::Complete);
            }
        }
    }

    /// Waits until the ladder has room for a game, which keeps quick bots from taking all of the
    /// server's time and filling its store. Returns false if a final or a challenge comes first.
    fn wait_for_its_turn(&self, earliest: Instant, games: u64) -> bool {
        let ladder = self.ladder;
        let booked = {
            let mut next = lock(&ladder.next_game);
            let due = Instant::now().max(*next);
            *next = due + ladder.gap;
            due
        };
        let due = booked.max(earliest);
        loop {
            let is_challenged = self
                .bots
                .iter()
                .any(|bot| ladder.rooms.calls.is_awaited(&bot.name));
            if games > 0 && is_challenged || lock(&ladder.open_final).is_some() {
                return false;
            }
            match due.checked_duration_since(Instant::now()) {
                Some(left) if !left.is_zero() => thread::sleep(NAP.min(left)),
                _ => return true,
            }
        }
    }

    /// Brings the bot of `side` to the table, unless it is there. Returns false if it has left.
    fn seat(&self, side: usize, sitting: &mut Sitting) -> Result<bool, Failure> {
        let bot = &self.bots[side];
        let is_there = sitting.wires[side]
            .as_ref()
            .is_some_and(|wire| !wire.has_ended());
        if is_there && sitting.clients[side].is_some() {
            return Ok(true);
        }
        sitting.clients[side] = None;
        // An anchor is not kept waiting, as it is kept with the bot for its return.
        let deadline = Instant::now()
            + if self.anchor.is_some() {
                Duration::ZERO
            } else {
                TIME_TO_RETURN
            };
        loop {
            let Some(guest) = self.greet(bot)? else {
                if Instant::now() >= deadline {
                    break;
                }
                thread::sleep(NAP);
                continue;
            };
            let Some(mut name) = self.ladder.enter(bot, &guest, self.rules)? else {
                break;
            };
            if self.is_of_the_final {
                if !self.in_the_final(|open| open.admits(&bot.name, self.rules, &name))? {
                    guest.dismiss();
                    break;
                }
                name.clone_from(&bot.name);
            }
            let Guest { wire, mut client } = guest;
            client.name.clone_from(&name);
            sitting.names[side] = name;
            // A final's games have numbers and names of their own, which would not mix with the ladder's.
            sitting.wants_records[side] =
                client.abilities.lists_word(RECORD) && !self.is_of_the_final;
            sitting.wires[side] = Some(wire);
            sitting.clients[side] = Some(client);
            return Ok(true);
        }
        Ok(false)
    }

    /// `None` if the `bot` is not there, fails, or has come back for other rules.
    fn greet(&self, bot: &Engagement) -> Result<Option<Guest>, Failure> {
        if bot.wire().is_connected() && bot.note(|entrant| entrant.rules.is_none()) {
            self.ladder.admit(bot)?;
        }
        let is_ready =
            bot.note(|entrant| entrant.wire.is_connected() && entrant.rules == Some(self.rules));
        Ok(is_ready
            .then(|| bot.greet(MOST_FAILURES_IN_A_ROW))
            .flatten())
    }

    /// Whether the game is to be played again, as a connection was lost before the first shot. That
    /// connection may have been dead for some time.
    fn is_void(&self, record: &Record, sitting: &mut Sitting) -> bool {
        let is_lost = |wire: &Option<Arc<Wire>>| wire.as_ref().is_some_and(|wire| wire.is_lost());
        let has_not_begun = record.game.moves().is_empty() && sitting.wires.iter().any(is_lost);
        if !has_not_begun || sitting.void_games >= MOST_VOID_GAMES {
            return false;
        }
        sitting.void_games += 1;
        for (index, side) in Side::BOTH.into_iter().enumerate() {
            if let Some((wire, failure)) = sitting.wires[index]
                .as_ref()
                .zip(record.game.failure_of(side))
            {
                wire.close(Farewell::for_now(&failure.reason));
            }
        }
        true
    }

    /// Stores a game, and closes the wire of a bot that has failed in it. Returns false if the game
    /// is dropped, as the host has changed the ladder since that `generation`.
    fn count(
        &self,
        record: Record,
        generation: Option<u32>,
        sitting: &mut Sitting,
    ) -> Stored<bool> {
        let game = record.game.clone();
        let line = match self.is_of_the_final {
            true => self.in_the_final(|open| open.record(record)).map(Some),
            false => self.ladder.standings().record(record, generation),
        };
        sitting.games += 1;
        sitting.void_games = 0;
        if let Some(winner) = game.winner() {
            sitting.wins[usize::from(u8::from(winner))] += 1;
        }
        for (index, (bot, side)) in self.bots.iter().zip(Side::BOTH).enumerate() {
            bot.note(|entrant| entrant.games += 1);
            if !game.has_forfeited(side) {
                bot.note_success();
            }
            if let Some((wire, failure)) = sitting.wires[index].as_ref().zip(game.failure_of(side))
            {
                log(&failure.reason);
                bot.note_failure(wire, &failure.reason, MOST_FAILURES_IN_A_ROW);
            }
        }
        let Some(line) = line? else { return Ok(false) };
        self.ladder.store.sync()?;
        for (side, bot) in self.bots.iter().enumerate() {
            if sitting.wants_records[side] {
                bot.note(|entrant| entrant.undelivered.push_back(line.clone()));
            }
            let guest = sitting
                .take_guest(side)
                .and_then(|guest| bot.deliver_records(guest));
            sitting.clients[side] = guest.map(|guest| guest.client);
        }
        Ok(true)
    }
}
