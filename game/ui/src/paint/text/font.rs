//! The built-in font: advances, kerning and glyph bitmaps, for text that needs no shaping.

use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use glam::{Vec2, vec2};
use notosans::{BOLD_TTF, REGULAR_TTF};
use resvg::tiny_skia::{FillRule, LineJoin, PathBuilder, Pixmap, Stroke, Transform};
use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::{Face, GlyphId, OutlineBuilder, Tag};

use crate::Bitmap;
use crate::paint::bitmap::white;

/// The files of the built-in font: regular and bold.
pub static FONT_FILES: [&[u8]; 2] = [REGULAR_TTF, BOLD_TTF];
/// The height of a capital letter, as a share of the text's size.
pub(crate) const CAP_HEIGHT: f32 = 0.71;
/// The same for the stroke behind outlined text.
pub(super) const HALO: f32 = 0.22;
/// The most pairs of characters whose spacing is remembered.
const MOST_PAIRS: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Weight {
    Regular,
    Bold,
    /// Bold, fattened with a round pen and slanted: the lettering of an arcade cabinet.
    Title,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct GlyphKey {
    pub character: char,
    pub weight: Weight,
    pub pixels: u32,
    /// The wider shape that goes behind outlined text.
    pub halo: bool,
}

pub(crate) struct Fonts {
    regular: Face<'static>,
    bold: Face<'static>,
    advances: Mutex<HashMap<(char, char, Weight), f32>>,
}

impl Weight {
    pub fn slant(self) -> f32 {
        if self == Weight::Title { 0.14 } else { 0.0 }
    }

    fn pen(self) -> f32 {
        match self {
            // Light text on a dark ground looks thinner than it is.
            Weight::Regular => 0.012,
            Weight::Bold => 0.0,
            Weight::Title => 0.055,
        }
    }
}

impl Fonts {
    pub fn new() -> Fonts {
        let parse = |file| Face::parse(file, 0).expect("the built-in font is valid");
        let [regular, bold] = FONT_FILES.map(parse);
        Fonts { regular, bold, advances: Mutex::default() }
    }

    /// Whether each character of `text` is one glyph of this font, to the right of the one before.
    pub fn is_plain(&self, text: &str) -> bool {
        let stands_alone = |character| match character {
            '\u{ad}' | '\u{483}'..='\u{489}' => false,
            // Latin; Greek and Cyrillic; their accented letters; punctuation; signs.
            ..'\u{300}' | '\u{370}'..='\u{52f}' | '\u{1e00}'..='\u{1fff}' => true,
            '\u{2010}'..='\u{2027}' | '\u{2030}'..='\u{205e}' => true,
            '\u{2070}'..='\u{20cf}' | '\u{2100}'..='\u{22ff}' => true,
            _ => false,
        };
        let has = |character| stands_alone(character) && self.bold.glyph_index(character).is_some();
        text.is_ascii() || text.chars().all(|character| character.is_ascii() || has(character))
    }

    fn face(&self, weight: Weight) -> &Face<'static> {
        if weight == Weight::Regular { &self.regular } else { &self.bold }
    }

    /// Each character with the distance to the next, as a share of the text's size.
    pub fn advances(&self, text: &str, weight: Weight) -> impl Iterator<Item = (char, f32)> {
        text.chars().zip(text.chars().skip(1).chain([' '])).map(move |(character, next)| {
            let mut known = self.advances.lock().unwrap_or_else(PoisonError::into_inner);
            if known.len() > MOST_PAIRS {
                known.clear();
            }
            let entry = known.entry((character, next, weight));
            (character, *entry.or_insert_with(|| self.advance(character, next, weight)))
        })
    }

    fn advance(&self, character: char, next: char, weight: Weight) -> f32 {
        let face = self.face(weight);
        let Some(glyph) = face.glyph_index(character) else { return 0.0 };
        let kerning = face.glyph_index(next).and_then(|next| kerning(face, glyph, next));
        let units =
            f32::from(face.glyph_hor_advance(glyph).unwrap_or(0)) + f32::from(kerning.unwrap_or(0));
        units / f32::from(face.units_per_em()) + weight.pen()
    }

    /// A glyph in white, and its top left corner seen from the start of its baseline.
    pub fn draw(&self, key: GlyphKey) -> Option<(Vec2, Bitmap)> {
        let (face, size) = (self.face(key.weight), key.pixels as f32);
        let mut outline = Outline(PathBuilder::new());
        face.outline_glyph(face.glyph_index(key.character)?, &mut outline)?;
        let scale = size / f32::from(face.units_per_em());
        let upright = Transform::from_row(scale, 0.0, key.weight.slant() * scale, -scale, 0.0, 0.0);
        let path = outline.0.finish()?.transform(upright)?;

        let width = size * (key.weight.pen() + if key.halo { HALO } else { 0.0 });
        let margin = width / 2.0 + 1.0;
        let bounds = path.bounds().outset(margin, margin)?.round_out()?;
        let corner = vec2(bounds.x() as f32, bounds.y() as f32);
        let mut pixmap = Pixmap::new(bounds.width(), bounds.height())?;
        let shift = Transform::from_translate(-corner.x, -corner.y);

        pixmap.fill_path(&path, &white(), FillRule::Winding, shift, None);
        if width > 0.0 {
            let pen = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
            pixmap.stroke_path(&path, &white(), &pen, shift, None);
        }
        Some((corner, pixmap.into()))
    }
}

fn kerning(face: &Face, left: GlyphId, right: GlyphId) -> Option<i16> {
    let table = face.tables().gpos?;
    let feature = table.features.into_iter().find(|it| it.tag == Tag::from_bytes(b"kern"))?;
    let lookups = feature.lookup_indices.into_iter().filter_map(|index| table.lookups.get(index));
    lookups.flat_map(|lookup| lookup.subtables.into_iter()).find_map(|subtable| {
        let PositioningSubtable::Pair(pairs) = subtable else { return None };
        let covered = pairs.coverage().get(left)?;
        let (first, _) = match pairs {
            PairAdjustment::Format1 { sets, .. } => sets.get(covered)?.get(right)?,
            PairAdjustment::Format2 { classes, matrix, .. } => {
                matrix.get((classes.0.get(left), classes.1.get(right)))?
            }
        };
        Some(first.x_advance)
    })
}

struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
