//! What the player does, as the host reports it.

use glam::Vec2;

use crate::Request;

/// A key, or the gamepad button that stands for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named after its key")]
pub enum Key {
    /// A letter in lower case, a digit or a sign.
    Char(char),
    Up,
    Down,
    Left,
    Right,
    Enter,
    Space,
    Escape,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Home,
    End,
    /// A browser's or a mouse's Back. Unless a screen asks for it, it counts as Escape.
    Back,
    /// A gamepad's Start, in a match.
    Menu,
}

/// What the player last used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// A mouse or a trackpad.
    #[default]
    Mouse,
    /// A keyboard.
    Keys,
    /// A touch screen.
    Touch,
    /// A gamepad.
    Pad,
}

/// A stage in a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// It began.
    Down,
    /// It moved, or the mouse did with no button held.
    Move,
    /// It ended.
    Up,
    /// It was called off, or the mouse left the window.
    Cancel,
}

/// A command for a text box, besides its keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Select all of its text.
    SelectAll,
    /// Move the caret as this key does, and select on the way.
    SelectTo(Key),
    /// Copy the selection.
    Copy,
    /// Copy it, and erase it.
    Cut,
}

/// Something that the player did. Positions are in pixels.
#[derive(Clone, Debug, PartialEq)]
pub enum InputEvent {
    /// The mouse, or its main button.
    Mouse(Phase, Vec2),
    /// The finger with this number.
    Touch(u64, Phase, Vec2),
    /// The mouse's second button was pressed.
    SecondClick,
    /// The wheel turned by this many notches, away from the player.
    Wheel(f32),
    /// A key was pressed on this device.
    Key(Key, Device),
    /// Text was typed or pasted.
    Text(String),
    /// An input method shows this text, which is not typed yet.
    Composing(String),
    /// A command for the text box that has the keyboard.
    Edit(Edit),
    /// A screen reader asks this of the widget of that name.
    Request(String, Request),
    /// The host's own text box over this field took the keyboard, or none has it.
    Typing(Option<String>),
    /// The host's own text box over a field now holds `text`.
    Edited {
        /// The field.
        id: String,
        /// All of its text.
        text: String,
        /// Whether Enter was pressed.
        submitted: bool,
    },
    /// This device was used, and nothing more.
    Used(Device),
}

/// A finger, or the held mouse button.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// The finger's number; none for the mouse.
    pub finger: Option<u64>,
    /// Where it came down.
    pub start: Vec2,
    /// Where it is.
    pub position: Vec2,
    /// Whether it came down in this frame.
    pub began: bool,
    /// Whether it lifted in this frame. A short tap begins and ends in one.
    pub ended: bool,
    pub(crate) previous: Vec2,
    pub(crate) dragged: bool,
}

/// The mouse or the fingers, where no widget took them. Positions are in the current units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    /// Where the mouse hovers, or a finger is.
    pub position: Option<Vec2>,
    /// Whether the button or a finger is down.
    pub down: bool,
    /// Where a click or a tap ended in this frame. A drag is neither, nor is the second half of a
    /// double click on a widget.
    pub click: Option<Vec2>,
    /// Whether the mouse's second button was pressed in this frame.
    pub second_click: bool,
    /// How far a drag moved in this frame.
    pub drag: Vec2,
    /// The factor by which the wheel or two fingers ask to zoom in this frame; 1 for none.
    pub zoom: f32,
}

impl Contact {
    /// How far it moved in this frame, once it is a drag.
    pub(crate) fn drag(&self) -> Vec2 {
        if self.dragged { self.position - self.previous } else { Vec2::ZERO }
    }
}
