//! Where the fleets of a match come from.

use std::path::Path;

use rand::SeedableRng;

use crate::engine::host::Random;
use crate::engine::protocol::{Verb, parse};
use crate::engine::rules::{Fleet, Rules};
use crate::engine::strategy::{FleetStyle, hide, number_at_random};
use crate::engine::text::{Named, join};
use crate::games::record::OWN_FLEETS;
use crate::games::seeds::fingerprint;
use crate::hosts::failure::Failure;
use crate::hosts::files::read_lines;

pub(crate) enum Fleets {
    /// Each engine places its own.
    Own,
    /// Both shoot at the same one, drawn in this style.
    Drawn(FleetStyle),
    /// Both shoot at the same one, taken from a list in turn.
    Listed(Vec<Fleet>),
}

impl Fleets {
    /// What `--fleets` names: a placement, or a file. A file comes first, unless it is called
    /// `uniform`.
    pub fn named(word: &Path, rules: Rules) -> Result<Fleets, Failure> {
        match word.to_str().and_then(FleetStyle::from_name) {
            Some(style) if style == FleetStyle::Uniform || !word.is_file() => {
                Ok(Fleets::Drawn(style))
            }
            None if !word.exists() => {
                let styles = FleetStyle::names().join(", ");
                let cause = format!("there is no such file, and the named placements are {styles}");
                Err(Failure::in_file(word, cause))
            }
            _ => Fleets::read(word, rules),
        }
    }

    /// One fleet to a line, as `place` reads it or as `fleet` answers.
    fn read(path: &Path, rules: Rules) -> Result<Fleets, Failure> {
        let fleets = read_lines(path, |line| {
            let text = parse::without(&[Verb::Fleet, Verb::Place], line);
            let ships = parse::ships(text).map_err(|error| error.under(&rules))?;
            Ok(Fleet::complete(rules, &ships)?)
        })?;
        Ok(Fleets::Listed(fleets))
    }

    /// What a record says of them. For a list it does not depend on the file's name or spelling.
    pub fn label(&self) -> String {
        match self {
            Fleets::Own => OWN_FLEETS.into(),
            Fleets::Drawn(style) => style.to_string(),
            Fleets::Listed(fleets) => {
                let lines = fleets.iter().map(|fleet| join(fleet.ships(), ", "));
                format!("list {:016x}", fingerprint(&join(lines, "\n")))
            }
        }
    }
}

/// A fleet to be shot at.
pub(crate) fn draw_fleet(rules: Rules, style: FleetStyle, seed: u64) -> Result<Fleet, Failure> {
    let random = &mut Random::seed_from_u64(seed);
    let Ok(Some(mut ships)) = hide(&Fleet::empty(rules), style, &[], random) else {
        return Err(Failure::other(format!(
            "cannot draw {style} fleets under {rules}"
        )));
    };
    number_at_random(&mut ships, &rules, random);
    Fleet::complete(rules, &ships).map_err(Failure::other)
}
