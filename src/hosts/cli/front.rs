//! `gui`, `replay` and `review`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::engines::EngineFlags;
use super::flags::DialectFlags;
use super::{flags, interrupt};
use crate::games::analysis::Analyst;
use crate::games::record::Record;
use crate::hosts::failure::Failure;
use crate::hosts::files::read_record;
use crate::hosts::system::system;
use crate::hosts::terminal::{ReviewParts, print_replay, print_review};

/// Play, analyse, review and watch in the browser
#[cfg(feature = "gui")]
#[derive(Args)]
#[command(after_help = "Example:\n  dreadfish gui --engine cmd=python3 arg=docs/starter_bot.py")]
pub(super) struct GuiArgs {
    /// The port on 127.0.0.1 [default: 7430, or the next that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    engines: EngineFlags,
    #[command(flatten)]
    language: super::flags::LanguageFlag,
    #[command(flatten)]
    records: super::records::RecordFlags,
}

#[cfg(feature = "gui")]
impl GuiArgs {
    pub fn run(self, output: &mut impl Write) -> Result<(), Failure> {
        use crate::games::client::EngineSpec;
        use crate::games::page::Page;
        use crate::hosts::files::BoardGames;
        use crate::hosts::output::warn;
        use crate::hosts::server::Server;

        let mut specs = self.engines.all()?;
        let dreadfish = EngineSpec::dreadfish();
        if specs.iter().all(|spec| spec.name != dreadfish.name) {
            specs.push(dreadfish);
        }
        let page = Page::new(
            system(),
            specs,
            self.language.lang,
            std::sync::Arc::new(BoardGames::new(self.records.archive(|| ())?)),
        )?;
        let server = self.port.map_or_else(Server::bind_as_usual, Server::bind)?;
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
    #[arg(long, value_name = "N", value_parser = flags::at_least_one())]
    game: Option<u64>,
    #[command(flatten)]
    dialect: DialectFlags,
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
            self.recorded.dialect.dialect(),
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
    /// Also grade the shots with which an engine finished after the game was decided
    #[arg(long)]
    playout: bool,
    #[command(flatten)]
    engines: EngineFlags,
}

impl ReviewArgs {
    pub fn run(self, output: &mut impl Write) -> Result<(), Failure> {
        interrupt::exit_after(|| ())?;
        let record = self.recorded.read()?;
        let analyst = &mut Analyst::asking(&self.engines.single()?, system())?;
        print_review(
            &record,
            analyst,
            ReviewParts {
                heat: self.heat,
                playout: self.playout,
            },
            self.recorded.dialect.dialect(),
            output,
        )
    }
}
