use super::keywords::{Answering, Salvo, Tell, Touch};
use super::ruleset::Rules;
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
    }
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
            Preset::Classic => Rules::square(10, &[5, 4, 3, 3, 2], Touch::Any),
            Preset::Russian | Preset::Pigeon10 => {
                Rules::square(10, &[4, 3, 3, 2, 2, 2, 1, 1, 1, 1], Touch::None).with_again(true)
            }
            Preset::Compact => Rules::square(8, &[3, 2, 2, 1, 1, 1], Touch::Any),
            Preset::German => Rules::square(10, &[5, 4, 4, 3, 3, 3, 2, 2, 2, 2], Touch::None),
            Preset::Pigeon8 => {
                Rules::square(8, &[4, 3, 3, 3, 2, 2, 2], Touch::None).with_again(true)
            }
            Preset::Pigeon9 => {
                Rules::square(9, &[4, 4, 4, 3, 3, 3, 3, 3], Touch::None).with_again(true)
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
                Rules::square(10, &[5, 4, 3, 2, 2, 1, 1], Touch::Any).with_tell(Tell::Wreck)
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
        }
    }

    /// The first preset that has the same layouts as `rules`.
    pub fn with_layouts_of(rules: &Rules) -> Option<Preset> {
        let mut presets = Preset::ALL.iter().copied();
        presets.find(|preset| preset.rules().has_layouts_of(rules))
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
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::CLASSIC
    }
}
