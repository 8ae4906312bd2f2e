//! A Battleship engine that knows the exact odds.
//!
//! An [`Engine`] is one player. Here one sinks the fleet of another:
//!
//! ```
//! use dreadfish::{Engine, Limit, Rules};
//!
//! let mut shooter = Engine::new();
//! let mut defender = Engine::new();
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

mod engine;
#[cfg(all(feature = "tools", any(fuzzing, test)))]
pub mod fuzz;
#[cfg(feature = "games")]
#[cfg_attr(
    not(feature = "gui"),
    allow(
        dead_code,
        unused_imports,
        reason = "only all hosts together use all of it"
    )
)]
mod games;
mod hosts;

pub use engine::player::{Engine, Error, ErrorCode, HeatMap, Limit};
pub use engine::rules::{
    Answer, Answering, Cell, Direction, Picture, PictureError, Rules, RulesError, Salvo, Ship,
    Shot, Tell, Touch,
};
pub use engine::solver::Count;
pub use engine::strategy::Precision;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub use hosts::cli::main as command_line;
pub use hosts::stdio::serve;
