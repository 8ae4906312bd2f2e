//! Opponent profiles as files, which the host loads and saves. protocol.md describes the format.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use thiserror::Error;

use crate::engine::host::Host;
use crate::engine::player::{Engine, Error as EngineError, ErrorCode};
use crate::engine::protocol::lines::{LineError, LineReader, without_trimmings};
use crate::engine::protocol::parse::{self, ParseError};
use crate::engine::protocol::write::{listed, results_line};
use crate::engine::rules::{
    Fleet, FleetError, Notation, Observations, Picture, Rules, ShotError, ShotList,
};
use crate::engine::strategy::{PastGame, Profile};
use crate::engine::text::{Named, join, named_enum, printable, quote};

/// The most bytes of a file that are read: several times the largest profile.
const LARGEST_FILE: u64 = 8 << 20;

/// Why a profile was not saved or loaded.
#[derive(Debug, Error)]
#[error(transparent)]
pub struct ProfileError(ProfileFailure);

#[derive(Debug, Error)]
enum ProfileFailure {
    #[error(transparent)]
    Engine(EngineError),
    #[error("{}: {cause}", printable(&.path.display().to_string()))]
    File { path: PathBuf, cause: FileError },
}

#[derive(Debug, Error)]
enum FileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Damaged(#[from] Box<DamagedLine>),
    #[error("this is the profile of {}", quote(.0))]
    OtherOpponent(String),
    #[error("{0}; it is left as it is")]
    NotReplaced(Box<FileError>),
}

impl ProfileError {
    /// The code with which the protocol would refuse the command.
    pub fn code(&self) -> ErrorCode {
        match &self.0 {
            ProfileFailure::Engine(error) => error.code(),
            ProfileFailure::File { .. } => ErrorCode::File,
        }
    }

    fn of_engine(error: EngineError) -> ProfileError {
        ProfileError(ProfileFailure::Engine(error))
    }

    fn of_file(path: &Path, cause: impl Into<FileError>) -> ProfileError {
        ProfileError(ProfileFailure::File {
            path: path.into(),
            cause: cause.into(),
        })
    }
}

impl Engine {
    /// Replaces what is known of the opponent who is named in the file, and selects them.
    ///
    /// # Errors
    /// If the file cannot be read, or is damaged.
    pub fn load_profile(&mut self, path: impl AsRef<Path>) -> Result<(), ProfileError> {
        let path = path.as_ref();
        let file = self.host().read_file(path, LARGEST_FILE);
        let file = file.map_err(|error| ProfileError::of_file(path, error))?;
        let (name, profile) = read(&file).map_err(|damage| ProfileError::of_file(path, damage))?;
        self.import_profile(&name, profile)
            .map_err(ProfileError::of_engine)
    }

    /// Stores the selected opponent's games, the one in progress included. The file is replaced in
    /// one step.
    ///
    /// # Errors
    /// If nobody is selected, or the file cannot be written, or holds anything but their profile.
    pub fn save_profile(&self, path: impl AsRef<Path>) -> Result<(), ProfileError> {
        let path = path.as_ref();
        let (name, profile) = self.export_profile().map_err(ProfileError::of_engine)?;
        check_replaceable(self.host(), path, name)
            .map_err(|why| ProfileError::of_file(path, FileError::NotReplaced(Box::new(why))))?;
        self.host()
            .replace_file(path, &write(name, &profile))
            .map_err(|error| ProfileError::of_file(path, error))
    }
}

fn check_replaceable(host: &dyn Host, path: &Path, name: &str) -> Result<(), FileError> {
    let file = match host.read_file(path, LARGEST_FILE) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        Ok(file) if file.is_empty() => return Ok(()),
        outcome => outcome?,
    };
    let (owner, _) = read(&file)?;
    if owner == name {
        Ok(())
    } else {
        Err(FileError::OtherOpponent(owner))
    }
}

const VERSION: &str = "2";
/// Version 1 has the same lines, without pictures, `tell`, `salvo` and `answers`.
const VERSIONS: [&str; 2] = ["1", VERSION];

named_enum! {
    /// The first word of a line.
    pub(crate) enum Label {
        Header = "dreadfish-profile",
        Opponent = "opponent",
        Game = "game",
        Board = "board",
        Results = "results",
        Revealed = "revealed",
        Fired = "fired",
        End = "end",
    }
}

pub(crate) fn write(name: &str, profile: &Profile) -> String {
    let mut lines = vec![
        format!("{} {VERSION}", Label::Header),
        format!("{} {name}", Label::Opponent),
    ];
    for game in profile.games() {
        lines.push(format!("{} {}", Label::Game, game.rules));
        if let Some(picture) = &game.picture {
            lines.push(format!("{} {picture}", Label::Board));
        }
        lines.push(line_of_shots(Label::Results, &game.results, &game.rules));
        lines.push(listed(Label::Revealed.name(), &game.revealed));
        lines.push(line_of_shots(Label::Fired, &game.fired, &game.rules));
    }
    let body = lines.join("\n");
    let sum = Checksum::of_first(lines.len(), body.as_bytes());
    format!("{body}\n{} {:016x}\n", Label::End, sum.value())
}

/// A line of `shots`, in the form that `position` reads under `rules`.
fn line_of_shots(label: Label, shots: &ShotList, rules: &Rules) -> String {
    let volleys: Vec<_> = shots.volleys().collect();
    results_line(
        label.name(),
        &volleys,
        rules.has_volleys(),
        Notation::Numbers,
    )
}

#[derive(Debug, Error)]
#[error("line {line}: {damage}")]
pub(crate) struct DamagedLine {
    line: usize,
    damage: Damage,
}

#[derive(Debug, Error)]
enum Damage {
    #[error(transparent)]
    Line(#[from] LineError),
    #[error("the file ends before {}", join(*.0, " or "))]
    EndsBefore(&'static [Label]),
    #[error("expected {}, found {}", join(*.wanted, " or "), quote(.found))]
    Expected {
        wanted: &'static [Label],
        found: String,
    },
    #[error("this release reads profiles of version {}, not {}", join(VERSIONS, " or "), quote(.0))]
    Version(String),
    #[error(transparent)]
    Parse(#[from] ParseError),
    #[error(transparent)]
    Shot(#[from] ShotError),
    #[error(transparent)]
    Fleet(#[from] FleetError),
    #[error("the checksum does not match the games")]
    Checksum,
    #[error("there is more text after end")]
    MoreText,
}

/// The opponent's name and profile.
pub(crate) fn read(file: &[u8]) -> Result<(String, Profile), Box<DamagedLine>> {
    let mut reader = ProfileReader {
        file,
        lines: LineReader::new(file),
        tidied_sum: Checksum::OF_NOTHING,
    };
    reader.profile().map_err(|damage| {
        let line = reader.lines.number().max(1);
        Box::new(DamagedLine { line, damage })
    })
}

struct ProfileReader<'a> {
    file: &'a [u8],
    lines: LineReader<&'a [u8]>,
    /// The checksum of the lines so far, without what an editor may have done to their spacing and
    /// letter case.
    tidied_sum: Checksum,
}

impl ProfileReader<'_> {
    fn profile(&mut self) -> Result<(String, Profile), Damage> {
        let (_, version) = self.line(&[Label::Header])?;
        if !VERSIONS.contains(&version.as_str()) {
            return Err(Damage::Version(version));
        }
        let (_, name) = self.line(&[Label::Opponent])?;
        let mut profile = Profile::default();
        let stated_sum = loop {
            match self.line(&[Label::Game, Label::End])? {
                (Label::Game, rules) => profile.add(self.game(parse::rules(&rules)?)?),
                (_, sum) => break sum,
            }
        };

        let as_written = Checksum::of_first(self.lines.number() - 1, self.file);
        let sums = [as_written.value(), self.tidied_sum.value()];
        if !u64::from_str_radix(&stated_sum, 16).is_ok_and(|stated| sums.contains(&stated)) {
            return Err(Damage::Checksum);
        }
        match self.lines.next() {
            Ok(None) => Ok((name, profile)),
            _ => Err(Damage::MoreText),
        }
    }

    fn game(&mut self, rules: Rules) -> Result<PastGame, Damage> {
        let (label, mut text) = self.line(&[Label::Results, Label::Board])?;
        let mut picture = None;
        if label == Label::Board {
            picture = Some(text.parse().map_err(ParseError::Picture)?);
            (_, text) = self.line(&[Label::Results])?;
        }
        let results = shots(rules, picture.as_ref(), &text)?;
        let (_, ships) = self.line(&[Label::Revealed])?;
        let revealed = parse::ships(&ships)?;
        if !revealed.is_empty() {
            Fleet::complete(rules, &revealed)?;
        }
        let (_, text) = self.line(&[Label::Fired])?;
        let fired = shots(rules, None, &text)?;
        Ok(PastGame {
            rules,
            picture,
            results,
            revealed,
            fired,
        })
    }

    /// Which of the `wanted` labels starts the next line, and the rest of that line.
    fn line(&mut self, wanted: &'static [Label]) -> Result<(Label, String), Damage> {
        let Ok(Some(line)) = self.lines.next() else {
            return Err(Damage::EndsBefore(wanted));
        };
        let line = line?;
        let line = line.trim();
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let Some(label) = Label::from_name(first).filter(|label| wanted.contains(label)) else {
            return Err(Damage::Expected {
                wanted,
                found: first.into(),
            });
        };
        let rest = rest.trim();
        if label != Label::End {
            self.tidied_sum.add_line(tidied(label, rest).as_bytes());
        }
        Ok((label, rest.to_owned()))
    }
}

fn shots(rules: Rules, picture: Option<&Picture>, text: &str) -> Result<ShotList, Damage> {
    let shots = parse::whole_results(text, &rules)?;
    Observations::from_parts(rules, picture, &shots)?;
    Ok(shots)
}

/// A line with the spacing and the letter case that [`write`] gives it.
fn tidied(label: Label, rest: &str) -> String {
    let comma = match label {
        // A name's spacing and letter case are part of it.
        Label::Opponent => return format!("{label} {rest}"),
        Label::Game => ",",
        _ => ", ",
    };
    let listed = |text: &str, comma| {
        join(
            text.split(',')
                .map(|item| join(item.split_whitespace(), " ")),
            comma,
        )
    };
    let rest = rest.to_ascii_lowercase();
    let line = match rest.split_once("land") {
        Some((before, land)) => format!(
            "{label} {} land {}",
            listed(before, comma),
            listed(land, ", ")
        ),
        None => format!("{label} {}", listed(&rest, comma)),
    };
    line.trim_end().to_owned()
}

/// The sum that shows a profile to be whole: FNV-1a, 64 bits, of lines that each end in a line
/// feed. It is a sum of the file's text, whatever that text means.
#[derive(Clone, Copy)]
struct Checksum(u64);

impl Checksum {
    const OF_NOTHING: Checksum = Checksum(0xcbf2_9ce4_8422_2325);

    /// The sum of the first so many `lines` of a file, whatever its line ends.
    fn of_first(lines: usize, file: &[u8]) -> Checksum {
        let mut sum = Checksum::OF_NOTHING;
        for line in file.split_inclusive(|&byte| byte == b'\n').take(lines) {
            sum.add_line(without_trimmings(line));
        }
        sum
    }

    fn add_line(&mut self, line: &[u8]) {
        for &byte in line.iter().chain(b"\n") {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    fn value(self) -> u64 {
        self.0
    }
}
