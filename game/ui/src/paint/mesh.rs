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
    /// The shape being added.
    shape: Vec<Vertex>,
}

impl Mesh {
    pub(crate) fn take(&mut self) -> Mesh {
        let corners = self.positions.len();
        let next = Mesh {
            positions: Vec::with_capacity(corners),
            uvs: Vec::with_capacity(corners),
            colors: Vec::with_capacity(corners),
            indices: Vec::with_capacity(self.indices.len()),
            shape: Vec::new(),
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
        let mut shape = std::mem::take(&mut self.shape);
        shape.clear();
        shape.extend(vertices);
        let (min, max) = shape.iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), vertex| {
            (min.min(vertex.position), max.max(vertex.position))
        });
        if min.cmpge(clip.min()).all() && max.cmple(clip.max()).all() {
            self.push(&shape, triangles);
        } else if min.cmplt(clip.max()).all() && max.cmpgt(clip.min()).all() {
            for triangle in triangles {
                self.add_cut(clip, triangle.map(|index| shape[index as usize]));
            }
        }
        self.shape = shape;
    }

    fn push(&mut self, vertices: &[Vertex], triangles: impl IntoIterator<Item = [u32; 3]>) {
        let first = self.positions.len() as u32;
        triangles.into_iter().for_each(|it| self.indices.extend(it.map(|index| first + index)));
        self.positions.extend(vertices.iter().map(|it| it.position.to_array()));
        self.uvs.extend(vertices.iter().map(|it| it.uv.to_array()));
        self.colors.extend(vertices.iter().map(|it| it.color));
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
        self.push(&corners, (2..corners.len() as u32).map(|n| [0, n - 1, n]));
    }
}
