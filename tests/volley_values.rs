//! The value of a volley, against exact expectimax on small boards.

use std::collections::{BTreeMap, HashMap};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::common::{Engine, replies};

/// A bit for each cell of a board that is four cells wide.
type Cells = u16;
const COLS: usize = 4;
/// Each ship's length and unshot cells.
type Layout = Vec<(usize, Cells)>;

struct Game {
    rows: usize,
    lengths: Vec<usize>,
    shots: usize,
    has_totals: bool,
    /// Whether a turn costs one for each ship afloat, as under `salvo afloat`.
    counts_ships: bool,
    least_costs: HashMap<Vec<Layout>, f64>,
}

fn bits(cells: Cells) -> Vec<usize> {
    (0..16).filter(|bit| cells >> bit & 1 == 1).collect()
}

fn named(cells: Cells) -> String {
    let name = |bit| format!("{} {}", bit / COLS, bit % COLS);
    Vec::from_iter(bits(cells).into_iter().map(name)).join(", ")
}

fn subsets(cells: Cells, size: usize) -> Vec<Cells> {
    if size == 0 || cells == 0 {
        return if size == 0 { vec![0] } else { vec![] };
    }
    let rest = cells & (cells - 1);
    let with_first = subsets(rest, size - 1)
        .into_iter()
        .map(|others| others | (cells ^ rest));
    with_first.chain(subsets(rest, size)).collect()
}

fn covered(layouts: &[Layout]) -> Cells {
    layouts
        .iter()
        .flatten()
        .fold(0, |all, (_, cells)| all | cells)
}

impl Game {
    fn rules(&self) -> String {
        let fleet = Vec::from_iter(self.lengths.iter().map(usize::to_string)).join(",");
        let salvo = if self.counts_ships {
            "afloat".into()
        } else {
            self.shots.to_string()
        };
        let answers = if self.has_totals { "totals" } else { "volley" };
        format!(
            "size {}x{COLS} fleet {fleet} salvo {salvo} answers {answers}",
            self.rows
        )
    }

    fn layouts(&self) -> Vec<Layout> {
        let mut layouts = vec![Layout::new()];
        for &length in &self.lengths {
            let line = |start: usize, step: usize| {
                (0..length).map(|i| 1 << (start + i * step)).sum::<Cells>()
            };
            let starts = 0..self.rows * COLS;
            let across = starts
                .clone()
                .filter(|start| start % COLS + length <= COLS)
                .map(|start| line(start, 1));
            let down = starts
                .filter(|start| start / COLS + length <= self.rows)
                .map(|start| line(start, COLS));
            let places: Vec<Cells> = across.chain(down).collect();
            let mut longer = Vec::new();
            for layout in &layouts {
                let free = places
                    .iter()
                    .filter(|&place| place & covered(std::slice::from_ref(layout)) == 0);
                longer.extend(free.map(|&place| [&layout[..], &[(length, place)]].concat()));
            }
            layouts = longer;
        }
        layouts
    }

    /// The answers, as 0 for a miss, 1 for a hit and the length for a sinking, and what is left.
    fn fire(&self, volley: Cells, layout: &Layout) -> (Vec<usize>, Layout) {
        let mut left = layout.clone();
        let mut answers = Vec::new();
        for bit in bits(volley) {
            let struck = left.iter_mut().find(|(_, cells)| cells >> bit & 1 == 1);
            answers.push(struck.map_or(0, |(length, cells)| {
                *cells ^= 1 << bit;
                if *cells == 0 { *length } else { 1 }
            }));
        }
        if self.has_totals {
            answers.sort();
        }
        left.retain(|&(_, cells)| cells != 0);
        (answers, left)
    }

    fn outcomes(&self, volley: Cells, layouts: &[Layout]) -> BTreeMap<Vec<usize>, Vec<Layout>> {
        let mut outcomes: BTreeMap<_, Vec<Layout>> = BTreeMap::new();
        for (answers, left) in layouts.iter().map(|layout| self.fire(volley, layout)) {
            outcomes.entry(answers).or_default().push(left);
        }
        outcomes
    }

    fn cost_of_a_turn(&self, layouts: &[Layout]) -> f64 {
        if self.counts_ships {
            layouts[0].len() as f64
        } else {
            1.0
        }
    }

    fn cost_with(&mut self, volley: Cells, layouts: &[Layout]) -> f64 {
        let outcomes = self.outcomes(volley, layouts).into_values();
        let later: f64 = outcomes
            .map(|alike| alike.len() as f64 * self.least_cost(alike))
            .sum();
        self.cost_of_a_turn(layouts) + later / layouts.len() as f64
    }

    fn least_cost(&mut self, mut layouts: Vec<Layout>) -> f64 {
        let cells = covered(&layouts);
        if cells == 0 {
            return 0.0;
        }
        layouts.sort();
        if let Some(&cost) = self.least_costs.get(&layouts) {
            return cost;
        }
        let volleys = subsets(cells, self.shots.min(cells.count_ones() as usize));
        let least = volleys
            .into_iter()
            .map(|volley| self.cost_with(volley, &layouts))
            .fold(f64::MAX, f64::min);
        self.least_costs.insert(layouts, least);
        least
    }

    /// Fires random volleys until at most `open` cells are unshot. Returns those cells and the
    /// layouts that still fit.
    fn begin(
        &self,
        open: u32,
        engine: &mut Engine,
        random: &mut Xoshiro256PlusPlus,
    ) -> (Cells, Vec<Layout>) {
        engine.tell(&format!("newgame {}", self.rules()));
        let mut layouts = self.layouts();
        let mut unshot = Cells::MAX >> (16 - self.rows * COLS);
        while unshot.count_ones() > open && covered(&layouts) != 0 {
            let volley = *subsets(unshot, self.shots).choose(random).unwrap();
            let (answers, _) = self.fire(volley, layouts.choose(random).unwrap());
            let words = answers.iter().map(|answer| match answer {
                0 => "miss".into(),
                1 => "hit".into(),
                length => format!("sunk {length}"),
            });
            engine.tell(&format!(
                "result {} found {}",
                named(volley),
                Vec::from_iter(words).join(", ")
            ));
            layouts = self.outcomes(volley, &layouts).remove(&answers).unwrap();
            unshot ^= volley;
        }
        (unshot, layouts)
    }
}

fn cells_of(reply: &str) -> Cells {
    let numbers: Vec<usize> = reply
        .split([' ', ','])
        .filter_map(|word| word.parse().ok())
        .collect();
    numbers
        .chunks(2)
        .map(|cell| 1 << (cell[0] * COLS + cell[1]))
        .sum()
}

fn stated_turns(volley: Cells, engine: &mut Engine) -> f64 {
    engine.ask(&format!(
        "go shots {} candidates 1 cells {}",
        volley.count_ones(),
        named(volley)
    ));
    let turns = engine
        .infos
        .iter()
        .find_map(|info| info.split_once("volley turns "));
    turns.unwrap().1.parse().unwrap()
}

const POSITIONS: usize = 12;
const VOLLEYS: usize = 12;
/// Volleys whose exact turns differ by this much must be in the right order. It is more than one turn
/// on one of the sixteen layouts of the smallest game.
const CLEAR_GAP: f64 = 0.1;

#[test]
fn volleys_are_valued_in_the_order_of_expectimax_and_the_chosen_one_is_near_the_best() {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let mut engine = Engine::new();
    engine.tell("setoption name Prior value uniform; setoption name Seed value 1");
    for (has_totals, counts_ships) in [(false, false), (true, false), (false, true), (true, true)] {
        let mut losses = Vec::new();
        let (mut pairs, mut agreed) = (0.0, 0.0);
        for (rows, lengths, shots, open) in [
            (4, vec![2], 2, 12),
            (4, vec![3], 3, 16),
            (3, vec![3, 2], 2, 10),
            (4, vec![3, 2], 3, 10),
        ] {
            let mut game = Game {
                rows,
                lengths,
                shots,
                has_totals,
                counts_ships,
                least_costs: HashMap::new(),
            };

            for _ in 0..POSITIONS {
                let (unshot, layouts) =
                    game.begin(open - random.random_range(0..2), &mut engine, random);
                if covered(&layouts) == 0 {
                    continue;
                }
                let chosen = cells_of(&engine.ask(&format!("go shots {shots}")));
                let loss = game.cost_with(chosen, &layouts) - game.least_cost(layouts.clone());
                losses.push(loss / game.cost_of_a_turn(&layouts));

                let volleys = subsets(unshot, shots);
                let mut both = |&volley: &Cells| {
                    (
                        game.cost_with(volley, &layouts),
                        stated_turns(volley, &mut engine),
                    )
                };
                let valued: Vec<(f64, f64)> =
                    volleys.sample(random, VOLLEYS).map(&mut both).collect();
                for (exact, stated) in valued
                    .iter()
                    .filter(|_| game.cost_of_a_turn(&layouts) == 1.0)
                {
                    for (_, of_worse) in valued
                        .iter()
                        .filter(|(other, _)| *other > exact + CLEAR_GAP)
                    {
                        pairs += 1.0;
                        agreed += f64::from(of_worse > stated);
                    }
                }
            }
        }
        let loss = losses.iter().sum::<f64>() / losses.len() as f64;
        println!(
            "totals {has_totals}, afloat {counts_ships}: {} positions lose {loss:.4}; {agreed} of {pairs} pairs in order",
            losses.len()
        );
        assert!(losses.len() >= POSITIONS / 2 && loss < 0.03);
        assert!(pairs > 500.0 && agreed > 0.95 * pairs);
    }
}

#[test]
fn the_hunt_for_the_last_ship_is_spread_out_under_a_shrinking_salvo_too() {
    let script =
        include_str!("faults/clump-at-the-last-ship.txt").replace("value letters", "value numbers");
    for prior in ["uniform", "auto"] {
        let replies = replies(script.replace(
            "value uniform",
            &format!("value {prior}\nsetoption name Seed value 1"),
        ));
        let numbers: Vec<i32> = replies
            .last()
            .unwrap()
            .split([' ', ','])
            .filter_map(|word| word.parse().ok())
            .collect();
        let cells: Vec<&[i32]> = numbers.chunks(2).collect();
        assert_eq!(cells.len(), 5);
        let share_a_place = |a: &[i32], b: &[i32]| (a[0] - b[0]).abs() + (a[1] - b[1]).abs() == 1;
        assert!(
            !cells
                .iter()
                .any(|a| cells.iter().any(|b| share_a_place(a, b))),
            "{cells:?}"
        );
    }
}
