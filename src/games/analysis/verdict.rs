//! Whether any fleet fits a position, and if none does, why not.

use super::assistant::Assistant;
use super::position::Position;
use crate::engine::player::{ErrorCode, Explanation, Reason};
use crate::engine::rules::{Observations, Touch};
use crate::games::advice::Notes;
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

impl Position {
    pub fn examine(
        &self,
        strictness: Strictness,
        assistant: &mut Assistant,
    ) -> Result<Finding, ServiceError> {
        let meanings = self.meanings_to_try(strictness);
        let mut at_fault = &meanings[0].0;
        for (notes, is_reordered) in &meanings {
            match assistant.enter(notes) {
                Ok(seen) => {
                    return Ok(Finding::Possible {
                        seen: seen.into(),
                        is_reordered: *is_reordered,
                    });
                }
                // An answer says too little. The person is asked, rather than something else assumed.
                Err(error) if error.is_refusal(ErrorCode::Syntax) => {
                    at_fault = notes;
                    break;
                }
                Err(_) => {}
            }
        }

        // The engine explains only its last refusal.
        let refusal = assistant.enter(at_fault).err();
        let Some(why) = assistant.why()? else {
            return Err(refusal.unwrap_or(ServiceError::NoAnalysis));
        };
        let mut would_fit = |position: Position| {
            why.reason != Reason::Ambiguous && position.could_fit(strictness, assistant)
        };
        let touching = Position {
            rules: self.rules.with_touch(Touch::Any),
            ..self.clone()
        };
        Ok(Finding::Refused {
            fits_another_order: strictness == Strictness::Results && would_fit(self.in_any_order()),
            breaks_touch_rule: self.rules != touching.rules && would_fit(touching),
            why,
        })
    }

    /// Each with whether it gives up the order.
    fn meanings_to_try(&self, strictness: Strictness) -> Vec<(Notes, bool)> {
        if strictness == Strictness::Results {
            return vec![(self.as_results(), false)];
        }
        let ordered = self.meanings();
        let mut reordered = self.in_any_order().meanings();
        reordered.retain(|notes| !ordered.contains(notes));
        let ordered = ordered.into_iter().map(|notes| (notes, false));
        let reordered = reordered.into_iter().map(|notes| (notes, true));
        ordered.chain(reordered).collect()
    }

    fn could_fit(&self, strictness: Strictness, assistant: &mut Assistant) -> bool {
        let meanings = self.meanings_to_try(strictness);
        meanings.iter().any(|(notes, _)| {
            let refusal = assistant.enter(notes).err();
            refusal.is_none_or(|refusal| refusal.is_refusal(ErrorCode::Syntax))
        })
    }
}
