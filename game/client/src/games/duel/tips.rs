//! What a newcomer is told, and when.

use peercade_rules::duel::{Act, Duel, Phase, Tile};
use peercade_ui::{Rect, Ui};

use super::layout::Grid;
use crate::games::Frame;

pub fn offer(ui: &Ui, frame: &Frame<Duel>, grid: Grid, field: Rect) {
    let position = frame.state.position();
    let tip = |tile: Option<Tile>, text| {
        tile.into_iter().for_each(|tile| frame.tip(ui, grid.cell(tile).center(), text));
    };
    if !frame.is_local(position.actor) {
        return;
    }
    if let Phase::Fighting { .. } = position.phase {
        frame.tip(ui, field.at(0.5, 0.4), "Take turns to attack. At 0 life, the duel is lost.");
    }
    if position.phase != Phase::Moving {
        return;
    }
    let (own, rival, acts) = (position.acting(), position.waiting(), position.legal_acts());
    let moves =
        || acts.iter().filter_map(|act| if let Act::Move(tile) = act { Some(*tile) } else { None });
    tip(Some(own.tile), "This is you. Go to a lit tile, up to three in a line.");
    tip(
        moves().find(|&it| it.is_beside(rival.tile)),
        "Stop here to start the fight, and strike first.",
    );
    tip(
        moves().find(|&it| position.falls_next(it)),
        "Cracked tiles are about to fall. Keep off them.",
    );
    let better =
        position.pickups.iter().filter(|it| position.weapon_at(it.tile) > Some(own.weapon));
    let nearest = better.min_by_key(|it| it.tile.distance(own.tile));
    tip(nearest.map(|it| it.tile), "Stop on a weapon to take it. The number is its damage.");
    tip(
        moves().find(|&it| position.is_exposed(it)),
        "Here your rival could reach you, and strike first.",
    );
}
