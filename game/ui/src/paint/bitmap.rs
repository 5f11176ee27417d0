//! Pixels on their way into the texture.

use resvg::tiny_skia::{Paint, Pixmap, Transform};
use resvg::usvg::Tree;

/// A picture: rows of sRGB red, green, blue and alpha, multiplied by alpha.
#[derive(Clone, Debug)]
pub struct Bitmap {
    /// Its width and height in pixels.
    pub size: [u32; 2],
    /// Four bytes a pixel.
    pub rgba: Vec<u8>,
}

impl Bitmap {
    /// A square SVG file at this width.
    pub fn of_svg(file: &[u8], pixels: u32) -> Option<Bitmap> {
        let tree = Tree::from_data(file, &Default::default(), &Default::default()).ok()?;
        let (mut pixmap, scale) =
            (Pixmap::new(pixels, pixels)?, pixels as f32 / tree.size().width());
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        Some(pixmap.into())
    }
}

impl From<Pixmap> for Bitmap {
    fn from(pixmap: Pixmap) -> Bitmap {
        Bitmap { size: [pixmap.width(), pixmap.height()], rgba: pixmap.take() }
    }
}

/// The paint of pictures that are coloured as they are drawn.
pub(crate) fn white() -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(255, 255, 255, 255);
    paint
}
