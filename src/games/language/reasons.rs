//! Why a position is impossible, as a phrase.

use super::Dialect;
use crate::engine::player::{Explanation, Reason};
use crate::engine::rules::Cell;

/// The key of a phrase, with its arguments in their order.
pub(crate) struct ReasonPhrase {
    pub key: &'static str,
    pub cell: Option<Cell>,
    pub number: Option<usize>,
}

impl ReasonPhrase {
    pub fn of(why: &Explanation) -> ReasonPhrase {
        let first = why.cells.first().copied();
        let (key, cell) = match why.reason {
            Reason::TooManyHits => ("why.hits", None),
            Reason::NotAfloat => ("why.afloat", first),
            Reason::ShortLine => ("why.line", first),
            Reason::Sinking => ("why.sinking", None),
            Reason::NamedShip => ("why.named", None),
            Reason::Stranded => ("why.stranded", first),
            Reason::NoRoom => ("why.room", None),
            Reason::Totals => ("why.totals", None),
            Reason::NoShip => ("why.noship", None),
            Reason::Over => ("why.over", None),
            Reason::Crowded | Reason::Revealed | Reason::Ambiguous => ("why.crowded", None),
        };
        let number = why.number;
        ReasonPhrase { key, cell, number }
    }
}

impl Dialect {
    pub fn reason(self, why: &Explanation) -> String {
        let ReasonPhrase { key, cell, number } = ReasonPhrase::of(why);
        let cell = cell.map(|cell| self.cell_name(cell));
        let number = number.map(|number| number.to_string());
        let arguments: Vec<_> = cell.iter().chain(&number).map(|text| text as _).collect();
        self.say("why", &[&self.say(key, &arguments)])
    }
}
