//! What flashes and sounds for a moment after an event.

use std::f32::consts::{PI, TAU};

use peercade_rules::duel::{Event, FALL_DAMAGE, Position, Weapon, rival_of};
use peercade_sim::Seat;
use peercade_ui::{Color, Rect, Sound, Sprite, Text, Ui, Vec2, sound, theme, vec2};
use peercade_ui::{ease_back, ease_out, noise};

use super::pose::{HOP_SECONDS, Pose};
use super::{look, sounds};

/// How long a ring takes to fall out of sight.
pub const FALL_SECONDS: f32 = 1.1;
/// How long a spell flies.
pub const BOLT_SECONDS: f32 = 0.26;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// The seat casts a spell at her rival.
    Bolt(Seat),
    /// The seat loses life.
    Hurt {
        seat: Seat,
        damage: u8,
        warded: bool,
    },
    Armed(Seat, Weapon),
    Warded(Seat),
    /// Words over the seat's head.
    Remark(Seat, &'static str),
    /// This ring of the island drops.
    Fall(u8),
    /// The call that opens the fight.
    Fight,
}

impl Kind {
    fn seconds(self) -> f32 {
        match self {
            Kind::Bolt(_) => BOLT_SECONDS,
            Kind::Warded(_) => 0.5,
            Kind::Fall(_) => FALL_SECONDS,
            _ => 1.0,
        }
    }

    /// Its sound and that sound's speed. Heavier blows are deeper.
    fn sound(self) -> (Sound, f32) {
        match self {
            Kind::Bolt(seat) => (sounds::CAST, pitch(seat)),
            Kind::Hurt { warded: true, .. } => (sounds::PARRY, 1.0),
            Kind::Hurt { damage, .. } => (sounds::HIT, 1.3 - f32::from(damage.min(60)) / 100.0),
            Kind::Armed(..) => (sounds::SWAP, 1.0),
            Kind::Warded(seat) => (sounds::WARD, pitch(seat)),
            Kind::Remark(..) => (sound::REFUSE, 1.0),
            Kind::Fall(_) => (sounds::CRUMBLE, 1.0),
            Kind::Fight => (sounds::FIGHT, 1.0),
        }
    }
}

/// Fairies sound higher than witches.
fn pitch(seat: Seat) -> f32 {
    if seat == Seat(0) { 1.15 } else { 0.85 }
}

struct Effect {
    kind: Kind,
    /// In seconds; negative until it begins.
    age: f32,
    begun: bool,
}

/// The effects that are running or about to.
#[derive(Default)]
pub struct Effects(Vec<Effect>);

impl Effects {
    pub fn follow(&mut self, ui: &mut Ui, events: &[Event]) {
        self.0.iter_mut().for_each(|effect| effect.age += ui.dt());
        // One tick can hold a move and all that comes of it, which waits until she has landed.
        let mut landing = 0.0;
        for &event in events {
            match event {
                Event::Moved(seat, _) => {
                    ui.play_pitched(sounds::HOP, pitch(seat));
                    landing = HOP_SECONDS;
                }
                Event::Passed(seat) => self.add(Kind::Remark(seat, "No move"), 0.0),
                Event::TimedOut(seat) => self.add(Kind::Remark(seat, "Time's up"), 0.0),
                Event::Swapped(seat, weapon) => self.add(Kind::Armed(seat, weapon), 0.0),
                Event::Defended(seat) => self.add(Kind::Warded(seat), 0.0),
                Event::RingFell(ring) => self.add(Kind::Fall(ring), landing),
                Event::FightBegan(_) => self.add(Kind::Fight, landing),
                Event::Blown(seat, _) => {
                    self.add(Kind::Hurt { seat, damage: FALL_DAMAGE, warded: false }, landing);
                }
                Event::Struck { by, damage, warded, .. } => {
                    self.add(Kind::Bolt(by), 0.0);
                    self.add(Kind::Hurt { seat: rival_of(by), damage, warded }, BOLT_SECONDS);
                }
                Event::Won(_) => {}
            }
        }
        for effect in self.0.iter_mut().filter(|effect| effect.age >= 0.0 && !effect.begun) {
            effect.begun = true;
            let (sound, speed) = effect.kind.sound();
            ui.play_pitched(sound, speed);
        }
        self.0.retain(|effect| effect.age < effect.kind.seconds());
    }

    fn add(&mut self, kind: Kind, delay: f32) {
        self.0.push(Effect { kind, age: -delay, begun: false });
    }

    pub fn is_idle(&self) -> bool {
        self.0.is_empty()
    }

    /// The seconds since such an effect began, negative if it is about to.
    pub fn age(&self, kind: Kind) -> Option<f32> {
        self.0.iter().rfind(|effect| effect.kind == kind).map(|effect| effect.age)
    }

    /// The same for the seat's latest hurt, and whether a ward softens it.
    pub fn hurt(&self, of: Seat) -> Option<(f32, bool)> {
        self.0.iter().rev().find_map(|effect| match effect.kind {
            Kind::Hurt { seat, warded, .. } if seat == of => Some((effect.age, warded)),
            _ => None,
        })
    }

    /// How far the field is jolted, in tiles.
    pub fn shake(&self, ui: &Ui) -> Vec2 {
        let force = |effect: &Effect| match effect.kind {
            _ if ui.prefs.reduced_motion || !effect.begun => 0.0,
            Kind::Hurt { damage, .. } => {
                f32::from(damage.min(50)) / 200.0 * (1.0 - effect.age * 4.0)
            }
            Kind::Fall(_) => 0.08 * (1.0 - effect.age * 1.6),
            _ => 0.0,
        };
        Vec2::from_angle(ui.time() * 70.0) * self.0.iter().map(force).fold(0.0, f32::max)
    }

    pub fn draw(&self, ui: &mut Ui, position: &Position, field: Rect, poses: [Pose; 2]) {
        let magic = |seat: Seat| look::magic(position.duellists[seat.index()].character);
        // Words over one head stack up.
        let mut heads = poses;
        for effect in self.0.iter().filter(|effect| effect.begun) {
            let t = effect.age / effect.kind.seconds();
            let mut say = |ui: &mut Ui, seat: Seat, words: &str, size: f32, color: Color| {
                float(ui, words, heads[seat.index()], field, t, size, color);
                heads[seat.index()].center.y -= 1.5 * size * field.size().min_element();
            };
            match effect.kind {
                Kind::Bolt(seat) => {
                    bolt(ui, poses[seat.index()], poses[rival_of(seat).index()], t, magic(seat));
                }
                Kind::Hurt { seat, damage, warded } => {
                    let sparks = if warded { look::WARD } else { magic(rival_of(seat)) };
                    burst(ui, poses[seat.index()], t * 1.8, sparks);
                    let color = if warded { look::WARD } else { theme::BAD };
                    say(ui, seat, &format!("-{damage}"), 0.085, color);
                }
                Kind::Armed(seat, weapon) => {
                    burst(ui, poses[seat.index()], t * 1.5, theme::GOLD);
                    say(ui, seat, weapon.name(), 0.045, theme::GOLD);
                }
                Kind::Warded(seat) => burst(ui, poses[seat.index()], t, look::WARD),
                Kind::Remark(seat, words) => say(ui, seat, words, 0.045, theme::TEXT),
                Kind::Fight => call_fight(ui, field, t),
                Kind::Fall(_) => {}
            }
        }
    }
}

fn bolt(ui: &mut Ui, from: Pose, to: Pose, t: f32, color: Color) {
    let at = |t: f32| from.center.lerp(to.center, t) - vec2(0.0, (t * PI).sin() * from.size * 0.2);
    for behind in (0..7).rev().map(|step| step as f32 / 7.0) {
        let (point, size) = (at((t - behind * 0.4).max(0.2)), from.size * 0.3 * (1.0 - behind));
        ui.glow(point, size, color.additive());
        let spark = Sprite::new("duel/spark", point, from.size * 0.3).rotate((t + behind) * 5.0);
        ui.sprite(spark.stretch(Vec2::splat(1.0 - behind)).tint(color.lighter(1.0 - behind)));
    }
}

fn burst(ui: &mut Ui, around: Pose, t: f32, color: Color) {
    if t >= 1.0 {
        return;
    }
    let spread = if ui.prefs.reduced_motion { 0.8 } else { ease_out(t) } * around.size;
    ui.ring(around.center, spread * 0.6, around.size * 0.04 * (1.0 - t), color.alpha(1.0 - t));
    for index in 0..12 {
        let out = Vec2::from_angle(index as f32 * TAU / 12.0) * (0.45 + 0.4 * noise(index));
        let spark = Sprite::new("duel/spark", around.center + out * spread, around.size * 0.24);
        ui.sprite(spark.stretch(Vec2::splat(1.0 - t)).tint(color.lighter(0.3)));
    }
}

/// Words that rise from a head and fade. `size` is a share of the field.
fn float(ui: &mut Ui, words: &str, over: Pose, field: Rect, t: f32, size: f32, color: Color) {
    let size = size * field.size().min_element();
    let style = Text::new(size).title().center().outlined().color(color.alpha((1.0 - t) * 4.0));
    let rise = if ui.prefs.reduced_motion { 1.0 } else { ease_out(t) };
    let room = field.pad(ui.measure(words, style) / 2.0, size / 2.0);
    let at = over.center - vec2(0.0, over.size * 0.45 + size * rise);
    ui.text(words, at.max(room.min()).min(room.max()), style);
}

fn call_fight(ui: &mut Ui, field: Rect, t: f32) {
    let size = field.size().min_element() * 0.15;
    let drop = if ui.prefs.reduced_motion { 0.0 } else { 1.0 - ease_back(t * 3.0) };
    let color = theme::GOLD.alpha((1.0 - t) * 4.0).alpha(t * 8.0);
    let at = field.center() - vec2(0.0, size * (2.2 + drop));
    ui.text("Fight!", at, Text::new(size).title().center().outlined().color(color));
}
