//! A Battleship engine that knows the exact odds.
//!
//! An [`Engine`] is one player. Here one sinks the fleet of another:
//!
//! ```
//! use dreadfish::{Engine, Limit};
//!
//! let mut shooter = Engine::new();
//! let mut defender = Engine::new();
//! defender.place()?;
//! while shooter.winner().is_none() {
//!     let cell = shooter.best_shot(Limit::Default)?;
//!     let answer = defender.fire(cell)?;
//!     shooter.record(cell, answer)?;
//! }
//! assert!(shooter.history().len() < 100);
//! # Ok::<(), dreadfish::Error>(())
//! ```
//!
//! It does all that the line protocol does, and every value reads and prints in the protocol's words:
//!
//! ```
//! use dreadfish::{Engine, Prior, Reason};
//!
//! let mut engine = Engine::new();
//! engine.set_prior(Prior::Human);
//! engine.new_game("russian".parse()?)?;
//! engine.set_position(&["B7 hit".parse()?, "D2 miss".parse()?])?;
//!
//! let refusal = engine.record("C8".parse()?, "hit".parse()?).unwrap_err();
//! let why = refusal.explain().unwrap();
//! assert_eq!((why.reason, why.cells), (Reason::Stranded, vec!["B7".parse()?, "C8".parse()?]));
//!
//! let text = engine.save().to_string();
//! let mut other = Engine::new();
//! other.restore(&text.parse()?)?;
//! other.undo(None)?;
//! assert_eq!(format!("{:#}", other.history()[0]), "B7 hit");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | lines instead of types | [`Session`], or [`serve`] over any reader and writer |
//! | candidates, stopping a search, its progress | [`Engine::go`] and [`ShotRequest`] |
//! | drawing a game | [`Engine::status`], [`Engine::board_of`], [`Engine::check_fleet`] |
//! | the odds | [`Engine::heat_map`], [`Engine::random_layouts`] |
//! | learning | [`Engine::select_opponent`], [`Engine::save_profile`] |
//!
//! With `default-features = false` the crate depends on `rand`, `nom` and `thiserror` alone.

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

pub use engine::player::{
    BestMove, BoardState, Engine, Error, ErrorCode, Explanation, Flaw, FlawKind, FleetCheck,
    FleetVerdict, HeatMap, Limit, Options, Party, Reason, SavedGame, SearchProgress, ShotRequest,
    Status,
};
pub use engine::protocol::{ProfileError, Session, TextError};
pub use engine::rules::{
    Answer, Answering, Cell, Direction, Picture, PictureError, Rules, RulesError, Salvo, Shape,
    ShapeError, Ship, Shot, Tell, Touch, Volley,
};
pub use engine::solver::Count;
pub use engine::strategy::{Basis, Candidate, FleetStyle, Lookahead, Precision, Prior};
#[cfg(feature = "tools")]
#[doc(hidden)]
pub use hosts::cli::main as command_line;
#[cfg(not(target_family = "wasm"))]
pub use hosts::stdio::serve;
