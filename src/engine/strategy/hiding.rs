//! Placing a fleet.

use rand::seq::IndexedRandom;

use super::habits;
use crate::engine::rules::{Bitboard, Fleet, Ship, Touch};
use crate::engine::solver::{OutOfBudget, PlacementMap, Problem, Random, RandomLayouts};

/// How the engine places its ships.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FleetStyle {
    Auto,
    Uniform,
    Hidden,
    Human,
    Border,
    Central,
    Packed,
    Apart,
}

impl FleetStyle {
    pub const NAMES: [(&str, FleetStyle); 8] = [
        ("auto", FleetStyle::Auto),
        ("uniform", FleetStyle::Uniform),
        ("hidden", FleetStyle::Hidden),
        ("human", FleetStyle::Human),
        ("border", FleetStyle::Border),
        ("central", FleetStyle::Central),
        ("packed", FleetStyle::Packed),
        ("apart", FleetStyle::Apart),
    ];
}

/// All the ships of a completed `fleet`, or `None` if it cannot be completed in this way.
/// `known` is any layout that completes it.
pub(crate) fn hide(
    fleet: &Fleet,
    placement: FleetStyle,
    known: &[Ship],
    random: &mut Random,
) -> Result<Option<Vec<Ship>>, OutOfBudget> {
    let rules = fleet.rules();
    let weights = match placement {
        FleetStyle::Auto | FleetStyle::Hidden => habits::hidden(rules),
        FleetStyle::Uniform => PlacementMap::ones(rules),
        FleetStyle::Human => habits::human(rules),
        FleetStyle::Border => habits::border(rules),
        FleetStyle::Central => habits::central(rules),
        FleetStyle::Packed => return packed(fleet, random).map(Some),
        FleetStyle::Apart => {
            let Ok(apart) = Fleet::empty(rules.with_touch(Touch::None)).with(fleet.ships()) else {
                return Ok(None);
            };
            return hide(&apart, FleetStyle::Uniform, known, random);
        }
    };
    RandomLayouts::new(&Problem::completing(fleet), weights).draw(known, random)
}

/// Lays each ship as close to the ones before it as the rules allow.
fn packed(fleet: &Fleet, random: &mut Random) -> Result<Vec<Ship>, OutOfBudget> {
    const ATTEMPTS: usize = 500;
    let (problem, touch) = (Problem::completing(fleet), fleet.rules().touch());
    let mut attempt = || {
        let (mut room, mut ships) = (problem.room, problem.fixed.clone());
        for group in problem.group_of_each_ship() {
            let near: Bitboard = (problem.rules.board() - room.free).grown(Touch::Corners);
            let close = |&ship: &Ship| ships.is_empty() || near.count_under(ship) > 0;
            let options: Vec<Ship> = problem.groups[group]
                .ships_in(room.free)
                .filter(close)
                .collect();
            let ship = *options.choose(random)?;
            room = room.with(ship, touch);
            ships.push(ship);
        }
        Some(ships)
    };
    (0..ATTEMPTS).find_map(|_| attempt()).ok_or(OutOfBudget)
}
