//! What the ladder's threads do: admit a new bot, play a series on the ladder, or plan the moves of
//! a bot or of Dreadfish for a room.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::Ladder;
use super::lobby::Engagement;
use super::standings::{SERIES, setup_for};
use crate::engine::host::lock;
use crate::engine::protocol::Command;
use crate::engine::rules::Rules;
use crate::engine::text::join;
use crate::games::arena::Room;
use crate::games::client::{Client, EngineSpec, StartError};
use crate::games::engines::start_engine;
use crate::games::forfeit::FaultKind;
use crate::games::record::Record;
use crate::games::side::Side;
use crate::hosts::arena::priority::in_the_background;
use crate::hosts::arena::wire::{Farewell, Wire};
use crate::hosts::failure::Failure;
use crate::hosts::referee::{Conditions, Fleets, USUAL_FAILURES_IN_A_ROW, play_between};
use crate::hosts::system::system;

/// The limits on the pace of games: within one series, and over all series together. Quick bots
/// would else take all of the server's time, and fill its store.
const SHORTEST_GAME: Duration = Duration::from_secs(1);
const MOST_GAMES_A_SECOND: u32 = 5;
/// How often a series that waits for its next game checks whether it has to end.
const NAP: Duration = Duration::from_millis(50);
const MOST_FORFEITS_IN_A_ROW: u64 = 30;

pub(super) enum Opponent<'a> {
    Anchor(u8),
    Bot(Engagement<'a>),
}

/// Has the handshake with the bot. After any failure the wire is closed, as a late reply would be
/// taken for the next reply.
fn greet(wire: &Arc<Wire>) -> Option<Client> {
    let failed = |error: &StartError| wire.close(Farewell::for_now(error));
    wire.client().inspect_err(failed).ok()
}

fn dismiss(mut client: Client, wire: &Wire) {
    if let Err(fault) = client.ask(&Command::Quit) {
        wire.close(Farewell::for_now(fault));
    }
}

impl Ladder {
    /// Finds the first rules that a new bot accepts, and has a legal fleet for.
    pub(super) fn admit(&self, bot: &Engagement) -> Result<(), Failure> {
        let Some(mut client) = greet(&bot.wire) else {
            return Ok(());
        };
        for &rules in &self.rules {
            match client
                .tell(&Command::NewGame(rules))
                .and_then(|()| client.place_fleet(rules))
            {
                Ok(_) => dismiss(client, &bot.wire),
                Err(fault)
                    if matches!(fault.kind(), FaultKind::Refusal | FaultKind::IllegalFleet) =>
                {
                    continue;
                }
                Err(fault) => {
                    let advice = "it fails before its first game; it must place a fleet, and join --rules names the rules that it plays";
                    bot.wire
                        .close(match bot.count_failure(true) >= USUAL_FAILURES_IN_A_ROW {
                            true => Farewell::for_good(advice),
                            false => Farewell::for_now(fault),
                        });
                    return Ok(());
                }
            }
            self.standings()
                .enter_bot(rules, bot.name())
                .map_err(Failure::other)?;
            bot.note(|entrant| {
                entrant.rules = Some(rules).filter(|_| Arc::ptr_eq(&entrant.wire, &bot.wire))
            });
            return Ok(());
        }
        let offered = join(self.rules.iter().map(Rules::short_name), ", ");
        bot.wire.close(Farewell::for_good(format!(
            "it places no legal fleet under the ladder's rules: {offered}"
        )));
        Ok(())
    }

    /// Plays a series, which ends early if a bot fails, leaves or is challenged.
    pub(super) fn play_series(
        &self,
        rules: Rules,
        bot: &Engagement,
        opponent: &Opponent,
    ) -> Result<(), Failure> {
        let mut bots = vec![bot];
        let (rival, rivals_client) = match opponent {
            Opponent::Anchor(level) => {
                let spec = EngineSpec::at_level(*level);
                let client = Client::start(system(), &spec, self.clock.game)?;
                (spec, Some(client))
            }
            Opponent::Bot(other) => {
                bots.push(other);
                (EngineSpec::remote(other.name()), greet(&other.wire))
            }
        };
        let first_round = SERIES
            * self
                .standings()
                .series_between(rules, [bot.name(), &rival.name]);
        let conditions = Conditions {
            rules,
            setup: setup_for(vec![EngineSpec::remote(bot.name()), rival]),
            fleets: Fleets::Own,
            per_move: self.clock.game,
            startup: self.clock.game,
            log: None,
        };
        let mut clients = vec![greet(&bot.wire), rivals_client];
        let mut outcome = Ok(());
        let mut earliest = Instant::now();
        for round in first_round..first_round + SERIES {
            let is_over = || {
                let is_wanted =
                    |bot: &&Engagement| round > first_round && self.rooms.is_awaited(bot.name());
                bots.iter()
                    .any(|bot| !bot.wire.is_connected() || is_wanted(bot))
            };
            if outcome.is_err() || clients.iter().any(Option::is_none) {
                break;
            }
            let due = self.book_a_game().max(earliest);
            while !is_over() && Instant::now() < due {
                thread::sleep(NAP.min(due - Instant::now()));
            }
            if is_over() {
                break;
            }
            earliest = Instant::now() + SHORTEST_GAME;
            let pair = [0, 1].map(|side| clients[side].take().expect("both are there"));
            let record;
            (record, clients) = in_the_background(|| play_between(&conditions, pair, round))?;
            outcome = self.count(record, &bots);
        }
        for (client, bot) in clients.into_iter().zip(bots) {
            if let Some(client) = client {
                dismiss(client, &bot.wire);
            }
        }
        outcome
    }

    /// The next time at which the ladder has room for a game to begin.
    fn book_a_game(&self) -> Instant {
        let mut next = lock(&self.next_game);
        let due = Instant::now().max(*next);
        *next = due + Duration::from_secs(1) / MOST_GAMES_A_SECOND;
        due
    }

    /// Counts a finished game, and closes the wire of a bot that has failed in it. `bots` are in
    /// the order of their sides.
    fn count(&self, record: Record, bots: &[&Engagement]) -> Result<(), Failure> {
        let game = &record.game;
        // A connection may have been dead for some time. Before the first shot, nobody can gain by
        // a void game.
        let is_void = game.moves().is_empty() && bots.iter().any(|bot| bot.wire.is_lost());
        for (bot, side) in bots.iter().zip(Side::BOTH) {
            bot.note(|entrant| entrant.games += 1);
            let has_failed_too_often =
                bot.count_failure(game.has_forfeited(side)) >= MOST_FORFEITS_IN_A_ROW;
            match game.failure_of(side) {
                Some(failure) if has_failed_too_often => {
                    let reason = format!(
                        "{MOST_FORFEITS_IN_A_ROW} forfeits in a row: {}",
                        failure.reason
                    );
                    bot.wire.close(Farewell::for_good(reason));
                }
                Some(failure) => bot.wire.close(Farewell::for_now(&failure.reason)),
                None => {}
            }
        }
        if is_void {
            return Ok(());
        }
        self.standings().record(record).map_err(Failure::other)
    }
}

/// How long Dreadfish plans its moves for a room. On a large board it then stops, and plans on when
/// those moves are used up.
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

    /// Has the bot plan its moves for a room that waits for it. A lost connection costs the bot
    /// nothing here: it is asked again when it is back.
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
