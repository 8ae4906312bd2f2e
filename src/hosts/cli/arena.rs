//! `arena` and `join`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use axum::http::Uri;
use clap::{Args, Subcommand};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use super::engines::EngineFlags;
use super::{flags, interrupt};
use crate::engine::rules::Rules;
use crate::hosts::arena::{
    ArenaServer, Clock, ListenAddress, Settings, USUAL_PORT, invite, join, read_url, revoke,
};
use crate::hosts::failure::Failure;
use crate::hosts::files::usual_file;
use crate::hosts::output::warn;
use crate::hosts::process::adopt_orphans;

const TOKEN_VARIABLE: &str = "DREADFISH_TOKEN";

/// Serve games between friends by a link, and a ladder for bots
#[derive(Args)]
#[command(
    after_help = "Examples:\n  dreadfish arena --listen 0.0.0.0:7440 --data arena\n  dreadfish arena invite Ada --data arena"
)]
pub(super) struct ArenaArgs {
    #[command(subcommand)]
    task: Option<Task>,
    /// Where it keeps everything [default: dreadfish/arena in your data folder]
    #[arg(long, value_name = "FOLDER", global = true)]
    data: Option<PathBuf>,
    /// 0.0.0.0:7440 opens it to other machines [default: 127.0.0.1:7440]
    #[arg(long, value_name = "ADDRESS")]
    listen: Option<ListenAddress>,
    /// The address to print, where others reach it through a proxy
    #[arg(long, value_parser = read_url)]
    url: Option<Uri>,
    /// The rules of its ladders, with quotes around any that have several words. Each bot is entered under the first
    /// that it plays
    #[arg(long, num_args = 1.., value_parser = flags::rules, default_values = ["classic", "hackerrank", "russian"])]
    rules: Vec<Rules>,
    /// A bot's time for all its replies in one game
    #[arg(long, value_name = "MS", default_value_t = 60_000, value_parser = clap::value_parser!(u64).range(1..=3_600_000))]
    clock: u64,
    /// The part of each wait that is put down to the network, and not to the clock
    #[arg(long, value_name = "MS", default_value_t = 500, value_parser = clap::value_parser!(u64).range(0..=60_000))]
    lag: u64,
    /// How many games it stores of people, and again of the ladder
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = flags::at_least_one())]
    most_games: u64,
}

#[derive(Subcommand)]
enum Task {
    /// Print a token with which a bot can join
    Invite {
        /// What the ladder calls it
        name: String,
    },
    /// End a bot's token; its games stay
    Revoke {
        /// As it was invited
        name: String,
    },
}

impl ArenaArgs {
    pub fn run(self, output: &mut impl Write) -> Result<(), Failure> {
        let folder = self.data.clone().or_else(|| usual_file("arena"));
        let folder = folder
            .ok_or_else(|| Failure::usage("you have no data folder; name one with --data"))?;
        match &self.task {
            Some(Task::Invite { name }) => {
                writeln!(output, "{}", invite(&folder, name)?)?;
                warn(
                    "That token is shown only once. The bot's author runs: dreadfish join URL --token TOKEN --engine ...",
                );
                Ok(())
            }
            Some(Task::Revoke { name }) => revoke(&folder, name),
            None => self.serve(folder, output),
        }
    }

    fn serve(self, folder: PathBuf, output: &mut impl Write) -> Result<(), Failure> {
        let listen = self
            .listen
            .map_or(([127, 0, 0, 1], USUAL_PORT).into(), |address| address.0);
        let server = ArenaServer::open(Settings {
            listen,
            folder: folder.clone(),
            url: self.url.as_ref().map(Uri::to_string),
            rules: self.rules,
            clock: Clock {
                game: Duration::from_millis(self.clock),
                lag: Duration::from_millis(self.lag),
            },
            most_games: self.most_games,
        })?;
        writeln!(output, "{}", server.url())?;
        if self.listen.is_some() || self.url.is_some() {
            warn(qr_code(server.url()));
        }
        warn(format!(
            "The arena is at that address, and keeps its games in {}. Ctrl-C stops it.",
            folder.display()
        ));
        if listen.ip().is_loopback() && self.url.is_none() {
            warn(format!(
                "Only this machine can reach it. To open it to others on your network, use --listen 0.0.0.0:{USUAL_PORT}"
            ));
        }
        server.run().map_err(Failure::other)
    }
}

/// The `url` as a QR code. The light squares are the ones that are drawn, in white on black
/// whatever the terminal's colours.
fn qr_code(url: &str) -> String {
    let Ok(code) = QrCode::new(url) else {
        return String::new();
    };
    let picture = code
        .render()
        .dark_color(Dense1x2::Light)
        .light_color(Dense1x2::Dark)
        .build();
    let coloured = |line| {
        console::style(line)
            .for_stderr()
            .white()
            .bright()
            .on_black()
            .to_string()
    };
    picture.lines().map(coloured).collect::<Vec<_>>().join("\n")
}

/// Enter a bot on an arena's ladder, from this machine
#[derive(Args)]
#[command(
    after_help = "Example:\n  dreadfish join http://192.168.1.20:7440/ --token TOKEN --engine cmd=python3 arg=bot.py"
)]
pub(super) struct JoinArgs {
    /// The arena's address
    #[arg(value_parser = read_url)]
    url: Uri,
    /// What `arena invite` printed. Other users of this machine can see a flag, but not the variable
    #[arg(long, env = TOKEN_VARIABLE, hide_env_values = true)]
    token: String,
    /// The rules that the bot plays [default: the first of the arena's that it accepts]
    #[arg(long, value_parser = flags::rules)]
    rules: Option<Rules>,
    #[command(flatten)]
    engines: EngineFlags,
}

impl JoinArgs {
    pub fn run(self) -> Result<(), Failure> {
        let token = self.token.trim();
        if token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(Failure::usage(
                "--token takes the one word that `arena invite` printed",
            ));
        }
        interrupt::wind_up()?;
        adopt_orphans();
        join(&self.url, token, &self.engines.single()?, self.rules)
    }
}
