//! What the engine has learnt about the opponent's fleet, kept free of contradictions, and what an
//! answer that was given in part means in that position.

use std::collections::HashSet;
use std::iter::repeat_n;

use super::error::{Cause, Error};
use super::given_answer::{AnswerWord, GivenAnswer};
use crate::engine::rules::{
    Answer, Cell, Observations, Picture, Preset, Rules, Ship, ShotList, Volley,
};
use crate::engine::solver::{
    Budget, Contradiction, MILLISECOND, OutOfBudget, PROOF_STEPS, Problem, find_layout,
};
use crate::engine::strategy::Evidence;

/// The steps for a result that follows an undecided result. Trying as hard again would rarely help.
const RETRY_STEPS: u64 = 100 * MILLISECOND;
/// The steps for all the results of a `position` but the last. As many again may then go on a
/// glance at each of the results that are left.
const POSITION_STEPS: u64 = 300 * MILLISECOND;
const GLANCE_STEPS: u64 = MILLISECOND / 2;

#[derive(Clone)]
pub(super) struct Attack {
    seen: Observations,
    /// A made-up layout that fits the first `explained` entries. If it fits the next entry too,
    /// that entry needs no search to be accepted.
    witness: Vec<Ship>,
    explained: usize,
    /// The cells of the `bestshot` that was given after each number of entries, if any.
    best_shots: Vec<Vec<Cell>>,
}

impl Attack {
    pub fn new(rules: Rules, any_layout: Vec<Ship>) -> Attack {
        Attack {
            seen: Observations::new(rules),
            witness: any_layout,
            explained: 0,
            best_shots: vec![Vec::new()],
        }
    }

    pub fn seen(&self) -> &Observations {
        &self.seen
    }

    pub fn evidence(&self) -> Evidence<'_> {
        Evidence {
            seen: &self.seen,
            witness: if self.is_proved() { &self.witness } else { &[] },
        }
    }

    fn is_proved(&self) -> bool {
        self.explained == self.seen.entries()
    }

    /// The cells of the `bestshot` that was given for this position. Empty if none was.
    pub fn best_shots(&self) -> &[Cell] {
        &self.best_shots[self.seen.entries()]
    }

    pub fn set_best_shots(&mut self, cells: &[Cell]) {
        let entries = self.seen.entries();
        cells.clone_into(&mut self.best_shots[entries]);
    }

    /// Records a whole volley, or none of it.
    pub fn record(&mut self, given: &Volley<GivenAnswer>) -> Result<(), Error> {
        let steps = if self.is_proved() {
            PROOF_STEPS
        } else {
            RETRY_STEPS
        };
        self.record_given(given, &mut Budget::new(steps))
    }

    /// The position after the `picture`, if there is one, and `volleys` alone. One `budget` is for
    /// all the results, except that the last result on a preset's board is always decided.
    pub fn replayed(
        &self,
        picture: Option<&Picture>,
        volleys: &[Volley<GivenAnswer>],
        budget: &mut Budget,
    ) -> Result<Attack, Error> {
        let mut attack = Attack::new(*self.seen.rules(), self.witness.clone());
        if let Some(picture) = picture {
            attack.start_from(picture, budget)?;
        }
        let Some((last, earlier)) = volleys.split_last() else {
            return Ok(attack);
        };
        if let Some(proved) = attack.clone().proved_at_once(earlier, last) {
            return Ok(proved);
        }
        let steps_before = budget.steps();
        for volley in earlier {
            let spent = steps_before - budget.steps();
            let steps = match spent / POSITION_STEPS {
                0 => RETRY_STEPS,
                1 => GLANCE_STEPS + Problem::steps_to_set_up(&attack.seen),
                _ => 0,
            };
            budget.at_most(steps, |budget| attack.record_given(volley, budget))?;
        }
        if Preset::with_layouts_of(attack.seen.rules()).is_some() {
            *budget = budget.renewed(PROOF_STEPS);
        }
        attack.record_given(last, budget)?;
        Ok(attack)
    }

    /// The position after all the results, if one quick search proves it. A layout that fits all
    /// the results fits each beginning of them. But only a search after every result can tell what
    /// a short answer means, or which result is at fault.
    fn proved_at_once(
        mut self,
        earlier: &[Volley<GivenAnswer>],
        last: &Volley<GivenAnswer>,
    ) -> Option<Attack> {
        for volley in earlier {
            self.record_given(volley, &mut Budget::new(0)).ok()?;
        }
        let steps = MILLISECOND + Problem::steps_to_set_up(&self.seen);
        self.record_given(last, &mut Budget::new(steps)).ok()?;
        self.is_proved().then_some(self)
    }

    fn start_from(&mut self, picture: &Picture, budget: &mut Budget) -> Result<(), Error> {
        let rules = *self.seen.rules();
        self.seen = Observations::from_parts(rules, Some(picture), &ShotList::default())
            .map_err(Cause::Shot)?;
        self.confirm(0, budget)
            .map_err(|why| Cause::ImpossiblePicture(why).at(&self.seen))
    }

    fn record_given(
        &mut self,
        given: &Volley<GivenAnswer>,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let could_be_next = |volley: &Volley| {
            let steps = budget.steps() / 10 * 9;
            budget.at_most(steps, |budget| {
                self.clone().record_told(volley, budget).is_ok()
            })
        };
        let meaning = only_meaning(given, &self.seen, could_be_next);
        let volley = meaning.map_err(|cause| cause.at(&self.seen))?;
        self.record_told(&volley, budget)
    }

    fn record_told(&mut self, volley: &Volley, budget: &mut Budget) -> Result<(), Error> {
        let entries_before = self.seen.entries();
        let outcome = if volley.leaves_doubt(self.seen.rules()) {
            self.add_totals(volley, budget)
        } else {
            self.add_shot_by_shot(volley, budget)
        };
        let outcome = outcome.map_err(|cause| cause.at(&self.seen));
        if outcome.is_err() && self.seen.entries() > entries_before {
            self.undo();
        }
        outcome
    }

    fn add_totals(&mut self, volley: &Volley, budget: &mut Budget) -> Result<(), Cause> {
        let entries_before = self.seen.entries();
        self.seen.add_volley(volley).map_err(Cause::Shot)?;
        self.confirm(entries_before, budget).map_err(|why| {
            let volley = volley.clone();
            Cause::ImpossibleTotals { volley, why }
        })
    }

    /// Adds a volley one shot at a time, so that a refusal can name the shot at fault.
    fn add_shot_by_shot(&mut self, volley: &Volley, budget: &mut Budget) -> Result<(), Cause> {
        for (index, shot) in volley.shots().enumerate() {
            let entries_before = self.seen.entries();
            self.seen.add(shot, index > 0).map_err(Cause::Shot)?;
            self.confirm(entries_before, budget)
                .map_err(|why| Cause::Impossible { shot, why })?;
        }
        Ok(())
    }

    /// Checks that a layout still fits, now that there are more than `entries_before` entries.
    fn confirm(&mut self, entries_before: usize, budget: &mut Budget) -> Result<(), Contradiction> {
        let was_proved = self.explained == entries_before;
        if was_proved && self.seen.last_explained_by(&self.witness) {
            self.explained = self.seen.entries();
        } else if budget.spend(Problem::steps_to_set_up(&self.seen)).is_ok() {
            match find_layout(&Problem::new(&self.seen), &self.witness, budget) {
                Ok(Some(layout)) => {
                    self.witness = layout;
                    self.explained = self.seen.entries();
                }
                Ok(None) => return Err(Contradiction::of(&self.seen)),
                // What cannot be proved wrong is accepted.
                Err(OutOfBudget) => {}
            }
        }
        self.best_shots.resize(self.seen.entries() + 1, Vec::new());
        Ok(())
    }

    /// Takes back the last volley, or if there is none, the picture.
    pub fn undo(&mut self) {
        self.seen.undo_volley();
        self.best_shots.truncate(self.seen.entries() + 1);
        self.explained = self.explained.min(self.seen.entries());
    }
}

/// Beyond this many tries, the answers of a volley have to be given in full.
const MOST_TRIES: usize = 3000;

/// The one volley that `given` can stand for.
fn only_meaning(
    given: &Volley<GivenAnswer>,
    seen: &Observations,
    mut could_be_next: impl FnMut(&Volley) -> bool,
) -> Result<Volley, Cause> {
    let rules = seen.rules();
    let cells = &given.cells;
    let answers = with_misses_filled_in(given, seen)?;
    let in_full = |given: GivenAnswer| {
        given
            .whole_under(rules.tell())
            .filter(|_| given.name.is_none())
    };
    if let Some(whole) = answers.clone().map(in_full).collect() {
        return Ok(Volley::as_told(rules, cells.clone(), whole));
    }

    seen.check_volley(cells).map_err(Cause::Shot)?;
    let mut slots = Vec::new();
    for (index, given) in answers.enumerate() {
        let may_be_of = if rules.has_totals() {
            cells
        } else {
            &cells[index..=index]
        };
        let meanings = given.meanings(may_be_of, rules).map_err(Cause::Answer)?;
        slots.push(Slot {
            cells: may_be_of,
            given,
            meanings,
        });
    }
    if slots.iter().all(|slot| slot.meanings.len() == 1) {
        let whole = slots.iter().map(|slot| slot.meanings[0]).collect();
        return Ok(Volley::as_told(rules, cells.clone(), whole));
    }

    let mut could_begin_with = |answers: &[Answer]| {
        if !rules.has_totals() || answers.len() == cells.len() {
            let cells = cells[..answers.len()].to_vec();
            return could_be_next(&Volley::as_told(rules, cells, answers.to_vec()));
        }
        // Some of the totals rule out no layout, but they can sink ships that are not there.
        let mut padded = answers.to_vec();
        padded.resize(cells.len(), Answer::Miss);
        let volley = Volley::as_told(rules, cells.clone(), padded);
        seen.clone().add_volley(&volley).is_ok()
    };
    let mut tried = HashSet::new();
    let mut readings: Vec<Vec<Answer>> = vec![Vec::new()];
    for slot in &slots {
        for start in std::mem::take(&mut readings) {
            for &meaning in &slot.meanings {
                let reading = [&start[..], &[meaning]].concat();
                // Totals in another order are the same reading.
                let is_new =
                    tried.insert(Volley::as_told(rules, Vec::new(), reading.clone()).answers);
                if is_new && could_begin_with(&reading) {
                    readings.push(reading);
                }
            }
            if tried.len() > MOST_TRIES {
                return Err(Cause::TooLittleSaid(given.clone()));
            }
        }
    }
    match &readings[..] {
        [only] => Ok(Volley::as_told(rules, cells.clone(), only.clone())),
        _ => Err(why_not_one(&slots, &readings, given, rules)),
    }
}

/// One answer of a volley.
struct Slot<'a> {
    /// The cells that it may be the answer to.
    cells: &'a [Cell],
    given: GivenAnswer,
    meanings: Vec<Answer>,
}

/// The answers of `given`, with a miss for each that is left out. Only totals may leave misses out.
fn with_misses_filled_in(
    given: &Volley<GivenAnswer>,
    seen: &Observations,
) -> Result<impl Iterator<Item = GivenAnswer> + Clone, Cause> {
    let Volley { cells, answers } = given;
    let may_be_fewer = seen.rules().has_totals();
    if answers.len() > cells.len() || answers.len() < cells.len() && !may_be_fewer {
        return Err(Cause::AnswerCount {
            cells: cells.clone(),
            answers: answers.len(),
        });
    }
    let misses = repeat_n(
        GivenAnswer::bare(AnswerWord::Miss),
        cells.len() - answers.len(),
    );
    Ok(answers.iter().copied().chain(misses))
}

/// Names the first answer in which the `readings` differ. If there is none, all meanings are
/// impossible.
fn why_not_one(
    slots: &[Slot],
    readings: &[Vec<Answer>],
    given: &Volley<GivenAnswer>,
    rules: &Rules,
) -> Cause {
    let differ_at = |&index: &usize| {
        readings
            .iter()
            .any(|reading| reading[index] != readings[0][index])
    };
    let Some(index) = (0..slots.len()).find(differ_at) else {
        return Cause::NoPossibleMeaning(given.clone());
    };
    let slot = &slots[index];
    let places = if rules.has_totals() {
        0..slots.len()
    } else {
        index..index + 1
    };
    let is_possible = |meaning: &Answer| {
        readings
            .iter()
            .any(|reading| reading[places.clone()].contains(meaning))
    };
    Cause::Ambiguous {
        cells: slot.cells.to_vec(),
        given: slot.given,
        possible: slot.meanings.iter().copied().filter(is_possible).collect(),
    }
}
