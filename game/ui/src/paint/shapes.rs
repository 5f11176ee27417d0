//! Shapes. Each has a rim one pixel wide that fades out, so no multisampling is needed.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec2, vec2};

use super::Vertex;
use crate::{Color, Rect, Ui};

const NOTHING: [f32; 4] = [0.0; 4];

impl Ui {
    /// Fills a rectangle, with hard edges so that neighbours leave no seam.
    pub fn rect(&mut self, rect: Rect, color: Color) {
        let color = self.ink(color);
        let corners = rect.corners().map(|corner| Vertex::plain(self.place(corner), color));
        self.mesh.add(self.scope.clip, corners, [[0, 1, 2], [0, 2, 3]]);
    }

    /// Fills a rectangle with rounded corners.
    pub fn round_rect(&mut self, rect: Rect, radius: f32, color: Color) {
        self.gradient(rect, radius, color, color);
    }

    /// Fills a rounded rectangle that shades from its top to its bottom.
    pub fn gradient(&mut self, rect: Rect, radius: f32, top: Color, bottom: Color) {
        if !rect.is_empty() {
            let outline = self.rounded(rect, radius);
            self.fan(rect.center(), &outline, |at| top.mix(bottom, (at.y - rect.y) / rect.h));
        }
    }

    /// Draws the border of a rounded rectangle, just inside it.
    pub fn border(&mut self, rect: Rect, radius: f32, width: f32, color: Color) {
        let outline = self.rounded(rect.inset(width / 2.0), radius - width / 2.0);
        self.stroke(&outline, true, width, color);
    }

    /// Fills a circle.
    pub fn circle(&mut self, center: Vec2, radius: f32, color: Color) {
        self.ellipse(center, Vec2::splat(radius), color);
    }

    /// Fills an ellipse.
    pub fn ellipse(&mut self, center: Vec2, radii: Vec2, color: Color) {
        let round = self.bend(radii.max_element(), 0.0, TAU).skip(1);
        let outline: Vec<Vec2> = round.map(|way| center + way * radii).collect();
        self.fan(center, &outline, |_| color);
    }

    /// Draws a circle's outline.
    pub fn ring(&mut self, center: Vec2, radius: f32, width: f32, color: Color) {
        let outline: Vec<Vec2> =
            self.bend(radius, 0.0, TAU).skip(1).map(|way| center + way * radius).collect();
        self.stroke(&outline, true, width, color);
    }

    /// Draws part of a circle's outline, clockwise from the angle `from` to `to`.
    pub fn arc(&mut self, center: Vec2, radius: f32, from: f32, to: f32, width: f32, color: Color) {
        let points: Vec<Vec2> =
            self.bend(radius, from, to).map(|way| center + way * radius).collect();
        self.polyline(&points, width, color);
    }

    /// A soft light that fades from `color` in the middle to nothing at `radius`.
    pub fn glow(&mut self, center: Vec2, radius: f32, color: Color) {
        const SPOKES: u32 = 28;
        const RINGS: [(f32, f32); 5] =
            [(0.0, 1.0), (0.25, 0.78), (0.5, 0.36), (0.75, 0.09), (1.0, 0.0)];
        let vertices: Vec<Vertex> = (0..SPOKES)
            .flat_map(|spoke| {
                let way = Vec2::from_angle(spoke as f32 * TAU / SPOKES as f32) * radius;
                RINGS.map(|(reach, strength)| {
                    Vertex::plain(self.place(center + way * reach), self.ink(color.alpha(strength)))
                })
            })
            .collect();
        self.mesh.add(self.scope.clip, vertices, bands(SPOKES, RINGS.len() as u32, true));
    }

    /// Fills a polygon that is convex, or at least seen whole from its middle, as a star is.
    pub fn polygon(&mut self, points: &[Vec2], color: Color) {
        self.fan(points.iter().sum::<Vec2>() / points.len() as f32, points, |_| color);
    }

    /// Draws the outline of any polygon.
    pub fn outline(&mut self, points: &[Vec2], width: f32, color: Color) {
        self.stroke(points, true, width, color);
    }

    /// Draws a straight line with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        let (angle, radius) = ((to - from).to_angle(), width / 2.0);
        let cap = |end: Vec2, start: f32| {
            self.bend(radius, start, start + PI).map(move |way| end + way * radius)
        };
        let outline: Vec<Vec2> =
            cap(to, angle - FRAC_PI_2).chain(cap(from, angle + FRAC_PI_2)).collect();
        self.fan((from + to) / 2.0, &outline, |_| color);
    }

    /// Draws a line through the points, with square ends.
    pub fn polyline(&mut self, points: &[Vec2], width: f32, color: Color) {
        self.stroke(points, false, width, color);
    }

    pub(crate) fn place(&self, point: Vec2) -> Vec2 {
        self.scope.transform.transform_point2(point)
    }

    pub(crate) fn ink(&self, color: Color) -> [f32; 4] {
        color.alpha(self.scope.opacity).premultiplied()
    }

    /// Directions from `from` to `to`, close enough together to look round at this radius.
    fn bend(&self, radius: f32, from: f32, to: f32) -> impl Iterator<Item = Vec2> + use<> {
        let in_a_turn = ((radius / self.pixel()).sqrt() * 5.0).clamp(8.0, 96.0);
        let steps = (in_a_turn * (to - from).abs().min(TAU) / TAU).ceil().max(1.0);
        let turn = Vec2::from_angle((to - from) / steps);
        std::iter::successors(Some(Vec2::from_angle(from)), move |way| Some(turn.rotate(*way)))
            .take(steps as usize + 1)
    }

    fn rounded(&self, rect: Rect, radius: f32) -> Vec<Vec2> {
        let radius = radius.min(rect.size().min_element() / 2.0).max(0.0);
        let corners = rect.inset(radius).corners().into_iter().zip([2.0, 3.0, 0.0, 1.0]);
        corners
            .flat_map(|(center, quarter)| {
                let bend = self.bend(radius, quarter * FRAC_PI_2, (quarter + 1.0) * FRAC_PI_2);
                bend.map(move |way| center + way * radius)
            })
            .collect()
    }

    /// The points that differ on screen, each with its place in pixels.
    fn distinct(&self, points: &[Vec2], closed: bool) -> Vec<(Vec2, Vec2)> {
        let same = |a: &(Vec2, Vec2), b: &(Vec2, Vec2)| a.1.distance_squared(b.1) < 1e-3;
        let mut placed: Vec<_> = points.iter().map(|&point| (point, self.place(point))).collect();
        placed.dedup_by(|a, b| same(a, b));
        if closed && placed.len() > 1 && same(&placed[0], &placed[placed.len() - 1]) {
            placed.pop();
        }
        placed
    }

    fn fan(&mut self, hub: Vec2, outline: &[Vec2], color: impl Fn(Vec2) -> Color) {
        let points = self.distinct(outline, true);
        if points.len() < 3 {
            return;
        }
        let count = points.len() as u32;
        let next = points.iter().cycle().skip(1);
        let area: f32 = points.iter().zip(next).map(|(a, b)| (a.0 - hub).perp_dot(b.0 - hub)).sum();
        let mut vertices = Vec::with_capacity(points.len() * 2 + 1);
        for (index, &(point, pixel)) in points.iter().enumerate() {
            let rim = mitre(&points, index, true) * 0.5 * area.signum();
            vertices.push(Vertex::plain(pixel - rim, self.ink(color(point))));
            vertices.push(Vertex::plain(pixel + rim, NOTHING));
        }
        vertices.push(Vertex::plain(self.place(hub), self.ink(color(hub))));
        let spokes = (0..count).map(|n| [2 * count, 2 * n, 2 * ((n + 1) % count)]);
        self.mesh.add(self.scope.clip, vertices, spokes.chain(bands(count, 2, true)));
    }

    fn stroke(&mut self, points: &[Vec2], closed: bool, width: f32, color: Color) {
        let points = self.distinct(points, closed);
        if points.len() < 2 {
            return;
        }
        let width = width / self.pixel();
        // A line thinner than a pixel is drawn fainter instead.
        let (core, color) = ((width.max(1.0) - 1.0) / 2.0, self.ink(color.alpha(width)));
        let across = [(-core - 1.0, NOTHING), (-core, color), (core, color), (core + 1.0, NOTHING)];
        let vertices = (0..points.len()).flat_map(|index| {
            let side = mitre(&points, index, closed);
            across.map(|(offset, color)| Vertex::plain(points[index].1 + side * offset, color))
        });
        self.mesh.add(self.scope.clip, vertices, bands(points.len() as u32, 4, closed));
    }
}

/// The step from a corner that moves both its edges one pixel to their left; limited at sharp corners.
fn mitre(points: &[(Vec2, Vec2)], index: usize, closed: bool) -> Vec2 {
    let count = points.len();
    let normal = |edge: usize| {
        let along = (points[(edge + 1) % count].1 - points[edge].1).normalize_or_zero();
        vec2(along.y, -along.x)
    };
    let (before, after) = match closed {
        true => ((index + count - 1) % count, index),
        false => (index.saturating_sub(1), index.min(count - 2)),
    };
    let middle = (normal(before) + normal(after)) / 2.0;
    middle / middle.length_squared().max(0.25)
}

/// The triangles that join `count` ribs of `across` vertices each.
fn bands(count: u32, across: u32, closed: bool) -> impl Iterator<Item = [u32; 3]> {
    (0..count - u32::from(!closed)).flat_map(move |rib| {
        let (here, next) = (rib * across, (rib + 1) % count * across);
        (1..across).flat_map(move |n| {
            [[here + n - 1, here + n, next + n], [here + n - 1, next + n, next + n - 1]]
        })
    })
}
