//! A game between two sides, and its moves. The referee, the front ends and the replay of a record
//! all drive a [`Game`].

use thiserror::Error;

use super::forfeit::Forfeit;
use super::side::{BySide, Side};
use crate::engine::rules::{
    Answer, Cell, Fleet, Observations, Rules, ShotError, ShotList, Turn, Volley, Waters,
};

/// [`Game::play`] or [`Game::play_out`].
pub(crate) type MakeMove = fn(&mut Game, Side, &[Cell]) -> Result<Move, MoveError>;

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
    #[error("the move has {found} shots, but {due} are due")]
    Size { found: usize, due: usize },
    #[error(transparent)]
    Shot(#[from] ShotError),
}

/// A game begins once both sides have a fleet. After it is decided either side may still *play
/// out*: go on shooting, in no turn, until that side has sunk the other's fleet.
#[derive(Clone, Debug)]
pub(crate) struct Game {
    waters: BySide<Waters>,
    /// Whether only side A shoots. Side B is then a fleet with nobody behind it.
    is_solo: bool,
    /// The index of a ship of side B that dodges the shots for as long as it can.
    ghost: Option<usize>,
    first: Side,
    shooter: Side,
    turn: Turn,
    moves: Vec<Move>,
    winner: Option<Side>,
    forfeit: Option<Forfeit>,
    playout: Vec<Move>,
    /// The failures that came after the decision.
    later_faults: Vec<Forfeit>,
}

impl Game {
    pub fn new(rules: Rules, first: Side) -> Game {
        Game {
            waters: BySide::from_fn(|_| Waters::new(Fleet::empty(rules))),
            is_solo: false,
            ghost: None,
            first,
            shooter: first,
            turn: Turn::default(),
            moves: Vec::new(),
            winner: None,
            forfeit: None,
            playout: Vec::new(),
            later_faults: Vec::new(),
        }
    }

    pub fn solo(rules: Rules) -> Game {
        Game {
            is_solo: true,
            ..Game::new(rules, Side::A)
        }
    }

    /// A solo game in which the ship at the index `ghost`, if any, dodges the shots.
    pub fn solo_with_ghost(rules: Rules, ghost: Option<usize>) -> Game {
        Game {
            ghost,
            ..Game::solo(rules)
        }
    }

    pub fn is_solo(&self) -> bool {
        self.is_solo
    }

    /// The sides that shoot.
    pub fn players(&self) -> &'static [Side] {
        if self.is_solo {
            &[Side::A]
        } else {
            &Side::BOTH
        }
    }

    /// A game with the same fleets, before the first shot.
    pub fn restarted(&self) -> Game {
        let mut game = Game::new(*self.rules(), self.first);
        game.is_solo = self.is_solo;
        for side in Side::BOTH {
            game.set_fleet(side, self.waters[side].fleet().clone());
        }
        game
    }

    pub fn set_fleet(&mut self, side: Side, fleet: Fleet) {
        assert!(self.moves.is_empty() && fleet.rules() == self.rules());
        self.waters[side] = Waters::new(fleet);
    }

    pub fn rules(&self) -> &Rules {
        self.waters[Side::A].fleet().rules()
    }

    /// `None` until the side has placed its fleet.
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
        self.shooter
    }

    /// The shots that are left of this turn, without any that a hit may earn.
    pub fn shots_left_in_turn(&self) -> usize {
        let afloat = self.waters[self.shooter].afloat().count();
        self.turn
            .shots_left(self.rules(), afloat, self.unshot_by(self.shooter))
    }

    fn unshot_by(&self, side: Side) -> usize {
        self.rules().targets() - self.waters[!side].shots().shots().len()
    }

    /// How many shots the next move of `side` has. In a play-out nobody shoots back, so all the
    /// side's ships count as afloat.
    pub fn size_of_move(&self, side: Side) -> usize {
        let rules = self.rules();
        if !rules.has_volleys() {
            1
        } else if self.is_decided() {
            let salvo = rules.salvo().shots(rules.fleet().len());
            salvo.min(self.unshot_by(side)).max(1)
        } else {
            self.shots_left_in_turn()
        }
    }

    /// Even a decided game has no winner if all its players have failed.
    pub fn winner(&self) -> Option<Side> {
        self.winner
    }

    pub fn is_decided(&self) -> bool {
        self.winner.is_some() || self.forfeit.is_some()
    }

    pub fn forfeit(&self) -> Option<&Forfeit> {
        self.forfeit.as_ref()
    }

    pub fn later_faults(&self) -> &[Forfeit] {
        &self.later_faults
    }

    pub fn failures_mut(&mut self) -> impl Iterator<Item = &mut Forfeit> {
        self.forfeit.iter_mut().chain(&mut self.later_faults)
    }

    /// The failure of `side`, before the decision or after it.
    pub fn failure_of(&self, side: Side) -> Option<&Forfeit> {
        let mut failures = self.forfeit.iter().chain(&self.later_faults);
        failures.find(|failure| failure.by == side)
    }

    /// Whether a failure has cost `side` the game.
    pub fn has_forfeited(&self, side: Side) -> bool {
        self.forfeit.is_some() && self.winner != Some(side)
    }

    /// The moves up to the decision.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The moves after the decision.
    pub fn playout(&self) -> &[Move] {
        &self.playout
    }

    /// The moves of `side`, in the game and in its play-out.
    pub fn all_moves_of(&self, side: Side) -> impl Iterator<Item = &Move> {
        let all = self.moves.iter().chain(&self.playout);
        all.filter(move |made| made.by == side)
    }

    /// Whether `side` has sunk the whole of the other's fleet, in the game or in its play-out.
    pub fn has_finished(&self, side: Side) -> bool {
        self.has_fleets() && self.waters[!side].is_defeated()
    }

    /// What `side` was told of each of its moves, without its play-out.
    pub fn told_to(&self, side: Side) -> impl Iterator<Item = Volley> {
        let own = self.moves.iter().filter(move |made| made.by == side);
        own.filter_map(|made| made.told(self.rules()))
    }

    /// What `side` was told of each of its moves, its play-out included.
    pub fn all_told_to(&self, side: Side) -> impl Iterator<Item = Volley> {
        let own = self.all_moves_of(side);
        own.filter_map(|made| made.told(self.rules()))
    }

    /// What `side` knows, without its play-out.
    pub fn seen_by(&self, side: Side) -> Observations {
        self.seen_after(side, self.told_to(side).count())
    }

    /// What `side` knew after so many answered `moves`, which may reach into its play-out.
    pub fn seen_after(&self, side: Side, moves: usize) -> Observations {
        let mut shots = ShotList::default();
        for volley in self.all_told_to(side).take(moves) {
            shots.push_volley(&volley);
        }
        Observations::from_parts(*self.rules(), None, &shots)
            .expect("the answers came from a real fleet")
    }

    /// The first of `cells` that `by` has fired at before, or that is among them twice.
    pub fn first_repeat(&self, by: Side, cells: &[Cell]) -> Option<Cell> {
        let index = (0..cells.len()).find(|&index| self.is_repeat(by, cells, index))?;
        Some(cells[index])
    }

    fn is_repeat(&self, by: Side, cells: &[Cell], index: usize) -> bool {
        let cell = cells[index];
        cells[..index].contains(&cell)
            || self.waters[!by].check_volley(&[cell]) == Err(ShotError::Repeat(cell))
    }

    /// Makes a move, which may have repeated shots. A caller that does not allow repeats must check
    /// for them first.
    pub fn play(&mut self, by: Side, cells: &[Cell]) -> Result<Move, MoveError> {
        if self.is_decided() {
            return Err(MoveError::Decided);
        }
        if by != self.shooter {
            return Err(MoveError::OutOfTurn);
        }
        let made = self.fire(by, cells)?;
        self.moves.push(made.clone());
        if self.has_finished(by) {
            self.winner = Some(by);
        }
        let afloat = self.waters[by].afloat().count();
        let going_on = self.turn.after_move(self.rules(), afloat, made.hits() > 0);
        self.turn = going_on.unwrap_or_default();
        self.shooter = if going_on.is_some() || self.is_solo {
            by
        } else {
            !by
        };
        Ok(made)
    }

    /// Makes a move as a person does: a repeated shot is refused, and costs nothing.
    pub fn play_without_repeats(&mut self, by: Side, cells: &[Cell]) -> Result<Move, MoveError> {
        match self.first_repeat(by, cells) {
            Some(cell) => Err(ShotError::Repeat(cell).into()),
            None => self.play(by, cells),
        }
    }

    /// Makes a move of the play-out.
    pub fn play_out(&mut self, by: Side, cells: &[Cell]) -> Result<Move, MoveError> {
        if !self.is_decided() {
            return Err(MoveError::Undecided);
        }
        self.shoot_out_of_turn(by, cells)
    }

    /// A move that does not wait for the other side, and decides nothing.
    pub fn shoot_out_of_turn(&mut self, by: Side, cells: &[Cell]) -> Result<Move, MoveError> {
        let made = self.fire(by, cells)?;
        self.playout.push(made.clone());
        Ok(made)
    }

    fn fire(&mut self, by: Side, cells: &[Cell]) -> Result<Move, MoveError> {
        if !self.has_fleets() {
            return Err(MoveError::NoFleet);
        }
        let due = self.size_of_move(by);
        if cells.len() != due {
            let found = cells.len();
            return Err(MoveError::Size { found, due });
        }
        let is_new: Vec<bool> = (0..due)
            .map(|index| !self.is_repeat(by, cells, index))
            .collect();
        let new_cells: Vec<Cell> = (0..due)
            .filter(|&index| is_new[index])
            .map(|index| cells[index])
            .collect();
        let mut answers = Vec::new().into_iter();
        if let Some(ghost) = self.ghost {
            self.waters[!by].dodge(ghost, &new_cells);
        }
        if !new_cells.is_empty() {
            answers = self.waters[!by].fire(&new_cells)?.into_iter();
        }
        let mut attempts = Vec::new();
        for (&cell, is_new) in cells.iter().zip(is_new) {
            let answer = if is_new { answers.next() } else { None };
            attempts.push(Attempt { cell, answer });
        }
        Ok(Move { by, attempts })
    }

    /// Notes an engine's failure, which loses the game unless the game is decided. But a win by
    /// forfeit goes to nobody if the winner too fails before it has finished: else the first move
    /// would pick the loser.
    pub fn declare(&mut self, failure: Forfeit) {
        let by = failure.by;
        if !self.is_decided() {
            self.winner = (!self.is_solo).then_some(!by);
            self.forfeit = Some(failure);
            return;
        }
        if self.winner == Some(by) && !self.has_finished(by) {
            self.winner = None;
        }
        self.later_faults.push(failure);
    }
}

/// What a side does at one go: a shot, or a whole volley.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Move {
    pub by: Side,
    /// The shots, in the order in which they were called.
    pub attempts: Vec<Attempt>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Attempt {
    pub cell: Cell,
    /// The shot's own answer, which under totals the shooter is not told. `None` if the shot
    /// repeated an earlier shot, and so was wasted.
    pub answer: Option<Answer>,
}

impl Move {
    pub fn cells(&self) -> Vec<Cell> {
        self.attempts.iter().map(|attempt| attempt.cell).collect()
    }

    /// What the shooter is told. `None` if all the move's shots were wasted.
    pub fn told(&self, rules: &Rules) -> Option<Volley> {
        let answered = |attempt: &Attempt| Some((attempt.cell, attempt.answer?));
        let (cells, answers): (Vec<Cell>, _) = self.attempts.iter().filter_map(answered).unzip();
        (!cells.is_empty()).then(|| Volley::as_told(rules, cells, answers))
    }

    pub fn wasted(&self) -> impl Iterator<Item = Cell> {
        let wasted = self
            .attempts
            .iter()
            .filter(|attempt| attempt.answer.is_none());
        wasted.map(|attempt| attempt.cell)
    }

    pub fn hits(&self) -> usize {
        let answers = self.attempts.iter().filter_map(|attempt| attempt.answer);
        answers.filter(|answer| answer.struck()).count()
    }
}
