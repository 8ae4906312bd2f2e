use super::ruleset::Rules;

/// How far a shooter has come in its turn. Whoever says whose turn it is asks here.
///
/// Nothing of the shooter's own sinks while it shoots, so its ships `afloat` hold for a whole turn.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Turn {
    /// How many shots of the salvo have been used.
    fired: usize,
}

impl Turn {
    /// Without any that a hit may earn. `unshot` is how many cells are left to shoot at.
    pub fn shots_left(self, rules: &Rules, afloat: usize, unshot: usize) -> usize {
        let salvo = rules.salvo().shots(afloat);
        salvo.saturating_sub(self.fired).min(unshot)
    }

    /// The turn once a move has been answered, or `None` if that has ended it.
    pub fn after_move(self, rules: &Rules, afloat: usize, has_struck: bool) -> Option<Turn> {
        if rules.again() && has_struck {
            return Some(self);
        }
        let fired = self.fired + 1;
        let goes_on = !rules.has_volleys() && fired < rules.salvo().shots(afloat);
        goes_on.then_some(Turn { fired })
    }
}
