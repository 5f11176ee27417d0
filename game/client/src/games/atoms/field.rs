//! Draws one field, in the rules' own units.

use peercade_rules::atoms::tuning::{FLOOR, LEVEL_TICKS, MAX_LEVEL, SECOND, SHOT_SPEED};
use peercade_rules::atoms::{Atom, Atoms, Element, Field, Fx, Weapon};
use peercade_ui::{Color, Rect, Sprite, Text, Ui, Vec2, noise, theme, vec2};

use super::look::{self, Figure};
use super::{AtomsView, tips};
use crate::games::Frame;

/// For so long every atom says what it needs. Later only one that got the wrong weapon does.
const LESSON_TICKS: u32 = 40 * SECOND as u32;
/// An atom glows for so long before it fires.
const WARNING_TICKS: f32 = 36.0;
/// The floor lights up under an atom that is this near.
const ALARM_HEIGHT: f32 = 170.0;
/// The tint of the air, which changes with each level.
const AIR: [u32; 5] = [0x1d1a52, 0x123150, 0x2c1850, 0x10383f, 0x3a1742];

/// One field at the moment that is drawn.
pub struct Scene<'a> {
    pub frame: &'a Frame<'a, Atoms>,
    pub index: usize,
    pub field: &'a Field,
    /// How many ticks the picture is behind the state, from 0 to 1.
    pub lag: f32,
    /// The match's clock in seconds; it stands still when motion is reduced.
    pub sway: f32,
}

impl Scene<'_> {
    fn place(&self, (x, y): (Fx, Fx), (dx, dy): (Fx, Fx)) -> Vec2 {
        vec2(x.to_num(), y.to_num()) - vec2(dx.to_num(), dy.to_num()) * self.lag
    }

    fn width(&self) -> f32 {
        self.frame.state.width as f32
    }
}

impl AtomsView {
    pub(super) fn draw_field(
        &mut self,
        ui: &mut Ui,
        frame: &Frame<Atoms>,
        index: usize,
        area: Rect,
    ) {
        let (state, field) = (frame.state, &frame.state.fields[index]);
        let moving = field.is_live() && state.clock != frame.previous.clock;
        let lag = if moving { 1.0 - frame.blend } else { 0.0 };
        let seconds = (state.clock as f32 - lag) / f32::from(SECOND);
        let sway = if ui.prefs.reduced_motion { 0.0 } else { seconds };
        let scene = Scene { frame, index, field, lag, sway };
        let whole = Rect::between(Vec2::ZERO, look::field_size(state));
        let jolt = self.effects.jolt(index);
        ui.world(area, whole.size(), |ui| {
            backdrop(ui, &scene, whole);
            ui.scope(|ui| {
                if !ui.prefs.reduced_motion {
                    ui.translate(Vec2::from_angle(jolt * 40.0) * jolt * 6.0);
                }
                shots(ui, &scene);
                field.atoms.iter().for_each(|atom| self.draw_atom(ui, &scene, atom));
                field.ships.iter().for_each(|ship| self.draw_ship(ui, &scene, ship));
                neutrons(ui, &scene);
                self.effects.draw(ui, index, whole.w);
            });
            if !frame.demo {
                self.draw_lessons(ui, &scene);
                incoming(ui, &scene);
            }
            if frame.wants_tips {
                tips::offer(ui, &scene);
            }
            if !frame.confirmed.fields[index].is_live() && state.fields.len() > 1 {
                ui.rect(whole, theme::GROUND.alpha(0.7));
                ui.text("Out", whole.center(), Text::new(96.0).title().center().outlined());
            }
            let alarm = if ui.prefs.reduced_flashing { 0.0 } else { jolt };
            ui.border(whole, 0.0, 2.0 + 6.0 * alarm, theme::LINE.mix(theme::BAD, alarm * 2.0));
        });
    }

    fn draw_atom(&self, ui: &mut Ui, scene: &Scene, atom: &Atom) {
        let at = scene.place((atom.x, atom.y), (Fx::ZERO, atom.speed));
        let radius = f32::from(atom.size);
        let nearness = 1.0 - (FLOOR as f32 - at.y - radius) / ALARM_HEIGHT;
        if nearness > 0.0 && !atom.element.is_noble() {
            let spot = vec2(at.x, FLOOR as f32);
            ui.ellipse(
                spot,
                vec2(radius * (0.5 + nearness), 5.0),
                theme::BAD.alpha(nearness * 1.5),
            );
        }
        if let Some(charge) = atom.fuse.map(|ticks| 1.0 - f32::from(ticks) / WARNING_TICKS) {
            ui.glow(at, radius * 2.0, theme::BAD.alpha(charge));
        }
        let turn = scene.sway * if atom.element.oxidation() > 0 { 1.4 } else { -0.7 };
        let flash = self.effects.flash(atom.id);
        Figure { element: atom.element, hits: atom.hits, at, radius, turn, flash }.draw(ui);
        if let Some(sender) = atom.sender {
            ui.badge(sender.index(), at + vec2(radius + 6.0, -radius), 18.0);
        }
    }

    /// Tags that say which weapon an atom needs, and a line on the last one neutralised.
    fn draw_lessons(&self, ui: &mut Ui, scene: &Scene) {
        if let Some(&element) = self.latest.get(&scene.index) {
            let caption = Rect::new(8.0, FLOOR as f32 + 3.0, scene.width() - 16.0, 27.0);
            ui.label(&look::story(element), caption, Text::new(17.0).color(theme::MUTED).center());
        }
        let mut crew = scene.field.ships.iter().filter(|ship| scene.frame.is_local(ship.seat));
        let Some(ship) = crew.next() else { return };
        let sole_seat = crew.next().is_none().then_some(ship.seat);
        let learning = scene.frame.state.clock < LESSON_TICKS;
        let lowest = |weapon| {
            let alike = scene.field.atoms.iter().filter(|atom| atom.element.weapon() == weapon);
            alike.max_by_key(|atom| atom.y).map(|atom| atom.id)
        };
        for atom in &scene.field.atoms {
            let weapon = atom.element.weapon();
            if self.mistaken == Some(atom.id) || learning && lowest(weapon) == Some(atom.id) {
                let key = weapon
                    .zip(sole_seat)
                    .and_then(|(weapon, seat)| scene.frame.key_name(seat, look::control(weapon)));
                let at = scene.place((atom.x, atom.y), (Fx::ZERO, atom.speed));
                let below = at + vec2(0.0, f32::from(atom.size) + 26.0);
                tag(
                    ui,
                    below,
                    scene.width(),
                    weapon,
                    self.pointing.name(weapon).or(key.as_deref()),
                );
            }
        }
    }
}

fn tag(ui: &mut Ui, at: Vec2, field_width: f32, weapon: Option<Weapon>, key: Option<&str>) {
    let look::Style { name, color, icon, .. } = look::style(weapon);
    let letters = Text::new(17.0).bold().color(color);
    let key_width = key.map_or(0.0, |key| ui.measure(key, Text::new(12.0).bold()).max(10.0) + 22.0);
    let width = 40.0 + ui.measure(name, letters) + key_width;
    let left = (at.x - width / 2.0).min(field_width - width - 4.0).max(4.0);
    let mut pill = Rect::new(left, at.y.min(FLOOR as f32 - 90.0) - 15.0, width, 30.0);
    ui.scope(|ui| {
        ui.fade((FLOOR as f32 - 70.0 - at.y) / 20.0);
        ui.round_rect(pill, 10.0, theme::GROUND.alpha(0.85));
        ui.border(pill, 10.0, 1.5, color);
        let tint = if weapon.is_some() { Color::WHITE } else { color };
        ui.icon(icon, pill.cut_left(30.0).center(), 20.0, tint);
        ui.text(name, pill.at(0.0, 0.5), letters);
        if let Some(key) = key {
            ui.keycap(pill.cut_right(key_width + 3.0).pad(0.0, 3.5), key);
        }
    });
}

fn backdrop(ui: &mut Ui, scene: &Scene, whole: Rect) {
    let state = scene.frame.state;
    let (level, floor) = (state.level(), FLOOR as f32);
    let age = if level == MAX_LEVEL { LEVEL_TICKS } else { state.clock % LEVEL_TICKS };
    let age = age as f32 / f32::from(SECOND);
    let air = |level: u8| Color::hex(AIR[usize::from(level + 4) % AIR.len()]);
    let tint = air(level - 1).mix(air(level), if state.clock < LEVEL_TICKS { 1.0 } else { age });
    ui.gradient(whole, 0.0, theme::GROUND.mix(tint, 0.35), tint);
    for bubble in 0..18 {
        let [across, pace, start] = [0, 100, 200].map(|salt| noise(bubble + salt));
        let height = (start + scene.sway * (0.01 + pace * 0.025)).fract();
        let at = vec2(across * whole.w, floor * (1.0 - height));
        ui.ring(at, 3.0 + pace * 8.0, 1.5, Color::WHITE.alpha(0.08 * (1.0 - height)));
    }
    let shelf = Rect::new(0.0, floor - whole.w * 120.0 / 520.0, whole.w, whole.w * 120.0 / 520.0);
    ui.sprite(Sprite::within("atoms/lab", shelf).tint(theme::GROUND).alpha(0.3));
    ui.rect(Rect::new(0.0, floor, whole.w, whole.h - floor), theme::INK);
    ui.rect(Rect::new(0.0, floor, whole.w, 3.0), theme::LINE.lighter(0.2));
    if !scene.frame.demo && age < 3.0 {
        ui.scope(|ui| {
            ui.fade((3.0 - age).min(1.0) * 0.75);
            announce(ui, level, whole.at(0.5, 0.52));
        });
    }
}

/// The level's number and its new elements, behind the play.
fn announce(ui: &mut Ui, level: u8, at: Vec2) {
    ui.text(&format!("Level {level}"), at, Text::new(56.0).title().center());
    let new = Element::all().filter(|element| element.falls() && element.first_level() == level);
    let symbols: Vec<_> = new.map(|element| element.facts().symbol.as_str()).collect();
    if level > 1 {
        let subtitle = if symbols.is_empty() {
            "Faster".into()
        } else {
            format!("New: {}", symbols.join("  "))
        };
        ui.text(
            &subtitle,
            at + vec2(0.0, 48.0),
            Text::new(22.0).bold().color(theme::MUTED).center(),
        );
    }
}

fn shots(ui: &mut Ui, scene: &Scene) {
    let rise = -SHOT_SPEED;
    for shot in &scene.field.shots {
        let at = scene.place((shot.x, shot.y), (Fx::ZERO, rise));
        let look::Style { color, icon, .. } = look::style(Some(shot.weapon));
        let length = (FLOOR as f32 - 50.0 - at.y).min(56.0);
        ui.gradient(
            Rect::new(at.x - 3.0, at.y, 6.0, length),
            3.0,
            color.alpha(0.7),
            color.alpha(0.0),
        );
        let size = if shot.weapon == Weapon::Ioniser { 32.0 } else { 22.0 };
        ui.sprite(Sprite::new(icon, at, size));
    }
}

fn neutrons(ui: &mut Ui, scene: &Scene) {
    for neutron in &scene.field.neutrons {
        let at = scene.place((neutron.x, neutron.y), (neutron.dx, neutron.dy));
        let way = vec2(neutron.dx.to_num(), neutron.dy.to_num()).normalize_or_zero();
        let tail = [at + way.perp() * 7.0, at - way * 34.0, at - way.perp() * 7.0];
        ui.polygon(&tail, theme::BAD.alpha(0.55));
        ui.sprite(Sprite::new("atoms/neutron", at, 20.0));
    }
}

/// The atoms from rivals that are about to fall.
fn incoming(ui: &mut Ui, scene: &Scene) {
    for (nth, (element, sender)) in scene.field.incoming().iter().enumerate() {
        let mut chip = Rect::new(8.0 + nth as f32 * 68.0, 8.0, 62.0, 28.0);
        ui.round_rect(chip, 14.0, theme::RAISED);
        ui.badge(sender.index(), chip.cut_left(28.0).center(), 22.0);
        let letters = Text::new(17.0).bold().color(look::style(element.weapon()).color);
        ui.label(&element.facts().symbol, chip, letters);
    }
}
