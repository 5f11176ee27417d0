//! Paints the sea and the land.

use std::hash::Hash;

use peercade_rules::conquest::{Land, TerritoryId};
use peercade_sim::{MAX_SEATS, Seat, Team};
use peercade_ui::{Color, Rect, Sprite, Ui, Vec2, ease_out, noise, theme, vec2};

use super::geometry::{MapGeometry, Region};
use super::scene::Scene;

pub const DEEP_SEA: Color = Color::hex(0x0f2450);
/// Each band of shallows with its width in territories, from the deepest.
const SHALLOWS: [(f32, Color); 3] =
    [(0.48, Color::hex(0x12305f)), (0.3, Color::hex(0x17457a)), (0.16, Color::hex(0x24689c))];
const FOAM: Color = Color::hex(0x9fd8f5);
const CLIFF: Color = Color::hex(0x4a3340);
const NEUTRAL: Color = Color::hex(0x9d9a80);
const FOG: Color = Color::hex(0x333a5c);
const SIGHTS: [&str; 3] = ["conquest/compass", "conquest/ship", "conquest/serpent"];
const ORNAMENTS: [&str; 5] =
    ["conquest/village", "conquest/grove", "conquest/downs", "conquest/tuft", "conquest/grove"];
const SPREAD_SECONDS: f32 = 0.4;
/// The territories that are kept as one drawing. More are quicker to repeat, and slower to change.
const BATCH: usize = 8;

pub fn color_of(ui: &Ui, land: Option<Land>) -> Color {
    land.map_or(FOG, |land| land.owner.map_or(NEUTRAL, |seat| ui.seat_color(seat.index())))
}

/// An outline shrunk towards its centre.
pub fn shrunk(region: &Region, share: f32) -> Vec<Vec2> {
    region.outline.iter().map(|&point| region.centre.lerp(point, share)).collect()
}

/// The map as it stands, and the part of it that is in view.
#[derive(Clone, Copy)]
pub struct Board<'a> {
    pub geometry: &'a MapGeometry,
    pub scene: &'a Scene,
    pub view: Rect,
    /// By seat.
    pub teams: [Option<Team>; MAX_SEATS as usize],
}

impl<'a> Board<'a> {
    /// The territories that may be in view.
    pub fn regions(self) -> impl Iterator<Item = (TerritoryId, &'a Region)> {
        let near = self.view.inset(-1.5 * self.geometry.unit);
        self.geometry.regions().filter(move |(_, region)| near.contains(region.centre))
    }

    /// Whether all of `rect` is in view.
    pub fn shows(self, rect: Rect) -> bool {
        self.view.contains(rect.min()) && self.view.contains(rect.max())
    }

    /// `rect`, moved just far enough to be in view.
    pub fn moved_in(self, rect: Rect) -> Rect {
        let corner = rect.min().min(self.view.max() - rect.size()).max(self.view.min());
        rect.shift(corner - rect.min())
    }

    fn shore(self) -> impl Iterator<Item = &'a Region> {
        let regions = self.geometry.regions().map(|(_, region)| region);
        regions.filter(|region| region.borders.iter().any(|(across, _)| across.is_none()))
    }

    /// Has `draw` paint each territory in view, and keeps the result for as long as its `key` stays
    /// the same. One without a key is on the move, and is painted in every frame.
    pub fn layer<K: Hash>(
        self,
        ui: &mut Ui,
        name: impl Hash,
        key: impl Fn(TerritoryId, &Region) -> Option<K>,
        draw: impl Fn(&mut Ui, TerritoryId, &Region),
    ) {
        let (mut still, mut moving) = (Vec::new(), Vec::new());
        for (id, region) in self.regions() {
            match key(id, region) {
                Some(key) => still.push((id.0, key)),
                None => moving.push(id),
            }
        }
        let draw = |ui: &mut Ui, id| draw(ui, id, self.geometry.region(id));
        for batch in still.chunk_by(|a, b| usize::from(a.0) / BATCH == usize::from(b.0) / BATCH) {
            ui.keep((&name, self.geometry.key.0, batch), |ui| {
                batch.iter().for_each(|&(id, _)| draw(ui, TerritoryId(id)));
            });
        }
        moving.into_iter().for_each(|id| draw(ui, id));
    }

    pub fn paint(self, ui: &mut Ui) {
        ui.keep(("sea", self.geometry.key.0), |ui| {
            self.shallows(ui);
            self.sights(ui);
            self.cliffs(ui);
        });
        let now = ui.time();
        let ground = |id, _: &Region| {
            let look = self.scene.look(id);
            let has_spread = now - look.before.1 >= SPREAD_SECONDS;
            has_spread.then(|| look.land.map(|land| land.owner.map(Seat::index)))
        };
        self.layer(ui, "ground", ground, |ui, id, region| self.ground(ui, id, region));
        let friends = |id, region: &Region| {
            let sides = region.borders.iter().filter_map(|(across, _)| *across);
            Some(sides.fold(0_u64, |bits, other| bits << 1 | u64::from(self.are_allied(id, other))))
        };
        self.layer(ui, "borders", friends, |ui, id, region| self.borders(ui, id, region));
    }

    fn owner(self, id: TerritoryId) -> Option<Seat> {
        self.scene.look(id).land.and_then(|land| land.owner)
    }

    /// Whether two territories have one owner, or none, or belong to one team.
    fn are_allied(self, one: TerritoryId, other: TerritoryId) -> bool {
        let team = |id| self.teams[self.owner(id)?.index()];
        self.owner(one) == self.owner(other) || team(one).is_some() && team(one) == team(other)
    }

    fn cliffs(self, ui: &mut Ui) {
        let drop = vec2(0.0, self.geometry.unit * 0.085);
        for course in self.geometry.coast() {
            let foot: Vec<_> = course.iter().map(|&point| point + drop).collect();
            ui.polyline(&foot, self.geometry.unit * 0.06, FOAM);
        }
        for region in self.shore() {
            ui.polygon(&region.outline.iter().map(|&it| it + drop).collect::<Vec<_>>(), CLIFF);
        }
    }

    fn shallows(self, ui: &mut Ui) {
        let unit = self.geometry.unit;
        for (width, color) in SHALLOWS {
            for region in self.shore() {
                let swell = |&point: &Vec2| {
                    point
                        + ((point - region.centre).normalize_or_zero() * width + Vec2::Y * 0.05)
                            * unit
                };
                ui.hard_polygon(
                    &region.outline.iter().step_by(2).map(swell).collect::<Vec<_>>(),
                    color,
                );
            }
        }
    }

    fn sights(self, ui: &mut Ui) {
        let unit = self.geometry.unit;
        for (index, &spot) in self.geometry.waters.iter().enumerate() {
            match SIGHTS.get(index) {
                Some(sight) => ui.sprite(Sprite::new(sight, spot, unit * 0.72)),
                None => ui.icon("conquest/wave", spot, unit * 0.3, FOAM.alpha(0.22)),
            }
        }
    }

    fn ground(self, ui: &mut Ui, id: TerritoryId, region: &Region) {
        let look = self.scene.look(id);
        let spread = ease_out((ui.time() - look.before.1) / SPREAD_SECONDS);
        let shade = |ui: &Ui, land| color_of(ui, land).darker(0.04 + 0.11 * noise(region.seed));
        let (old, new) = (shade(ui, look.before.0), shade(ui, look.land));
        if spread < 1.0 && !ui.prefs.reduced_motion {
            ui.hard_polygon(&region.outline, old);
            ui.polygon(&shrunk(region, spread), new.lighter(0.35 * (1.0 - spread)));
        } else {
            let color = old.mix(new, spread);
            ui.hard_polygon(&region.outline, color.darker(0.1));
            ui.hard_polygon(&shrunk(region, 0.86), color);
        }

        let unit = self.geometry.unit;
        if look.land.is_none() {
            let drift =
                vec2(noise(region.seed + 1) - 0.5, noise(region.seed + 2) - 0.5) * unit * 0.2;
            return ui.icon(
                "conquest/cloud",
                region.centre + drift,
                unit * 0.55,
                FOG.lighter(0.12),
            );
        }
        // Ornaments go towards the furthest corners, where the troops' marker leaves room.
        let corners = region.borders.iter().map(|(_, course)| course[0] - region.centre);
        for (corner, n) in
            corners.zip(1..).filter(|(corner, _)| corner.y.abs() > unit * 0.5).take(2)
        {
            let art = ORNAMENTS[(noise(region.seed + n) * ORNAMENTS.len() as f32) as usize];
            ui.icon(art, region.centre + corner * 0.64, unit * 0.18, theme::INK.alpha(0.2));
        }
    }

    /// Thin lines within a realm or a team, and heavy ones round it.
    fn borders(self, ui: &mut Ui, id: TerritoryId, region: &Region) {
        let unit = self.geometry.unit;
        for (across, course) in region.borders.iter().filter(|(across, _)| *across < Some(id)) {
            if across.is_some_and(|other| self.are_allied(id, other)) {
                ui.polyline(course, (unit * 0.016).max(ui.pixel()), theme::INK.alpha(0.55));
            } else {
                let width = unit * if across.is_some() { 0.048 } else { 0.03 };
                ui.polyline(course, width, theme::INK);
                if width > 2.0 * ui.pixel() {
                    for end in [course[0], course[course.len() - 1]] {
                        ui.circle(end, width / 2.0, theme::INK);
                    }
                }
            }
        }
    }
}
