//! Which slip most likely lies behind marks that no fleet fits.

use std::cmp::Reverse;
use std::time::Duration;

use super::analyst::Analyst;
use super::links::Links;
use super::marking::marks_under;
use super::position::{Position, symbol_of};
use super::verdict::Strictness;
use crate::engine::player::{AnswerWord, Explanation, GivenAnswer, Reason};
use crate::engine::rules::{Bitboard, Cell, Rules, Shape, Ship, Tell, Touch, Volley};
use crate::games::language::{Phrase, touch_rule};

/// No trial is begun after this long.
const TIME_FOR_TRIALS: Duration = Duration::from_millis(500);

/// A slip, with the position as it would be without that slip.
type Trial = (Suspicion, Position);

/// The slip that most likely lies behind a contradiction. Each usual slip is mended on trial, and
/// the first with which a fleet then fits is named.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Suspicion {
    /// No slip at all: the wreck with this cell is still being marked.
    UnfinishedWreck(Cell),
    /// The shot here had this other answer.
    WrongAnswer(Cell, GivenAnswer),
    /// The hit here has sunk its ship.
    UntoldSinking(Cell),
    /// The marks need one more ship of this length than the fleet has.
    ExtraShip(usize),
    Touching,
}

impl Suspicion {
    /// The cell whose answer alone is at fault.
    pub fn wrong_cell(self) -> Option<Cell> {
        match self {
            Suspicion::WrongAnswer(cell, _) => Some(cell),
            _ => None,
        }
    }
    pub fn phrase(self, rules: &Rules) -> Phrase {
        match self {
            Suspicion::UnfinishedWreck(cell) => Phrase::of("why.unfinished", [Phrase::cell(cell)]),
            Suspicion::WrongAnswer(cell, right) => Phrase::of(
                "why.answer",
                [Phrase::cell(cell), Phrase::answer(right, rules)],
            ),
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
        if why.reason == Reason::Ambiguous {
            return None;
        }
        let links = Links::under(&self.rules);
        let groups = self.groups_at(&why.cells, &links);
        let has_time = analyst.timer(TIME_FOR_TRIALS);
        let mut first_that_fits = |trials: &mut dyn Iterator<Item = Trial>| {
            let mut in_time = trials.take_while(|_| has_time());
            let found = in_time.find(|(_, mended)| mended.can_fit(strictness, analyst));
            found.map(|(suspicion, _)| suspicion)
        };
        let each_group = || groups.iter().copied();

        // Slips for which the marks themselves give a sign.
        let unfinished = match strictness {
            Strictness::Marks => self.with_last_wreck_finished(&links),
            Strictness::Results => Vec::new(),
        };
        let mut with_a_sign = each_group()
            .flat_map(|group| self.with_gap_filled(group))
            .chain(unfinished)
            .chain(each_group().flat_map(|group| self.with_other_ship_named(group)))
            .chain(each_group().filter_map(|group| self.with_sinking_of(group)))
            .chain(each_group().flat_map(|group| self.with_head_in(group)));
        if let Some(suspicion) = first_that_fits(&mut with_a_sign) {
            return Some(suspicion);
        }

        // A rule that the marks break.
        let too_many = why.number.filter(|_| why.reason == Reason::NotAfloat);
        if let Some(length) = too_many {
            return Some(Suspicion::ExtraShip(length));
        }
        let touching = self.ruled_by(self.rules.with_touch(Touch::Any));
        let is_in_fleet =
            |group: &Bitboard| self.rules.fleet().any(|length| length == group.count());
        let against_a_rule = each_group()
            .filter(is_in_fleet)
            .flat_map(|group| self.with_extra_ship(group.count()))
            .chain((self.rules.touch() != Touch::Any).then_some((Suspicion::Touching, touching)));

        // Any one answer near the trouble, or else a ship that the fleet lacks.
        let mut others = against_a_rule
            .chain(each_group().flat_map(|group| self.with_other_word_near(group, &links)))
            .chain(each_group().flat_map(|group| self.with_extra_ship(group.count())));
        first_that_fits(&mut others)
    }

    /// The groups of linked hits and sinkings that have some of `cells`. If there are none, every
    /// group is returned, the latest first.
    fn groups_at(&self, cells: &[Cell], links: &Links) -> Vec<Bitboard> {
        let struck = self.marked(AnswerWord::Hit) | self.marked(AnswerWord::Sunk);
        let mut starts: Vec<Cell> = cells
            .iter()
            .copied()
            .filter(|&at| struck.contains(at))
            .collect();
        if starts.is_empty() {
            starts = self.latest_first(struck);
        }
        let mut groups: Vec<Bitboard> = Vec::new();
        for cell in starts {
            if !groups.iter().any(|group| group.contains(cell)) {
                groups.push(links.group(cell, struck));
            }
        }
        groups
    }

    fn latest_first(&self, cells: Bitboard) -> Vec<Cell> {
        let mut cells: Vec<Cell> = cells.cells().collect();
        cells.sort_by_key(|&cell| Reverse(self.place_of(cell)));
        cells
    }

    fn answer_at(&self, cell: Cell) -> Option<GivenAnswer> {
        let (volley, shot) = self.place_of(cell)?;
        Some(self.volleys[volley].answers[shot])
    }

    fn with_answer(&self, cell: Cell, right: GivenAnswer) -> Option<Trial> {
        let mut mended = self.clone();
        mended.correct(Volley::single(cell, right)).ok()?;
        Some((Suspicion::WrongAnswer(cell, right), mended))
    }

    /// The position with a hit for a miss that lies in line between `group` and another hit.
    fn with_gap_filled(&self, group: Bitboard) -> Vec<Trial> {
        let misses = self.marked(AnswerWord::Miss);
        let struck = self.marked(AnswerWord::Hit) | (self.marked(AnswerWord::Sunk) - group);
        let gap = |(cell, (rows, cols)): (Cell, (isize, isize))| {
            let miss = cell.offset(rows, cols).filter(|&at| misses.contains(at))?;
            let beyond = miss.offset(rows, cols).filter(|&at| struck.contains(at))?;
            // A hit on a named ship takes the name from its neighbour.
            let name = self.answer_at(beyond).and_then(|given| given.name);
            self.with_answer(
                miss,
                GivenAnswer {
                    name,
                    ..GivenAnswer::bare(AnswerWord::Hit)
                },
            )
        };
        let ways = |cell| [(0, -1), (0, 1), (-1, 0), (1, 0)].map(|step| (cell, step));
        group.cells().flat_map(ways).filter_map(gap).collect()
    }

    /// The position with another length or name in one answer of `group`. The lengths that are
    /// nearest to the group's come first.
    fn with_other_ship_named(&self, group: Bitboard) -> impl Iterator<Item = Trial> {
        let is_full = |given: &GivenAnswer| *given != GivenAnswer::bare(given.word);
        let mut forms: Vec<GivenAnswer> = marks_under(&self.rules).filter(is_full).collect();
        forms.sort_by_key(|form| {
            form.length
                .map(|length| group.count().abs_diff(length.into()))
        });
        let changes = move |cell| {
            let given = self.answer_at(cell).filter(is_full);
            let is_other = move |form: &GivenAnswer| {
                given.is_some_and(|given| given.word == form.word && given != *form)
            };
            forms
                .clone()
                .into_iter()
                .filter(is_other)
                .filter_map(move |form| self.with_answer(cell, form))
        };
        self.latest_first(group).into_iter().flat_map(changes)
    }

    /// The position with another word for one cell of `group`, or for one miss beside it.
    fn with_other_word_near(&self, group: Bitboard, links: &Links) -> impl Iterator<Item = Trial> {
        let misses = links.around(group) & self.marked(AnswerWord::Miss);
        let changes = [
            (group & self.marked(AnswerWord::Sunk), AnswerWord::Hit),
            (group & self.marked(AnswerWord::Hit), AnswerWord::Miss),
            (misses, AnswerWord::Hit),
        ];
        changes.into_iter().flat_map(move |(cells, word)| {
            let changed = move |cell| self.with_answer(cell, GivenAnswer::bare(word));
            self.latest_first(cells).into_iter().filter_map(changed)
        })
    }

    /// The cells that are known to have an answer with that `word`.
    fn marked(&self, word: AnswerWord) -> Bitboard {
        let symbol = symbol_of(GivenAnswer::bare(word));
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
    fn with_last_wreck_finished(&self, links: &Links) -> Vec<Trial> {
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
    fn with_sinking_of(&self, group: Bitboard) -> Option<Trial> {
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
    fn with_head_in(&self, group: Bitboard) -> Vec<Trial> {
        if !self.rules.has_heads() {
            return Vec::new();
        }
        let hits = self.latest_first(group & self.marked(AnswerWord::Hit));
        let with_head_on = |cell| self.with_answer(cell, GivenAnswer::bare(AnswerWord::Sunk));
        hits.into_iter().filter_map(with_head_on).collect()
    }

    /// The position with one more ship of this `length`, in each shape that the fleet has of it.
    /// Where the fleet has none, but has straight ships, the ship is straight too.
    fn with_extra_ship(&self, length: usize) -> Vec<Trial> {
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
