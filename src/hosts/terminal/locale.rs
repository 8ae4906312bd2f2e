use std::env;

use crate::engine::text::Named;
use crate::games::language::Language;

/// The first of the user's languages that is one of ours, or else English.
pub(crate) fn locale_language() -> Language {
    let variables = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter();
    let set_by_user = variables
        .filter_map(|name| env::var(name).ok())
        .find(|value| !value.is_empty());
    // As with gettext, the plain locale turns all translation off.
    if matches!(set_by_user.as_deref(), Some("C" | "POSIX")) {
        return Language::English;
    }
    let preferred = env::var("LANGUAGE").unwrap_or_default();
    let locale = set_by_user.or_else(sys_locale::get_locale);
    let mut wishes = preferred.split(':').chain(locale.as_deref());
    wishes.find_map(language_of).unwrap_or(Language::English)
}

fn language_of(locale: &str) -> Option<Language> {
    Language::from_name(locale.split(['_', '-', '.', '@']).next()?)
}
