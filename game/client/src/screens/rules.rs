//! A game's rules page, and the pages of its own.

use peercade_sim::{Game, Seat};
use peercade_ui::{Key, Rect, Text, Ui, theme};

use super::hints;
use crate::controls::Devices;
use crate::games::{Page, Section, ViewEntry};

const ART: f32 = 56.0;
const HINT_HEIGHT: f32 = 28.0;
const PADDING: f32 = 14.0;

/// Draws the rules, and says whether the player is done with them.
pub fn rules(ui: &mut Ui, game: &Game, entry: &ViewEntry, devices: &Devices) -> bool {
    let (body, back) = ui.page(&format!("How to play {}", game.info.name), 1000.0);
    ui.scroll(&format!("rules-{}", game.info.id), body, |ui, column| {
        let player = [(Seat(0), devices.first_player())];
        let lines =
            hints::lines(ui, entry.controls, (devices, &player), column.w - 2.0 * PADDING, false);
        let panel = column.row(lines.len() as f32 * HINT_HEIGHT + 26.0 + PADDING * 1.5);
        ui.panel(panel);
        let mut inner = panel.pad(PADDING, PADDING * 0.75);
        ui.caption(&mut inner, "Controls");
        lines.iter().for_each(|line| line.show(ui, inner.cut_top(HINT_HEIGHT)));

        let across = if column.w > 720.0 { 2 } else { 1 };
        let width = (column.w + theme::GAP) / across as f32 - theme::GAP;
        for sections in entry.rules.chunks(across) {
            let height = sections.iter().map(|it| height(ui, it, width)).fold(0.0, f32::max);
            for (it, cell) in sections.iter().zip(column.row(height).grid(across, 1, theme::GAP)) {
                section(ui, cell, it, entry);
            }
        }
    });
    back
}

/// Draws a page of a game's own, and says whether the player is done with it.
pub fn page(ui: &mut Ui, page: &Page) -> bool {
    let (body, back) = ui.page(page.title, 1200.0);
    ui.scope(|ui| (page.draw)(ui, body));
    back || ui.key(Key::Char(page.key))
}

const PROSE: Text = Text::new(15.0).color(theme::TEXT.alpha(0.88));

fn height(ui: &Ui, section: &Section, width: f32) -> f32 {
    let art = if section.art.is_some() { ART + PADDING } else { 0.0 };
    (ui.paragraph_height(section.text, width - 2.0 * PADDING - art, PROSE) + 30.0).max(ART)
        + 2.0 * PADDING
}

fn section(ui: &mut Ui, cell: Rect, section: &Section, entry: &ViewEntry) {
    ui.panel(cell);
    let mut inner = cell.inset(PADDING);
    if let Some(art) = section.art {
        ui.art(art, Rect { h: ART, ..inner.cut_left(ART) });
        inner.cut_left(PADDING);
    }
    ui.label(section.title, inner.cut_top(30.0), Text::HEADING.color(entry.card.color));
    ui.paragraph(section.text, inner, PROSE);
}
