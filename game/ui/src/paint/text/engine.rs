//! What shapes and draws the lines that are not plain: parley on the desktop, and on a page the
//! browser. A shaper and the world's fonts would be more than the page's whole download.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use foldhash::quality::RandomState;
use glam::Vec2;

use super::Text;
use super::font::Weight;
use crate::Bitmap;

/// The most widths, and the most line breaks, that are remembered.
const MOST_KNOWN: usize = 20_000;

/// Shapes a line in any script. It takes [`FONT_FILES`](crate::FONT_FILES) first, and then the
/// system's fonts. Lengths are shares of the text's size.
pub trait TextEngine: Send {
    /// How wide a line is.
    fn width(&mut self, line: Line) -> f32;
    /// A picture of it.
    fn draw(&mut self, line: Line, pen: Pen) -> Option<Bitmap>;
    /// Its parts, in the order of their bytes. A host that edits text itself needs to give none.
    fn clusters(&mut self, line: Line) -> Vec<Cluster>;
}

/// A line to shape.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Line<'a> {
    /// What it says.
    pub text: &'a str,
    /// Whether it is bold.
    pub is_bold: bool,
    /// Whether its paragraph runs from right to left.
    pub is_rtl: bool,
}

/// How to draw a line. Lengths are in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Pen {
    /// The picture's width and height.
    pub sheet: [u32; 2],
    /// The left end of the baseline in it.
    pub origin: Vec2,
    /// The text's size.
    pub size: f32,
    /// How far a point leans to the right for each pixel above the baseline.
    pub slant: f32,
    /// The width of a stroke along each glyph's outline, if above 0.
    pub stroke: f32,
    /// The sRGB colour of every glyph that has none of its own.
    pub color: [u8; 3],
}

/// A part of a line that the caret cannot enter.
#[derive(Clone, Debug, PartialEq)]
pub struct Cluster {
    /// Its place in the text.
    pub bytes: Range<usize>,
    /// Where it begins, from the line's left end. Right-to-left text begins at its right.
    pub start: f32,
    /// Where it ends.
    pub end: f32,
}

impl<'a> Line<'a> {
    pub(super) fn new(text: &'a str, style: Text, is_rtl: bool) -> Line<'a> {
        Line { text, is_bold: style.weight != Weight::Regular, is_rtl }
    }
}

/// An engine, with what it has worked out. Every frame asks the same again.
pub(crate) struct Shaper {
    engine: Mutex<Box<dyn TextEngine>>,
    hasher: RandomState,
    widths: Mutex<HashMap<u64, f32>>,
    breaks: Mutex<HashMap<u64, usize>>,
}

impl Shaper {
    pub fn new(engine: Box<dyn TextEngine>) -> Shaper {
        let (hasher, widths, breaks) = Default::default();
        Shaper { engine: Mutex::new(engine), hasher, widths, breaks }
    }

    /// A name for `value` that is too unlikely to be another's.
    pub fn key(&self, value: impl Hash) -> u64 {
        self.hasher.hash_one(value)
    }

    pub fn width(&self, line: Line) -> f32 {
        remember(&self.widths, self.key(line), || lock(&self.engine).width(line))
    }

    /// How many bytes of a text fit in `width`. `find` works that out the first time.
    pub fn fitting(&self, text: (&str, Weight), width: f32, find: impl FnOnce() -> usize) -> usize {
        text.0.floor_char_boundary(remember(&self.breaks, self.key((text, width.to_bits())), find))
    }

    pub fn draw(&self, line: Line, pen: Pen) -> Option<Bitmap> {
        lock(&self.engine).draw(line, pen)
    }

    pub fn clusters(&self, line: Line) -> Vec<Cluster> {
        lock(&self.engine).clusters(line)
    }
}

fn remember<T: Copy>(known: &Mutex<HashMap<u64, T>>, key: u64, find: impl FnOnce() -> T) -> T {
    let mut known = lock(known);
    if known.len() > MOST_KNOWN {
        known.clear();
    }
    *known.entry(key).or_insert_with(find)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
