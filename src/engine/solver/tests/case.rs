//! Random small positions, each with the layouts that the naive judge finds for it.

use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::naive::{all_layouts, naive_symbol, naive_totals, naively_fits, orders_of};
use crate::engine::host::Random;
use crate::engine::protocol::parse;
use crate::engine::rules::{
    Answering, Cell, Observations, Picture, Rules, Ship, ShotList, Symbol, Tell, Touch,
};
use crate::engine::solver::{PlacementMap, Tally};
use crate::engine::text::{Named, join};

pub(super) struct Case {
    pub seen: Observations,
    /// The layouts that fit, with equal ships taken for interchangeable.
    pub layouts: Vec<Vec<Ship>>,
    /// The layouts that fit, and where ships have names, each in every order that fits.
    pub numbered: Vec<Vec<Ship>>,
    pub weights: PlacementMap,
}

pub(super) fn cases(seed: u64, count: usize) -> Vec<Case> {
    let mut random = Random::seed_from_u64(seed);
    let mut cases = Vec::new();
    while cases.len() < count {
        cases.extend(Case::random(&mut random));
    }
    cases
}

impl Case {
    /// A small game, which may start from a picture, and in which an answer may be that of another
    /// fleet. `None` if the fleet does not fit.
    fn random(random: &mut Random) -> Option<Case> {
        let (rows, cols) = *[(4, 4), (3, 5), (5, 3), (4, 5), (1, 9), (2, 7)].choose(random)?;
        let (kinds, most_ships): (&[&str], _) = match random.random() {
            true => (&["x", "xx", "xx", "xxx", "xxx", "xxxx"], 5),
            false => (
                &[
                    "x", "xx", "xxx", "xx/x.", "xx/x.", "x./.x", "x.x", "xx./.xx", ".xx/xx.",
                    "xx/xx", "@x", "@xx", "x@/x.", "@",
                ],
                3,
            ),
        };
        let mut fleet = Vec::new();
        for _ in 0..random.random_range(1..=most_ships) {
            fleet.push(kinds.choose(random)?.parse().unwrap());
        }
        let touch = *[Touch::Any, Touch::Any, Touch::Corners, Touch::None].choose(random)?;
        let tell = *Tell::ALL.choose(random)?;
        let rules = Rules::shaped(rows, cols, &fleet, random.random()).unwrap();
        let islands = *[0, 0, 1, 3].choose(random)?;
        let land = rules.board().cells().sample(random, islands);
        let rules = rules
            .with_land(&land)
            .unwrap()
            .with_touch(touch)
            .with_tell(tell)
            .with_answering(*[Answering::Each, Answering::Totals].choose(random)?);
        if rules.conflict().is_some() {
            return None;
        }
        let mut layouts = all_layouts(&rules);
        let truth = orders_of(layouts.choose(random)?, rules.mirror())
            .choose(random)?
            .clone();
        let other = layouts.choose(random)?.clone();

        let mut cells: Vec<Cell> = rules.water().cells().collect();
        cells.shuffle(random);
        let shot = random.random_range(0..cells.len());
        let drawn = if random.random_ratio(1, 3) {
            random.random_range(0..=shot)
        } else {
            0
        };
        let picture = Picture::from_fn(&rules, |cell| {
            let fleet = if random.random_ratio(1, 50) {
                &other
            } else {
                &truth
            };
            match naive_symbol(fleet, &cells[..drawn], cell) {
                symbol if symbol.is_hit() && random.random_ratio(1, 4) => Symbol::Unsure,
                symbol => symbol,
            }
        });
        let mut seen =
            Observations::from_parts(rules, (drawn > 0).then_some(&picture), &ShotList::default())
                .unwrap();
        let mut at = drawn;
        while at < shot {
            let fleet = if random.random_ratio(1, 25) {
                &other
            } else {
                &truth
            };
            let size = if rules.has_totals() {
                random.random_range(1..=4)
            } else {
                1
            };
            let end = shot.min(at + size);
            let answers = naive_totals(tell, fleet, &cells[..end], at);
            let text = format!(
                "{} found {}",
                join(&cells[at..end], ", "),
                answers.join(", ")
            );
            let volley = parse::whole_results(&text, &rules)
                .unwrap()
                .volleys()
                .next()
                .unwrap();
            if seen.add_volley(&volley).is_err() {
                let is_true = answers == naive_totals(tell, &truth, &cells[..end], at)
                    && naively_fits(&truth, &seen, &cells[..at]);
                assert!(seen.is_over() || !is_true, "{text} in {seen:?}");
                break;
            }
            at = end;
        }

        let cells = &cells[..drawn + seen.shots().len()];
        let mut numbered = Vec::new();
        for layout in std::mem::take(&mut layouts) {
            let mut orders = if tell == Tell::Name {
                orders_of(&layout, rules.mirror())
            } else {
                vec![layout.clone()]
            };
            orders.retain(|order| naively_fits(order, &seen, cells));
            assert_eq!(
                seen.explained_by(&layout),
                !orders.is_empty(),
                "{layout:?} in {seen:?}"
            );
            if !orders.is_empty() {
                layouts.push(layout);
            }
            numbered.extend(orders);
        }
        let weights = PlacementMap::from_fn(&rules, |_| random.random_range(0.2..3.0));
        Some(Case {
            seen,
            layouts,
            numbered,
            weights,
        })
    }

    pub fn truth(&self) -> Tally {
        let mut weight = 0.0;
        let mut mass = PlacementMap::zeros(self.seen.rules());
        for layout in &self.layouts {
            let of_layout = self.weights.product(layout);
            weight += of_layout;
            for &ship in layout {
                mass[ship] += of_layout;
            }
        }
        mass.scale(if weight > 0.0 { 1.0 / weight } else { 0.0 });
        Tally { weight, mass }
    }

    pub fn assert_tally(&self, found: &Tally) {
        let truth = self.truth();
        let seen = &self.seen;
        assert!(
            (found.weight - truth.weight).abs() < 1e-7 * truth.weight.max(1.0),
            "{seen:?}"
        );
        if truth.weight > 0.0 {
            for ship in seen.rules().all_placements() {
                assert!(
                    (found.mass[ship] - truth.mass[ship]).abs() < 1e-7,
                    "{ship} in {seen:?}"
                );
            }
        }
    }
}
