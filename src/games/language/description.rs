//! The rules in prose.

use super::Dialect;
use super::phrase::Phrase;
use crate::engine::rules::{Answering, Rules, Salvo, Tell, Touch};
use crate::engine::text::join;

/// How to play under `rules`: three paragraphs, sentence by sentence.
pub(crate) fn description(rules: &Rules) -> [Vec<Phrase>; 3] {
    let answers = match rules.tell() {
        Tell::Length => "rules.shots",
        Tell::Wreck => "rules.wreck",
        Tell::Name => "rules.name",
        Tell::Sunk => "rules.sunk",
        Tell::Hits => "rules.hits",
    };
    let turn = match rules.salvo() {
        Salvo::SINGLE if rules.again() => Phrase::plain("rules.again"),
        Salvo::SINGLE => Phrase::plain("rules.once"),
        Salvo::Shots(shots) => Phrase::new("rules.salvo", &[&shots]),
        Salvo::Afloat => Phrase::plain("rules.afloat"),
    };
    let mut shooting = vec![Phrase::plain(answers), turn];
    match rules.answering() {
        Answering::Each => {}
        Answering::Volley => shooting.push(Phrase::plain("rules.volley")),
        Answering::Totals => shooting.push(Phrase::plain("rules.totals")),
    }
    [
        vec![fleet_rule(rules), touch_rule(rules)],
        shooting,
        vec![Phrase::plain("rules.goal")],
    ]
}

pub(crate) fn fleet_rule(rules: &Rules) -> Phrase {
    let fleet = join(rules.fleet(), ", ");
    Phrase::new("rules.board", &[&rules.rows(), &rules.cols(), &fleet])
}

pub(crate) fn touch_rule(rules: &Rules) -> Phrase {
    Phrase::plain(match rules.touch() {
        Touch::Any => "rules.any",
        Touch::Corners => "rules.corners",
        Touch::None => "rules.none",
    })
}

impl Dialect {
    /// The paragraphs, each in the pieces that a terminal puts on lines of their own.
    pub fn describe(self, rules: &Rules) -> [Vec<String>; 3] {
        description(rules).map(|phrases| phrases.iter().map(|phrase| self.utter(phrase)).collect())
    }
}
