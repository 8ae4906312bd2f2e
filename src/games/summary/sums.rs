//! Sums up records, in memory that does not grow with their number.

use std::collections::{BTreeMap, HashMap};

use super::failures::GamePlace;
use super::meeting::{Meeting, Showing};
use super::standing::Standing;
use crate::engine::rules::Rules;
use crate::games::record::{Entry, Record, Setup};
use crate::games::side::{BySide, Side};
use crate::games::statistics::{Sprt, SprtState};

/// Of the games under one set of rules. An engine is known by its place in `standings`.
pub(crate) struct Summary {
    pub rules: Rules,
    pub games: u64,
    /// Those of them in which both engines failed.
    pub unwon: u64,
    /// Games at a front end that were left before their end. They are not among the others.
    pub broken_off: u64,
    /// In the order in which the engines were given.
    pub standings: Vec<Standing>,
    places: HashMap<String, usize>,
    /// By an engine and its opponent, both ways round.
    pub(super) meetings: BTreeMap<[usize; 2], Meeting>,
    /// The first games of the pairs whose second has yet to come.
    open_pairs: HashMap<PairKey, BySide<Showing>>,
    /// That of the first match.
    test: Option<SequentialTest>,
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
            broken_off: 0,
            standings: Vec::new(),
            places: HashMap::new(),
            meetings: BTreeMap::new(),
            open_pairs: HashMap::new(),
            test: None,
        }
    }

    /// Lists the engines of a match, also those that will not get to play.
    pub fn enter(&mut self, setup: &Setup) {
        let is_first = self.standings.is_empty();
        let engines: Vec<usize> = setup
            .engines
            .iter()
            .map(|spec| self.place_of(&spec.name))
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
        if let Some(&place) = self.places.get(name) {
            return place;
        }
        self.places.insert(name.into(), self.standings.len());
        self.standings.push(Standing::new(name));
        self.standings.len() - 1
    }

    pub fn standing(&self, name: &str) -> Option<&Standing> {
        Some(&self.standings[*self.places.get(name)?])
    }

    /// `place` is that of the last game so far, which may be this one.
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
            self.broken_off += 1;
            return;
        }
        self.games += 1;
        let mut engines = Vec::new();
        for &side in game.players() {
            let engine = self.place_of(&record.names[side]);
            self.standings[engine].add(record, side, place);
            // Whoever plays is no longer withdrawn.
            self.standings[engine].withdrawal = None;
            engines.push(engine);
        }
        if let [a, b] = engines[..]
            && a != b
        {
            self.unwon += u64::from(game.winner().is_none());
            self.add_to_meetings(record, BySide::new(a, b));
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
            meeting.add(showings[side], &mut self.standings[engines[side]].shots);
            let Some(partner) = partner else { continue };
            meeting.link(partner[side], showings[side]);
            if let Some(shots) = partner[side].shots.zip(showings[side].shots) {
                self.standings[engines[side]].shots.link(shots.into());
            }
        }
    }

    /// The first game of a pair, if `record` is its second. If it is the first, it is kept for that.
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
