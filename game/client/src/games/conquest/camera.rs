//! Panning, zooming and the mini-map.

use peercade_ui::{Button, Camera, Color, Device, Key, Rect, Ui, Vec2, theme};

use super::board::{DEEP_SEA, color_of};
use super::geometry::MapGeometry;
use super::scene::Scene;

/// A map opens zoomed in if its territories would be narrower than this on the screen: to read, and to tap.
const LEGIBLE: f32 = 30.0;
const TAPPABLE: f32 = 36.0;
/// The widest that a territory can be made.
const CLOSEST: f32 = 170.0;
const ZOOM_STEP: f32 = 1.5;
/// After the player has moved the map, it does not follow the action for this long.
const HANDS_OFF_SECONDS: f32 = 4.0;

#[derive(Default)]
pub struct MapCamera {
    pub view: Camera,
    goal: Option<Vec2>,
    steered_at: Option<f32>,
}

impl MapCamera {
    /// Close enough to read, over `home`.
    pub fn new(ui: &Ui, geometry: &MapGeometry, area: Rect, home: Vec2) -> MapCamera {
        let fitted = Camera::default().scale(area, geometry.size) * geometry.unit;
        let least = if ui.device() == Device::Touch { TAPPABLE } else { LEGIBLE };
        let zoom = if fitted < least { 1.25 * TAPPABLE / fitted } else { 1.0 };
        let camera = Camera { center: home, zoom, max_zoom: (CLOSEST / fitted).max(2.0) };
        MapCamera { view: camera, ..MapCamera::default() }
    }

    pub fn is_still(&self) -> bool {
        self.goal.is_none()
    }

    /// Glides to a point that is out of view. Unless `insist`, it leaves a player's own view alone.
    pub fn bring(
        &mut self,
        ui: &Ui,
        geometry: &MapGeometry,
        area: Rect,
        point: Vec2,
        insist: bool,
    ) {
        let free = self.steered_at.is_none_or(|at| ui.time() - at > HANDS_OFF_SECONDS);
        let view = self.view.visible(area, geometry.size).inset(geometry.unit * 0.6);
        if (insist || free) && self.view.zoom > 1.0 && !view.contains(point) {
            self.goal = Some(point);
        }
    }

    /// Moves on towards its goal, unless the player takes over.
    pub fn glide(&mut self, ui: &mut Ui, geometry: &MapGeometry, area: Rect) {
        let pointer = ui.pointer();
        if pointer.drag != Vec2::ZERO || pointer.zoom != 1.0 {
            (self.goal, self.steered_at) = (None, Some(ui.time()));
        }
        let Some(goal) = self.goal else { return };
        let margin = self.view.visible(area, geometry.size).size().min(geometry.size) / 2.0;
        let goal = goal.max(margin).min(geometry.size - margin);
        let share = if ui.prefs.reduced_motion { 1.0 } else { 1.0 - (-7.0 * ui.dt()).exp() };
        self.view.center = self.view.center.lerp(goal, share);
        self.goal.take_if(|_| self.view.center.distance(goal) < geometry.unit * 0.02);
    }

    /// Shows the whole map if it was zoomed in, and otherwise a close look.
    pub fn switch(&mut self) {
        self.view.zoom = if self.view.zoom > 1.0 { 1.0 } else { ZOOM_STEP.powi(2) };
    }

    /// Draws the zoom buttons and the mini-map in `place`, for the map in `area`.
    pub fn controls(
        &mut self,
        ui: &mut Ui,
        geometry: &MapGeometry,
        scene: &Scene,
        area: Rect,
        mut place: Rect,
    ) {
        let column = place.cut_right(theme::ROW);
        place.cut_right(6.0);
        let (zoom_in, whole) = (
            Button::symbol("zoom-in", "ui/plus", "Zoom in"),
            Button::symbol("whole-map", "conquest/fit", "Whole map"),
        );
        let is_close = self.view.zoom > 1.0;
        let (closer, back) = match column.h >= 2.0 * theme::ROW + 4.0 {
            true => {
                let [upper, lower] = column.rows(4.0).map(|it| it.at_most(it.w, theme::ROW + 4.0));
                (ui.button(upper, zoom_in), ui.button(lower, whole.enabled(is_close)))
            }
            false if is_close => (false, ui.button(column, whole)),
            false => (ui.button(column, zoom_in), false),
        };
        if closer || ui.key(Key::Char('+')) || ui.key(Key::Char('=')) {
            self.view.zoom *= ZOOM_STEP;
        }
        if ui.key(Key::Char('-')) {
            self.view.zoom /= ZOOM_STEP;
        }
        if back || ui.key(Key::Char('0')) {
            (self.view.zoom, self.goal) = (1.0, None);
        }
        self.mini_map(ui, geometry, scene, area, place);
    }

    fn mini_map(
        &mut self,
        ui: &mut Ui,
        geometry: &MapGeometry,
        scene: &Scene,
        area: Rect,
        place: Rect,
    ) {
        let frame = place.inset(2.0).fit(geometry.size);
        let size = frame.size();
        ui.round_rect(place, 9.0, DEEP_SEA);
        ui.world(frame, geometry.size, |ui| {
            for (id, region) in geometry.regions() {
                let color = color_of(ui, scene.look(id).land);
                ui.keep(("mini-map", geometry.key.0, id.0, color.rgb.map(f32::to_bits)), |ui| {
                    let corners = region.borders.iter().map(|(_, course)| course[0]);
                    ui.polygon(&Vec::from_iter(corners), color);
                });
            }
            let view = self
                .view
                .visible(area, geometry.size)
                .intersect(Rect::between(Vec2::ZERO, geometry.size));
            let pixel = geometry.size.x / size.x;
            ui.border(view, 0.0, 3.5 * pixel, theme::INK);
            ui.border(view.inset(pixel), 0.0, 1.5 * pixel, Color::WHITE);
        });
        if let Some(at) = ui.held_at("mini-map", place) {
            self.view.center = (at - frame.min()) / size * geometry.size;
            (self.goal, self.steered_at) = (None, Some(ui.time()));
        }
    }
}
