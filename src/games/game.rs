//! A game between two sides. This alone says whose turn it is and who has won: the referee, the
//! front ends and the replay of a record all drive it.

use thiserror::Error;

use super::forfeit::Forfeit;
use super::side::{BySide, Side};
use crate::engine::rules::{Answer, Cell, Fleet, Observations, Rules, Shot, ShotError, Waters};

/// What a side did when it had a shot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Move {
    pub by: Side,
    pub cell: Cell,
    /// `None` if it repeated an earlier shot, and so wasted the turn.
    pub answer: Option<Answer>,
}

impl Move {
    pub fn shot(self) -> Option<Shot> {
        Some(Shot {
            cell: self.cell,
            answer: self.answer?,
        })
    }
}

/// [`Game::play`] or [`Game::play_out`].
pub(crate) type MakeMove = fn(&mut Game, Side, Cell) -> Result<Move, MoveError>;

#[derive(Debug, PartialEq, Error)]
pub(crate) enum MoveError {
    #[error("a fleet is missing")]
    NoFleet,
    #[error("it is the other side's turn")]
    OutOfTurn,
    #[error("the game is over")]
    Decided,
    #[error("a play-out must follow the end of the game")]
    Undecided,
    #[error(transparent)]
    Shot(#[from] ShotError),
}

/// It begins once both sides have a fleet. After it is decided either side may still *play out*:
/// go on shooting, in no turn, until it has sunk the other's fleet.
#[derive(Clone, Debug)]
pub(crate) struct Game {
    waters: BySide<Waters>,
    first: Side,
    turn: Side,
    /// How many shots of this turn's salvo have been used.
    fired_in_turn: usize,
    moves: Vec<Move>,
    winner: Option<Side>,
    forfeit: Option<Forfeit>,
    playout: Vec<Move>,
}

impl Game {
    pub fn new(rules: Rules, first: Side) -> Game {
        Game {
            waters: BySide::from_fn(|_| Waters::new(Fleet::empty(rules))),
            first,
            turn: first,
            fired_in_turn: 0,
            moves: Vec::new(),
            winner: None,
            forfeit: None,
            playout: Vec::new(),
        }
    }

    /// The same fleets before the first shot.
    pub fn restarted(&self) -> Game {
        let mut game = Game::new(*self.rules(), self.first);
        for side in Side::BOTH {
            game.set_fleet(side, self.waters[side].fleet().clone());
        }
        game
    }

    pub fn set_fleet(&mut self, side: Side, fleet: Fleet) {
        debug_assert!(self.moves.is_empty() && fleet.rules() == self.rules());
        self.waters[side] = Waters::new(fleet);
    }

    pub fn rules(&self) -> &Rules {
        self.waters[Side::A].fleet().rules()
    }

    /// `None` until the side has placed it.
    pub fn fleet(&self, side: Side) -> Option<&Fleet> {
        Some(self.waters[side].fleet()).filter(|fleet| fleet.is_complete())
    }

    pub fn has_fleets(&self) -> bool {
        Side::BOTH
            .into_iter()
            .all(|side| self.fleet(side).is_some())
    }

    pub fn first(&self) -> Side {
        self.first
    }

    /// The side to shoot, for as long as the game is undecided.
    pub fn turn(&self) -> Side {
        self.turn
    }

    /// The shots that are left of this turn, without any that a hit may earn.
    pub fn shots_left_in_turn(&self) -> usize {
        // Nothing of the shooter's own sinks while it shoots, so the size holds for the whole turn.
        let salvo = self
            .rules()
            .salvo()
            .shots(self.waters[self.turn].afloat().count());
        let unshot = self.rules().area() - self.waters[!self.turn].shots().len();
        salvo.saturating_sub(self.fired_in_turn).min(unshot)
    }

    pub fn winner(&self) -> Option<Side> {
        self.winner
    }

    pub fn is_decided(&self) -> bool {
        self.winner.is_some()
    }

    pub fn forfeit(&self) -> Option<&Forfeit> {
        self.forfeit.as_ref()
    }

    /// The moves up to the decision.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The moves after it.
    pub fn playout(&self) -> &[Move] {
        &self.playout
    }

    /// Whether `side` has sunk the whole of the other's fleet, in the game or in its play-out.
    pub fn has_finished(&self, side: Side) -> bool {
        self.has_fleets() && self.waters[!side].is_defeated()
    }

    /// The answered shots of `side`, without its play-out.
    pub fn shots_by(&self, side: Side) -> impl Iterator<Item = Shot> {
        let own = self.moves.iter().filter(move |made| made.by == side);
        own.filter_map(|made| made.shot())
    }

    /// What those shots have told it.
    pub fn seen_by(&self, side: Side) -> Observations {
        self.seen_after(side, usize::MAX)
    }

    /// What the first so many `shots` of `side` told it.
    pub fn seen_after(&self, side: Side, shots: usize) -> Observations {
        let shots: Vec<Shot> = self.shots_by(side).take(shots).collect();
        Observations::from_shots(*self.rules(), &shots).expect("the answers came from a real fleet")
    }

    /// Whether `by` has fired at `cell` before.
    pub fn is_repeat(&self, by: Side, cell: Cell) -> bool {
        self.waters[!by].check_volley(&[cell]) == Err(ShotError::Repeat(cell))
    }

    /// Makes a move. A repeated shot is one too: whoever does not allow those must ask first.
    pub fn play(&mut self, by: Side, cell: Cell) -> Result<Move, MoveError> {
        if self.is_decided() {
            return Err(MoveError::Decided);
        }
        if by != self.turn {
            return Err(MoveError::OutOfTurn);
        }
        let made = self.fire(by, cell)?;
        self.moves.push(made);
        if self.has_finished(by) {
            self.winner = Some(by);
        }
        let is_free = self.rules().again() && made.answer.is_some_and(Answer::struck);
        if !is_free {
            self.fired_in_turn += 1;
            if self.shots_left_in_turn() == 0 {
                self.turn = !by;
                self.fired_in_turn = 0;
            }
        }
        Ok(made)
    }

    /// Makes a move of the play-out.
    pub fn play_out(&mut self, by: Side, cell: Cell) -> Result<Move, MoveError> {
        if !self.is_decided() {
            return Err(MoveError::Undecided);
        }
        let made = self.fire(by, cell)?;
        self.playout.push(made);
        Ok(made)
    }

    fn fire(&mut self, by: Side, cell: Cell) -> Result<Move, MoveError> {
        if !self.has_fleets() {
            return Err(MoveError::NoFleet);
        }
        let answer = match self.waters[!by].fire(cell) {
            Ok(answer) => Some(answer),
            Err(ShotError::Repeat(_)) => None,
            Err(error) => return Err(error.into()),
        };
        Ok(Move { by, cell, answer })
    }

    /// An engine's failure loses the game, unless that is decided.
    pub fn declare(&mut self, forfeit: Forfeit) {
        if !self.is_decided() {
            self.winner = Some(!forfeit.by);
            self.forfeit = Some(forfeit);
        }
    }
}
