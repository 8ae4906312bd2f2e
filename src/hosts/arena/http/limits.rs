//! How much strangers may ask of the arena. A request beyond a limit is refused at once.

use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::Shared;
use crate::games::arena::ArenaError;
use crate::hosts::server::{Connection, with_usual_headers};

pub(crate) const MOST_CONNECTIONS: usize = 4_000;
const MOST_LIVE_PAGES: usize = 5_000;
/// Once a [`Rate`] knows more addresses than this, it forgets those that have their whole allowance
/// again.
const MOST_ADDRESSES: usize = 10_000;

/// Raises the limit on open files. Many systems start a program with room for only 1,024.
pub(crate) fn allow_open_files() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit, setrlimit};

        const WANTED: u64 = (MOST_CONNECTIONS + MOST_LIVE_PAGES + 1_000) as u64;
        let mut limit = getrlimit(Resource::Nofile);
        let allowed = limit.maximum.map_or(WANTED, |maximum| maximum.min(WANTED));
        limit.current = limit.current.map(|current| current.max(allowed));
        let _ = setrlimit(Resource::Nofile, limit);
    }
}

/// A limit on how many of something there may be at once.
pub(super) struct Places {
    what: &'static str,
    free: Arc<Semaphore>,
}

impl Places {
    fn new(what: &'static str, most: usize) -> Places {
        Places {
            what,
            free: Arc::new(Semaphore::new(most)),
        }
    }

    pub fn take(&self) -> Result<OwnedSemaphorePermit, ArenaError> {
        let place = Arc::clone(&self.free).try_acquire_owned();
        place.map_err(|_| ArenaError::Busy(self.what))
    }
}

/// One kind of work, with threads and a queue of its own, so that it holds up no other kind.
pub(super) struct Lane {
    queue: Places,
    threads: Arc<Semaphore>,
}

impl Lane {
    fn new(what: &'static str, threads: usize, queue: usize) -> Lane {
        Lane {
            queue: Places::new(what, queue),
            threads: Arc::new(Semaphore::new(threads)),
        }
    }

    /// Runs `work` when a thread is free. Work that is still waiting is dropped with its request.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, ArenaError> + Send + 'static,
    ) -> Result<T, ArenaError> {
        let _place = self.queue.take()?;
        let thread = Arc::clone(&self.threads).acquire_owned().await;
        let running = tokio::task::spawn_blocking(move || {
            let _thread = thread;
            work()
        });
        running
            .await
            .map_err(|panic| ArenaError::Storage(panic.into()))?
    }
}

/// A limit on how often in a second each address may do something, after a first burst. A whole
/// school may share an address.
pub(super) struct Rate {
    what: &'static str,
    limiter: DefaultKeyedRateLimiter<IpAddr>,
}

impl Rate {
    fn new(what: &'static str, a_second: u32, burst: u32) -> Rate {
        let [a_second, burst] =
            [a_second, burst].map(|count| NonZeroU32::new(count).unwrap_or(NonZeroU32::MIN));
        Rate {
            what,
            limiter: RateLimiter::keyed(Quota::per_second(a_second).allow_burst(burst)),
        }
    }

    pub fn count(&self, Sender(address): Sender) -> Result<(), ArenaError> {
        if self.limiter.len() > MOST_ADDRESSES {
            self.limiter.retain_recent();
        }
        self.limiter
            .check_key(&address)
            .map_err(|_| ArenaError::TooFast(self.what))
    }
}

pub(super) struct Limits {
    requests: Rate,
    pub new_games: Rate,
    pub live_pages: Places,
    pub downloads: Places,
    /// The board's requests, which can be large. A place is taken before a request is read.
    pub uploads: Places,
    pub moves: Lane,
    pub placing: Lane,
    pub analysis: Lane,
    pub ladder: Lane,
    pub diagnoses: Lane,
    /// Those who wait for their changes to reach the disk.
    pub flushes: Lane,
}

impl Limits {
    pub fn new() -> Limits {
        Limits {
            requests: Rate::new("requests", 2_000, 50_000),
            new_games: Rate::new("new games", 5, 3_000),
            live_pages: Places::new("open pages", MOST_LIVE_PAGES),
            downloads: Places::new("downloads", 50),
            uploads: Places::new("requests", 1_000),
            moves: Lane::new("moves waiting", 16, MOST_CONNECTIONS),
            placing: Lane::new("requests waiting", 4, 1_000),
            analysis: Lane::new("analyses waiting", 1, 200),
            ladder: Lane::new("readers of the ladder", 1, 1_000),
            diagnoses: Lane::new("diagnoses waiting", 1, 100),
            flushes: Lane::new("changes waiting", 64, MOST_CONNECTIONS + MOST_LIVE_PAGES),
        }
    }
}

/// The address that a request is counted against.
#[derive(Clone, Copy)]
pub(super) struct Sender(IpAddr);

impl Sender {
    /// The sender of the `request`. Only a proxy on this machine is believed about whom it speaks
    /// for.
    fn of(request: &Request, peer: IpAddr) -> Sender {
        let header = request
            .headers()
            .get_all("x-forwarded-for")
            .iter()
            .next_back();
        let last = header.and_then(|header| {
            header
                .to_str()
                .ok()?
                .rsplit(',')
                .next()?
                .trim()
                .parse()
                .ok()
        });
        Sender(
            match last
                .filter(|_| peer.is_loopback())
                .unwrap_or(peer)
                .to_canonical()
            {
                // One household has all the addresses that start with the same 64 bits.
                IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
                address => address,
            },
        )
    }
}

pub(super) async fn admit(
    State(served): Shared,
    Extension(connection): Extension<Arc<Connection>>,
    mut request: Request,
    next: Next,
) -> Response {
    let sender = Sender::of(&request, connection.peer);
    request.extensions_mut().insert(sender);
    let response = match served.limits.requests.count(sender) {
        Ok(()) => connection.keep_open_for(next.run(request)).await,
        Err(refusal) => refusal.into_response(),
    };
    with_usual_headers(response)
}
