//! The engine as a WebAssembly module. `module/instance.js` is the other half, and `build` puts
//! the two together.
#![allow(
    unsafe_code,
    reason = "Rust asks for the word wherever a function is imported or exported; there is no unsafe block"
)]

#[cfg(feature = "site")]
mod actions;
#[cfg(not(feature = "site"))]
mod commands;
mod exports;
mod imports;

pub(super) use imports::host;
