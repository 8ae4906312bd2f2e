//! Works out what was left out of a volley's answers.

use std::collections::HashSet;
use std::iter::repeat_n;

use super::error::Cause;
use super::given_answer::{AnswerWord, GivenAnswer};
use crate::engine::rules::{Answer, Cell, Observations, Rules, Volley};

/// Beyond this many tries, the answers of a volley have to be given in full.
const MOST_TRIES: usize = 3000;

/// The one volley that `given` can stand for.
pub(super) fn only_meaning(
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
    /// Those that it may be the answer to.
    cells: &'a [Cell],
    given: GivenAnswer,
    meanings: Vec<Answer>,
}

/// Under totals, misses may be left out.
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

/// Names the first answer in which the `readings` differ. If there is none, all are impossible.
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
