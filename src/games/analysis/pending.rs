//! What a person has begun and not finished. It is a part of the position, so that undo takes it back.

use crate::engine::player::AnswerWord;
use crate::engine::rules::Cell;
use crate::engine::text::Named;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Pending {
    /// In the order of the shots.
    pub gaps: Vec<Gap>,
    /// The cells of a volley that has no answers yet.
    pub aimed: Vec<Cell>,
    /// How many shots the person has said that their volleys have.
    pub shots: Option<usize>,
}

/// The place in the order of a mark that was erased. It is held for the mark that corrects it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Gap {
    /// How many volleys come before it.
    pub place: usize,
    word: AnswerWord,
}

impl Pending {
    /// The volley at `place`, whose first answer had that `word`, is gone.
    pub(super) fn open_gap(&mut self, place: usize, word: AnswerWord) {
        let before = self.gaps.partition_point(|gap| gap.place <= place);
        self.gaps[before..]
            .iter_mut()
            .for_each(|gap| gap.place -= 1);
        self.gaps.insert(before, Gap { place, word });
    }

    /// The place for a new volley: that of the first gap which had the same `word`, or else of the first.
    pub(super) fn fill_gap(&mut self, word: AnswerWord) -> Option<usize> {
        let alike = self.gaps.iter().position(|gap| gap.word == word);
        let index = alike.or((!self.gaps.is_empty()).then_some(0))?;
        let filled = self.gaps.remove(index);
        self.gaps[index..].iter_mut().for_each(|gap| gap.place += 1);
        Some(filled.place)
    }

    /// Empty if nothing is pending.
    pub(super) fn text(&self) -> String {
        let gaps = self
            .gaps
            .iter()
            .map(|gap| format!("gap {} {}", gap.place, gap.word));
        let aimed = self.aimed.iter().map(|cell| format!("aim {cell}"));
        let shots = self.shots.map(|shots| format!("size {shots}"));
        Vec::from_iter(gaps.chain(aimed).chain(shots)).join(", ")
    }

    /// For a position of so many `volleys`.
    pub(super) fn read(text: &str, volleys: usize) -> Option<Pending> {
        let mut pending = Pending::default();
        for item in text.split_terminator(',') {
            match item.split_whitespace().collect::<Vec<_>>()[..] {
                ["gap", place, word] => pending.gaps.push(Gap {
                    place: place.parse().ok().filter(|&place| place <= volleys)?,
                    word: AnswerWord::from_name(word)?,
                }),
                ["aim", row, col] => pending
                    .aimed
                    .push(Cell::new(row.parse().ok()?, col.parse().ok()?)?),
                ["size", shots] => pending.shots = Some(shots.parse().ok()?),
                _ => return None,
            }
        }
        pending
            .gaps
            .is_sorted_by_key(|gap| gap.place)
            .then_some(pending)
    }
}
