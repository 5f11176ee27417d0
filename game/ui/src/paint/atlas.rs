//! The one texture, filled with glyphs, art and discs at the sizes in use.

use super::Bitmap;
use foldhash::HashMap;
use glam::{Vec2, vec2};
use guillotiere::{SimpleAtlasAllocator, size2};

use super::text::GlyphKey;
use crate::Rect;

/// The texture's width and height in pixels.
pub const ATLAS_SIZE: [u32; 2] = [4096, 2048];

/// A picture to write into the texture.
#[derive(Clone, Debug)]
pub struct Patch {
    /// Where its top left corner goes.
    pub at: [u32; 2],
    /// The picture.
    pub bitmap: Bitmap,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Picture {
    Glyph(GlyphKey),
    /// A shaped line, by a hash of all that its look depends on.
    Line(u64),
    Art {
        index: usize,
        pixels: u32,
    },
    Disc {
        pixels: u32,
    },
    Glow,
}

/// A picture in the texture.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub uv: Rect,
    /// What it covers, in the pixels that it was drawn at.
    pub bounds: Rect,
}

pub(crate) struct Atlas {
    space: SimpleAtlasAllocator,
    slots: HashMap<Picture, Option<Slot>>,
    patches: Vec<Patch>,
    full: bool,
}

impl Atlas {
    pub fn new() -> Atlas {
        let space = SimpleAtlasAllocator::new(size2(ATLAS_SIZE[0] as i32, ATLAS_SIZE[1] as i32));
        Atlas { space, slots: HashMap::default(), patches: Vec::new(), full: false }
    }

    /// Whether a picture has found no room.
    pub fn is_full(&self) -> bool {
        self.full
    }

    pub fn take_patches(&mut self) -> Vec<Patch> {
        std::mem::take(&mut self.patches)
    }

    /// Finds a picture, or has it drawn. `draw` gives its top left corner and a bitmap with a clear rim.
    pub fn slot(
        &mut self,
        picture: Picture,
        draw: impl FnOnce() -> Option<(Vec2, Bitmap)>,
    ) -> Option<Slot> {
        if let Some(slot) = self.slots.get(&picture) {
            return *slot;
        }
        let slot = draw().and_then(|(corner, bitmap)| self.store(corner, bitmap));
        self.slots.insert(picture, slot);
        slot
    }

    fn store(&mut self, corner: Vec2, bitmap: Bitmap) -> Option<Slot> {
        let [w, h] = bitmap.size;
        let room = self.space.allocate(size2(w as i32, h as i32));
        self.full |= room.is_none();
        let at = room?.min;
        self.patches.push(Patch { at: [at.x as u32, at.y as u32], bitmap });
        let (at, size) = (vec2(at.x as f32, at.y as f32), vec2(w as f32, h as f32));
        let whole = vec2(ATLAS_SIZE[0] as f32, ATLAS_SIZE[1] as f32);
        // Half a pixel in, so that filtering never reads a neighbour.
        let uv = Rect::between((at + 0.5) / whole, (at + size - 0.5) / whole);
        Some(Slot { uv, bounds: Rect::between(corner + 0.5, corner + size - 0.5) })
    }
}

/// The size to rasterise at for `wanted` pixels: exact when small, and else the next of a few steps,
/// so that something which grows does not fill the texture.
pub(crate) fn raster_size(wanted: f32, most: f32) -> u32 {
    let size = if wanted <= 32.0 { wanted } else { ((wanted.log2() * 3.0).ceil() / 3.0).exp2() };
    size.round().clamp(2.0, most) as u32
}
