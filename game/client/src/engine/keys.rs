//! From a key to steering, a shortcut or text, on any layout.

use peercade_ui::{Device, Edit, InputEvent, Key};
use serde::Deserialize;

use super::client::Client;
use crate::controls::layout::shortcut;
use crate::platform;

/// A key that goes down, repeats or goes up. Its names are those of the W3C's UI Events, as
/// winit spells them.
#[derive(Deserialize)]
pub(super) struct KeyEvent {
    /// Its place, such as `KeyW`.
    pub code: String,
    pub meaning: Meaning,
    /// What it types, which after a dead key is not what it means.
    pub text: Option<String>,
    pub down: bool,
    pub repeat: bool,
}

/// What a key is under the keyboard's layout.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Meaning {
    Character(char),
    /// Such as `Enter`.
    Named(String),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Modifiers {
    shift: bool,
    /// Ctrl, or a Mac's Cmd.
    command: bool,
    alt: bool,
}

pub(super) fn take(Client { ui, app, modifiers: held, .. }: &mut Client, input: &KeyEvent) {
    let (down, name) = (input.down, &input.code);
    held.follow(input);
    if let Meaning::Character(typed) = input.meaning
        && down
        && !(held.shift || held.command || held.alt)
        && app.devices.layout.note(name, typed)
    {
        // The system knows the other keys too, unless it has another layout in mind.
        platform::read_layout(&mut app.devices.layout);
        app.devices.layout.note(name, typed);
    }
    // What is typed into the chat over a match steers nobody.
    let is_text = down && ui.is_typing() && app.is_playing();
    let steers = !input.repeat && !is_text && app.devices.key(name, down);
    // Repeats must not pile up behind slow frames, ahead of a key that matters.
    if !down || (input.repeat && ui.is_behind()) {
        return;
    }
    let events = match steers && app.is_playing() {
        true => steering_events(input, *held),
        false => events(input, *held, ui.is_typing(), platform::paste),
    };
    events.into_iter().for_each(|event| ui.push(event));
}

impl Modifiers {
    /// A modifier is known by its place too: with Shift held, some layouts call Alt `Meta`, and
    /// release Shift as the key that changes the layout.
    fn follow(&mut self, input: &KeyEvent) {
        let down = input.down;
        let name = if let Meaning::Named(name) = &input.meaning { name } else { "" };
        match (name, input.code.as_str()) {
            ("Shift", _) | (_, "ShiftLeft" | "ShiftRight") => self.shift = down,
            ("Alt" | "AltGraph", _) | ("Meta" | "Super", "AltLeft" | "AltRight") => self.alt = down,
            ("Control" | "Super" | "Meta", _) => self.command = down,
            (_, "AltLeft" | "AltRight") if !down => self.alt = false,
            (_, "ControlLeft" | "ControlRight") if !down => self.command = false,
            _ => {}
        }
    }
}

/// A key that steers is no shortcut, whichever letter it has on this keyboard. It is still text,
/// since a click that no frame has taken yet may be about to open the chat.
fn steering_events(input: &KeyEvent, held: Modifiers) -> Vec<InputEvent> {
    let mut events = events(input, held, false, String::new);
    events.retain(|event| matches!(event, InputEvent::Text(_)));
    events.push(InputEvent::Used(Device::Keys));
    events
}

/// What a press means to the toolkit.
fn events(
    input: &KeyEvent,
    held: Modifiers,
    is_typing: bool,
    paste: fn() -> String,
) -> Vec<InputEvent> {
    let key = match &input.meaning {
        Meaning::Character(typed) => Key::Char(shortcut(&input.code, *typed)),
        Meaning::Named(name) => match name.as_str() {
            "ArrowUp" => Key::Up,
            "ArrowDown" => Key::Down,
            "ArrowLeft" => Key::Left,
            "ArrowRight" => Key::Right,
            "Enter" if !input.repeat => Key::Enter,
            "Space" if !input.repeat => Key::Space,
            "Escape" if !input.repeat => Key::Escape,
            "Tab" if held.shift => Key::BackTab,
            "Tab" => Key::Tab,
            "Backspace" => Key::Backspace,
            "Delete" => Key::Delete,
            "Home" => Key::Home,
            "End" => Key::End,
            _ => return Vec::new(),
        },
    };
    let text = input.text.clone().map(InputEvent::Text);
    let pressed = InputEvent::Key(key, Device::Keys);
    match key {
        // Windows reports AltGr as Control too, and then the key has a text of its own.
        Key::Char(letter @ 'a'..='z') if held.command && !held.alt => match letter {
            'v' => vec![InputEvent::Text(paste())],
            'a' => vec![InputEvent::Edit(Edit::SelectAll)],
            'c' => vec![InputEvent::Edit(Edit::Copy)],
            'x' => vec![InputEvent::Edit(Edit::Cut)],
            _ => Vec::new(),
        },
        Key::Left | Key::Right | Key::Home | Key::End if held.shift && is_typing => {
            vec![InputEvent::Edit(Edit::SelectTo(key))]
        }
        Key::Char(_) | Key::Space => {
            text.into_iter().chain((!input.repeat).then_some(pressed)).collect()
        }
        _ => vec![pressed],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(code: &str, typed: char) -> KeyEvent {
        let (meaning, text) = (Meaning::Character(typed), Some(typed.into()));
        KeyEvent { code: code.into(), meaning, text, down: true, repeat: false }
    }

    fn chord(modifiers: &[(&str, &str)], code: &str, typed: char) -> Vec<InputEvent> {
        let mut held = Modifiers::default();
        for &(code, name) in modifiers {
            let meaning = Meaning::Named(name.into());
            held.follow(&KeyEvent { meaning, text: None, ..press(code, ' ') });
        }
        events(&press(code, typed), held, true, || "pasted".into())
    }

    #[test]
    fn ctrl_and_a_macs_cmd_copy_and_paste_on_any_layout() {
        for command in [[("ControlLeft", "Control")], [("SuperLeft", "Super")]] {
            for [c, v] in [['c', 'v'], ['с', 'м'], ['ψ', 'ω']] {
                assert_eq!(chord(&command, "KeyC", c), [InputEvent::Edit(Edit::Copy)]);
                assert_eq!(chord(&command, "KeyV", v), [InputEvent::Text("pasted".into())]);
            }
            assert_eq!(chord(&command, "KeyQ", 'a'), [InputEvent::Edit(Edit::SelectAll)]);
        }
    }

    #[test]
    fn a_key_that_steers_is_text_but_no_shortcut() {
        let key = press("KeyW", 'w');
        assert_eq!(
            steering_events(&key, Modifiers::default()),
            [InputEvent::Text("w".into()), InputEvent::Used(Device::Keys)]
        );
    }

    #[test]
    fn alt_gr_types() {
        let alt_gr = [("ControlLeft", "Control"), ("AltRight", "AltGraph")];
        for (key_code, typed) in [("KeyE", '€'), ("KeyA", 'ą'), ("KeyU", 'ґ')] {
            assert_eq!(chord(&alt_gr, key_code, typed)[0], InputEvent::Text(typed.into()));
        }
    }
}
