//! The match in words, for a screen reader. Places are given from where the listener stands.

use peercade_rules::duel::{Duel, Event, FALL_DAMAGE, Phase, Position, Tile, rival_of};
use peercade_sim::Seat;
use peercade_ui::{Rect, Ui};

use super::prompt;
use crate::games::{Control, Frame};

/// Says what has happened, and whose decision is next. The board's words can be read at any time.
pub fn follow(ui: &mut Ui, frame: &Frame<Duel>, field: Rect) {
    let (position, locals) = (frame.state.position(), frame.local_seats());
    let listener = if let [only] = locals[..] { only } else { position.actor };
    for &event in frame.events {
        ui.announce(&happening(frame, event));
    }
    let board = board(frame, listener);
    ui.describe(field, &board);
    if !frame.running || !frame.is_local(position.actor) {
        return;
    }
    let whose = prompt::whose_turn(frame);
    let go = frame.key_name(position.actor, Control::Primary).unwrap_or_default();
    let text = match position.phase {
        Phase::Moving if position.round() == 1 && !go.is_empty() => {
            format!("{whose}. {board} Choose a tile with the direction keys, and go with {go}.")
        }
        Phase::Moving => format!("{whose}. {board}"),
        _ => format!("{whose}. {}", prompt::advice(position, None)),
    };
    // The same words may hold for two turns in a row.
    ui.status(&format!("duel {} {}", position.turns, position.actor.0), &text);
}

/// A move to `tile`, and what would come of it.
pub fn a_move(position: &Position, tile: Tile) -> String {
    let outcome = prompt::about(position, tile).map(|it| format!(". {it}")).unwrap_or_default();
    format!("Move {}{outcome}", way(position.acting().tile, tile))
}

fn board(frame: &Frame<Duel>, listener: Seat) -> String {
    let position = frame.state.position();
    let [own, rival] = [listener, rival_of(listener)].map(|seat| &position.duellists[seat.index()]);
    let mut text = format!(
        "{} is {}, with {} life and {} damage.",
        frame.name(rival_of(listener)),
        way(own.tile, rival.tile),
        rival.life,
        rival.power()
    );
    let tiles = position.board.tiles().filter(|&tile| position.board.stands(tile));
    let mut weapons =
        Vec::from_iter(tiles.filter_map(|tile| Some((tile, position.weapon_at(tile)?))));
    weapons.retain(|(_, weapon)| position.phase == Phase::Moving && weapon.damage() > own.power());
    weapons.sort_by_key(|(tile, _)| tile.distance(own.tile));
    for (tile, weapon) in weapons {
        text +=
            &format!(" {}, {} damage: {}.", weapon.name(), weapon.damage(), way(own.tile, tile));
    }
    if position.phase == Phase::Moving && position.is_last_chance() {
        text += " The edge is about to fall.";
    }
    text
}

fn happening(frame: &Frame<Duel>, event: Event) -> String {
    let name = |seat| frame.name(seat);
    match event {
        Event::Moved(seat, _) => format!("{} moves.", name(seat)),
        Event::Passed(seat) => format!("{} has no move.", name(seat)),
        Event::TimedOut(seat) => format!("{} ran out of time.", name(seat)),
        Event::Swapped(seat, weapon) => format!("{} takes the {}.", name(seat), weapon.name()),
        Event::RingFell(_) => "The edge falls.".to_owned(),
        Event::Blown(seat, _) => format!("{} is blown inland, for {FALL_DAMAGE} life.", name(seat)),
        Event::FightBegan(_) => "The fight begins.".to_owned(),
        Event::Defended(seat) => format!("{} defends.", name(seat)),
        Event::Struck { by, damage, life_left, .. } => {
            format!(
                "{} strikes for {damage}. {} has {life_left} life.",
                name(by),
                name(rival_of(by))
            )
        }
        Event::Won(seat) => format!("{} wins.", name(seat)),
    }
}

/// `2 right and 1 up`.
fn way(from: Tile, to: Tile) -> String {
    let leg = |from: u8, to: u8, [back, on]: [&str; 2]| {
        (from != to).then(|| format!("{} {}", from.abs_diff(to), if to < from { back } else { on }))
    };
    let legs = [leg(from.x, to.x, ["left", "right"]), leg(from.y, to.y, ["up", "down"])];
    legs.into_iter().flatten().reduce(|a, b| format!("{a} and {b}")).unwrap_or("right here".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_way_is_given_in_the_directions_of_the_keys() {
        let ways =
            [(6, 3), (4, 7), (1, 4), (4, 4)].map(|(x, y)| way(Tile::new(4, 4), Tile::new(x, y)));
        assert_eq!(ways, ["2 right and 1 up", "3 down", "3 left", "right here"]);
    }
}
