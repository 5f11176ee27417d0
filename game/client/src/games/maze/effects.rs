//! Points that float up and ripples that spread, where something was eaten or won.

use peercade_ui::{Color, Text, Ui, Vec2, ease_back, ease_out, vec2};

use super::look::{UNIT, WIDTH};

const WORDS_SECONDS: f32 = 1.1;
const RIPPLE_SECONDS: f32 = 0.5;

enum Shape {
    Words(String),
    /// It spreads to this radius.
    Ripple(f32),
}

struct Effect {
    shape: Shape,
    at: Vec2,
    color: Color,
    /// From 0 to 1 over its life.
    age: f32,
}

/// Those that show just now.
#[derive(Default)]
pub struct Effects(Vec<Effect>);

impl Effects {
    pub fn words(&mut self, words: impl ToString, at: Vec2, color: Color) {
        let at = vec2(at.x.clamp(2.0 * UNIT, WIDTH - 2.0 * UNIT), at.y.max(2.5 * UNIT));
        self.0.push(Effect { shape: Shape::Words(words.to_string()), at, color, age: 0.0 });
    }

    pub fn ripple(&mut self, tiles: f32, at: Vec2, color: Color) {
        self.0.push(Effect { shape: Shape::Ripple(tiles * UNIT), at, color, age: 0.0 });
    }

    pub fn draw(&mut self, ui: &mut Ui) {
        let calm = ui.prefs.reduced_motion;
        for Effect { shape, at, color, age } in &mut self.0 {
            match shape {
                Shape::Words(words) => ui.scope(|ui| {
                    let rise = if calm { 1.0 } else { ease_out(*age) };
                    ui.translate(*at - Vec2::Y * (0.5 + rise) * UNIT);
                    ui.scale(if calm { 1.0 } else { 0.7 + 0.3 * ease_back(*age * 6.0) });
                    ui.fade((1.0 - *age) * 4.0);
                    let style = Text::new(0.95 * UNIT).title().center().outlined().color(*color);
                    ui.text(words, Vec2::ZERO, style);
                    *age += ui.dt() / WORDS_SECONDS;
                }),
                Shape::Ripple(radius) => {
                    if !calm {
                        let width = 0.3 * UNIT * (1.0 - *age);
                        ui.ring(*at, *radius * ease_out(*age), width, color.alpha(1.0 - *age));
                    }
                    *age += ui.dt() / RIPPLE_SECONDS;
                }
            }
        }
        self.0.retain(|effect| effect.age < 1.0);
    }
}
