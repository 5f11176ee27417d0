//! Drawings whose triangles are kept from one frame to the next.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;
use glam::Vec2;

use super::cache::Drawing;
use super::mesh::Bounds;
use crate::audit::{DrawnText, Place};
use crate::scope::Scope;
use crate::{Rect, Ui};

/// A clip that cuts nothing.
const EVERYWHERE: Rect = Rect::new(-1e9, -1e9, 2e9, 2e9);

impl Ui {
    /// Calls `draw`, or repeats what it drew in the last frame for the same `key` at the same scale.
    ///
    /// The key must cover all that `draw` depends on, but for [`Ui::prefs`]. It may draw shapes, art
    /// and text, and no widgets. Small text is crisp only while the origin lies on a whole pixel.
    pub fn keep(&mut self, key: impl Hash, draw: impl FnOnce(&mut Ui)) {
        let Scope { transform, clip, opacity, inert, .. } = self.scope;
        let scale = transform.matrix2.to_cols_array().map(f32::to_bits);
        let look = (scale, [opacity, self.text_growth].map(f32::to_bits), inert, self.prefs);
        let key = FixedState::default().hash_one((key, look));
        let drawing = match self.kept.0.get_mut(&key) {
            Some(drawing) => drawing,
            None => {
                let drawing = self.draw_apart(draw);
                self.kept.0.entry(key).or_insert(drawing)
            }
        };
        drawing.shown = true;
        self.mesh.add_moved(clip, &drawing.mesh, drawing.bounds, transform.translation);
        let place = self.scope.place;
        self.texts.extend(drawing.texts.iter().map(|text| DrawnText {
            rect: text.rect.shift(transform.translation),
            clip,
            place: Place { scenery: place.scenery || text.place.scenery, ..place },
            layer: self.focus.layer,
            ..text.clone()
        }));
    }

    /// Draws at the origin, and takes the result out of the frame again.
    fn draw_apart(&mut self, draw: impl FnOnce(&mut Ui)) -> Drawing {
        let (mesh_end, texts_end) = (self.mesh.end(), self.texts.len());
        self.scope(|ui| {
            (ui.scope.transform.translation, ui.scope.clip) = (Vec2::ZERO, EVERYWHERE);
            draw(ui);
        });
        let (mesh, texts) =
            (self.mesh.split_off(mesh_end), self.texts.drain(texts_end..).collect());
        Drawing { bounds: Bounds::of(&mesh.positions), mesh, texts, shown: true }
    }
}
