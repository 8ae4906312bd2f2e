//! Looks beyond the likeliest cell. Tables fitted by self-play read [`Features`] of the heat map:
//! a linear score says which shot is best, and two networks how many misses are still to come and
//! what a worse shot costs.

mod features;
mod hunt;
pub(crate) mod network;

use std::sync::LazyLock;

pub(crate) use features::{BOARD_INPUTS, CELL_INPUTS, CONTEXTS, Features};
use network::{HIDDEN, Network};
use rand::seq::IndexedRandom;

use super::table_rows;
use crate::engine::rules::{Bitboard, Cell, Rules, Touch};
use crate::engine::solver::Random;

/// Cells with less than this part of the best chance are never the best shot.
const CONTENDER: f64 = 0.35;
/// Scores this close are equal, and chance decides, so that no opening can be learnt by heart.
const EQUAL_SCORES: f32 = 0.001;
/// Chances within this of 0 or 1 are that, but for rounding.
pub(crate) const ROUNDING: f64 = 1e-9;

/// Keeps divisions finite.
const TINY: f64 = 1e-30;

/// The fitted tables for one kind of game.
#[derive(Clone)]
pub(crate) struct Aim {
    /// The shots that each input of a cell saves, in each context.
    pub policy: Vec<f32>,
    /// The part of the remaining water that will be shot at.
    pub value: Network,
    /// The shots lost by firing at a cell instead of the best one.
    pub regret: Network,
}

impl Aim {
    /// The rows of the value and regret networks. In a fitted table they follow those of the policy.
    pub const NETWORK_ROWS: [usize; 2] = [BOARD_INPUTS + 1, BOARD_INPUTS + CELL_INPUTS + 1];

    /// The policy that was fitted for one preset serves all rules that are like it in touching, and
    /// better than one fitted to them all. The networks do not carry over so well.
    pub fn for_rules(rules: &Rules) -> &'static Aim {
        const GENERAL: &str = include_str!("../fitted/aim-general.txt");
        static CLASSIC: LazyLock<Aim> =
            LazyLock::new(|| Aim::parse(include_str!("../fitted/aim-classic.txt")));
        static RUSSIAN: LazyLock<Aim> =
            LazyLock::new(|| Aim::parse(include_str!("../fitted/aim-russian.txt")));
        static TOUCHING: LazyLock<Aim> =
            LazyLock::new(|| Aim::new(CLASSIC.policy.clone(), &table_rows(GENERAL)));
        static APART: LazyLock<Aim> =
            LazyLock::new(|| Aim::new(RUSSIAN.policy.clone(), &table_rows(GENERAL)));
        match (
            crate::engine::rules::Preset::with_layouts_of(&rules),
            rules.touch(),
        ) {
            (Some(crate::engine::rules::Preset::Classic), _) => &CLASSIC,
            (Some(crate::engine::rules::Preset::Russian), _) => &RUSSIAN,
            (_, Touch::Any) => &TOUCHING,
            _ => &APART,
        }
    }

    fn parse(table: &str) -> Aim {
        let rows = table_rows(table);
        Aim::new(rows[..CONTEXTS].concat(), &rows[CONTEXTS..])
    }

    fn new(policy: Vec<f32>, network_rows: &[Vec<f32>]) -> Aim {
        let mut rows = network_rows
            .iter()
            .filter_map(|row| row[..].try_into().ok());
        let [value, regret] =
            Aim::NETWORK_ROWS.map(|count| Network(rows.by_ref().take(count).collect()));
        Aim {
            policy,
            value,
            regret,
        }
    }

    /// The cells among `allowed` that could be the best shot, each with its score.
    pub fn scores(&self, features: &Features, allowed: Bitboard) -> Vec<(Cell, f32)> {
        let best = allowed
            .cells()
            .map(|cell| features.chance(cell))
            .fold(0.0, f64::max);
        let least = if best > 1.0 - ROUNDING {
            1.0 - ROUNDING
        } else {
            best * CONTENDER
        };
        let mut weights = [0.0; CELL_INPUTS];
        for (row, context) in self.policy.chunks(CELL_INPUTS).zip(features.context) {
            weights
                .iter_mut()
                .zip(row)
                .for_each(|(weight, part)| *weight += context * part);
        }
        let score = |cell| {
            features
                .of_cell(cell)
                .iter()
                .zip(&weights)
                .map(|(input, weight)| input * weight)
                .sum()
        };
        let contenders: Bitboard = allowed
            .cells()
            .filter(|&cell| features.chance(cell) >= least)
            .collect();
        // A ship that has been hit has to be sunk anyway, and sinking it tells the most.
        let at_wounds: Bitboard = contenders
            .cells()
            .filter(|&cell| features.is_at_a_wound(cell))
            .collect();
        if at_wounds.is_empty() {
            contenders
        } else {
            at_wounds
        }
        .cells()
        .map(|cell| (cell, score(cell)))
        .collect()
    }

    /// The misses that best play will still make.
    pub fn misses_left(&self, features: &Features) -> f64 {
        features.water
            * f64::from(
                self.value
                    .output(&self.value.feed([0.0; HIDDEN], 0, &features.board)),
            )
            .clamp(0.0, 1.0)
    }

    /// The shots lost by firing at `cell` rather than `best`. A wasted shot loses one, and none more.
    pub fn regret(&self, features: &Features, cell: Cell, best: Cell) -> f64 {
        let board = self.regret.feed([0.0; HIDDEN], 0, &features.board);
        let lost = |cell| match features.chance(cell) {
            chance if chance < ROUNDING => 1.0,
            _ => f64::from(self.regret.output(&self.regret.feed(
                board,
                BOARD_INPUTS,
                &features.of_cell(cell),
            ))),
        };
        let (here, least) = (lost(cell), lost(best));
        if least >= 1.0 {
            0.0
        } else {
            ((here - least) / (1.0 - least)).clamp(0.0, 1.0)
        }
    }
}

/// One of the cells with the highest score.
pub(crate) fn pick_best(scores: &[(Cell, f32)], random: &mut Random) -> Option<Cell> {
    let top = scores
        .iter()
        .map(|&(_, score)| score)
        .fold(f32::MIN, f32::max);
    let equals: Vec<Cell> = scores
        .iter()
        .filter(|&&(_, score)| score >= top - EQUAL_SCORES)
        .map(|&(cell, _)| cell)
        .collect();
    equals.choose(random).copied()
}
