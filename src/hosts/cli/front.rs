//! `play`, `gui`, `replay` and `review`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use super::engines::EngineFlags;
use super::{interrupt, values};
use crate::engine::protocol::OptionName;
use crate::engine::protocol::parse::TICTACTOE;
use crate::engine::rules::Rules;
use crate::games::analysis::Analyst;
use crate::games::language::Language;
use crate::games::record::Record;
use crate::hosts::failure::{AnyError, Failure};
use crate::hosts::files::{FileArchive, read_record};
use crate::hosts::system::system;
use crate::hosts::terminal::{
    Prompt, TerminalGame, locale_language, print_replay, print_review, tictactoe,
};

#[derive(Args)]
struct LanguageFlag {
    /// The language [default: from the locale]
    #[arg(long, ignore_case = true, value_parser = values::one_of::<Language>())]
    lang: Option<Language>,
}

impl LanguageFlag {
    fn or_locale(&self) -> Language {
        self.lang.unwrap_or_else(locale_language)
    }
}

#[derive(Args)]
struct RecordFlags {
    /// Append each game to this file [default: dreadfish/games.jsonl in your data folder]
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Keep no games
    #[arg(long, conflicts_with = "record")]
    no_record: bool,
}

impl RecordFlags {
    /// An archive that also stores the games in progress when a signal ends the program.
    fn archive(self) -> Result<Arc<FileArchive>, Failure> {
        let archive = Arc::new(match self.record {
            Some(path) => FileArchive::at(path)?,
            None if self.no_record => FileArchive::default(),
            None => FileArchive::usual(),
        });
        let at_signal = Arc::clone(&archive);
        interrupt::exit_after(move || at_signal.keep_unfinished())?;
        Ok(archive)
    }
}

#[derive(Clone)]
enum GameKind {
    Battleship(Rules),
    TicTacToe,
}

fn game(text: &str) -> Result<GameKind, AnyError> {
    if text.trim().eq_ignore_ascii_case(TICTACTOE) {
        Ok(GameKind::TicTacToe)
    } else {
        values::rules(text).map(GameKind::Battleship)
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
    #[arg(long, value_parser = values::level())]
    level: Option<u8>,
    #[command(flatten)]
    engines: EngineFlags,
    /// Two people at one screen; no fleet is shown until the end
    #[arg(long, conflicts_with_all = ["level", "engine"])]
    two_players: bool,
    /// Place the ships yourself, instead of at random
    #[arg(long)]
    by_hand: bool,
    /// Repeats a game
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    language: LanguageFlag,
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
        let prompt = &mut Prompt::new(self.language.or_locale());
        match self.rules {
            GameKind::TicTacToe => {
                if self.two_players || self.by_hand || self.records.record.is_some() {
                    return Err(Failure::usage(
                        "--two-players, --by-hand and --record are for Battleship alone",
                    ));
                }
                interrupt::exit_after(|| ())?;
                tictactoe::play(&spec, self.level, self.seed, prompt)
            }
            GameKind::Battleship(rules) => {
                let archive = self.records.archive()?;
                let game = TerminalGame {
                    rules,
                    engine: (!self.two_players).then_some(spec),
                    level: self.level,
                    by_hand: self.by_hand,
                    seed: self.seed,
                    archive: &archive,
                };
                game.run(prompt)
            }
        }
    }
}

/// Play, analyse, review and watch in the browser
#[cfg(feature = "gui")]
#[derive(Args)]
#[command(after_help = "Example:\n  dreadfish gui --engine cmd=python3 arg=docs/starter_bot.py")]
pub(super) struct GuiArgs {
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    engines: EngineFlags,
    #[command(flatten)]
    language: LanguageFlag,
    #[command(flatten)]
    records: RecordFlags,
}

#[cfg(feature = "gui")]
impl GuiArgs {
    pub fn run(self, output: &mut impl Write) -> Result<(), Failure> {
        use crate::games::client::EngineSpec;
        use crate::games::page::Page;
        use crate::hosts::output::warn;
        use crate::hosts::server::Server;

        let mut specs = self.engines.all()?;
        let dreadfish = EngineSpec::dreadfish();
        if specs.iter().all(|spec| spec.name != dreadfish.name) {
            specs.push(dreadfish);
        }
        let page = Page::new(system(), specs, self.language.lang, self.records.archive()?)?;
        let server = Server::bind(self.port.unwrap_or(0))?;
        writeln!(output, "{}", server.address())?;
        warn("Dreadfish is serving its board at that address. Ctrl-C stops it.");
        if !self.no_open
            && let Err(error) = open::that_detached(server.address())
        {
            warn(format!(
                "warning: cannot open a browser ({error}); open the address yourself"
            ));
        }
        server.run(page).map_err(Failure::other)
    }
}

#[derive(Args)]
struct RecordedGameArgs {
    /// A file of records, from `match`, `play` or `gui`
    file: PathBuf,
    /// Which game of the file, from 1 [default: the last]
    #[arg(long, value_name = "N", value_parser = values::at_least_one())]
    game: Option<u64>,
    #[command(flatten)]
    language: LanguageFlag,
}

impl RecordedGameArgs {
    fn read(&self) -> Result<Record, Failure> {
        read_record(&self.file, self.game)
    }
}

/// Show a recorded game move by move
#[derive(Args)]
#[command(after_help = "Example:\n  dreadfish replay games.jsonl --game 3 --boards | less")]
pub(super) struct ReplayArgs {
    #[command(flatten)]
    recorded: RecordedGameArgs,
    /// Draw the boards after every move, not only the last
    #[arg(long)]
    boards: bool,
}

impl ReplayArgs {
    pub fn run(self, output: &mut impl Write) -> Result<(), Failure> {
        let record = self.recorded.read()?;
        print_replay(
            &record,
            self.boards,
            self.recorded.language.or_locale(),
            output,
        )
    }
}

/// Grade each shot of a recorded game, and tell luck from skill
#[derive(Args)]
#[command(after_help = "Example:\n  dreadfish review games.jsonl --game 3")]
pub(super) struct ReviewArgs {
    #[command(flatten)]
    recorded: RecordedGameArgs,
    /// Draw the heat map as it stood before each shot
    #[arg(long)]
    heat: bool,
    #[command(flatten)]
    engines: EngineFlags,
}

impl ReviewArgs {
    pub fn run(self, output: &mut impl Write) -> Result<(), Failure> {
        interrupt::exit_after(|| ())?;
        let record = self.recorded.read()?;
        let analyst = &mut Analyst::new(system(), &self.engines.single()?)?;
        print_review(
            &record,
            analyst,
            self.heat,
            self.recorded.language.or_locale(),
            output,
        )
    }
}
