//! From a key to steering, a shortcut or text, on any layout.

use bevy::input::keyboard::{Key as Logical, KeyboardInput};
use peercade_ui::{Device, Edit, InputEvent, Key};

use super::Client;
use crate::controls::layout::shortcut;
use crate::platform;

#[derive(Clone, Copy, Default)]
pub(super) struct Modifiers {
    shift: bool,
    /// Ctrl, or a Mac's Cmd.
    command: bool,
    alt: bool,
}

pub(super) fn take(
    Client { ui, app, .. }: &mut Client,
    input: &KeyboardInput,
    held: &mut Modifiers,
) {
    let (down, name) = (input.state.is_pressed(), format!("{:?}", input.key_code));
    held.follow(input);
    if let Some(typed) =
        character(input).filter(|_| down && !(held.shift || held.command || held.alt))
        && app.devices.layout.note(&name, typed)
    {
        // The system knows the other keys too, unless it has another layout in mind.
        platform::read_layout(&mut app.devices.layout);
        app.devices.layout.note(&name, typed);
    }
    // What is typed into the chat over a match steers nobody.
    let is_text = down && ui.is_typing() && app.is_playing();
    let steers = !input.repeat && !is_text && app.devices.key(&name, down);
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
    fn follow(&mut self, input: &KeyboardInput) {
        use bevy::input::keyboard::KeyCode::*;
        let down = input.state.is_pressed();
        match (&input.logical_key, input.key_code) {
            (Logical::Shift, _) | (_, ShiftLeft | ShiftRight) => self.shift = down,
            (Logical::Alt | Logical::AltGraph, _) | (Logical::Meta, AltLeft | AltRight) => {
                self.alt = down
            }
            (Logical::Control | Logical::Super | Logical::Meta, _) => self.command = down,
            (_, AltLeft | AltRight) if !down => self.alt = false,
            (_, ControlLeft | ControlRight) if !down => self.command = false,
            _ => {}
        }
    }
}

fn character(input: &KeyboardInput) -> Option<char> {
    if let Logical::Character(text) = &input.logical_key { text.chars().next() } else { None }
}

/// A key that steers is no shortcut, whichever letter it has on this keyboard. It is still text,
/// since a click that no frame has taken yet may be about to open the chat.
fn steering_events(input: &KeyboardInput, held: Modifiers) -> Vec<InputEvent> {
    let mut events = events(input, held, false, String::new);
    events.retain(|event| matches!(event, InputEvent::Text(_)));
    events.push(InputEvent::Used(Device::Keys));
    events
}

/// What a press means to the toolkit.
fn events(
    input: &KeyboardInput,
    held: Modifiers,
    is_typing: bool,
    paste: fn() -> String,
) -> Vec<InputEvent> {
    let key = match &input.logical_key {
        Logical::ArrowUp => Key::Up,
        Logical::ArrowDown => Key::Down,
        Logical::ArrowLeft => Key::Left,
        Logical::ArrowRight => Key::Right,
        Logical::Enter if !input.repeat => Key::Enter,
        Logical::Space if !input.repeat => Key::Space,
        Logical::Escape if !input.repeat => Key::Escape,
        Logical::Tab if held.shift => Key::BackTab,
        Logical::Tab => Key::Tab,
        Logical::Backspace => Key::Backspace,
        Logical::Delete => Key::Delete,
        Logical::Home => Key::Home,
        Logical::End => Key::End,
        _ => match character(input) {
            Some(typed) => Key::Char(shortcut(&format!("{:?}", input.key_code), typed)),
            None => return Vec::new(),
        },
    };
    let text = input.text.as_ref().map(|text| InputEvent::Text(text.to_string()));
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
    use bevy::input::ButtonState;
    use bevy::prelude::{Entity, KeyCode};

    use super::*;

    fn press(key_code: KeyCode, logical_key: Logical) -> KeyboardInput {
        let text =
            if let Logical::Character(text) = &logical_key { Some(text.clone()) } else { None };
        let (state, window) = (ButtonState::Pressed, Entity::PLACEHOLDER);
        KeyboardInput { key_code, logical_key, text, state, repeat: false, window }
    }

    fn chord(modifiers: &[(KeyCode, Logical)], key_code: KeyCode, typed: &str) -> Vec<InputEvent> {
        let mut held = Modifiers::default();
        modifiers.iter().for_each(|(code, key)| held.follow(&press(*code, key.clone())));
        events(&press(key_code, Logical::Character(typed.into())), held, true, || "pasted".into())
    }

    #[test]
    fn ctrl_and_a_macs_cmd_copy_and_paste_on_any_layout() {
        for command in
            [[(KeyCode::ControlLeft, Logical::Control)], [(KeyCode::SuperLeft, Logical::Super)]]
        {
            for [c, v] in [["c", "v"], ["с", "м"], ["ψ", "ω"]] {
                assert_eq!(chord(&command, KeyCode::KeyC, c), [InputEvent::Edit(Edit::Copy)]);
                assert_eq!(chord(&command, KeyCode::KeyV, v), [InputEvent::Text("pasted".into())]);
            }
            assert_eq!(chord(&command, KeyCode::KeyQ, "a"), [InputEvent::Edit(Edit::SelectAll)]);
        }
    }

    #[test]
    fn a_key_that_steers_is_text_but_no_shortcut() {
        let key = press(KeyCode::KeyW, Logical::Character("w".into()));
        assert_eq!(
            steering_events(&key, Modifiers::default()),
            [InputEvent::Text("w".into()), InputEvent::Used(Device::Keys)]
        );
    }

    #[test]
    fn alt_gr_types() {
        let alt_gr =
            [(KeyCode::ControlLeft, Logical::Control), (KeyCode::AltRight, Logical::AltGraph)];
        for (key_code, typed) in [(KeyCode::KeyE, "€"), (KeyCode::KeyA, "ą"), (KeyCode::KeyU, "ґ")]
        {
            assert_eq!(chord(&alt_gr, key_code, typed)[0], InputEvent::Text(typed.into()));
        }
    }
}
