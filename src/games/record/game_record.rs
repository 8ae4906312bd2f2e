//! A game with its players, who or what each player is, and the match that the game belongs to.

use serde::{Deserialize, Serialize};

use super::setup::{OWN_FLEETS, Setup};
use crate::engine::protocol::OptionName;
use crate::engine::strategy::{LEVELS, Prior, TOP_LEVEL};
use crate::engine::text::{Named, join, named_enum};
use crate::games::by_name::serde_by_name;
use crate::games::client::EngineSpec;
use crate::games::game::Game;
use crate::games::language::{Dialect, Language, Phrase};
use crate::games::seeds::fingerprint;
use crate::games::side::{BySide, Side};

/// A game, with what is known of it besides its moves.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    /// The game's match. A game at a front end has none.
    pub origin: Option<Origin>,
    /// When the game began, in seconds since 1970. Earlier releases did not note that.
    pub time: Option<u64>,
    /// The players' names. A person who gave no name has one in English.
    pub names: BySide<String>,
    pub players: BySide<Identity>,
    pub game: Game,
    /// The time that all of a side's shots took.
    pub micros: BySide<u64>,
    /// The time that a side took to place its fleet under the referee.
    pub placing_micros: BySide<Option<u64>>,
    /// What each side's engine was set to assume of the other's fleet, at a front end.
    pub priors: BySide<Option<Prior>>,
}

/// The match that a game belongs to.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    /// The game's number in the match, from 1.
    pub number: u64,
    /// How many games the two engines have had with each other before this game.
    pub round: u64,
    pub setup: Setup,
}

/// What a person who gave no name is called.
pub(crate) fn anonymous_title(side: Side, faces_a_person: bool) -> Phrase {
    if faces_a_person {
        Phrase::new("player.numbered", &[&(u8::from(side) + 1)])
    } else {
        Phrase::plain("player")
    }
}

/// What a player is called who has the same `name` as the other.
pub(crate) fn namesake(name: &str, side: Side) -> String {
    format!("{name} ({})", u8::from(side) + 1)
}

impl Record {
    pub fn new(names: BySide<String>, players: BySide<Identity>, game: Game) -> Record {
        Record {
            origin: None,
            time: None,
            names,
            players,
            game,
            micros: BySide::default(),
            placing_micros: BySide::default(),
            priors: BySide::default(),
        }
    }

    /// Gives a person without a name the same name in every record, so that reports count them
    /// once.
    pub fn name_anonymous_players(&mut self) {
        let english = Dialect::from(Language::English);
        self.names = BySide::from_fn(|side| english.utter(&self.title(side)));
    }

    /// Names the anonymous players, and tells two players of one name apart.
    pub fn settle_names(&mut self) {
        self.name_anonymous_players();
        if self.names[Side::A] == self.names[Side::B] {
            self.names = BySide::from_fn(|side| namesake(&self.names[side], side));
        }
    }

    /// What a front end calls `side`.
    pub fn title(&self, side: Side) -> Phrase {
        match self.players[side].kind {
            PlayerKind::Anonymous => anonymous_title(side, self.players[!side].is_person()),
            _ => Phrase::text(&self.names[side]),
        }
    }

    /// What `side` assumed of the other's fleet.
    pub fn prior_of(&self, side: Side) -> Option<Prior> {
        let as_option = || {
            let spec = self.setup()?.engine_named(&self.names[side])?;
            Prior::from_name(spec.option(OptionName::Prior)?)
        };
        self.priors[side].or_else(as_option)
    }

    /// A number that all the records of one game share, however far each has got.
    pub fn key(&self) -> u64 {
        let fleets =
            Side::BOTH.map(|side| self.game.fleet(side).map(|fleet| join(fleet.ships(), ",")));
        fingerprint(&format!("{} {fleets:?} {:?}", self.game.rules(), self.time))
    }

    /// Whether this record has the same game as `earlier`, at the same point or further on.
    pub fn carries_on(&self, earlier: &Record) -> bool {
        let has_same_fleet = |side| self.game.fleet(side) == earlier.game.fleet(side);
        Side::BOTH.into_iter().all(has_same_fleet)
            && self.game.moves().starts_with(earlier.game.moves())
    }

    /// Whether this record has the same game as `earlier`, and further on.
    pub fn is_beyond(&self, earlier: &Record) -> bool {
        let progress = |record: &Record| (record.game.moves().len(), record.game.is_decided());
        self.carries_on(earlier) && progress(self) > progress(earlier)
    }

    /// Only a game that has begun is worth keeping.
    pub fn has_begun(&self) -> bool {
        !self.game.moves().is_empty() || self.game.is_decided()
    }

    pub fn setup(&self) -> Option<&Setup> {
        self.origin.as_ref().map(|origin| &origin.setup)
    }

    /// The number that a game of a ladder has everywhere. Any other game goes by its place in a file.
    pub fn ladder_number(&self) -> Option<u64> {
        let origin = self.origin.as_ref()?;
        origin.setup.ladder.then_some(origin.number)
    }

    /// Whether the referee chose one fleet for both sides.
    pub fn has_shared_fleet(&self) -> bool {
        self.setup().is_some_and(|setup| setup.fleets != OWN_FLEETS)
    }

    /// Whether the players have placed the fleets for this very game.
    pub fn has_new_fleets_of_its_players(&self) -> bool {
        let is_second_of_pair = |origin: &Origin| origin.setup.paired && origin.round % 2 == 1;
        // A lone bot that places no fleet is lent its target's fleet. Records before version 4 have
        // no placing times.
        let has_targets_fleet =
            self.game.is_solo() && self.game.fleet(Side::A) == self.game.fleet(Side::B);
        let is_lent = self.placing_micros[Side::A].is_none() && has_targets_fleet;
        !self.has_shared_fleet() && !is_lent && !self.origin.as_ref().is_some_and(is_second_of_pair)
    }

    /// The shots with which `side` sank the whole fleet, wasted shots included. Without a referee's
    /// play-out only winners finish, which would flatter a mean, so a game outside a match gives
    /// `None`.
    pub fn shots_needed_by(&self, side: Side) -> Option<f64> {
        let shots = self.game.all_moves_of(side).map(|made| made.attempts.len());
        let counts = self.origin.is_some() && self.game.has_finished(side);
        counts.then(|| shots.sum::<usize>() as f64)
    }
}

/// What front ends called a person, in the records that do not say who played.
const WORDS_FOR_A_PERSON: [&str; 3] = ["Player", "Jugador", "Игрок"];

named_enum! {
    pub(crate) enum PlayerKind {
        Person = "person",
        /// A person who gave no name, and is called "Player" in the reader's language.
        Anonymous = "anonymous",
        /// The engine that wrote the record, whatever it was called.
        Dreadfish = "dreadfish",
        Program = "program",
        /// The other side of a solo game.
        Nobody = "nobody",
    }
}
serde_by_name!(PlayerKind);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Identity {
    pub kind: PlayerKind,
    /// An engine's level, if one was set.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub level: Option<u8>,
}

impl From<PlayerKind> for Identity {
    fn from(kind: PlayerKind) -> Identity {
        Identity { kind, level: None }
    }
}

impl Identity {
    /// `level` is a level that was set besides the options of `spec`.
    pub fn of_engine(spec: &EngineSpec, level: Option<u8>) -> Identity {
        let kind = match spec.cmd {
            Some(_) => PlayerKind::Program,
            None => PlayerKind::Dreadfish,
        };
        let level = level.or_else(|| read_level(spec.option(OptionName::Level)?));
        Identity { kind, level }
    }

    /// Whether the player is Dreadfish at the level that draws lots, and that learns.
    pub fn is_top_level(self) -> bool {
        self.kind == PlayerKind::Dreadfish && self.level.is_none_or(|level| level == TOP_LEVEL)
    }

    /// The prior that the player goes by when given none, if that matters to a review.
    pub fn usual_prior(self) -> Option<Prior> {
        self.is_top_level().then_some(Prior::Auto)
    }

    pub fn is_person(self) -> bool {
        matches!(self.kind, PlayerKind::Person | PlayerKind::Anonymous)
    }

    /// Guesses who played in a record before version 4, which has only the `name`, and in a match
    /// the set-up.
    pub(super) fn guessed(name: &str, setup: Option<&Setup>) -> Identity {
        if let Some(setup) = setup {
            let spec = setup.engine_named(name);
            return spec.map_or(PlayerKind::Nobody.into(), |spec| {
                Identity::of_engine(spec, None)
            });
        }
        let name = without_any_of([" (1)", " (2)"], name);
        if WORDS_FOR_A_PERSON.contains(&without_any_of([" 1", " 2"], name)) {
            return PlayerKind::Anonymous.into();
        }
        // An engine's level follows its name.
        let (engine, level) = name.split_once(' ').unwrap_or((name, ""));
        let kind = PlayerKind::Dreadfish;
        match read_level(level) {
            _ if engine != EngineSpec::dreadfish().name => PlayerKind::Program.into(),
            None if !level.is_empty() => PlayerKind::Program.into(),
            level => Identity { kind, level },
        }
    }
}

fn read_level(text: &str) -> Option<u8> {
    text.trim()
        .parse()
        .ok()
        .filter(|level| LEVELS.contains(level))
}

fn without_any_of<'a>(endings: [&str; 2], name: &'a str) -> &'a str {
    let mut shortened = endings.iter().filter_map(|end| name.strip_suffix(end));
    shortened.next().unwrap_or(name)
}
