//! Placing a fleet.

use rand::seq::IndexedRandom;

use super::habits;
use crate::engine::rules::{Bitboard, Fleet, Ship, Touch};
use crate::engine::solver::{Dealer, PlacementMap, Problem, Random, Spent};

/// How the engine places its ships.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placement {
    Auto,
    Uniform,
    Hidden,
    Human,
    Border,
    Central,
    Packed,
    Apart,
}

impl Placement {
    pub const NAMES: [(&str, Placement); 8] = [
        ("auto", Placement::Auto),
        ("uniform", Placement::Uniform),
        ("hidden", Placement::Hidden),
        ("human", Placement::Human),
        ("border", Placement::Border),
        ("central", Placement::Central),
        ("packed", Placement::Packed),
        ("apart", Placement::Apart),
    ];
}

/// All the ships of a completed `fleet`, or `None` if it cannot be completed in this way.
/// `known` is any layout that completes it.
pub(crate) fn hide(
    fleet: &Fleet,
    placement: Placement,
    known: &[Ship],
    random: &mut Random,
) -> Result<Option<Vec<Ship>>, Spent> {
    let rules = fleet.rules();
    let weights = match placement {
        Placement::Auto | Placement::Hidden => habits::hidden(rules),
        Placement::Uniform => PlacementMap::ones(rules),
        Placement::Human => habits::human(rules),
        Placement::Border => habits::border(rules),
        Placement::Central => habits::central(rules),
        Placement::Packed => return packed(fleet, random).map(Some),
        Placement::Apart => {
            let Ok(apart) = Fleet::empty(rules.with_touch(Touch::None)).with(fleet.ships()) else {
                return Ok(None);
            };
            return hide(&apart, Placement::Uniform, known, random);
        }
    };
    Dealer::new(&Problem::completing(fleet), weights).draw(known, random)
}

/// Lays each ship as close to the ones before it as the rules allow.
fn packed(fleet: &Fleet, random: &mut Random) -> Result<Vec<Ship>, Spent> {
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
    (0..ATTEMPTS).find_map(|_| attempt()).ok_or(Spent)
}
