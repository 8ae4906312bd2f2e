//! Fleets that the opponent could have.

use rand::seq::{IndexedRandom, SliceRandom};

use super::engine::Engine;
use super::error::{Cause, Error};
use crate::engine::host::Random;
use crate::engine::rules::Ship;
use crate::engine::solver::{Budget, MILLISECOND, Problem};
use crate::engine::strategy::Belief;

/// For one pool of layouts. Each further try, after one that found none, has four times as much.
const POOL_STEPS: u64 = 10 * MILLISECOND;
const TRIES: u32 = 4;
/// The layouts of one pool have some ships in common, so each pool gives only a part.
const MOST_POOLS: usize = 20;

impl Engine {
    /// So many layouts that fit the results, drawn by their chances, and so not always different.
    /// Each lists its ships in the order of their numbers. Drawing them never changes play.
    ///
    /// # Errors
    /// If no layout could be found on a very hard board.
    pub fn random_layouts(&mut self, count: usize) -> Result<Vec<Vec<Ship>>, Error> {
        let mut random = self.random_for_looking.clone();
        let belief = self.take_belief();
        let drawn = self.draw_layouts(count, &belief, &mut random);
        self.belief = Some(belief);

        let mut layouts = drawn.ok_or(Cause::NoLayoutFound)?;
        for layout in &mut layouts {
            // Equal ships that the answers do not tell apart are then numbered at random.
            layout.shuffle(&mut random);
            *layout = self.seen().in_order_of_numbers(layout);
        }
        self.random_for_looking = random;
        Ok(layouts)
    }

    fn draw_layouts(
        &mut self,
        count: usize,
        belief: &Belief,
        random: &mut Random,
    ) -> Option<Vec<Vec<Ship>>> {
        let seen = self.attack.seen();
        let problem = Problem::new(seen);
        if problem.groups.is_empty() {
            return Some(vec![problem.fixed; count]);
        }
        let per_pool = count.div_ceil(MOST_POOLS);
        let mut layouts = Vec::new();
        let mut failures = 0;
        while layouts.len() < count && failures < TRIES {
            let budget = &mut Budget::new(POOL_STEPS << (2 * failures));
            let Some(pool) = belief.layouts(seen, &mut self.solver, random, budget) else {
                failures += 1;
                continue;
            };
            // Dearer pools give more each, which bounds the time for all.
            let wanted = (per_pool << (2 * failures)).min(count - layouts.len());
            for _ in 0..wanted {
                let drawn = pool.choose_weighted(random, |layout| layout.weight).ok()?;
                layouts.push(problem.layout_with(drawn.ships.iter().copied()));
            }
        }
        (layouts.len() == count).then_some(layouts)
    }
}
