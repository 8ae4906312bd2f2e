//! A position as the solver sees it, and the sum of its layouts that every method gives back.

use std::borrow::Cow;
use std::iter::repeat_n;

use super::demand::Demand;
use super::group::{Group, Room};
use super::numbers::PlacementMap;
use crate::engine::rules::{
    Bitboard, Cell, Class, Fleet, KnownShip, Observations, Rules, Ship, Tell, Touch,
};

/// What is left to decide about a fleet: the allowed placements of each ship, and the cells to
/// cover. A layout puts every ship of every group on an allowed placement, clear of the others,
/// covers every open hit, and meets the demand if there is one.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub rules: Rules,
    pub room: Room,
    /// Ships whose place is known.
    pub fixed: Vec<Ship>,
    /// The groups of known ships first, then the others from the longest down. No two groups allow
    /// the same placement.
    pub groups: Vec<Group>,
    /// What the totals ask of the ships together, beyond what they ask of each.
    pub demand: Option<Demand>,
    /// The ships of a group are taken for interchangeable. Where ships have names, each layout
    /// stands for as many numberings as the product of these factors.
    pub numbering_factors: Vec<usize>,
}

impl Problem {
    pub fn new(seen: &Observations) -> Problem {
        Problem::assuming(seen, seen.rules().touch())
    }

    /// About the steps that [`new`](Problem::new) takes, for whoever sets up many problems on one
    /// budget.
    pub fn steps_to_set_up(seen: &Observations) -> u64 {
        let rules = seen.rules();
        let lengths: usize = rules.classes().map(Class::cells_to_try).sum();
        // Each placement is held against the answers on its cells, and against totals several
        // times.
        let steps_a_cell = if seen.in_doubt().is_empty() { 2 } else { 8 };
        (steps_a_cell * rules.area() * lengths) as u64
    }

    /// The position, if the opponent keeps to `touch`, which may be stricter than the rules.
    pub fn assuming(seen: &Observations, touch: Touch) -> Problem {
        let mut problem = Problem {
            rules: seen.rules().with_touch(touch),
            room: Room {
                free: seen.unshot() | seen.hits() | seen.in_doubt(),
                open: seen.hits(),
            },
            fixed: Vec::new(),
            groups: Vec::new(),
            demand: None,
            numbering_factors: Vec::new(),
        };
        let known = seen.known_ships();
        problem.add_known_ships(seen, &known);
        let anchors: Bitboard = known.iter().filter_map(|ship| ship.anchor).collect();
        let room = Room {
            free: problem.room.free - anchors,
            ..problem.room
        };
        for (class, count) in seen.unknown_classes(&known) {
            let mut group = Group::anywhere(class, count, &room, touch);
            group.keep_fitting(seen, &room);
            problem.groups.push(group);
        }
        if seen.rules().tell() == Tell::Name {
            let groups = problem.groups.iter();
            problem.numbering_factors = groups.flat_map(|group| 2..=group.count).collect();
        }
        problem.fix_forced_wrecks();
        problem.demand = Demand::narrowing(
            &mut problem.groups,
            seen,
            &problem.fixed,
            &problem.room,
            touch,
        );
        problem
    }

    /// Every layout of the fleet.
    pub fn empty_board(rules: Rules) -> Problem {
        Problem::completing(&Fleet::empty(rules))
    }

    /// The ways to complete `fleet`.
    pub fn completing(fleet: &Fleet) -> Problem {
        let rules = *fleet.rules();
        let mut room = Room {
            free: rules.water(),
            open: Bitboard::EMPTY,
        };
        for &ship in fleet.ships() {
            room = room.with(ship, rules.touch());
        }
        let classes = rules.classes().filter(|&class| fleet.lack_of(class) > 0);
        let group = |class| Group::anywhere(class, fleet.lack_of(class), &room, rules.touch());
        let groups = classes.map(group).collect();
        Problem {
            rules,
            room,
            fixed: fleet.ships().to_vec(),
            groups,
            demand: None,
            numbering_factors: Vec::new(),
        }
    }

    /// Fixes each sunk ship that has one reading left, and makes a group of each other known ship.
    fn add_known_ships(&mut self, seen: &Observations, known: &[KnownShip]) {
        let with_readings = |&ship: &KnownShip| (ship, seen.readings(&ship, &self.room.free));
        let mut unsettled: Vec<(KnownShip, Vec<Ship>)> = known.iter().map(with_readings).collect();
        // Fixing one ship can leave another with a single reading.
        loop {
            let fixed_before = self.fixed.len();
            for (ship, mut readings) in std::mem::take(&mut unsettled) {
                readings.retain(|&reading| self.has_room_for(reading));
                match readings[..] {
                    [wreck] if ship.is_sunk => self.fix(wreck),
                    _ => unsettled.push((ship, readings)),
                }
            }
            if self.fixed.len() == fixed_before {
                break;
            }
        }
        for (ship, readings) in unsettled {
            let group = Group::of_known(ship, &readings);
            // Totals can tell exactly the same about two ships.
            let is_alike = |other: &&mut Group| other.has_placements_of(&group);
            match self.groups.iter_mut().find(is_alike) {
                Some(alike) => alike.count += 1,
                None => self.groups.push(group),
            }
        }
    }

    fn has_room_for(&self, ship: Ship) -> bool {
        let touch = self.rules.touch();
        let Room { free, open } = self.room;
        let touches_no_other_hit = || (ship.zone(touch) & open).count() == open.count_under(ship);
        free.holds(ship) && (touch == Touch::Any || touches_no_other_hit())
    }

    /// Fixes each sunk ship that is the only way to cover some hit. Where sinkings are not told
    /// with their lengths, a hit may still have just one way to be covered.
    fn fix_forced_wrecks(&mut self) {
        while self.has_untold_wrecks()
            && let Some((group, wreck)) = self
                .room
                .open
                .cells()
                .find_map(|hit| self.forced_wreck(hit))
        {
            self.fix(wreck);
            self.groups[group].count -= 1;
            self.groups.retain(|group| group.count > 0);
        }
    }

    fn forced_wreck(&self, hit: Cell) -> Option<(usize, Ship)> {
        let mut ways = self.groups.iter().enumerate().flat_map(|(index, group)| {
            group
                .covering(hit, &self.room.free)
                .map(move |ship| (index, ship))
        });
        let (group, ship) = ways.next()?;
        (self.room.open.sinks(ship) && ways.next().is_none()).then_some((group, ship))
    }

    /// Whether some of the ships that [`afloat`](Problem::afloat) lists may have sunk.
    pub fn has_untold_wrecks(&self) -> bool {
        self.groups.iter().any(Group::has_untold_wrecks)
    }

    /// The class of each ship that is not sure to have sunk, longest first.
    pub fn afloat(&self) -> Vec<Class> {
        let afloat = self.groups.iter().filter(|group| !group.is_sunk());
        let mut classes: Vec<Class> = afloat
            .flat_map(|group| repeat_n(group.class, group.count))
            .collect();
        classes.sort_by_key(|class| class.index);
        classes
    }

    fn fix(&mut self, ship: Ship) {
        self.room = self.room.with(ship, self.rules.touch());
        self.fixed.push(ship);
    }

    /// The same problem, with some ships of its groups laid.
    pub(super) fn with_fixed(&self, ships: &[Ship]) -> Problem {
        let mut problem = self.clone();
        for &ship in ships {
            problem.fix(ship);
        }
        for group in &mut problem.groups {
            group.count -= group.count_among(ships);
        }
        problem.groups.retain(|group| group.count > 0);
        problem
    }

    /// The same problem without the placements that `weights` gives no chance.
    pub fn supported_by(&self, weights: &PlacementMap) -> Problem {
        let mut problem = self.clone();
        for group in &mut problem.groups {
            group.retain(|ship| weights[ship] != 0.0);
        }
        problem
    }

    /// The index of the first group that is not anchored to a hit, if that group is one ship.
    pub(super) fn lone_longest(&self) -> Option<usize> {
        let longest = self.groups.iter().position(|group| !group.is_anchored());
        longest.filter(|&index| self.groups[index].count == 1)
    }

    /// All that the ships must do together: meet the totals, and cover the open hits.
    pub(super) fn whole_demand(&self) -> Cow<'_, Demand> {
        match &self.demand {
            Some(demand) => Cow::Borrowed(demand),
            None => Cow::Owned(Demand::of_open_hits(&self.groups, &self.room)),
        }
    }

    /// How many placements are left to all the groups together.
    pub(super) fn placement_count(&self) -> usize {
        self.groups
            .iter()
            .map(|group| group.count_in(&self.room.free))
            .sum()
    }

    /// How many ships each group has.
    pub fn counts(&self) -> Vec<usize> {
        self.groups.iter().map(|group| group.count).collect()
    }

    /// For each ship still to be laid, the index of its group.
    pub fn group_of_each_ship(&self) -> Vec<usize> {
        let groups = self.groups.iter().enumerate();
        groups
            .flat_map(|(index, group)| repeat_n(index, group.count))
            .collect()
    }

    /// A whole layout: the fixed ships, then those that a method has `laid`.
    pub fn layout_with(&self, laid: impl IntoIterator<Item = Ship>) -> Vec<Ship> {
        self.fixed.iter().copied().chain(laid).collect()
    }
}

/// The layouts of a position, summed.
#[derive(Clone, Debug)]
pub(crate) struct Tally {
    /// The sum over layouts of the product of their ships' weights.
    pub weight: f64,
    /// For each placement, the chance that a ship lies there; all zero if `weight` is.
    pub mass: PlacementMap,
}

impl Tally {
    /// Adds the fixed ships to the `weight` that a method found for the other ships. `mass` is out
    /// of `total`.
    pub(super) fn new(
        problem: &Problem,
        weights: &PlacementMap,
        weight: f64,
        mut mass: PlacementMap,
        total: f64,
    ) -> Tally {
        let weight = weight * weights.product(&problem.fixed);
        if weight > 0.0 {
            mass.scale(1.0 / total);
            mass.set_to_one(&problem.fixed);
        } else {
            mass.scale(0.0);
        }
        Tally { weight, mass }
    }
}
