//! Scores the cells of a position, by the weights that were fitted for its kind of rules, or by
//! rules of thumb where ships are crowded, or shaped and apart.

use std::sync::LazyLock;

use rand::seq::IndexedRandom;

use super::features::Features;
use super::inputs::{BOARD_INPUTS, CELL_INPUTS, Context};
use super::maps::{ROUNDING, doubt};
use super::network::Network;
use crate::engine::host::Random;
use crate::engine::rules::{Bitboard, Cell, Observations, Preset, Rules, Tell, Touch};
use crate::engine::solver::PlacementMap;
use crate::engine::strategy::fitted::{WeightsError, WeightsReader};

/// Cells with less than this part of the best chance are never the best shot.
const CONTENDER: f64 = 0.35;
/// Scores this close are equal, and chance decides, so that no opening can be learnt by heart.
const EQUAL_SCORES: f32 = 0.001;

/// The fitted weights for one kind of game.
#[derive(Clone)]
pub(crate) struct Aim {
    /// For each context, the shots that each input of a cell saves.
    pub policy: Vec<[f32; CELL_INPUTS]>,
    /// The part of the remaining water that will be shot at.
    pub value: Network,
    /// The shots lost by firing at a cell instead of the best one.
    pub regret: Network,
}

/// How good a shot is. Only the differences between scores have a meaning.
#[derive(Clone, Copy)]
pub(crate) struct CellScore {
    pub cell: Cell,
    pub shots_saved: f32,
}

impl Aim {
    pub const VALUE_ROWS: usize = BOARD_INPUTS + 1;
    pub const REGRET_ROWS: usize = BOARD_INPUTS + CELL_INPUTS + 1;

    /// The scores of the `allowed` cells that could be the best shot.
    pub fn scores(&self, features: &Features, allowed: Bitboard) -> Vec<CellScore> {
        let mut weights = [0.0; CELL_INPUTS];
        for (row, context) in self.policy.iter().zip(features.context) {
            for (weight, part) in weights.iter_mut().zip(row) {
                *weight += context * part;
            }
        }
        let score = |cell| {
            let inputs = features.of_cell(cell);
            let terms = inputs
                .iter()
                .zip(&weights)
                .map(|(input, weight)| input * weight);
            CellScore {
                cell,
                shots_saved: terms.sum(),
            }
        };
        contenders(features, allowed).cells().map(score).collect()
    }

    /// The misses that best play will still make.
    pub fn misses_left(&self, features: &Features) -> f64 {
        let part_shot_at = self.value.output(&self.value.feed(&features.board));
        features.water * f64::from(part_shot_at).clamp(0.0, 1.0)
    }

    /// The shots lost by firing at `cell` rather than `best`. A wasted shot loses one, and no shot
    /// loses more.
    pub fn regret(&self, features: &Features, cell: Cell, best: Cell) -> f64 {
        let board = self.regret.feed(&features.board);
        let lost_at = |cell| {
            if features.chance(cell) < ROUNDING {
                return 1.0;
            }
            let sums = self
                .regret
                .feed_more(board, BOARD_INPUTS, &features.of_cell(cell));
            f64::from(self.regret.output(&sums))
        };
        let least = lost_at(best);
        if least >= 1.0 {
            return 0.0;
        }
        ((lost_at(cell) - least) / (1.0 - least)).clamp(0.0, 1.0)
    }
}

fn likely_cells(features: &Features, allowed: Bitboard) -> Bitboard {
    const CERTAIN: f64 = 1.0 - ROUNDING;
    let best = allowed
        .cells()
        .map(|cell| features.chance(cell))
        .fold(0.0, f64::max);
    let least = if best > CERTAIN {
        CERTAIN
    } else {
        best * CONTENDER
    };
    allowed.filter(|cell| features.chance(cell) >= least)
}

fn contenders(features: &Features, allowed: Bitboard) -> Bitboard {
    let likely = likely_cells(features, allowed);
    // A ship that has been hit has to be sunk anyway, and sinking it tells the most.
    let chasing = likely.filter(|cell| features.is_at_a_wounded_ship(cell));
    if chasing.is_empty() || !features.has_a_wounded_ship() {
        likely
    } else {
        chasing
    }
}

impl CellScore {
    /// Scores cells by their chances alone, for a shooter that looks no further than the miss that
    /// this shot may be.
    pub fn by_chance(features: &Features, allowed: Bitboard) -> Vec<CellScore> {
        let score = |cell| CellScore {
            cell,
            shots_saved: features.chance(cell) as f32,
        };
        likely_cells(features, allowed).cells().map(score).collect()
    }

    pub fn highest(scores: &[CellScore]) -> f32 {
        scores
            .iter()
            .map(|score| score.shots_saved)
            .fold(f32::MIN, f32::max)
    }
}

/// One of the cells with the highest score.
pub(crate) fn pick_best(scores: &[CellScore], random: &mut Random) -> Option<Cell> {
    let least = CellScore::highest(scores) - EQUAL_SCORES;
    let equals: Vec<&CellScore> = scores
        .iter()
        .filter(|score| score.shots_saved >= least)
        .collect();
    equals.choose(random).map(|score| score.cell)
}

static CLASSIC: LazyLock<Aim> =
    LazyLock::new(|| WeightsReader::built_in(include_str!("../fitted/aim-classic.txt"), Aim::read));
static RUSSIAN: LazyLock<Aim> =
    LazyLock::new(|| WeightsReader::built_in(include_str!("../fitted/aim-russian.txt"), Aim::read));
static CLASSIC_APART: LazyLock<Aim> =
    LazyLock::new(|| WeightsReader::built_in(include_str!("../fitted/aim-apart.txt"), Aim::read));
static TOUCHING: LazyLock<Aim> = LazyLock::new(|| CLASSIC.with_general_networks());
static APART: LazyLock<Aim> = LazyLock::new(|| CLASSIC_APART.with_general_networks());
static APART_WITH_SINGLES: LazyLock<Aim> = LazyLock::new(|| RUSSIAN.with_general_networks());

impl Aim {
    /// The aim for `rules`. A policy that was fitted for one game serves all games that are like it
    /// in touching and in having one-cell ships, and better than a policy fitted to them all. The
    /// networks do not carry over so well.
    pub fn for_rules(rules: &Rules) -> &'static Aim {
        match (Preset::with_layouts_of(rules), rules.touch()) {
            (Some(Preset::Classic), _) => &CLASSIC,
            (Some(Preset::Russian), _) => &RUSSIAN,
            (_, Touch::Any) => &TOUCHING,
            _ if rules.has_layouts_of(&Rules::CLASSIC.with_touch(Touch::None)) => &CLASSIC_APART,
            _ if rules.has_singles() => &APART_WITH_SINGLES,
            _ => &APART,
        }
    }

    /// A table has the rows of the policy, of the value network and of the regret network.
    pub fn read(table: &mut WeightsReader) -> Result<Aim, WeightsError> {
        let policy = table.rows(Context::COUNT)?;
        Aim::read_networks(policy, table)
    }

    fn read_networks(
        policy: Vec<[f32; CELL_INPUTS]>,
        table: &mut WeightsReader,
    ) -> Result<Aim, WeightsError> {
        let value = Network {
            rows: table.rows(Aim::VALUE_ROWS)?,
        };
        let regret = Network {
            rows: table.rows(Aim::REGRET_ROWS)?,
        };
        Ok(Aim {
            policy,
            value,
            regret,
        })
    }

    fn with_general_networks(&self) -> Aim {
        let text = include_str!("../fitted/aim-general.txt");
        WeightsReader::built_in(text, |table| Aim::read_networks(self.policy.clone(), table))
    }
}

// The weights below are for the aim among crowded ships that may touch. Hits are cheap there, and
// the work is to tell which ship each belongs to, so that the water can be told from the rest.
//
// The weights are round, and nearby ones play about as well. They are compared by `dreadfish simulate
// --seed 1`, with 8 ships of 3 on 6x6 and with 25 on 10x10.

/// The worth of a hit on a wounded ship. Ships that are finished leave fewer layouts, which also
/// keeps the odds quick to count.
const WORTH_OF_A_WOUNDED_SHIP: f64 = 0.3;
/// The worth of a natural unit of information about whether a hit sinks.
const WORTH_OF_NEWS: f64 = 1.0;
/// The worth of live cells at a cell's sides. A cell among others that are in question says more
/// about them than a cell in a corner.
const WORTH_OF_LIVE_SIDES: f64 = 0.3;

pub(crate) fn is_crowded_and_touching(rules: &Rules) -> bool {
    rules.is_crowded() && rules.touch() == Touch::Any
}

impl CellScore {
    /// The scores of the `allowed` cells that can hold a ship, or of all `allowed` cells if none
    /// can.
    pub fn among_touching_ships(
        features: &Features,
        rules: &Rules,
        allowed: Bitboard,
    ) -> Vec<CellScore> {
        let live = allowed.filter(|cell| features.chance(cell) > ROUNDING);
        let cells = if live.is_empty() { allowed } else { live };
        let score = |cell| CellScore {
            cell,
            shots_saved: worth(features, rules, cell) as f32,
        };
        cells.cells().map(score).collect()
    }
}

fn worth(features: &Features, rules: &Rules, cell: Cell) -> f64 {
    let strikes = features.chance(cell);
    let says_sunk = match rules.tell() {
        Tell::Hits => 0.0,
        _ => features.chance_to_sink(cell).min(strikes),
    };
    let news = doubt(says_sunk) + doubt(strikes - says_sunk) - doubt(strikes);
    let wounded = features.chance_of_a_wounded_ship(cell);
    strikes
        + WORTH_OF_A_WOUNDED_SHIP * wounded
        + WORTH_OF_NEWS * news
        + WORTH_OF_LIVE_SIDES * features.live_sides(cell)
}

/// What any shot costs, in units of a shot beside a ship. The number is round, and those from 0.2
/// to 1 play about as well. They are compared by the command for `brazilian` in docs/figures.md.
const COST_OF_ANY_SHOT: f64 = 0.5;

/// Whether the fleet has shapes, which the policies were not fitted to, and ships of one cell, for
/// which most of the open water has to be searched anyway.
pub(crate) fn has_shapes_and_singles_apart(rules: &Rules) -> bool {
    rules.has_shapes() && rules.has_singles() && rules.touch() == Touch::None
}

impl CellScore {
    /// Scores cells by their chances for their cost. A miss beside a ship costs most, as sinking
    /// that ship would have shown the cell to be water for free.
    pub fn by_thrift(
        seen: &Observations,
        mass: &PlacementMap,
        features: &Features,
        allowed: Bitboard,
    ) -> Vec<CellScore> {
        if features.has_a_wounded_ship() {
            return CellScore::by_chance(features, allowed);
        }
        let rules = seen.rules();
        let likely = likely_cells(features, allowed);
        let mut ships_beside = vec![0.0; rules.area()];
        for ship in rules.all_placements().filter(|&ship| mass[ship] > 0.0) {
            for cell in ((ship.zone(Touch::None) - ship.body()) & likely).cells() {
                ships_beside[rules.index(cell)] += mass[ship];
            }
        }
        let score = |cell| {
            let cost = COST_OF_ANY_SHOT + ships_beside[rules.index(cell)];
            CellScore {
                cell,
                shots_saved: (features.chance(cell) / cost) as f32,
            }
        };
        likely.cells().map(score).collect()
    }
}
