//! The caret and the selection of a text box. They move, erase and count by grapheme: a letter with
//! its accents, a syllable or a whole emoji.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use crate::{Edit, Key};

/// The most bytes that a box holds for each of its characters, since one can have any number of accents.
const CHAR_BYTES: usize = 32;

/// Positions are in bytes. One past the end of the text stands for its end.
#[derive(Default)]
pub(crate) struct Editor {
    /// Where the selection began.
    pub anchor: usize,
    pub caret: usize,
    /// How far the text has moved to the left to keep the caret in view, in units.
    pub scroll: f32,
}

impl Editor {
    /// Puts the caret at the end, with `all` the text selected or none.
    pub fn select_end(&mut self, all: bool) {
        *self = Editor { anchor: if all { 0 } else { usize::MAX }, caret: usize::MAX, scroll: 0.0 };
    }

    /// Brings both ends onto boundaries of `text`, which the caller may have changed.
    pub fn settle(&mut self, text: &str) {
        let boundary = |at| boundaries(text).find(|&it| it >= at).unwrap_or(text.len());
        (self.anchor, self.caret) = (boundary(self.anchor), boundary(self.caret));
    }

    pub fn selection(&self) -> Range<usize> {
        self.anchor.min(self.caret)..self.anchor.max(self.caret)
    }

    /// Replaces the selection with as much of `typed` as there is room for.
    pub fn insert(&mut self, text: &mut String, typed: &str, max_chars: usize) {
        let Range { start, end } = self.selection();
        let after = text.split_off(end);
        text.truncate(start);
        text.extend(typed.chars().filter(|c| !c.is_control()));
        let room = max_chars.saturating_sub(after.graphemes(true).count());
        text.truncate(within(text, room).max(start));
        (self.anchor, self.caret) = (text.len(), text.len());
        text.push_str(&after);
        self.settle(text);
    }

    /// Moves or erases by a key. In a text that `is_rtl`, Left leads onwards.
    pub fn press(&mut self, text: &mut String, key: Key, is_rtl: bool) {
        let selection = self.selection();
        let to =
            match key {
                Key::Backspace | Key::Delete if !selection.is_empty() => self.anchor,
                Key::Left | Key::Right if !selection.is_empty() => {
                    if (key == Key::Right) == is_rtl { selection.start } else { selection.end }
                }
                _ => self.target(text, key, is_rtl),
            };
        if matches!(key, Key::Backspace | Key::Delete) {
            self.anchor = to;
            self.erase(text);
        } else {
            (self.anchor, self.caret) = (to, to);
        }
    }

    /// Carries out a command, and gives what it has copied.
    pub fn run(&mut self, text: &mut String, edit: Edit, is_rtl: bool) -> Option<String> {
        let selected = Some(text[self.selection()].to_owned()).filter(|it| !it.is_empty());
        match edit {
            Edit::SelectAll => (self.anchor, self.caret) = (0, text.len()),
            Edit::SelectTo(key) => self.caret = self.target(text, key, is_rtl),
            Edit::Cut => self.erase(text),
            Edit::Copy => {}
        }
        selected.filter(|_| matches!(edit, Edit::Copy | Edit::Cut))
    }

    fn erase(&mut self, text: &mut String) {
        let selection = self.selection();
        (self.anchor, self.caret) = (selection.start, selection.start);
        text.replace_range(selection, "");
        self.settle(text);
    }

    /// Where a key leads from the caret.
    fn target(&self, text: &str, key: Key, is_rtl: bool) -> usize {
        let before = || boundaries(text).rfind(|&at| at < self.caret).unwrap_or(0);
        let after = || boundaries(text).find(|&at| at > self.caret).unwrap_or(text.len());
        match (key, is_rtl) {
            (Key::Backspace, _) | (Key::Left, false) | (Key::Right, true) => before(),
            (Key::Delete | Key::Left | Key::Right, _) => after(),
            (Key::Home, _) => 0,
            (Key::End, _) => text.len(),
            _ => self.caret,
        }
    }
}

/// `text` as a box holds it.
pub fn limited(text: &str, max_chars: usize) -> String {
    let mut text = text.replace(char::is_control, "");
    text.truncate(within(&text, max_chars));
    text
}

/// How many bytes of `text` are within a limit.
fn within(text: &str, max_chars: usize) -> usize {
    let ends = boundaries(text).take(max_chars + 1);
    ends.take_while(|&end| end <= max_chars * CHAR_BYTES).last().unwrap_or(0)
}

fn boundaries(text: &str) -> impl DoubleEndedIterator<Item = usize> {
    text.grapheme_indices(true).map(|(at, _)| at).chain([text.len()])
}
