//! Derives the page's `types.d.ts` from the actions and their answers.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use super::action::{Action, Answered};
use super::error::ErrorView;
use crate::games::arena::{ArenaAction, ArenaAnswered};

const FILE: &str = "src/hosts/page/types.d.ts";
const COMMAND: &str = "DREADFISH_WRITE_TYPES=1 cargo test --lib typescript";

/// Each type's declaration, by its name.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::default();
        // Only a derived type has a path, and with it a declaration.
        if T::output_path().is_some() {
            let declaration = format!(
                "{}export {}\n",
                T::docs().unwrap_or_default(),
                T::decl(&config)
            );
            if self.0.insert(T::ident(&config), declaration).is_none() {
                T::visit_dependencies(self);
            }
        }
        T::visit_generics(self);
    }
}

#[test]
fn the_pages_types_are_those_of_the_actions() {
    let mut declarations = Declarations::default();
    declarations.visit::<Action>();
    declarations.visit::<Answered>();
    declarations.visit::<ErrorView>();
    declarations.visit::<ArenaAction>();
    declarations.visit::<ArenaAnswered>();
    // To the page a `CellView` is just a `Cell`.
    let types = Vec::from_iter(declarations.0.into_values())
        .join("\n")
        .replace("View", "");
    let lines = types.lines().map(|line| format!("{}\n", line.trim_end()));
    let derived = format!("// Written by `{COMMAND}`.\n\n{}", String::from_iter(lines));
    if std::env::var_os("DREADFISH_WRITE_TYPES").is_some() {
        return std::fs::write(FILE, derived).unwrap();
    }
    let stored = std::fs::read_to_string(FILE).unwrap_or_default();
    assert!(
        stored.lines().eq(derived.lines()),
        "{FILE} is out of date; run {COMMAND}"
    );
}
