//! The games as cards, with bots playing on each.

use peercade_sim::Game;
use peercade_ui::{Rect, Text, Ui, sound, theme, vec2};

use super::demo::Demo;
use crate::games::{self, ViewEntry};

/// What a card says in place of its tagline, when the game is picked for a room.
pub struct Facts {
    /// How many play, and for how long.
    pub size: String,
    /// How well that suits the room, and whether it seats all who want to play.
    pub fit: (String, bool),
    /// How many have voted for it, and whether this player is among them.
    pub votes: (usize, bool),
}

/// A card for each game. Their bots start when they are first shown, which a link never does.
#[derive(Default)]
pub struct Cards(Vec<Demo>);

impl Cards {
    /// Draws the cards in `area`, and gives the one that was picked. Tests know each as `<verb>-<game>`.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        verb: &str,
        facts: impl Fn(&Game, &ViewEntry) -> Option<Facts>,
    ) -> Option<(&'static Game, &'static ViewEntry)> {
        if self.0.is_empty() {
            self.0.extend(games::playable().map(|(game, entry)| Demo::new(game, entry)));
        }
        let count = self.0.len().max(1);
        let columns = if area.w > area.h * 1.3 { count } else { 2 };
        let rows = count.div_ceil(columns);
        let gap = (area.w / 60.0).clamp(8.0, 18.0);
        let area =
            area.at_most(columns as f32 * 300.0, rows as f32 * area.w / columns as f32 * 1.5);
        let mut picked = None;
        for (demo, cell) in self.0.iter_mut().zip(area.grid(columns, rows, gap)) {
            if card(ui, cell, demo, verb, facts(demo.game, demo.entry)) {
                ui.play(sound::CLICK);
                picked = Some((demo.game, demo.entry));
            }
        }
        picked
    }
}

fn card(ui: &mut Ui, cell: Rect, demo: &mut Demo, verb: &str, facts: Option<Facts>) -> bool {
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
        } else if roomy || facts.is_some() {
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
    if let Some(Facts { size, fit: (fit, fits), votes }) = facts {
        let [first, mut second] = words.rows(0.0);
        let style = Text::new(if large { 14.0 } else { 12.0 });
        ui.label(&size, first, style);
        let (icon, color) =
            if fits { ("ui/check", theme::GOOD) } else { ("ui/again", theme::GOLD) };
        ui.icon(icon, second.cut_left(18.0).at(0.4, 0.5), 14.0, color);
        ui.label(&fit, second, style.bold().color(color));
        show_votes(ui, frame.inset(12.0).cut_top(26.0), votes);
    } else if roomy {
        words.cut_top(2.0);
        ui.paragraph(
            card.tagline,
            words,
            Text::new(if large { 14.0 } else { 12.0 }).color(theme::TEXT.alpha(0.85)),
        );
    }
    response.clicked
}

fn show_votes(ui: &mut Ui, mut row: Rect, (count, own): (usize, bool)) {
    if count == 0 {
        return;
    }
    let text = if count == 1 { "1 vote".into() } else { format!("{count} votes") };
    let style = Text::new(14.0).bold().center().color(theme::INK);
    let pill = row.cut_right(ui.measure(&text, style) + 20.0);
    ui.round_rect(pill, pill.h / 2.0, if own { theme::GOLD } else { theme::TEXT });
    ui.label(&text, pill, style);
}
