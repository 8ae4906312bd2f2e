//! What a shot may find, so that a person can say it with one tap.

use crate::engine::rules::{Answer, Cell, Observations, Ship, Shot, Tell};
use crate::engine::sorting::Arrange;

/// Every answer that a ship could give at `cell`, after the miss. Whether the rest of the fleet
/// would then fit is not asked.
pub(crate) fn answers_at(cell: Cell, seen: &Observations) -> Vec<Answer> {
    let rules = seen.rules();
    let known = seen.known_ships();
    let touches_another = |ship: Ship| {
        let around = ship.zone(rules.touch()) - ship.body();
        !(around & seen.hits()).is_empty()
    };
    let mut answers = Vec::new();
    for (number, length) in (1..).zip(rules.fleet()) {
        for ship in Ship::through(cell, length) {
            let could_lie_there = seen.fits(ship, number)
                && (rules.tell() != Tell::Name || seen.could_be(ship, number, &known))
                && !touches_another(ship);
            if could_lie_there {
                let intact = seen.unshot().count_under(ship) - 1;
                answers.push(Answer::of_ship(rules.tell(), ship, number, intact));
            }
        }
    }
    answers.arrange_by_key(|answer| answer.place_in_totals());
    answers.dedup();
    answers.retain(|&answer| seen.clone().record(Shot { cell, answer }).is_ok());
    answers.insert(0, Answer::Miss);
    answers
}
