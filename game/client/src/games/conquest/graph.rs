//! The result's graphs of territory and troops over the rounds.

use peercade_rules::conquest::{Conquest, Holding};
use peercade_ui::{Rect, Text, Ui, Vec2, theme};

pub const HEIGHT: f32 = 132.0;

pub fn draw(ui: &mut Ui, state: &Conquest, area: Rect) {
    let [left, right] = area.columns(theme::GAP);
    territories(ui, state, left);
    plot(ui, state, right, "Troops", |holding| holding.troops);
}

pub fn territories(ui: &mut Ui, state: &Conquest, rect: Rect) {
    plot(ui, state, rect, "Territories", |holding| holding.territories.into());
}

fn plot(ui: &mut Ui, state: &Conquest, rect: Rect, title: &str, value: fn(&Holding) -> u32) {
    let history = state.history();
    let rounds = history.len().saturating_sub(1).max(1);
    let most = history.iter().flatten().map(value).fold(1, u32::max);
    let small = Text::new(11.0).color(theme::MUTED);

    ui.round_rect(rect, 9.0, theme::RAISED.alpha(0.35));
    let mut field = rect.pad(9.0, 4.0);
    let (mut head, mut foot) = (field.cut_top(19.0), field.cut_bottom(16.0));
    let peak = format!("peak {most}");
    let place = head.cut_right(ui.measure(&peak, small) + 2.0);
    ui.label(title, head, Text::new(12.5).bold());
    ui.label(&peak, place, small.right());
    ui.label("Start", foot.cut_left(foot.w * 0.4), small);
    ui.label(&format!("Round {rounds}"), foot, small.right());
    let field = field.pad(3.0, 5.0);
    for level in [0.0, 0.5, 1.0] {
        ui.polyline(&[field.at(0.0, level), field.at(1.0, level)], 1.0, theme::LINE.alpha(0.6));
    }

    let mut ends = Vec::new();
    for seat in state.seated().map(|seat| seat.index()) {
        let place = |(round, row): (usize, &Vec<Holding>)| {
            field.at(round as f32 / rounds as f32, 1.0 - value(&row[seat]) as f32 / most as f32)
        };
        // A line ends in the round in which its player went out.
        let lasted = history.iter().take_while(|row| row[seat].territories > 0).count() + 1;
        let line: Vec<Vec2> = history.iter().enumerate().take(lasted).map(place).collect();
        ui.polyline(&line, 2.0, ui.seat_color(seat));
        ends.extend(line.last().map(|&end| (seat, end)));
    }
    for (seat, end) in ends {
        ui.badge(seat, end, 13.0);
    }
}
