//! `play`, `gui`, `replay` and `review`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::engines::Engines;
use super::{interrupt, values};
use crate::engine::rules::Rules;
use crate::hosts::front::{Analyst, Archive, Language};
use crate::hosts::referee::record::Record;
use crate::hosts::referee::record_file::read_record;
use crate::hosts::support::Failure;
use crate::hosts::terminal::{Prompt, play, recorded, three_in_a_row};

#[derive(Args)]
struct Speech {
    /// The language [default: from the locale]
    #[arg(long, ignore_case = true)]
    lang: Option<Language>,
}

impl Speech {
    fn language(&self) -> Language {
        self.lang.unwrap_or_else(Language::from_locale)
    }
}

#[derive(Args)]
struct Keeping {
    /// Append each game to this file [default: dreadfish/games.jsonl in your data folder]
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Keep no games
    #[arg(long, conflicts_with = "record")]
    no_record: bool,
}

impl Keeping {
    fn archive(self) -> Result<Archive, Failure> {
        self.record.map_or_else(
            || {
                Ok(if self.no_record {
                    Archive::default()
                } else {
                    Archive::usual()
                })
            },
            Archive::at,
        )
    }
}

#[derive(Clone)]
enum Game {
    Battleship(Rules),
    TicTacToe,
}

fn game(text: &str) -> Result<Game, String> {
    if text.trim().eq_ignore_ascii_case("tictactoe") {
        Ok(Game::TicTacToe)
    } else {
        values::rules(text).map(Game::Battleship)
    }
}

/// Play in the terminal, against an engine or a friend
#[derive(Args)]
#[command(after_help = "Example:\n  dreadfish play --rules russian --level 5 --lang ru")]
pub(super) struct Play {
    /// A preset, the keywords of `newgame`, or tictactoe
    #[arg(long, default_value = "classic", value_parser = game)]
    rules: Game,
    /// The engine's strength, 1 to 9 [default: its own, which is 9 for Dreadfish]
    #[arg(long, value_parser = values::level())]
    level: Option<u8>,
    #[command(flatten)]
    engines: Engines,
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
    speech: Speech,
    #[command(flatten)]
    keeping: Keeping,
}

impl Play {
    pub fn run(self) -> Result<(), Failure> {
        let (spec, prompt) = (
            self.engines.single()?,
            &mut Prompt::new(self.speech.language()),
        );
        if self.level.is_some() && spec.option("Level").is_some() {
            return Err(Failure::Usage(
                "give the level once: as --level or as option.Level".into(),
            ));
        }
        match self.rules {
            Game::TicTacToe
                if self.two_players || self.by_hand || self.keeping.record.is_some() =>
            {
                Err(Failure::Usage(
                    "--two-players, --by-hand and --record are for Battleship alone".into(),
                ))
            }
            Game::TicTacToe => interrupt::exit_after(|| ())
                .and_then(|()| three_in_a_row::play(&spec, self.level, self.seed, prompt)),
            Game::Battleship(rules) => {
                let (opponent, archive) = (
                    (!self.two_players).then_some((spec, self.level)),
                    self.keeping.archive()?,
                );
                let unfinished = archive.clone();
                interrupt::exit_after(move || unfinished.keep_unfinished())?;
                play::Play {
                    rules,
                    opponent,
                    by_hand: self.by_hand,
                    seed: self.seed,
                    archive,
                }
                .run(prompt)
            }
        }
    }
}

/// Play, analyse, review and watch in the browser
#[cfg(feature = "gui")]
#[derive(Args)]
#[command(after_help = "Example:\n  dreadfish gui --engine cmd=python3 arg=docs/starter_bot.py")]
pub(super) struct Gui {
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    engines: Engines,
    #[command(flatten)]
    speech: Speech,
    #[command(flatten)]
    keeping: Keeping,
}

#[cfg(feature = "gui")]
impl Gui {
    pub fn run(self, output: &mut impl Write) -> Result<(), Failure> {
        use crate::hosts::client::EngineSpec;
        use crate::hosts::gui::{Api, Server};

        let mut specs = self.engines.all()?;
        if specs
            .iter()
            .all(|spec| spec.name != EngineSpec::dreadfish().name)
        {
            specs.push(EngineSpec::dreadfish());
        }
        let api = std::sync::Arc::new(Api::new(specs, self.speech.lang, self.keeping.archive()?)?);
        let (server, closing) = (
            Server::bind(self.port.unwrap_or(0))?,
            std::sync::Arc::clone(&api),
        );
        interrupt::exit_after(move || closing.close())?;
        writeln!(output, "{}", server.address())?;
        crate::hosts::support::warn(
            "Dreadfish is serving its board at that address. Ctrl-C stops it.",
        );
        if !self.no_open
            && let Err(error) = open::that_detached(server.address())
        {
            crate::hosts::support::warn(format!(
                "warning: cannot open a browser ({error}); open the address yourself"
            ));
        }
        server.run(api).map_err(Failure::other)
    }
}

#[derive(Args)]
struct Recorded {
    /// A file of records, from `match`, `play` or `gui`
    file: PathBuf,
    /// Which game of the file, from 1 [default: the last]
    #[arg(long, value_name = "N", value_parser = values::at_least_one())]
    game: Option<u64>,
    #[command(flatten)]
    speech: Speech,
}

impl Recorded {
    fn read(&self) -> Result<Record, Failure> {
        read_record(&self.file, self.game)
    }
}

/// Show a recorded game move by move
#[derive(Args)]
#[command(after_help = "Example:\n  dreadfish replay games.jsonl --game 3 --boards | less")]
pub(super) struct Replay {
    #[command(flatten)]
    recorded: Recorded,
    /// Draw the boards after every move, not only the last
    #[arg(long)]
    boards: bool,
}

impl Replay {
    pub fn run(self, output: &mut impl Write) -> Result<(), Failure> {
        recorded::replay(
            &self.recorded.read()?,
            self.boards,
            self.recorded.speech.language(),
            output,
        )
    }
}

/// Grade each shot of a recorded game, and tell luck from skill
#[derive(Args)]
#[command(after_help = "Example:\n  dreadfish review games.jsonl --game 3")]
pub(super) struct Review {
    #[command(flatten)]
    recorded: Recorded,
    /// Draw the heat map as it stood before each shot
    #[arg(long)]
    heat: bool,
    #[command(flatten)]
    engines: Engines,
}

impl Review {
    pub fn run(self, output: &mut impl Write) -> Result<(), Failure> {
        let (record, language) = (self.recorded.read()?, self.recorded.speech.language());
        recorded::print_review(
            &record,
            &mut Analyst::new(&self.engines.single()?)?,
            self.heat,
            language,
            output,
        )
    }
}
