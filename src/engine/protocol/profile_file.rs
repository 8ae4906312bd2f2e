//! Opponent profiles on disk. protocol.md describes the format.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use super::command::listed;
use super::lines::LineReader;
use super::parse;
use crate::engine::player::{Error, ErrorCode};
use crate::engine::rules::{Fleet, Observations};
use crate::engine::strategy::{PastGame, Profile};
use crate::engine::text::{printable, quote};

const HEADER: &str = "dreadfish-profile";
const VERSION: &str = "1";
/// Several times the largest profile.
const LARGEST_FILE: u64 = 8 << 20;

fn refusal(path: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::File, format!("{}: {cause}", printable(path)))
}

pub(super) fn load(path: &str) -> Result<(String, Profile), Error> {
    // Opening a pipe could block for ever.
    if !fs::metadata(path)
        .map_err(|error| refusal(path, error))?
        .is_file()
    {
        return Err(refusal(path, "not a regular file"));
    }
    let file = File::open(path).map_err(|error| refusal(path, error))?;
    read(file.take(LARGEST_FILE)).map_err(|cause| refusal(path, cause))
}

/// Replaces the file in one step, and only if it is empty or a sound profile of the same opponent.
pub(super) fn save(path: &str, name: &str, profile: &Profile) -> Result<(), Error> {
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file() || existing.len() > 0) {
        let owned = |(owner, _): (String, _)| {
            if owner == name {
                Ok(())
            } else {
                Err(refusal(
                    path,
                    format!("this is the profile of {}", quote(&owner)),
                ))
            }
        };
        load(path).and_then(owned).map_err(|error| {
            Error::new(ErrorCode::File, format!("{error}; it is left as it is"))
        })?;
    }
    let body = render(name, profile);
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    replace(&target, &format!("{body}end {:016x}\n", checksum(&body)))
        .map_err(|error| refusal(path, error))
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    let draft = path.with_file_name(format!(".dreadfish-{:016x}.tmp", rand::random::<u64>()));
    let written = File::create_new(&draft).and_then(|mut file| {
        if let Ok(existing) = fs::metadata(path) {
            file.set_permissions(existing.permissions())?;
        }
        file.write_all(text.as_bytes())?;
        file.sync_all()
    });
    written
        .and_then(|()| fs::rename(&draft, path))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
}

fn render(name: &str, profile: &Profile) -> String {
    let game = |game: &PastGame| {
        let parts = [
            listed("results", &game.results),
            listed("revealed", &game.revealed),
            listed("fired", &game.fired),
        ];
        format!("game {}\n{}\n", game.rules, parts.join("\n"))
    };
    format!(
        "{HEADER} {VERSION}\nopponent {name}\n{}",
        profile.games().map(game).collect::<String>()
    )
}

/// FNV-1a, 64 bits.
fn checksum(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// The opponent's name and profile, or the line and cause of the damage.
pub(crate) fn read(input: impl Read) -> Result<(String, Profile), String> {
    let mut fields = Fields {
        lines: LineReader::new(input),
        number: 0,
    };
    fields
        .profile()
        .map_err(|cause| format!("line {}: {cause}", fields.number.max(1)))
}

struct Fields<R> {
    lines: LineReader<R>,
    number: usize,
}

type Damage = Box<dyn std::error::Error>;

impl<R: Read> Fields<R> {
    /// Which of `keywords` starts the next line, and the rest of that line.
    fn next(&mut self, keywords: &[&'static str]) -> Result<(&'static str, String), Damage> {
        let (line, count) = self
            .lines
            .next()?
            .ok_or_else(|| format!("the file ends before {}", keywords.join(" or ")))?;
        self.number += count;
        let line = line?;
        let (first, rest) = line
            .trim()
            .split_once(char::is_whitespace)
            .unwrap_or((line.trim(), ""));
        let keyword = keywords
            .iter()
            .find(|keyword| keyword.eq_ignore_ascii_case(first));
        Ok((
            keyword.ok_or_else(|| {
                format!("expected {}, found {}", keywords.join(" or "), quote(first))
            })?,
            rest.trim().to_owned(),
        ))
    }

    fn profile(&mut self) -> Result<(String, Profile), Damage> {
        let (_, version) = self.next(&[HEADER])?;
        if version != VERSION {
            return Err(format!(
                "this release reads profiles of version {VERSION}, not {}",
                quote(&version)
            )
            .into());
        }
        let ((_, name), mut profile) = (self.next(&["opponent"])?, Profile::default());
        let stated = loop {
            match self.next(&["game", "end"])? {
                ("game", rules) => profile.add(self.game(&rules)?),
                (_, stated) => break stated,
            }
        };
        // The sum is of the text as it was written, so that line ends and spacing may change.
        if u64::from_str_radix(&stated, 16) != Ok(checksum(&render(&name, &profile))) {
            return Err("the checksum does not match the games".into());
        }
        if self.lines.next()?.is_some() {
            Err("there is more text after end".into())
        } else {
            Ok((name, profile))
        }
    }

    fn game(&mut self, rules: &str) -> Result<PastGame, Damage> {
        let rules = parse::rules(rules)?;
        let results = parse::shots(&self.next(&["results"])?.1)?;
        Observations::from_shots(rules, &results)?;
        let revealed = parse::ships(&self.next(&["revealed"])?.1)?;
        if !revealed.is_empty() {
            Fleet::complete(rules, &revealed)?;
        }
        let fired = parse::shots(&self.next(&["fired"])?.1)?;
        Observations::from_shots(rules, &fired)?;
        Ok(PastGame {
            rules,
            results,
            revealed,
            fired,
        })
    }
}
