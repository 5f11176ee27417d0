//! Times, numbers and names as the screens word them.

use peercade_rules::GAMES;
use peercade_session::{Audience, Blocker, ChatLine, LobbyView, Path};
use peercade_sim::Game;
use peercade_ui::isolate;
use web_time::{SystemTime, UNIX_EPOCH};

/// `3:07`, or `1:03:07`.
pub fn clock(seconds: u32) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// How long ago a time since 1970 was, which needs no time zone.
pub fn ago(at_ms: u64) -> String {
    let now_ms = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
    match (now_ms as u64).saturating_sub(at_ms) / 60_000 {
        0 => "just now".into(),
        minutes @ ..60 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} h ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

/// `12,340`.
pub fn number(value: i64) -> String {
    let mut text = value.to_string();
    let first = usize::from(value < 0) + 1;
    for at in (first..text.len().saturating_sub(2)).rev().step_by(3) {
        text.insert(at, ',');
    }
    text
}

/// `1st`, `2nd` or `11th`.
pub fn ordinal(number: u8) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        _ => "rd",
    };
    format!("{number}{ending}")
}

/// `Maze · hunt`, from a game's id and its mode, if it has any.
pub fn game(id: &str, mode: &str) -> String {
    let name = Game::newest(GAMES, id).map_or(id, |game| game.info.name);
    if mode.is_empty() { name.to_owned() } else { format!("{name} · {mode}") }
}

/// `direct`, `via TURN` or `via Ada`.
pub fn path(path: Path, lobby: &LobbyView) -> String {
    match path {
        Path::Direct => "direct".to_owned(),
        Path::Turn => "via TURN".to_owned(),
        Path::Socket => "via TCP".to_owned(),
        Path::Player(key) => {
            let forwarder = lobby.members.iter().find(|member| member.key == key);
            format!("via {}", forwarder.map_or("a player", |member| &member.name))
        }
    }
}

/// `text` with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// An error's text as a sentence.
pub fn sentence(text: &str) -> String {
    capitalised(&format!("{}.", text.trim_end_matches('.')))
}

/// As [`listed`], for where there is little room: a long list becomes `Ada and 4 more`.
pub fn few<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    match &Vec::from_iter(names)[..] {
        all @ [first, more @ ..] if all.concat().chars().count() > 20 && !more.is_empty() => {
            format!("{} and {} more", isolate(first), more.len())
        }
        all => listed(all.iter().copied()),
    }
}

/// What the room waits for, in a few words.
pub fn blocker(blocker: &Blocker) -> String {
    match blocker {
        Blocker::NotReady(names) => {
            format!("Waiting for {}", few(names.iter().map(String::as_str)))
        }
        Blocker::Unreachable(one, other) => format!("{one} and {other} cannot reach each other"),
        other => capitalised(&other.to_string()),
    }
}

/// `Ada`, `Ada and Bo`, or `Ada, Bo and Cy`.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    match &Vec::from_iter(names.into_iter().map(isolate))[..] {
        [] => String::new(),
        [only] => only.to_string(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}

/// Who said a chat line, and whether only the team heard it.
pub fn speaker_of(line: &ChatLine) -> String {
    let name = isolate(line.from.as_ref().map_or("", |(_, name)| name));
    if line.to == Audience::Team { format!("{name}, to the team") } else { name.to_string() }
}

#[cfg(test)]
mod tests {
    use super::{clock, number, ordinal};

    #[test]
    fn numbers_and_times_are_grouped() {
        assert_eq!(
            [0, 999, -999, 1000, -1_234_567].map(number).join(" "),
            "0 999 -999 1,000 -1,234,567"
        );
        assert_eq!([7, 187, 3787].map(clock), ["0:07", "3:07", "1:03:07"]);
        assert_eq!(
            [1, 2, 3, 4, 11, 13, 21].map(ordinal).join(" "),
            "1st 2nd 3rd 4th 11th 13th 21st"
        );
    }
}
