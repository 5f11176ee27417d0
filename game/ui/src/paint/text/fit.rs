//! How wide text is, and how it is made to fit.

use unicode_segmentation::UnicodeSegmentation;

use super::{Cluster, Line, Text};
use crate::{Rect, Ui};

/// The distance between a label's lines, as a share of the text's size.
pub(super) const LABEL_LINE_HEIGHT: f32 = 1.12;
/// How far a label shrinks to stay on one line, and then on several.
pub(super) const LEAST_SCALE: [f32; 2] = [0.78, 0.66];
/// Below this size a label rather takes another line than shrinks.
const EASY_SIZE: f32 = 11.5;
/// The size below which a label of several lines does not shrink.
const LEAST_SIZE: f32 = 10.0;
/// Text is not enlarged beyond this size, which is twice that of running text.
const MOST_ENLARGED_SIZE: f32 = 32.0;
/// A label that would grow by less than this does not take another line for it.
const GROWTH_FOR_A_LINE: f32 = 1.25;
/// More graphemes than any line has room for.
const LINE_GRAPHEMES: usize = 512;

impl Ui {
    /// The width of one line.
    pub fn measure(&self, text: &str, style: Text) -> f32 {
        let advances = || self.fonts.advances(text, style.weight).map(|(_, advance)| advance);
        let shaped = || self.shaper.width(Line::new(text, style, false));
        style.size * if self.fonts.is_plain(text) { advances().sum() } else { shaped() }
    }

    /// `style` at the player's text size. It differs only in a window that is too small to enlarge
    /// everything. Labels then grow as far as their room allows, and paragraphs in a scrolling
    /// column, without being asked.
    pub fn enlarge(&self, style: Text) -> Text {
        let most = (MOST_ENLARGED_SIZE / style.size).max(1.0);
        let factor = if style.is_enlarged { 1.0 } else { self.text_growth.min(most) };
        let mut style = style.scaled(factor);
        style.is_enlarged = true;
        style
    }

    /// By how much [`Ui::enlarge`] enlarges running text, for rows that can grow with it.
    pub fn text_growth(&self) -> f32 {
        self.enlarge(Text::BODY).size / Text::BODY.size
    }

    pub(super) fn enlarge_in_column(&self, style: Text) -> Text {
        if self.scope.place.scroll.is_some() { self.enlarge(style) } else { style }
    }

    /// The lines and the largest style above `style` with which `text` fits `rect`, if there is one.
    pub(super) fn fit_enlarged<'a>(
        &self,
        text: &'a str,
        rect: Rect,
        style: Text,
    ) -> Option<(Vec<&'a str>, Text)> {
        let growth = self.enlarge(style).size / style.size;
        if growth <= 1.0 || self.scope.place.scenery {
            return None;
        }
        let mut factors = (0..6_u8).map(|step| crate::lerp(growth, 1.0, f32::from(step) / 6.0));
        factors.find_map(|factor| {
            let fitted = self.fit_lines(text, rect, style.scaled(factor));
            fitted.filter(|(lines, _)| lines.len() == 1 || factor >= GROWTH_FOR_A_LINE)
        })
    }

    /// The lines and the style with which `text` fits `rect`, if it can.
    pub(super) fn fit<'a>(
        &self,
        text: &'a str,
        rect: Rect,
        style: Text,
    ) -> Option<(Vec<&'a str>, Text)> {
        let width = self.measure(text, style);
        let scale = if width > rect.w + 0.5 { rect.w / width } else { 1.0 };
        let on_one_line = (scale >= LEAST_SCALE[0]).then(|| (vec![text], style.scaled(scale)));
        let least = LEAST_SCALE[1].max(LEAST_SIZE / style.size).min(1.0);
        let on_several = || {
            let mut factors = (0..=4_u8).map(|step| crate::lerp(1.0, least, f32::from(step) / 4.0));
            factors.find_map(|factor| self.fit_lines(text, rect, style.scaled(factor)))
        };
        match on_one_line {
            Some((_, fitted)) if fitted.size >= style.size.min(EASY_SIZE) => on_one_line,
            Some((_, fitted)) => on_several().filter(|it| it.1.size > fitted.size).or(on_one_line),
            None => on_several(),
        }
    }

    /// The lines of `text` in just this style, if they fit `rect` and break no word. Scripts that
    /// have no spaces may break anywhere.
    fn fit_lines<'a>(
        &self,
        text: &'a str,
        rect: Rect,
        style: Text,
    ) -> Option<(Vec<&'a str>, Text)> {
        let lines = self.wrap(text, rect.w, style);
        let words: usize = lines.iter().map(|line| line.split_whitespace().count()).sum();
        let is_whole = words == text.split_whitespace().count() || text.contains(has_no_spaces);
        let fits = lines.len() as f32 * style.size * LABEL_LINE_HEIGHT <= rect.h;
        (fits && is_whole).then_some((lines, style))
    }

    pub(super) fn shorten(&self, text: &str, width: f32, style: Text) -> String {
        let kept = self.fitting(text, width - self.measure("…", style), style);
        format!("{}…", text[..kept].trim_end())
    }

    pub(super) fn wrap<'a>(&self, text: &'a str, width: f32, style: Text) -> Vec<&'a str> {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            loop {
                let first = rest.graphemes(true).next().map_or(0, str::len);
                let fits = self.fitting(rest, width, style).max(first);
                if fits == rest.len() {
                    break lines.push(rest);
                }
                let space = rest[..rest.ceil_char_boundary(fits + 1)].rfind(' ');
                let (line, after) = rest.split_at(space.filter(|&at| at > 0).unwrap_or(fits));
                lines.push(line);
                rest = after.trim_start();
            }
        }
        lines
    }

    /// How many bytes of `text` fit in `width`, in whole graphemes.
    fn fitting(&self, text: &str, width: f32, style: Text) -> usize {
        if self.fonts.is_plain(text) {
            let mut used = 0.0;
            let fitting = self.fonts.advances(text, style.weight).take_while(|(_, advance)| {
                used += advance * style.size;
                used <= width
            });
            return fitting.map(|(character, _)| character.len_utf8()).sum();
        }
        self.shaper.fitting((text, style.weight), width / style.size, || {
            let graphemes = text.grapheme_indices(true).take(LINE_GRAPHEMES);
            let ends = Vec::from_iter(graphemes.map(|(at, grapheme)| at + grapheme.len()));
            let count = ends.partition_point(|&end| self.measure(&text[..end], style) <= width);
            ends[..count].last().copied().unwrap_or(0)
        })
    }

    /// Where each grapheme of a line lies, in units from its left end, and in the order of reading.
    pub(crate) fn graphemes(&self, text: &str, style: Text) -> Vec<Cluster> {
        let clusters = if self.fonts.is_plain(text) {
            let (mut at, mut x) = (0, 0.0);
            Vec::from_iter(self.fonts.advances(text, style.weight).map(|(character, advance)| {
                (at, x) = (at + character.len_utf8(), x + advance);
                Cluster { bytes: at - character.len_utf8()..at, start: x - advance, end: x }
            }))
        } else {
            self.shaper.clusters(Line::new(text, style, style.is_rtl(text)))
        };
        let graphemes = text.grapheme_indices(true).filter_map(|(at, grapheme)| {
            let holding = |byte| clusters.get(clusters.partition_point(|it| it.bytes.end <= byte));
            let bytes = at..at + grapheme.len();
            let (first, last) = (holding(at)?, holding(bytes.end - 1)?);
            Some(Cluster { bytes, start: first.start * style.size, end: last.end * style.size })
        });
        graphemes.collect()
    }
}

/// Thai, Lao, and the scripts of China and Japan.
fn has_no_spaces(character: char) -> bool {
    matches!(character, '\u{e00}'..='\u{eff}' | '\u{3000}'..='\u{9fff}')
}
