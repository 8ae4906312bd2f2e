//! What the page is told, so that its own code need not know: the engines, the presets, and the
//! words for things.

use serde::Serialize;

use super::rules_view::RulesView;
use crate::engine::rules::{Answering, Cell, MAX_SIDE, Preset, Tell, Touch};
use crate::engine::strategy::LEVELS;
use crate::engine::text::Named;
use crate::games::language::{Dialect, Language};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ConfigView {
    version: &'static str,
    /// The language that was asked for on the command line.
    language: Option<Language>,
    /// The languages, in the order of the phrase table.
    languages: Vec<LanguageView>,
    engines: Vec<EngineView>,
    presets: Vec<PresetView>,
    levels: Vec<u8>,
    touches: Vec<&'static str>,
    tells: Vec<&'static str>,
    answerings: Vec<&'static str>,
    /// The address at which others reach the arena, if the page comes from an arena.
    pub arena: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct EngineView {
    pub name: String,
    /// Whether the page may choose the engine's level.
    pub levels: bool,
    /// Whether the engine is a program of its own.
    pub outside: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PresetView {
    name: &'static str,
    rules: RulesView,
}

/// A language, and its names for the rows, columns and cells of the largest board.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LanguageView {
    code: Language,
    name: &'static str,
    rows: Vec<String>,
    cols: Vec<String>,
    /// The names of the cells, row by row.
    cells: Vec<Vec<String>>,
}

impl ConfigView {
    pub(super) fn new(language: Option<Language>, engines: Vec<EngineView>) -> ConfigView {
        let preset_view = |preset: &Preset| PresetView {
            name: preset.name(),
            rules: preset.rules().into(),
        };
        ConfigView {
            version: env!("CARGO_PKG_VERSION"),
            language,
            languages: Language::ALL
                .iter()
                .copied()
                .map(LanguageView::new)
                .collect(),
            engines,
            presets: Preset::ALL.iter().map(preset_view).collect(),
            levels: LEVELS.collect(),
            touches: Touch::names(),
            tells: Tell::names(),
            answerings: Answering::names(),
            arena: None,
        }
    }
}

impl LanguageView {
    fn new(language: Language) -> LanguageView {
        let dialect = Dialect::from(language);
        let names_in_row = |row| {
            (0..MAX_SIDE)
                .map(|col| dialect.cell_name(Cell::at(row, col)))
                .collect()
        };
        LanguageView {
            code: language,
            name: dialect.phrase("language.own"),
            rows: (0..MAX_SIDE).map(|row| dialect.row_label(row)).collect(),
            cols: (0..MAX_SIDE).map(|col| dialect.col_label(col)).collect(),
            cells: (0..MAX_SIDE).map(names_in_row).collect(),
        }
    }
}
