//! Pixels on their way into the texture.

use resvg::tiny_skia::{Paint, Pixmap};

/// A picture: rows of sRGB red, green, blue and alpha, multiplied by alpha.
#[derive(Clone, Debug)]
pub struct Bitmap {
    /// Its width and height in pixels.
    pub size: [u32; 2],
    /// Four bytes a pixel.
    pub rgba: Vec<u8>,
}

impl From<Pixmap> for Bitmap {
    fn from(pixmap: Pixmap) -> Bitmap {
        Bitmap { size: [pixmap.width(), pixmap.height()], rgba: pixmap.take() }
    }
}

/// The paint of pictures that are coloured as they are drawn.
pub(super) fn white() -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(255, 255, 255, 255);
    paint
}
