//! Panning and zooming over a world that is larger than its frame.

use glam::Vec2;

use crate::{Rect, Ui};

/// Which part of a world is shown. The default shows all of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the world in the middle of the frame. It is kept where the world fills the frame.
    pub center: Vec2,
    /// 1 fits the whole world in the frame; more is closer.
    pub zoom: f32,
    /// The closest that the player can get.
    pub max_zoom: f32,
}

impl Default for Camera {
    fn default() -> Camera {
        Camera { center: Vec2::ZERO, zoom: 1.0, max_zoom: 6.0 }
    }
}

impl Camera {
    /// Follows dragging, the wheel and pinching in `area`, then draws there a world of `size`.
    pub fn show<T>(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        size: Vec2,
        draw: impl FnOnce(&mut Ui) -> T,
    ) -> T {
        ui.scope(|ui| {
            ui.clip(area);
            let pointer = ui.pointer();
            let pivot = pointer.position.map_or(Vec2::ZERO, |at| at - area.center());
            let under_pivot = self.center + (pivot - pointer.drag) / self.scale(area, size);
            self.zoom = (self.zoom * pointer.zoom).min(self.max_zoom).max(1.0);
            let scale = self.scale(area, size);
            let margin = (area.size() / scale).min(size) / 2.0;
            self.center = (under_pivot - pivot / scale).max(margin).min(size - margin);

            ui.translate(area.center());
            ui.scale(scale);
            ui.translate(-self.center);
            draw(ui)
        })
    }

    /// How many of the frame's units one of the world's takes.
    pub fn scale(&self, area: Rect, size: Vec2) -> f32 {
        ((area.size() / size).min_element() * self.zoom).max(1e-4)
    }

    /// The part of the world that is shown, as for a mini-map.
    pub fn visible(&self, area: Rect, size: Vec2) -> Rect {
        Rect::around(self.center, area.size() / self.scale(area, size))
    }

    /// Where a point of the world is in the frame.
    pub fn project(&self, area: Rect, size: Vec2, point: Vec2) -> Vec2 {
        area.center() + (point - self.center) * self.scale(area, size)
    }
}
