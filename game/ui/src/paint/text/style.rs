//! How text looks, and which way it runs.

use std::borrow::Cow;

use unicode_bidi::{BidiClass, Direction, bidi_class, get_base_direction};

use super::font::Weight;
use crate::{Color, theme};

/// Which part of a line sits at its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Its start.
    Left,
    /// Its middle.
    Center,
    /// Its end.
    Right,
}

/// How text looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Text {
    pub(super) size: f32,
    pub(super) color: Color,
    pub(super) weight: Weight,
    pub(super) align: Align,
    pub(super) outlined: bool,
    pub(super) is_heading: bool,
    is_typed: bool,
    /// Whether `size` already follows the player's text size.
    pub(super) is_enlarged: bool,
}

impl Text {
    /// Running text.
    pub const BODY: Text = Text::new(16.0);
    /// A remark.
    pub const SMALL: Text = Text::new(13.0).color(theme::MUTED);
    /// The head of a section.
    pub const HEADING: Text = Text::new(20.0).title();

    /// Plain light text of this size, aligned left.
    pub const fn new(size: f32) -> Text {
        Text {
            size,
            color: theme::TEXT,
            weight: Weight::Regular,
            align: Align::Left,
            outlined: false,
            is_heading: false,
            is_typed: false,
            is_enlarged: false,
        }
    }

    /// In this colour.
    pub const fn color(self, color: Color) -> Text {
        Text { color, ..self }
    }

    /// Bold.
    pub const fn bold(self) -> Text {
        Text { weight: Weight::Bold, ..self }
    }

    /// In the heavy, slanted lettering of titles and scores.
    pub const fn title(self) -> Text {
        Text { weight: Weight::Title, ..self.heading() }
    }

    /// Centred.
    pub const fn center(self) -> Text {
        Text { align: Align::Center, ..self }
    }

    /// Aligned right.
    pub const fn right(self) -> Text {
        Text { align: Align::Right, ..self }
    }

    /// With a dark outline, to be read on any ground.
    pub const fn outlined(self) -> Text {
        Text { outlined: true, ..self }
    }

    /// For what a player has typed, which runs in the direction of its first letter. Other text
    /// is the game's English, unless it is a name alone.
    pub const fn typed(self) -> Text {
        Text { is_typed: true, ..self }
    }

    /// Known to a screen reader as a heading.
    pub(crate) const fn heading(self) -> Text {
        Text { is_heading: true, ..self }
    }

    pub(crate) fn size(self) -> f32 {
        self.size
    }

    pub(super) fn scaled(self, factor: f32) -> Text {
        Text { size: self.size * factor, ..self }
    }

    /// Whether `text` runs from right to left in this style.
    pub(crate) fn is_rtl(self, text: &str) -> bool {
        let is_english = || !self.is_typed && text.contains(|c: char| c.is_ascii_alphabetic());
        !text.is_ascii() && !is_english() && get_base_direction(text) == Direction::Rtl
    }

    pub(super) fn anchor(self) -> f32 {
        match self.align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        }
    }
}

/// A player's text as a part of a sentence. If it runs from right to left, it is marked so that it
/// takes no neighbouring name, number or sign along.
pub fn isolate(text: &str) -> Cow<'_, str> {
    match text.chars().any(|c| matches!(bidi_class(c), BidiClass::R | BidiClass::AL)) {
        true => format!("\u{2068}{text}\u{2069}").into(),
        false => text.into(),
    }
}
