//! The native module of the Python package, `_dreadfish.native`. Its types are in
//! `_dreadfish/native.pyi`.

// Each module uses only those that are listed before it.
mod arguments;
mod observation;
mod workers;

mod dealer;
mod session;

mod evaluation;
mod labels;
mod seas;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `dreadfish` command. `own` is a command line that starts it again.
#[pyfunction]
fn command_line(py: Python<'_>, arguments: Vec<OsString>, own: Vec<OsString>) -> u8 {
    super::process::OWN_COMMAND.get_or_init(|| own);
    py.detach(|| super::cli::main_with(arguments))
}

#[pymodule]
fn native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<dealer::Dealer>()?;
    module.add_class::<seas::Duel>()?;
    module.add_class::<seas::Seas>()?;
    module.add_class::<session::NativeSession>()?;
    module.add_function(wrap_pyfunction!(command_line, module)?)?;
    module.add_function(wrap_pyfunction!(arguments::cell, module)?)?;
    module.add_function(wrap_pyfunction!(labels::dataset, module)?)?;
    module.add_function(wrap_pyfunction!(evaluation::evaluate, module)?)?;
    module.add_function(wrap_pyfunction!(evaluation::worst_fleet, module)?)?;
    module.add_function(wrap_pyfunction!(labels::heatmaps, module)?)?;
    module.add_function(wrap_pyfunction!(observation::describe, module)?)?;
    module.add_function(wrap_pyfunction!(observation::results, module)?)
}
