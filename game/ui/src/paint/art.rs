//! SVG art, rasterised at the size that it is shown.

use glam::{Affine2, Vec2, vec2};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};

use super::atlas::{Picture, raster_size};
use crate::{Color, Rect, Ui};

/// The longest side that art is rasterised at. Larger art is stretched.
const MOST_PIXELS: f32 = 1024.0;

/// A piece of art, and how to draw it.
#[derive(Clone, Copy, Debug)]
pub struct Sprite<'a> {
    name: &'a str,
    frame: Rect,
    angle: f32,
    stretch: Vec2,
    tint: Color,
    flash: f32,
}

impl<'a> Sprite<'a> {
    /// The art in `assets/<name>.svg`, with its longer side `size` long.
    pub fn new(name: &'a str, center: Vec2, size: f32) -> Sprite<'a> {
        Sprite::within(name, Rect::around(center, Vec2::splat(size)))
    }

    /// The art in `assets/<name>.svg`, as large as fits in `frame`.
    pub fn within(name: &'a str, frame: Rect) -> Sprite<'a> {
        Sprite { name, frame, angle: 0.0, stretch: Vec2::ONE, tint: Color::WHITE, flash: 0.0 }
    }

    /// Turned about its centre.
    pub fn rotate(self, angle: f32) -> Sprite<'a> {
        Sprite { angle, ..self }
    }

    /// Mirrored left to right, if `flip`.
    pub fn flip(self, flip: bool) -> Sprite<'a> {
        self.stretch(vec2(if flip { -1.0 } else { 1.0 }, 1.0))
    }

    /// Squashed, stretched or pulsed about its centre, without being rasterised again.
    pub fn stretch(self, factors: Vec2) -> Sprite<'a> {
        Sprite { stretch: self.stretch * factors, ..self }
    }

    /// Multiplied by a colour: white parts take it, and dark outlines stay.
    pub fn tint(self, tint: Color) -> Sprite<'a> {
        Sprite { tint: tint.alpha(self.tint.opacity), ..self }
    }

    /// Faded.
    pub fn alpha(self, opacity: f32) -> Sprite<'a> {
        Sprite { tint: self.tint.alpha(opacity), ..self }
    }

    /// Lit up, from 0 to 1, as when hit.
    pub fn flash(self, flash: f32) -> Sprite<'a> {
        Sprite { flash, ..self }
    }
}

impl Ui {
    /// Draws `assets/<name>.svg` as large as fits in `frame`.
    pub fn art(&mut self, name: &str, frame: Rect) {
        self.sprite(Sprite::within(name, frame));
    }

    /// Draws white art in a colour.
    pub fn icon(&mut self, name: &str, center: Vec2, size: f32, color: Color) {
        self.sprite(Sprite::new(name, center, size).tint(color));
    }

    /// Draws art. A name that has no file shows as a magenta box.
    pub fn sprite(&mut self, sprite: Sprite) {
        let pixel = self.pixel();
        let known = &mut self.art_cache.0;
        let art = match known.get(sprite.name) {
            Some(art) => art,
            None => {
                let tree = (self.host.svg)(sprite.name).and_then(|file| {
                    Tree::from_data(file, &Options::default(), &Default::default()).ok()
                });
                let art = tree.map(|tree| (known.len(), tree));
                known.entry(sprite.name.to_owned()).or_insert(art)
            }
        };
        let Some((index, tree)) = art else {
            return self.rect(sprite.frame, Color::hex(0xff00ff));
        };
        let natural = vec2(tree.size().width(), tree.size().height());
        let shown = sprite.frame.fit(natural).size().max_element();
        let pixels = raster_size(shown / pixel, MOST_PIXELS);
        let draw = || {
            let scale = pixels as f32 / natural.max_element();
            let size = natural * scale;
            let mut pixmap = Pixmap::new(size.x.ceil() as u32 + 2, size.y.ceil() as u32 + 2)?;
            let transform = Transform::from_scale(scale, scale).post_translate(1.0, 1.0);
            resvg::render(tree, transform, &mut pixmap.as_mut());
            Some((-size / 2.0 - 1.0, pixmap.into()))
        };
        let Some(slot) = self.atlas.slot(Picture::Art { index: *index, pixels }, draw) else {
            return;
        };
        let scale = sprite.stretch * shown / pixels as f32;
        let transform = self.scope.transform
            * Affine2::from_scale_angle_translation(scale, sprite.angle, sprite.frame.center());
        let place = |corner| transform.transform_point2(corner);
        self.stamp(slot, sprite.tint, place);
        if sprite.flash > 0.0 {
            let light = Color::WHITE.alpha(sprite.flash * sprite.tint.opacity).additive();
            self.stamp(slot, light, place);
            self.stamp(slot, light, place);
        }
    }
}
