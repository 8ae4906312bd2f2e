//! Sums up records, in memory that does not grow with their number.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::meeting::{Meeting, Showing};
use super::standing::{GamePlace, Standing};
use crate::engine::rules::Rules;
use crate::games::record::{Entry, Identity, PlayerKind, Record, Setup};
use crate::games::side::{BySide, Side};
use crate::games::statistics::{Sprt, SprtState};

/// On a ladder this level of Dreadfish is rated 0, so that ratings compare between arenas.
pub(crate) const ZERO_LEVEL: u8 = 5;

/// The sums of the games under one set of rules. An engine is known by its place in `standings`.
pub(crate) struct Summary {
    pub rules: Rules,
    pub games: u64,
    /// The games in which both engines failed. They are counted in `games` too.
    pub unwon: u64,
    /// The [keys](Record::key) of the games at a front end that were left before their end, and not
    /// finished later. They are not counted in `games`.
    pub broken_off: HashSet<u64>,
    /// The standings, in the order in which the engines were given.
    pub standings: Vec<Standing>,
    places: HashMap<String, usize>,
    /// The meetings by an engine and its opponent, both ways round.
    pub(super) meetings: BTreeMap<[usize; 2], Meeting>,
    /// The first games of the pairs whose second has yet to come.
    open_pairs: HashMap<PairKey, BySide<Showing>>,
    /// The sequential test of the first match.
    test: Option<SequentialTest>,
    /// The name of the engine that is rated 0, if the games are a ladder's.
    pub zero: Option<String>,
}

#[derive(PartialEq, Eq, Hash)]
struct PairKey {
    engines: [usize; 2],
    pair: u64,
}

#[derive(Clone, Copy)]
struct SequentialTest {
    sprt: Sprt,
    engines: [usize; 2],
    is_paired: bool,
}

impl Summary {
    pub fn new(rules: Rules) -> Summary {
        Summary {
            rules,
            games: 0,
            unwon: 0,
            broken_off: HashSet::new(),
            standings: Vec::new(),
            places: HashMap::new(),
            meetings: BTreeMap::new(),
            open_pairs: HashMap::new(),
            test: None,
            zero: None,
        }
    }

    /// The summary among `summaries` that is for these `rules`. It is added if there is none.
    pub fn of_rules(summaries: &mut Vec<Summary>, rules: Rules) -> &mut Summary {
        let known = summaries.iter().position(|summary| summary.rules == rules);
        let index = known.unwrap_or(summaries.len());
        if known.is_none() {
            summaries.push(Summary::new(rules));
        }
        &mut summaries[index]
    }

    /// Lists the engines of a match, also the engines that will not get to play.
    pub fn enter(&mut self, setup: &Setup) {
        // A line about one engine alone may come before the first game.
        let is_first = self.games == 0 && self.test.is_none();
        for (place, spec) in setup.placed_engines() {
            self.admit(&spec.name, if setup.ladder { usize::MAX } else { place });
            if let Some(&elo) = setup.ratings.get(&spec.name) {
                self.standings[self.places[&spec.name]].known_elo = Some(elo.into());
            }
            let identity = Identity::of_engine(spec, None);
            if setup.ladder
                && identity.kind == PlayerKind::Dreadfish
                && identity.level == Some(ZERO_LEVEL)
            {
                self.zero = Some(spec.name.clone());
            }
        }
        let engines: Vec<usize> = setup
            .engines
            .iter()
            .map(|spec| self.places[&spec.name])
            .collect();
        if let (true, Some(sprt), &[a, b]) = (is_first, setup.sprt, &engines[..]) {
            self.test = Some(SequentialTest {
                sprt,
                engines: [a, b],
                is_paired: setup.paired,
            });
        }
    }

    fn place_of(&mut self, name: &str) -> usize {
        self.admit(name, usize::MAX);
        self.places[name]
    }

    /// Gives a new engine a standing. A line names only its own engines, so engines may come in any
    /// order. An engine whose `roster_place` is taken is of another match, and goes last.
    fn admit(&mut self, name: &str, mut roster_place: usize) {
        if self.places.contains_key(name) {
            return;
        }
        if self
            .standings
            .iter()
            .any(|standing| standing.roster_place == roster_place)
        {
            roster_place = usize::MAX;
        }
        let place = self
            .standings
            .partition_point(|standing| standing.roster_place <= roster_place);
        if place < self.standings.len() {
            self.make_room_at(place);
        }
        self.places.insert(name.into(), place);
        let standing = Standing {
            name: name.into(),
            roster_place,
            ..Standing::default()
        };
        self.standings.insert(place, standing);
    }

    fn make_room_at(&mut self, place: usize) {
        let shifted = |engine: usize| engine + usize::from(engine >= place);
        for engine in self.places.values_mut() {
            *engine = shifted(*engine);
        }
        let meetings = std::mem::take(&mut self.meetings).into_iter();
        self.meetings = meetings
            .map(|(engines, meeting)| (engines.map(shifted), meeting))
            .collect();
        for (mut key, showings) in std::mem::take(&mut self.open_pairs) {
            key.engines = key.engines.map(shifted);
            self.open_pairs.insert(key, showings);
        }
        if let Some(test) = &mut self.test {
            test.engines = test.engines.map(shifted);
        }
    }

    /// The place in `standings` of the engine with that `name`.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.places.get(name).copied()
    }

    pub fn standing(&self, name: &str) -> Option<&Standing> {
        Some(&self.standings[self.find(name)?])
    }

    /// `place` says where to find the last game so far, which may be the game of `entry`.
    pub fn add(&mut self, entry: &Entry, place: &GamePlace) {
        if let Some(setup) = entry.setup() {
            self.enter(setup);
        }
        match entry {
            Entry::Game(record) => self.add_game(record, place),
            Entry::Attendance(attendance) => {
                let engine = self.place_of(&attendance.name);
                self.standings[engine].withdrawal = attendance.withdrawal.clone();
            }
        }
    }

    fn add_game(&mut self, record: &Record, place: &GamePlace) {
        let game = &record.game;
        if !game.is_decided() {
            self.broken_off.insert(record.key());
            return;
        }
        if !self.broken_off.is_empty() {
            self.broken_off.remove(&record.key());
        }
        self.games += 1;
        let mut engines = Vec::new();
        for &side in game.players() {
            let engine = self.place_of(&record.names[side]);
            let standing = &mut self.standings[engine];
            standing.games += 1;
            standing.failures.add(game, side, place);
            // Whoever plays is no longer withdrawn.
            standing.withdrawal = None;
            engines.push(engine);
        }
        if let [a, b] = engines[..]
            && a != b
        {
            self.unwon += u64::from(game.winner().is_none());
            return self.add_to_meetings(record, BySide::new(a, b));
        }
        for (engine, &side) in engines.into_iter().zip(game.players()) {
            self.standings[engine].alone.add(record, side);
        }
    }

    fn add_to_meetings(&mut self, record: &Record, engines: BySide<usize>) {
        let showings = BySide::from_fn(|side| Showing::of(record, side));
        let partner = self.partner_of(record, engines, showings);
        for side in Side::BOTH {
            let meeting = self
                .meetings
                .entry([engines[side], engines[!side]])
                .or_default();
            meeting.add(record, side, showings[side]);
            if let Some(partner) = partner {
                meeting.link(partner[side], showings[side]);
            }
        }
    }

    /// The first game of a pair, if `record` is the second. A first game is kept for its second.
    fn partner_of(
        &mut self,
        record: &Record,
        engines: BySide<usize>,
        showings: BySide<Showing>,
    ) -> Option<BySide<Showing>> {
        let origin = record
            .origin
            .as_ref()
            .filter(|origin| origin.setup.paired)?;
        let key = PairKey {
            engines: Side::BOTH.map(|side| engines[side]),
            pair: origin.round / 2,
        };
        if origin.round.is_multiple_of(2) {
            self.open_pairs.insert(key, showings);
            None
        } else {
            self.open_pairs.remove(&key)
        }
    }

    /// The games of `engine` against `opponent`, if it has had any.
    pub fn meeting(&self, engine: usize, opponent: usize) -> Option<&Meeting> {
        self.meetings.get(&[engine, opponent])
    }

    pub fn has_meetings(&self) -> bool {
        !self.meetings.is_empty()
    }

    pub fn sprt(&self) -> Option<SprtState> {
        let test = self.test?;
        let meeting = self
            .meetings
            .get(&test.engines)
            .copied()
            .unwrap_or_default();
        Some(test.sprt.after(meeting.score, test.is_paired))
    }

    pub fn is_decided(&self) -> bool {
        self.sprt().is_some_and(|state| state.accepted.is_some())
    }
}
