//! One line of text as triangles.

use glam::{Vec2, vec2};

use super::font::{CAP_HEIGHT, GlyphKey, HALO, Weight};
use super::{Line, Pen, Text};
use crate::paint::atlas::{Picture, Slot, raster_size};
use crate::{ATLAS_SIZE, Color, Rect, Ui, theme};

/// The largest size that text is rasterised at.
const MOST_PIXELS: f32 = 256.0;
/// The room round a shaped line's baseline, as shares of its size: beside, above and below. A
/// higher stack of accents is cut off there.
const MARGINS: [f32; 3] = [0.4, 1.3, 0.65];
/// The stroke that fattens a shaped title. That of a plain one would fill in a Chinese character.
const TITLE_STROKE: f32 = 0.02;

/// A layer of a line: its outline, or its letters.
#[derive(Clone, Copy)]
struct Layer {
    style: Text,
    halo: bool,
    color: Color,
    /// The left end of the baseline.
    start: Vec2,
}

impl Ui {
    pub(super) fn text_line(&mut self, text: &str, is_rtl: bool, at: Vec2, style: Text) {
        let width = self.measure(text, style);
        let start = at + vec2(-width * style.anchor(), style.size * CAP_HEIGHT / 2.0);
        let halo = style.outlined.then_some((true, theme::INK.alpha(style.color.opacity)));
        for (halo, color) in halo.into_iter().chain([(false, style.color)]) {
            let layer = Layer { style, halo, color, start };
            match self.fonts.is_plain(text) {
                true => self.glyphs(text, layer),
                false => self.shaped(Line::new(text, style, is_rtl), width, layer),
            }
        }
    }

    fn glyphs(&mut self, text: &str, Layer { style, halo, color, start: mut pen }: Layer) {
        let pixels = raster_size(style.size / self.pixel(), MOST_PIXELS);
        for (character, advance) in Vec::from_iter(self.fonts.advances(text, style.weight)) {
            let key = GlyphKey { character, weight: style.weight, pixels, halo };
            if let Some(slot) = self.atlas.slot(Picture::Glyph(key), || self.fonts.draw(key)) {
                self.stamp_text(slot, pixels, pen, style, color);
            }
            pen.x += advance * style.size;
        }
    }

    fn shaped(&mut self, line: Line, width: f32, Layer { style, halo, color, start }: Layer) {
        let [beside, above, below] = MARGINS;
        let sheet = vec2(width / style.size + 2.0 * beside, above + below);
        // A long chat would otherwise fill the texture with lines that are out of sight.
        let corner = start - vec2(beside, above) * style.size;
        let covered = self.to_pixels(Rect::between(corner, corner + sheet * style.size));
        if covered.intersect(self.scope.clip).is_empty() {
            return;
        }
        let most = MOST_PIXELS.min((ATLAS_SIZE[0] - 2) as f32 / sheet.x).max(2.0);
        let pixels = raster_size(style.size / self.pixel(), most);
        let size = pixels as f32;
        // Emoji keep their own colours, so the letters get theirs in the picture.
        let [ink, tint] =
            if halo { [Color::WHITE, color] } else { [color, Color::WHITE.alpha(color.opacity)] };
        let title = if style.weight == Weight::Title { TITLE_STROKE } else { 0.0 };
        let pen = Pen {
            sheet: (sheet * size).ceil().as_uvec2().into(),
            origin: (vec2(beside, above) * size).round(),
            size,
            slant: style.weight.slant(),
            stroke: size * (title + if halo { HALO } else { 0.0 }),
            color: ink.rgb.map(|channel| (channel * 255.0).round() as u8),
        };
        let key = self.shaper.key((line, style.weight, pixels, halo, pen.color));
        let draw = || {
            let fits = pen.sheet[0] <= ATLAS_SIZE[0];
            Some((-pen.origin, fits.then(|| self.shaper.draw(line, pen))??))
        };
        if let Some(slot) = self.atlas.slot(Picture::Line(key), draw) {
            self.stamp_text(slot, pixels, start, style, tint);
        }
    }

    /// Draws a picture that was rasterised at a size of `pixels`, with its origin `at` a point.
    fn stamp_text(&mut self, slot: Slot, pixels: u32, at: Vec2, style: Text, color: Color) {
        let (transform, pixel) = (self.scope.transform, self.pixel());
        let wanted = style.size / pixel;
        // Small level text is crisp only if its baseline lies on the pixel grid.
        let crisp =
            wanted <= 32.0 && pixels as f32 >= wanted.round() && transform.matrix2.x_axis.y == 0.0;
        let scale = if crisp { pixel } else { style.size / pixels as f32 };
        let exact = transform.transform_point2(at);
        let origin = if crisp { vec2(exact.x, exact.y.round()) } else { exact };
        self.stamp(slot, color, |at| origin + transform.transform_vector2(at * scale));
    }
}
