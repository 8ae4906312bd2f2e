//! What a record tells of its players.

use super::game_record::Record;
use crate::engine::protocol::OptionName;
use crate::engine::rules::Rules;
use crate::engine::strategy::{LEVELS, Prior};
use crate::engine::text::Named;
use crate::games::client::EngineSpec;
use crate::games::side::Side;

/// A record tells a person by their name, so a word that a front end has ever used stays here.
const WORDS_FOR_A_PERSON: [&str; 3] = ["Player", "Jugador", "Игрок"];

/// Who has played a side, as far as the name says.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Identity {
    Person,
    Dreadfish { level: Option<u8> },
    Other,
}

/// People's habits were recorded on the classic board, so they are assumed only there.
pub(crate) fn prior_against_a_person(rules: &Rules) -> Option<Prior> {
    rules
        .has_layouts_of(&Rules::CLASSIC)
        .then_some(Prior::Human)
}

impl Record {
    pub fn identity(&self, side: Side) -> Identity {
        identity_of(&self.names[side])
    }

    /// What `side` assumed of the other's fleet, if that is known.
    pub fn prior_of(&self, side: Side) -> Option<Prior> {
        if let Some(setup) = self.setup() {
            let mut engines = setup.engines.iter();
            let spec = engines.find(|spec| spec.name == self.names[side])?;
            return Prior::from_name(spec.option(OptionName::Prior)?);
        }
        // Release 1 did not store it.
        let faced_a_person = matches!(self.identity(side), Identity::Dreadfish { .. })
            && self.identity(!side) == Identity::Person;
        let usual = prior_against_a_person(self.game.rules()).filter(|_| faced_a_person);
        self.priors[side].or(usual)
    }
}

fn identity_of(name: &str) -> Identity {
    let name = without_any_of([" (1)", " (2)"], name);
    if WORDS_FOR_A_PERSON.contains(&without_any_of([" 1", " 2"], name)) {
        return Identity::Person;
    }
    match split_off_level(name) {
        (engine, level) if engine == EngineSpec::dreadfish().name => Identity::Dreadfish { level },
        _ => Identity::Other,
    }
}

fn without_any_of<'a>(endings: [&str; 2], name: &'a str) -> &'a str {
    let mut shortened = endings.iter().filter_map(|end| name.strip_suffix(end));
    shortened.next().unwrap_or(name)
}

/// An engine's level follows its name, if one was set.
fn split_off_level(name: &str) -> (&str, Option<u8>) {
    let leveled = name.rsplit_once(' ').and_then(|(engine, level)| {
        let level = level.parse().ok().filter(|level| LEVELS.contains(level))?;
        Some((engine, Some(level)))
    });
    leveled.unwrap_or((name, None))
}

#[test]
fn every_language_names_a_person_so_that_a_record_tells_it() {
    use crate::games::language::{Dialect, Language};

    for dialect in Language::ALL.iter().copied().map(Dialect::from) {
        assert!(identity_of(&dialect.say("player", &[])) == Identity::Person);
        assert!(identity_of(&dialect.say("player.numbered", &[&2])) == Identity::Person);
    }
}
