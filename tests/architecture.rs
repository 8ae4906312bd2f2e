//! Holds the source to docs/architecture.md: what each ring may use, and that imports run one way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The names from the crate's root down to a module or an item.
type ModulePath = Vec<String>;

/// The code of each module under `src`, without comments and unit tests.
fn modules() -> BTreeMap<ModulePath, String> {
    let mut modules = BTreeMap::new();
    for ring in ["engine", "games", "hosts"] {
        read_folder(&Path::new("src").join(ring), &[ring.into()], &mut modules);
    }
    modules
}

fn read_folder(folder: &Path, parent: &[String], modules: &mut BTreeMap<ModulePath, String>) {
    for entry in fs::read_dir(folder).unwrap() {
        let file = entry.unwrap().path();
        let name = file.file_stem().unwrap().to_str().unwrap();
        if name == "tests" || name == "typescript" {
            continue;
        }
        let mut module = parent.to_vec();
        if name != "mod" {
            module.push(name.into());
        }
        if file.is_dir() {
            read_folder(&file, &module, modules);
        } else if file.extension().is_some_and(|kind| kind == "rs") {
            modules.insert(module, code_of(&fs::read_to_string(&file).unwrap()));
        }
    }
}

fn code_of(source: &str) -> String {
    let lines = source.lines().map(str::trim);
    let before_tests = lines.take_while(|&line| line != "mod tests {");
    let code: Vec<&str> = before_tests
        .filter(|line| !line.starts_with("//"))
        .collect();
    code.join("\n")
}

/// Every path of two or more names in some code. `a::{b, c::d}` gives `a::b` and `a::c::d`.
fn paths_in(code: &str) -> Vec<ModulePath> {
    let spaced = code
        .replace("::", " :: ")
        .replace('{', " { ")
        .replace('}', " } ");
    let is_separator = |c: char| !c.is_alphanumeric() && !"_:{}".contains(c);
    let mut paths = Vec::new();
    let mut path = ModulePath::new();
    // What stands before each open brace, if that is a path.
    let mut prefixes = vec![ModulePath::new()];
    let mut continues = false;
    for token in spaced.split(is_separator).filter(|token| !token.is_empty()) {
        if token != "::" && !continues {
            paths.push(path);
            path = prefixes.last().cloned().unwrap_or_default();
        }
        match token {
            "::" => {}
            "{" => prefixes.push(std::mem::take(&mut path)),
            "}" => {
                prefixes.pop();
                path.clear();
            }
            name => path.push(name.into()),
        }
        continues = token == "::";
    }
    paths.retain(|path| path.len() > 1);
    paths
}

/// The paths into this crate that a module names, each from the root.
fn imports(module: &[String], code: &str) -> Vec<ModulePath> {
    let mut imports = Vec::new();
    for path in paths_in(code) {
        let supers = path.iter().take_while(|&name| name == "super").count();
        if path[0] == "crate" {
            imports.push(path[1..].to_vec());
        } else if supers > 0 {
            imports.push([&module[..module.len() - supers], &path[supers..]].concat());
        }
    }
    imports
}

#[test]
fn the_inner_rings_need_no_operating_system() {
    let forbidden = [
        "std::env",
        "std::fs",
        "std::io::stderr",
        "std::io::stdin",
        "std::io::stdout",
        "std::net",
        "std::process",
        "std::thread",
        "std::time::Instant",
        "std::time::SystemTime",
        "rand::make_rng",
        "rand::random",
        "rand::rng",
        "rand::rngs::SysRng",
        "axum",
        "clap",
        "console",
        "rayon",
        "rustyline",
        "tokio",
        "serde_json::json",
        "crate::hosts",
    ];
    for (module, code) in modules() {
        if module[0] == "hosts" {
            continue;
        }
        for path in paths_in(&code) {
            let path = path.join("::") + "::";
            let is_forbidden = forbidden
                .iter()
                .any(|start| path.starts_with(&format!("{start}::")));
            assert!(!is_forbidden, "{module:?} uses {path}");
        }
    }
}

#[test]
fn the_front_ends_leave_reasoning_to_the_engine() {
    let holders = ["games::analysis::analyst", "games::engines"];
    let mut front_ends = 0;
    for (module, code) in modules() {
        let path = module.join("::");
        let is_one = ["games", "hosts::terminal", "hosts::server"]
            .iter()
            .any(|start| path.starts_with(start));
        for import in imports(&module, &code).iter().filter(|_| is_one) {
            let import = import.join("::");
            let may_hold = import != "engine::player::Engine" || holders.contains(&path.as_str());
            assert!(
                !import.starts_with("engine::solver") && may_hold,
                "{path} uses {import}"
            );
        }
        front_ends += usize::from(is_one);
    }
    assert!(front_ends > 40);
}

/// An import joins the two files or folders that lie side by side where the two paths part.
#[test]
fn no_files_or_folders_import_each_other_in_a_circle() {
    let modules = modules();
    let mut uses = BTreeSet::new();
    for (module, code) in &modules {
        for import in imports(module, code) {
            let shared = module
                .iter()
                .zip(&import)
                .take_while(|(a, b)| a == b)
                .count();
            if let (Some(user), Some(used)) = (module.get(..=shared), import.get(..=shared))
                && modules.contains_key(used)
            {
                uses.insert((user.to_vec(), used.to_vec()));
            }
        }
    }
    assert!(uses.contains(&(vec!["games".into()], vec!["engine".into()])));

    // What uses nothing, or is used by nothing, is in no circle.
    loop {
        let users: BTreeSet<_> = uses.iter().map(|(user, _)| user.clone()).collect();
        let used: BTreeSet<_> = uses.iter().map(|(_, used)| used.clone()).collect();
        let before = uses.len();
        uses.retain(|(from, to)| used.contains(from) && users.contains(to));
        if uses.len() == before {
            break;
        }
    }
    assert!(uses.is_empty(), "{uses:?}");
}
