//! What is printed on the player's keys. A binding names a key by its place, as `KeyW`.

/// The keys that differ between layouts: the three rows of letters, and the signs beside the digits.
#[rustfmt::skip]
pub const KEYS: [&str; 38] = [
    "KeyQ", "KeyW", "KeyE", "KeyR", "KeyT", "KeyY", "KeyU", "KeyI", "KeyO", "KeyP", "BracketLeft",
    "BracketRight", "KeyA", "KeyS", "KeyD", "KeyF", "KeyG", "KeyH", "KeyJ", "KeyK", "KeyL",
    "Semicolon", "Quote", "Backslash", "IntlBackslash", "KeyZ", "KeyX", "KeyC", "KeyV", "KeyB",
    "KeyN", "KeyM", "Comma", "Period", "Slash", "Backquote", "Minus", "Equal",
];
const US: &str = "qwertyuiop[]asdfghjkl;'\\<zxcvbnm,./`-=";
/// What is assumed of the keys that nothing is known of, as in Firefox and Safari, which tell a
/// page only of the keys that are pressed: US, French, German, Russian, Dvorak and Colemak.
const COMMON: [&str; 6] = [
    US,
    "azertyuiop^$qsdfghjklmù*<wxcvbn,;:!²)=",
    "qwertzuiopü+asdfghjklöä#<yxcvbnm,.-^ß´",
    "йцукенгшщзхъфывапролджэ\\/ячсмитьбю.ё-=",
    "',.pyfgcrl/=aoeuidhtns-\\<;qjkxbmwvz`[]",
    "qwfpgjluy;[]arstdhneio'\\<zxcvbkm,./`-=",
];
const NAMED: [(&str, &str); 15] = [
    ("South", "A"),
    ("East", "B"),
    ("West", "X"),
    ("North", "Y"),
    ("ShiftLeft", "Left Shift"),
    ("ShiftRight", "Right Shift"),
    ("ControlLeft", "Left Ctrl"),
    ("ControlRight", "Right Ctrl"),
    ("AltLeft", "Left Alt"),
    ("AltRight", "Right Alt"),
    ("NumpadDecimal", "Num ."),
    ("NumpadAdd", "Num +"),
    ("NumpadSubtract", "Num -"),
    ("NumpadMultiply", "Num *"),
    ("NumpadDivide", "Num /"),
];

/// What is known of each of [`KEYS`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyboardLayout([Option<char>; KEYS.len()]);

impl Default for KeyboardLayout {
    fn default() -> KeyboardLayout {
        KeyboardLayout::UNKNOWN
    }
}

impl KeyboardLayout {
    /// One of which nothing is known.
    pub const UNKNOWN: KeyboardLayout = KeyboardLayout([None; KEYS.len()]);

    /// Notes what a key types by itself, and says whether that is news. If it used to type
    /// something else, the player has changed layouts, and the rest is forgotten.
    pub fn note(&mut self, key: &str, typed: char) -> bool {
        let (Some(at), Some(typed)) = (place(key), typed.to_lowercase().next()) else {
            return false;
        };
        if self.0[at] == Some(typed) || typed.is_control() {
            return false;
        }
        if self.0[at].is_some() {
            *self = KeyboardLayout::UNKNOWN;
        }
        self.0[at] = Some(typed);
        true
    }

    /// A bound key or button as a player reads it: `Z` for `KeyW` in France.
    pub fn label(&self, name: &str) -> String {
        if let Some(printed) = place(name).and_then(|at| self.0[at].or_else(|| self.assumed(at))) {
            let capital = printed.to_uppercase();
            return if capital.len() == 1 { capital.collect() } else { printed.into() };
        }
        let short = ["Digit", "Arrow", "DPad"].iter().find_map(|prefix| name.strip_prefix(prefix));
        let label = NAMED.iter().find(|(it, _)| *it == name).map(|(_, label)| *label).or(short);
        label.unwrap_or(name).replace("Numpad", "Num ")
    }

    /// A key in the first of the common layouts that agree best with what is known.
    fn assumed(&self, at: usize) -> Option<char> {
        let misses = |layout: &&str| {
            layout.chars().zip(self.0).filter(|(its, known)| *known != Some(*its)).count()
        };
        COMMON.into_iter().min_by_key(misses)?.chars().nth(at)
    }
}

/// The shortcut that a key stands for, given what it has `typed`. That is its own letter where it
/// has a Latin one. Keyboards for other scripts also carry the letters of a US one, and a French
/// one has its digits under Shift.
pub fn shortcut(key: &str, typed: char) -> char {
    let is_other_script = matches!(typed, '\u{370}'..'\u{1e00}' | '\u{3040}'..);
    let digit = key.strip_prefix("Digit").filter(|_| !matches!(typed, '+' | '-' | '='));
    let in_us = place(key).filter(|_| is_other_script).and_then(|at| US.chars().nth(at));
    digit.and_then(|digit| digit.chars().next()).or(in_us).unwrap_or(typed.to_ascii_lowercase())
}

fn place(key: &str) -> Option<usize> {
    KEYS.iter().position(|it| *it == key)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steering(layout: &KeyboardLayout) -> String {
        ["KeyW", "KeyA", "KeyS", "KeyD", "Slash"].map(|key| layout.label(key)).join(" ")
    }

    #[test]
    fn one_key_that_differs_names_the_others_until_the_layout_changes() {
        assert!(COMMON.iter().all(|layout| layout.chars().count() == KEYS.len()));
        let mut layout = KeyboardLayout::UNKNOWN;
        for (key, typed, wanted) in [
            ("KeyS", 's', "W A S D /"),
            ("KeyQ", 'A', "Z Q S D !"),
            ("KeyS", 'ы', "Ц Ф Ы В ."),
            ("KeyS", 'σ', "W A Σ D /"),
        ] {
            assert!(layout.note(key, typed) && !layout.note(key, typed));
            assert_eq!(steering(&layout), wanted);
        }
        layout.note("Minus", 'ß');
        assert_eq!(
            ["Minus", "Digit1", "Numpad8"].map(|key| layout.label(key)),
            ["ß", "1", "Num 8"]
        );
    }

    #[test]
    fn shortcuts_follow_latin_letters_and_otherwise_the_place() {
        let russian = [("KeyV", 'м', 'v'), ("KeyP", 'З', 'p'), ("Comma", 'б', ',')];
        let french = [("KeyQ", 'a', 'a'), ("Digit2", 'é', '2'), ("Digit6", '-', '-')];
        let others =
            [("KeyE", '€', '€'), ("KeyE", 'ğ', 'ğ'), ("KeyC", 'ㅊ', 'c'), ("KeyE", 'E', 'e')];
        for (key, typed, wanted) in russian.into_iter().chain(french).chain(others) {
            assert_eq!(shortcut(key, typed), wanted, "{typed} on {key}");
        }
    }
}
