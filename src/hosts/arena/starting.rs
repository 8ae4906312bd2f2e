//! From the command line's settings to a running arena.

use std::fs::{File, TryLockError};
use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use super::address::url_of;
use super::answering::{Arena, NoArchive};
use super::http;
use super::ladder::{self, Ladder};
use super::log::log;
use super::rooms::Rooms;
use super::store::Store;
use super::wire::Clock;
use crate::engine::rules::Rules;
use crate::games::client::EngineSpec;
use crate::games::page::Page;
use crate::hosts::failure::Failure;
use crate::hosts::server::serve;
use crate::hosts::system::system;

pub(crate) struct Settings {
    pub listen: SocketAddr,
    pub folder: PathBuf,
    /// The address at which others reach the arena, if that is through a proxy.
    pub url: Option<String>,
    /// The rules of the arena's ladders. There is at least one ladder.
    pub rules: Vec<Rules>,
    pub clock: Clock,
    /// The most games that the ladder begins in a second.
    pub pace: u32,
    /// The most games that are stored of people, and again of the ladder.
    pub most_games: u64,
}

pub(crate) struct ArenaServer {
    listener: TcpListener,
    arena: Arena,
    /// The lock on the arena's folder, held for as long as the arena runs.
    _claim: File,
}

impl ArenaServer {
    pub fn open(settings: Settings) -> Result<ArenaServer, Failure> {
        let Settings {
            listen,
            folder,
            url,
            rules,
            clock,
            pace,
            most_games,
        } = settings;
        let store = Arc::new(Store::open(&folder)?);
        let claim = File::create(Store::lock_in(&folder))
            .map_err(|error| Failure::in_file(&folder, error))?;
        if let Err(TryLockError::WouldBlock) = claim.try_lock() {
            return Err(Failure::in_file(
                &folder,
                "another arena is running on this folder",
            ));
        }
        let unusable = |error| {
            Failure::other(format!(
                "cannot listen on {listen}: {error}; choose another address with --listen"
            ))
        };
        let listener = TcpListener::bind(listen).map_err(unusable)?;
        let rooms = Arc::new(Rooms::new(Arc::clone(&store), most_games).map_err(Failure::other)?);
        let arena = Arena {
            url: url
                .map_or_else(|| url_of(&listener), Ok)
                .map_err(unusable)?,
            ladder: Arc::new(Ladder::new(
                rules,
                clock,
                pace,
                most_games,
                Arc::clone(&store),
                Arc::clone(&rooms),
            )),
            page: Page::new(
                system(),
                vec![EngineSpec::dreadfish()],
                None,
                Arc::new(NoArchive),
            )?,
            store,
            rooms,
        };
        Ok(ArenaServer {
            listener,
            arena,
            _claim: claim,
        })
    }

    pub fn url(&self) -> &str {
        &self.arena.url
    }

    /// What is to be done before the process ends, so that `arena.sqlite` alone holds everything.
    pub fn closer(&self) -> impl Fn() + Send + use<> {
        let store = Arc::clone(&self.arena.store);
        move || match store.close() {
            Ok(()) => log("the arena has stopped"),
            Err(error) => log(format!("warning: {error}")),
        }
    }

    /// Serves until the process is stopped.
    pub fn run(self) -> std::io::Result<()> {
        http::allow_open_files();
        ladder::start(&self.arena.ladder)?;
        serve(
            self.listener,
            http::router(self.arena),
            http::MOST_CONNECTIONS,
        )
    }
}
