//! Placing a fleet.

use std::iter::repeat_n;

use rand::seq::{IndexedRandom, SliceRandom};

use super::habits;
use crate::engine::host::Random;
use crate::engine::rules::{Fleet, Rules, Ship, Tell, Touch};
use crate::engine::solver::{OutOfBudget, PlacementMap, Problem, RandomLayouts};
use crate::engine::text::named_enum;

const PACKING_ATTEMPTS: usize = 500;

named_enum! {
    /// How the engine places its ships.
    #[non_exhaustive]
    pub enum FleetStyle {
        /// At level 9 `Hidden`, or against what the engine has learnt of the opponent. Below that,
        /// `Uniform`.
        Auto = "auto",
        /// Every layout is equally likely.
        Uniform = "uniform",
        /// Where a shooter who knows the odds looks last.
        Hidden = "hidden",
        /// As people do.
        Human = "human",
        /// Along the edges.
        Border = "border",
        /// Away from the edges.
        Central = "central",
        /// Close together.
        Packed = "packed",
        /// With no two ships touching.
        Apart = "apart",
    }
}

/// All the ships of a completed `fleet`, or `None` if the fleet cannot be completed in this style.
/// `known` is any layout that completes it.
pub(crate) fn hide(
    fleet: &Fleet,
    style: FleetStyle,
    known: &[Ship],
    random: &mut Random,
) -> Result<Option<Vec<Ship>>, OutOfBudget> {
    let rules = fleet.rules();
    let problem = Problem::completing(fleet);
    let weights = match style {
        FleetStyle::Auto | FleetStyle::Hidden => habits::hidden(rules),
        FleetStyle::Uniform => PlacementMap::ones(rules),
        FleetStyle::Human => habits::human(rules),
        FleetStyle::Border => habits::border(rules),
        FleetStyle::Central => habits::central(rules),
        FleetStyle::Packed => match pack(&problem, random) {
            Some(packed) => return Ok(Some(packed)),
            // The board is so tight that any layout is as close as the rules allow.
            None => PlacementMap::ones(rules),
        },
        FleetStyle::Apart => {
            let stricter = rules.with_touch(Touch::None);
            return match Fleet::empty(stricter).with(fleet.ships()) {
                Ok(apart) => hide(&apart, FleetStyle::Uniform, known, random),
                Err(_) => Ok(None),
            };
        }
    };
    RandomLayouts::new(&problem, weights).draw(known, random)
}

/// Shuffles equal ships, if the rules name them. The order of equal ships gives them their numbers,
/// which must say nothing of where they lie.
pub(crate) fn number_at_random(ships: &mut [Ship], rules: &Rules, random: &mut Random) {
    if rules.tell() == Tell::Name {
        ships.shuffle(random);
        ships.sort_by_key(|ship| rules.class_of(ship.shape()).map(|class| class.index));
    }
}

fn pack(problem: &Problem, random: &mut Random) -> Option<Vec<Ship>> {
    // Land, or the gaps of shapes, can leave no way to keep all the ships together.
    let attempts = [false, true].map(|may_stray| repeat_n(may_stray, PACKING_ATTEMPTS));
    let mut attempts = attempts.into_iter().flatten();
    attempts.find_map(|may_stray| try_to_pack(problem, may_stray, random))
}

/// Lays each ship as close to the ones before it as the rules allow. `None` at a dead end.
fn try_to_pack(problem: &Problem, may_stray: bool, random: &mut Random) -> Option<Vec<Ship>> {
    let mut room = problem.room;
    let mut ships = problem.fixed.clone();
    for group in problem.group_of_each_ship() {
        let taken = problem.rules.water() - room.free;
        let next_to_taken = taken.grown(Touch::Corners);
        let is_close = |&ship: &Ship| ships.is_empty() || next_to_taken.count_under(ship) > 0;
        let placements = problem.groups[group].ships_in(room.free);
        let (close, far): (Vec<Ship>, Vec<Ship>) = placements.partition(is_close);
        let options = if close.is_empty() && may_stray {
            far
        } else {
            close
        };
        let ship = *options.choose(random)?;
        room = room.with(ship, problem.rules.touch());
        ships.push(ship);
    }
    Some(ships)
}
