//! The frame's list of triangles, cut to a clip rectangle as they come in.

use glam::{Vec2, Vec4};

use crate::Rect;

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub position: Vec2,
    pub uv: Vec2,
    pub color: [f32; 4],
}

impl Vertex {
    pub fn plain(position: Vec2, color: [f32; 4]) -> Vertex {
        Vertex { position, uv: Vec2::NEG_ONE, color }
    }

    fn towards(self, other: Vertex, t: f32) -> Vertex {
        Vertex {
            position: self.position.lerp(other.position, t),
            uv: self.uv.lerp(other.uv, t),
            color: Vec4::from(self.color).lerp(other.color.into(), t).into(),
        }
    }
}

/// Triangles over one texture.
#[derive(Default)]
pub struct Mesh {
    /// Each corner, in pixels from the window's top left.
    pub positions: Vec<[f32; 2]>,
    /// Where each is in the texture, from 0 to 1. Below 0 it is plain colour.
    pub uvs: Vec<[f32; 2]>,
    /// Each one's sRGB colour, multiplied by its alpha.
    pub colors: Vec<[f32; 4]>,
    /// Three corners for each triangle.
    pub indices: Vec<u32>,
}

impl Mesh {
    pub(crate) fn take(&mut self) -> Mesh {
        let corners = self.positions.len();
        let next = Mesh {
            positions: Vec::with_capacity(corners),
            uvs: Vec::with_capacity(corners),
            colors: Vec::with_capacity(corners),
            indices: Vec::with_capacity(self.indices.len()),
        };
        std::mem::replace(self, next)
    }

    /// Adds one shape, whose triangles count its own vertices from 0.
    pub(super) fn add(
        &mut self,
        clip: Rect,
        vertices: impl IntoIterator<Item = Vertex>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) {
        let first = self.positions.len();
        self.push(vertices);
        self.join(clip, first, triangles);
    }

    /// Adds all of `other`, moved by `offset`.
    pub(super) fn add_moved(&mut self, clip: Rect, other: &Mesh, offset: Vec2) {
        let first = self.positions.len();
        self.positions.extend(other.positions.iter().map(|[x, y]| [x + offset.x, y + offset.y]));
        self.uvs.extend_from_slice(&other.uvs);
        self.colors.extend_from_slice(&other.colors);
        self.join(clip, first, other.indices.as_chunks().0.iter().copied());
    }

    fn push(&mut self, vertices: impl IntoIterator<Item = Vertex>) {
        for Vertex { position, uv, color } in vertices {
            self.positions.push(position.into());
            self.uvs.push(uv.into());
            self.colors.push(color);
        }
    }

    /// Adds what `clip` leaves of the triangles among the corners from `first` on.
    fn join(&mut self, clip: Rect, first: usize, triangles: impl IntoIterator<Item = [u32; 3]>) {
        let triangles = triangles.into_iter().map(|it| it.map(|index| first as u32 + index));
        match Overlap::of(clip, &self.positions[first..]) {
            Overlap::Whole => triangles.for_each(|triangle| self.indices.extend(triangle)),
            Overlap::Part => triangles.for_each(|triangle| {
                match Overlap::of(clip, &triangle.map(|index| self.positions[index as usize])) {
                    Overlap::Whole => self.indices.extend(triangle),
                    Overlap::Part => self.add_cut(clip, triangle.map(|index| self.vertex(index))),
                    Overlap::None => {}
                }
            }),
            Overlap::None => {
                self.positions.truncate(first);
                self.uvs.truncate(first);
                self.colors.truncate(first);
            }
        }
    }

    fn vertex(&self, index: u32) -> Vertex {
        let at = index as usize;
        Vertex {
            position: self.positions[at].into(),
            uv: self.uvs[at].into(),
            color: self.colors[at],
        }
    }

    /// Sutherland and Hodgman's clipping, one edge of the rectangle at a time.
    fn add_cut(&mut self, clip: Rect, triangle: [Vertex; 3]) {
        let mut corners = triangle.to_vec();
        let edges = [
            (Vec2::X, clip.x),
            (Vec2::Y, clip.y),
            (Vec2::NEG_X, -clip.right()),
            (Vec2::NEG_Y, -clip.bottom()),
        ];
        for (inward, offset) in edges {
            let depth = |vertex: &Vertex| vertex.position.dot(inward) - offset;
            if corners.iter().all(|corner| depth(corner) >= 0.0) {
                continue;
            }
            let mut kept = Vec::new();
            for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                if depth(from) >= 0.0 {
                    kept.push(*from);
                }
                if (depth(from) >= 0.0) != (depth(to) >= 0.0) {
                    kept.push(from.towards(*to, depth(from) / (depth(from) - depth(to))));
                }
            }
            corners = kept;
        }
        let first = self.positions.len() as u32;
        self.indices
            .extend((2..corners.len() as u32).flat_map(|n| [first, first + n - 1, first + n]));
        self.push(corners);
    }
}

/// How much of the box round some points lies within a clip.
enum Overlap {
    Whole,
    Part,
    None,
}

impl Overlap {
    fn of(clip: Rect, points: &[[f32; 2]]) -> Overlap {
        let (min, max) = points.iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), &point| {
            (min.min(point.into()), max.max(point.into()))
        });
        if min.cmpge(clip.min()).all() && max.cmple(clip.max()).all() {
            Overlap::Whole
        } else if min.cmplt(clip.max()).all() && max.cmpgt(clip.min()).all() {
            Overlap::Part
        } else {
            Overlap::None
        }
    }
}
