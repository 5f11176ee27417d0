//! The territories' names. Each stays within its own borders and the view, or is left out.

use peercade_rules::conquest::{Conquest, Plan, TerritoryId};
use peercade_ui::{Rect, Text, Ui, theme};

use super::board::Board;
use super::geometry::Region;
use super::selection::Selection;

/// Names are shown once a territory is this wide on the screen.
const NAMES_FROM: f32 = 60.0;
/// The smallest size on the screen.
const LEGIBLE: f32 = 8.0;

impl Board<'_> {
    /// Draws them. They give way to the odds round an attacker, and to the troops that a plan would leave.
    pub fn names(
        self,
        ui: &mut Ui,
        state: &Conquest,
        selection: Selection,
        plan: Option<&Plan>,
        scale: f32,
    ) {
        if self.geometry.unit * scale < NAMES_FROM {
            return;
        }
        let odds = match selection {
            Selection::Attacker(from) => self.odds_places(ui, state, from, scale),
            _ => Vec::new(),
        };
        let mut places = vec![None; state.map().ids().count()];
        let orders = plan.map_or(&[][..], Plan::orders);
        let is_planned =
            |id| orders.iter().filter_map(|it| it.places()).flatten().any(|it| it == id);
        let is_named = |id| self.scene.look(id).land.is_some() && !is_planned(id);
        for (id, region) in self.regions().filter(|&(id, _)| is_named(id)) {
            places[id.index()] = self.name_place(ui, state, id, region, scale).filter(|&place| {
                self.shows(place) && odds.iter().all(|it| it.1.intersect(place).is_empty())
            });
        }
        let key = |id: TerritoryId, _: &Region| Some(places[id.index()].map(Rect::bits));
        self.layer(ui, "names", key, |ui, id, region| {
            if let Some(place) = places[id.index()] {
                ui.text(&region.name, place.center(), style(place.h));
            }
        });
    }

    /// Under the troops, as large as the territory is wide there.
    fn name_place(
        self,
        ui: &Ui,
        state: &Conquest,
        id: TerritoryId,
        region: &Region,
        scale: f32,
    ) -> Option<Rect> {
        let (marker, usual) =
            (self.marker_place(state, id), (self.geometry.unit * 0.125).max(10.0 / scale));
        let top = marker.y + self.marker_height(scale) * 0.62;
        let (upper, lower) = (region.span(top)?, region.span(top + usual * 0.85)?);
        let (left, right) = (upper.0.max(lower.0), upper.1.min(lower.1));
        let per_size = ui.measure(&region.name, style(1.0));
        let size = usual.min((right - left) / per_size);
        let width = size * per_size;
        let x = (marker.x - width / 2.0).min(right - width).max(left);
        (size * scale >= LEGIBLE).then(|| Rect::new(x, top, width, size))
    }
}

fn style(size: f32) -> Text {
    Text::new(size).bold().center().color(theme::INK.alpha(0.72))
}
