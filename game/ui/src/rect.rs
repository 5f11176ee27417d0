//! Rectangles, and laying out by cutting them.

use glam::{Vec2, vec2};

/// A rectangle, from its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// Its left edge.
    pub x: f32,
    /// Its top edge.
    pub y: f32,
    /// Its width.
    pub w: f32,
    /// Its height.
    pub h: f32,
}

impl Rect {
    /// From its top left corner and its size.
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Rect {
        Rect { x, y, w: w.max(0.0), h: h.max(0.0) }
    }

    /// From its centre and its size.
    pub fn around(center: Vec2, size: Vec2) -> Rect {
        Rect::new(center.x - size.x / 2.0, center.y - size.y / 2.0, size.x, size.y)
    }

    /// From two opposite corners.
    pub fn between(a: Vec2, b: Vec2) -> Rect {
        Rect::around((a + b) / 2.0, (a - b).abs())
    }

    /// Its four numbers in a form that can be hashed, as a key of [`Ui::keep`](crate::Ui::keep) is.
    pub fn bits(self) -> [u32; 4] {
        [self.x, self.y, self.w, self.h].map(f32::to_bits)
    }

    /// Its top left corner.
    pub fn min(self) -> Vec2 {
        vec2(self.x, self.y)
    }

    /// Its bottom right corner.
    pub fn max(self) -> Vec2 {
        vec2(self.right(), self.bottom())
    }

    /// Its right edge.
    pub fn right(self) -> f32 {
        self.x + self.w
    }

    /// Its bottom edge.
    pub fn bottom(self) -> f32 {
        self.y + self.h
    }

    /// Its width and height.
    pub fn size(self) -> Vec2 {
        vec2(self.w, self.h)
    }

    /// Its middle.
    pub fn center(self) -> Vec2 {
        self.at(0.5, 0.5)
    }

    /// The point at these fractions of its width and height.
    pub fn at(self, across: f32, down: f32) -> Vec2 {
        vec2(self.x + self.w * across, self.y + self.h * down)
    }

    /// Whether it is taller than wide.
    pub fn is_upright(self) -> bool {
        self.h > self.w
    }

    /// Whether the point is in it.
    pub fn contains(self, point: Vec2) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// What it shares with `other`, which may be empty.
    pub fn intersect(self, other: Rect) -> Rect {
        let (min, max) = (self.min().max(other.min()), self.max().min(other.max()));
        Rect::new(min.x, min.y, max.x - min.x, max.y - min.y)
    }

    /// Whether it has no area.
    pub fn is_empty(self) -> bool {
        self.w <= 0.0 || self.h <= 0.0
    }

    /// Smaller by `margin` on every side, or larger if that is negative.
    pub fn inset(self, margin: f32) -> Rect {
        self.pad(margin, margin)
    }

    /// Smaller by `x` on the left and right, and by `y` at the top and bottom.
    pub fn pad(self, x: f32, y: f32) -> Rect {
        self.centered(self.w - 2.0 * x, self.h - 2.0 * y)
    }

    /// Moved by `offset`.
    pub fn shift(self, offset: Vec2) -> Rect {
        Rect { x: self.x + offset.x, y: self.y + offset.y, ..self }
    }

    /// A rectangle of this size with the same centre.
    pub fn centered(self, w: f32, h: f32) -> Rect {
        Rect::around(self.center(), vec2(w, h).max(Vec2::ZERO))
    }

    /// Its middle part, no larger than this.
    pub fn at_most(self, w: f32, h: f32) -> Rect {
        self.centered(self.w.min(w), self.h.min(h))
    }

    /// The largest rectangle in its middle that has the proportions of `size`.
    pub fn fit(self, size: Vec2) -> Rect {
        Rect::around(self.center(), size * (self.size() / size).min_element())
    }

    /// Takes a strip off its top.
    pub fn cut_top(&mut self, h: f32) -> Rect {
        let strip = Rect { h: h.min(self.h), ..*self };
        *self = Rect::new(self.x, strip.bottom(), self.w, self.h - strip.h);
        strip
    }

    /// Takes a strip off its bottom.
    pub fn cut_bottom(&mut self, h: f32) -> Rect {
        let h = h.min(self.h);
        self.h -= h;
        Rect::new(self.x, self.bottom(), self.w, h)
    }

    /// Takes a strip off its left.
    pub fn cut_left(&mut self, w: f32) -> Rect {
        let strip = Rect { w: w.min(self.w), ..*self };
        *self = Rect::new(strip.right(), self.y, self.w - strip.w, self.h);
        strip
    }

    /// Takes a strip off its right.
    pub fn cut_right(&mut self, w: f32) -> Rect {
        let w = w.min(self.w);
        self.w -= w;
        Rect::new(self.right(), self.y, w, self.h)
    }

    /// Takes a strip off its top, and the theme's gap after it.
    pub fn row(&mut self, h: f32) -> Rect {
        let row = self.cut_top(h);
        self.cut_top(crate::theme::GAP);
        row
    }

    /// Equal cells with `gap` between them, row by row.
    pub fn grid(self, columns: usize, rows: usize, gap: f32) -> impl Iterator<Item = Rect> {
        let step = (self.size() + gap) / vec2(columns as f32, rows as f32);
        (0..columns * rows).map(move |cell| {
            let corner = self.min() + step * vec2((cell % columns) as f32, (cell / columns) as f32);
            Rect::new(corner.x, corner.y, step.x - gap, step.y - gap)
        })
    }

    /// Equal columns with `gap` between them.
    pub fn columns<const N: usize>(self, gap: f32) -> [Rect; N] {
        let mut cells = self.grid(N, 1, gap);
        [(); N].map(|()| cells.next().unwrap_or_default())
    }

    /// Equal rows with `gap` between them.
    pub fn rows<const N: usize>(self, gap: f32) -> [Rect; N] {
        let mut cells = self.grid(1, N, gap);
        [(); N].map(|()| cells.next().unwrap_or_default())
    }

    pub(crate) fn corners(self) -> [Vec2; 4] {
        [self.min(), self.at(1.0, 0.0), self.max(), self.at(0.0, 1.0)]
    }
}
