//! Lines and paragraphs.

use glam::{Vec2, vec2};

use super::atlas::{Picture, raster_size};
use super::font::{CAP_HEIGHT, GlyphKey, Weight};
use crate::{Color, Rect, Ui, theme};

/// The distance between a paragraph's lines, as a share of the text's size.
const LINE_HEIGHT: f32 = 1.36;
/// The largest size that glyphs are rasterised at.
const MOST_PIXELS: f32 = 256.0;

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
    size: f32,
    color: Color,
    weight: Weight,
    align: Align,
    outlined: bool,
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
        Text { weight: Weight::Title, ..self }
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

    fn anchor(self) -> f32 {
        match self.align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        }
    }
}

impl Ui {
    /// The width of one line.
    pub fn measure(&self, text: &str, style: Text) -> f32 {
        self.fonts.advances(text, style.weight).map(|(_, advance)| advance).sum::<f32>()
            * style.size
    }

    /// Draws one line, with the middle of its capitals at the height of `at`.
    pub fn text(&mut self, text: &str, at: Vec2, style: Text) {
        self.report(text, at);
        self.glyphs(text, at, style);
    }

    /// Draws one line in `rect`. Too long a line shrinks a little, and then is cut short.
    pub fn label(&mut self, text: &str, rect: Rect, style: Text) {
        let width = self.measure(text, style);
        let shrink = (rect.w / width).clamp(0.78, 1.0);
        let style = Text { size: style.size * shrink, ..style };
        let at = rect.at(style.anchor(), 0.5);
        self.report(text, rect.center());
        if width * shrink <= rect.w + 0.5 {
            return self.glyphs(text, at, style);
        }
        let kept = self.fitting(text, rect.w - self.measure("…", style), style);
        self.glyphs(&format!("{}…", text[..kept].trim_end()), at, style);
    }

    /// Draws wrapped lines from the top of `rect`, and gives their height.
    pub fn paragraph(&mut self, text: &str, rect: Rect, style: Text) -> f32 {
        let (lines, step) = (self.wrap(text, rect.w, style), style.size * LINE_HEIGHT);
        let top = rect.at(style.anchor(), 0.0);
        self.report(text, vec2(rect.center().x, rect.y + step * (lines.len() as f32 - 0.5)));
        for (index, line) in lines.iter().enumerate() {
            self.glyphs(line, top + vec2(0.0, step * (index as f32 + 0.5)), style);
        }
        step * lines.len() as f32
    }

    /// The height that [`Ui::paragraph`] takes at this width.
    pub fn paragraph_height(&self, text: &str, width: f32, style: Text) -> f32 {
        self.wrap(text, width, style).len() as f32 * style.size * LINE_HEIGHT
    }

    fn wrap<'a>(&self, text: &'a str, width: f32, style: Text) -> Vec<&'a str> {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            loop {
                let fits = self.fitting(rest, width, style).max(rest.ceil_char_boundary(1));
                if fits == rest.len() {
                    break lines.push(rest);
                }
                let space = rest[..rest.ceil_char_boundary(fits + 1)].rfind(' ');
                let (line, after) = rest.split_at(space.filter(|&at| at > 0).unwrap_or(fits));
                lines.push(line);
                rest = after.trim_start();
            }
        }
        lines
    }

    /// How many bytes of `text` fit in `width`.
    pub(crate) fn fitting(&self, text: &str, width: f32, style: Text) -> usize {
        let mut used = 0.0;
        let fitting = self.fonts.advances(text, style.weight).take_while(|(_, advance)| {
            used += advance * style.size;
            used <= width
        });
        fitting.map(|(character, _)| character.len_utf8()).sum()
    }

    fn report(&mut self, text: &str, at: Vec2) {
        let at = self.place(at);
        if !self.scope.inert && !text.is_empty() && self.scope.clip.contains(at) {
            self.texts.push((text.to_owned(), at));
        }
    }

    fn glyphs(&mut self, text: &str, at: Vec2, style: Text) {
        let (transform, pixel) = (self.scope.transform, self.pixel());
        let wanted = style.size / pixel;
        let pixels = raster_size(wanted, MOST_PIXELS);
        let run: Vec<(char, f32)> = self.fonts.advances(text, style.weight).collect();
        let width = run.iter().map(|(_, advance)| advance).sum::<f32>() * style.size;
        let start = at + vec2(-width * style.anchor(), style.size * CAP_HEIGHT / 2.0);
        // Small level text is crisp only if its baseline lies on the pixel grid.
        let crisp = wanted <= 32.0 && transform.matrix2.x_axis.y == 0.0;
        let scale = if crisp { pixel } else { style.size / pixels as f32 };

        let halo = style.outlined.then_some((true, theme::INK.alpha(style.color.opacity)));
        for (halo, color) in halo.into_iter().chain([(false, style.color)]) {
            let mut pen = start;
            for &(character, advance) in &run {
                let key = GlyphKey { character, weight: style.weight, pixels, halo };
                let draw = || self.fonts.draw(key, self.host.glyph);
                if let Some(slot) = self.atlas.slot(Picture::Glyph(key), draw) {
                    let exact = transform.transform_point2(pen);
                    let origin = if crisp { vec2(exact.x, exact.y.round()) } else { exact };
                    self.stamp(slot, color, |at| origin + transform.transform_vector2(at * scale));
                }
                pen.x += advance * style.size;
            }
        }
    }
}
