//! Phrases for ships, answers and volleys, for the rules, and for why a position is impossible.

use super::Dialect;
use super::phrase::Phrase;
use crate::engine::player::{AnswerWord, Explanation, GivenAnswer, Reason, ShipName};
use crate::engine::rules::{Answer, Answering, Cell, Rules, Salvo, Tell, Touch, Volley};
use crate::engine::text::join;

/// The phrase keys for the names of the ships in Hasbro's box.
const SHIP_NAMES: [&str; 5] = ["ship.1", "ship.2", "ship.3", "ship.4", "ship.5"];

impl Phrase {
    /// The ship of the fleet that has this `number`.
    pub fn ship(number: u8, rules: &Rules) -> Phrase {
        let length = rules.length_of_ship(number).unwrap_or_default();
        match SHIP_NAMES.get(usize::from(number) - 1) {
            Some(name) if rules.has_classic_ships() => Phrase::plain(name),
            _ => Phrase::new("ship.numbered", &[&number, &length]),
        }
    }

    pub fn answer(given: impl Into<GivenAnswer>, rules: &Rules) -> Phrase {
        let given = given.into();
        let ship = match given.name {
            Some(ShipName::Number(number)) => Some(Phrase::ship(number, rules)),
            Some(ShipName::Word(word)) => Some(Phrase::text(word)),
            None => None,
        };
        let wreck = given.whole().and_then(Answer::wreck);
        match (given.word, ship, wreck) {
            (AnswerWord::Miss, ..) => Phrase::plain("miss"),
            (AnswerWord::Hit, None, _) if rules.has_only_heads() => Phrase::plain("mark.body"),
            (AnswerWord::Hit, None, _) => Phrase::plain("hit"),
            (AnswerWord::Hit, ship, _) => Phrase::of("answer.hit", ship),
            (AnswerWord::Sunk, ship @ Some(_), _) => Phrase::of("answer.sunk", ship),
            (AnswerWord::Sunk, _, Some(wreck)) if !wreck.shape().is_straight() => {
                let cells = Phrase::list(wreck.cells().map(Phrase::cell), " ");
                Phrase::of("sunk.cells", [Phrase::text(wreck.length()), cells])
            }
            (AnswerWord::Sunk, _, Some(wreck)) if wreck.length() > 1 => {
                let [start, end] = [wreck.start(), wreck.end()].map(Phrase::cell);
                Phrase::of("sunk.wreck", [Phrase::text(wreck.length()), start, end])
            }
            (AnswerWord::Sunk, ..) => match given.length {
                Some(length) => Phrase::new("sunk", &[&length]),
                None if rules.has_only_heads() => Phrase::plain("mark.head"),
                None => Phrase::plain("sunk.some"),
            },
        }
    }

    /// `B7 hit`, or the cells of a volley and then its [findings](Phrase::findings).
    pub fn volley(volley: &Volley<GivenAnswer>, rules: &Rules) -> Phrase {
        if let (&[cell], &[answer]) = (&volley.cells[..], &volley.answers[..]) {
            return shot(cell, answer, rules);
        }
        let cells = Phrase::list(volley.cells.iter().copied().map(Phrase::cell), " ");
        Phrase::list([cells, Phrase::findings(volley, rules)], " — ")
    }

    /// What a volley found, without its misses.
    pub fn findings(volley: &Volley<GivenAnswer>, rules: &Rules) -> Phrase {
        let shots = volley
            .cells
            .iter()
            .copied()
            .zip(volley.answers.iter().copied());
        let struck = shots.filter(|(_, given)| given.word != AnswerWord::Miss);
        let mut found = Vec::new();
        let mut counted = Vec::new();
        for (cell, given) in struck {
            if !rules.has_totals() {
                found.push(shot(cell, given, rules));
            } else if !counted.contains(&given) {
                counted.push(given);
                found.push(total(given, volley, rules));
            }
        }
        if found.is_empty() {
            return Phrase::plain("volley.missed");
        }
        Phrase::list(found, "; ")
    }
}

fn shot(cell: Cell, given: GivenAnswer, rules: &Rules) -> Phrase {
    Phrase::list([Phrase::cell(cell), Phrase::answer(given, rules)], " ")
}

/// An answer, with how often the volley gave it. A bare `hit` has its count even if that is 1, or
/// it might pass for the answer of all the cells.
fn total(given: GivenAnswer, volley: &Volley<GivenAnswer>, rules: &Rules) -> Phrase {
    let times = volley
        .answers
        .iter()
        .filter(|&&other| other == given)
        .count();
    let name = Phrase::answer(given, rules);
    if times == 1 && given != GivenAnswer::bare(AnswerWord::Hit) {
        return name;
    }
    Phrase::list([name, Phrase::text(times)], " ×")
}

/// How to play under `rules`: three paragraphs, sentence by sentence.
pub(crate) fn description(rules: &Rules) -> [Vec<Phrase>; 3] {
    let answers = match rules.tell() {
        Tell::Length => "rules.shots",
        Tell::Wreck => "rules.wreck",
        Tell::Name => "rules.name",
        Tell::Sunk if rules.has_only_heads() => "rules.planes",
        Tell::Sunk => "rules.sunk",
        Tell::Hits => "rules.hits",
    };
    let turn = match rules.salvo() {
        Salvo::SINGLE if rules.again() => Phrase::plain("rules.again"),
        Salvo::SINGLE => Phrase::plain("rules.once"),
        Salvo::Shots(shots) => Phrase::new("rules.salvo", &[&shots]),
        Salvo::Afloat => Phrase::plain("rules.afloat"),
    };
    let mut shooting = vec![Phrase::plain(answers)];
    shooting.extend(rules.has_heads().then(|| Phrase::plain("rules.heads")));
    shooting.push(turn);
    match rules.answering() {
        Answering::Each => {}
        Answering::Volley => shooting.push(Phrase::plain("rules.volley")),
        Answering::Totals => shooting.push(Phrase::plain("rules.totals")),
    }
    let mut hiding = vec![fleet_rule(rules)];
    if rules.has_shapes() {
        hiding.push(Phrase::plain(if rules.mirror() {
            "rules.flipped"
        } else {
            "rules.turned"
        }));
    }
    hiding.push(touch_rule(rules));
    hiding.extend(rules.has_land().then(|| Phrase::plain("rules.land")));
    [hiding, shooting, vec![Phrase::plain("rules.goal")]]
}

pub(crate) fn fleet_rule(rules: &Rules) -> Phrase {
    let fleet = join(rules.fleet(), ", ");
    let key = if rules.has_shapes() {
        "rules.shapes"
    } else {
        "rules.board"
    };
    Phrase::new(key, &[&rules.rows(), &rules.cols(), &fleet])
}

pub(crate) fn touch_rule(rules: &Rules) -> Phrase {
    Phrase::plain(match rules.touch() {
        Touch::Any => "rules.any",
        Touch::Corners => "rules.corners",
        Touch::None => "rules.none",
    })
}

impl Dialect {
    /// The paragraphs of [`description`], in pieces that a terminal puts on separate lines.
    pub fn describe(self, rules: &Rules) -> [Vec<String>; 3] {
        description(rules).map(|phrases| phrases.iter().map(|phrase| self.utter(phrase)).collect())
    }
}

/// Why a position is impossible: the key of a phrase, with its arguments in their order.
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
