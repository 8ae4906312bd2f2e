//! Visits the layouts depth first, to count them, to draw from them or to list the first few.
//!
//! Each total needs ships to meet it, and each group needs its ships laid. The walk takes the need
//! that has the fewest placements left to meet it, and tries those placements in turn. A placement
//! that has been tried is struck out for the rest of the turn, so that no layout comes up twice.

use std::cmp::Reverse;
use std::ops::Range;

use crate::engine::host::Threads;
use crate::engine::rules::Ship;
use crate::engine::solver::budget::{Budget, OutOfBudget};
use crate::engine::solver::demand::Demand;
use crate::engine::solver::numbers::{Count, PlacementMap, vectorised};
use crate::engine::solver::portion::{PORTIONS, Portion};
use crate::engine::solver::problem::{Problem, Tally};
use crate::engine::solver::reservoir::Reservoir;

/// The steps for entering a placement in the table.
const STEPS_PER_PLACEMENT: u64 = 20;

/// The exact tally of a problem with a `demand`, and the number of its layouts that have any
/// weight.
pub(crate) fn count_by_walk(
    problem: &Problem,
    demand: &Demand,
    weights: &PlacementMap,
    threads: Threads,
    budget: &mut Budget,
) -> Result<(Tally, Count), OutOfBudget> {
    let table = PlacementTable::new(problem, demand, weights);
    // Without totals only a small problem is walked, which is not worth dealing out.
    let count = if problem.demand.is_some() {
        PORTIONS
    } else {
        1
    };
    let portions = budget.share(count, threads, |index, budget| {
        let mut walk = Walk::new(problem, demand, &table, Purpose::Count);
        walk.portion = Portion::new(index, count);
        Ok((walk.run(budget)?, walk))
    });
    let mut weight = 0.0;
    let mut layouts = 0;
    let mut mass = PlacementMap::zeros(&problem.rules);
    for portion in portions {
        let (found, walk) = portion?;
        weight += found;
        layouts += walk.layouts;
        for (entries, found) in table.entries.iter().zip(&walk.mass) {
            for (entry, &found) in entries.iter().zip(found) {
                mass[entry.ship] += found;
            }
        }
    }
    let tally = Tally::new(problem, weights, weight, mass, weight);
    Ok((tally, Count::new(layouts.into())))
}

/// The first `wanted` layouts of a problem, or all if there are fewer.
pub(crate) fn first_by_walk(
    problem: &Problem,
    wanted: usize,
    budget: &mut Budget,
) -> Result<Vec<Vec<Ship>>, OutOfBudget> {
    if problem.groups.is_empty() {
        let is_whole = problem.room.open.is_empty() && problem.demand.is_none();
        return Ok(Vec::from_iter(is_whole.then(|| problem.fixed.clone())));
    }
    if budget.steps() < STEPS_PER_PLACEMENT * problem.placement_count() as u64 {
        return Err(OutOfBudget);
    }
    let demand = &problem.whole_demand();
    let table = PlacementTable::new(problem, demand, &PlacementMap::ones(&problem.rules));
    let mut listed = Vec::new();
    Walk::new(problem, demand, &table, Purpose::List(wanted, &mut listed)).run(budget)?;
    Ok(listed)
}

/// Offers every layout to the `reservoir`, and returns the weight of all layouts.
pub(in crate::engine::solver) fn draw_by_walk(
    problem: &Problem,
    demand: &Demand,
    weights: &PlacementMap,
    reservoir: &mut Reservoir,
    budget: &mut Budget,
) -> Result<f64, OutOfBudget> {
    let table = PlacementTable::new(problem, demand, weights);
    let weight = Walk::new(problem, demand, &table, Purpose::Draw(reservoir)).run(budget)?;
    Ok(weight * weights.product(&problem.fixed))
}

/// What is done with each layout, beside adding it up.
enum Purpose<'a> {
    Count,
    /// The walk ends once it has listed this many layouts.
    List(usize, &'a mut Vec<Vec<Ship>>),
    Draw(&'a mut Reservoir),
}

struct Walk<'a> {
    problem: &'a Problem,
    table: &'a PlacementTable<'a>,
    portion: Portion,
    /// How much of each total is still to be made up.
    unmet: Vec<usize>,
    unmet_in_all: usize,
    /// How many ships of each group have yet to be laid.
    left: Vec<usize>,
    laid: Vec<Ship>,
    /// The mass of each placement, laid out like the table's entries.
    mass: Vec<Vec<f64>>,
    layouts: u64,
    purpose: Purpose<'a>,
}

impl<'a> Walk<'a> {
    fn new(
        problem: &'a Problem,
        demand: &Demand,
        table: &'a PlacementTable,
        purpose: Purpose<'a>,
    ) -> Walk<'a> {
        let zeros = |entries: &Vec<TableEntry>| vec![0.0; entries.len()];
        Walk {
            problem,
            table,
            portion: Portion::WHOLE,
            unmet: demand.unmet.clone(),
            unmet_in_all: demand.unmet.iter().sum(),
            left: problem.counts(),
            laid: Vec::new(),
            mass: table.entries.iter().map(zeros).collect(),
            layouts: 0,
            purpose,
        }
    }

    fn run(&mut self, budget: &mut Budget) -> Result<f64, OutOfBudget> {
        let placements: usize = self.table.entries.iter().map(Vec::len).sum();
        budget.spend(STEPS_PER_PLACEMENT * placements as u64)?;
        let ships = self.left.iter().sum();
        self.descend(&mut vec![self.table.all.clone(); ships], 1.0, budget)
    }

    /// The weight of the ways to finish, given ships of weight `above` on the way here. `open` has
    /// the placements that are left, and room for those of each later ship.
    #[inline(always)]
    fn descend(
        &mut self,
        open: &mut [Set],
        above: f64,
        budget: &mut Budget,
    ) -> Result<f64, OutOfBudget> {
        if !self.portion.takes_next(self.laid.len(), open.len() <= 1) {
            return Ok(0.0);
        }
        match open {
            // Every ship is fixed, so none can contribute.
            [] => Ok(0.0),
            [last] => self.lay_last(last, above, budget),
            [next, later @ ..] => self.branch(next, later, above, budget),
        }
    }

    #[inline(never)]
    fn branch(
        &mut self,
        open: &mut Set,
        later: &mut [Set],
        above: f64,
        budget: &mut Budget,
    ) -> Result<f64, OutOfBudget> {
        let needs = self.unmet.len() + self.left.len();
        budget.spend((8 + needs * (open.len() + 2) / 16) as u64)?;
        let Some(need) = vectorised(
            #[inline(always)]
            || self.tightest_need(open),
        ) else {
            return Ok(0.0);
        };

        let mut total = 0.0;
        for group in 0..self.left.len() {
            let words = self.table.words[group].clone();
            for word in words.clone() {
                for bit in numbers(&[open[word] & need[word]]) {
                    open[word] &= !(1 << bit);
                    let index = (word - words.start) * WORD + bit;
                    let entry = &self.table.entries[group][index];
                    let below = self.try_entry(entry, open, later, above * entry.weight, budget)?;
                    self.mass[group][index] += above * entry.weight * below;
                    total += entry.weight * below;
                    if matches!(&self.purpose, Purpose::List(wanted, listed) if listed.len() == *wanted)
                    {
                        return Ok(total);
                    }
                }
            }
        }
        Ok(total)
    }

    /// The placements that could meet the tightest need. `None` at a dead end.
    #[inline(always)]
    fn tightest_need(&self, open: &mut Set) -> Option<&'a Set> {
        let table = self.table;
        self.drop_small_contributors(open)?;
        let of_totals = self.unmet.iter().zip(&table.contributing_more);
        let of_totals = of_totals.map(|(&unmet, by_amount)| (unmet, &by_amount[0]));
        let of_groups = self.left.iter().copied().zip(&table.members);
        let mut tightest = None;
        let mut fewest = f32::MAX;
        for (wanted, set) in of_totals.chain(of_groups) {
            if wanted == 0 {
                continue;
            }
            let for_each = count_common(open, set) as f32 / wanted as f32;
            if for_each == 0.0 {
                return None;
            }
            if for_each < fewest {
                fewest = for_each;
                tightest = Some(set);
            }
        }
        tightest
    }

    /// Strikes out the placements with which the demand cannot be met, even if all other ships give
    /// their most.
    #[inline(always)]
    fn drop_small_contributors(&self, open: &mut Set) -> Option<()> {
        let table = self.table;
        let groups = || (0..self.left.len()).filter(|&group| self.left[group] > 0);
        let most_of = |group: usize, open: &Set| {
            let first = numbers(&open[table.words[group].clone()]).next()?;
            Some(table.entries[group][first].contribution.len())
        };
        let mut most = 0;
        for group in groups() {
            most += self.left[group] * most_of(group, open)?;
        }
        let slack = most.checked_sub(self.unmet_in_all)?;
        for group in groups() {
            let least = most_of(group, open)?.saturating_sub(slack);
            if least > 0 {
                let kept =
                    table.entries[group].partition_point(|entry| entry.contribution.len() >= least);
                truncate(&mut open[table.words[group].clone()], kept);
            }
        }
        Some(())
    }

    /// As [`descend`](Walk::descend), with one more ship laid.
    fn try_entry(
        &mut self,
        entry: &TableEntry,
        open: &Set,
        later: &mut [Set],
        above: f64,
        budget: &mut Budget,
    ) -> Result<f64, OutOfBudget> {
        self.laid.push(entry.ship);
        self.left[entry.group] -= 1;
        self.unmet_in_all -= entry.contribution.len();
        for &total in entry.contribution {
            self.unmet[total] -= 1;
        }
        let passes = 2 + entry.ship.length() + entry.contribution.len();
        budget.spend((4 + passes * (open.len() + 4) / 24) as u64)?;
        self.leave_open(entry, open, &mut later[0]);
        let below = self.descend(later, above, budget)?;
        for &total in entry.contribution {
            self.unmet[total] += 1;
        }
        self.unmet_in_all += entry.contribution.len();
        self.left[entry.group] += 1;
        self.laid.pop();
        Ok(below)
    }

    /// Fills `rest` with the placements of `open` that can follow `entry`, which has just been
    /// laid.
    #[inline(always)]
    fn leave_open(&self, entry: &TableEntry, open: &Set, rest: &mut Set) {
        let table = self.table;
        rest.copy_from_slice(open);
        for cell in entry.ship.cells() {
            remove_all(rest, &table.claiming[self.problem.rules.index(cell)]);
        }
        for &total in entry.contribution {
            if let Some(overpaying) = table.contributing_more[total].get(self.unmet[total]) {
                remove_all(rest, overpaying);
            }
        }
        if self.left[entry.group] == 0 {
            rest[table.words[entry.group].clone()].fill(0);
        }
    }

    /// Lays the last ship in every way that meets the demand. No placement of `open` exceeds any
    /// total, so a placement that gives enough in all meets the demand exactly.
    #[inline(always)]
    fn lay_last(
        &mut self,
        open: &Set,
        above: f64,
        budget: &mut Budget,
    ) -> Result<f64, OutOfBudget> {
        let Some(group) = self.left.iter().position(|&left| left > 0) else {
            return Ok(0.0);
        };
        let layouts_before = self.layouts;
        let mut total = 0.0;
        for index in numbers(&open[self.table.words[group].clone()]) {
            let entry = &self.table.entries[group][index];
            if entry.contribution.len() < self.unmet_in_all {
                break;
            }
            self.mass[group][index] += above * entry.weight;
            total += entry.weight;
            self.layouts += 1;
            let laid = || self.laid.iter().copied().chain([entry.ship]);
            match &mut self.purpose {
                Purpose::List(wanted, listed) if listed.len() < *wanted => {
                    listed.push(self.problem.layout_with(laid()));
                }
                Purpose::Draw(reservoir) => {
                    reservoir.offer(above * entry.weight, |_| laid().collect())
                }
                Purpose::Count | Purpose::List(..) => {}
            }
        }
        budget.spend((self.layouts - layouts_before) / 4)?;
        Ok(total)
    }
}

const WORD: usize = u64::BITS as usize;

type Set = Vec<u64>;

struct TableEntry<'a> {
    ship: Ship,
    group: usize,
    contribution: &'a [usize],
    weight: f64,
}

/// The placements, each with a bit in a [`Set`]. Each group starts a word of its own, and lists
/// first the placements that contribute most.
struct PlacementTable<'a> {
    /// The placements of each group.
    entries: Vec<Vec<TableEntry<'a>>>,
    /// The words of a set that belong to each group.
    words: Vec<Range<usize>>,
    all: Set,
    /// The set of each group's placements.
    members: Vec<Set>,
    /// For each total and amount, the placements that contribute more than that amount.
    contributing_more: Vec<Vec<Set>>,
    /// For each cell in reading order, the placements that leave no room there.
    claiming: Vec<Set>,
}

impl<'a> PlacementTable<'a> {
    /// The table of the placements that have any weight.
    fn new(problem: &Problem, demand: &'a Demand, weights: &PlacementMap) -> PlacementTable<'a> {
        let mut entries = Vec::new();
        let mut words = Vec::new();
        let mut width = 0;
        for (group, placements) in demand.placements.iter().enumerate() {
            let entry = |(ship, contribution): &'a (Ship, Vec<usize>)| TableEntry {
                ship: *ship,
                group,
                contribution,
                weight: weights[*ship],
            };
            let mut of_group: Vec<TableEntry> = placements.iter().map(entry).collect();
            of_group.retain(|entry| entry.weight > 0.0);
            of_group.sort_by_key(|entry| Reverse(entry.contribution.len()));
            words.push(width..width + of_group.len().div_ceil(WORD));
            width += of_group.len().div_ceil(WORD);
            entries.push(of_group);
        }

        let rules = &problem.rules;
        let empty = vec![0; width];
        let mut all = empty.clone();
        let mut members = vec![empty.clone(); entries.len()];
        let mut contributing_more = vec![vec![empty.clone()]; demand.unmet.len()];
        let mut claiming = vec![empty.clone(); rules.area()];
        for (group, of_group) in entries.iter().enumerate() {
            for (number, entry) in (words[group].start * WORD..).zip(of_group) {
                let insert = |set: &mut Set| set[number / WORD] |= 1 << (number % WORD);
                insert(&mut all);
                insert(&mut members[group]);
                for run in entry.contribution.chunk_by(usize::eq) {
                    let by_amount = &mut contributing_more[run[0]];
                    by_amount.resize(by_amount.len().max(run.len()), empty.clone());
                    by_amount[..run.len()].iter_mut().for_each(insert);
                }
                for cell in (entry.ship.zone(rules.touch()) & problem.room.free).cells() {
                    insert(&mut claiming[rules.index(cell)]);
                }
            }
        }
        PlacementTable {
            entries,
            words,
            all,
            members,
            contributing_more,
            claiming,
        }
    }
}

/// The numbers in the set, lowest first.
#[inline(always)]
fn numbers(set: &[u64]) -> impl Iterator<Item = usize> {
    let mut index = 0;
    let mut word = set.first().copied().unwrap_or(0);
    std::iter::from_fn(move || {
        while word == 0 {
            index += 1;
            word = *set.get(index)?;
        }
        let bit = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(index * WORD + bit)
    })
}

#[inline(always)]
fn remove_all(set: &mut [u64], others: &[u64]) {
    for (word, other) in set.iter_mut().zip(others) {
        *word &= !other;
    }
}

/// Removes the numbers from `first` on.
#[inline(always)]
fn truncate(set: &mut [u64], first: usize) {
    if let Some((word, later)) = set[first / WORD..].split_first_mut() {
        *word &= (1 << (first % WORD)) - 1;
        later.fill(0);
    }
}

#[inline(always)]
fn count_common(set: &[u64], other: &[u64]) -> usize {
    let common = set.iter().zip(other).map(|(word, other)| word & other);
    common.map(u64::count_ones).sum::<u32>() as usize
}
