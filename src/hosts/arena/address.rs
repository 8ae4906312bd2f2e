//! Where an arena listens, and where others reach it.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, ToSocketAddrs};
use std::str::FromStr;

use axum::http::Uri;

use crate::hosts::failure::AnyError;

pub(crate) const USUAL_PORT: u16 = 7440;

#[derive(Clone, Copy)]
pub(crate) struct ListenAddress(pub SocketAddr);

/// Reads a host, a port or both. A port alone is on this machine.
impl FromStr for ListenAddress {
    type Err = AnyError;

    fn from_str(text: &str) -> Result<ListenAddress, AnyError> {
        let text = text.trim();
        let mut found = match (
            text.trim_start_matches(':').parse(),
            text.trim_matches(['[', ']']).parse::<IpAddr>(),
        ) {
            (_, Ok(host)) => return Ok(ListenAddress((host, USUAL_PORT).into())),
            (Ok(port), _) => return Ok(ListenAddress((Ipv4Addr::LOCALHOST, port).into())),
            _ if text.contains(':') => text.to_socket_addrs(),
            _ => (text, USUAL_PORT).to_socket_addrs(),
        }
        .map_err(|error| format!("{error}; expected an address such as 0.0.0.0:{USUAL_PORT}"))?;
        let first = found.next().ok_or("that name has no address")?;
        Ok(ListenAddress(
            [first]
                .into_iter()
                .chain(found)
                .find(SocketAddr::is_ipv4)
                .unwrap_or(first),
        ))
    }
}

/// The URL at which others reach the `listener`. If it listens everywhere, the URL has this
/// machine's address on the local network.
pub(super) fn url_of(listener: &TcpListener) -> io::Result<String> {
    let mut address = listener.local_addr()?;
    if address.ip().is_unspecified() {
        address.set_ip(own_address().into());
    }
    Ok(format!("http://{address}/"))
}

/// This machine's address on the local network. Home networks are nearly always 192.168.x.x, while
/// the networks of containers and tunnels seldom are.
fn own_address() -> Ipv4Addr {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let addresses = interfaces
        .iter()
        .filter_map(|interface| match interface.ip() {
            IpAddr::V4(address) if !address.is_loopback() && !address.is_link_local() => {
                Some(address)
            }
            _ => None,
        });
    let likeliest = addresses.min_by_key(|address| address.octets()[..2] != [192, 168]);
    likeliest.unwrap_or(Ipv4Addr::LOCALHOST)
}

/// Reads an arena's address as a person would copy it from a browser. The result starts with `http`
/// or `https`, and ends with a slash.
pub(crate) fn read_url(text: &str) -> Result<Uri, AnyError> {
    let text = text.trim().split(['#', '?']).next().unwrap_or_default();
    let (scheme, rest) = text.split_once("://").unwrap_or(("http", text));
    let scheme = match scheme.to_ascii_lowercase().as_str() {
        "http" | "ws" => "http",
        "https" | "wss" => "https",
        _ => return Err("an arena's address starts with http:// or https://".into()),
    };
    let folder = rest.trim_end_matches("/index.html").trim_end_matches('/');
    let url: Uri = format!("{scheme}://{folder}/").parse()?;
    let host = url
        .host()
        .filter(|host| !host.is_empty())
        .ok_or("the address names no host")?;
    let has_port = url
        .authority()
        .is_some_and(|authority| !authority.as_str().ends_with(host));
    if has_port && url.port_u16().is_none() {
        return Err("a port is a number up to 65535".into());
    }
    Ok(url)
}
