//! A volley for totals. They tell so little that it matters how much.
//!
//! Cells are added one by one, each for the most information in the volley's totals, plus a bonus
//! for the hits to be expected.

use std::cmp::Reverse;

use rand::seq::SliceRandom;

use super::aim::ROUNDING;
use super::endgame::mix;
use crate::engine::host::Random;
use crate::engine::rules::{Answer, Bitboard, Cell, Observations, Ship};
use crate::engine::solver::{Budget, WeightedLayout};

/// What a hit is worth, in natural units of information. Far less plays worse than the likeliest
/// cells do, and far more as they do: `dreadfish simulate --rules 'salvo 5 answers totals' --seed 1`.
const WORTH_OF_A_HIT: f64 = 2.5;
/// Beside as many as the volley has, this many of the likeliest cells are looked at.
const SPARE_CANDIDATES: usize = 40;

struct ShipInLayout {
    layout: usize,
    /// Its cells that are neither shot at nor in the volley so far.
    intact: usize,
    /// What its answers add to the [`PossibleTotals`]' key.
    hit_key: u64,
    sunk_key: u64,
}

struct Aiming {
    cell: Cell,
    chance: f64,
    /// Those that lie on the cell.
    targets: Vec<usize>,
}

#[derive(Clone, Copy)]
struct PossibleTotals {
    key: u64,
    chance: f64,
}

struct Planner<'a> {
    layouts: &'a [WeightedLayout],
    targets: Vec<ShipInLayout>,
    /// By layout: the key of its totals for the volley so far.
    keys: Vec<u64>,
    /// In the order of their keys.
    outcomes: Vec<PossibleTotals>,
}

/// So many `shots` among `allowed`, given `layouts` whose weights sum to one. What the budget does
/// not reach is filled with the likeliest cells.
pub(crate) fn most_telling_volley(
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
    candidates.truncate(shots + SPARE_CANDIDATES);

    let mut cells = Vec::new();
    'volley: while cells.len() < shots {
        let mut best = (0, f64::MIN);
        for (index, aiming) in candidates.iter().enumerate() {
            if budget.spend(10 + 2 * aiming.targets.len() as u64).is_err() {
                break 'volley;
            }
            let score =
                information(&planner.outcomes_with(aiming)) + WORTH_OF_A_HIT * aiming.chance;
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

impl<'a> Planner<'a> {
    /// Also returns every cell of the board.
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
            // The layouts list their ships alike, so a ship's place can serve as its name.
            for (number, &ship) in (1..).zip(&layout.ships) {
                for cell in ship.cells().filter(|&cell| unshot.contains(cell)) {
                    let aiming = &mut cells[rules.index(cell)];
                    aiming.chance += layout.weight;
                    aiming.targets.push(targets.len());
                }
                let key = |intact| key_of(Answer::of_ship(rules.tell(), ship, number, intact));
                targets.push(ShipInLayout {
                    layout: index,
                    intact: unshot.count_under(ship),
                    hit_key: key(1),
                    sunk_key: key(0),
                });
            }
        }
        let planner = Planner {
            layouts,
            targets,
            keys: vec![0; layouts.len()],
            outcomes: vec![PossibleTotals {
                key: 0,
                chance: 1.0,
            }],
        };
        (planner, cells)
    }

    fn key_after_a_shot_at(&self, target: &ShipInLayout) -> u64 {
        let answer = if target.intact == 1 {
            target.sunk_key
        } else {
            target.hit_key
        };
        self.keys[target.layout].wrapping_add(answer)
    }

    fn outcomes_with(&self, aiming: &Aiming) -> Vec<PossibleTotals> {
        let mut outcomes = self.outcomes.clone();
        let mut add = |key, chance| match outcomes.binary_search_by_key(&key, |outcome| outcome.key)
        {
            Ok(index) => outcomes[index].chance += chance,
            Err(index) => outcomes.insert(index, PossibleTotals { key, chance }),
        };
        for target in aiming.targets.iter().map(|&index| &self.targets[index]) {
            let weight = self.layouts[target.layout].weight;
            add(self.keys[target.layout], -weight);
            add(self.key_after_a_shot_at(target), weight);
        }
        outcomes
    }

    fn add(&mut self, aiming: &Aiming) {
        self.outcomes = self.outcomes_with(aiming);
        for &index in &aiming.targets {
            let target = &self.targets[index];
            self.keys[target.layout] = self.key_after_a_shot_at(target);
            self.targets[index].intact -= 1;
        }
    }
}

/// Sums of these keys differ wherever the answers do, but for a chance too small to matter.
fn key_of(answer: Answer) -> u64 {
    let place =
        |ship: Ship| (ship.start().row() * 32 + ship.start().col()) * 2 + ship.direction() as usize;
    let fields = [
        usize::from(answer.sank()),
        answer.sunk_length().unwrap_or(0),
        answer.ship_number().map_or(0, usize::from),
        answer.wreck().map_or(0, place),
    ];
    mix(fields
        .into_iter()
        .fold(1, |key, field| key << 12 | field as u64))
}

/// The entropy. Roots stand in for the logarithm, which may round differently from one machine to the next.
fn information(outcomes: &[PossibleTotals]) -> f64 {
    const HALVINGS: u32 = 6;
    let surprise = |chance: f64| {
        let root = (0..HALVINGS).fold(chance, |root, _| root.sqrt());
        f64::from(1 << HALVINGS) * (1.0 - root)
    };
    let chances = outcomes.iter().map(|outcome| outcome.chance.max(0.0));
    chances.map(|chance| chance * surprise(chance)).sum()
}
