use super::{Answer, Cell, Fleet, Rules, ShotError, Waters};

/// One of the two players: 0 or 1.
pub(crate) type Side = usize;

/// Two fleets, and whose turn it is.
#[derive(Clone, Debug)]
pub(crate) struct Game {
    waters: [Waters; 2],
    turn: Side,
}

impl Game {
    pub fn new(fleets: [Fleet; 2], first: Side) -> Game {
        Game {
            waters: fleets.map(Waters::new),
            turn: first,
        }
    }

    pub fn rules(&self) -> &Rules {
        self.waters[0].fleet().rules()
    }

    pub fn turn(&self) -> Side {
        self.turn
    }

    /// The fleet of `side`, with the shots that it has taken.
    pub fn waters(&self, side: Side) -> &Waters {
        &self.waters[side]
    }

    pub fn winner(&self) -> Option<Side> {
        (0..2).find(|&side| self.waters[1 - side].is_defeated())
    }

    /// The shot of the player whose turn it is.
    pub fn fire(&mut self, cell: Cell) -> Result<Answer, ShotError> {
        if self.winner().is_some() {
            return Err(ShotError::GameOver);
        }
        let answer = self.waters[1 - self.turn].fire(cell)?;
        if !(answer.struck() && self.rules().again()) {
            self.pass();
        }
        Ok(answer)
    }

    /// Ends the turn without a shot.
    pub fn pass(&mut self) {
        self.turn = 1 - self.turn;
    }
}
