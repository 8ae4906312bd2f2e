use std::sync::LazyLock;

use super::cell::Direction;
use super::keywords::{Answering, Salvo, Tell, Touch};
use super::ruleset::Rules;
use super::shape::{Shape, drawn};
use crate::engine::text::{Named, named_enum};

named_enum! {
    /// Rules that have a name.
    pub(crate) enum Preset {
        Classic = "classic",
        Russian = "russian",
        Compact = "compact",
        German = "german",
        Pigeon8 = "pigeon8",
        Pigeon9 = "pigeon9",
        Pigeon10 = "pigeon10",
        Hasbro = "hasbro",
        Salvo = "salvo",
        AdvancedSalvo = "advancedsalvo",
        HackerRank = "hackerrank",
        Paper = "paper",
        Planes = "planes",
        Brazilian = "brazilian",
    }
}

const PLANE: Shape = drawn(&["..@..", "xxxxx", "..x..", ".xxx."]);
const SEAPLANE: Shape = drawn(&[".x.", "x.x"]);

/// So many straight ships of one length.
const fn times(count: u8, length: usize) -> (Shape, u8) {
    (Shape::line(Direction::Across, length), count)
}

const fn square(side: u8, classes: &[(Shape, u8)], touch: Touch) -> Rules {
    Rules::of_classes(side, side, classes).with_touch(touch)
}

impl Preset {
    /// One preset for each board and fleet that is played under basic rules.
    #[cfg(any(feature = "tools", test))]
    pub const BASIC: [Preset; 6] = [
        Preset::Classic,
        Preset::Russian,
        Preset::Compact,
        Preset::German,
        Preset::Pigeon8,
        Preset::Pigeon9,
    ];

    pub const fn rules(self) -> Rules {
        match self {
            Preset::Classic => square(
                10,
                &[times(1, 5), times(1, 4), times(2, 3), times(1, 2)],
                Touch::Any,
            ),
            Preset::Russian | Preset::Pigeon10 => {
                let fleet = [times(1, 4), times(2, 3), times(3, 2), times(4, 1)];
                square(10, &fleet, Touch::None).with_again(true)
            }
            Preset::Compact => square(8, &[times(1, 3), times(2, 2), times(3, 1)], Touch::Any),
            Preset::German => square(
                10,
                &[times(1, 5), times(2, 4), times(3, 3), times(4, 2)],
                Touch::None,
            ),
            Preset::Pigeon8 => {
                square(8, &[times(1, 4), times(3, 3), times(3, 2)], Touch::None).with_again(true)
            }
            Preset::Pigeon9 => square(9, &[times(3, 4), times(5, 3)], Touch::None).with_again(true),
            Preset::Planes => square(10, &[(PLANE, 3)], Touch::Any).with_tell(Tell::Sunk),
            Preset::Brazilian => {
                let fleet = [
                    times(1, 5),
                    times(2, 4),
                    (SEAPLANE, 5),
                    times(3, 2),
                    times(4, 1),
                ];
                square(15, &fleet, Touch::None)
                    .with_again(true)
                    .with_tell(Tell::Sunk)
            }
            Preset::Paper => Preset::Classic.rules().with_tell(Tell::Sunk),
            Preset::Hasbro => Preset::Classic.rules().with_tell(Tell::Name),
            Preset::Salvo => Preset::Hasbro
                .rules()
                .with_salvo(Salvo::Afloat)
                .with_answering(Answering::Volley),
            Preset::AdvancedSalvo => Preset::Classic
                .rules()
                .with_salvo(Salvo::Afloat)
                .with_answering(Answering::Totals),
            Preset::HackerRank => {
                let fleet = [
                    times(1, 5),
                    times(1, 4),
                    times(1, 3),
                    times(2, 2),
                    times(2, 1),
                ];
                square(10, &fleet, Touch::Any).with_tell(Tell::Wreck)
            }
        }
    }

    /// The preset's name in a list that people choose from.
    pub fn title(self) -> &'static str {
        match self {
            Preset::Classic => "Classic",
            Preset::Russian => "Russian",
            Preset::Compact => "Compact",
            Preset::German => "German",
            Preset::Pigeon8 => "GamePigeon 8x8",
            Preset::Pigeon9 => "GamePigeon 9x9",
            Preset::Pigeon10 => "GamePigeon 10x10",
            Preset::Hasbro => "Hasbro box",
            Preset::Salvo => "Salvo",
            Preset::AdvancedSalvo => "Advanced Salvo",
            Preset::HackerRank => "HackerRank",
            Preset::Paper => "On paper",
            Preset::Planes => "Planes",
            Preset::Brazilian => "Brazilian",
        }
    }

    /// The first preset that has the same layouts as `rules`.
    pub fn with_layouts_of(rules: &Rules) -> Option<Preset> {
        // Every shot asks, so the rules are not made anew each time.
        static RULES: LazyLock<Vec<Rules>> =
            LazyLock::new(|| Rules::presets().map(|(_, rules)| rules).collect());
        let index = RULES
            .iter()
            .position(|preset| preset.has_layouts_of(rules))?;
        Some(Preset::ALL[index])
    }
}

impl Rules {
    /// 10x10 with ships of 5, 4, 3, 3 and 2 that may touch.
    pub const CLASSIC: Rules = Preset::Classic.rules();
    /// 10x10 with ten ships that may not touch, and another shot after a hit.
    pub const RUSSIAN: Rules = Preset::Russian.rules();

    /// Every preset, with its name.
    pub fn presets() -> impl Iterator<Item = (&'static str, Rules)> {
        Preset::ALL
            .iter()
            .map(|preset| (preset.name(), preset.rules()))
    }

    /// The name of the preset that has these rules, or else the rules' keywords.
    #[cfg(feature = "tools")]
    pub(crate) fn short_name(&self) -> String {
        let preset = Rules::presets().find(|(_, rules)| rules == self);
        preset.map_or_else(|| self.to_string(), |(name, _)| name.into())
    }

    /// The preset called `name` in the protocol, in any letter case.
    pub fn preset(name: &str) -> Option<Rules> {
        Preset::from_name(name).map(Preset::rules)
    }

    /// Whether the ships are those of Hasbro's box, which have names.
    pub(crate) fn has_classic_ships(&self) -> bool {
        self.shapes().eq(Rules::CLASSIC.shapes())
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::CLASSIC
    }
}
