//! The fairy and the witch, on their tiles and close up.

use std::collections::VecDeque;
use std::f32::consts::{PI, TAU};

use peercade_rules::duel::{Duel, Duellist, Event, Phase, Tile};
use peercade_sim::Seat;
use peercade_ui::{Color, Rect, Sprite, Text, Ui, Vec2, ease_back, ease_out, lerp, theme, vec2};

use super::effects::{BOLT_SECONDS, Effects, Kind};
use super::layout::{Grid, place};
use super::look;
use super::pose::{HOP_SECONDS, Pose};
use crate::games::Frame;
const CLOSE_UP_SECONDS: f32 = 0.4;
const ENDING_SECONDS: f32 = 0.45;
/// How fast a life bar runs down.
const LIFE_PER_SECOND: f32 = 70.0;
/// A figure's height in tiles.
const STATURE: f32 = 1.25;

#[derive(Default)]
struct Figure {
    /// The tile that she stands on or is leaving, and those that she has yet to hop to.
    path: VecDeque<Tile>,
    /// How much of the first hop is done.
    hopped: f32,
    /// What her life bar shows.
    life: f32,
}

/// Both figures, as they catch up with the state.
#[derive(Default)]
pub struct Figures {
    by_seat: [Figure; 2],
    /// From 0 on the island to 1 face to face.
    close_up: f32,
    /// From 0 to 1 as the loser falls.
    ending: f32,
    still: bool,
}

impl Figure {
    fn follow(&mut self, duellist: &Duellist, spared_yet: bool, dt: f32) {
        if self.path.is_empty() {
            self.life = duellist.life.into();
        }
        // No event tells of a rollback or a restored state.
        if self.path.back() != Some(&duellist.tile) {
            self.path.push_back(duellist.tile);
        }
        if self.path.len() > 1 {
            self.hopped += dt / HOP_SECONDS;
        }
        // After a hidden tab, skip the hops that nobody saw.
        while self.hopped >= 1.0 || self.path.len() > 3 {
            self.hopped = 0.0;
            self.path.pop_front();
        }
        if !spared_yet {
            self.life = (self.life - LIFE_PER_SECOND * dt).max(duellist.life.into());
        }
    }

    /// The place under her, and her height above it in tiles.
    fn place(&self, reduced_motion: bool) -> (Vec2, f32) {
        let from = place(self.path[0]);
        let to = self.path.get(1).map_or(from, |&tile| place(tile));
        let lift = if reduced_motion { 0.0 } else { (self.hopped * PI).sin() * 0.45 };
        (from.lerp(to, self.hopped), lift)
    }
}

impl Figures {
    pub fn follow(&mut self, ui: &Ui, frame: &Frame<Duel>, effects: &Effects) {
        let position = frame.state.position();
        let fought = matches!(position.phase, Phase::Fighting { .. } | Phase::Won(_));
        let over = matches!(frame.confirmed.position().phase, Phase::Won(_));
        let is_new = self.by_seat[0].path.is_empty();
        for &event in frame.events.iter().filter(|_| !is_new) {
            if let Event::Moved(seat, tile) | Event::Blown(seat, tile) = event {
                self.by_seat[seat.index()].path.push_back(tile);
            }
        }
        let (mut landed, mut drained) = (true, true);
        for (seat, figure) in Seat::all(2).zip(&mut self.by_seat) {
            let duellist = &position.duellists[seat.index()];
            figure.follow(duellist, effects.hurt(seat).is_some_and(|(age, _)| age < 0.0), ui.dt());
            landed &= figure.path.len() == 1;
            drained &= figure.life == f32::from(duellist.life);
        }

        let before = (self.close_up, self.ending);
        let step = |value: f32, on: bool, seconds: f32| {
            let step = if is_new || ui.prefs.reduced_motion { 1.0 } else { ui.dt() / seconds };
            (value + if on { step } else { -step }).clamp(0.0, 1.0)
        };
        let casting = Seat::all(2).any(|seat| effects.age(Kind::Bolt(seat)).is_some());
        self.close_up = step(self.close_up, fought && landed, CLOSE_UP_SECONDS);
        self.ending = step(self.ending, over && !casting, ENDING_SECONDS);
        self.still = landed && drained && before == (self.close_up, self.ending);
    }

    pub fn close_up(&self) -> f32 {
        ease_out(self.close_up)
    }

    pub fn is_still(&self) -> bool {
        self.still
    }

    /// What the life bars show, by seat.
    pub fn lives(&self) -> [f32; 2] {
        self.by_seat.each_ref().map(|figure| figure.life)
    }

    /// Draws both, and says where.
    pub fn draw(
        &self,
        ui: &mut Ui,
        frame: &Frame<Duel>,
        field: Rect,
        grid: Grid,
        effects: &Effects,
        sway: f32,
    ) -> [Pose; 2] {
        let (near, view) = (self.close_up(), field.fit(Vec2::ONE));
        let places = self.by_seat.each_ref().map(|figure| figure.place(ui.prefs.reduced_motion));
        let poses = [0, 1].map(|index| {
            let on_tile = grid.point(places[index].0 - vec2(0.0, 0.24));
            let on_stage = view.at([0.25, 0.75][index], 0.49);
            let size = lerp(grid.tile * STATURE, view.w * 0.4, near);
            Pose { center: on_tile.lerp(on_stage, near), size }
        });
        let back_to_front = if places[0].0.y <= places[1].0.y { [0, 1] } else { [1, 0] };
        for index in back_to_front {
            let faces_east =
                if near > 0.0 { index == 0 } else { places[index].0.x <= places[1 - index].0.x };
            let actor = Actor {
                seat: Seat(index as u8),
                pose: poses[index],
                lift: places[index].1 / STATURE,
                facing: if faces_east { 1.0 } else { -1.0 },
                ending: self.ending,
                sway,
            };
            actor.draw(ui, frame, effects);
            if near > 0.0 && !frame.demo {
                actor.draw_life(ui, self.by_seat[index].life, frame, near);
            }
        }
        poses
    }
}

/// One figure in one frame. Lengths are shares of her size.
struct Actor {
    seat: Seat,
    pose: Pose,
    lift: f32,
    /// 1 for east and -1 for west.
    facing: f32,
    ending: f32,
    sway: f32,
}

impl Actor {
    fn draw(&self, ui: &mut Ui, frame: &Frame<Duel>, effects: &Effects) {
        let (position, Pose { center, size }) = (frame.state.position(), self.pose);
        let duellist = &position.duellists[self.seat.index()];
        let won = position.phase == Phase::Won(self.seat);
        let (joy, defeat) = if won { (self.ending, 0.0) } else { (0.0, ease_out(self.ending)) };
        let on_turn = position.actor == self.seat && self.ending == 0.0;

        let (feet, color) = (center + vec2(0.0, size * 0.43), ui.seat_color(self.seat.index()));
        if on_turn || won {
            ui.glow(center, size * 0.8, color.alpha(0.45).additive());
        }
        ui.ellipse(feet, vec2(0.36, 0.13) * size, color);
        ui.ellipse(feet, vec2(0.31, 0.1) * size, theme::INK.mix(color, 0.25));

        let motion = if ui.prefs.reduced_motion { 0.0 } else { 1.0 };
        let cast = effects.age(Kind::Bolt(self.seat));
        let lunge = cast.map_or(0.0, |age| (age / BOLT_SECONDS * PI).sin()) * motion;
        let hurt = effects.hurt(self.seat);
        let player =
            hurt.filter(|&(age, _)| age >= 0.0).map_or(0.0, |(age, _)| 1.0 - ease_out(age * 2.5));
        let wave = (ui.time() * 3.0 + f32::from(self.seat.0) * 2.0).sin() * self.sway;
        let leap = (ui.time() * 6.0).sin().abs() * 0.14 * joy * self.sway;
        let forwards = self.facing * (0.18 * lunge - (0.14 * player) * motion - 0.05 * defeat);
        let down = 0.02 * wave * (1.0 - defeat) - self.lift - leap + 0.2 * defeat;

        ui.scope(|ui| {
            ui.translate(center + vec2(forwards, down) * size);
            ui.rotate(self.facing * (0.15 * lunge - 0.2 * player * motion - 1.3 * defeat));
            let body = Sprite::new(look::portrait(duellist.character), Vec2::ZERO, size);
            let flash = if ui.prefs.reduced_flashing { 0.0 } else { player };
            ui.sprite(
                body.flip(self.facing < 0.0).tint(Color::WHITE.darker(0.45 * defeat)).flash(flash),
            );
            self.draw_weapon(ui, duellist, lunge);

            // The ward that an attack spends stays up until the spell arrives.
            if duellist.warded && !won || hurt.is_some_and(|(age, warded)| warded && age < 0.0) {
                let grown =
                    effects.age(Kind::Warded(self.seat)).map_or(1.0, |age| ease_back(age * 3.0));
                let ward = Sprite::new("duel/ward", Vec2::ZERO, size * 1.15);
                ui.sprite(ward.stretch(Vec2::splat(lerp(1.0, grown, motion))));
            }
        });
        if position.round() == 1 && self.ending == 0.0 && frame.local_seats() == [self.seat] {
            let style = Text::new((size * 0.26).max(13.0)).title().center().outlined().color(color);
            ui.text("You", feet + vec2(0.0, size * 0.2), style);
        }
    }

    fn draw_weapon(&self, ui: &mut Ui, duellist: &Duellist, swing: f32) {
        let size = self.pose.size;
        let hand = vec2(self.facing * 0.33, 0.17) * size;
        if duellist.charges > 0 {
            let reach = size * (0.2 + 0.14 * f32::from(duellist.charges));
            ui.glow(hand, reach, look::magic(duellist.character).additive());
        }
        let weapon = Sprite::new(look::weapon(duellist.weapon), hand, size * 0.44);
        ui.sprite(weapon.flip(self.facing < 0.0).rotate(self.facing * (swing - 0.15)));
        for charge in 0..duellist.charges {
            let round = Vec2::from_angle(
                ui.time() * 3.0 * self.sway.floor() + f32::from(charge) * TAU / 2.0,
            );
            ui.sprite(Sprite::new("duel/spark", hand + round * size * 0.2, size * 0.16));
        }
    }

    fn draw_life(&self, ui: &mut Ui, shown: f32, frame: &Frame<Duel>, opacity: f32) {
        let Pose { center, size } = self.pose;
        let bar = Rect::around(center + vec2(0.0, size * 0.8), vec2(0.85, 0.11) * size);
        ui.scope(|ui| {
            ui.fade(opacity);
            let life = frame.state.position().duellists[self.seat.index()].life;
            super::cards::life_bar(ui, bar, life, shown);
        });
    }
}
