//! A Battleship engine that knows the exact odds.
//!
//! An [`Engine`] is one player. Here one sinks the fleet of another:
//!
//! ```
//! use dreadfish::{Engine, Limit, Rules};
//!
//! let (mut shooter, mut defender) = (Engine::new(), Engine::new());
//! defender.place()?;
//! let mut decks: usize = Rules::CLASSIC.fleet().sum();
//! while decks > 0 {
//!     let cell = shooter.best_shot(Limit::Default)?;
//!     let answer = defender.fire(cell)?;
//!     shooter.record(cell, answer)?;
//!     decks -= usize::from(answer.struck());
//! }
//! assert!(shooter.history().len() < 100);
//! # Ok::<(), dreadfish::Error>(())
//! ```
//!
//! [`serve`] puts an engine behind the line protocol, over any reader and writer. With
//! `default-features = false` the crate depends on `rand`, `nom` and `thiserror` alone.

// Each layer uses only those listed before it.
mod rules;

mod solver;

mod strategy;

mod engine;
mod tictactoe;

mod protocol;

#[cfg(feature = "tools")]
mod support;

#[cfg(feature = "tools")]
mod client;

#[cfg(feature = "tools")]
mod lab;
#[cfg(feature = "tools")]
mod referee;

#[cfg(feature = "tools")]
mod front;

#[cfg(feature = "gui")]
mod gui;
#[cfg(feature = "tools")]
mod terminal;

#[cfg(feature = "tools")]
mod cli;
#[cfg(all(feature = "tools", any(fuzzing, test)))]
pub mod fuzz;

#[cfg(feature = "tools")]
#[doc(hidden)]
pub use cli::main as command_line;
pub use engine::{Engine, Error, ErrorCode, HeatMap, Limit};
pub use protocol::serve;
pub use rules::{Answer, Cell, Direction, Rules, RulesError, Ship, Shot, Touch};
pub use solver::Count;
pub use strategy::Precision;
