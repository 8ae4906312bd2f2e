//! Expectimax over a list of layouts, for when few are left.
//!
//! Every game needs the same number of hits, so the search minimises misses. It deepens by the
//! number of *deviations*, the times that a line may pass over the likeliest cell. It keeps bounds
//! on each value in a table of transpositions, so it has an answer at any time and ends with a
//! proved optimum.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};

use super::answer_key::mix;
use super::table::{ListedLayout, MISS, MOST_CELLS, Order, Table, bits};
use crate::engine::host::{Threads, lock};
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
    /// The cells whose value is proved: no play after them takes fewer misses.
    settled: Vec<Cell>,
    pub deviations: u8,
    pub proved: bool,
}

impl Solution {
    /// The solution of another search, which has found the `misses` after each shot that it tried.
    pub fn of_tried(misses: Vec<(Cell, f64)>, proved: bool) -> Option<Solution> {
        /// The weights of that search have only the precision of an `f32`.
        const ROUGH_TIE: f64 = 1e-6;
        let fewest = misses
            .iter()
            .map(|&(_, misses)| misses)
            .min_by(f64::total_cmp)?;
        let tied = misses
            .iter()
            .filter(|&&(_, misses)| misses < fewest + ROUGH_TIE);
        Some(Solution {
            best: tied.map(|&(cell, _)| cell).collect(),
            misses,
            settled: Vec::new(),
            deviations: 1,
            proved,
        })
    }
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
    /// Tells the other threads that one thread has proved its answer.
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
    /// different shots, so with more than one thread the outcome depends on their timing.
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
        // In reverse, so that of equally deep solutions the first thread's is taken.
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

    /// Bounds on firing at `bit`. The upper bound is infinite if the shot cannot beat `to_beat`.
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

    /// A lower bound on the misses to come. A run of misses cannot end sooner than if the likeliest
    /// cells shared no layout.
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

struct MaskedLayout {
    /// The layout's weight. The weights of all layouts sum to one.
    weight: f64,
    key: u64,
    listed: ListedLayout,
}

/// The layouts that fit a line of play.
pub(crate) struct Node {
    layouts: Vec<u32>,
    fired_at: u128,
}

impl Node {
    /// The indices of the node's layouts in the list that they came from.
    pub fn indices(&self) -> impl Iterator<Item = usize> {
        self.layouts.iter().map(|&index| index as usize)
    }

    pub fn size(&self) -> u64 {
        self.layouts.len() as u64
    }
}

/// An unshot cell, with the weight of a node's layouts that cover it.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub bit: usize,
    pub weight: f64,
}

pub(crate) struct Layouts {
    table: Table,
    layouts: Vec<MaskedLayout>,
}

impl Layouts {
    /// `None` if the layouts cover more unshot cells than a mask holds, or have no weight.
    pub fn new(layouts: &[Vec<Ship>], weights: &[f64], seen: &Observations) -> Option<Layouts> {
        let total = Some(weights.iter().sum::<f64>()).filter(|total| total.is_normal())?;
        let (table, listed) = Table::of(layouts, Order::Numbered, seen)?;
        let masked = |(listed, weight): (ListedLayout, &f64)| MaskedLayout {
            weight: weight / total,
            key: mix(u64::from(listed.index) + 1),
            listed,
        };
        let layouts = listed.into_iter().zip(weights).map(masked).collect();
        Some(Layouts { table, layouts })
    }

    pub fn root(&self) -> Node {
        Node {
            layouts: (0..self.layouts.len() as u32).collect(),
            fired_at: 0,
        }
    }

    pub fn cell(&self, bit: usize) -> Cell {
        self.table.cells()[bit]
    }

    fn of<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a MaskedLayout> {
        node.layouts
            .iter()
            .map(|&index| &self.layouts[index as usize])
    }

    /// A key that is the same for nodes that have the same future. `None` if every deck is known,
    /// so that no miss is to come.
    pub fn key(&self, node: &Node) -> Option<u64> {
        let mut key = 0u64;
        let mut in_some = 0;
        let mut in_all = u128::MAX;
        for layout in self.of(node) {
            key = key.wrapping_add(layout.key);
            in_some |= layout.listed.cells;
            in_all &= layout.listed.cells;
        }
        if in_some == in_all {
            return None;
        }
        let hits = node.fired_at & in_some;
        Some(key ^ mix(mix(hits as u64).wrapping_add((hits >> 64) as u64)))
    }

    /// The node's weight, and each cell that is worth a shot, likeliest first.
    pub fn targets(&self, node: &Node) -> (f64, Vec<Target>) {
        let mut weight = 0.0;
        let mut on_cell = [0.0; MOST_CELLS];
        let mut in_some = 0;
        for layout in self.of(node) {
            weight += layout.weight;
            in_some |= layout.listed.cells;
            for bit in bits(layout.listed.cells & !node.fired_at) {
                on_cell[bit] += layout.weight;
            }
        }
        let target = |bit| Target {
            bit,
            weight: on_cell[bit],
        };
        let mut targets: Vec<Target> = bits(in_some & !node.fired_at).map(target).collect();
        targets.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        (weight, targets)
    }

    /// The weight that a shot at `bit` misses, and the node after each answer.
    pub fn split(&self, node: &Node, bit: usize) -> (f64, Vec<(u64, Node)>) {
        let fired_at = node.fired_at | 1 << bit;
        let mut missed = 0.0;
        let mut children: Vec<(u64, Node)> = Vec::new();
        for (&index, layout) in node.layouts.iter().zip(self.of(node)) {
            let answer = self.table.answer_of(&layout.listed, bit, fired_at);
            if answer == MISS {
                missed += layout.weight;
            }
            match children.iter_mut().find(|(known, _)| *known == answer) {
                Some((_, child)) => child.layouts.push(index),
                None => {
                    let mut layouts = Vec::with_capacity(node.layouts.len());
                    layouts.push(index);
                    children.push((answer, Node { layouts, fired_at }));
                }
            }
        }
        (missed, children)
    }
}

/// The number of buckets in the table. Each has its own lock, so that threads seldom wait for each
/// other.
const BUCKETS: usize = 64;
/// Keeps the table under 200 MB.
const ENTRIES_PER_BUCKET: usize = 56_000;

/// Bounds on the weighted misses still to come.
#[derive(Clone, Copy)]
struct Bounds {
    lower: f64,
    upper: f64,
    /// The deviations allowed when `upper` was found.
    deviations: Option<u8>,
}

type Bucket = HashMap<u64, Bounds, BuildHasherDefault<AlreadyMixed>>;

struct Transpositions {
    buckets: Vec<Mutex<Bucket>>,
}

impl Transpositions {
    fn new() -> Transpositions {
        Transpositions {
            buckets: (0..BUCKETS).map(|_| Mutex::default()).collect(),
        }
    }

    fn get(&self, key: u64) -> Option<Bounds> {
        self.bucket(key).get(&key).copied()
    }

    /// Stores the bounds, and returns whether there is room for more.
    fn insert(&self, key: u64, bounds: Bounds) -> bool {
        let mut bucket = self.bucket(key);
        bucket.insert(key, bounds);
        bucket.len() < ENTRIES_PER_BUCKET
    }

    fn bucket(&self, key: u64) -> MutexGuard<'_, Bucket> {
        lock(&self.buckets[(key >> 32) as usize % BUCKETS])
    }
}

/// A hasher that takes a key for its own hash.
#[derive(Default)]
struct AlreadyMixed(u64);

impl Hasher for AlreadyMixed {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = self.0 << 8 | u64::from(byte);
        }
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
