//! How a careless bot moves: sensibly, but with no thought for its rival's reply.

use super::best_act;
use crate::duel::board::MoveCounts;
use crate::duel::{Act, Position};

/// Takes a fight that it would win and shuns one that it would lose. Otherwise it keeps off the
/// falling edge, fetches the weapon that is most worth the walk, and then goes for its rival.
pub(super) fn choose(position: &Position) -> Act {
    let (own, rival, board) = (position.acting(), position.waiting(), &position.board);
    let from_here = board.moves_from(own.tile);
    let wanted = position
        .pickups
        .iter()
        .filter(|pickup| pickup.weapon > own.weapon && pickup.tile != rival.tile)
        .filter(|pickup| from_here[pickup.tile] != MoveCounts::UNREACHABLE)
        .max_by_key(|it| i32::from(it.weapon.damage()) - 4 * i32::from(from_here[it.tile]));
    let to_goal = board.moves_from(wanted.map_or(rival.tile, |pickup| pickup.tile));

    best_act(position, |act| match act {
        Act::Move(tile) if tile.is_beside(rival.tile) => {
            let mut armed = *own;
            armed.weapon = own.weapon.max(position.weapon_at(tile).unwrap_or(own.weapon));
            if armed.hits_to_beat(rival) <= rival.hits_to_beat(own) { 1000 } else { -1000 }
        }
        Act::Move(tile) => -i32::from(to_goal[tile]) - 300 * i32::from(position.falls_next(tile)),
        Act::Swap if position.weapon_at(own.tile) > Some(own.weapon) => 1,
        Act::Swap => -1,
        _ => 0,
    })
}

/// Goes for its rival with whatever it holds.
pub(super) fn rush(position: &Position) -> Act {
    let rival = position.waiting().tile;
    let to_rival = position.board.moves_from(rival);
    best_act(position, |act| match act {
        Act::Move(tile) => (tile.is_beside(rival), !position.falls_next(tile), !to_rival[tile]),
        _ => (false, false, 0),
    })
}
