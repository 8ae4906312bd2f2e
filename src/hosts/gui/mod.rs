//! The browser board: a small server on loopback, and the page that it serves from the binary.

mod analysis;
mod api;
mod games;
mod server;
mod views;

pub(crate) use api::Api;
pub(crate) use server::Server;
