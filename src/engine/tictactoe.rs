//! Three in a row on 3x3. It knows nothing of Battleship, and Battleship nothing of it.

use std::fmt;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use thiserror::Error;

const SIDE: usize = 3;
const FULL: u16 = 0o777;
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// A row and a column.
pub(crate) type Spot = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Player {
    Engine,
    Opponent,
}

/// How the game ended for the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Win,
    Loss,
    Draw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub(crate) enum MoveError {
    #[error("is off the board; rows and columns are 0 to 2 (A1 to C3)")]
    OffBoard,
    #[error("is taken")]
    Taken,
    #[error("the game is over; start a new game")]
    GameOver,
}

/// The marks so far. Whoever made the first is X. Turns are the client's to keep.
#[derive(Clone, Debug, Default)]
pub(crate) struct TicTacToe(Vec<(Player, Spot)>);

fn bit((row, col): Spot) -> u16 {
    1 << (row * SIDE + col)
}

fn has_line(marks: u16) -> bool {
    LINES.iter().any(|line| line & !marks == 0)
}

/// The worth of the position to the player who has just moved; a quicker win is worth more.
fn worth(mover: u16, other: u16) -> i32 {
    let free = FULL & !(mover | other);
    if has_line(mover) {
        return 1 + free.count_ones() as i32;
    }
    (0..SIDE * SIDE)
        .filter(|spot| free >> spot & 1 == 1)
        .map(|spot| -worth(other | 1 << spot, mover))
        .min()
        .unwrap_or(0)
}

impl TicTacToe {
    fn marks(&self, player: Player) -> u16 {
        self.0
            .iter()
            .filter(|&&(by, _)| by == player)
            .map(|&(_, spot)| bit(spot))
            .sum()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let (own, other) = (self.marks(Player::Engine), self.marks(Player::Opponent));
        let ends = [
            (has_line(own), Outcome::Win),
            (has_line(other), Outcome::Loss),
            (own | other == FULL, Outcome::Draw),
        ];
        ends.into_iter()
            .find_map(|(reached, outcome)| reached.then_some(outcome))
    }

    pub fn check(&self, spot: Spot) -> Result<(), MoveError> {
        match spot {
            (SIDE.., _) | (_, SIDE..) => Err(MoveError::OffBoard),
            _ if self.outcome().is_some() => Err(MoveError::GameOver),
            _ if self.0.iter().any(|&(_, taken)| taken == spot) => Err(MoveError::Taken),
            _ => Ok(()),
        }
    }

    pub fn mark(&mut self, player: Player, spot: Spot) -> Result<(), MoveError> {
        self.check(spot).map(|()| self.0.push((player, spot)))
    }

    /// Makes the engine's move, within `among` unless that is empty. It is a perfect one in
    /// `level - 1` cases out of 8, and otherwise random.
    pub fn play(
        &mut self,
        level: u8,
        among: &[Spot],
        random: &mut impl Rng,
    ) -> Result<Spot, MoveError> {
        let all = (0..SIDE * SIDE).map(|index| (index / SIDE, index % SIDE));
        let mut spots: Vec<Spot> = all
            .filter(|spot| self.check(*spot).is_ok() && (among.is_empty() || among.contains(spot)))
            .collect();
        if !spots.is_empty() && random.random_ratio(u32::from(level - 1), 8) {
            let worths: Vec<_> = spots
                .iter()
                .map(|&spot| {
                    worth(
                        self.marks(Player::Engine) | bit(spot),
                        self.marks(Player::Opponent),
                    )
                })
                .collect();
            spots = spots
                .into_iter()
                .zip(&worths)
                .filter(|&(_, worth)| Some(worth) == worths.iter().max())
                .map(|(spot, _)| spot)
                .collect();
        }
        let spot = *spots.choose(random).ok_or(MoveError::GameOver)?;
        self.mark(Player::Engine, spot).map(|()| spot)
    }

    /// Takes back the last mark of `player`, or of either. False if there is none.
    pub fn undo(&mut self, player: Option<Player>) -> bool {
        let last = self
            .0
            .iter()
            .rposition(|&(by, _)| player.is_none_or(|player| player == by));
        last.map(|index| self.0.remove(index)).is_some()
    }
}

impl fmt::Display for TicTacToe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |spot| match self.0.iter().find(|&&(_, taken)| taken == spot) {
            None => '.',
            Some(&(by, _)) if by == self.0[0].0 => 'X',
            Some(_) => 'O',
        };
        writeln!(f, "  1 2 3")?;
        (0..SIDE).zip('A'..).try_for_each(|(row, letter)| {
            writeln!(
                f,
                "{letter} {} {} {}",
                symbol((row, 0)),
                symbol((row, 1)),
                symbol((row, 2))
            )
        })
    }
}
