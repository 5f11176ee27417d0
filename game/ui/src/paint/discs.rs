//! Glows and small round shapes, as pictures: a tenth of the triangles that an outline takes.

use std::ops::RangeInclusive;

use glam::{Vec2, vec2};
use resvg::tiny_skia::{FillRule, PathBuilder, Pixmap, Transform};

use super::atlas::{Picture, raster_size};
use super::bitmap::white;
use super::{Bitmap, Vertex};
use crate::{Color, Ui};

/// In pixels. A smaller disc can fall between pixels, and a larger would crowd the texture.
const RADII: RangeInclusive<f32> = 1.0..=40.0;
/// The disc has twice the screen's detail, so that its edge stays sharp wherever it falls.
const DETAIL: f32 = 2.0;
/// The clear pixels round the disc.
const RIM: u32 = 2;
const GLOW_PIXELS: u32 = 128;

impl Ui {
    /// A soft light that fades from `color` in the middle to nothing at `radius`.
    pub fn glow(&mut self, center: Vec2, radius: f32, color: Color) {
        let Some(slot) = self.atlas.slot(Picture::Glow, || Some(glow())) else { return };
        let (transform, scale) = (self.scope.transform, radius / slot.bounds.right());
        self.stamp(slot, color, |corner| transform.transform_point2(center + corner * scale));
    }

    /// Fills all within `radius` of the line between two points, if that radius suits a picture.
    pub(super) fn capsule(
        &mut self,
        [from, to]: [Vec2; 2],
        radius: f32,
        color: Color,
    ) -> Option<()> {
        let on_screen = Some(radius / self.pixel()).filter(|it| RADII.contains(it))?;
        let pixels = raster_size(2.0 * on_screen * DETAIL, f32::MAX);
        let slot = self.atlas.slot(Picture::Disc { pixels }, || disc(pixels))?;
        let (transform, scale) = (self.scope.transform, 2.0 * radius / pixels as f32);
        let Some(way) = (to - from).try_normalize() else {
            self.stamp(slot, color, |corner| transform.transform_point2(from + corner * scale));
            return Some(());
        };
        // The disc's halves make the ends, and its middle column is stretched between them.
        let (reach, color) = (way * slot.bounds.right() * scale, self.ink(color));
        let ribs = [(from - reach, 0.0), (from, 0.5), (to, 0.5), (to + reach, 1.0)];
        let vertices = ribs.map(|(middle, along)| {
            [(middle - reach.perp(), 0.0), (middle + reach.perp(), 1.0)].map(|(at, across)| {
                Vertex {
                    position: transform.transform_point2(at),
                    uv: slot.uv.at(along, across),
                    color,
                }
            })
        });
        let triangles = [[0, 1, 3], [0, 3, 2], [2, 3, 5], [2, 5, 4], [4, 5, 7], [4, 7, 6]];
        self.mesh.add(self.scope.clip, vertices.as_flattened().iter().copied(), triangles);
        Some(())
    }
}

/// A white disc `pixels` across, and its picture's top left corner seen from its centre.
fn disc(pixels: u32) -> Option<(Vec2, Bitmap)> {
    let side = pixels + 2 * RIM;
    let (mut pixmap, middle) = (Pixmap::new(side, side)?, side as f32 / 2.0);
    let circle = PathBuilder::from_circle(middle, middle, pixels as f32 / 2.0)?;
    pixmap.fill_path(&circle, &white(), FillRule::Winding, Transform::identity(), None);
    Some((Vec2::splat(-middle), pixmap.into()))
}

/// The same for a white glow.
fn glow() -> (Vec2, Bitmap) {
    let middle = (GLOW_PIXELS - 1) as f32 / 2.0;
    let rgba = (0..GLOW_PIXELS * GLOW_PIXELS).flat_map(|index| {
        let at = vec2((index % GLOW_PIXELS) as f32, (index / GLOW_PIXELS) as f32) / middle - 1.0;
        [((1.0 - at.length_squared()).max(0.0).powf(3.4) * 255.0).round() as u8; 4]
    });
    (Vec2::splat(-middle - 0.5), Bitmap { size: [GLOW_PIXELS; 2], rgba: rgba.collect() })
}
