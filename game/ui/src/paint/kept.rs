//! Shapes whose triangles are kept from one frame to the next.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};

use glam::Vec2;

use super::Mesh;
use crate::{Rect, Ui};

/// A clip that cuts nothing.
const EVERYWHERE: Rect = Rect::new(-1e9, -1e9, 2e9, 2e9);

/// Each drawing by its key, and whether this frame has shown it.
#[derive(Default)]
pub(crate) struct Kept(HashMap<u64, (Mesh, bool)>);

impl Kept {
    /// Ends a frame, and forgets what it did not show.
    pub fn sweep(&mut self) {
        self.0.retain(|_, (_, shown)| std::mem::take(shown));
    }
}

impl Ui {
    /// Calls `draw`, or repeats what it drew in the last frame for the same `key` at the same scale.
    ///
    /// The key must cover all that `draw` depends on. Only shapes may be drawn, since text and art
    /// can move within the texture.
    pub fn keep(&mut self, key: impl Hash, draw: impl FnOnce(&mut Ui)) {
        let scale = self.scope.transform.matrix2.to_cols_array().map(f32::to_bits);
        let key = self.kept.0.hasher().hash_one((key, scale, self.scope.opacity.to_bits()));
        let (drawing, _) = self.kept.0.remove(&key).unwrap_or_else(|| {
            let before = std::mem::take(&mut self.mesh);
            self.scope(|ui| {
                (ui.scope.transform.translation, ui.scope.clip) = (Vec2::ZERO, EVERYWHERE);
                draw(ui);
            });
            (std::mem::replace(&mut self.mesh, before), true)
        });
        self.mesh.add_moved(self.scope.clip, &drawing, self.scope.transform.translation);
        self.kept.0.insert(key, (drawing, true));
    }
}
