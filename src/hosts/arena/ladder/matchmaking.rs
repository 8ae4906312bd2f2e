//! Who does what next. A bot meets an anchor and another bot by turns, each time the opponent that
//! it has met least.

use std::collections::HashSet;
use std::io;
use std::sync::{Arc, mpsc};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use super::Ladder;
use super::series::Opponent;
use crate::engine::rules::Rules;
use crate::engine::strategy::LEVELS;
use crate::games::client::EngineSpec;
use crate::games::summary::ZERO_LEVEL;
use crate::hosts::arena::wire::{Farewell, Wire};
use crate::hosts::failure::Failure;
use crate::hosts::output::warn;

const TICK: Duration = Duration::from_millis(100);
const TOKENS_CHECKED_EVERY: Duration = Duration::from_millis(500);
/// How long a bot waits for the bot that it has met least. After that, any opponent will do.
const LONGEST_WAIT: Duration = Duration::from_secs(5);
/// After this many games in one session, a bot rests between its series.
const GAMES_WITHOUT_REST: u64 = 1_000;
const REST: Duration = Duration::from_secs(3_600);
/// The pause after a failure of the arena's own, which would else be repeated at once.
const PAUSE: Duration = Duration::from_secs(5);
/// The threads that plan Dreadfish's moves for rooms. There are several, so that a game on a large
/// board holds up no other game.
const PLANNERS: usize = 4;

/// A bot that is connected, as it was at the last tick.
struct Candidate {
    wire: Arc<Wire>,
    rules: Option<Rules>,
    /// `None` while the bot is engaged.
    idle_for: Option<Duration>,
    has_just_met_an_anchor: bool,
    is_tired: bool,
}

impl Candidate {
    fn name(&self) -> &str {
        &self.wire.caller.name
    }

    /// Whether the bot can be drawn as another bot's opponent. A resting bot can, or else a
    /// newcomer would never meet it.
    fn can_be_drawn(&self) -> bool {
        self.is_resting() || self.idle_for.is_some() && self.has_just_met_an_anchor
    }

    fn is_resting(&self) -> bool {
        self.is_tired && self.idle_for.is_some_and(|idle| idle < REST)
    }
}

/// Reads the ladder and runs it, on threads of its own. Games between people need not wait for the
/// reading.
pub(crate) fn start(ladder: &Arc<Ladder>) -> io::Result<()> {
    for _ in 0..PLANNERS {
        let ladder = Arc::clone(ladder);
        thread::Builder::new().spawn(move || {
            loop {
                if let Some(room) = ladder.rooms.next_for_dreadfish() {
                    report(ladder.plan_with_dreadfish(&room));
                }
            }
        })?;
    }
    let ladder = Arc::clone(ladder);
    let (locked, is_locked) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let mut standings = ladder.standings();
        let _ = locked.send(());
        while let Err(error) = standings.load() {
            report(Err(Failure::other(error)));
        }
        drop(standings);
        thread::scope(|scope| ladder.run(scope));
    })?;
    // Whoever asks for the standings from now on waits until they are whole.
    is_locked.recv().map_err(io::Error::other)
}

fn report(outcome: Result<(), Failure>) {
    if let Err(failure) = outcome {
        warn(format!("warning: {failure}"));
        thread::sleep(PAUSE);
    }
}

fn spawn<'a>(scope: &'a Scope<'a, '_>, work: impl FnOnce() + Send + 'a) {
    let started = thread::Builder::new().spawn_scoped(scope, work);
    report(started.map(drop).map_err(Failure::other));
}

impl Ladder {
    fn run<'a>(&'a self, scope: &'a Scope<'a, '_>) {
        let mut tokens_checked = Instant::now();
        let mut was_full = false;
        loop {
            if tokens_checked.elapsed() > TOKENS_CHECKED_EVERY {
                report(self.close_revoked_wires());
                tokens_checked = Instant::now();
            }
            let space = self.standings().check_space();
            if let (Err(error), false) = (&space, was_full) {
                warn(format!(
                    "warning: the ladder has stopped, as {error}; --most-games raises that"
                ));
            }
            was_full = space.is_err();
            self.give_work(scope, space.is_ok());
            thread::sleep(TICK);
        }
    }

    fn close_revoked_wires(&self) -> Result<(), Failure> {
        let bots = self.store.tables().bots().map_err(Failure::other)?;
        let valid: HashSet<String> = bots.into_iter().filter_map(|(_, hash)| hash).collect();
        for entrant in self.lobby.entrants().values() {
            if !valid.contains(&entrant.wire.caller.token_hash) {
                entrant
                    .wire
                    .close(Farewell::for_good("its token has been revoked"));
            }
        }
        Ok(())
    }

    /// The connected bots, with those that have waited longest first.
    fn candidates(&self) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for entrant in self
            .lobby
            .entrants()
            .values()
            .filter(|entrant| entrant.wire.is_connected())
        {
            candidates.push(Candidate {
                wire: Arc::clone(&entrant.wire),
                rules: entrant.rules,
                idle_for: entrant.idle_since.map(|since| since.elapsed()),
                has_just_met_an_anchor: entrant.has_just_met_an_anchor,
                is_tired: entrant.games >= GAMES_WITHOUT_REST,
            });
        }
        candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.idle_for));
        candidates
    }

    fn give_work<'a>(&'a self, scope: &'a Scope<'a, '_>, has_space: bool) {
        let mut candidates = self.candidates();
        for candidate in candidates
            .iter_mut()
            .filter(|candidate| candidate.idle_for.is_some())
        {
            let job = match candidate.rules {
                None => Ladder::admit,
                Some(_) if self.rooms.is_awaited(candidate.name()) => Ladder::plan_with_bot,
                Some(_) => continue,
            };
            candidate.idle_for = None;
            let bot = self.lobby.engage(&candidate.wire);
            spawn(scope, move || report(job(self, &bot)));
        }
        candidates.retain(|_| has_space);
        for index in 0..candidates.len() {
            let Some(rules) = candidates[index]
                .rules
                .filter(|_| !candidates[index].is_resting())
            else {
                continue;
            };
            let Some(opponent) = self.opponent_for(index, &mut candidates, rules) else {
                continue;
            };
            candidates[index].idle_for = None;
            let bot = self.lobby.engage(&candidates[index].wire);
            bot.note(|entrant| {
                entrant.has_just_met_an_anchor = matches!(opponent, Opponent::Anchor(_))
            });
            spawn(scope, move || {
                report(self.play_series(rules, &bot, &opponent))
            });
        }
    }

    /// The next opponent of the bot at `index`. `None` if the bot is engaged, or is to wait for
    /// another bot.
    fn opponent_for(
        &self,
        index: usize,
        candidates: &mut [Candidate],
        rules: Rules,
    ) -> Option<Opponent<'_>> {
        let bot = &candidates[index];
        let has_waited = bot.idle_for? > LONGEST_WAIT;
        let standings = self.standings();
        let series_with = |name: &str| standings.series_between(rules, [bot.name(), name]);
        let peers = || {
            (0..candidates.len())
                .filter(|&peer| peer != index && candidates[peer].rules == Some(rules))
        };
        let fewest = peers()
            .map(|peer| series_with(candidates[peer].name()))
            .min();

        if let (true, Some(fewest)) = (bot.has_just_met_an_anchor, fewest) {
            let is_free = |&peer: &usize| candidates[peer].can_be_drawn();
            let free = peers()
                .filter(is_free)
                .map(|peer| (series_with(candidates[peer].name()), peer));
            match free.min() {
                Some((series, peer)) if series == fewest || has_waited => {
                    candidates[peer].idle_for = None;
                    let other = self.lobby.engage(&candidates[peer].wire);
                    other.note(|entrant| entrant.has_just_met_an_anchor = false);
                    return Some(Opponent::Bot(other));
                }
                _ if has_waited => {}
                _ => return None,
            }
        }
        // The level that is rated 0 comes first, as it ties a new bot to the scale.
        let order = |&level: &u8| {
            (
                series_with(&EngineSpec::at_level(level).name),
                level.abs_diff(ZERO_LEVEL),
            )
        };
        LEVELS.min_by_key(order).map(Opponent::Anchor)
    }
}
