//! What a shooter has been told, in the order in which it was told.

mod fitting;
mod forgetting;
mod identity;
mod recording;
mod totals;

pub(crate) use identity::KnownShip;
pub(crate) use totals::Contribution;

use super::answer::Answer;
use super::bitboard::Bitboard;
use super::cell::{Cell, MAX_SIDE};
use super::picture::{Picture, Symbol};
use super::ruleset::Rules;
use super::ship::Ship;
use super::shot::Shot;
use super::shot_error::ShotError;
use super::touch::Touch;
use super::volley::{ShotList, Volley};

/// No ship has this number, so a placement that is given it fits no answer that names a ship.
pub(crate) const UNNAMED: u8 = 0;

/// All that a shooter knows. It has no room for the opponent's fleet, so no shooter can cheat.
#[derive(Clone, Debug)]
pub(crate) struct Observations {
    rules: Rules,
    /// The board before the first of the shots.
    picture: Option<Picture>,
    shots: ShotList,
    /// By cell, in reading order: which of the shots fell there.
    shot_at: Vec<Option<u16>>,
    fired_at: Bitboard,
    hits: Bitboard,
    /// The cells of the volleys whose totals do not say what each cell found.
    in_doubt: Bitboard,
    /// How many of those struck a ship.
    hits_in_doubt: usize,
    /// Of the sinkings whose length was told.
    sunk_by_length: [u8; MAX_SIDE + 1],
}

impl Observations {
    pub fn new(rules: Rules) -> Observations {
        Observations {
            rules,
            picture: None,
            shots: ShotList::default(),
            shot_at: vec![None; rules.area()],
            fired_at: Bitboard::EMPTY,
            hits: Bitboard::EMPTY,
            in_doubt: Bitboard::EMPTY,
            hits_in_doubt: 0,
            sunk_by_length: [0; _],
        }
    }

    /// The board of the `picture`, if there is one, and then the `shots`.
    pub fn from_parts(
        rules: Rules,
        picture: Option<&Picture>,
        shots: &ShotList,
    ) -> Result<Observations, ShotError> {
        let mut seen = Observations::new(rules);
        if let Some(picture) = picture {
            let size = picture.size();
            if size != [rules.rows(), rules.cols()] {
                return Err(ShotError::PictureSize { size, rules });
            }
            seen.fired_at = picture.cells_with(|symbol| symbol != Symbol::Unshot);
            seen.hits = picture.cells_with(Symbol::is_hit);
            seen.picture = Some(picture.clone());
        }
        for volley in shots.volleys() {
            seen.add_volley(&volley)?;
        }
        Ok(seen)
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn picture(&self) -> Option<&Picture> {
        self.picture.as_ref()
    }

    /// The answer beside a cell that is [`in_doubt`](Observations::in_doubt) need not be its own.
    pub fn shots(&self) -> &[Shot] {
        self.shots.shots()
    }

    pub fn shot_list(&self) -> &ShotList {
        &self.shots
    }

    /// The picture, if there is one, and the shots.
    pub fn entries(&self) -> usize {
        usize::from(self.picture.is_some()) + self.shots().len()
    }

    /// Every cell that is said to have struck a ship, sinkings included.
    pub fn hits(&self) -> Bitboard {
        self.hits
    }

    /// The cells that were shot at, but whose own answers were not told.
    pub fn in_doubt(&self) -> Bitboard {
        self.in_doubt
    }

    fn is_in_doubt(&self, index: usize) -> bool {
        self.in_doubt.contains(self.shots()[index].cell)
    }

    /// How many shots have struck, wherever they fell.
    pub fn hit_count(&self) -> usize {
        self.hits.count() + self.hits_in_doubt
    }

    pub fn unshot(&self) -> Bitboard {
        self.rules.board() - self.fired_at
    }

    /// What the whole `layout` would tell of a volley at `cells` now.
    pub fn answers_to(&self, cells: Vec<Cell>, layout: &[Ship]) -> Volley {
        let mut fired_at = self.fired_at;
        let answer = |&cell| {
            fired_at.insert(cell);
            Answer::of_layout(self.rules.tell(), layout, cell, &fired_at)
        };
        let answers = cells.iter().map(answer).collect();
        Volley::as_told(&self.rules, cells, answers)
    }

    /// The hits that were themselves said to be on a sunk ship.
    pub fn told_sunk(&self) -> Bitboard {
        let sinkings = self.shots().iter().filter(|shot| shot.answer.sank());
        let cells = sinkings.map(|shot| shot.cell).collect::<Bitboard>() - self.in_doubt;
        match &self.picture {
            Some(picture) => cells | picture.cells_with(|symbol| symbol == Symbol::Sunk),
            None => cells,
        }
    }

    /// Those, and the hits that the touch rule shows to be on the same ships.
    pub fn surely_sunk(&self) -> Bitboard {
        match self.rules.touch() {
            Touch::Any => self.told_sunk(),
            // Where ships share no side, hits that do are of one ship.
            Touch::Corners | Touch::None => self.with_joined_hits(self.told_sunk()),
        }
    }

    /// The unshot cells that the touch rule closes around those.
    pub fn ruled_out(&self) -> Bitboard {
        match self.rules.touch() {
            Touch::Any => Bitboard::EMPTY,
            touch => self.surely_sunk().grown(touch) & self.unshot(),
        }
    }

    /// Each length with the number of its ships that were not said to have sunk, longest first.
    pub fn afloat_classes(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.rules.classes().filter_map(|(length, count)| {
            let afloat = count - usize::from(self.sunk_by_length[length]);
            (afloat > 0).then_some((length, afloat))
        })
    }

    /// No more ships than this are afloat.
    pub fn most_afloat(&self) -> usize {
        let sinkings = self.shots().iter().filter(|shot| shot.answer.sank());
        self.rules.fleet().len().saturating_sub(sinkings.count())
    }

    pub fn is_over(&self) -> bool {
        self.decks_left() == 0
    }

    pub fn decks_left(&self) -> usize {
        self.rules.decks().saturating_sub(self.hit_count())
    }
}
