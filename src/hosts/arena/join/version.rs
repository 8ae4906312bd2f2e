//! Tells one version of a bot from another, by its command and its files.

use std::fs;
use std::io;
use std::path::PathBuf;

use sha2::{Digest, Sha256};

use crate::games::client::EngineSpec;

const SCRIPTS: [&str; 8] = ["py", "js", "mjs", "ts", "rb", "lua", "pl", "sh"];

/// The files that make the bot: the program and the script that its command names, and the other
/// scripts of that kind in its folder, which it may import. Any other file may be one that it writes.
fn files_of(spec: &EngineSpec) -> io::Result<Vec<PathBuf>> {
    let is_code = |word: &&String| {
        let kind = word.rsplit_once('.').map_or("", |(_, kind)| kind);
        SCRIPTS.contains(&kind) || ["jar", "dll", "wasm"].contains(&kind)
    };
    let words = spec.cmd.iter().chain(spec.args.iter().filter(is_code));
    let mut files: Vec<PathBuf> = words
        .map(|word| spec.folder().join(word))
        .filter(|path| path.is_file())
        .collect();
    for file in files.clone() {
        let kind = file
            .extension()
            .filter(|kind| SCRIPTS.iter().any(|script| kind == script));
        if let Some((kind, folder)) = kind.zip(file.parent()) {
            let beside = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
            files.extend(beside.filter(|path| path.extension() == Some(kind) && path.is_file()));
        }
    }
    files.sort();
    files.dedup();
    Ok(files)
}

/// A word that changes whenever the bot does, and gives away nothing of it. `own_name` is from its
/// handshake.
pub(super) fn fingerprint(spec: &EngineSpec, own_name: Option<&str>) -> String {
    let mut hash = Sha256::new();
    hash.update(format!("{:?} {own_name:?}", spec.words()));
    for file in files_of(spec).unwrap_or_default() {
        hash.update(fs::read(file).unwrap_or_default());
    }
    hash.finalize()[..8]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}
