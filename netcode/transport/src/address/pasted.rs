//! Finds a link in what a chat program has made of it.

use percent_encoding::percent_decode_str;

use super::code::GENERATED_CHARS;

/// Stands before the `#` in the link to a room on relays, if there is no page.
pub(super) const NO_PAGE: &str = "peercade:";
/// Stands before each relay or STUN server in a link, or before the letters of the public ones.
pub(super) const SEPARATOR: char = '+';
const SCHEMES: [&str; 4] = ["http://", "https://", "ws://", "wss://"];
/// How often a link may have been escaped on its way.
const ESCAPES: usize = 3;

/// A link, without what was added to it.
pub(super) struct Link {
    /// What stands before the `#`.
    pub address: String,
    pub code: String,
    /// The relays and STUN servers after the code.
    pub names: Option<String>,
}

/// `text` without the characters that take no room, which chat programs put into long words.
pub(super) fn visible(text: &str) -> String {
    let invisible = |c| {
        matches!(c, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
    };
    text.replace(invisible, "")
}

/// Whether the character can be part of a relay's address in a link.
pub(super) fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || ".:/-_~[]".contains(c)
}

/// The first link in `text`. One with a scheme goes before one without.
pub(super) fn find(text: &str) -> Option<Link> {
    let text = visible(text);
    let links = Vec::from_iter(text.split_whitespace().filter_map(read_word));
    links.into_iter().min_by_key(|link| scheme_starts(&link.address).next().is_none())
}

fn read_word(word: &str) -> Option<Link> {
    let mut word = word.to_owned();
    let is_escaped = !word.contains('#');
    for _ in 0..ESCAPES {
        if !word.contains('#') {
            word = unescape(&word);
        }
    }
    let (before, fragment) = word.split_once('#')?;
    // An escaped link may be the parameter of a redirection. Another's parameters are only noise.
    let first = scheme_starts(before).min().unwrap_or(0);
    let query = before[first..].find('?').filter(|_| !is_escaped);
    let before = &before[..query.map_or(before.len(), |at| first + at)];
    let address = match scheme_starts(before).max() {
        Some(start) => &before[start..],
        None => before.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '['),
    };
    let fragment = (0..ESCAPES).fold(fragment.to_owned(), |text, _| unescape(&text));
    let (code, rest) = split_code(&fragment);
    let names = rest.strip_prefix(SEPARATOR).map(|rest| names(rest).to_owned());
    let link = Link { address: address.to_owned(), code: code.to_owned(), names };
    address.contains(['/', ':', '.']).then_some(link)
}

fn unescape(text: &str) -> String {
    visible(&percent_decode_str(text).decode_utf8_lossy())
}

fn scheme_starts(text: &str) -> impl Iterator<Item = usize> {
    let has_scheme = |rest: &[u8]| {
        let begins = |it: &str| {
            rest.get(..it.len()).is_some_and(|head| head.eq_ignore_ascii_case(it.as_bytes()))
        };
        SCHEMES.into_iter().any(begins) || rest.eq_ignore_ascii_case(NO_PAGE.as_bytes())
    };
    (0..text.len()).filter(move |&at| has_scheme(&text.as_bytes()[at..]))
}

/// The code, and what follows it. A space may part its groups, and else begins a sentence.
fn split_code(fragment: &str) -> (&str, &str) {
    let mut signs = 0;
    let end = fragment.find(|c: char| {
        signs += usize::from(c.is_ascii_alphanumeric());
        !(c.is_ascii_alphanumeric() || "-_".contains(c) || c == ' ' && signs < GENERATED_CHARS)
    });
    fragment.split_at(end.unwrap_or(fragment.len()))
}

/// The relays and STUN servers at the start of `text`. Brackets hold an IPv6 address, or are markup.
fn names(text: &str) -> &str {
    let mut in_brackets = false;
    let end = text.char_indices().find(|&(at, c)| match c {
        '[' => {
            in_brackets = at == 0 || text[..at].ends_with(['/', ':', SEPARATOR]);
            !in_brackets
        }
        ']' => !std::mem::take(&mut in_brackets),
        _ => !is_name_character(c) && c != SEPARATOR,
    });
    text[..end.map_or(text.len(), |(at, _)| at)]
        .trim_end_matches(|c: char| !c.is_ascii_alphanumeric() && c != ']')
}
