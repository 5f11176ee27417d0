//! Colours.

/// An sRGB colour. It blends as it does in an SVG or a web page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color {
    /// Red, green and blue, from 0 to 1.
    pub rgb: [f32; 3],
    /// From 0 (invisible) to 1 (solid).
    pub opacity: f32,
    adds: bool,
}

impl Color {
    /// White.
    pub const WHITE: Color = Color::hex(0xffffff);
    /// Black.
    pub const BLACK: Color = Color::hex(0x000000);

    /// The colour written `0xRRGGBB`.
    pub const fn hex(code: u32) -> Color {
        let [_, r, g, b] = code.to_be_bytes();
        let rgb = [r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0];
        Color { rgb, opacity: 1.0, adds: false }
    }

    /// The same with its opacity multiplied by `factor`.
    pub const fn alpha(self, factor: f32) -> Color {
        Color { opacity: self.opacity * factor.clamp(0.0, 1.0), ..self }
    }

    /// The same as light: it brightens what is under it instead of covering it.
    pub const fn additive(self) -> Color {
        Color { adds: true, ..self }
    }

    /// A fraction `t` of the way to `other`.
    pub fn mix(self, other: Color, t: f32) -> Color {
        let between = |from, to| crate::lerp(from, to, t.clamp(0.0, 1.0));
        Color {
            rgb: [0, 1, 2].map(|channel| between(self.rgb[channel], other.rgb[channel])),
            opacity: between(self.opacity, other.opacity),
            adds: self.adds,
        }
    }

    /// A fraction `t` of the way to white.
    pub fn lighter(self, t: f32) -> Color {
        self.mix(Color::WHITE.alpha(self.opacity), t)
    }

    /// A fraction `t` of the way to black.
    pub fn darker(self, t: f32) -> Color {
        self.mix(Color::BLACK.alpha(self.opacity), t)
    }

    pub(crate) fn premultiplied(self) -> [f32; 4] {
        let [r, g, b] = self.rgb.map(|channel| channel * self.opacity);
        [r, g, b, if self.adds { 0.0 } else { self.opacity }]
    }
}
