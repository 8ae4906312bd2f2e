//! What fleets with heads mean for marks and for their names.

use crate::engine::rules::Rules;

/// Whether every ship has a head, so that each hit is a body and each sinking a head.
pub(crate) fn has_only_heads(rules: &Rules) -> bool {
    rules.classes().all(|class| class.shape.head().is_some())
}
