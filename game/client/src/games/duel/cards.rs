//! Each duellist's card: who she is, her life and her weapon.

use peercade_rules::duel::{
    Duel, Duellist, FULL_LIFE, GAMES_TO_WIN, MAX_CHARGES, Phase, Variant, rival_of,
};
use peercade_sim::{Seat, Simulation};
use peercade_ui::{Rect, Sprite, Text, Ui, theme, vec2};

use super::look;
use crate::games::Frame;

/// From this height a card has room for the character's title and the weapon's name.
const ROOMY: f32 = 124.0;

pub fn draw(ui: &mut Ui, frame: &Frame<Duel>, cards: [Rect; 2], lives: [f32; 2]) {
    for seat in Seat::all(2) {
        draw_card(ui, frame, seat, cards[seat.index()], lives[seat.index()]);
    }
}

fn draw_card(ui: &mut Ui, frame: &Frame<Duel>, seat: Seat, card: Rect, shown_life: f32) {
    let position = frame.state.position();
    let [own, rival] = [seat, rival_of(seat)].map(|it| &position.duellists[it.index()]);
    ui.panel(card);
    let (name, weapon) = (frame.name(seat), own.weapon.name());
    let ward = if own.warded { ", warded" } else { "" };
    ui.describe(
        card,
        &format!("{name}: {} life{ward}. {weapon}, {} damage.", own.life, own.power()),
    );
    if frame.state.awaits(seat) {
        ui.border(card, theme::RADIUS, 2.5, ui.seat_color(seat.index()));
    }

    let roomy = card.h >= ROOMY;
    let mut room = card.inset(if roomy { 12.0 } else { 7.0 });
    let portrait = room.cut_left(room.h.min(room.w * 0.33));
    draw_portrait(ui, own, seat, portrait);
    if let Some(series) = frame.state.series() {
        draw_wins(ui, series.wins[seat.index()], portrait);
    }
    room.cut_left(if roomy { 12.0 } else { 5.0 });
    let name = Text::new(if roomy { 19.0 } else { 15.0 }).bold();
    ui.name(frame.name(seat), room.cut_top(room.h * if roomy { 0.2 } else { 0.33 }), name);
    if roomy {
        let who = format!("{}, {}", own.character.name(), own.character.title());
        ui.label(&who, room.cut_top(20.0), Text::SMALL);
    }
    let life = room.cut_top(room.h * 0.46);
    life_bar(ui, life.at_most(life.w, 18.0), own.life, shown_life);

    ui.art(look::weapon(own.weapon), room.cut_left(room.h.min(36.0)));
    let damage = own.power().to_string();
    let style = Text::new(if roomy { 22.0 } else { 16.0 }).title().color(theme::GOLD);
    ui.label(&damage, room.cut_left(ui.measure(&damage, style) + 8.0), style.center());
    if !roomy {
        let word = if own.charges == 0 { "damage" } else { "charged" };
        return ui.label(if room.w > 42.0 { word } else { "" }, room, Text::SMALL);
    }
    let outlook = match (position.variant, own.hits_to_beat(rival)) {
        _ if matches!(position.phase, Phase::Won(_)) => String::new(),
        // Charges make a count of hits misleading.
        (Variant::Tactics, _) => format!("Charges: {} of {MAX_CHARGES}", own.charges),
        (Variant::Classic, 1) => "Wins in 1 hit".to_owned(),
        (Variant::Classic, hits) => format!("Wins in {hits} hits"),
    };
    let [top, bottom] = room.pad(2.0, 0.0).at_most(room.w, 34.0).rows(0.0);
    ui.label(own.weapon.name(), top, Text::new(13.0));
    ui.label(&outlook, bottom, Text::SMALL);
}

fn draw_portrait(ui: &mut Ui, own: &Duellist, seat: Seat, room: Rect) {
    let frame = room.at_most(room.w, room.w);
    ui.circle(frame.center(), frame.w * 0.48, theme::RAISED.mix(look::magic(own.character), 0.22));
    ui.art(look::portrait(own.character), frame);
    ui.badge(seat.index(), frame.at(0.13, 0.9), (frame.w * 0.24).max(16.0));
    if own.warded {
        ui.sprite(Sprite::new("duel/shield", frame.at(0.85, 0.85), frame.w * 0.4));
    }
}

/// A bright trophy for each game of three that is won, and a dim one for each that is still needed.
fn draw_wins(ui: &mut Ui, wins: u8, portrait: Rect) {
    ui.describe(portrait, &format!("{wins} of {GAMES_TO_WIN} games won"));
    let size = (portrait.w * 0.26).clamp(15.0, 22.0);
    for nth in 0..GAMES_TO_WIN {
        let at = portrait.min() + vec2(0.3, 0.4 + 1.05 * f32::from(nth)) * size;
        ui.circle(at, size / 2.0, theme::INK);
        ui.icon("ui/trophy", at, size * 0.7, if nth < wins { theme::GOLD } else { theme::LINE });
    }
}

/// `shown` trails `life` after a blow, and the difference is drawn pale.
pub fn life_bar(ui: &mut Ui, rect: Rect, life: u8, shown: f32) {
    let color = match life {
        51.. => theme::GOOD,
        26.. => theme::GOLD,
        _ => theme::BAD,
    };
    let bar = Rect { x: rect.x + rect.h * 0.6, w: rect.w - rect.h * 0.6, ..rect };
    let filled = |life: f32| Rect { w: bar.w * life / f32::from(FULL_LIFE), ..bar };
    ui.round_rect(bar, 5.0, theme::RAISED);
    if shown > f32::from(life) {
        ui.round_rect(filled(shown), 5.0, theme::TEXT);
    }
    ui.round_rect(filled(life.into()), 5.0, color.darker(0.12));
    ui.sprite(Sprite::new("duel/heart", bar.at(0.0, 0.5), rect.h * 1.35));
    let style = Text::new(rect.h * 0.8).bold().center().outlined();
    ui.text(&format!("{shown:.0}"), bar.center(), style);
}
