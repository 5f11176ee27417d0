//! From shapes, art and text to triangles.

mod art;
mod atlas;
mod bitmap;
mod cache;
mod discs;
mod font;
mod kept;
mod mesh;
mod shapes;
mod stamp;
mod text;

pub use art::Sprite;
pub(crate) use atlas::Atlas;
pub use atlas::{ATLAS_SIZE, Patch};
pub use bitmap::Bitmap;
pub(crate) use cache::{ArtCache, Kept};
pub(crate) use font::Fonts;
pub use mesh::Mesh;
use mesh::Vertex;
pub use text::{Align, Text};
