//! Whether any fleet fits some marks, and under which reading.

use super::analyst::Analyst;
use super::marking::Meaning;
use super::position::{Position, Sinkings};
use crate::engine::player::{Error, ErrorCode, Explanation};
use crate::engine::rules::{Bitboard, Observations};

/// How the marks of a position are taken.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Strictness {
    /// Each mark is the answer to a shot, in the order given.
    Results,
    /// The marks are taken as a person may have meant them, and if need be in another order.
    Marks,
}

pub(crate) enum Finding {
    Possible {
        seen: Box<Observations>,
        /// Whether the order of the marks had to be given up.
        is_reordered: bool,
    },
    Refused(Explanation),
}

/// Another reading of some sunk marks, which would fit too.
pub(crate) struct OtherReading {
    pub sinkings: Sinkings,
    pub cells: Bitboard,
}

impl Position {
    pub fn examine(
        &self,
        strictness: Strictness,
        analyst: &mut Analyst,
    ) -> Result<(Finding, Option<OtherReading>), Error> {
        let mut meanings = self.meanings_under(strictness, self);
        let in_order = meanings.len();
        if strictness == Strictness::Marks {
            let mut reordered = self.meanings(&self.with_sinkings_last());
            reordered.retain(|meaning| !meanings.contains(meaning));
            meanings.extend(reordered);
        }

        // Unless a later meaning fits, what is wrong with the likeliest meaning is reported.
        let mut entered = analyst.enter(&meanings[0].position);
        let mut taken = 0;
        for (index, meaning) in meanings.iter().enumerate().skip(1) {
            if fits(&entered) {
                break;
            }
            let outcome = analyst.enter(&meaning.position);
            if fits(&outcome) {
                entered = outcome;
                taken = index;
            }
        }

        let mut later = meanings[..in_order]
            .iter()
            .skip(taken + 1)
            .filter(|_| fits(&entered));
        let other = later.find(|other| fits(&analyst.enter(&other.position)));
        let other = other.map(|other| OtherReading::new(&meanings[taken], other));
        let finding = match entered {
            Ok(seen) => Finding::Possible {
                seen: seen.into(),
                is_reordered: taken >= in_order,
            },
            Err(refusal) => Finding::Refused(refusal.explain().ok_or(refusal)?),
        };
        Ok((finding, other))
    }

    /// Whether a fleet fits under some reading.
    pub(super) fn can_fit(&self, strictness: Strictness, analyst: &mut Analyst) -> bool {
        let mut meanings = self.meanings_under(strictness, self);
        if strictness == Strictness::Marks {
            meanings.extend(self.meanings(&self.with_sinkings_last()));
        }
        meanings
            .iter()
            .any(|meaning| fits(&analyst.enter(&meaning.position)))
    }

    fn meanings_under(&self, strictness: Strictness, ordered: &Position) -> Vec<Meaning> {
        match strictness {
            Strictness::Results => vec![Meaning {
                position: ordered.clone(),
                wrecks: Bitboard::EMPTY,
            }],
            Strictness::Marks => self.meanings(ordered),
        }
    }
}

/// Whether a fleet fits the position that was `entered`. An answer that only says too little fits:
/// the person is asked, rather than something else assumed.
fn fits(entered: &Result<Observations, Error>) -> bool {
    let refusal = entered.as_ref().err();
    refusal.is_none_or(|refusal| refusal.code() == ErrorCode::Syntax)
}

impl OtherReading {
    fn new(taken: &Meaning, other: &Meaning) -> OtherReading {
        let further_wrecks = other.wrecks - taken.wrecks;
        if further_wrecks.is_empty() {
            OtherReading {
                sinkings: Sinkings::Shots,
                cells: taken.wrecks - other.wrecks,
            }
        } else {
            OtherReading {
                sinkings: Sinkings::Wrecks,
                cells: further_wrecks,
            }
        }
    }
}
