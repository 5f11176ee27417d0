//! The panel that says what is being decided, with the clock and the buttons.

use std::f32::consts::{FRAC_PI_2, TAU};

use peercade_rules::duel::{Act, Duel, FALL_DAMAGE, MAX_CHARGES, Phase, Position, Tile, Variant};
use peercade_sim::Simulation;
use peercade_ui::{Rect, Sprite, Text, Ui, theme};

use super::input::{ActInput, HURRY_SECONDS, seconds_left};
use crate::games::Frame;

pub fn draw(ui: &mut Ui, frame: &Frame<Duel>, panel: Rect, input: &mut ActInput) {
    let position = frame.state.position();
    let roomy = panel.h >= 150.0;
    ui.panel(panel);
    let mut room = panel.pad(12.0, if roomy { 12.0 } else { 7.0 });
    let mut head = room.cut_top(if roomy { 38.0 } else { 30.0 });
    let foot = room.cut_bottom(if roomy { 52.0 } else { theme::ROW });

    if let Phase::Won(seat) = position.phase {
        let words = match frame.state.series().filter(|_| frame.state.winners().is_none()) {
            Some(series) => format!("{} takes game {}", frame.name(seat), series.game()),
            None => format!("{} wins!", frame.name(seat)),
        };
        return ui.label(
            &words,
            panel.inset(12.0),
            Text::new(28.0).title().center().color(theme::GOLD),
        );
    }
    draw_clock(ui, frame.state, head.cut_right(head.h));
    head.cut_right(6.0);
    let seat = position.actor;
    ui.label(&whose_turn(frame), head, Text::HEADING.color(ui.seat_color(seat.index())));
    let words =
        if frame.is_local(seat) { advice(position, input.aim()) } else { waiting_text(position) };
    ui.label(&words, room, Text::new(if panel.h >= 180.0 { 15.0 } else { 13.0 }));

    match pair(position).filter(|_| frame.is_local(seat)) {
        Some(pair) => {
            input.offer_pair(ui, frame, foot, pair.each_ref().map(|(act, it)| (*act, &**it)))
        }
        None => draw_round(ui, position, foot),
    }
}

/// The two acts to choose between, with their labels, unless it is time to move.
pub fn pair(position: &Position) -> Option<[(Act, String); 2]> {
    match position.phase {
        Phase::Offered => Some([(Act::Swap, "Swap".into()), (Act::Keep, "Keep".into())]),
        Phase::Fighting { .. } => {
            let attack = format!("Attack for {}", position.acting().damage_to(position.waiting()));
            Some([(Act::Attack, attack), (Act::Defend, "Defend".into())])
        }
        Phase::Moving | Phase::Won(_) => None,
    }
}

pub fn whose_turn(frame: &Frame<Duel>) -> String {
    let seat = frame.state.position().actor;
    match frame.local_seats() == [seat] {
        true => "Your turn".to_owned(),
        false => format!("{}'s turn", frame.name(seat)),
    }
}

fn draw_clock(ui: &mut Ui, duel: &Duel, face: Rect) {
    let seconds = seconds_left(duel);
    let color = if seconds <= HURRY_SECONDS { theme::BAD } else { theme::TEXT };
    let share = f32::from(duel.ticks_left()) / f32::from(duel.turn_ticks());
    let radius = face.h / 2.0 - 1.5;
    ui.describe(face, &format!("{seconds} seconds left"));
    ui.ring(face.center(), radius, 3.0, theme::RAISED);
    ui.arc(face.center(), radius, -FRAC_PI_2, share * TAU - FRAC_PI_2, 3.0, color);
    ui.label(
        &seconds.to_string(),
        face.inset(4.0),
        Text::new(face.h * 0.42).bold().center().color(color),
    );
}

fn draw_round(ui: &mut Ui, position: &Position, foot: Rect) {
    let Some(turns) = position.turns_to_fall() else { return };
    let mut row = foot.pad(0.0, 8.0);
    ui.rect(Rect { h: 1.0, ..foot }, theme::LINE);
    ui.label(&format!("Round {}", position.round()), row.cut_left(84.0), Text::BODY.bold());
    let words = match turns {
        ..=1 => "Edge falls after this move".to_owned(),
        2..=6 => format!("Edge falls in {turns} moves"),
        _ => format!("Edge falls in round {}", position.round_of_fall()),
    };
    if position.is_last_chance() {
        ui.sprite(Sprite::within("duel/danger", row.cut_right(24.0).pad(2.0, 0.0)));
    }
    let color = if position.is_last_chance() { theme::GOLD } else { theme::MUTED };
    ui.label(&words, row, Text::new(14.0).right().color(color));
}

/// What a player at this screen needs to know in order to decide.
pub fn advice(position: &Position, aim: Option<Tile>) -> String {
    let own = position.acting();
    match (position.phase, position.weapon_at(own.tile)) {
        (Phase::Offered, Some(found)) => format!(
            "The {} does {} damage. Your {} does {}.",
            found.name(),
            found.damage(),
            own.weapon.name(),
            own.weapon.damage()
        ),
        (Phase::Fighting { .. }, _) if !position.legal_acts().contains(&Act::Defend) => {
            "The wards are spent. Only attacks are left.".to_owned()
        }
        (Phase::Fighting { .. }, _) => {
            let charges = position.variant == Variant::Tactics && own.charges < MAX_CHARGES;
            let charged = own.power() + own.weapon.damage();
            match (own.warded, charges) {
                (false, false) => "Defending halves the next attack on you.".to_owned(),
                (true, false) => {
                    "Your ward is up already. Defending again adds nothing.".to_owned()
                }
                (false, true) => format!(
                    "Defending halves the next attack on you, and charges yours to {charged}."
                ),
                (true, true) => {
                    format!("Your ward is up. Defending charges your attack to {charged}.")
                }
            }
        }
        _ => aim.and_then(|tile| about(position, tile)).unwrap_or_else(|| {
            let words = match position.legal_acts()[..] {
                [Act::Pass] => "You are boxed in, and must pass.",
                _ if position.is_last_chance() => "Move to a lit tile. Keep off the cracked edge!",
                _ if position.round() <= 2 => {
                    "Move to a lit tile. Find a stronger weapon before you fight."
                }
                _ => "Move to a lit tile. Stop beside your rival to strike first.",
            };
            words.to_owned()
        }),
    }
}

/// What would come of a move to `tile`, if anything.
pub fn about(position: &Position, tile: Tile) -> Option<String> {
    let rival = position.waiting();
    let outcome = if tile.is_beside(rival.tile) {
        Some("Starts the fight. You strike first.".to_owned())
    } else if position.falls_next(tile) {
        Some(format!("This tile is about to fall, and would cost {FALL_DAMAGE} life."))
    } else {
        position
            .is_exposed(tile)
            .then(|| "Your rival could reach you here and strike first.".into())
    };
    let weapon =
        position.weapon_at(tile).map(|it| format!("{}: {} damage.", it.name(), it.damage()));
    weapon.into_iter().chain(outcome).reduce(|first, second| format!("{first} {second}"))
}

/// What somebody elsewhere is deciding.
fn waiting_text(position: &Position) -> String {
    match (position.phase, position.weapon_at(position.acting().tile)) {
        (Phase::Offered, Some(found)) => format!("Has found the {}.", found.name()),
        (Phase::Fighting { .. }, _) => "Attack, or defend?".into(),
        _ => "Choosing a move…".into(),
    }
}
