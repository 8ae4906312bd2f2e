//! The `dreadfish` binary.

use std::process::ExitCode;

#[cfg(feature = "tools")]
fn main() -> ExitCode {
    dreadfish::command_line()
}

#[cfg(not(feature = "tools"))]
fn main() -> ExitCode {
    if std::env::args_os().len() > 1 {
        eprintln!("dreadfish: this build has only the engine, which takes no arguments");
        return ExitCode::from(2);
    }
    match dreadfish::serve(std::io::stdin(), std::io::stdout()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("dreadfish: {error}");
            ExitCode::FAILURE
        }
    }
}
