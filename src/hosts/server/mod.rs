//! The browser board over HTTP on loopback.

mod api;
mod connections;
mod files;
mod guard;

use std::net::{Ipv4Addr, TcpListener};
use std::ops::Range;

use axum::middleware;

pub(super) use self::api::{LARGEST_REQUEST, failure};
pub(super) use self::connections::{Connection, serve};
pub(super) use self::files::router as page_files;
pub(super) use self::guard::with_usual_headers;
use crate::games::page::Page;
use crate::hosts::failure::Failure;

/// With the engines' pipes, this stays under the 256 open files that some systems allow a program.
const MOST_CONNECTIONS: usize = 64;
const USUAL_PORTS: Range<u16> = 7430..7440;

pub(crate) struct Server {
    listener: TcpListener,
    port: u16,
}

impl Server {
    /// Takes the first usual port that is free, or else any. To a browser another port is another
    /// site, which has none of the page's settings and marks.
    pub fn bind_as_usual() -> Result<Server, Failure> {
        let usual = USUAL_PORTS
            .into_iter()
            .find_map(|port| Server::bind(port).ok());
        usual.map_or_else(|| Server::bind(0), Ok)
    }

    /// Port 0 takes any that is free.
    pub fn bind(port: u16) -> Result<Server, Failure> {
        let unusable = |error| {
            Failure::other(format!(
                "cannot listen on port {port}: {error}; choose another with --port"
            ))
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(unusable)?;
        let port = listener.local_addr().map_err(unusable)?.port();
        Ok(Server { listener, port })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves until the process is stopped.
    pub fn run(self, page: Page) -> std::io::Result<()> {
        let guard = middleware::from_fn_with_state(self.port, guard::guard);
        let router = files::router().merge(api::router(page)).layer(guard);
        serve(self.listener, router, MOST_CONNECTIONS)
    }
}
