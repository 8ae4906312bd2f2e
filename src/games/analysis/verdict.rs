//! Whether any fleet fits a position, and if none does, why not.

use super::assistant::Assistant;
use super::chart::Chart;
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
    Possible {
        seen: Box<Observations>,
        chart: Box<Chart>,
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
        for (index, meaning) in ordered.iter().enumerate() {
            let entered = assistant.enter(&meaning.notes);
            if fits(&entered) {
                let finding = self.finding(entered, false, strictness, assistant)?;
                let mut later = ordered[index + 1..].iter();
                let other = later.find(|other| fits(&assistant.enter(&other.notes)));
                return Ok((
                    finding,
                    other.map(|other| OtherReading::new(meaning, other)),
                ));
            }
        }
        if strictness == Strictness::Marks {
            let reordered = self.in_any_order().meanings();
            for meaning in reordered.iter().filter(|new| !ordered.contains(new)) {
                let entered = assistant.enter(&meaning.notes);
                if fits(&entered) {
                    return Ok((self.finding(entered, true, strictness, assistant)?, None));
                }
            }
        }
        // The engine explains only its last refusal.
        let entered = assistant.enter(&ordered[0].notes);
        Ok((self.finding(entered, false, strictness, assistant)?, None))
    }

    /// Of the meaning that the assistant has just `entered`.
    fn finding(
        &self,
        entered: Result<Observations, ServiceError>,
        is_reordered: bool,
        strictness: Strictness,
        assistant: &mut Assistant,
    ) -> Result<Finding, ServiceError> {
        let refusal = match entered {
            Ok(seen) => {
                return Ok(Finding::Possible {
                    seen: seen.into(),
                    chart: assistant.chart_of_position()?.into(),
                    is_reordered,
                });
            }
            Err(refusal) => refusal,
        };
        let why = assistant.why()?.ok_or(refusal)?;
        let mut would_fit = |position: Position| {
            let meanings = position.meanings_under(strictness);
            why.reason != Reason::Ambiguous
                && meanings
                    .iter()
                    .any(|meaning| fits(&assistant.enter(&meaning.notes)))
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
fn fits(entered: &Result<Observations, ServiceError>) -> bool {
    let refusal = entered.as_ref().err();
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
