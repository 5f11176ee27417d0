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
    /// Drops the triangles, and keeps their memory.
    pub(crate) fn clear(&mut self) {
        self.drop_corners(0);
        self.indices.clear();
    }

    /// How many corners and indices it has.
    pub(super) fn end(&self) -> [usize; 2] {
        [self.positions.len(), self.indices.len()]
    }

    /// Takes out all that was added since it had this [`Mesh::end`].
    pub(super) fn split_off(&mut self, [corners, indices]: [usize; 2]) -> Mesh {
        Mesh {
            positions: self.positions.drain(corners..).collect(),
            uvs: self.uvs.drain(corners..).collect(),
            colors: self.colors.drain(corners..).collect(),
            indices: self.indices.drain(indices..).map(|index| index - corners as u32).collect(),
        }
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
        let triangles = triangles.into_iter().map(|it| it.map(|index| first as u32 + index));
        match Bounds::of(&self.positions[first..]).overlap(clip) {
            Overlap::Whole => triangles.for_each(|it| self.indices.extend_from_slice(&it)),
            Overlap::Part => self.join_within(clip, first, triangles),
            Overlap::None => self.drop_corners(first),
        }
    }

    /// Adds all of `other`, which has these `bounds`, moved by `offset`.
    pub(super) fn add_moved(&mut self, clip: Rect, other: &Mesh, bounds: Bounds, offset: Vec2) {
        let overlap = Bounds { min: bounds.min + offset, max: bounds.max + offset }.overlap(clip);
        if overlap == Overlap::None {
            return;
        }
        let first = self.positions.len();
        self.positions.extend(other.positions.iter().map(|[x, y]| [x + offset.x, y + offset.y]));
        self.uvs.extend_from_slice(&other.uvs);
        self.colors.extend_from_slice(&other.colors);
        let moved = |index: &u32| first as u32 + index;
        if overlap == Overlap::Whole {
            self.indices.extend(other.indices.iter().map(moved));
        } else {
            let triangles = other.indices.as_chunks::<3>().0.iter();
            self.join_within(clip, first, triangles.map(|it| it.each_ref().map(moved)));
        }
    }

    fn push(&mut self, vertices: impl IntoIterator<Item = Vertex>) {
        vertices.into_iter().for_each(|Vertex { position, uv, color }| {
            self.positions.push(position.into());
            self.uvs.push(uv.into());
            self.colors.push(color);
        });
    }

    fn drop_corners(&mut self, first: usize) {
        self.positions.truncate(first);
        self.uvs.truncate(first);
        self.colors.truncate(first);
    }

    /// Adds what `clip` leaves of some triangles among the corners from `first` on.
    fn join_within(&mut self, clip: Rect, first: usize, triangles: impl Iterator<Item = [u32; 3]>) {
        // For each corner, a bit for each edge that it lies beyond.
        let (min, max) = (clip.min(), clip.max());
        let beyond =
            |&at: &[f32; 2]| min.cmpgt(at.into()).bitmask() << 2 | max.cmplt(at.into()).bitmask();
        let beyond = Vec::from_iter(self.positions[first..].iter().map(beyond));
        triangles.for_each(|triangle| {
            let [a, b, c] = triangle.map(|index| beyond[index as usize - first]);
            if a | b | c == 0 {
                self.indices.extend_from_slice(&triangle);
            } else if a & b & c == 0 {
                self.add_cut(clip, triangle.map(|index| self.vertex(index)));
            }
        });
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

/// The box round some points.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    min: Vec2,
    max: Vec2,
}

/// How much of a box lies within a clip.
#[derive(PartialEq, Eq)]
enum Overlap {
    Whole,
    Part,
    None,
}

impl Bounds {
    pub fn of(points: &[[f32; 2]]) -> Bounds {
        points.iter().fold(Bounds { min: Vec2::MAX, max: Vec2::MIN }, |Bounds { min, max }, &at| {
            Bounds { min: min.min(at.into()), max: max.max(at.into()) }
        })
    }

    fn overlap(self, clip: Rect) -> Overlap {
        if self.min.cmpge(clip.min()).all() && self.max.cmple(clip.max()).all() {
            Overlap::Whole
        } else if self.min.cmplt(clip.max()).all() && self.max.cmpgt(clip.min()).all() {
            Overlap::Part
        } else {
            Overlap::None
        }
    }
}
