//! Tips for a player's first match of a game. Each shows once, beside what it is about, and takes
//! no input, so the match goes on under it.

use peercade_ui::{Rect, Text, Ui, Vec2, theme, vec2};

use crate::games::Tip;

const STYLE: Text = Text::new(14.0).bold().color(theme::INK).center();
const WIDTH: f32 = 236.0;
const PADDING: f32 = 9.0;
/// From what a tip points at to its edge, which leaves the neighbours of that in view.
const DISTANCE: f32 = 112.0;
/// What moves under a tip shows through.
const OPACITY: f32 = 0.86;
const RING: f32 = 20.0;
/// A tip that no longer applies stays this long, to be read. Half of it lies between two tips.
const LEAST_SECONDS: f32 = 2.0;
const FADE_SECONDS: f32 = 0.2;

/// The tips of one match.
#[derive(Default)]
pub struct Tips {
    seen: Vec<&'static str>,
    shown: Option<Shown>,
    seconds: f32,
}

struct Shown {
    tip: Tip,
    /// Where it first pointed. It stays by that, since moving text is hard to read.
    anchor: Vec2,
}

impl Tips {
    /// Shows the first of the tips that apply and are new, within `area`.
    pub fn show(&mut self, ui: &mut Ui, area: Rect, apply: &[Tip]) {
        self.seconds += ui.dt();
        let is_new = |tip: &&Tip| !self.seen.contains(&tip.text) && area.contains(tip.at);
        let is_time = self.seen.is_empty() || self.seconds > LEAST_SECONDS / 2.0;
        if let Some(&tip) = apply.iter().find(is_new).filter(|_| self.shown.is_none() && is_time) {
            ui.announce(tip.text);
            self.seen.push(tip.text);
            (self.shown, self.seconds) = (Some(Shown { tip, anchor: tip.at }), 0.0);
        }
        let Some(Shown { tip, anchor }) = &mut self.shown else { return };
        let now = apply.iter().find(|it| it.text == tip.text);
        *tip = *now.unwrap_or(tip);
        // One that passed before it could be read may come again.
        if now.is_none() && self.seconds < LEAST_SECONDS / 2.0 {
            self.seen.pop();
            (self.shown, self.seconds) = (None, LEAST_SECONDS);
            return ui.animate();
        }
        let longest = 2.0 * LEAST_SECONDS + tip.text.len() as f32 / 18.0;
        if self.seconds > if now.is_some() { longest } else { LEAST_SECONDS } {
            (self.shown, self.seconds) = (None, 0.0);
            return;
        }
        ui.redraw_in(if self.seconds < FADE_SECONDS { 0.0 } else { 0.25 });
        ui.scope(|ui| {
            ui.set_floating();
            ui.fade(if ui.prefs.reduced_motion { 1.0 } else { self.seconds / FADE_SECONDS });
            draw(ui, area.inset(4.0), tip.text, *anchor, now.map(|it| it.at));
        });
    }
}

fn draw(ui: &mut Ui, area: Rect, text: &str, anchor: Vec2, target: Option<Vec2>) {
    let width = (WIDTH * ui.text_growth()).min(area.w);
    let size = vec2(width, ui.paragraph_height(text, width - 2.0 * PADDING, STYLE) + 2.0 * PADDING);
    let way = if anchor.y > area.center().y { Vec2::NEG_Y } else { Vec2::Y };
    let corner = anchor + way * (DISTANCE + size.y / 2.0) - size / 2.0;
    let corner = corner.min(area.max() - size).max(area.min());
    let bubble = Rect::between(corner, corner + size);
    if let Some(target) = target {
        let start = target.clamp(bubble.min(), bubble.max());
        let end = target + (start - target).normalize_or_zero() * RING;
        for (width, color) in [(5.0, theme::INK), (2.5, theme::TEXT)] {
            ui.line(start, end, width, color);
            ui.ring(target, RING, width, color);
        }
    }
    ui.round_rect(bubble, 10.0, theme::TEXT.alpha(OPACITY));
    ui.border(bubble.inset(-1.5), 11.0, 1.5, theme::INK);
    ui.paragraph(text, bubble.inset(PADDING), STYLE);
}

#[cfg(test)]
mod tests {
    use peercade_ui::Viewport;

    use super::*;

    /// The tips that show in half a minute, given those that apply in each twentieth of a second.
    fn shown(texts: impl Fn(i32) -> &'static [&'static str]) -> Vec<String> {
        let (mut ui, mut tips) = (crate::games::tests::screen(), Tips::default());
        let viewport = Viewport { pixels: vec2(400.0, 400.0), density: 1.0 };
        let frame = |nth| {
            let apply = Vec::from_iter(texts(nth).iter().map(|text| Tip { text, at: Vec2::ONE }));
            let output =
                ui.frame(viewport, f64::from(nth) / 20.0, |ui| tips.show(ui, ui.screen(), &apply));
            assert!(output.targets.is_empty(), "a tip takes no input");
            output.texts.join(" ")
        };
        let mut shown = Vec::from_iter((0..600).map(frame));
        shown.dedup();
        shown.retain(|text| !text.is_empty());
        shown
    }

    #[test]
    fn tips_come_one_at_a_time_and_each_only_once() {
        assert_eq!(shown(|_| &["Eat", "Run"]), ["Eat", "Run"]);
    }

    #[test]
    fn a_tip_that_passes_at_once_gives_way_and_comes_again() {
        let texts = |nth| if (10..200).contains(&nth) { &["Run"][..] } else { &["Wait"] };
        assert_eq!(shown(texts), ["Wait", "Run", "Wait"]);
    }
}
