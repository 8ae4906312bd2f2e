//! Against an opponent who shoots by placement density, as most bots do, fleets can be tried out
//! on level 8 before one is chosen.

use super::learning::learnt_hiding;
use super::levels::{fits_density, simple_shot};
use super::{Profile, TOP_LEVEL};
use crate::engine::rules::{Fleet, Observations, Rules, Ship, Shot, Waters};
use crate::engine::solver::{Budget, MILLISECOND, OutOfBudget, Problem, Random, RandomLayouts};

/// The part of the opponent's latest shots that must fit.
const AGREEMENT: f64 = 0.7;
const FLEETS: usize = 48;
/// Rehearsing on larger boards would take too long.
const LARGEST_AREA: usize = 144;

/// Completes `fleet` so that this opponent is slow to sink it. Otherwise as [`hide`](super::hide).
pub(crate) fn hide_from(
    profile: &Profile,
    fleet: &Fleet,
    known: &[Ship],
    random: &mut Random,
) -> Result<Option<Vec<Ship>>, OutOfBudget> {
    let rules = fleet.rules();
    let dealer = RandomLayouts::new(&Problem::completing(fleet), learnt_hiding(profile, rules));
    let Some(first) = dealer.draw(known, random)? else {
        return Ok(None);
    };
    let mut fleets = vec![(first, 0)];
    if rules.area() <= LARGEST_AREA && shoots_by_density(profile, rules) {
        let budget = &mut Budget::new(10 * MILLISECOND);
        fleets.extend(
            (1..FLEETS).map_while(|_| Some((dealer.by_rejection(random, budget).ok()?, 0))),
        );
    }
    // The better half goes on to more games.
    for games in 1.. {
        if fleets.len() == 1 {
            break;
        }
        for (layout, shots) in &mut fleets {
            *shots += (0..games)
                .filter_map(|_| shots_to_sink(rules, layout, random))
                .sum::<usize>();
        }
        fleets.sort_by_key(|&(_, shots)| std::cmp::Reverse(shots));
        fleets.truncate(fleets.len().div_ceil(2));
    }
    Ok(fleets.pop().map(|(layout, _)| layout))
}

fn shoots_by_density(profile: &Profile, rules: &Rules) -> bool {
    let Some(game) = profile
        .games_under(rules)
        .filter(|game| !game.fired.is_empty())
        .last()
    else {
        return false;
    };
    let mut seen = Observations::new(*rules);
    let fitting = game
        .fired
        .iter()
        .filter(|&&shot| fits_density(&seen, shot.cell) & seen.record(shot).is_ok());
    fitting.count() as f64 >= AGREEMENT * game.fired.len() as f64
}

fn shots_to_sink(rules: &Rules, layout: &[Ship], random: &mut Random) -> Option<usize> {
    let (mut seen, mut waters) = (
        Observations::new(*rules),
        Waters::new(Fleet::complete(*rules, layout).ok()?),
    );
    while !seen.is_over() {
        let cell = simple_shot(TOP_LEVEL - 1, &seen, seen.unshot(), random)?;
        seen.record(Shot {
            cell,
            answer: waters.fire(cell).ok()?,
        })
        .ok()?;
    }
    Some(seen.shots().len())
}
