//! Puts a picture of the atlas on the screen.

use glam::Vec2;

use super::Vertex;
use super::atlas::Slot;
use crate::{Color, Ui};

impl Ui {
    /// Draws a picture, given a map from its own pixels to the screen's.
    pub(crate) fn stamp(&mut self, slot: Slot, color: Color, place: impl Fn(Vec2) -> Vec2) {
        let color = self.ink(color);
        let corners = slot.bounds.corners().into_iter().zip(slot.uv.corners());
        let vertices = corners.map(|(corner, uv)| Vertex { position: place(corner), uv, color });
        self.mesh.add(self.scope.clip, vertices, [[0, 1, 2], [0, 2, 3]]);
    }
}
