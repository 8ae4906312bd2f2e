//! What the page is told so that it need not know it: the engines, the presets, and the words for things.

use std::collections::BTreeMap;

use serde::Serialize;

use super::views::{AnswerView, RulesView};
use crate::engine::rules::{Answer, Cell, MAX_SIDE, Preset, Rules, Touch};
use crate::engine::strategy::LEVELS;
use crate::engine::text::Named;
use crate::games::language::{Dialect, Language};

#[derive(Serialize)]
pub(crate) struct ConfigView {
    version: &'static str,
    /// The one that was asked for on the command line.
    language: Option<Language>,
    /// In the order of the phrase table.
    languages: Vec<LanguageView>,
    engines: Vec<EngineView>,
    presets: Vec<PresetView>,
    answers: Vec<AnswerView>,
    levels: Vec<u8>,
    touches: Vec<&'static str>,
    /// The most rows or columns.
    longest: usize,
}

#[derive(Serialize)]
pub(super) struct EngineView {
    pub name: String,
    /// Whether the page may choose its level.
    pub levels: bool,
}

#[derive(Serialize)]
struct PresetView {
    name: &'static str,
    rules: RulesView,
}

/// A language, and how it names the largest board and the answers.
#[derive(Serialize)]
struct LanguageView {
    code: Language,
    name: &'static str,
    rows: Vec<String>,
    cols: Vec<String>,
    /// Row by row.
    cells: Vec<Vec<String>>,
    /// By the protocol's words for them.
    answers: BTreeMap<String, String>,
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
            presets: Preset::BASIC.iter().map(preset_view).collect(),
            answers: all_answers().map(AnswerView::from).collect(),
            levels: LEVELS.collect(),
            touches: Touch::ALL.iter().map(|touch| touch.name()).collect(),
            longest: MAX_SIDE,
        }
    }
}

/// With the sinkings from the longest ship down.
fn all_answers() -> impl Iterator<Item = Answer> {
    let sinkings = (1..=MAX_SIDE as u8).rev().map(Answer::Sunk);
    [Answer::Miss, Answer::Hit].into_iter().chain(sinkings)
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
            answers: all_answers()
                .map(|answer| (answer.to_string(), dialect.answer(answer)))
                .collect(),
        }
    }
}

/// How to play under some rules.
#[derive(Serialize)]
pub(crate) struct DescriptionView {
    paragraphs: [String; 3],
}

impl DescriptionView {
    pub fn new(rules: &Rules, language: Language) -> DescriptionView {
        DescriptionView {
            paragraphs: Dialect::from(language)
                .describe(rules)
                .map(|pieces| pieces.join(" ")),
        }
    }
}
