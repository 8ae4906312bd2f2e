//! `arena` and `join`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use axum::http::Uri;
use clap::{Args, Subcommand};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use super::engines::EngineFlags;
use super::{flags, interrupt};
use crate::engine::rules::Rules;
use crate::engine::text::quote;
use crate::hosts::arena::{
    ArenaServer, Clock, Hosting, Joining, ListenAddress, Settings, USUAL_PORT, join, read_url,
};
use crate::hosts::failure::Failure;
use crate::hosts::files::{read_names, usual_file};
use crate::hosts::output::{in_columns, warn};
use crate::hosts::process::adopt_orphans;
use crate::hosts::report::{as_text, write_table};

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
    /// The most games that the ladder begins in a second
    #[arg(long, value_name = "GAMES", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..=1_000))]
    pace: u32,
    /// How many games it stores of people, and again of the ladder
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = flags::at_least_one())]
    most_games: u64,
}

#[derive(Subcommand)]
enum Task {
    /// Print a token with which a bot can join, or a table of tokens for a whole roster
    Invite {
        /// What the ladder calls it
        #[arg(required_unless_present = "roster", conflicts_with = "roster")]
        name: Option<String>,
        /// A CSV file with a column name, or a list with a name to a line. Whoever has a token keeps it
        #[arg(long, value_name = "FILE")]
        roster: Option<PathBuf>,
    },
    /// List the bots that have been invited
    List,
    /// End a bot's token; its games stay
    Revoke(BotName),
    /// Give a bot another name, also in its games; its token stays
    Rename {
        #[command(flatten)]
        bot: BotName,
        /// What the ladder is to call it
        new_name: String,
    },
    /// Keep a bot from playing, and leave it and its games out of the standings and downloads
    Hide(BotName),
    /// Bring back a bot that was hidden
    Unhide(BotName),
    /// Delete a bot and its games of the ladder, for good
    Remove {
        #[command(flatten)]
        bot: BotName,
        /// Delete only the games
        #[arg(long)]
        keep_token: bool,
    },
    /// Have every connected bot meet every other, and freeze the result as a page and a CSV file
    Final {
        /// The games of each two bots; an even number, so that both move first as often
        #[arg(long, default_value_t = 20, value_parser = even_number)]
        games: u32,
        /// The heading of the page
        #[arg(long, value_name = "TEXT", default_value = "Final")]
        title: String,
    },
    /// Begin a new season with empty standings; the tokens stay
    Season,
    /// Copy all that the arena keeps into a new file, also while it runs
    Backup {
        /// A file that is not there yet
        file: PathBuf,
    },
}

#[derive(Args)]
struct BotName {
    /// As it was invited
    name: String,
}

fn even_number(text: &str) -> Result<u32, &'static str> {
    let number = text
        .trim()
        .parse()
        .ok()
        .filter(|games: &u32| (2..=1_000).contains(games) && games.is_multiple_of(2));
    number.ok_or("expected an even number from 2 to 1000")
}

impl Task {
    fn run(self, folder: &Path, output: &mut impl Write) -> Result<(), Failure> {
        let arena = || Hosting::open(folder);
        match self {
            Task::Invite {
                roster: Some(roster),
                ..
            } => invite_roster(folder, &roster, output)?,
            Task::Invite { name, .. } => invite(folder, name.unwrap_or_default(), output)?,
            Task::List => writeln!(
                output,
                "{}",
                in_columns(&arena()?.list()?, &[0, 1, 4]).join("\n")
            )?,
            Task::Revoke(bot) => arena()?.revoke(&bot.name)?,
            Task::Rename { bot, new_name } => arena()?.rename(&bot.name, &new_name)?,
            Task::Hide(bot) => arena()?.set_hidden(&bot.name, true)?,
            Task::Unhide(bot) => arena()?.set_hidden(&bot.name, false)?,
            Task::Remove { bot, keep_token } => warn(format!(
                "Games deleted: {}.",
                arena()?.remove(&bot.name, keep_token)?
            )),
            Task::Final { games, title } => {
                for path in arena()?.hold_final(&title, games)? {
                    writeln!(output, "{}", path.display())?;
                }
            }
            Task::Season => {
                let season = arena()?.begin_season()?;
                warn(format!(
                    "Season {season} has begun. The last one's games are at records.jsonl?season={}",
                    season - 1
                ));
            }
            Task::Backup { file } => arena()?.back_up(&file)?,
        }
        Ok(())
    }
}

const HOW_TO_JOIN: &str = "A token is shown only once. The bot's author runs: dreadfish join URL --token TOKEN --engine ...";

fn invite(folder: &Path, name: String, output: &mut impl Write) -> Result<(), Failure> {
    for (name, token) in Hosting::open_or_create(folder)?.invite(&[name])? {
        let has_one = || {
            Failure::other(format!(
                "{} has a token; for a new one, revoke that first",
                quote(&name)
            ))
        };
        writeln!(output, "{}", token.ok_or_else(has_one)?)?;
    }
    warn(HOW_TO_JOIN);
    Ok(())
}

fn invite_roster(folder: &Path, roster: &Path, output: &mut impl Write) -> Result<(), Failure> {
    let names = read_names(roster)?;
    let mut rows = vec![vec!["name".into(), "token".into()]];
    for (name, token) in Hosting::open_or_create(folder)?.invite(&names)? {
        match token {
            Some(token) => rows.push(vec![as_text(&name), token]),
            None => warn(format!("{} keeps the token that it has.", quote(&name))),
        }
    }
    warn(HOW_TO_JOIN);
    write_table(&rows, output)
}

impl ArenaArgs {
    pub fn run(mut self, output: &mut impl Write) -> Result<(), Failure> {
        let folder = self.data.clone().or_else(|| usual_file("arena"));
        let folder = folder
            .ok_or_else(|| Failure::usage("you have no data folder; name one with --data"))?;
        match self.task.take() {
            Some(task) => task.run(&folder, output),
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
            pace: self.pace,
            most_games: self.most_games,
        })?;
        interrupt::exit_after(server.closer())?;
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
    /// Any word for this version of the bot; another word is rated afresh [default: from the bot's command and files]
    #[arg(long, value_name = "TEXT")]
    label: Option<String>,
    /// Append the bot's dialogue and its standard error to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Append the bot's games to this file, for report, diagnose and review
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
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
        interrupt::finish_first(
            "Leaving after this game. Ctrl-C again leaves at once, and forfeits it.",
        )?;
        adopt_orphans();
        join(&Joining {
            token: token.into(),
            spec: self.engines.single()?,
            url: self.url,
            rules: self.rules,
            label: self.label,
            log: self.log,
            record: self.record,
            is_to_leave: interrupt::has_happened,
        })
    }
}
