//! Expectimax over a list of layouts, for when few are left.
//!
//! Every game needs the same number of hits, so the search minimises misses. It deepens by the
//! number of times that a line may stray from the likeliest cell, and keeps bounds on each value,
//! so it has an answer at any time and ends with a proved optimum.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::engine::rules::{Bitboard, Cell, Ship};
use crate::engine::solver::{Budget, OutOfBudget};

const SHARDS: usize = 64;
/// Keeps the table under 200 MB.
const ENTRIES_PER_SHARD: usize = 56_000;
/// Values closer than this are equal; the weights of the root sum to one.
const TIE: f64 = 1e-12;

struct Layout {
    weight: f64,
    key: u64,
    cells: u128,
    /// The unshot cells and the length of each ship.
    ships: Vec<(u128, usize)>,
}

/// Bounds on the weighted misses still to come.
#[derive(Clone, Copy)]
struct Bounds {
    lower: f64,
    upper: f64,
    /// The strays allowed when `upper` was found.
    strays: Option<u8>,
}

/// The layouts that fit a line of play.
struct Node {
    layouts: Vec<u32>,
    shot: u128,
}

/// What the search found.
pub(super) struct Verdict {
    /// The shots that share the best value, the first choice first if it is one of them.
    pub best: Vec<Cell>,
    /// The expected misses after each cell that was valued in full.
    pub misses: Vec<(Cell, f64)>,
    pub strays: u8,
    pub proved: bool,
}

pub(super) struct Endgame {
    cells: Vec<Cell>,
    layouts: Vec<Layout>,
    table: Vec<Mutex<Shard>>,
    finished: AtomicBool,
}

impl Endgame {
    /// `None` if the layouts cover more unshot cells than a mask holds.
    pub fn new(layouts: &[(Vec<Ship>, f64)], unshot: Bitboard) -> Option<Endgame> {
        let covered: Bitboard = layouts
            .iter()
            .flat_map(|(ships, _)| ships)
            .flat_map(|ship| ship.cells())
            .collect();
        let cells: Vec<Cell> = (covered & unshot).cells().collect();
        let total: f64 = layouts.iter().map(|(_, weight)| weight).sum();
        if cells.len() > u128::BITS as usize || !total.is_normal() {
            return None;
        }
        let mask = |ship: &Ship| {
            ship.cells()
                .filter_map(|cell| cells.binary_search(&cell).ok())
                .map(|bit| 1u128 << bit)
                .sum()
        };
        let layout = |(index, (ships, weight)): (usize, &(Vec<Ship>, f64))| {
            let ships: Vec<(u128, usize)> = ships
                .iter()
                .map(|ship| (mask(ship), ship.length()))
                .filter(|&(mask, _)| mask != 0)
                .collect();
            Layout {
                weight: weight / total,
                key: mix(index as u64 + 1),
                cells: ships.iter().map(|(mask, _)| mask).sum(),
                ships,
            }
        };
        let layouts = layouts.iter().enumerate().map(layout).collect();
        Some(Endgame {
            cells,
            layouts,
            table: (0..SHARDS).map(|_| Mutex::default()).collect(),
            finished: AtomicBool::new(false),
        })
    }

    /// The deepest finished search among `allowed`. Threads share the table and begin with
    /// different shots, so with more than one the outcome depends on their timing.
    pub fn search(
        &self,
        first_choice: Cell,
        allowed: Bitboard,
        threads: usize,
        budget: &mut Budget,
    ) -> Option<Verdict> {
        let root = Node {
            layouts: (0..self.layouts.len() as u32).collect(),
            shot: 0,
        };
        let mut moves: Vec<usize> = self
            .chances(&root)
            .1
            .into_iter()
            .map(|(bit, _)| bit)
            .filter(|&bit| allowed.contains(self.cells[bit]))
            .collect();
        moves.sort_by_key(|&bit| self.cells[bit] != first_choice);
        let deepen = |thread: usize, budget: &mut Budget| {
            let (mut moves, mut deepest) = (moves.clone(), None);
            let turn = thread * moves.len() / threads;
            moves.rotate_left(turn);
            for strays in 0..=u8::MAX {
                let Ok(verdict) = self.search_root(&root, &moves, strays, budget) else {
                    break;
                };
                if deepest.insert(verdict).proved {
                    self.finished.store(true, Ordering::Relaxed);
                    break;
                }
            }
            deepest
        };
        let verdicts = budget.share(threads, threads, deepen).into_iter().flatten();
        verdicts
            .rev()
            .max_by_key(|verdict| (verdict.proved, verdict.strays))
            .filter(|verdict| !verdict.best.is_empty())
    }

    fn search_root(
        &self,
        root: &Node,
        moves: &[usize],
        strays: u8,
        budget: &mut Budget,
    ) -> Result<Verdict, OutOfBudget> {
        let (mut best, mut lowest, mut misses) = (f64::INFINITY, f64::INFINITY, Vec::new());
        for &bit in moves {
            let (lower, upper) = self.try_shot(root, bit, strays, best + 2.0 * TIE, budget)?;
            (best, lowest) = (best.min(upper), lowest.min(lower));
            misses.extend(upper.is_finite().then_some((self.cells[bit], upper)));
        }
        let tied = misses
            .iter()
            .filter(|&&(_, misses)| misses < best + TIE)
            .map(|&(cell, _)| cell)
            .collect();
        Ok(Verdict {
            best: tied,
            misses,
            strays,
            proved: lowest > best - TIE,
        })
    }

    /// Bounds on firing at `bit`. The upper one is infinite if the shot cannot beat `to_beat`.
    fn try_shot(
        &self,
        node: &Node,
        bit: usize,
        strays: u8,
        to_beat: f64,
        budget: &mut Budget,
    ) -> Result<(f64, f64), OutOfBudget> {
        budget.spend(15 + node.layouts.len() as u64)?;
        let (missed, outcomes) = self.split(node, bit);
        let known: Vec<(u64, Bounds)> = outcomes
            .iter()
            .map(|outcome| self.look_up(outcome, budget))
            .collect::<Result<_, _>>()?;
        let (mut lower, mut upper) = (
            missed + known.iter().map(|(_, bounds)| bounds.lower).sum::<f64>(),
            missed,
        );
        for (outcome, (key, before)) in outcomes.iter().zip(known) {
            if lower > to_beat - TIE {
                return Ok((lower, f64::INFINITY));
            }
            let after = self.solve(outcome, key, before, strays, budget)?;
            (lower, upper) = (lower + after.lower - before.lower, upper + after.upper);
        }
        Ok((lower, upper))
    }

    fn solve(
        &self,
        node: &Node,
        key: u64,
        known: Bounds,
        strays: u8,
        budget: &mut Budget,
    ) -> Result<Bounds, OutOfBudget> {
        if known.strays >= Some(strays) || known.lower > known.upper - TIE {
            return Ok(known);
        }
        if self.finished.load(Ordering::Relaxed) {
            return Err(OutOfBudget);
        }
        budget.spend(30 + 2 * node.layouts.len() as u64)?;
        let (weight, mut chances) = self.chances(node);
        // A certain hit has to be fired some time, and costs nothing now.
        let forced = chances[0].1 > weight - TIE;
        let complete = forced || strays > 0;
        chances.truncate(if forced || strays == 0 { 1 } else { usize::MAX });
        let (mut lowest, mut upper) = (f64::INFINITY, known.upper);
        for (rank, &(bit, _)) in chances.iter().enumerate() {
            let found = self.try_shot(node, bit, strays - u8::from(rank > 0), upper, budget)?;
            (lowest, upper) = (lowest.min(found.0), upper.min(found.1));
        }
        let bounds = Bounds {
            lower: if complete {
                known.lower.max(lowest.min(upper))
            } else {
                known.lower
            },
            upper,
            strays: Some(strays),
        };
        self.shard(key).insert(key, bounds);
        Ok(bounds)
    }

    fn look_up(&self, node: &Node, budget: &mut Budget) -> Result<(u64, Bounds), OutOfBudget> {
        let (mut key, mut some, mut all) = (0u64, 0, u128::MAX);
        for layout in self.layouts_of(node) {
            (key, some, all) = (
                key.wrapping_add(layout.key),
                some | layout.cells,
                all & layout.cells,
            );
        }
        if some == all {
            return Ok((
                key,
                Bounds {
                    lower: 0.0,
                    upper: 0.0,
                    strays: None,
                },
            ));
        }
        let hits = node.shot & some;
        let key = key ^ mix(mix(hits as u64).wrapping_add((hits >> 64) as u64));
        if let Some(&bounds) = self.shard(key).get(&key) {
            return Ok((key, bounds));
        }
        budget.spend(30 + 2 * node.layouts.len() as u64)?;
        let bounds = Bounds {
            lower: self.fewest_misses(node),
            upper: f64::INFINITY,
            strays: None,
        };
        let mut shard = self.shard(key);
        shard.insert(key, bounds);
        if shard.len() < ENTRIES_PER_SHARD {
            Ok((key, bounds))
        } else {
            Err(OutOfBudget)
        }
    }

    /// A run of misses cannot end sooner than if the likeliest cells shared no layout.
    fn fewest_misses(&self, node: &Node) -> f64 {
        let (mut unfound, chances) = self.chances(node);
        let still_unfound = |&(_, chance): &(usize, f64)| {
            unfound -= chance;
            unfound
        };
        chances
            .iter()
            .map(still_unfound)
            .take_while(|&unfound| unfound > 0.0)
            .sum()
    }

    /// The node's weight, and the weight on each unshot cell that has any, greatest first.
    fn chances(&self, node: &Node) -> (f64, Vec<(usize, f64)>) {
        let (mut weight, mut on_cell, mut some) = (0.0, [0.0; u128::BITS as usize], 0);
        for layout in self.layouts_of(node) {
            (weight, some) = (weight + layout.weight, some | layout.cells);
            bits(layout.cells & !node.shot).for_each(|bit| on_cell[bit] += layout.weight);
        }
        let mut chances: Vec<(usize, f64)> = bits(some & !node.shot)
            .map(|bit| (bit, on_cell[bit]))
            .collect();
        chances.sort_by(|a, b| b.1.total_cmp(&a.1));
        (weight, chances)
    }

    /// The weight that a shot at `bit` misses, and a node for each answer.
    fn split(&self, node: &Node, bit: usize) -> (f64, Vec<Node>) {
        const MISS: usize = usize::MAX;
        let (shot, mut missed) = (node.shot | 1 << bit, 0.0);
        let (mut answers, mut outcomes): (Vec<usize>, Vec<Node>) = (Vec::new(), Vec::new());
        for (&index, layout) in node.layouts.iter().zip(self.layouts_of(node)) {
            let struck = layout.ships.iter().find(|(cells, _)| cells >> bit & 1 == 1);
            let answer = struck.map_or(
                MISS,
                |&(cells, length)| if cells & !shot == 0 { length } else { 0 },
            );
            missed += if answer == MISS { layout.weight } else { 0.0 };
            let at = answers
                .iter()
                .position(|&known| known == answer)
                .unwrap_or_else(|| {
                    answers.push(answer);
                    outcomes.push(Node {
                        layouts: Vec::with_capacity(node.layouts.len()),
                        shot,
                    });
                    outcomes.len() - 1
                });
            outcomes[at].layouts.push(index);
        }
        (missed, outcomes)
    }

    fn layouts_of<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a Layout> {
        node.layouts
            .iter()
            .map(|&index| &self.layouts[index as usize])
    }

    fn shard(&self, key: u64) -> MutexGuard<'_, Shard> {
        self.table[(key >> 32) as usize % SHARDS]
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

fn bits(mut mask: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(bit)
    })
}

fn mix(value: u64) -> u64 {
    let spread = |value: u64| (value ^ value >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    spread(spread(spread(value)))
}

type Shard = HashMap<u64, Bounds, BuildHasherDefault<AlreadyMixed>>;

#[derive(Default)]
struct AlreadyMixed(u64);

impl Hasher for AlreadyMixed {
    fn write(&mut self, bytes: &[u8]) {
        bytes
            .iter()
            .for_each(|&byte| self.0 = self.0 << 8 | u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
