//! Which key or button does what. Keys go by their place on the keyboard, not by its language.

use std::ops::Index;

use super::spelling::plain;

/// Something that a player presses in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    /// North, or up.
    Up,
    /// South, or down.
    Down,
    /// West, or left.
    Left,
    /// East, or right.
    Right,
    /// A game's main action.
    Primary,
    /// Its other action.
    Secondary,
}

impl Control {
    /// Every one, in order.
    pub const ALL: [Control; 6] = {
        use Control::*;
        [Up, Down, Left, Right, Primary, Secondary]
    };
}

/// One player's key or button for each [`Control`], by its name in [`Device::find`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bindings(pub(super) [&'static str; 6]);

impl Index<Control> for Bindings {
    type Output = &'static str;

    fn index(&self, control: Control) -> &&'static str {
        &self.0[control as usize]
    }
}

pub const DEFAULT_KEYS: [Bindings; 4] = [
    Bindings(["KeyW", "KeyS", "KeyA", "KeyD", "Space", "KeyQ"]),
    Bindings(["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Enter", "Slash"]),
    Bindings(["KeyI", "KeyK", "KeyJ", "KeyL", "KeyU", "KeyO"]),
    Bindings(["Numpad8", "Numpad5", "Numpad4", "Numpad6", "Numpad0", "NumpadDecimal"]),
];
pub const DEFAULT_PAD: Bindings =
    Bindings(["DPadUp", "DPadDown", "DPadLeft", "DPadRight", "South", "East"]);

/// The web's `KeyboardEvent.code` names. Escape and the function keys belong to the menus.
const KEYS: &str = "KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO \
    KeyP KeyQ KeyR KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ Digit0 Digit1 Digit2 Digit3 Digit4 \
    Digit5 Digit6 Digit7 Digit8 Digit9 ArrowUp ArrowDown ArrowLeft ArrowRight Space Enter Tab \
    Backspace ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight Backquote Minus Equal \
    BracketLeft BracketRight Backslash IntlBackslash Semicolon Quote Comma Period Slash Insert \
    Delete Home End PageUp PageDown Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 \
    Numpad7 Numpad8 Numpad9 NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal \
    NumpadEnter";
/// Start belongs to the menus.
const BUTTONS: &str = "DPadUp DPadDown DPadLeft DPadRight South East West North LeftTrigger \
    LeftTrigger2 RightTrigger RightTrigger2 LeftThumb RightThumb Select";

/// What has keys or buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    /// The part of the keyboard of this player, from 0 to 3.
    Keyboard(usize),
    /// Every gamepad.
    Pad,
}

impl Device {
    /// The proper name of a key or button that can be bound: `KeyW` for `KeyW`, `keyw` or `w`.
    pub fn find(self, typed: &str) -> Option<&'static str> {
        let typed = plain(typed);
        let names = if self == Device::Pad { BUTTONS } else { KEYS };
        names.split(' ').find(|name| {
            let prefix = plain(name).strip_suffix(&typed).map(str::to_owned);
            prefix.is_some_and(|prefix| ["", "key", "digit", "arrow", "dpad"].contains(&&*prefix))
        })
    }
}
