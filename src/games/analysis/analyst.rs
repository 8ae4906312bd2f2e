//! Answers every question of a front end about a position.

use std::time::Duration;

use rand::RngExt;

use super::odds::{Detail, Heat, Odds};
use super::outside::OutsideEngine;
use super::position::Position;
use crate::engine::host::Host;
use crate::engine::player::{
    BoardState, Engine, Error, ErrorCode, FleetCheck, GivenAnswer, HeatMap, Limit, ShotRequest,
};
use crate::engine::protocol::MapOf;
use crate::engine::rules::{Answer, Bitboard, Cell, Observations, Rules, Ship, Shot, Tell, Volley};
use crate::engine::strategy::{Candidate, Precision, Prior, VolleyValue};
use crate::games::client::{EngineSpec, Launcher};
use crate::games::engines::ServiceError;

/// An analyst is worth keeping between questions, as it proves only what is new in a position.
pub(crate) struct Analyst {
    host: &'static dyn Host,
    dreadfish: Engine,
    /// An engine that is asked first for odds and moves. Dreadfish says what that engine cannot.
    outside: Option<OutsideEngine>,
    /// The seed of the lots, when the analyst advises safe play.
    pub lots: u64,
}

impl Analyst {
    pub fn new(host: &'static dyn Host) -> Analyst {
        let mut dreadfish = Engine::on(host);
        dreadfish.set_prior(Prior::Uniform);
        Analyst {
            host,
            dreadfish,
            outside: None,
            lots: host.unseeded_random().random(),
        }
    }

    pub fn asking(
        spec: &EngineSpec,
        launcher: &'static dyn Launcher,
    ) -> Result<Analyst, ServiceError> {
        let mut analyst = Analyst::new(launcher);
        if *spec != EngineSpec::dreadfish() {
            analyst.outside = OutsideEngine::start(launcher, spec)?;
        }
        Ok(analyst)
    }

    /// Supposes from now on that the fleet was placed with the habits of `prior`.
    pub fn assume(&mut self, prior: Prior) -> Result<(), ServiceError> {
        if let Some(outside) = &mut self.outside
            && prior != self.dreadfish.options().prior
        {
            outside.assume(prior)?;
        }
        self.dreadfish.set_prior(prior);
        Ok(())
    }

    pub fn prior(&self) -> Prior {
        self.dreadfish.options().prior
    }

    /// A function that returns true until `time` has passed.
    pub(super) fn timer(&self, time: Duration) -> impl Fn() -> bool + use<> {
        let host = self.host;
        let end = host.now() + time;
        move || host.now() < end
    }

    /// Fails if no game can be played under `rules`.
    pub fn check_rules(&mut self, rules: Rules) -> Result<(), Error> {
        if rules != *self.dreadfish.rules() {
            self.dreadfish.new_game(rules)?;
        }
        Ok(())
    }

    pub fn check_fleet(&mut self, rules: Rules, ships: &[Ship]) -> Result<FleetCheck, Error> {
        self.check_rules(rules)?;
        self.dreadfish.check_fleet(ships)
    }

    /// Gives Dreadfish the position. Returns it with its answers in full, if a fleet could have
    /// given them.
    pub fn enter(&mut self, position: &Position) -> Result<Observations, Error> {
        self.check_rules(position.rules)?;
        let engine = &mut self.dreadfish;
        let known = Position::from(engine.seen());
        let added = position.volleys.strip_prefix(&known.volleys[..]);
        match added.filter(|_| position.picture == known.picture) {
            Some([]) => {}
            Some([next]) => engine.record_given(next.clone())?,
            _ => engine.set_results(position.picture.as_ref(), &position.volleys)?,
        }
        Ok(engine.seen().clone())
    }

    /// Whether the volley `next` could follow what was `seen`, as far as is known.
    fn allows(&mut self, seen: &Observations, next: Volley<GivenAnswer>) -> bool {
        let mut try_it = || {
            self.enter(&seen.into())?;
            self.dreadfish.record_given(next.clone())?;
            self.dreadfish.undo(None)
        };
        !try_it().is_err_and(|refusal| refusal.code() == ErrorCode::Impossible)
    }

    /// The value of a `volley`, given the `best` of its size. `None` if it cannot be judged.
    pub(super) fn value(
        &mut self,
        seen: &Observations,
        volley: &[Cell],
        best: &[Cell],
    ) -> Result<Option<VolleyValue>, ServiceError> {
        self.enter(&seen.into())?;
        Ok(self.dreadfish.value_against(volley, best))
    }

    /// The odds of a position, with the best move of so many `shots`. For 0 shots no move is given.
    pub fn odds(
        &mut self,
        seen: &Observations,
        shots: usize,
        detail: Detail,
    ) -> Result<Odds, ServiceError> {
        let shots = shots.min(seen.unshot().count());
        let mut ranked = Vec::new();
        if !seen.is_over() && (shots > 0 || detail == Detail::Estimate) {
            ranked = self.rank(seen, shots.max(1))?;
        }
        let heat = match detail {
            Detail::Estimate => heat_of(&ranked, seen.rules()),
            Detail::HeatMap => self.heat(seen)?,
        };
        for candidate in &mut ranked {
            candidate.chance = heat.at(candidate.cell);
        }
        let mut board = BoardState::of(seen);
        if heat.layouts.is_some() {
            settle_doubt(&mut board, &heat);
        }
        Ok(Odds {
            board,
            is_by_lot: self.prior() == Prior::Auto,
            has_heads: seen.rules().has_heads(),
            heat,
            shots: shots.min(ranked.len()),
            ranked,
        })
    }

    pub fn heat(&mut self, seen: &Observations) -> Result<Heat, ServiceError> {
        self.map(seen, MapOf::Fleet, Engine::heat_map)
    }

    /// The chance of a head on each cell, under rules that have heads.
    pub fn heads(&mut self, seen: &Observations) -> Result<Heat, ServiceError> {
        self.map(seen, MapOf::Heads, Engine::heat_map_of_heads)
    }

    fn map(
        &mut self,
        seen: &Observations,
        of: MapOf,
        own_map: fn(&mut Engine) -> Result<HeatMap, Error>,
    ) -> Result<Heat, ServiceError> {
        self.enter(&seen.into())?;
        if let Some(outside) = &mut self.outside
            && let Some(heat) = outside.heat(seen, of)?
        {
            return Ok(heat);
        }
        let map = own_map(&mut self.dreadfish)?;
        let (layouts, error) = match map.precision() {
            Precision::Exact { layouts } => (Some(layouts.to_string()), None),
            Precision::Sampled { error, .. } => (None, Some(error)),
        };
        let stated = |row: &[f64]| row.iter().map(|&chance| stated_chance(chance)).collect();
        Ok(Heat {
            rows: map.rows().map(stated).collect(),
            layouts,
            error,
        })
    }

    /// The cells that may yet have to be hit, if a move of so many `shots` can take them all and so
    /// is sure to win. `ranked` is the position's ranking.
    pub(super) fn sure_win(
        &mut self,
        seen: &Observations,
        ranked: &[Candidate],
        shots: usize,
    ) -> Result<Option<Bitboard>, ServiceError> {
        if seen.fewest_hits_left() > shots {
            return Ok(None);
        }
        let possible = ranked.iter().filter(|shot| shot.chance > 0.0);
        let mut needed: Bitboard = possible.map(|shot| shot.cell).collect();
        if seen.rules().has_heads() {
            let heads = self.heads(seen)?;
            let room = needed | seen.fired_at();
            needed =
                needed.filter(|cell| heads.at(cell) > 0.0 || may_be_headless(cell, room, seen));
        }
        Ok((needed.count() <= shots).then_some(needed))
    }

    /// Every unshot cell: first the cells of the best move of so many `shots`, then the rest from
    /// better to worse.
    pub fn rank(
        &mut self,
        seen: &Observations,
        shots: usize,
    ) -> Result<Vec<Candidate>, ServiceError> {
        self.enter(&seen.into())?;
        if let Some(outside) = &mut self.outside
            && let Some(ranked) = outside.rank(seen, shots)?
        {
            return Ok(ranked);
        }
        let rules = seen.rules();
        let request = ShotRequest::within(Limit::Default)
            .with_shots(if rules.has_volleys() { shots } else { 1 })
            .with_candidates(rules.targets());
        // The same position gets the same advice.
        let plays_safe = self.prior() == Prior::Auto;
        self.dreadfish
            .set_seed(if plays_safe { self.lots } else { 0 });
        let mut ranked = self.dreadfish.go(&request)?.candidates;
        if ranked.is_empty() {
            return Err(ServiceError::NoAnalysis);
        }
        for candidate in &mut ranked {
            candidate.chance = stated_chance(candidate.chance);
        }
        Ok(ranked)
    }
}

/// Whether a ship without a head can lie on `cell` and within `room`, to judge by that ship's own cells.
fn may_be_headless(cell: Cell, room: Bitboard, seen: &Observations) -> bool {
    let rules = seen.rules();
    let numbered = (1..).map_while(|number| Some((number, rules.class_of_ship(number)?)));
    let mut headless = numbered.filter(|(_, class)| class.shape.head().is_none());
    headless.any(|(number, class)| {
        let fits = |ship| (rules.water() & room).holds(ship) && seen.fits(ship, number);
        class.through(cell).any(fits)
    })
}

/// An exact count can prove what a shot has found, where totals did not tell.
fn settle_doubt(board: &mut BoardState, heat: &Heat) {
    for cell in std::mem::take(&mut board.doubt) {
        match heat.at(cell) {
            0.0 => board.misses.push(cell),
            1.0 => board.hits.push(cell),
            _ => board.doubt.push(cell),
        }
    }
}

/// Rounds to the protocol's six decimals, so that what is sure or impossible is exactly 1 or 0.
fn stated_chance(chance: f64) -> f64 {
    (chance * 1e6).round() / 1e6
}

fn heat_of(ranked: &[Candidate], rules: &Rules) -> Heat {
    let mut rows = vec![vec![0.0; rules.cols()]; rules.rows()];
    for Candidate { cell, chance, .. } in ranked {
        rows[cell.row()][cell.col()] = *chance;
    }
    Heat {
        rows,
        layouts: None,
        error: None,
    }
}

/// On a very hard board, the answers that are left after this long are offered untried.
const TIME_FOR_TRIALS: Duration = Duration::from_millis(200);

/// Every answer that a shot at `cell` could get, the miss first.
pub(crate) fn answers_at(cell: Cell, seen: &Observations, analyst: &mut Analyst) -> Vec<Answer> {
    let rules = seen.rules();
    let known = seen.known_ships();
    let mut answers = Vec::new();
    for (number, class) in (1..).map_while(|number| Some((number, rules.class_of_ship(number)?))) {
        for ship in class.through(cell) {
            if seen.fits(ship, number)
                && (rules.tell() != Tell::Name || seen.could_be(ship, number, &known))
            {
                answers.push(seen.next_answer_of(ship, number, cell));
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
