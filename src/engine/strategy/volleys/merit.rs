//! A volley's merit: the information in its answers, plus what its hits are worth.

use std::cmp::Reverse;

use rand::seq::SliceRandom;

use super::cost_of_a_turn;
use crate::engine::host::Random;
use crate::engine::rules::{Answer, Answering, Bitboard, Cell, Observations};
use crate::engine::solver::{Budget, WeightedLayout};
use crate::engine::strategy::aim::{ROUNDING, doubt};
use crate::engine::strategy::answer_key::{key_of, mix};

/// Beside as many as the volley has, this many of the likeliest cells are looked at.
const SPARE_CANDIDATES: usize = 40;
const STEPS_PER_OUTCOME: usize = 4;

struct ShipInLayout {
    layout: usize,
    /// The hits that the ship still takes to sink, after the volley so far.
    intact: usize,
    /// The hits that it takes in all.
    length: usize,
    head: Option<Cell>,
    /// What the ship's answers add to the [`PossibleAnswers`]' key.
    hit_key: u64,
    sunk_key: u64,
}

impl ShipInLayout {
    fn is_vital(&self, cell: Cell) -> bool {
        self.head.is_none_or(|head| head == cell)
    }
}

struct Aiming {
    cell: Cell,
    chance: f64,
    /// The ships that lie on the cell, as indices into the planner's `targets`.
    targets: Vec<usize>,
}

#[derive(Clone, Copy)]
struct PossibleAnswers {
    key: u64,
    chance: f64,
}

struct Planner<'a> {
    layouts: &'a [WeightedLayout],
    targets: Vec<ShipInLayout>,
    /// For each layout, the key of its answers to the volley so far.
    keys: Vec<u64>,
    /// The possible answers to the volley so far, in the order of their keys.
    outcomes: Vec<PossibleAnswers>,
    /// What the key of the next shot's answer is multiplied by.
    place_key: u64,
    /// Whether the answers do not say which shot each belongs to.
    has_totals: bool,
}

/// So many `shots` among `allowed`, given `layouts` whose weights sum to one. Cells are added one by
/// one, each for the most merit. What the budget does not reach is filled with the likeliest cells.
pub(super) fn volley_of_most_merit(
    layouts: &[WeightedLayout],
    seen: &Observations,
    allowed: Bitboard,
    shots: usize,
    random: &mut Random,
    budget: &mut Budget,
) -> Vec<Cell> {
    let (mut planner, mut candidates) = Planner::new(layouts, seen);
    candidates.retain(|aiming| allowed.contains(aiming.cell));
    candidates.shuffle(random);
    candidates.sort_by_key(|aiming| Reverse((aiming.chance / ROUNDING).round() as u64));

    // A body tells more than a head that is known, but nothing is worth more than the last hits.
    let is_needed = |aiming: &Aiming| {
        let mut targets = aiming.targets.iter();
        targets.any(|&index| planner.targets[index].is_vital(aiming.cell))
    };
    let needed = candidates.iter().filter(|aiming| is_needed(aiming)).count();
    if seen.rules().has_heads() && needed <= shots {
        candidates.sort_by_key(|aiming| !is_needed(aiming));
        candidates.truncate(shots);
    }
    candidates.truncate(shots + SPARE_CANDIDATES);

    let hit_values = HitValues::of(seen);
    let mut cells = Vec::new();
    'volley: while cells.len() < shots {
        let mut best = (0, f64::MIN);
        for (index, aiming) in candidates.iter().enumerate() {
            let steps = 10 + 2 * aiming.targets.len() + STEPS_PER_OUTCOME * planner.outcomes.len();
            if budget.spend(steps as u64).is_err() {
                break 'volley;
            }
            let score =
                information(&planner.outcomes_with(aiming)) + planner.worth(aiming, hit_values);
            if score > best.1 + ROUNDING {
                best = (index, score);
            }
        }
        let chosen = candidates.remove(best.0);
        planner.add(&chosen);
        cells.push(chosen.cell);
    }
    cells.extend(candidates.iter().map(|aiming| aiming.cell));
    cells.truncate(shots);
    cells
}

pub(super) fn merit_of_volley(
    cells: &[Cell],
    layouts: &[WeightedLayout],
    seen: &Observations,
) -> f64 {
    let (mut planner, board) = Planner::new(layouts, seen);
    let hit_values = HitValues::of(seen);
    let mut worth = 0.0;
    for &cell in cells {
        let aiming = &board[seen.rules().index(cell)];
        worth += planner.worth(aiming, hit_values);
        planner.add(aiming);
    }
    worth + information(&planner.outcomes)
}

impl<'a> Planner<'a> {
    /// A planner for an empty volley, and an [`Aiming`] for every cell of the board.
    fn new(layouts: &'a [WeightedLayout], seen: &Observations) -> (Planner<'a>, Vec<Aiming>) {
        let rules = seen.rules();
        let unshot = seen.unshot();
        let at_nothing = |cell| Aiming {
            cell,
            chance: 0.0,
            targets: Vec::new(),
        };
        let mut cells: Vec<Aiming> = rules.board().cells().map(at_nothing).collect();
        let mut targets = Vec::new();
        for (index, layout) in layouts.iter().enumerate() {
            // The layouts list their ships afloat alike, so a ship's place can serve as its name.
            let afloat = layout
                .ships
                .iter()
                .filter(|&&ship| unshot.count_under(ship) > 0);
            for (number, &ship) in (1..).zip(afloat) {
                for cell in ship.cells().filter(|&cell| unshot.contains(cell)) {
                    let aiming = &mut cells[rules.index(cell)];
                    aiming.chance += layout.weight;
                    aiming.targets.push(targets.len());
                }
                let key = |sinks| key_of(Answer::of_ship(rules.tell(), ship, number, sinks));
                targets.push(ShipInLayout {
                    layout: index,
                    length: ship.shape().hits_to_sink(),
                    head: ship.head(),
                    intact: ship
                        .vital_cells()
                        .filter(|&cell| unshot.contains(cell))
                        .count(),
                    hit_key: key(false),
                    sunk_key: key(true),
                });
            }
        }
        let planner = Planner {
            layouts,
            targets,
            keys: vec![0; layouts.len()],
            place_key: 1,
            has_totals: rules.has_totals(),
            outcomes: vec![PossibleAnswers {
                key: 0,
                chance: 1.0,
            }],
        };
        (planner, cells)
    }

    fn key_after_a_shot_at(&self, cell: Cell, target: &ShipInLayout) -> u64 {
        let answer = if target.intact == 1 && target.is_vital(cell) {
            target.sunk_key
        } else {
            target.hit_key
        };
        self.keys[target.layout].wrapping_add(answer.wrapping_mul(self.place_key))
    }

    fn outcomes_with(&self, aiming: &Aiming) -> Vec<PossibleAnswers> {
        let mut outcomes = self.outcomes.clone();
        let mut add = |key, chance| match outcomes.binary_search_by_key(&key, |outcome| outcome.key)
        {
            Ok(index) => outcomes[index].chance += chance,
            Err(index) => outcomes.insert(index, PossibleAnswers { key, chance }),
        };
        for target in aiming.targets.iter().map(|&index| &self.targets[index]) {
            let weight = self.layouts[target.layout].weight;
            add(self.keys[target.layout], -weight);
            add(self.key_after_a_shot_at(aiming.cell, target), weight);
        }
        outcomes
    }

    /// The worth of the hit that the shot may be, beside what the shot tells.
    fn worth(&self, aiming: &Aiming, hit_values: HitValues) -> f64 {
        let targets = aiming.targets.iter().map(|&index| &self.targets[index]);
        let worth = |target: &ShipInLayout| {
            self.layouts[target.layout].weight * hit_values.of_a_hit(target.length, target.intact)
        };
        targets
            .filter(|target| target.is_vital(aiming.cell))
            .map(worth)
            .sum()
    }

    fn add(&mut self, aiming: &Aiming) {
        self.outcomes = self.outcomes_with(aiming);
        for &index in &aiming.targets {
            let target = &self.targets[index];
            self.keys[target.layout] = self.key_after_a_shot_at(aiming.cell, target);
            self.targets[index].intact -= usize::from(target.is_vital(aiming.cell));
        }
        if !self.has_totals {
            self.place_key = mix(self.place_key) | 1;
        }
    }
}

/// The entropy of the `outcomes`.
fn information(outcomes: &[PossibleAnswers]) -> f64 {
    outcomes.iter().map(|outcome| doubt(outcome.chance)).sum()
}

/// What the hits of a volley are worth, in natural units of information.
///
/// The numbers are round, and nearby ones play about as well. They are compared by
/// `dreadfish simulate --rules 'salvo 5 answers totals' --seed 1`, the same with `answers volley`,
/// and for `salvo afloat` by the paired match in docs/figures.md.
#[derive(Clone, Copy)]
struct HitValues {
    any_hit: f64,
    /// The extra worth of the first hit on a ship, to be divided by the square of the ship's
    /// length: the hunt for the last small ship is what draws a game out.
    first_hit: f64,
    last_hit: f64,
}

impl HitValues {
    fn of(seen: &Observations) -> HitValues {
        let rules = seen.rules();
        let mut hit_values = HitValues {
            // Totals tell so little that a hit counts for more beside them.
            any_hit: if rules.answering() == Answering::Totals {
                2.5
            } else {
                0.5
            },
            // Crowded ships give each other away.
            first_hit: if rules.is_crowded() || rules.has_heads() {
                0.0
            } else {
                11.0
            },
            last_hit: 0.0,
        };
        // The part of a turn's cost that sinkings can save before the game ends. It is nothing for
        // the last ship, after which the opponent does not fire again.
        let saving = 1.0 - 1.0 / cost_of_a_turn(seen.most_afloat(), rules);
        hit_values.any_hit += 3.75 * saving;
        hit_values.first_hit *= 1.0 - 0.8 * saving;
        hit_values.last_hit = 5.0 * saving;
        hit_values
    }

    /// The worth of a hit on a ship of this `length`, of which so many cells are `intact`.
    fn of_a_hit(self, length: usize, intact: usize) -> f64 {
        let mut worth = self.any_hit;
        // To hit a head is to sink its ship, which leaves no hunt to shorten.
        if intact == length && length > 0 {
            worth += self.first_hit / (length * length) as f64;
        }
        if intact == 1 {
            worth += self.last_hit;
        }
        worth
    }
}
