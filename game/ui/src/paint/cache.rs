//! What painting keeps from one frame to the next.

use foldhash::HashMap;
use resvg::usvg::Tree;

use super::Mesh;
use super::mesh::Bounds;
use crate::audit::DrawnText;

/// The art that has been asked for, parsed.
#[derive(Default)]
pub(crate) struct ArtCache(pub(super) HashMap<String, Option<(usize, Tree)>>);

/// Each drawing by the hash of its key.
#[derive(Default)]
pub(crate) struct Kept(pub(super) HashMap<u64, Drawing>);

pub(super) struct Drawing {
    pub mesh: Mesh,
    pub bounds: Bounds,
    pub texts: Vec<DrawnText>,
    /// Whether this frame has shown it.
    pub shown: bool,
}

impl Kept {
    /// Ends a frame, and forgets what it did not show.
    pub fn sweep(&mut self) {
        self.0.retain(|_, drawing| std::mem::take(&mut drawing.shown));
    }
}
