//! The placements of a demand, numbered so that a set of them is a row of bits.

use std::cmp::Reverse;
use std::ops::Range;

use crate::engine::rules::Ship;
use crate::engine::solver::demand::Demand;
use crate::engine::solver::numbers::PlacementMap;
use crate::engine::solver::problem::Problem;

pub(super) const WORD: usize = u64::BITS as usize;

pub(super) type Set = Vec<u64>;

pub(super) struct TableEntry<'a> {
    pub ship: Ship,
    pub group: usize,
    pub contribution: &'a [usize],
    pub weight: f64,
}

/// Each group starts a word of its own, and has the placements that contribute most first.
pub(super) struct PlacementTable<'a> {
    /// By group.
    pub entries: Vec<Vec<TableEntry<'a>>>,
    /// By group.
    pub words: Vec<Range<usize>>,
    pub all: Set,
    /// By group.
    pub members: Vec<Set>,
    /// By total and amount: the placements that contribute more than that.
    pub contributing_more: Vec<Vec<Set>>,
    /// By cell, in reading order: the placements that leave no room there.
    pub claiming: Vec<Set>,
}

impl<'a> PlacementTable<'a> {
    /// Of the placements that have any weight.
    pub fn new(
        problem: &Problem,
        demand: &'a Demand,
        weights: &PlacementMap,
    ) -> PlacementTable<'a> {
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
pub(super) fn numbers(set: &[u64]) -> impl Iterator<Item = usize> {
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
pub(super) fn remove_all(set: &mut [u64], others: &[u64]) {
    for (word, other) in set.iter_mut().zip(others) {
        *word &= !other;
    }
}

/// Removes the numbers from `first` on.
#[inline(always)]
pub(super) fn truncate(set: &mut [u64], first: usize) {
    if let Some((word, later)) = set[first / WORD..].split_first_mut() {
        *word &= (1 << (first % WORD)) - 1;
        later.fill(0);
    }
}

#[inline(always)]
pub(super) fn count_common(set: &[u64], other: &[u64]) -> usize {
    let common = set.iter().zip(other).map(|(word, other)| word & other);
    common.map(u64::count_ones).sum::<u32>() as usize
}
