//! The desktop's text engine: parley shapes with the system's fonts, and swash reads their glyphs.

use std::sync::Arc;

use fontique::{Blob, FontInfoOverride};
use parley::{BaseDirection, FontContext, FontFamily, FontWeight, Glyph, GlyphRun};
use parley::{Layout, LayoutContext, PositionedLayoutItem, StyleProperty};
use resvg::tiny_skia::{self, FillRule, FilterQuality, LineJoin, Paint, PathBuilder, Pixmap};
use resvg::tiny_skia::{ColorU8, PixmapPaint, Stroke, Transform};
use swash::scale::image::{Content, Image};
use swash::scale::{Render, ScaleContext, Scaler, Source, StrikeWith};
use swash::zeno::{Command, PathData};
use swash::{FontRef, GlyphId};

use super::{Cluster, FONT_FILES, Line, Pen, TextEngine};
use crate::Bitmap;

const FAMILY: &str = "Peercade";
/// The size that lines are measured at.
const EM: f32 = 100.0;
/// The stroke that stands in for a font's missing bold, as a share of the size.
const BOLD_STROKE: f32 = 0.03;

/// The [`TextEngine`] of the desktop. It looks for the system's fonts when it is first needed.
#[derive(Default)]
pub struct SystemText {
    fonts: Option<FontContext>,
    layouts: LayoutContext<()>,
    scalers: ScaleContext,
}

impl SystemText {
    fn lay_out(&mut self, line: Line, size: f32) -> Layout<()> {
        let fonts = self.fonts.get_or_insert_with(|| {
            let mut fonts = FontContext::new();
            let name = FontInfoOverride { family_name: Some(FAMILY), ..Default::default() };
            for file in FONT_FILES {
                fonts.collection.register_fonts(Blob::new(Arc::new(file)), Some(name));
            }
            fonts
        });
        let mut builder = self.layouts.ranged_builder(fonts, line.text, 1.0, false);
        builder.push_default(FontFamily::named(FAMILY));
        builder.push_default(StyleProperty::FontSize(size));
        builder.push_default(if line.is_bold { FontWeight::BOLD } else { FontWeight::NORMAL });
        builder.set_base_direction(if line.is_rtl {
            BaseDirection::Rtl
        } else {
            BaseDirection::Ltr
        });
        let mut layout = builder.build(line.text);
        layout.break_all_lines(None);
        layout
    }
}

impl TextEngine for SystemText {
    fn width(&mut self, line: Line) -> f32 {
        self.lay_out(line, EM).full_width() / EM
    }

    fn draw(&mut self, line: Line, pen: Pen) -> Option<Bitmap> {
        let mut sheet = Pixmap::new(pen.sheet[0], pen.sheet[1])?;
        let (layout, mut x) = (self.lay_out(line, pen.size), pen.origin.x);
        for item in layout.get(0)?.items() {
            if let PositionedLayoutItem::GlyphRun(run) = item {
                draw_run(&mut sheet, &mut self.scalers, &run, x, pen);
                x += run.advance();
            }
        }
        Some(sheet.into())
    }

    fn clusters(&mut self, line: Line) -> Vec<Cluster> {
        let (layout, mut clusters, mut x) = (self.lay_out(line, EM), Vec::new(), 0.0);
        for run in layout.lines().take(1).flat_map(|line| line.runs()) {
            for cluster in run.visual_clusters() {
                let (left, right) = (x, x + cluster.advance() / EM);
                let (start, end) = if run.is_rtl() { (right, left) } else { (left, right) };
                clusters.push(Cluster { bytes: cluster.text_range(), start, end });
                x = right;
            }
        }
        clusters.sort_by_key(|cluster| cluster.bytes.start);
        clusters
    }
}

/// Draws glyphs of one font, from `x` on.
fn draw_run(
    sheet: &mut Pixmap,
    scalers: &mut ScaleContext,
    glyphs: &GlyphRun<()>,
    mut x: f32,
    pen: Pen,
) -> Option<()> {
    let run = glyphs.run();
    let font = FontRef::from_index(run.font().data.as_ref(), run.font().index as usize)?;
    let coords = run.normalized_coords().iter().map(|coord| coord.to_bits());
    let mut scaler = scalers.builder(font).size(pen.size).normalized_coords(coords).build();
    let mut paint = Paint::default();
    paint.set_color_rgba8(pen.color[0], pen.color[1], pen.color[2], 255);
    let width = pen.stroke + if run.synthesis().embolden() { BOLD_STROKE * pen.size } else { 0.0 };
    for Glyph { id, x: right, y: down, advance } in glyphs.glyphs() {
        let (id, left, baseline) = (id as GlyphId, x + right, pen.origin.y + down);
        x += advance;
        let in_color = [Source::ColorOutline(0), Source::ColorBitmap(StrikeWith::BestFit)];
        if let Some(image) = Render::new(&in_color).render(&mut scaler, id) {
            draw_image(sheet, &image, left, baseline);
        } else if let Some(path) = outline(&mut scaler, id) {
            let place = Transform::from_row(1.0, 0.0, pen.slant, -1.0, left, baseline);
            sheet.fill_path(&path, &paint, FillRule::Winding, place, None);
            if width > 0.0 {
                let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
                sheet.stroke_path(&path, &paint, &stroke, place, None);
            }
        }
    }
    Some(())
}

fn draw_image(sheet: &mut Pixmap, image: &Image, x: f32, baseline: f32) -> Option<()> {
    let place = image.placement;
    let mut picture = Pixmap::new(place.width, place.height)?;
    let colors = (image.content == Content::Color).then(|| image.data.as_chunks().0)?;
    for (pixel, &[red, green, blue, alpha]) in picture.pixels_mut().iter_mut().zip(colors) {
        *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    let paint = PixmapPaint { quality: FilterQuality::Nearest, ..PixmapPaint::default() };
    let (left, top) = (x.round() as i32 + place.left, baseline.round() as i32 - place.top);
    sheet.draw_pixmap(left, top, picture.as_ref(), &paint, Transform::identity(), None);
    Some(())
}

fn outline(scaler: &mut Scaler, id: GlyphId) -> Option<tiny_skia::Path> {
    let mut path = PathBuilder::new();
    for command in scaler.scale_outline(id)?.path().commands() {
        match command {
            Command::MoveTo(to) => path.move_to(to.x, to.y),
            Command::LineTo(to) => path.line_to(to.x, to.y),
            Command::QuadTo(by, to) => path.quad_to(by.x, by.y, to.x, to.y),
            Command::CurveTo(a, b, to) => path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            Command::Close => path.close(),
        }
    }
    path.finish()
}
