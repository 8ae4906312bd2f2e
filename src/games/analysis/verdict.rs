//! Whether any fleet fits some marks. If none does: why not, and which slip most likely lies behind
//! the contradiction.

use std::time::Duration;

use super::analyst::Analyst;
use super::links::Links;
use super::marking::Meaning;
use super::position::{Position, Sinkings};
use crate::engine::player::{AnswerWord, Error, ErrorCode, Explanation, GivenAnswer, Reason};
use crate::engine::rules::{
    Bitboard, Cell, Observations, Rules, Shape, Ship, Symbol, Tell, Touch, Volley,
};
use crate::games::language::{Phrase, touch_rule};

/// How the marks of a position are taken.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Strictness {
    /// Each mark is the answer to a shot, in the order given.
    Results,
    /// The marks are taken as a person may have meant them, and if need be in another order.
    Marks,
}

pub(crate) enum Finding {
    Possible {
        seen: Box<Observations>,
        /// Whether the order of the marks had to be given up.
        is_reordered: bool,
    },
    Refused(Explanation),
}

/// Another reading of some sunk marks, which would fit too.
pub(crate) struct OtherReading {
    pub sinkings: Sinkings,
    pub cells: Bitboard,
}

impl Position {
    pub fn examine(
        &self,
        strictness: Strictness,
        analyst: &mut Analyst,
    ) -> Result<(Finding, Option<OtherReading>), Error> {
        let mut meanings = self.meanings_under(strictness, self);
        let in_order = meanings.len();
        if strictness == Strictness::Marks {
            let mut reordered = self.meanings(&self.with_sinkings_last());
            reordered.retain(|meaning| !meanings.contains(meaning));
            meanings.extend(reordered);
        }

        // Unless a later meaning fits, what is wrong with the likeliest meaning is reported.
        let mut entered = analyst.enter(&meanings[0].position);
        let mut taken = 0;
        for (index, meaning) in meanings.iter().enumerate().skip(1) {
            if fits(&entered) {
                break;
            }
            let outcome = analyst.enter(&meaning.position);
            if fits(&outcome) {
                entered = outcome;
                taken = index;
            }
        }

        let mut later = meanings[..in_order]
            .iter()
            .skip(taken + 1)
            .filter(|_| fits(&entered));
        let other = later.find(|other| fits(&analyst.enter(&other.position)));
        let other = other.map(|other| OtherReading::new(&meanings[taken], other));
        let finding = match entered {
            Ok(seen) => Finding::Possible {
                seen: seen.into(),
                is_reordered: taken >= in_order,
            },
            Err(refusal) => Finding::Refused(refusal.explain().ok_or(refusal)?),
        };
        Ok((finding, other))
    }

    /// Whether a fleet fits under some reading.
    fn can_fit(&self, strictness: Strictness, analyst: &mut Analyst) -> bool {
        let mut meanings = self.meanings_under(strictness, self);
        if strictness == Strictness::Marks {
            meanings.extend(self.meanings(&self.with_sinkings_last()));
        }
        meanings
            .iter()
            .any(|meaning| fits(&analyst.enter(&meaning.position)))
    }

    fn meanings_under(&self, strictness: Strictness, ordered: &Position) -> Vec<Meaning> {
        match strictness {
            Strictness::Results => vec![Meaning {
                position: ordered.clone(),
                wrecks: Bitboard::EMPTY,
            }],
            Strictness::Marks => self.meanings(ordered),
        }
    }
}

/// Whether a fleet fits the position that was `entered`. An answer that only says too little fits:
/// the person is asked, rather than something else assumed.
fn fits(entered: &Result<Observations, Error>) -> bool {
    let refusal = entered.as_ref().err();
    refusal.is_none_or(|refusal| refusal.code() == ErrorCode::Syntax)
}

impl OtherReading {
    fn new(taken: &Meaning, other: &Meaning) -> OtherReading {
        let further_wrecks = other.wrecks - taken.wrecks;
        if further_wrecks.is_empty() {
            OtherReading {
                sinkings: Sinkings::Shots,
                cells: taken.wrecks - other.wrecks,
            }
        } else {
            OtherReading {
                sinkings: Sinkings::Wrecks,
                cells: further_wrecks,
            }
        }
    }
}

/// No trial is begun after this long.
const TIME_FOR_TRIALS: Duration = Duration::from_millis(500);

/// The slip that most likely lies behind a contradiction. Each usual slip is mended on trial, and
/// the first with which a fleet then fits is named.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Suspicion {
    /// No slip at all: the wreck with this cell is still being marked.
    UnfinishedWreck(Cell),
    /// The hit here has sunk its ship.
    UntoldSinking(Cell),
    /// The marks need one more ship of this length than the fleet has.
    ExtraShip(usize),
    Touching,
}

impl Suspicion {
    pub fn phrase(self, rules: &Rules) -> Phrase {
        match self {
            Suspicion::UnfinishedWreck(cell) => Phrase::of("why.unfinished", [Phrase::cell(cell)]),
            Suspicion::UntoldSinking(cell) => Phrase::of("why.untold", [Phrase::cell(cell)]),
            Suspicion::ExtraShip(length) => {
                match rules.fleet().filter(|&other| other == length).count() {
                    0 => Phrase::new("why.ships.none", &[&length]),
                    1 => Phrase::new("why.ships.one", &[&length]),
                    ships => Phrase::new("why.ships.many", &[&length, &ships]),
                }
            }
            Suspicion::Touching => touch_rule(rules),
        }
    }
}

impl Position {
    /// The likeliest slip in a position that was refused for the reason `why`.
    pub fn suspect(
        &self,
        why: &Explanation,
        strictness: Strictness,
        analyst: &mut Analyst,
    ) -> Option<Suspicion> {
        match why.reason {
            Reason::Ambiguous => return None,
            Reason::NotAfloat if strictness == Strictness::Results => {
                return why.number.map(Suspicion::ExtraShip);
            }
            _ => {}
        }
        let struck = self.marked(AnswerWord::Hit) | self.marked(AnswerWord::Sunk);
        let links = Links::under(&self.rules);
        let mut groups: Vec<Bitboard> = Vec::new();
        for &cell in why.cells.iter().filter(|&&cell| struck.contains(cell)) {
            if !groups.iter().any(|group| group.contains(cell)) {
                groups.push(links.group(cell, struck));
            }
        }

        let mut trials = Vec::new();
        if strictness == Strictness::Marks {
            trials.extend(self.with_last_wreck_finished(&links));
        }
        trials.extend(
            groups
                .iter()
                .filter_map(|&group| self.with_sinking_of(group)),
        );
        trials.extend(groups.iter().flat_map(|&group| self.with_head_in(group)));
        trials.extend(
            groups
                .iter()
                .flat_map(|group| self.with_extra_ship(group.count())),
        );
        if self.rules.touch() != Touch::Any {
            trials.push((
                Suspicion::Touching,
                self.ruled_by(self.rules.with_touch(Touch::Any)),
            ));
        }
        let has_time = analyst.timer(TIME_FOR_TRIALS);
        let mut in_time = trials.into_iter().take_while(|_| has_time());
        let found = in_time.find(|(_, mended)| mended.can_fit(strictness, analyst));
        let too_many = why.number.filter(|_| why.reason == Reason::NotAfloat);
        found
            .map(|(suspicion, _)| suspicion)
            .or(too_many.map(Suspicion::ExtraShip))
    }

    /// The cells that are known to have an answer with that `word`.
    fn marked(&self, word: AnswerWord) -> Bitboard {
        let symbol = if word == AnswerWord::Sunk {
            Symbol::Sunk
        } else {
            Symbol::Afloat
        };
        let is_known = |volley: &Volley<_>| !self.rules.has_totals() || volley.cells.len() == 1;
        self.rules.board().filter(|cell| match self.place_of(cell) {
            Some((index, shot)) => {
                is_known(&self.volleys[index]) && self.volleys[index].answers[shot].word == word
            }
            None => self.pictured(cell) == Some(symbol),
        })
    }

    fn ruled_by(&self, rules: Rules) -> Position {
        Position {
            rules,
            ..self.clone()
        }
    }

    /// The position with its last wreck finished, in each way in which that could be done. Only
    /// sunk marks that have no hit beside them are taken for such a wreck.
    fn with_last_wreck_finished(&self, links: &Links) -> Vec<(Suspicion, Position)> {
        let sunk = self.marked(AnswerWord::Sunk);
        let Some(last) = self
            .volleys
            .iter()
            .rfind(|mark| sunk.contains(mark.cells[0]))
        else {
            return Vec::new();
        };
        let (cell, given) = (last.cells[0], last.answers[0]);
        let begun = links.group(cell, sunk);
        if !(links.around(begun) & self.marked(AnswerWord::Hit)).is_empty() {
            return Vec::new();
        }
        let finished_as = |ship: Ship| {
            let cells: Vec<Cell> = (ship.body() - sunk).cells().collect();
            let answers = vec![given; cells.len()];
            let mut finished = self.clone();
            for mark in (Volley { cells, answers }).one_by_one() {
                finished.add(mark).ok()?;
            }
            Some((Suspicion::UnfinishedWreck(cell), finished))
        };
        let ships = self.rules.classes().flat_map(|class| class.through(cell));
        ships
            .filter(|ship| ship.head().is_none())
            .filter(|ship| ship.length() > begun.count() && (begun - ship.body()).is_empty())
            .filter_map(finished_as)
            .collect()
    }

    /// The position with `group` as one ship that has sunk, if the group is all hits.
    fn with_sinking_of(&self, group: Bitboard) -> Option<(Suspicion, Position)> {
        if self.rules.has_only_heads() || !(group - self.marked(AnswerWord::Hit)).is_empty() {
            return None;
        }
        let last = group.cells().max_by_key(|&cell| self.place_of(cell))?;
        let sinking = GivenAnswer {
            length: (self.rules.tell() != Tell::Sunk).then_some(u8::try_from(group.count()).ok()?),
            ..GivenAnswer::bare(AnswerWord::Sunk)
        };
        let is_pictured = self.pictured(last).is_some();
        let mut mended = self.clone();
        for cell in group.cells().filter(|&cell| is_pictured || cell == last) {
            mended.correct(Volley::single(cell, sinking)).ok()?;
        }
        Some((Suspicion::UntoldSinking(last), mended))
    }

    /// The position with one hit of `group` as a head, for each of its hits, the latest first.
    fn with_head_in(&self, group: Bitboard) -> Vec<(Suspicion, Position)> {
        if !self.rules.has_heads() {
            return Vec::new();
        }
        let mut hits: Vec<Cell> = (group & self.marked(AnswerWord::Hit)).cells().collect();
        hits.sort_by_key(|&cell| self.place_of(cell));
        let with_head_on = |cell| {
            let mut mended = self.clone();
            let sinking = Volley::single(cell, GivenAnswer::bare(AnswerWord::Sunk));
            mended.correct(sinking).ok()?;
            Some((Suspicion::UntoldSinking(cell), mended))
        };
        hits.into_iter().rev().filter_map(with_head_on).collect()
    }

    /// The position with one more ship of this `length`, in each shape that the fleet has of it.
    /// Where the fleet has none, but has straight ships, the ship is straight too.
    fn with_extra_ship(&self, length: usize) -> Vec<(Suspicion, Position)> {
        let old = self.rules;
        let shapes = old.classes().map(|class| class.shape);
        let mut extras: Vec<Shape> = shapes.filter(|shape| shape.length() == length).collect();
        if extras.is_empty() && old.shapes().any(Shape::is_straight) {
            extras.extend(Shape::straight(length));
        }
        let land: Vec<Cell> = old.land().collect();
        let with_extra = |extra| {
            let fleet: Vec<Shape> = old.shapes().chain([extra]).collect();
            let rules = Rules::shaped(old.rows(), old.cols(), &fleet, old.mirror())
                .and_then(|rules| rules.with_land(&land))
                .ok()?
                .with_touch(old.touch())
                .with_tell(old.tell())
                .with_salvo(old.salvo())
                .with_answering(old.answering());
            Some((Suspicion::ExtraShip(length), self.ruled_by(rules)))
        };
        extras.into_iter().filter_map(with_extra).collect()
    }
}
