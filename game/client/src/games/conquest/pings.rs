//! The territories that players have pointed at.

use peercade_rules::conquest::TerritoryId;
use peercade_ui::{Text, Ui, ease_back, theme, vec2};

use super::board::Board;
use crate::games::Ping;

/// How many rings spread while a ping lasts.
const RINGS: f32 = 3.0;

impl Board<'_> {
    /// Draws each with its player's name, at the same size however far the map is zoomed. One that is
    /// out of view stands at the edge.
    pub fn pings(self, ui: &mut Ui, pings: &[Ping], scale: f32) {
        for ping in pings {
            let is_it = |&(TerritoryId(id), _): &_| u16::from(id) == ping.place;
            let Some((_, region)) = self.geometry.regions().find(is_it) else { continue };
            let color = ping.seat.map_or(theme::TEXT, |seat| ui.seat_color(seat.index()));
            let style = Text::new(14.0).bold().center().outlined().color(color);
            let half_width = (ui.measure(&ping.name, style) / 2.0 + 4.0).max(20.0);
            let room = self.view.pad(half_width / scale, 10.0 / scale);
            let top = room.min() + vec2(0.0, 52.0 / scale);
            ui.scope(|ui| {
                ui.set_scenery();
                ui.translate(region.centre.max(top).min(room.max()));
                ui.scale(1.0 / scale);
                ui.fade((1.0 - ping.age) * 6.0);
                let still = ui.prefs.reduced_motion;
                let spread = if still { 0.4 } else { (ping.age * RINGS).fract() };
                ui.ring(vec2(0.0, 0.0), 12.0 + 44.0 * spread, 4.0, color.alpha(1.0 - spread));
                let pin = vec2(0.0, -26.0) * if still { 1.0 } else { ease_back(ping.age * 10.0) };
                ui.circle(pin, 17.0, theme::INK.alpha(0.85));
                ui.icon("ui/pin", pin, 26.0, color);
                ui.text(&ping.name, pin - vec2(0.0, 27.0), style);
            });
        }
    }
}
