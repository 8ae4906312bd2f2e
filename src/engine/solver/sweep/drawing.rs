//! Draws layouts from a sweep, by the ways to finish that its backward pass has counted.

use rand::RngExt;

use super::graph::Transition;
use super::passes::Sweep;
use super::plan::Choice;
use crate::engine::host::Random;
use crate::engine::rules::Ship;
use crate::engine::solver::budget::{Budget, OutOfBudget};

/// Layouts that each stand for an equal part of a problem's weight. They leave the fixed ships out.
pub(crate) struct SystematicSample {
    ships: Vec<Ship>,
    ships_in_a_layout: usize,
    /// Whether every layout is there, and just once.
    pub is_whole: bool,
}

impl SystematicSample {
    pub fn layouts(&self) -> impl Iterator<Item = &[Ship]> {
        self.ships.chunks(self.ships_in_a_layout.max(1))
    }
}

/// A point on the way through the graph.
#[derive(Clone, Copy)]
struct Stage {
    place: usize,
    node: usize,
    lane: usize,
}

/// A stage, with the way by which it was reached.
#[derive(Clone, Copy)]
struct Waypoint {
    stage: Stage,
    /// How many ships lie on the way here, and the product of their weights.
    ships: usize,
    weight: f64,
    /// Where the layouts that begin this way start and end, when all are laid end to end.
    start: f64,
    end: f64,
}

impl Waypoint {
    const START: Waypoint = Waypoint {
        stage: Stage {
            place: 0,
            node: 0,
            lane: 0,
        },
        ships: 0,
        weight: 1.0,
        start: 0.0,
        end: f64::INFINITY,
    };
}

impl Sweep {
    /// The ships of one layout, drawn in proportion to its weight, or `None` if there is no layout.
    pub fn draw(&self, random: &mut Random) -> Option<Vec<Ship>> {
        if self.weight() == 0.0 {
            return None;
        }
        let mut ships = Vec::new();
        let mut stage = Waypoint::START.stage;
        while stage.place < self.plan.places() {
            let mut point = random.random::<f64>() * self.onward(stage);
            ships.extend(self.step(&mut stage, &mut point).ship);
        }
        Some(ships)
    }

    /// At most so many layouts, at even distances when the weights of all are laid end to end. The
    /// closer the number of layouts comes to 2^53, the less fairly the last ships are chosen.
    pub(super) fn sample(
        &self,
        most: usize,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<SystematicSample, OutOfBudget> {
        let is_whole = self.plan.is_uniform() && self.weight() <= most as f64;
        let length = if is_whole {
            self.weight() as usize
        } else {
            most
        };
        let spacing = self.weight() / length as f64;
        let mut ships = Vec::new();
        let mut layout = Vec::new();
        // Neighbouring layouts begin alike, so each takes up the way of the layout before.
        let mut way: Vec<Waypoint> = Vec::new();
        for index in 0..length {
            budget.pass(self.plan.places() as u64)?;
            let offset = if is_whole { 0.5 } else { random.random() };
            let point = (index as f64 + offset) * spacing;
            let shared = way.partition_point(|passed| point < passed.end);
            way.truncate(shared);
            let mut here = way.last().copied().unwrap_or(Waypoint::START);
            layout.truncate(here.ships);
            while here.stage.place < self.plan.places() {
                let mut point_within = (point - here.start) / here.weight;
                let choice = self.step(&mut here.stage, &mut point_within);
                layout.extend(choice.ship);
                here.ships = layout.len();
                here.weight *= choice.weight;
                here.start = point - point_within * here.weight;
                here.end = here
                    .end
                    .min(here.start + here.weight * self.onward(here.stage));
                way.push(here);
            }
            ships.extend_from_slice(&layout);
        }
        Ok(SystematicSample {
            ships_in_a_layout: ships.len().checked_div(length).unwrap_or(0),
            ships,
            is_whole,
        })
    }

    #[inline(always)]
    fn onward(&self, stage: Stage) -> f64 {
        self.values[self.arena.index(stage.node, stage.lane)]
    }

    /// Takes the edge at `point` among the ways to finish, and leaves the point among the ways
    /// beyond that edge.
    #[inline(always)]
    fn step(&self, stage: &mut Stage, point: &mut f64) -> &Choice {
        let from = *stage;
        let transitions = self
            .graph
            .transitions(from.node, self.plan.choices_at(from.place));
        let mut taken = None;
        let mut passed = 0.0;
        // Should rounding put the point beyond all the edges, the last edge is taken.
        for Transition { choice, node, .. } in
            transitions.filter(|it| it.lanes >> from.lane & 1 == 1)
        {
            *point -= passed;
            stage.node = node;
            stage.lane = from.lane + choice.usage.lane_step;
            taken = Some(choice);
            passed = choice.weight * self.onward(*stage);
            if *point < passed {
                break;
            }
        }
        let choice = taken.expect("a live lane has a way to finish");
        *point /= choice.weight;
        while stage.node >= self.graph.layer(stage.place).end {
            stage.place += 1;
        }
        choice
    }
}
