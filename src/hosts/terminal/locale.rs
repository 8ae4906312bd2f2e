use std::env;

use crate::engine::text::Named;
use crate::games::language::Language;

/// English if the user's is not one of ours.
pub(crate) fn locale_language() -> Language {
    let variables = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter();
    let set_by_user = variables
        .filter_map(|name| env::var(name).ok())
        .find(|value| !value.is_empty());
    let locale = set_by_user
        .or_else(sys_locale::get_locale)
        .unwrap_or_default();
    let code = locale.split(['_', '-', '.']).next().unwrap_or_default();
    Language::from_name(code).unwrap_or(Language::English)
}
