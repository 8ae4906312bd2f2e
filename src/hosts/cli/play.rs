//! `play`.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::Args;

use super::engines::EngineFlags;
use super::flags::DialectFlags;
use super::records::RecordFlags;
use super::{flags, interrupt};
use crate::engine::protocol::OptionName;
use crate::engine::protocol::parse::TICTACTOE;
use crate::engine::rules::Rules;
use crate::games::client::EngineSpec;
use crate::games::memory::Memory;
use crate::games::record::Record;
use crate::games::seating::{Rival, Unfinished, resume_table};
use crate::hosts::failure::{AnyError, Failure};
use crate::hosts::files::{FileArchive, MemoryFile, has_content, read_record, read_records};
use crate::hosts::system::system;
use crate::hosts::terminal::{NewGame, play_on, terminal_restorer, tictactoe};

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "a run has only one")]
enum GameKind {
    Battleship(Rules),
    TicTacToe,
}

fn game(text: &str) -> Result<GameKind, AnyError> {
    if text.trim().eq_ignore_ascii_case(TICTACTOE) {
        Ok(GameKind::TicTacToe)
    } else {
        flags::rules(text).map(GameKind::Battleship)
    }
}

/// Play in the terminal, against an engine or a friend
#[derive(Args)]
#[command(after_help = "Example:\n  dreadfish play --rules russian --level 5 --lang ru")]
pub(super) struct PlayArgs {
    /// A preset, the keywords of `newgame`, or tictactoe
    #[arg(long, default_value = "classic", value_parser = game)]
    rules: GameKind,
    /// The engine's strength, 1 to 9 [default: its own, which is 9 for Dreadfish]
    #[arg(long, value_parser = flags::level())]
    level: Option<u8>,
    #[command(flatten)]
    engines: EngineFlags,
    /// Two people at one screen; no fleet is shown until the end
    #[arg(long, conflicts_with_all = ["level", "engine"])]
    two_players: bool,
    /// Place the ships yourself, instead of at random
    #[arg(long)]
    by_hand: bool,
    /// Go on with the last game that was broken off [default: of the file that games are kept in]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rules", "by_hand", "no_record"])]
    resume: Option<Option<PathBuf>>,
    /// Resume this game of the file instead, from 1
    #[arg(long, value_name = "N", requires = "resume", value_parser = flags::at_least_one())]
    game: Option<u64>,
    /// Make level 9 forget your earlier games first
    #[arg(long)]
    forget: bool,
    /// Repeats a game, in which level 9 remembers nothing
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    dialect: DialectFlags,
    #[command(flatten)]
    records: RecordFlags,
}

impl PlayArgs {
    pub fn run(self) -> Result<(), Failure> {
        let spec = self.engines.single()?;
        if self.level.is_some() && spec.option(OptionName::Level).is_some() {
            return Err(Failure::usage(
                "give the level once: as --level or as option.Level",
            ));
        }
        if let Some(file) = MemoryFile::usual().filter(|_| self.forget) {
            file.forget()?;
        }
        match self.rules {
            _ if self.resume.is_some() => self.resume(spec),
            GameKind::Battleship(rules) => self.start(rules, spec),
            GameKind::TicTacToe => self.tictactoe(&spec),
        }
    }

    /// The memory file, with what it holds. A game that is to repeat, or to leave no trace, has
    /// none.
    fn memory_file(&self) -> Result<(Option<MemoryFile>, Memory), Failure> {
        let file = MemoryFile::usual().filter(|_| self.seed.is_none() && !self.records.no_record);
        let memory = file.as_ref().map(MemoryFile::read).transpose();
        let advised = |failure| Failure::other(format!("{failure}; --forget deletes that file"));
        Ok((file, memory.map_err(advised)?.unwrap_or_default()))
    }

    fn start(self, rules: Rules, spec: EngineSpec) -> Result<(), Failure> {
        let (memory_file, memory) = self.memory_file()?;
        let archive = self.records.archive(terminal_restorer())?;
        let game = NewGame {
            rules,
            engine: (!self.two_players).then_some(spec),
            level: self.level,
            by_hand: self.by_hand,
            seed: self.seed,
        };
        self.dialect.converse(|prompt| {
            prompt.about()?;
            match game.open(&memory, prompt)? {
                Some(table) => play_on(table, &archive, memory_file.as_ref(), prompt),
                None => Ok(()),
            }
        })
    }

    fn resume(mut self, spec: EngineSpec) -> Result<(), Failure> {
        let (memory_file, memory) = self.memory_file()?;
        let named = self.resume.flatten();
        let source = named.clone().or(self.records.record.clone());
        let source = source.or_else(FileArchive::usual_path);
        let source = source.ok_or_else(|| Failure::usage("name the file to resume"))?;
        let record = match self.game {
            Some(number) => read_record(&source, Some(number))?,
            None => last_unfinished(&source)?,
        };
        let level = self.level;
        let rival = match self.engines.all()?[..] {
            _ if self.two_players => Rival::Person,
            [] => Rival::AsBefore { level },
            _ => Rival::Engine { spec, level },
        };
        // The game goes back where it came from, unless it is sent elsewhere.
        self.records.record = self.records.record.or(named);
        let archive = self.records.archive(terminal_restorer())?;
        let table = resume_table(system(), record, rival, &memory, self.seed)
            .map_err(|cause| Failure::in_file(&source, cause))?;
        self.dialect.converse(|prompt| {
            prompt.about()?;
            play_on(table, &archive, memory_file.as_ref(), prompt)
        })
    }

    fn tictactoe(self, spec: &EngineSpec) -> Result<(), Failure> {
        if self.two_players || self.by_hand || self.records.record.is_some() {
            return Err(Failure::usage(
                "--two-players, --by-hand and --record are for Battleship alone",
            ));
        }
        interrupt::exit_after(terminal_restorer())?;
        self.dialect
            .converse(|prompt| tictactoe::play(spec, self.level, self.seed, prompt))
    }
}

fn last_unfinished(path: &Path) -> Result<Record, Failure> {
    let mut unfinished = Unfinished::default();
    if has_content(path) {
        read_records(path, |record| {
            unfinished.add(record);
            Ok(ControlFlow::Continue(()))
        })?;
    }
    let last = unfinished.last();
    last.ok_or_else(|| Failure::in_file(path, "there is no unfinished game to resume"))
}
