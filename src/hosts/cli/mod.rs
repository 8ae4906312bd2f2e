//! The command line: it reads arguments, calls one tool, and turns the outcome into an exit code.

mod advise;
#[cfg(feature = "gui")]
mod arena;
mod check;
mod engines;
mod exploit;
#[cfg(any(feature = "fit", test))]
mod fit;
mod flags;
mod front;
mod interrupt;
mod lab;
mod play;
mod records;
mod referee;
mod report;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::hosts::failure::Failure;
use crate::hosts::output::warn;
use crate::hosts::process::shut_down;
use crate::hosts::stdio;
use crate::hosts::system::system;
use crate::hosts::terminal::{TypedCommands, terminal_restorer};

const SUCCESS: u8 = 0;
const FAILURE: u8 = 1;
const BAD_USAGE: u8 = 2;

/// A Battleship engine. With no command it serves its line protocol on standard input and output.
#[derive(Parser)]
#[command(name = "dreadfish", version, max_term_width = 110)]
#[command(
    after_help = "Examples:\n  dreadfish play\n  printf 'place\\nfire 3 4\\ngo\\n' | dreadfish\n\n\
    Exit codes: 0 success, 1 failure, 2 bad usage, 130 interrupted."
)]
struct Arguments {
    #[command(subcommand)]
    tool: Option<Tool>,
}

#[derive(Subcommand)]
enum Tool {
    Play(play::PlayArgs),
    Advise(advise::AdviseArgs),
    #[cfg(feature = "gui")]
    Gui(front::GuiArgs),
    #[cfg(feature = "gui")]
    Arena(arena::ArenaArgs),
    #[cfg(feature = "gui")]
    Join(arena::JoinArgs),
    Match(referee::MatchArgs),
    Check(check::CheckArgs),
    Report(report::ReportArgs),
    Diagnose(report::DiagnoseArgs),
    Exploit(exploit::ExploitArgs),
    Replay(front::ReplayArgs),
    Review(front::ReviewArgs),
    Simulate(lab::SimulateArgs),
    Bench(lab::BenchArgs),
    #[cfg(any(feature = "fit", test))]
    #[command(subcommand)]
    Fit(fit::FitArgs),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(dreadfish completions bash)")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

/// The whole binary. Not part of the library's API.
pub fn main() -> ExitCode {
    main_with(std::env::args_os()).into()
}

/// Returns the exit code.
pub(crate) fn main_with(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let outcome = Arguments::parse_from(arguments)
        .tool
        .map_or_else(serve, run);
    shut_down();
    if interrupt::has_happened() {
        return interrupt::EXIT_CODE;
    }
    let failure = match outcome {
        Ok(()) => return SUCCESS,
        // Whoever reads our output has seen enough.
        Err(Failure::Terminal(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return SUCCESS;
        }
        Err(failure) => failure,
    };
    warn(format!("error: {failure}"));
    match failure {
        Failure::Usage(_) => BAD_USAGE,
        _ => FAILURE,
    }
}

fn serve() -> Result<(), Failure> {
    if io::stdin().is_terminal() {
        warn(
            "Dreadfish is listening. Type help for its commands. `dreadfish play` is a game, and\n\
             `dreadfish advise` helps with one that you are playing elsewhere.",
        );
    }
    let Some(typed) = TypedCommands::new(interrupt::exit) else {
        return Ok(stdio::serve(io::stdin(), io::stdout())?);
    };
    interrupt::exit_after(terminal_restorer())?;
    Ok(stdio::serve(typed, io::stdout())?)
}

fn run(tool: Tool) -> Result<(), Failure> {
    interrupt::keep_ignoring_hangups();
    // This reads the environment's choice of vector code, also for a tool that needs no host.
    system();
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        console::set_colors_enabled(false);
    }
    let output = &mut io::stdout();
    match tool {
        Tool::Play(play) => play.run(),
        Tool::Advise(advise) => advise.run(),
        #[cfg(feature = "gui")]
        Tool::Gui(gui) => gui.run(output),
        #[cfg(feature = "gui")]
        Tool::Arena(arena) => arena.run(output),
        #[cfg(feature = "gui")]
        Tool::Join(join) => join.run(),
        Tool::Replay(replay) => replay.run(output),
        Tool::Review(review) => review.run(output),
        Tool::Match(contest) => contest.run(output),
        Tool::Check(check) => check.run(output),
        Tool::Report(report) => report.run(output),
        Tool::Diagnose(diagnose) => diagnose.run(output),
        Tool::Exploit(exploit) => exploit.run(output),
        Tool::Simulate(simulate) => simulate.run(output),
        Tool::Bench(bench) => bench.run(output),
        #[cfg(any(feature = "fit", test))]
        Tool::Fit(fit) => fit.run(output),
        Tool::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "dreadfish", &mut script);
            Ok(output.write_all(&script)?)
        }
    }
}
