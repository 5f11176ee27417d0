//! From shapes, art and text to triangles.

mod art;
mod atlas;
mod bitmap;
mod cache;
mod discs;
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
pub use mesh::Mesh;
use mesh::Vertex;
#[cfg(not(target_arch = "wasm32"))]
pub use text::SystemText;
pub use text::{Align, Cluster, FONT_FILES, Line, Pen, Text, TextEngine, isolate};
pub(crate) use text::{Fonts, Shaper};
