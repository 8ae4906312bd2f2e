//! Where the fleets of a match come from.

use std::path::Path;

use rand::SeedableRng;

use crate::engine::host::Random;
use crate::engine::protocol::{Verb, parse};
use crate::engine::rules::{Fleet, Rules};
use crate::engine::strategy::{FleetStyle, hide, number_at_random};
use crate::engine::text::join;
use crate::games::seeds::fingerprint;
use crate::hosts::failure::Failure;
use crate::hosts::files::read_lines;

pub(crate) enum Fleets {
    /// Each engine places its own.
    Own,
    /// Both shoot at the same one, drawn uniformly.
    Uniform,
    /// Both shoot at the same one, taken from a list in turn.
    Listed(Vec<Fleet>),
}

impl Fleets {
    /// One fleet to a line, as `place` reads it or as `fleet` answers.
    pub fn read(path: &Path, rules: Rules) -> Result<Fleets, Failure> {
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
            Fleets::Own => "own".into(),
            Fleets::Uniform => "uniform".into(),
            Fleets::Listed(fleets) => {
                let lines = fleets.iter().map(|fleet| join(fleet.ships(), ", "));
                format!("list {:016x}", fingerprint(&join(lines, "\n")))
            }
        }
    }
}

/// A fleet to be shot at, or `None` if none was found.
pub(super) fn uniform_fleet(rules: Rules, seed: u64) -> Option<Fleet> {
    let random = &mut Random::seed_from_u64(seed);
    let mut ships = hide(&Fleet::empty(rules), FleetStyle::Uniform, &[], random).ok()??;
    number_at_random(&mut ships, &rules, random);
    Fleet::complete(rules, &ships).ok()
}
