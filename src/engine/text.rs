//! Words for values, and other people's text made safe to show.

/// A choice among a few values, each of which has one word.
pub(crate) trait Named: Copy + 'static {
    const ALL: &'static [Self];

    fn name(self) -> &'static str;

    /// The value called `word`, in any letter case.
    fn from_name(word: &str) -> Option<Self> {
        let is_called = |value: &Self| value.name().eq_ignore_ascii_case(word);
        Self::ALL.iter().copied().find(is_called)
    }

    fn names() -> Vec<&'static str> {
        Self::ALL.iter().map(|value| value.name()).collect()
    }
}

/// Defines an enum together with the word for each variant, so that no list of them can lack one.
macro_rules! named_enum {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident {
            $($(#[$variant_attribute:meta])* $variant:ident = $word:literal,)*
        }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $(#[$attribute])*
        $visibility enum $name {
            $($(#[$variant_attribute])* $variant,)*
        }

        impl $crate::engine::text::Named for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),*];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)*
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str($crate::engine::text::Named::name(*self))
            }
        }
    };
}
pub(crate) use named_enum;

/// Prints `items` with `separator` between them.
pub(crate) fn join<T: std::fmt::Display>(
    items: impl IntoIterator<Item = T>,
    separator: &str,
) -> String {
    use std::fmt::Write;

    let mut text = String::new();
    for (index, item) in items.into_iter().enumerate() {
        let before = if index == 0 { "" } else { separator };
        let _ = write!(text, "{before}{item}");
    }
    text
}

/// The text with anything that could break a line or steer a terminal spelled out.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{202a}'..='\u{202e}') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// At most `longest` characters of someone else's text, made safe for a one-line message.
pub(crate) fn excerpt(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((cut, _)) => printable(&text[..cut]) + "...",
        None => printable(text),
    }
}

/// How much of a word or a line is repeated in a message.
pub(crate) const LONGEST_QUOTE: usize = 60;

/// A short [`excerpt`] in quotation marks.
pub(crate) fn quote(text: &str) -> String {
    format!("\"{}\"", excerpt(text, LONGEST_QUOTE))
}
