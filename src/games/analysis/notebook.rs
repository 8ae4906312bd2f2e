//! A position with its past, so that edits can be undone and redone.

use std::mem::replace;

use super::position::{EditError, Pending, Position, Sinkings};
use crate::engine::player::GivenAnswer;
use crate::engine::rules::{Cell, Rules, Volley};

/// The positions for undo, and those for redo, each hold at most so many shots in all, so that the
/// page can send them with each edit.
const MOST_REMEMBERED_SHOTS: usize = 7_000;
/// The rules of a position take as much room as so many shots.
const SHOTS_FOR_RULES: usize = 20;

/// All that a front end can do to a position.
#[derive(Clone)]
pub(crate) enum Edit {
    Add(Volley<GivenAnswer>),
    Correct(Volley<GivenAnswer>),
    Move { from: Cell, to: Cell },
    Erase(Vec<Cell>),

    Reorder { cell: Cell, place: usize },
    Aim(Cell),
    Shots(usize),
    Rules(Rules),
    ReadAs(Sinkings),
    Replace(Position),
    Undo,
    Redo,
}

#[derive(Clone)]
pub(crate) struct Notebook {
    pub position: Position,
    /// The position before each change, the latest last.
    pub earlier: Vec<Position>,
    /// The positions that were undone, the next to be redone last.
    pub later: Vec<Position>,
}

impl Notebook {
    pub fn new(position: Position) -> Notebook {
        Notebook {
            position,
            earlier: Vec::new(),
            later: Vec::new(),
        }
    }

    /// The notebook after `edits`, which one undo takes back together.
    pub fn edited(mut self, edits: impl IntoIterator<Item = Edit>) -> Result<Notebook, EditError> {
        let mut draft = self.position.clone();
        for edit in edits {
            match edit {
                Edit::Add(volley) => draft.add(volley)?,
                Edit::Correct(volley) => draft.correct(volley)?,
                Edit::Move { from, to } => draft.move_shot(from, to)?,
                Edit::Erase(cells) => draft.erase(&cells)?,
                Edit::Reorder { cell, place } => draft.reorder(cell, place)?,
                Edit::Aim(cell) => draft.aim(cell)?,
                Edit::Shots(shots) => draft.pending.shots = Some(shots),
                Edit::Rules(rules) if rules == draft.rules => {}
                Edit::Rules(rules) => draft = draft.under(rules),
                Edit::ReadAs(sinkings) => draft.sinkings = Some(sinkings),
                Edit::Replace(position) => draft = position,
                Edit::Undo => draft = self.keep(draft).undo()?,
                Edit::Redo => draft = self.keep(draft).redo()?,
            }
        }
        self.keep(draft);
        Ok(self)
    }

    fn keep(&mut self, mut changed: Position) -> &mut Notebook {
        changed.tidy();
        if changed != self.position {
            push_bounded(&mut self.earlier, replace(&mut self.position, changed));
            self.later.clear();
        }
        self
    }

    /// Goes back one change. Where the last change is not known, as in a game that was resumed, the
    /// last volley is taken away.
    fn undo(&mut self) -> Result<Position, EditError> {
        let without_last = || {
            let mut shorter = self.position.clone();
            shorter.pending = Pending::default();
            let is_shorter = shorter.volleys.pop().is_some() || shorter.picture.take().is_some();
            is_shorter.then_some(shorter)
        };
        let before = self
            .earlier
            .pop()
            .or_else(without_last)
            .ok_or(EditError::NothingToUndo)?;
        push_bounded(&mut self.later, replace(&mut self.position, before));
        Ok(self.position.clone())
    }

    fn redo(&mut self) -> Result<Position, EditError> {
        let after = self.later.pop().ok_or(EditError::NothingToRedo)?;
        push_bounded(&mut self.earlier, replace(&mut self.position, after));
        Ok(self.position.clone())
    }
}

fn push_bounded(positions: &mut Vec<Position>, latest: Position) {
    let size = |position: &Position| {
        let shots = position.volleys.iter().map(|volley| volley.cells.len());
        SHOTS_FOR_RULES + shots.sum::<usize>() + position.pending.aimed.len()
    };
    positions.push(latest);
    let mut shots: usize = positions.iter().map(size).sum();
    while shots > MOST_REMEMBERED_SHOTS {
        shots -= size(&positions.remove(0));
    }
}
