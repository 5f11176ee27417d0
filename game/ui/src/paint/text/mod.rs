//! Labels and paragraphs.
//!
//! A line in Latin, Greek or Cyrillic letters needs no shaping, and is made of the built-in font's
//! glyphs. Any other line is shaped and drawn whole by the host's [`TextEngine`].

mod engine;
mod fit;
mod font;
mod line;
mod style;
#[cfg(not(target_arch = "wasm32"))]
mod system;
#[cfg(test)]
mod tests;

use glam::{Vec2, vec2};
use unicode_segmentation::UnicodeSegmentation;

pub(crate) use self::engine::Shaper;
pub use self::engine::{Cluster, Line, Pen, TextEngine};
use self::fit::{LABEL_LINE_HEIGHT, LEAST_SCALE};
use self::font::CAP_HEIGHT;
pub use self::font::FONT_FILES;
pub(crate) use self::font::{Fonts, GlyphKey};
pub use self::style::{Align, Text, isolate};
#[cfg(not(target_arch = "wasm32"))]
pub use self::system::SystemText;
use crate::audit::DrawnText;
use crate::scope::Scope;
use crate::{Rect, Ui};

/// The distance between a paragraph's lines, as a share of the text's size.
const LINE_HEIGHT: f32 = 1.36;

impl Ui {
    /// Draws one line, with the middle of its capitals at the height of `at`.
    pub fn text(&mut self, text: &str, at: Vec2, style: Text) {
        self.lines(text, &[text], at, 0.0, style, false);
    }

    /// Draws a few words in the middle of `rect`. Too many shrink a little, or take several lines
    /// where there is room, and only then are cut short.
    pub fn label(&mut self, text: &str, rect: Rect, style: Text) {
        let fitted = self.fit_enlarged(text, rect, style).or_else(|| self.fit(text, rect, style));
        let is_cut = fitted.is_none();
        let small = style.scaled(LEAST_SCALE[0]);
        let shortened = is_cut.then(|| self.shorten(text, rect.w, small));
        let (lines, style) = fitted.unwrap_or((Vec::from_iter(shortened.as_deref()), small));
        let step = style.size * LABEL_LINE_HEIGHT;
        let first =
            rect.at(style.anchor(), 0.5) - Vec2::Y * step * (lines.len() as f32 - 1.0) / 2.0;
        self.lines(text, &lines, first, step, style, is_cut);
    }

    /// Draws a player's name as a label. Where there is no room, as on a gauge, its longest words
    /// become initials.
    pub fn name(&mut self, name: &str, rect: Rect, style: Text) {
        let mut words = Vec::from_iter(name.split(' ').map(str::to_owned));
        while words.len() > 1 && self.fit(&words.join(" "), rect, style).is_none() {
            let long = words.iter_mut().filter(|word| word.graphemes(true).count() > 2);
            let Some(word) = long.max_by_key(|word| word.len()) else { break };
            *word = word.graphemes(true).take(1).chain(["."]).collect();
        }
        self.label(&words.join(" "), rect, style);
    }

    /// Draws a label that means nothing if it is cut short, such as a score. It shrinks as far as it must.
    pub fn whole_label(&mut self, text: &str, rect: Rect, style: Text) {
        let share = rect.w / self.measure(text, style);
        self.label(text, rect, style.scaled(share.clamp(0.1, 1.0)));
    }

    /// Draws as much of a long text as a label takes. It is for what can be read in full elsewhere.
    pub fn excerpt(&mut self, text: &str, rect: Rect, style: Text) {
        match self.fit(text, rect, style) {
            Some(_) => self.label(text, rect, style),
            None => self.label(&self.shorten(text, rect.w, style), rect, style),
        }
    }

    /// Draws wrapped lines from the top of `rect`, and gives their height.
    pub fn paragraph(&mut self, text: &str, rect: Rect, style: Text) -> f32 {
        let lay_out = |style: Text| {
            let lines = self.wrap(text, rect.w, style);
            let height = style.size * LINE_HEIGHT * lines.len() as f32;
            // The last line needs no space under it.
            (lines, style, height, height - 0.2 * style.size > rect.h)
        };
        let (lines, style, height, is_cut) = match lay_out(self.enlarge_in_column(style)) {
            (.., true) => lay_out(style),
            fitting => fitting,
        };
        let step = style.size * LINE_HEIGHT;
        let first = rect.at(style.anchor(), 0.0) + Vec2::Y * step / 2.0;
        self.lines(text, &lines, first, step, style, is_cut);
        height
    }

    /// The height that [`Ui::paragraph`] takes at this width.
    pub fn paragraph_height(&self, text: &str, width: f32, style: Text) -> f32 {
        let style = self.enlarge_in_column(style);
        self.wrap(text, width, style).len() as f32 * style.size * LINE_HEIGHT
    }

    fn lines(
        &mut self,
        text: &str,
        lines: &[&str],
        first: Vec2,
        step: f32,
        style: Text,
        is_cut: bool,
    ) {
        let width = lines.iter().map(|line| self.measure(line, style)).fold(0.0, f32::max);
        if !self.scope.inert && !text.is_empty() {
            let ink = style.size * CAP_HEIGHT;
            let height = ink + step * (lines.len() as f32 - 1.0);
            let rect =
                Rect::new(first.x - width * style.anchor(), first.y - ink / 2.0, width, height);
            let (rect, Scope { clip, place, .. }) = (self.to_pixels(rect), self.scope);
            let (text, layer, is_heading) = (text.to_owned(), self.focus.layer, style.is_heading);
            self.texts.push(DrawnText { text, rect, clip, is_cut, is_heading, place, layer });
        }
        let is_rtl = style.is_rtl(text);
        let (first, style) = match style.align {
            Align::Left if is_rtl => (first + Vec2::X * width, style.right()),
            _ => (first, style),
        };
        for (index, line) in lines.iter().enumerate() {
            self.text_line(line, is_rtl, first + vec2(0.0, step * index as f32), style);
        }
    }
}
