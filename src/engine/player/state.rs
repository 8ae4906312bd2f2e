//! How a game stands: whose turn it is, what each board looks like, and pictures of the opponent's
//! board.

use super::engine::Engine;
use super::error::Error;
use super::order::Party;
use crate::engine::rules::{
    Bitboard, Cell, Observations, Picture, Shape, Ship, ShotList, Symbol, Tell, Turn, Volley,
};
use crate::engine::solver::{Budget, MILLISECOND, PlacementMap, Problem, Solver};
use crate::engine::strategy::ROUNDING;

/// Where a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// Both fleets have a ship afloat.
    #[non_exhaustive]
    Playing {
        /// Who shoots next. `None` before the first shot, which either may fire.
        turn: Option<Party>,
        /// How many shots are left of that turn, without any that a hit may earn.
        shots: usize,
        /// How many of those shots are called before an answer is given.
        call: usize,
    },
    /// A fleet has sunk.
    #[non_exhaustive]
    Over {
        /// Who was first to sink the other's fleet.
        winner: Party,
    },
}

impl Engine {
    /// Whose turn it is, or who has won. The turn follows from the last shots, as the rules have
    /// it. The engine does not enforce turns.
    pub fn status(&self) -> Status {
        if let Some(winner) = self.winner() {
            return Status::Over { winner };
        }
        let (turn, so_far) = self.next_turn();
        let shooter = turn.unwrap_or(Party::Engine);
        let unshot = match shooter {
            Party::Engine => self.seen().unshot().count(),
            Party::Opponent => self.rules.targets() - self.waters().shots().shots().len(),
        };
        let shots = so_far.shots_left(&self.rules, self.ships_afloat(shooter), unshot);
        let call = if self.rules.has_volleys() { shots } else { 1 };
        Status::Playing { turn, shots, call }
    }

    /// Who was first to sink the other's fleet, if anyone has.
    pub fn winner(&self) -> Option<Party> {
        let has_finished = |party| match party {
            Party::Engine => self.seen().is_over(),
            Party::Opponent => !self.waters().shots().is_empty() && self.waters().is_defeated(),
        };
        // Nobody shoots on once they have finished, so if both have, the last to shoot came second.
        let last = *self.order.as_played().last()?;
        [!last, last].into_iter().find(|&party| has_finished(party))
    }

    fn next_turn(&self) -> (Option<Party>, Turn) {
        let Some(&last) = self.order.as_played().last() else {
            return (None, Turn::default());
        };
        let volleys = self.shots_of(last).volleys();
        let in_a_row = self
            .order
            .as_played()
            .iter()
            .rev()
            .take_while(|&&by| by == last)
            .count();
        // A picture is in the order too, but does not show who shot last.
        if volleys.len() == 0 {
            return (None, Turn::default());
        }
        let earlier = volleys.len().saturating_sub(in_a_row);
        let afloat = self.ships_afloat(last);
        let mut going_on = None;
        for volley in volleys.skip(earlier) {
            let turn: Turn = going_on.unwrap_or_default();
            going_on = turn.after_move(&self.rules, afloat, volley.hits() > 0);
        }
        match going_on {
            Some(turn) => (Some(last), turn),
            None => (Some(!last), Turn::default()),
        }
    }

    fn shots_of(&self, shooter: Party) -> &ShotList {
        match shooter {
            Party::Engine => self.seen().shot_list(),
            Party::Opponent => self.waters().shots(),
        }
    }

    /// How many ships `owner` has afloat. The opponent may have fewer, where sinkings are not told.
    pub(super) fn ships_afloat(&self, owner: Party) -> usize {
        match owner {
            Party::Engine => self.waters().afloat().count() + self.waters().fleet().missing().len(),
            Party::Opponent => {
                let maybe_afloat = Problem::new(self.seen()).afloat().len();
                maybe_afloat.min(self.seen().most_afloat())
            }
        }
    }
}

/// One player's board as the other knows it, so that it gives no secret away. Cells are in reading
/// order, and each cell that was shot at is in one of `misses`, `hits` and `doubt`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardState {
    /// The shots at the board, in order. They follow the picture, if one was set.
    pub shots: Vec<Volley>,
    /// The shots that found water.
    pub misses: Vec<Cell>,
    /// The shots that struck.
    pub hits: Vec<Cell>,
    /// The shots of which only their volley's totals are known.
    pub doubt: Vec<Cell>,
    /// The hits that are known to be on a sunk ship.
    pub wrecks: Vec<Cell>,
    /// The water around the wrecks, which the touch rule closes and nobody has shot at.
    pub closed: Vec<Cell>,
    /// The sunk ships that the answers pin down.
    pub sunk: Vec<Ship>,
    /// The lengths of the ships that are not known to have sunk, longest first.
    pub afloat: Vec<usize>,
    /// The shapes of those ships, in the same order.
    pub afloat_shapes: Vec<Shape>,
    /// Whether some ships in `afloat` may have sunk without that being told.
    pub has_untold_wrecks: bool,
    /// How many ship cells have not been hit.
    pub decks_left: usize,
}

impl BoardState {
    pub(crate) fn of(seen: &Observations) -> BoardState {
        let wrecks = Wrecks::of(seen);
        let hits = seen.hits() | wrecks.cells;
        let doubt = seen.in_doubt() - hits;
        let shot_at = seen.fired_at();
        // A ship with a head leaves a body, which may lie on any cell beside its hits.
        let whole = match seen.rules().has_heads() {
            true => wrecks.sunk.iter().flat_map(|ship| ship.cells()).collect(),
            false => wrecks.cells,
        };
        let closed = (whole.grown(seen.rules().touch()) - whole) & seen.unshot();
        BoardState {
            shots: seen.shot_list().volleys().collect(),
            misses: (shot_at - hits - doubt).cells().collect(),
            hits: hits.cells().collect(),
            doubt: doubt.cells().collect(),
            wrecks: wrecks.cells.cells().collect(),
            closed: closed.cells().collect(),
            sunk: wrecks.sunk,
            afloat: wrecks.afloat.iter().map(|shape| shape.length()).collect(),
            afloat_shapes: wrecks.afloat,
            has_untold_wrecks: wrecks.are_some_untold,
            decks_left: seen.decks_left(),
        }
    }
}

impl Engine {
    /// The board that the fleet of `owner` lies on. [`fleet`](Engine::fleet) adds the engine's
    /// ships.
    pub fn board_of(&self, owner: Party) -> BoardState {
        match owner {
            Party::Engine => BoardState::of(&self.seen_by_opponent()),
            Party::Opponent => BoardState::of(self.seen()),
        }
    }

    pub(crate) fn seen_by_opponent(&self) -> Observations {
        Observations::from_parts(self.rules, None, self.waters().shots())
            .expect("the answers came from a real fleet")
    }
}

/// The steps for finding out where wrecks lie. A GUI asks after every move, so it cannot wait for a
/// long count.
const WRECK_STEPS: u64 = 30 * MILLISECOND;

struct Wrecks {
    /// The sunk ships whose place is sure.
    sunk: Vec<Ship>,
    /// The cells that are sure to be on a sunk ship, whichever that is.
    cells: Bitboard,
    /// The ships that are not sure to have sunk, longest first.
    afloat: Vec<Shape>,
    /// Whether some ships in `afloat` may have sunk.
    are_some_untold: bool,
}

impl Wrecks {
    fn of(seen: &Observations) -> Wrecks {
        let problem = Problem::new(seen);
        let possible = possible_placements(seen, &problem);
        let has_sunk = |ship: Ship| seen.fired_at().sinks(ship);
        let is_only_one_on = |cell| possible.iter().filter(|ship| ship.covers(cell)).count() == 1;
        let is_sure = |ship: Ship| {
            let mut hits = ship.cells().filter(|&cell| seen.hits().contains(cell));
            hits.any(is_only_one_on)
        };
        let tells_lengths = !matches!(seen.rules().tell(), Tell::Sunk | Tell::Hits);
        let sinkings = seen
            .shots()
            .iter()
            .filter(|shot| shot.answer.sank())
            .count();
        let told = seen
            .known_ships()
            .iter()
            .filter(|ship| ship.is_sunk)
            .count();
        let is_all_told = tells_lengths && seen.picture().is_none() && told == sinkings;

        let mut sunk = problem.fixed.clone();
        let mut afloat = problem.afloat();
        let mut are_some_untold = false;
        let mut maybe_afloat = Bitboard::EMPTY;
        for &ship in &possible {
            let was_told = || {
                problem
                    .groups
                    .iter()
                    .any(|group| group.is_sunk() && group.allows(ship))
            };
            if !has_sunk(ship) {
                maybe_afloat = maybe_afloat | ship.body();
            } else if !is_sure(ship) {
                are_some_untold |= !is_all_told && !was_told();
            } else {
                sunk.push(ship);
                let listed = afloat.iter().position(|class| class.includes(ship.shape()));
                if let Some(index) = listed.filter(|_| !was_told()) {
                    afloat.remove(index);
                }
            }
        }
        // Where all the ships left are equal, it does not matter which of them have sunk.
        let is_one_class = afloat.iter().all(|class| class.index == afloat[0].index);
        if seen.rules().has_heads() && is_one_class && seen.picture().is_none() {
            afloat.truncate(seen.most_afloat());
            are_some_untold = false;
        }
        if seen.is_over() {
            afloat.clear();
            are_some_untold = false;
            maybe_afloat = Bitboard::EMPTY;
        }
        let pinned: Bitboard = sunk.iter().flat_map(|ship| ship.cells()).collect();
        Wrecks {
            cells: seen.surely_sunk() | (pinned & seen.fired_at()) | (seen.hits() - maybe_afloat),
            sunk,
            afloat: afloat.iter().map(|class| class.shape).collect(),
            are_some_untold,
        }
    }
}

/// The placements of the ships that are not fixed, on any cell that was shot at. If a wreck's place
/// is open and the layouts can be counted, only the placements that some layout uses.
fn possible_placements(seen: &Observations, problem: &Problem) -> Vec<Ship> {
    let groups = problem.groups.iter();
    let placements = groups.flat_map(|group| group.ships_in(problem.room.free));
    let is_shot_at = |&ship: &Ship| seen.unshot().count_under(ship) < ship.length();
    let mut ships: Vec<Ship> = placements.filter(is_shot_at).collect();

    let is_open = problem.has_untold_wrecks() || problem.groups.iter().any(|group| group.is_sunk());
    if is_open {
        let ones = PlacementMap::ones(seen.rules());
        let budget = &mut Budget::new(WRECK_STEPS);
        if let Ok(tally) = Solver::new(seen.rules()).exact(problem, &ones, budget) {
            ships.retain(|&ship| tally.mass[ship] > 0.0);
        }
    }
    ships
}

/// The steps for the count behind a picture. They are enough for all but the first moves on a
/// crowded board, when few hits are in doubt anyway.
const PICTURE_STEPS: u64 = 300 * MILLISECOND;

impl Engine {
    /// Replaces all results with a picture of the opponent's board. More results may follow.
    ///
    /// # Errors
    /// If the picture is not of the board's size, or no legal fleet fits it.
    pub fn set_picture(&mut self, picture: &Picture) -> Result<(), Error> {
        self.set_results(Some(picture), &[])
    }

    /// The opponent's board as it looks now. It allows every layout that fits the results, and may
    /// allow more, as it shows neither their order nor the names of ships. A cell that totals leave
    /// in doubt is drawn as not shot at.
    pub fn picture(&mut self) -> Picture {
        if let Some(picture) = self.seen().picture()
            && self.history().is_empty()
        {
            return picture.clone();
        }
        let unshot = self.seen().unshot();
        let (ships, hits) = self.possible_placements();
        let mut maybe_sunk = Bitboard::EMPTY;
        let mut maybe_afloat = Bitboard::EMPTY;
        for ship in ships {
            if let Some(head) = ship.head() {
                maybe_sunk.insert(head);
                let body = ship
                    .body()
                    .filter(|cell| cell != head || !hits.contains(head));
                maybe_afloat = maybe_afloat | body;
                continue;
            }
            if unshot.count_under(ship) == 0 {
                maybe_sunk = maybe_sunk | ship.body();
            }
            // A wreck with a cell in doubt looks like a ship afloat.
            if !hits.holds(ship) {
                maybe_afloat = maybe_afloat | ship.body();
            }
        }
        let in_doubt = (self.seen().in_doubt() & maybe_afloat) - hits;
        let symbol = |cell: Cell| match (maybe_sunk.contains(cell), maybe_afloat.contains(cell)) {
            _ if unshot.contains(cell) || in_doubt.contains(cell) => Symbol::Unshot,
            _ if !hits.contains(cell) => Symbol::Water,
            (true, false) => Symbol::Sunk,
            (false, true) => Symbol::Afloat,
            _ => Symbol::Unsure,
        };
        Picture::from_fn(&self.rules, symbol)
    }

    /// The placements that some layout uses, and the shots that struck in all layouts. Where the
    /// layouts cannot be counted, all placements that fit their own cells, and the hits that were
    /// told.
    fn possible_placements(&mut self) -> (Vec<Ship>, Bitboard) {
        let problem = Problem::new(self.seen());
        let ones = PlacementMap::ones(&self.rules);
        let mut ships = problem.fixed.clone();
        let wrecks: Bitboard = ships.iter().flat_map(|ship| ship.cells()).collect();
        let mut hits = self.seen().hits() | (wrecks & self.seen().fired_at());
        for group in &problem.groups {
            ships.extend(group.ships_in(problem.room.free));
        }
        if let Ok(tally) = self
            .solver
            .exact(&problem, &ones, &mut Budget::new(PICTURE_STEPS))
        {
            ships.retain(|&ship| tally.mass[ship] > 0.0);
            let chances = tally.mass.cover();
            let is_sure = |cell| chances[self.rules.index(cell)] > 1.0 - ROUNDING;
            hits = hits | self.seen().in_doubt().filter(is_sure);
        }
        (ships, hits)
    }
}
