//! Whether any fleet fits a position, and if none does, why not.

use super::assistant::Assistant;
use super::marking::Meaning;
use super::position::{Position, Sinkings};
use crate::engine::player::{ErrorCode, Explanation, Reason};
use crate::engine::rules::{Bitboard, Observations, Touch};
use crate::games::engines::ServiceError;

/// How the marks of a position are taken.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Strictness {
    /// Each is the answer to a shot, in that order.
    Results,
    /// As a person may have meant them, and if need be in another order.
    Marks,
}

pub(crate) enum Finding {
    /// The assistant is left at that position.
    Possible {
        seen: Box<Observations>,
        /// Whether the order of the marks had to be given up.
        is_reordered: bool,
    },
    Refused {
        why: Explanation,
        fits_another_order: bool,
        /// Whether it would be possible if ships could touch.
        breaks_touch_rule: bool,
    },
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
        assistant: &mut Assistant,
    ) -> Result<(Finding, Option<OtherReading>), ServiceError> {
        let ordered = self.meanings_under(strictness);
        let mut fitting = ordered
            .iter()
            .filter(|meaning| could_fit(meaning, assistant));
        if let Some(taken) = fitting.next() {
            let alternative = fitting.next().map(|other| OtherReading::new(taken, other));
            return Ok((
                self.finding(taken, false, strictness, assistant)?,
                alternative,
            ));
        }
        if strictness == Strictness::Marks {
            let mut reordered = self.in_any_order().meanings().into_iter();
            let is_new_fit =
                |meaning: &Meaning| !ordered.contains(meaning) && could_fit(meaning, assistant);
            if let Some(taken) = reordered.find(is_new_fit) {
                return Ok((self.finding(&taken, true, strictness, assistant)?, None));
            }
        }
        Ok((
            self.finding(&ordered[0], false, strictness, assistant)?,
            None,
        ))
    }

    fn finding(
        &self,
        meaning: &Meaning,
        is_reordered: bool,
        strictness: Strictness,
        assistant: &mut Assistant,
    ) -> Result<Finding, ServiceError> {
        let refusal = match assistant.enter(&meaning.notes) {
            Ok(seen) => {
                let seen = seen.into();
                return Ok(Finding::Possible { seen, is_reordered });
            }
            Err(refusal) => refusal,
        };
        let why = assistant.why()?.ok_or(refusal)?;
        let mut would_fit = |position: Position| {
            let meanings = position.meanings_under(strictness);
            why.reason != Reason::Ambiguous
                && meanings.iter().any(|meaning| could_fit(meaning, assistant))
        };
        let touching = Position {
            rules: self.rules.with_touch(Touch::Any),
            ..self.in_any_order()
        };
        Ok(Finding::Refused {
            fits_another_order: strictness == Strictness::Results && would_fit(self.in_any_order()),
            breaks_touch_rule: self.rules != touching.rules && would_fit(touching),
            why,
        })
    }

    fn meanings_under(&self, strictness: Strictness) -> Vec<Meaning> {
        match strictness {
            Strictness::Results => vec![self.as_results()],
            Strictness::Marks => self.meanings(),
        }
    }
}

/// An answer that only says too little fits: the person is asked, rather than something else assumed.
fn could_fit(meaning: &Meaning, assistant: &mut Assistant) -> bool {
    let refusal = assistant.enter(&meaning.notes).err();
    refusal.is_none_or(|refusal| refusal.is_refusal(ErrorCode::Syntax))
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
