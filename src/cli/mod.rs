//! The command line: it reads arguments, calls one tool, and turns the outcome into an exit code.

mod lab;
mod values;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::support::Failure;

/// A Battleship engine. With no command it serves its line protocol on standard input and output.
#[derive(Parser)]
#[command(name = "dreadfish", version, max_term_width = 110)]
#[command(after_help = "Examples:\n  dreadfish play\n  printf 'place\\nfire 3 4\\ngo\\n' | dreadfish\n\n\
    Exit codes: 0 success, 1 failure, 2 bad usage, 130 interrupted.")]
struct Arguments {
    #[command(subcommand)]
    tool: Option<Tool>,
}

#[derive(Subcommand)]
enum Tool {
    Simulate(lab::Simulate),
    Bench(lab::Bench),
    #[command(subcommand)]
    Fit(lab::Fit),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(dreadfish completions bash)")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

/// The whole binary. Not part of the library's API.
pub fn main() -> ExitCode {
    let (code, failure) = match Arguments::parse().tool.map_or_else(serve, run) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Terminal(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(failure @ Failure::Usage(_)) => (2, failure),
        Err(failure) => (1, failure),
    };
    crate::support::warn(format!("error: {failure}"));
    ExitCode::from(code)
}

fn serve() -> Result<(), Failure> {
    if io::stdin().is_terminal() {
        crate::support::warn("Dreadfish is listening. Type help for its commands, or run `dreadfish play` for a game.");
    }
    Ok(crate::serve(io::stdin(), io::stdout())?)
}

fn run(tool: Tool) -> Result<(), Failure> {
    let output = &mut io::stdout();
    match tool {
        Tool::Simulate(simulate) => simulate.run(output),
        Tool::Bench(bench) => bench.run(output),
        Tool::Fit(fit) => fit.run(output),
        Tool::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "dreadfish", &mut script);
            Ok(output.write_all(&script)?)
        }
    }
}
