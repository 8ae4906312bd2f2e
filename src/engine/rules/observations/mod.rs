//! What a shooter has been told, in the order in which it was told.

mod fitting;
mod identity;
mod totals;

use super::answer::{Answer, Shot};
use super::bitboard::Bitboard;
use super::cell::Cell;
use super::class::Class;
use super::keywords::Touch;
use super::picture::{Picture, Symbol};
use super::ruleset::{MAX_SHIPS, Rules};
use super::shape::Shape;
use super::ship::Ship;
use super::shot_error::ShotError;
use super::volley::{ShotList, Volley};
use crate::engine::rules::shot_error::{check_target, check_volley};

pub(crate) use identity::KnownShip;
pub(crate) use totals::Contribution;

/// No ship has this number, so a placement that is given it fits no answer that names a ship.
pub(crate) const UNNAMED: u8 = 0;

/// All that a shooter knows. It has no room for the opponent's fleet, so no shooter can cheat.
#[derive(Clone, Debug)]
pub(crate) struct Observations {
    rules: Rules,
    /// The board before the first of the shots.
    picture: Option<Picture>,
    shots: ShotList,
    /// For each cell in reading order, the index of the shot that fell there.
    shot_at: Vec<Option<u16>>,
    fired_at: Bitboard,
    hits: Bitboard,
    /// The cells of the volleys whose totals do not say what each cell found.
    in_doubt: Bitboard,
    /// How many of the shots in doubt struck a ship.
    hits_in_doubt: usize,
    /// For each class, how many of its ships were said to have sunk.
    sunk_by_class: [u8; MAX_SHIPS],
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
            sunk_by_class: [0; _],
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
                let rules = Box::new(rules);
                return Err(ShotError::PictureSize { size, rules });
            }
            seen.fired_at = picture.cells_with(|symbol| symbol != Symbol::Unshot) & rules.water();
            seen.hits = picture.cells_with(Symbol::is_hit);
            if let Some(land) = (seen.hits - rules.water()).first() {
                return Err(ShotError::Land(land));
            }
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

    /// The shots in order. The answer beside a cell that is [`in_doubt`](Observations::in_doubt)
    /// need not be that cell's own.
    pub fn shots(&self) -> &[Shot] {
        self.shots.shots()
    }

    pub fn shot_list(&self) -> &ShotList {
        &self.shots
    }

    /// The number of entries: one for the picture, if there is one, and one for each shot.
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
        self.rules.water() - self.fired_at
    }

    pub fn fired_at(&self) -> Bitboard {
        self.fired_at
    }

    /// What the whole `layout` would tell of a volley at `cells` now.
    pub fn answers_to(&self, cells: Vec<Cell>, layout: &[Ship]) -> Volley {
        let mut fired_at = self.fired_at;
        let answer = |&cell| {
            fired_at.insert(cell);
            Answer::of_layout(&self.rules, layout, cell, &fired_at)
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

    /// The hits that were said to be on a sunk ship, and the hits that the touch rule shows to be
    /// on the same ships.
    pub fn surely_sunk(&self) -> Bitboard {
        match self.rules.touch() {
            Touch::Any => self.told_sunk(),
            // Where ships share no side, hits that share a side are on one ship.
            Touch::Corners | Touch::None => self.with_joined_hits(self.told_sunk()),
        }
    }

    /// The unshot cells that the touch rule closes around the hits that are surely sunk.
    pub fn ruled_out(&self) -> Bitboard {
        match self.rules.touch() {
            Touch::Any => Bitboard::EMPTY,
            touch => self.surely_sunk().grown(touch) & self.unshot(),
        }
    }

    /// The classes that are not known to have sunk whole, longest first.
    pub fn afloat_classes(&self) -> impl DoubleEndedIterator<Item = Class> + '_ {
        self.rules
            .classes()
            .filter(|&class| self.most_afloat_of(class) > 0)
    }

    /// The classes that a shot may still strike. A ship with a head leaves its body when it sinks.
    pub fn classes_to_strike(&self) -> impl Iterator<Item = Class> + '_ {
        let has_decks =
            |class: &Class| self.most_afloat_of(*class) > 0 || class.shape.head().is_some();
        self.rules.classes().filter(has_decks)
    }

    fn most_afloat_of(&self, class: Class) -> usize {
        class.count - usize::from(self.sunk_by_class[class.index])
    }

    /// The most ships that can still be afloat.
    pub fn most_afloat(&self) -> usize {
        let sinkings = self.shots().iter().filter(|shot| shot.answer.sank());
        let sunk = sinkings.count() + self.fewest_wrecks_in_picture();
        self.rules.fleet().len().saturating_sub(sunk)
    }

    fn fewest_wrecks_in_picture(&self) -> usize {
        let Some(picture) = &self.picture else {
            return 0;
        };
        let mut cells = picture.cells_with(|symbol| symbol == Symbol::Sunk).count();
        let mut sizes: Vec<usize> = self.rules.shapes().map(Shape::hits_to_sink).collect();
        sizes.sort();
        let mut wrecks = 0;
        while cells > 0
            && let Some(largest) = sizes.pop()
        {
            cells = cells.saturating_sub(largest);
            wrecks += 1;
        }
        wrecks
    }

    pub fn is_over(&self) -> bool {
        self.decks_left() == 0 || self.rules.has_heads() && self.most_afloat() == 0
    }

    /// The fewest hits that can end the game. Without heads, that is every deck that is left.
    pub fn fewest_hits_left(&self) -> usize {
        if !self.rules.has_heads() || self.decks_left() == 0 {
            return self.decks_left();
        }
        let bodies = self.rules.decks() - self.rules.hits_to_win();
        self.decks_left()
            .saturating_sub(bodies)
            .max(self.most_afloat())
    }

    /// The shots so far beyond those that any game needs. Without heads, they are the misses.
    pub fn spare_shots(&self) -> usize {
        self.fired_at.count() + self.fewest_hits_left() - self.rules.hits_to_win()
    }

    pub fn decks_left(&self) -> usize {
        self.rules.decks().saturating_sub(self.hit_count())
    }
}

impl Observations {
    pub fn check_target(&self, cell: Cell) -> Result<(), ShotError> {
        check_target(cell, &self.rules, &self.fired_at, self.is_over())
    }

    pub fn check_volley(&self, cells: &[Cell]) -> Result<(), ShotError> {
        check_volley(cells, &self.rules, &self.fired_at, self.is_over())
    }

    /// Adds a result. Whether a whole fleet still fits is the solver's question.
    pub fn record(&mut self, shot: Shot) -> Result<(), ShotError> {
        self.add(shot, false)
    }

    /// As [`record`](Observations::record), for a volley as it was told. Adds all of the volley or
    /// none of it.
    pub fn add_volley(&mut self, volley: &Volley) -> Result<(), ShotError> {
        self.check_volley(&volley.cells)?;
        let leaves_doubt = volley.leaves_doubt(&self.rules);
        for (index, shot) in volley.shots().enumerate() {
            let outcome = if leaves_doubt {
                self.add_in_doubt(shot, index > 0, volley)
            } else {
                self.add(shot, index > 0)
            };
            if outcome.is_err() && index > 0 {
                self.undo_volley();
            }
            outcome?;
        }
        Ok(())
    }

    /// As [`record`](Observations::record), for a shot that may belong to the last volley.
    pub fn add(&mut self, shot: Shot, joins_volley: bool) -> Result<(), ShotError> {
        let is_too_late = self.is_over() && !joins_volley;
        check_target(shot.cell, &self.rules, &self.fired_at, is_too_late)?;
        self.check_ship_is_afloat(shot)?;
        self.push(shot, joins_volley);
        if shot.answer.struck() {
            self.hits.insert(shot.cell);
        }
        if let Some(length) = shot.answer.sunk_length() {
            let number = shot.answer.ship_number().unwrap_or(UNNAMED);
            if !self
                .rules
                .ships_through(shot.cell, length)
                .any(|ship| self.fits(ship, number))
            {
                self.undo();
                let is_straight = self
                    .class_told_by(shot.answer)
                    .is_some_and(|class| class.shape.is_straight());
                return Err(ShotError::TooFewHits { shot, is_straight });
            }
        }
        Ok(())
    }

    fn add_in_doubt(
        &mut self,
        shot: Shot,
        joins_volley: bool,
        volley: &Volley,
    ) -> Result<(), ShotError> {
        let answer = shot.answer;
        match self.check_ship_is_afloat(shot) {
            Ok(()) if self.has_cells_for(answer, &volley.cells) => {}
            Err(error @ ShotError::NotGiven { .. }) => return Err(error),
            _ => {
                let volley = volley.clone();
                return Err(ShotError::NoShipFor { answer, volley });
            }
        }
        self.push(shot, joins_volley);
        self.in_doubt.insert(shot.cell);
        self.hits_in_doubt += usize::from(answer.struck());
        Ok(())
    }

    fn push(&mut self, shot: Shot, joins_volley: bool) {
        self.shot_at[self.rules.index(shot.cell)] = Some(self.shots().len() as u16);
        self.shots.push(shot, joins_volley);
        self.fired_at.insert(shot.cell);
        if let Some(class) = self.class_sunk_by(shot.answer) {
            self.sunk_by_class[class.index] += 1;
        }
    }

    fn class_sunk_by(&self, answer: Answer) -> Option<Class> {
        answer.sank().then(|| self.class_told_by(answer))?
    }

    /// The ships that were not said to have sunk. Where a length fits several shapes, it stands for
    /// the first of them.
    fn told_afloat(&self) -> Vec<Shape> {
        let of_class = |class: Class| vec![class.shape; self.most_afloat_of(class)];
        let mut afloat: Vec<Shape> = self.rules.classes().flat_map(of_class).collect();
        for shot in self
            .shots()
            .iter()
            .filter(|shot| self.class_told_by(shot.answer).is_none())
        {
            let has_the_length = |shape: &Shape| Some(shape.length()) == shot.answer.sunk_length();
            if let Some(index) = afloat.iter().position(has_the_length) {
                afloat.remove(index);
            }
        }
        afloat
    }

    /// Whether the rules give such an answer, and a ship is left that it could be about.
    fn check_ship_is_afloat(&self, shot: Shot) -> Result<(), ShotError> {
        let answer = shot.answer;
        let tell = self.rules.tell();
        if !answer.is_given_under(tell) {
            return Err(ShotError::NotGiven { answer, tell });
        }
        if let Some(number) = answer.ship_number() {
            let length = self.rules.length_of_ship(number);
            let sank_it =
                |shot: &Shot| shot.answer.sank() && shot.answer.ship_number() == Some(number);
            let has_other_length = answer.sank() && answer.sunk_length() != length;
            let has_a_head = self
                .class_told_by(answer)
                .is_some_and(|class| class.shape.head().is_some());
            let may_follow_its_sinking = has_a_head && !answer.sank();
            let is_too_late = !may_follow_its_sinking && self.shots().iter().any(sank_it);
            if length.is_none() || has_other_length || is_too_late {
                return Err(ShotError::NoSuchShipAfloat(shot));
            }
        }
        let Some(length) = answer.sunk_length() else {
            return Ok(());
        };
        let is_afloat = match self.class_told_by(answer) {
            Some(class) => self.most_afloat_of(class) > 0,
            None => {
                answer.wreck().is_none()
                    && self
                        .told_afloat()
                        .iter()
                        .any(|shape| shape.length() == length)
            }
        };
        if !is_afloat {
            let afloat = self.told_afloat();
            return Err(ShotError::NotAfloat { shot, afloat });
        }
        Ok(())
    }

    /// Takes back the last volley, or if there is none, the picture.
    pub fn undo_volley(&mut self) {
        for _ in 0..self.shots.size_of_last_volley().max(1) {
            self.undo();
        }
    }

    /// Takes back the last shot, or if there is none, the picture.
    pub fn undo(&mut self) {
        let Some(shot) = self.shots.pop() else {
            *self = Observations::new(self.rules);
            return;
        };
        self.shot_at[self.rules.index(shot.cell)] = None;
        self.fired_at.remove(shot.cell);
        self.hits.remove(shot.cell);
        if self.in_doubt.contains(shot.cell) {
            self.in_doubt.remove(shot.cell);
            self.hits_in_doubt -= usize::from(shot.answer.struck());
        }
        if let Some(class) = self.class_sunk_by(shot.answer) {
            self.sunk_by_class[class.index] -= 1;
        }
    }
}

impl Observations {
    /// `cells` with all the hits that are joined to them, side by side.
    pub fn with_joined_hits(&self, cells: Bitboard) -> Bitboard {
        cells.with_joined(self.hits)
    }

    /// `cells` with all the hits that a sinking among them may need. The decks of a shape need not
    /// be joined.
    fn with_patches(&self, cells: Bitboard) -> Bitboard {
        let is_joined = |class: Class| {
            let body = Ship::at(Cell::at(0, 0), class.shape).body();
            Bitboard::from_iter(body.first()).with_joined(body) == body
        };
        if cells.is_empty() || self.rules.classes().all(is_joined) {
            self.with_joined_hits(cells)
        } else {
            cells | self.hits
        }
    }

    /// Sets of cells that can each be forgotten without ruling out any layout: a miss, or a patch
    /// of hits. A part of a patch cannot, as a ship that sank there needs all of its hits.
    pub fn forgettable_parts(&self) -> Vec<Bitboard> {
        // A cell in doubt may be one of the hits of a patch.
        let beside_doubt = self.with_patches(self.in_doubt);
        let mut left = self.fired_at - beside_doubt;
        let mut parts = Vec::new();
        while let Some(cell) = left.first() {
            let mut part = Bitboard::from_iter([cell]);
            if self.hits.contains(cell) {
                part = self.with_patches(part);
            }
            left = left - part;
            parts.push(part);
        }
        parts
    }

    /// These observations, as if the `forgotten` cells had not been shot at.
    pub fn without(&self, forgotten: Bitboard) -> Result<Observations, ShotError> {
        let blank_out = |picture: &Picture| {
            Picture::from_fn(&self.rules, |cell| match forgotten.contains(cell) {
                true => Symbol::Unshot,
                false => picture.at(cell),
            })
        };
        let mut shots = ShotList::default();
        for volley in self.shots.volleys() {
            let is_kept = |shot: &Shot| !forgotten.contains(shot.cell);
            let kept: Vec<Shot> = volley.shots().filter(is_kept).collect();
            if !kept.is_empty() {
                shots.push_volley(&Volley::of(&kept));
            }
        }
        let picture = self.picture.as_ref().map(blank_out);
        Observations::from_parts(self.rules, picture.as_ref(), &shots)
    }
}
