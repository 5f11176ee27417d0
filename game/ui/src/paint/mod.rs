//! From shapes, art and text to triangles.

mod art;
mod atlas;
mod discs;
mod font;
mod kept;
mod mesh;
mod shapes;
mod text;

pub(crate) use art::ArtCache;
pub use art::Sprite;
pub(crate) use atlas::Atlas;
pub use atlas::{ATLAS_SIZE, Bitmap, Patch};
pub(crate) use font::Fonts;
pub(crate) use kept::Kept;
pub use mesh::Mesh;
use mesh::Vertex;
pub use text::{Align, Text};
