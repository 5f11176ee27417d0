//! Players' text, made safe to show in a window or a terminal.

use peercade_sim::Level;
use unicode_segmentation::UnicodeSegmentation;

use crate::limits::{CHAR_BYTES, NAME_CHARS};

/// `text` on one line of at most `max_chars` graphemes, without control characters, direction
/// overrides or runs of spaces. Everything else, markup and emoji included, stays as typed.
pub fn clean(text: &str, max_chars: usize) -> String {
    let overrides = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let visible =
        text.replace(|c: char| (c.is_control() && !c.is_whitespace()) || overrides(c), "");
    let line = visible.split_whitespace().collect::<Vec<_>>().join(" ");
    let ends =
        line.grapheme_indices(true).map(|(at, grapheme)| at + grapheme.len()).take(max_chars);
    let end = ends.take_while(|&end| end <= max_chars * CHAR_BYTES).last().unwrap_or(0);
    line[..end].trim_end().to_owned()
}

/// What a bot is called everywhere, given the bots that are seated `before` it: `Easy bot`, and
/// the next of that level `Easy bot 2`.
pub fn bot_name(level: Level, before: impl IntoIterator<Item = Level>) -> String {
    match before.into_iter().filter(|&other| other == level).count() {
        0 => format!("{level:?} bot"),
        namesakes => format!("{level:?} bot {}", namesakes + 1),
    }
}

/// What the player with this `number` at a screen is called until they choose a name: `Player 2`,
/// or where other screens have such players too, after the screen's `owner`.
pub fn numbered_name(owner: Option<&str>, number: u64) -> String {
    name(&format!("{} {number}", clean(owner.unwrap_or("Player"), NAME_CHARS - 2)))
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

    #[test]
    fn a_limit_counts_graphemes_and_bounds_their_bytes() {
        for grapheme in ["e\u{323}\u{302}", "क्षि", "ที่", "🇯🇵", "👨‍👩‍👧‍👦"]
        {
            assert_eq!(clean(&grapheme.repeat(21), 20), grapheme.repeat(20));
        }
        let tower = format!("a{}", "\u{301}".repeat(200));
        assert_eq!(clean(&tower.repeat(2), 20), tower);
    }
}
