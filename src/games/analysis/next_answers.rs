//! What a move may find, so that a person is offered no answer that cannot be.

use std::time::Duration;

use super::analyst::Analyst;
use crate::engine::player::{AnswerWord, GivenAnswer};
use crate::engine::rules::{Answer, Cell, Observations, Ship, Shot, Tell, Volley};

/// On a very hard board, the answers that are left after this long are offered untried.
const TIME_FOR_TRIALS: Duration = Duration::from_millis(200);
/// More in one volley are rare.
const MOST_HITS: usize = 3;

/// Every answer that a shot at `cell` could get, the miss first.
pub(crate) fn answers_at(cell: Cell, seen: &Observations, analyst: &mut Analyst) -> Vec<Answer> {
    let rules = seen.rules();
    let known = seen.known_ships();
    let mut answers = Vec::new();
    for (number, length) in (1..).zip(rules.fleet()) {
        for ship in Ship::through(cell, length) {
            if seen.fits(ship, number)
                && (rules.tell() != Tell::Name || seen.could_be(ship, number, &known))
            {
                let intact = seen.unshot().count_under(ship) - 1;
                answers.push(Answer::of_ship(rules.tell(), ship, number, intact));
            }
        }
    }
    answers.sort_by_key(|answer| answer.place_in_totals());
    answers.dedup();
    answers.retain(|&answer| seen.clone().record(Shot { cell, answer }).is_ok());
    answers.insert(0, Answer::Miss);

    let has_time = analyst.timer(TIME_FOR_TRIALS);
    answers
        .retain(|&answer| !has_time() || analyst.allows(seen, Volley::single(cell, answer.into())));
    answers
}

/// The small numbers of plain hits that a volley at `cells` could make, with misses for the rest. A
/// number above 0 is a whole answer only under totals that name no ships.
pub(crate) fn hits_at(cells: &[Cell], seen: &Observations, analyst: &mut Analyst) -> Vec<usize> {
    let is_enough = seen.rules().has_totals() && seen.rules().tell() != Tell::Name;
    let most = if is_enough {
        cells.len().min(MOST_HITS)
    } else {
        0
    };
    let has_time = analyst.timer(TIME_FOR_TRIALS);
    let is_possible = |&hits: &usize| {
        let mut answers = vec![GivenAnswer::bare(AnswerWord::Hit); hits];
        answers.resize(cells.len(), GivenAnswer::bare(AnswerWord::Miss));
        let cells = cells.to_vec();
        !has_time() || analyst.allows(seen, Volley { cells, answers })
    };
    (0..=most).filter(is_possible).collect()
}
