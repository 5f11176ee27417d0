//! Short-lived sparks and words. They show what the rules report, and change nothing.

use std::f32::consts::{PI, TAU};

use peercade_rules::atoms::{Compound, Element, Id, Weapon};
use peercade_ui::{Color, Sprite, Text, Ui, Vec2, ease_back, ease_out, noise, theme, vec2};

use super::look::{self, Formula};

/// Older effects give way, so that a frame after a long stall stays cheap.
const MAX_EFFECTS: usize = 160;
const FLASH_SECONDS: f32 = 0.18;

#[derive(Clone, PartialEq)]
pub enum Kind {
    /// A valid hit, which the atom itself shows.
    Flash(Id),
    /// An electron on its way to the gun at this place.
    Collected(Vec2),
    /// A wrong shot, glancing off an atom of this radius.
    Glance(Weapon, f32),
    /// A full shell, and what the atom has become.
    Product(Element, u32),
    Compound(Compound),
    /// Sparks that fly this far.
    Burst(Color, f32),
    Words(String, Color),
    /// Harm to a ship: the field shakes, and its edges redden.
    Jolt,
}

struct Effect {
    field: usize,
    at: Vec2,
    kind: Kind,
    age: f32,
}

#[derive(Default)]
pub struct Effects(Vec<Effect>);

impl Kind {
    fn seconds(&self) -> f32 {
        match self {
            Kind::Flash(_) => FLASH_SECONDS,
            Kind::Collected(_) | Kind::Glance(..) | Kind::Jolt => 0.4,
            Kind::Burst(..) => 0.6,
            Kind::Product(..) | Kind::Words(..) => 1.1,
            Kind::Compound(_) => 1.5,
        }
    }
}

impl Effects {
    pub fn add(&mut self, field: usize, at: Vec2, kind: Kind) {
        if matches!(kind, Kind::Words(..)) {
            self.0.retain(|old| (old.field, &old.kind) != (field, &kind));
        }
        if self.0.len() == MAX_EFFECTS {
            self.0.remove(0);
        }
        self.0.push(Effect { field, at, kind, age: 0.0 });
    }

    pub fn advance(&mut self, seconds: f32) {
        self.0.retain_mut(|effect| {
            effect.age += seconds;
            effect.age < effect.kind.seconds()
        });
    }

    /// How lit up an atom is, from 0 to 1.
    pub fn flash(&self, atom: Id) -> f32 {
        self.strength(atom.field.into(), &Kind::Flash(atom))
    }

    /// How freshly a field was harmed, from 0 to 1.
    pub fn jolt(&self, field: usize) -> f32 {
        self.strength(field, &Kind::Jolt)
    }

    fn strength(&self, field: usize, kind: &Kind) -> f32 {
        let newest = self.0.iter().rfind(|effect| effect.field == field && effect.kind == *kind);
        newest.map_or(0.0, |effect| 1.0 - effect.age / kind.seconds())
    }

    pub fn draw(&self, ui: &mut Ui, field: usize, width: f32) {
        for effect in self.0.iter().filter(|effect| effect.field == field) {
            ui.scope(|ui| effect.draw(ui, width));
        }
    }
}

impl Effect {
    fn draw(&self, ui: &mut Ui, width: f32) {
        let (at, t) = (self.at, self.age / self.kind.seconds());
        let travel = if ui.prefs.reduced_motion { 0.0 } else { ease_out(t) };
        // Words stay on the field, however near its edge they began.
        let within = |margin: f32, rise: f32| {
            vec2(at.x.min(width - margin).max(margin), at.y.max(70.0) - rise * travel)
        };
        ui.fade((1.0 - t) * 3.0);
        match &self.kind {
            Kind::Flash(_) | Kind::Jolt => {}
            Kind::Collected(_) | Kind::Burst(..) if ui.prefs.reduced_motion => {}
            Kind::Collected(gun) => {
                let swing = vec2((t * PI).sin() * 36.0, 0.0);
                ui.sprite(Sprite::new("atoms/electron", at.lerp(*gun, t * t) + swing, 14.0));
            }
            Kind::Glance(weapon, radius) => {
                ui.arc(at, radius + 8.0, PI * 0.2, PI * 0.8, 5.0, theme::TEXT);
                let away = vec2(60.0 * travel, radius + 14.0 + 50.0 * travel);
                let icon = look::style(Some(*weapon)).icon;
                ui.sprite(Sprite::new(icon, at + away, 22.0).rotate(travel * 5.0).alpha(0.6));
            }
            Kind::Product(element, points) => {
                let color = look::style(element.weapon()).color;
                let full = element.ends_like().facts().full_shell();
                let radius = f32::from(element.size()) + 22.0 * travel;
                ui.scope(|ui| {
                    ui.fade(1.6 - t * 3.0);
                    look::shell(ui, at, radius, travel, (full, full), look::MINT, false);
                });
                let spot = within(44.0, 14.0);
                Formula::product(*element).draw(ui, spot, 26.0, color.lighter(0.3));
                let score = Text::new(16.0).title().center().outlined();
                ui.text(&points.to_string(), spot + vec2(0.0, 24.0), score);
            }
            Kind::Compound(compound) => {
                ui.translate(within(70.0, 20.0) - vec2(0.0, 36.0));
                let pop = if ui.prefs.reduced_motion { 1.0 } else { ease_back(t * 6.0) };
                ui.fade(pop);
                Formula::compound(*compound).draw(
                    ui,
                    vec2(0.0, 16.0 - 16.0 * pop),
                    34.0,
                    theme::GOLD,
                );
            }
            Kind::Burst(color, reach) => {
                for spark in 0..14 {
                    let seed = spark + at.x as u32 * 16;
                    let way = Vec2::from_angle((spark as f32 + noise(seed)) * TAU / 14.0);
                    let far = reach * (0.5 + 0.5 * noise(seed + 999)) * travel;
                    let fall = vec2(0.0, 30.0 * t * t);
                    ui.circle(at + way * far + fall, 4.5 * (1.0 - t), *color);
                }
            }
            Kind::Words(words, color) => {
                let letters = Text::new(20.0).title().color(*color).center().outlined();
                ui.text(words, within(ui.measure(words, letters) / 2.0 + 8.0, 24.0), letters);
            }
        }
    }
}
