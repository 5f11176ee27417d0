//! Players' text, made safe to show in a window or a terminal.

use peercade_sim::Level;

use crate::limits::NAME_CHARS;

/// `text` on one line of at most `max_chars` characters, without control characters, direction
/// overrides or runs of spaces. Everything else, markup and emoji included, stays as typed.
pub fn clean(text: &str, max_chars: usize) -> String {
    let overrides = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let visible =
        text.replace(|c: char| (c.is_control() && !c.is_whitespace()) || overrides(c), "");
    let line = visible.split_whitespace().collect::<Vec<_>>().join(" ");
    line.chars().take(max_chars).collect::<String>().trim_end().to_owned()
}

/// What a bot is called everywhere, given the bots that are seated `before` it: `Easy bot`, and
/// the next of that level `Easy bot 2`.
pub fn bot_name(level: Level, before: impl IntoIterator<Item = Level>) -> String {
    match before.into_iter().filter(|&other| other == level).count() {
        0 => format!("{level:?} bot"),
        namesakes => format!("{level:?} bot {}", namesakes + 1),
    }
}

/// `text` as a name, which is never empty.
pub(crate) fn name(text: &str) -> String {
    Some(clean(text, NAME_CHARS)).filter(|name| !name.is_empty()).unwrap_or("Player".into())
}

pub(crate) fn is_name(text: &str) -> bool {
    name(text) == text
}

#[cfg(test)]
mod tests {
    use super::clean;

    #[test]
    fn text_stays_text() {
        assert_eq!(clean("  Zoë <b>猫</b> 🎲\r\n", 20), "Zoë <b>猫</b> 🎲");
        assert_eq!(clean("a\u{1b}[2J\u{202e}\tb", 20), "a[2J b");
        assert_eq!(clean(&"é".repeat(10_000), 20).chars().count(), 20);
    }
}
