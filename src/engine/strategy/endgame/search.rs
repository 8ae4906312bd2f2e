//! Every game needs the same number of hits, so the search minimises misses. It deepens by the
//! number of *deviations*, the times that a line may pass over the likeliest cell, and keeps bounds
//! on each value, so it has an answer at any time and ends with a proved optimum.

use std::sync::atomic::{AtomicBool, Ordering};

use super::layouts::{Layouts, Node};
use super::transpositions::{Bounds, Transpositions};
use crate::engine::host::Threads;
use crate::engine::rules::{Bitboard, Cell, Observations, Ship};
use crate::engine::solver::{Budget, OutOfBudget};

/// Values closer than this are equal; the weights of the root sum to one.
const TIE: f64 = 1e-12;

/// What the search found.
pub(crate) struct Solution {
    /// The shots that share the best value, the first choice first if it is one of them.
    pub best: Vec<Cell>,
    /// The expected misses after each cell that was valued in full.
    misses: Vec<(Cell, f64)>,
    /// Those of them whose value is proved to be the least.
    settled: Vec<Cell>,
    pub deviations: u8,
    pub proved: bool,
}

impl Solution {
    pub fn misses_after(&self, cell: Cell) -> Option<f64> {
        let (_, misses) = self.misses.iter().find(|&&(valued, _)| valued == cell)?;
        Some(*misses)
    }

    pub fn is_exact_for(&self, cell: Cell) -> bool {
        self.settled.contains(&cell) || self.proved && self.best.contains(&cell)
    }
}

pub(crate) struct Endgame {
    layouts: Layouts,
    table: Transpositions,
    /// Tells the other threads that one has proved its answer.
    is_proved: AtomicBool,
}

/// A node's key, and what was known of it when it was looked up.
#[derive(Clone, Copy)]
struct TableEntry {
    key: u64,
    bounds: Bounds,
}

/// A node in which no miss is to come. It is never stored, so its key does not matter.
const SETTLED: TableEntry = TableEntry {
    key: 0,
    bounds: Bounds {
        lower: 0.0,
        upper: 0.0,
        deviations: None,
    },
};

impl Endgame {
    /// `None` if the layouts cannot be searched.
    pub fn new(layouts: &[Vec<Ship>], weights: &[f64], seen: &Observations) -> Option<Endgame> {
        Some(Endgame {
            layouts: Layouts::new(layouts, weights, seen)?,
            table: Transpositions::new(),
            is_proved: AtomicBool::new(false),
        })
    }

    /// The deepest finished search among `allowed`. Threads share the table and begin with
    /// different shots, so with more than one the outcome depends on their timing.
    pub fn search(
        &self,
        first_choice: Cell,
        allowed: Bitboard,
        threads: Threads,
        deepened: &(dyn Fn(&Solution) + Sync),
        budget: &mut Budget,
    ) -> Option<Solution> {
        let root = self.layouts.root();
        let (_, targets) = self.layouts.targets(&root);
        let mut shots: Vec<usize> = targets.iter().map(|target| target.bit).collect();
        shots.retain(|&bit| allowed.contains(self.layouts.cell(bit)));
        shots.sort_by_key(|&bit| self.layouts.cell(bit) != first_choice);

        let solutions = budget.share(threads.count(), threads, |thread, budget| {
            let mut own_order = shots.clone();
            own_order.rotate_left(thread * shots.len() / threads.count());
            self.deepen(&root, &own_order, deepened, budget)
        });
        // In reverse, so that of equally deep ones the first thread's is taken.
        let solutions = solutions.into_iter().flatten().rev();
        let deepest = solutions.max_by_key(|solution| (solution.proved, solution.deviations))?;
        (!deepest.best.is_empty()).then_some(deepest)
    }

    fn deepen(
        &self,
        root: &Node,
        shots: &[usize],
        deepened: &dyn Fn(&Solution),
        budget: &mut Budget,
    ) -> Option<Solution> {
        let mut deepest = None;
        for deviations in 0..=u8::MAX {
            let Ok(solution) = self.search_root(root, shots, deviations, budget) else {
                break;
            };
            deepened(&solution);
            if solution.proved {
                self.is_proved.store(true, Ordering::Relaxed);
                return Some(solution);
            }
            deepest = Some(solution);
        }
        deepest
    }

    fn search_root(
        &self,
        root: &Node,
        shots: &[usize],
        deviations: u8,
        budget: &mut Budget,
    ) -> Result<Solution, OutOfBudget> {
        let mut best_found = f64::INFINITY;
        let mut best_possible = f64::INFINITY;
        let mut misses = Vec::new();
        let mut settled = Vec::new();
        for &bit in shots {
            // The margin lets a shot that only ties the best be valued in full.
            let shot = self.try_shot(root, bit, deviations, best_found + 2.0 * TIE, budget)?;
            best_found = best_found.min(shot.upper);
            best_possible = best_possible.min(shot.lower);
            if shot.upper.is_finite() {
                misses.push((self.layouts.cell(bit), shot.upper));
            }
            if shot.lower > shot.upper - TIE {
                settled.push(self.layouts.cell(bit));
            }
        }
        let tied = misses
            .iter()
            .filter(|&&(_, misses)| misses < best_found + TIE);
        Ok(Solution {
            best: tied.map(|&(cell, _)| cell).collect(),
            misses,
            settled,
            deviations,
            proved: best_possible > best_found - TIE,
        })
    }

    /// Bounds on firing at `bit`. The upper one is infinite if the shot cannot beat `to_beat`.
    fn try_shot(
        &self,
        node: &Node,
        bit: usize,
        deviations: u8,
        to_beat: f64,
        budget: &mut Budget,
    ) -> Result<Bounds, OutOfBudget> {
        budget.spend(15 + node.size())?;
        let (missed, children) = self.layouts.split(node, bit);
        let mut entries = Vec::with_capacity(children.len());
        for (_, child) in &children {
            entries.push(self.look_up(child, budget)?);
        }
        let fewest_later: f64 = entries.iter().map(|entry| entry.bounds.lower).sum();
        let mut shot = Bounds {
            lower: missed + fewest_later,
            upper: missed,
            deviations: Some(deviations),
        };
        for ((_, child), entry) in children.iter().zip(entries) {
            if shot.lower > to_beat - TIE {
                shot.upper = f64::INFINITY;
                break;
            }
            let solved = self.solve(child, entry, deviations, budget)?;
            shot.lower = shot.lower + solved.lower - entry.bounds.lower;
            shot.upper += solved.upper;
        }
        Ok(shot)
    }

    fn solve(
        &self,
        node: &Node,
        entry: TableEntry,
        deviations: u8,
        budget: &mut Budget,
    ) -> Result<Bounds, OutOfBudget> {
        let known = entry.bounds;
        if known.deviations >= Some(deviations) || known.lower > known.upper - TIE {
            return Ok(known);
        }
        if self.is_proved.load(Ordering::Relaxed) {
            return Err(OutOfBudget);
        }
        budget.spend(30 + 2 * node.size())?;
        let (weight, mut targets) = self.layouts.targets(node);
        // A certain hit has to be fired some time, and costs nothing now.
        let is_forced = targets[0].weight > weight - TIE;
        if is_forced || deviations == 0 {
            targets.truncate(1);
        }

        let mut best_found = known.upper;
        let mut best_possible = f64::INFINITY;
        for (rank, target) in targets.iter().enumerate() {
            let deviations_left = if rank == 0 {
                deviations
            } else {
                deviations - 1
            };
            let shot = self.try_shot(node, target.bit, deviations_left, best_found, budget)?;
            best_found = best_found.min(shot.upper);
            best_possible = best_possible.min(shot.lower);
        }
        let tried_all_that_matter = is_forced || deviations > 0;
        let lower = if tried_all_that_matter {
            known.lower.max(best_possible.min(best_found))
        } else {
            known.lower
        };
        let bounds = Bounds {
            lower,
            upper: best_found,
            deviations: Some(deviations),
        };
        self.table.insert(entry.key, bounds);
        Ok(bounds)
    }

    fn look_up(&self, node: &Node, budget: &mut Budget) -> Result<TableEntry, OutOfBudget> {
        let Some(key) = self.layouts.key(node) else {
            return Ok(SETTLED);
        };
        if let Some(bounds) = self.table.get(key) {
            return Ok(TableEntry { key, bounds });
        }
        budget.spend(30 + 2 * node.size())?;
        let bounds = Bounds {
            lower: self.fewest_misses(node),
            upper: f64::INFINITY,
            deviations: None,
        };
        let has_room = self.table.insert(key, bounds);
        if has_room {
            Ok(TableEntry { key, bounds })
        } else {
            Err(OutOfBudget)
        }
    }

    /// A run of misses cannot end sooner than if the likeliest cells shared no layout.
    fn fewest_misses(&self, node: &Node) -> f64 {
        let (mut unfound, targets) = self.layouts.targets(node);
        let mut misses = 0.0;
        for target in targets {
            unfound -= target.weight;
            if unfound <= 0.0 {
                break;
            }
            misses += unfound;
        }
        misses
    }
}
