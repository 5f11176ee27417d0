//! Shapes. Most have a rim one pixel wide that fades out, so no multisampling is needed.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec2, vec2};

use super::Vertex;
use crate::{Color, Rect, Ui};

const NOTHING: [f32; 4] = [0.0; 4];

/// A point of an outline.
struct Corner {
    point: Vec2,
    pixel: Vec2,
    /// The step that moves both its edges one pixel to their left.
    mitre: Vec2,
}

impl Ui {
    /// Fills a rectangle, with hard edges so that neighbours leave no seam.
    pub fn rect(&mut self, rect: Rect, color: Color) {
        let color = self.ink(color);
        let corners = rect.corners().map(|corner| Vertex::plain(self.place(corner), color));
        self.mesh.add(self.scope.clip, corners, [[0, 1, 2], [0, 2, 3]]);
    }

    /// Fills a rectangle with rounded corners.
    pub fn round_rect(&mut self, rect: Rect, radius: f32, color: Color) {
        let half = rect.size().min_element() / 2.0;
        let ends = [rect.min() + half, rect.max() - half];
        if radius < half || self.capsule(ends, half, color).is_none() {
            self.gradient(rect, radius, color, color);
        }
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
        if self.capsule([center; 2], radius, color).is_none() {
            self.ellipse(center, Vec2::splat(radius), color);
        }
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

    /// Fills a polygon that is convex, or at least seen whole from its middle, as a star is.
    pub fn polygon(&mut self, points: &[Vec2], color: Color) {
        self.fan(points.iter().sum::<Vec2>() / points.len() as f32, points, |_| color);
    }

    /// The same with hard edges, in a third of the triangles: for edges that are covered or faint.
    pub fn hard_polygon(&mut self, points: &[Vec2], color: Color) {
        let (count, color, transform) =
            (points.len() as u32, self.ink(color), self.scope.transform);
        let hub = points.iter().sum::<Vec2>() / count as f32;
        let vertices = points.iter().chain([&hub]);
        let vertices = vertices.map(|&at| Vertex::plain(transform.transform_point2(at), color));
        self.mesh.add(self.scope.clip, vertices, (0..count).map(|n| [count, n, next(n, count)]));
    }

    /// Draws the outline of any polygon.
    pub fn outline(&mut self, points: &[Vec2], width: f32, color: Color) {
        self.stroke(points, true, width, color);
    }

    /// Draws a straight line with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        if self.capsule([from, to], width / 2.0, color).is_some() {
            return;
        }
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

    /// The points that differ on screen; none, unless there are at least two.
    fn corners(&self, points: &[Vec2], closed: bool) -> Vec<Corner> {
        let same = |a: &Corner, b: &Corner| a.pixel.distance_squared(b.pixel) < 1e-3;
        let place = |&point| Corner { point, pixel: self.place(point), mitre: Vec2::ZERO };
        let mut corners = Vec::from_iter(points.iter().map(place));
        corners.dedup_by(|a, b| same(a, b));
        if closed && matches!(&corners[..], [first, .., last] if same(first, last)) {
            corners.pop();
        }
        let [first, .., last] = &corners[..] else { return Vec::new() };
        let closing = closed.then(|| left_of(last, first));
        let mut before = closing;
        for index in 0..corners.len() {
            let after = corners.get(index + 1).map(|to| left_of(&corners[index], to)).or(closing);
            let sides = [before.or(after), after.or(before)].map(Option::unwrap_or_default);
            let middle = (sides[0] + sides[1]) / 2.0;
            // Limited, or a sharp corner would grow a long spike.
            corners[index].mitre = middle / middle.length_squared().max(0.25);
            before = after;
        }
        corners
    }

    fn fan(&mut self, hub: Vec2, outline: &[Vec2], color: impl Fn(Vec2) -> Color) {
        let corners = self.corners(outline, true);
        if corners.len() < 3 {
            return;
        }
        let count = corners.len() as u32;
        let sweep = |(a, b): (&Corner, &Corner)| (a.point - hub).perp_dot(b.point - hub);
        let area: f32 = corners.iter().zip(corners.iter().cycle().skip(1)).map(sweep).sum();
        let (outwards, opacity) = (0.5 * area.signum(), self.scope.opacity);
        let ink = |point| color(point).alpha(opacity).premultiplied();
        let rim = corners.iter().flat_map(|&Corner { point, pixel, mitre }| {
            [
                Vertex::plain(pixel - mitre * outwards, ink(point)),
                Vertex::plain(pixel + mitre * outwards, NOTHING),
            ]
        });
        let vertices = rim.chain([Vertex::plain(self.place(hub), ink(hub))]);
        let spokes = (0..count).map(|n| [2 * count, 2 * n, 2 * next(n, count)]);
        self.mesh.add(self.scope.clip, vertices, spokes.chain(bands(count, 2, true)));
    }

    fn stroke(&mut self, points: &[Vec2], closed: bool, width: f32, color: Color) {
        let corners = self.corners(points, closed);
        if corners.is_empty() {
            return;
        }
        let width = width / self.pixel();
        // A line thinner than a pixel is drawn fainter instead.
        let (core, color) = ((width.max(1.0) - 1.0) / 2.0, self.ink(color.alpha(width)));
        let across: &[_] = if core > 0.01 {
            &[(-core - 1.0, NOTHING), (-core, color), (core, color), (core + 1.0, NOTHING)]
        } else {
            &[(-1.0, NOTHING), (0.0, color), (1.0, NOTHING)]
        };
        let vertices = corners.iter().flat_map(|&Corner { pixel, mitre, .. }| {
            across.iter().map(move |&(offset, color)| Vertex::plain(pixel + mitre * offset, color))
        });
        let triangles = bands(corners.len() as u32, across.len() as u32, closed);
        self.mesh.add(self.scope.clip, vertices, triangles);
    }
}

/// One pixel to the left of an edge.
fn left_of(from: &Corner, to: &Corner) -> Vec2 {
    let along = (to.pixel - from.pixel).normalize_or_zero();
    vec2(along.y, -along.x)
}

/// The one after `index`, in a ring of `count`.
fn next(index: u32, count: u32) -> u32 {
    if index + 1 == count { 0 } else { index + 1 }
}

/// The triangles that join `count` ribs of `across` vertices each.
fn bands(count: u32, across: u32, closed: bool) -> impl Iterator<Item = [u32; 3]> {
    (0..count - u32::from(!closed)).flat_map(move |rib| {
        let (here, next) = (rib * across, next(rib, count) * across);
        (1..across).flat_map(move |n| {
            [[here + n - 1, here + n, next + n], [here + n - 1, next + n, next + n - 1]]
        })
    })
}
