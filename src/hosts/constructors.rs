//! Engines on whichever host the crate is built for.

#[cfg(not(target_family = "wasm"))]
use super::system::system as host;
#[cfg(target_family = "wasm")]
use super::wasm::host;
use crate::engine::player::Engine;
use crate::engine::protocol::Session;

impl Engine {
    /// A level 9 player at the start of a classic game, seeded by the operating system.
    pub fn new() -> Engine {
        Engine::on(host())
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl Session {
    /// A session with a [new](Engine::new) engine.
    pub fn new() -> Session {
        Session::on(host())
    }
}

impl Default for Session {
    fn default() -> Session {
        Session::new()
    }
}
