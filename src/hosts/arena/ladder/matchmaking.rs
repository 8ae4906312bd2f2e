//! Who does what next. A bot meets an anchor of about its strength and another bot by turns, each
//! time the one that it has met least. A final comes before all that.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io;
use std::sync::{Arc, mpsc};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use super::Ladder;
use super::anchors::{self, SERIES};
use super::finals::{self, Final};
use super::series::Series;
use crate::engine::host::lock;
use crate::engine::rules::Rules;
use crate::engine::strategy::LEVELS;
use crate::games::arena::BotState;
use crate::games::client::EngineSpec;
use crate::games::summary::ZERO_LEVEL;
use crate::hosts::arena::log::log;
use crate::hosts::arena::priority::in_the_background;
use crate::hosts::arena::store::Bot;
use crate::hosts::arena::wire::Farewell;
use crate::hosts::failure::Failure;

const TICK: Duration = Duration::from_millis(100);
const STORE_CHECKED_EVERY: Duration = Duration::from_millis(500);
/// How long a bot waits for the bot that it has met least. After that, any opponent will do.
const LONGEST_WAIT: Duration = Duration::from_secs(5);
/// After this many games in one session, a bot rests between its series.
const GAMES_WITHOUT_REST: u64 = 1_000;
const REST: Duration = Duration::from_secs(3_600);
/// A bot meets the anchors that are nearest to its rating, as a sure win or loss says nothing.
const NEAREST_ANCHORS: usize = 3;
/// How the levels are rated under rules for which no ratings are built in.
const SERIES_AMONG_ANCHORS: u64 = 5;
const TIME_AMONG_ANCHORS: Duration = Duration::from_secs(300);
/// A final takes all who are connected within this time, as a bot may just be connecting again.
const TIME_TO_GATHER: Duration = Duration::from_secs(6);
/// The pause after a failure of the arena's own, which would else be repeated at once.
const PAUSE: Duration = Duration::from_secs(5);
/// The threads that plan Dreadfish's moves for rooms. There are several, so that a game on a large
/// board holds up no other game.
const PLANNERS: usize = 4;

/// A bot that is connected, as it was at the last tick.
struct Candidate {
    name: String,
    version: String,
    rules: Option<Rules>,
    /// `None` while the bot is engaged.
    idle_for: Option<Duration>,
    is_due_a_bot: bool,
    has_left_a_bot: bool,
    /// The anchor with which it has a series to finish.
    sparring: Option<u8>,
    is_tired: bool,
}

impl Candidate {
    /// Whether the bot can be drawn as another bot's opponent. A resting bot can, or else a
    /// newcomer would never meet it.
    fn can_be_drawn(&self) -> bool {
        self.is_resting() || self.idle_for.is_some() && self.is_due_a_bot
    }

    fn is_resting(&self) -> bool {
        self.is_tired && self.idle_for.is_some_and(|idle| idle < REST)
    }
}

/// What has been taken up of the host's changes.
#[derive(Default)]
struct Followed {
    generation: Option<u32>,
    /// For a final that has yet to begin: since when its entrants are gathered, and who they are.
    gathering: Option<(Instant, BTreeMap<String, Rules>)>,
}

enum Opponent {
    Anchor(u8),
    /// The candidate with this index.
    Bot(usize),
}

/// Reads the ladder and runs it, on threads of its own. Games between people need not wait for the
/// reading.
pub(crate) fn start(ladder: &Arc<Ladder>) -> io::Result<()> {
    for _ in 0..PLANNERS {
        let ladder = Arc::clone(ladder);
        thread::Builder::new().spawn(move || {
            loop {
                report(ladder.plan_with_dreadfish());
            }
        })?;
    }
    let ladder = Arc::clone(ladder);
    let (locked, is_locked) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let mut standings = ladder.standings();
        report(ladder.follow_tokens().map(drop));
        let _ = locked.send(());
        let read = standings.refresh();
        drop(standings);
        report(read.map_err(Failure::from));
        thread::scope(|scope| ladder.run(scope));
    })?;
    // Whoever asks for the standings from now on waits until they are whole.
    is_locked.recv().map_err(io::Error::other)
}

fn report(outcome: Result<(), Failure>) {
    if let Err(failure) = outcome {
        log(format!("warning: {failure}"));
        thread::sleep(PAUSE);
    }
}

fn spawn<'a>(scope: &'a Scope<'a, '_>, work: impl FnOnce() -> Result<(), Failure> + Send + 'a) {
    let started = thread::Builder::new().spawn_scoped(scope, || report(work()));
    report(started.map(drop).map_err(Failure::other));
}

impl Ladder {
    fn run<'a>(&'a self, scope: &'a Scope<'a, '_>) {
        let mut next_check = Instant::now();
        let mut was_full = false;
        let mut rated_ladders = HashSet::new();
        let mut followed = Followed {
            generation: self.standings().generation(),
            ..Followed::default()
        };
        loop {
            if Instant::now() >= next_check {
                report(self.follow_the_host(&mut followed));
                next_check = Instant::now() + STORE_CHECKED_EVERY;
            }
            let space = self.standings().check_space();
            if let (Err(error), false) = (&space, was_full) {
                log(format!(
                    "warning: the ladder has stopped, as {error}; --most-games raises that"
                ));
            }
            was_full = space.is_err();

            let mut candidates = self.candidates();
            for rules in candidates.iter().filter_map(|candidate| candidate.rules) {
                if self.standings().anchors(rules).is_none() && rated_ladders.insert(rules) {
                    spawn(scope, move || self.rate_anchors(rules));
                }
            }
            let mut open_final = lock(&self.open_final);
            // A challenge must not keep a bot from its final.
            self.give_errands(scope, &mut candidates, open_final.is_none());
            match open_final.as_mut() {
                Some(open) => self.pair_for_the_final(scope, open, &mut candidates),
                None if was_full => {}
                None => self.pair(scope, &mut candidates),
            }
            drop(open_final);
            thread::sleep(TICK);
        }
    }

    fn rate_anchors(&self, rules: Rules) -> Result<(), Failure> {
        let started = Instant::now();
        let is_time = || started.elapsed() < TIME_AMONG_ANCHORS;
        let name = rules.short_name();
        let Some(elos) =
            in_the_background(|| anchors::measure(rules, SERIES_AMONG_ANCHORS, is_time))?
        else {
            log(format!(
                "warning: games under {name} are too slow to rate the levels beforehand"
            ));
            return Ok(());
        };
        log(format!("the levels are rated under {name}"));
        Ok(self.standings().note_anchors(rules, elos)?)
    }

    /// Takes up what the host has done to the store.
    fn follow_the_host(&self, followed: &mut Followed) -> Result<(), Failure> {
        let invited = self.follow_tokens()?;
        self.standings().refresh()?;
        let generation = self.standings().generation();
        if std::mem::replace(&mut followed.generation, generation) != generation {
            log("the host has changed the ladder");
            self.rooms.read_challenges_again()?;
            self.lobby
                .entrants()
                .values_mut()
                .for_each(|entrant| entrant.games = 0);
        }
        let mut open_final = lock(&self.open_final);
        let stored = self.store.tables().open_final()?;
        let connected = self.lobby.connected();
        match (stored, open_final.as_mut()) {
            (Some(stored), Some(open)) if stored.number == open.number => {
                let waiting = open
                    .open_pairs()
                    .into_iter()
                    .flat_map(|(rules, names)| names.map(|name| (name, rules)));
                for entrant in waiting.collect::<HashSet<_>>() {
                    let (name, rules) = &entrant;
                    let is_engaged = self
                        .lobby
                        .entrants()
                        .get(name)
                        .is_some_and(|entrant| entrant.idle_since.is_none());
                    if !is_engaged && !invited.contains_key(name) {
                        open.note_revocation(name, *rules)?;
                    }
                    open.note_presence(name, *rules, is_engaged || connected.contains(&entrant))?;
                }
            }
            (Some(stored), _) => {
                let (since, entrants) = followed
                    .gathering
                    .get_or_insert_with(|| (Instant::now(), BTreeMap::new()));
                entrants.extend(connected);
                if since.elapsed() >= TIME_TO_GATHER {
                    let entrants = Vec::from_iter(std::mem::take(entrants));
                    followed.gathering = None;
                    *open_final = Final::open(&self.store, stored, &entrants)?;
                }
            }
            (None, _) => *open_final = None,
        }
        Ok(())
    }

    /// Closes the wires whose tokens no longer hold, and tells the rooms of each bot that is invited.
    fn follow_tokens(&self) -> Result<HashMap<String, BotState>, Failure> {
        let bots = self.store.tables().bots()?;
        let entrants = self.lobby.entrants();
        for wire in entrants
            .values()
            .map(|entrant| &entrant.wire)
            .filter(|wire| !wire.has_ended())
        {
            let farewell = match bots
                .iter()
                .find(|bot| bot.token_hash.as_ref() == Some(&wire.caller.token_hash))
            {
                None => Farewell::for_good("its token has been revoked"),
                Some(bot) if bot.is_hidden => Farewell::for_good("the host has hidden it"),
                Some(bot) if bot.name != wire.caller.name => {
                    Farewell::for_now(format!("it is now called {}", bot.name))
                }
                Some(_) => continue,
            };
            log(format!(
                "{} is disconnected: {}",
                wire.caller.name, farewell.reason
            ));
            wire.close(farewell);
        }
        let with_state = |bot: Bot| {
            let state = match entrants
                .get(&bot.name)
                .filter(|entrant| entrant.wire.is_connected())
            {
                Some(entrant) if entrant.idle_since.is_none() => BotState::Busy,
                Some(_) => BotState::Thinking,
                None => BotState::Away,
            };
            (bot.name, state)
        };
        let invited = bots
            .into_iter()
            .filter(|bot| bot.token_hash.is_some() && !bot.is_hidden);
        let states: HashMap<_, _> = invited.map(with_state).collect();
        drop(entrants);
        self.rooms.note_bots(states.clone());
        Ok(states)
    }

    /// The connected bots, with those that have waited longest first.
    fn candidates(&self) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for (name, entrant) in self
            .lobby
            .entrants()
            .iter()
            .filter(|(_, entrant)| entrant.wire.is_connected())
        {
            candidates.push(Candidate {
                name: name.clone(),
                version: entrant.version.clone(),
                rules: entrant.rules,
                idle_for: entrant.idle_since.map(|since| since.elapsed()),
                is_due_a_bot: entrant.is_due_a_bot,
                has_left_a_bot: entrant.has_left_a_bot,
                sparring: entrant.sparring.as_ref().map(|(level, _)| *level),
                is_tired: entrant.games >= GAMES_WITHOUT_REST,
            });
        }
        candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.idle_for));
        candidates
    }

    /// Admits the new bots, and has those that are challenged plan their moves.
    fn give_errands<'a>(
        &'a self,
        scope: &'a Scope<'a, '_>,
        candidates: &mut [Candidate],
        takes_challenges: bool,
    ) {
        for candidate in candidates
            .iter_mut()
            .filter(|candidate| candidate.idle_for.is_some())
        {
            let errand = match candidate.rules {
                None => Ladder::admit,
                Some(_) if takes_challenges && self.rooms.calls.is_awaited(&candidate.name) => {
                    Ladder::plan_with_bot
                }
                Some(_) => continue,
            };
            candidate.idle_for = None;
            let bot = self.lobby.engage(&candidate.name);
            spawn(scope, move || errand(self, &bot));
        }
    }

    /// A series of the ladder among the `candidates` with these `indices`, which are engaged for it.
    fn series(&self, rules: Rules, candidates: &mut [Candidate], indices: &[usize]) -> Series<'_> {
        let engage = |&index: &usize| {
            candidates[index].idle_for = None;
            self.lobby.engage(&candidates[index].name)
        };
        Series {
            ladder: self,
            rules,
            bots: indices.iter().map(engage).collect(),
            anchor: None,
            is_of_the_final: false,
        }
    }

    fn pair<'a>(&'a self, scope: &'a Scope<'a, '_>, candidates: &mut [Candidate]) {
        for index in 0..candidates.len() {
            let Some(rules) = candidates[index]
                .rules
                .filter(|_| !candidates[index].is_resting())
            else {
                continue;
            };
            let series = match self.opponent_for(index, candidates, rules) {
                None => continue,
                // The same two always have the same sides, so that the first move goes on alternating.
                Some(Opponent::Bot(peer)) if candidates[peer].name < candidates[index].name => {
                    self.series(rules, candidates, &[peer, index])
                }
                Some(Opponent::Bot(peer)) => self.series(rules, candidates, &[index, peer]),
                Some(Opponent::Anchor(level)) => Series {
                    anchor: Some(level),
                    ..self.series(rules, candidates, &[index])
                },
            };
            spawn(scope, move || series.play());
        }
    }

    /// The next opponent of the bot at `index`. `None` if the bot is engaged, or is to wait for
    /// another bot.
    fn opponent_for(
        &self,
        index: usize,
        candidates: &[Candidate],
        rules: Rules,
    ) -> Option<Opponent> {
        let bot = &candidates[index];
        let has_waited = bot.idle_for? > LONGEST_WAIT;
        if let Some(level) = bot.sparring {
            return Some(Opponent::Anchor(level));
        }
        let mut standings = self.standings();
        let own = standings.elo(rules, &bot.version);
        let mut levels: Vec<u8> = LEVELS.collect();
        if let Some((own, elos)) = own.zip(standings.anchors(rules)) {
            levels.sort_by_key(|level| {
                elos[usize::from(level - LEVELS.start())].abs_diff(own as i32)
            });
            levels.truncate(NEAREST_ANCHORS);
        }
        // Only whole series count, so that an opponent whom the bot has left comes again.
        let series_with = |name: &str| standings.next_round(rules, [&bot.version, name]) / SERIES;
        let peers = (0..candidates.len())
            .filter(|&peer| peer != index && candidates[peer].rules == Some(rules));
        let peers = peers.map(|peer| (series_with(&candidates[peer].version), peer));

        if let (true, Some((fewest, _))) = (bot.is_due_a_bot, peers.clone().min()) {
            match peers
                .filter(|&(_, peer)| candidates[peer].can_be_drawn())
                .min()
            {
                Some((series, peer)) if series == fewest || has_waited => {
                    return Some(Opponent::Bot(peer));
                }
                _ if has_waited && !bot.has_left_a_bot => {}
                _ => return None,
            }
        }
        // A new bot starts in the middle.
        let order = |&level: &u8| {
            (
                series_with(&EngineSpec::at_level(level).name),
                level.abs_diff(ZERO_LEVEL),
            )
        };
        levels.into_iter().min_by_key(order).map(Opponent::Anchor)
    }

    fn pair_for_the_final<'a>(
        &'a self,
        scope: &'a Scope<'a, '_>,
        open: &mut Final,
        candidates: &mut [Candidate],
    ) {
        let pairs = open.open_pairs();
        let is_any_engaged = self
            .lobby
            .entrants()
            .values()
            .any(|entrant| entrant.idle_since.is_none());
        if pairs.is_empty()
            && !is_any_engaged
            && !std::mem::replace(&mut open.is_being_frozen, true)
        {
            spawn(scope, || self.freeze_the_final());
        }
        for (rules, names) in pairs {
            let is_free = |bot: &Candidate| bot.idle_for.is_some() && bot.rules == Some(rules);
            if let [Some(a), Some(b)] = names.map(|name| {
                candidates
                    .iter()
                    .position(|bot| bot.name == name && is_free(bot))
            }) {
                let series = Series {
                    is_of_the_final: true,
                    ..self.series(rules, candidates, &[a, b])
                };
                spawn(scope, move || series.play());
            }
        }
    }

    fn freeze_the_final(&self) -> Result<(), Failure> {
        let freeze = || -> Result<(), Failure> {
            let Some(stored) = self.store.tables().open_final()? else {
                return Ok(());
            };
            let [page, csv] = in_the_background(|| finals::results(&self.store, &stored))?;
            let tables = self.store.tables();
            tables.atomically(|| tables.freeze_final(stored.number, &page, &csv))?;
            log(format!(
                "the final is over, and its page is finals/{}.html",
                stored.number
            ));
            Ok(self.store.sync()?)
        };
        while let failed @ Err(_) = freeze() {
            report(failed);
        }
        Ok(())
    }
}
