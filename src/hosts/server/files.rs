//! The page's files, which are built into the binary. The page asks for them under a folder that is
//! named after their contents, so a browser can keep them for ever and still gets each new release.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::{LazyLock, OnceLock};

use axum::Router;
use axum::http::header::{ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, VARY};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use flate2::Compression;
use flate2::read::GzEncoder;
use include_dir::{Dir, DirEntry, include_dir};
use sha2::{Digest, Sha256};

use crate::games::language::PHRASES;

/// Cargo notices a change to one of the page's files, but not a new file: then touch this source
/// file.
static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/hosts/page");
static FILES: LazyLock<Files> = LazyLock::new(Files::gather);

const INDEX: &str = "index.html";

struct Files {
    /// The folder of this release, with its slash.
    folder: String,
    /// Each file's contents by its path, and once they are asked for, the same compressed.
    by_name: BTreeMap<String, (Vec<u8>, OnceLock<Vec<u8>>)>,
}

impl Files {
    fn gather() -> Files {
        let mut files = BTreeMap::from([
            ("phrases.json".to_owned(), Vec::from(PHRASES)),
            ("backend.js".to_owned(), include_str!("backend.js").into()),
        ]);
        let mut entries = Vec::from_iter(PAGE.entries());
        while let Some(entry) = entries.pop() {
            match entry {
                DirEntry::Dir(folder) => entries.extend(folder.entries()),
                DirEntry::File(file) => {
                    drop(files.insert(file.path().to_string_lossy().into(), file.contents().into()))
                }
            }
        }
        let hash = files
            .values()
            .fold(Sha256::new(), Sha256::chain_update)
            .finalize();
        let folder = format!(
            "{}/",
            String::from_iter(hash[..6].iter().map(|byte| format!("{byte:02x}")))
        );
        let mut index = String::from_utf8_lossy(&files[INDEX]).into_owned();
        for link in [r#"stylesheet" href=""#, r#"module" src=""#] {
            index = index.replace(link, &format!("{link}{folder}"));
        }
        files.insert(INDEX.into(), index.into());
        let by_name = files
            .into_iter()
            .map(|(name, contents)| (name, (contents, OnceLock::new())))
            .collect();
        Files { folder, by_name }
    }
}

pub(crate) fn router() -> Router {
    Router::new()
        .route("/", get(send))
        .route("/{*file}", get(send))
}

async fn send(address: Uri, headers: HeaderMap) -> Response {
    let path = address.path().trim_start_matches('/');
    let (name, caching) = match path.strip_prefix(&FILES.folder) {
        Some(name) => (name, "max-age=31536000, immutable"),
        None if path.is_empty() || path == INDEX => (INDEX, "no-store"),
        None if path.starts_with("icon.") => (path, "max-age=86400"),
        None => (path, "no-cache"),
    };
    let Some((contents, compressed)) = FILES.by_name.get(name) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let usual = [
        (CONTENT_TYPE, content_type(name)),
        (CACHE_CONTROL, caching),
        (VARY, "accept-encoding"),
    ];
    let encodings = headers
        .get(ACCEPT_ENCODING)
        .and_then(|value| value.to_str().ok());
    if !encodings
        .unwrap_or_default()
        .split(',')
        .any(|encoding| encoding.trim() == "gzip")
    {
        return (usual, contents.as_slice()).into_response();
    }
    let compressed = compressed.get_or_init(|| {
        let mut bytes = Vec::new();
        GzEncoder::new(contents.as_slice(), Compression::default())
            .read_to_end(&mut bytes)
            .expect("memory can be read");
        bytes
    });
    (usual, [(CONTENT_ENCODING, "gzip")], compressed.as_slice()).into_response()
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        _ => "text/plain; charset=utf-8",
    }
}
