//! Shooting at ships with heads. A hit on a body sinks nothing, so a shot is worth what it tells.
//!
//! The plain rule takes the shot with the most *merit*: the information in its answer, plus a bonus
//! for its chance to strike a vital cell. Where the layouts can be listed, the shots of most merit
//! are each played out on all of them, and the one that ends the game soonest is taken.

use super::aim::{CellScore, Features, ROUNDING, doubt};
use super::belief::Belief;
use super::endgame::Solution;
use super::table::{ListedLayout, MOST_CELLS, Order, Table, bits, partition};
use crate::engine::rules::{Bitboard, Observations};
use crate::engine::solver::{Budget, OutOfBudget, PlacementMap, list_layouts, vectorised};

// These numbers are round, and nearby ones play within 0.03 shots of them. They are compared by
// `dreadfish simulate --rules planes --exhaustive`.

/// The worth of a hit on a vital cell, in natural units of information.
const WORTH_OF_A_HIT: f64 = 1.0;
/// How many shots are played out now, and at each later turn for as long as the budget allows.
const SHOTS_TRIED: usize = 12;
const LATER_SHOTS_TRIED: usize = 3;
/// How often each layout is played out, at least and at most.
const FEWEST_PASSES: u64 = 2;
const MOST_PASSES: u64 = 100;
/// Among more layouts than this, cells of the same merit are most likely mirror images.
const FEW_LAYOUTS: usize = 30;
const EQUAL_MERITS: f32 = 1e-5;

/// More than the merit of any shot in doubt.
const MOST_MERIT: f64 = 3.0;
/// The steps for playing one layout out once.
const STEPS_PER_PASS: u64 = 50;
const STEPS_PER_NODE: u64 = 20;
/// The most layouts that are listed, which bounds the memory.
const MOST_LAYOUTS: u64 = 200_000;
/// Keeps a layout that a prior all but rules out from vanishing in the sums.
const LEAST_WEIGHT: f64 = 1e-20;

/// The scores of the `allowed` cells that can hold a ship, or of all if none can. A good shot has
/// a merit of about one, so merit can stand for the shots saved.
pub(super) fn scores_by_merit(features: &Features, allowed: Bitboard) -> Vec<CellScore> {
    let live = allowed.filter(|cell| features.chance(cell) > ROUNDING);
    let score = |cell| {
        let strikes = features.chance(cell);
        let sinks = features.chance_to_sink(cell).min(strikes);
        let vital = features.vital_chance(cell);
        // A cell that has to be hit costs nothing now, and may tell something.
        let is_due = vital > 1.0 - ROUNDING;
        let news = doubt(1.0 - strikes) + doubt(strikes - sinks) + doubt(sinks);
        let merit = if is_due {
            MOST_MERIT
        } else {
            news + WORTH_OF_A_HIT * vital
        };
        CellScore {
            cell,
            shots_saved: merit as f32,
        }
    };
    if live.is_empty() { allowed } else { live }
        .cells()
        .map(score)
        .collect()
}

/// About how many shots will strike nothing vital, from how much is still unknown of where the
/// ships lie. A calibration makes that right on average.
pub(super) fn misses_left(seen: &Observations, mass: &PlacementMap) -> f64 {
    let rules = seen.rules();
    let afloat = rules
        .all_placements()
        .filter(|&ship| !seen.fired_at().sinks(ship));
    afloat.map(|ship| doubt(mass[ship].min(1.0))).sum()
}

/// Plays the best few of the `allowed` shots out, if the budget reaches that.
pub(super) fn search(
    seen: &Observations,
    belief: &Belief,
    mass: &PlacementMap,
    allowed: Bitboard,
    budget: &mut Budget,
) -> Option<Solution> {
    budget.check().ok()?;
    let most = (budget.steps() / (STEPS_PER_PASS * FEWEST_PASSES)).min(MOST_LAYOUTS) as usize;
    if mass.fewest_layouts(seen.rules(), ROUNDING) > most {
        return None;
    }
    let all = list_layouts(seen, most, &mut budget.clone())?;
    let (table, listed) = Table::of(&all, Order::Numbered, seen)?;
    let weights: Vec<f64> = all
        .iter()
        .map(|layout| {
            if belief.is_uniform {
                1.0
            } else {
                belief.chance_of(layout)
            }
        })
        .collect();
    let total = Some(weights.iter().sum::<f64>()).filter(|total| total.is_normal())?;
    let weighted = |(listed, weight): (ListedLayout, &f64)| {
        let ships = table.ships_of(listed.index).iter();
        Layout {
            vital: ships.fold(0, |vital, &ship| {
                vital | table.ships[usize::from(ship)].vital
            }),
            weight: (weight / total).max(LEAST_WEIGHT) as f32,
            listed,
        }
    };
    let mut layouts: Vec<Layout> = listed.into_iter().zip(&weights).map(weighted).collect();

    let passes = (budget.steps() / (STEPS_PER_PASS * all.len() as u64)).min(MOST_PASSES) as usize;
    let work = STEPS_PER_PASS * (passes * all.len()) as u64;
    let mut playout = Playout {
        table: &table,
        on_ships: vec![0.0; table.ships.len()],
        used: Vec::new(),
        budget,
    };
    let allowed: u128 = allowed
        .cells()
        .filter_map(|cell| table.bit_of(cell))
        .map(|bit| 1 << bit)
        .sum();
    let shots = playout.best_shots(&layouts, 0, allowed, passes.min(SHOTS_TRIED));
    let mut misses = Vec::new();
    for &bit in &shots {
        let Ok(left) = playout.shots_with(bit, &mut layouts, 0, passes / shots.len()) else {
            break;
        };
        misses.push((table.cells()[bit], left - seen.fewest_hits_left() as f64));
    }
    // The work is paid for afterwards, as the playouts only look out for an interrupt.
    *budget = budget.renewed(budget.steps() - work);
    // With every head known, no shot is left to choose.
    let is_proved = layouts
        .iter()
        .all(|layout| layout.vital == layouts[0].vital);
    Solution::of_tried(misses, is_proved)
}

#[derive(Clone, Copy)]
struct Layout {
    listed: ListedLayout,
    vital: u128,
    weight: f32,
}

struct Playout<'a, 'b> {
    table: &'a Table,
    /// Scratch space: the weight on each of the table's ships, and the ships that have any.
    on_ships: Vec<f32>,
    used: Vec<usize>,
    budget: &'a mut Budget<'b>,
}

impl Playout<'_, '_> {
    /// The shots that the `layouts` take, times their weights, if the next shot is at `bit`. Each
    /// layout may be played out so many `passes` times.
    fn shots_with(
        &mut self,
        bit: usize,
        layouts: &mut [Layout],
        fired_before: u128,
        passes: usize,
    ) -> Result<f64, OutOfBudget> {
        self.budget.pass(STEPS_PER_NODE + layouts.len() as u64)?;
        let (table, fired_at) = (self.table, fired_before | 1 << bit);
        let mut shots: f64 = layouts.iter().map(|layout| f64::from(layout.weight)).sum();
        let (missed, mut struck) = partition(layouts, |layout| !layout.listed.covers(bit));
        shots += self.shots_left(missed, fired_at, passes)?;
        while let Some(first) = struck.first() {
            let answer = table.answer_of(&first.listed, bit, fired_at);
            let (alike, others) = partition(struck, |layout| {
                table.answer_of(&layout.listed, bit, fired_at) == answer
            });
            shots += self.shots_left(alike, fired_at, passes)?;
            struck = others;
        }
        Ok(shots)
    }

    /// As [`shots_with`](Playout::shots_with), for the best next shot that is found.
    fn shots_left(
        &mut self,
        layouts: &mut [Layout],
        fired_at: u128,
        passes: usize,
    ) -> Result<f64, OutOfBudget> {
        let (mut weight, mut in_some, mut in_all) = (0.0, 0, !fired_at);
        for layout in layouts.iter() {
            weight += f64::from(layout.weight);
            in_some |= layout.vital & !fired_at;
            in_all &= layout.vital;
        }
        if layouts.is_empty() || in_some == in_all {
            return Ok(weight * f64::from(in_some.count_ones()));
        }
        if let Some(due) = bits(in_all).next() {
            return self.shots_with(due, layouts, fired_at, passes);
        }
        let width = passes.clamp(1, LATER_SHOTS_TRIED);
        if width == 1 {
            let merits = self.merits(layouts, fired_at);
            return self.shots_with(first_largest(&merits), layouts, fired_at, 1);
        }
        let mut fewest = f64::INFINITY;
        for bit in self.best_shots(layouts, fired_at, u128::MAX, width) {
            fewest = fewest.min(self.shots_with(bit, layouts, fired_at, passes / width)?);
        }
        Ok(fewest)
    }

    /// At `most` so many of the `allowed` bits, by falling merit.
    fn best_shots(
        &mut self,
        layouts: &[Layout],
        fired_at: u128,
        allowed: u128,
        most: usize,
    ) -> Vec<usize> {
        let mut merits = self.merits(layouts, fired_at);
        bits(!allowed).for_each(|bit| merits[bit] = 0.0);
        let mut shots = Vec::new();
        while shots.len() < most {
            let bit = first_largest(&merits);
            let largest = merits[bit];
            if largest <= 0.0 {
                break;
            }
            shots.push(bit);
            merits[bit] = 0.0;
            if layouts.len() > FEW_LAYOUTS {
                let images = merits
                    .iter_mut()
                    .filter(|merit| **merit > largest - EQUAL_MERITS);
                images.for_each(|merit| *merit = 0.0);
            }
        }
        shots
    }

    /// The merit of a shot at each bit. It is zero where a shot can neither tell nor sink anything.
    #[inline(never)]
    fn merits(&mut self, layouts: &[Layout], fired_at: u128) -> [f32; MOST_CELLS] {
        let mut total = 0.0;
        let mut in_all = u128::MAX;
        for layout in layouts {
            total += layout.weight;
            in_all &= layout.listed.cells & !layout.vital;
            for &ship in self.table.ships_of(layout.listed.index) {
                let on_ship = &mut self.on_ships[usize::from(ship)];
                if *on_ship == 0.0 {
                    self.used.push(ship.into());
                }
                *on_ship += layout.weight;
            }
        }
        let [mut strikes, mut sinks, mut vital] = [[0.0f32; MOST_CELLS]; 3];
        for ship in self.used.drain(..) {
            let chance = std::mem::take(&mut self.on_ships[ship]) / total;
            let ship = &self.table.ships[ship];
            bits(ship.unshot & !(fired_at | in_all)).for_each(|bit| strikes[bit] += chance);
            let to_hit = ship.vital & !fired_at;
            bits(to_hit).for_each(|bit| vital[bit] += chance);
            if to_hit.is_power_of_two() {
                sinks[to_hit.trailing_zeros() as usize] += chance;
            }
        }
        let worth = WORTH_OF_A_HIT as f32;
        vectorised(
            #[inline(always)]
            || {
                let mut merits = [0.0; MOST_CELLS];
                for bit in 0..MOST_CELLS {
                    let news = quick_doubt(1.0 - strikes[bit])
                        + quick_doubt(strikes[bit] - sinks[bit])
                        + quick_doubt(sinks[bit]);
                    merits[bit] = if strikes[bit] > 0.0 {
                        news.max(0.0) + worth * vital[bit] + f32::MIN_POSITIVE
                    } else {
                        0.0
                    };
                }
                merits
            },
        )
    }
}
#[inline(always)]
fn first_largest(merits: &[f32; MOST_CELLS]) -> usize {
    // No merit is negative, so their bits are in the same order as they are.
    let largest = merits
        .iter()
        .fold(0, |largest, merit| merit.to_bits().max(largest));
    merits
        .iter()
        .position(|merit| merit.to_bits() == largest)
        .unwrap_or(0)
}

/// [`doubt`] to within a hundredth, in a form that vectorises.
#[inline(always)]
fn quick_doubt(chance: f32) -> f32 {
    const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    const ONE: u32 = 1f32.to_bits();
    /// How far the binary logarithm bulges above its chord from 1 to 2, times four.
    const BULGE: f32 = 0.3466;
    let chance = if chance > 0.0 { chance } else { 0.0 };
    // The bits of a float are its logarithm, with a chord in each octave.
    let on_chord = (chance.to_bits() as i32 - ONE as i32) as f32 / (1 << FRACTION_BITS) as f32;
    let fraction = f32::from_bits((chance.to_bits() % (1 << FRACTION_BITS)) | ONE) - 1.0;
    -chance * (on_chord + BULGE * fraction * (1.0 - fraction)) * std::f32::consts::LN_2
}

#[test]
fn the_quick_doubt_is_close_to_the_true_one() {
    for percent in 0..=100 {
        let chance = f64::from(percent) / 100.0;
        assert!((f64::from(quick_doubt(chance as f32)) - doubt(chance)).abs() < 0.01);
    }
}
