//! The frame's list of triangles, cut to a clip rectangle as they come in.

use glam::{Vec2, Vec4};

use crate::Rect;

/// One corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// In pixels from the window's top left.
    pub position: Vec2,
    /// Where it is in the texture, from 0 to 1. Below 0 it is plain colour.
    pub uv: Vec2,
    /// sRGB, multiplied by its alpha.
    pub color: [f32; 4],
}

impl Vertex {
    pub(crate) fn plain(position: Vec2, color: [f32; 4]) -> Vertex {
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

#[derive(Default)]
pub(crate) struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl Mesh {
    pub fn take(&mut self) -> Mesh {
        let next = Mesh {
            vertices: Vec::with_capacity(self.vertices.len()),
            indices: Vec::with_capacity(self.indices.len()),
        };
        std::mem::replace(self, next)
    }

    /// Adds one shape, whose triangles count its own vertices from 0.
    pub fn add(
        &mut self,
        clip: Rect,
        vertices: impl IntoIterator<Item = Vertex>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) {
        let first = self.vertices.len();
        self.vertices.extend(vertices);
        let (min, max) =
            self.vertices[first..].iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), v| {
                (min.min(v.position), max.max(v.position))
            });
        if min.cmpge(clip.min()).all() && max.cmple(clip.max()).all() {
            self.indices.extend(triangles.into_iter().flatten().map(|index| index + first as u32));
            return;
        }
        let shape = self.vertices.split_off(first);
        if min.cmplt(clip.max()).all() && max.cmpgt(clip.min()).all() {
            for triangle in triangles {
                self.add_cut(clip, triangle.map(|index| shape[index as usize]));
            }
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
        let first = self.vertices.len() as u32;
        self.indices
            .extend((2..corners.len() as u32).flat_map(|n| [first, first + n - 1, first + n]));
        self.vertices.extend(corners);
    }
}
