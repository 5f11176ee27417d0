//! The browser as a text engine. Its other half is `assets/web/text.js`.

use peercade_ui::{Bitmap, Cluster, FONT_FILES, Line, Pen, TextEngine};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = peercadeText)]
extern "C" {
    fn add_font(file: &[u8], is_bold: bool);
    fn width(text: &str, is_bold: bool) -> f32;
    fn draw(text: &str, is_bold: bool, is_rtl: bool, pen: &[f32], color: &[u8]) -> Vec<u8>;
}

struct PageText;

/// Shapes text with the browser's fonts.
pub fn text_engine() -> Box<dyn TextEngine> {
    FONT_FILES.iter().zip([false, true]).for_each(|(file, is_bold)| add_font(file, is_bold));
    Box::new(PageText)
}

impl TextEngine for PageText {
    fn width(&mut self, line: Line) -> f32 {
        width(line.text, line.is_bold)
    }

    fn draw(&mut self, line: Line, pen: Pen) -> Option<Bitmap> {
        let Pen { sheet, origin, size, slant, stroke, color } = pen;
        let numbers = [sheet[0] as f32, sheet[1] as f32, origin.x, origin.y, size, slant, stroke];
        Some(Bitmap {
            size: sheet,
            rgba: draw(line.text, line.is_bold, line.is_rtl, &numbers, &color),
        })
    }

    fn clusters(&mut self, _: Line) -> Vec<Cluster> {
        Vec::new()
    }
}
