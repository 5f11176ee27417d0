//! Lines and paragraphs.

use glam::{Vec2, vec2};

use super::atlas::{Picture, raster_size};
use super::font::{CAP_HEIGHT, GlyphKey, Weight};
use crate::audit::DrawnText;
use crate::scope::Scope;
use crate::{Color, Rect, Ui, theme};

/// The distance between a paragraph's lines, as a share of the text's size.
const LINE_HEIGHT: f32 = 1.36;
/// The same for the lines of a label.
const LABEL_LINE_HEIGHT: f32 = 1.12;
/// How far a label shrinks to stay on one line, and then on several.
const LEAST_SCALE: [f32; 2] = [0.78, 0.66];
/// Below this size a label rather takes another line than shrinks.
const EASY_SIZE: f32 = 11.5;
/// The size below which a label of several lines does not shrink.
const LEAST_SIZE: f32 = 10.0;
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
        self.lines(text, &[text], at, 0.0, style, false);
    }

    /// Draws a few words in the middle of `rect`. Too many shrink a little, or take several lines
    /// where there is room, and only then are cut short.
    pub fn label(&mut self, text: &str, rect: Rect, style: Text) {
        let fitted = self.fit(text, rect, style);
        let is_cut = fitted.is_none();
        let small = Text { size: style.size * LEAST_SCALE[0], ..style };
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
            let long = words.iter_mut().filter(|word| word.chars().count() > 2);
            let Some(word) = long.max_by_key(|word| word.len()) else { break };
            word.replace_range(word.ceil_char_boundary(1).., ".");
        }
        self.label(&words.join(" "), rect, style);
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
        let (lines, step) = (self.wrap(text, rect.w, style), style.size * LINE_HEIGHT);
        let (first, height) =
            (rect.at(style.anchor(), 0.0) + Vec2::Y * step / 2.0, step * lines.len() as f32);
        // The last line needs no space under it.
        self.lines(text, &lines, first, step, style, height - 0.2 * style.size > rect.h);
        height
    }

    /// The lines and the style with which `text` fits `rect`, if it can.
    fn fit<'a>(&self, text: &'a str, rect: Rect, style: Text) -> Option<(Vec<&'a str>, Text)> {
        let scaled = |scale: f32| Text { size: style.size * scale, ..style };
        let width = self.measure(text, style);
        let scale = if width > rect.w + 0.5 { rect.w / width } else { 1.0 };
        let on_one_line = (scale >= LEAST_SCALE[0]).then(|| (vec![text], scaled(scale)));
        let least = LEAST_SCALE[1].max(LEAST_SIZE / style.size).min(1.0);
        let on_several = || {
            (0..=4_u8).map(|step| scaled(crate::lerp(1.0, least, f32::from(step) / 4.0))).find_map(
                |style| {
                    let lines = self.wrap(text, rect.w, style);
                    let words: usize =
                        lines.iter().map(|line| line.split_whitespace().count()).sum();
                    let fits = lines.len() as f32 * style.size * LABEL_LINE_HEIGHT <= rect.h;
                    (fits && words == text.split_whitespace().count()).then_some((lines, style))
                },
            )
        };
        match on_one_line {
            Some((_, fitted)) if fitted.size >= style.size.min(EASY_SIZE) => on_one_line,
            Some((_, fitted)) => on_several().filter(|it| it.1.size > fitted.size).or(on_one_line),
            None => on_several(),
        }
    }

    fn shorten(&self, text: &str, width: f32, style: Text) -> String {
        let kept = self.fitting(text, width - self.measure("…", style), style);
        format!("{}…", text[..kept].trim_end())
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
        if !self.scope.inert && !text.is_empty() {
            let width = lines.iter().map(|line| self.measure(line, style)).fold(0.0, f32::max);
            let ink = style.size * CAP_HEIGHT;
            let height = ink + step * (lines.len() as f32 - 1.0);
            let rect =
                Rect::new(first.x - width * style.anchor(), first.y - ink / 2.0, width, height);
            let (rect, Scope { clip, place, .. }) = (self.to_pixels(rect), self.scope);
            let (text, layer) = (text.to_owned(), self.focus.layer);
            self.texts.push(DrawnText { text, rect, clip, is_cut, place, layer });
        }
        for (index, line) in lines.iter().enumerate() {
            self.glyphs(line, first + vec2(0.0, step * index as f32), style);
        }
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
