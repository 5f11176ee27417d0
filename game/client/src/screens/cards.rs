//! The games as cards, with bots playing on each.

use peercade_sim::Game;
use peercade_ui::{Rect, Text, Ui, sound, theme, vec2};

use super::demo::Demo;
use crate::games::{self, ViewEntry};

/// A card for each game.
pub struct Cards(Vec<Demo>);

impl Cards {
    /// Starts every game's bots.
    pub fn new() -> Cards {
        Cards(games::playable().map(|(game, entry)| Demo::new(game, entry)).collect())
    }

    /// Draws the cards in `area`, and gives the one that was picked. Tests know each as `<verb>-<game>`.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        verb: &str,
    ) -> Option<(&'static Game, &'static ViewEntry)> {
        let count = self.0.len().max(1);
        let columns = if area.w > area.h * 1.3 { count } else { 2 };
        let rows = count.div_ceil(columns);
        let gap = (area.w / 60.0).clamp(8.0, 18.0);
        let area =
            area.at_most(columns as f32 * 300.0, rows as f32 * area.w / columns as f32 * 1.5);
        let mut picked = None;
        for (demo, cell) in self.0.iter_mut().zip(area.grid(columns, rows, gap)) {
            if card(ui, cell, demo, verb) {
                ui.play(sound::CLICK);
                picked = Some((demo.game, demo.entry));
            }
        }
        picked
    }
}

fn card(ui: &mut Ui, cell: Rect, demo: &mut Demo, verb: &str) -> bool {
    let (info, card) = (demo.game.info, demo.entry.card);
    let response = ui.hotspot(&format!("{verb}-{}", info.id), cell);
    let lit = response.hovered || response.focused;
    let frame = cell.shift(vec2(0.0, if lit && !response.held { -3.0 } else { 0.0 }));
    ui.gradient(
        frame,
        theme::RADIUS,
        theme::PANEL,
        theme::PANEL.mix(card.color, if lit { 0.34 } else { 0.2 }),
    );
    ui.border(frame, theme::RADIUS, 2.0, card.color.alpha(if lit { 1.0 } else { 0.55 }));
    ui.focus_ring(frame, theme::RADIUS, response);

    let mut inner = frame.inset(8.0);
    let roomy = frame.h > 215.0;
    let large = roomy && frame.w > 215.0;
    let mut words = inner
        .cut_bottom(if large {
            92.0
        } else if roomy {
            76.0
        } else {
            36.0
        })
        .pad(4.0, 0.0);
    if inner.h > 24.0 {
        demo.show(ui, inner);
    }
    words.cut_top(6.0);
    let mut title = words.cut_top(if large { 44.0 } else { 32.0 });
    if title.w > 112.0 {
        ui.art(card.icon, title.cut_left(title.h).inset(1.0));
        title.cut_left(7.0);
    }
    ui.whole_label(
        info.name,
        title,
        Text::new(if large { 28.0 } else { 21.0 }).title().color(card.color),
    );
    if roomy {
        words.cut_top(2.0);
        ui.paragraph(
            card.tagline,
            words,
            Text::new(if large { 14.0 } else { 12.0 }).color(theme::TEXT.alpha(0.85)),
        );
    }
    response.clicked
}
