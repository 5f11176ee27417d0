//! The yardstick: a plain policy that never changes, against which the bots are measured.

use peercade_sim::Seat;

use crate::conquest::{Conquest, MOVES_PER_TURN, Order, TerritoryId};

const MARGIN_PERCENT: i32 = 115;

/// Attacks, best margin first, while the attackers outnumber the defenders by 15%. Then moves the
/// three largest inland stacks, each to its nearest border.
pub(super) fn choose(state: &Conquest, seat: Seat) -> Order {
    let map = state.map();
    let is_own = |id: TerritoryId| state.land(id).owner == Some(seat);
    let is_inland = |id: TerritoryId| map[id].neighbours.iter().all(|&other| is_own(other));
    let troops = |id| i32::from(state.land(id).troops);
    let legal = |order: &Order| state.allows(seat, *order).is_ok();
    let own = || map.ids().filter(|&id| is_own(id));

    let attack = || {
        let pairs = own().flat_map(|from| map[from].neighbours.iter().map(move |&to| (from, to)));
        pairs
            .filter(|&(from, to)| (troops(from) - 1) * 100 >= troops(to) * MARGIN_PERCENT)
            .map(|(from, to)| (troops(from) - troops(to), Order::Attack { from, to }))
            .filter(|(_, order)| legal(order))
            .max_by_key(|&(margin, _)| margin)
            .map(|(_, order)| order)
    };
    let march = || {
        let from = own().filter(|&id| is_inland(id)).max_by_key(|&id| troops(id))?;
        let routes = state.routes(from);
        let borders = own().filter(|&id| !is_inland(id));
        let (_, to) = borders.filter_map(|id| Some((routes[id.index()]?, id))).min()?;
        Some(Order::Move { from, to, troops: state.land(from).troops - 1 }).filter(legal)
    };
    let has_moved = state.turn.moves_left < MOVES_PER_TURN;
    (!has_moved).then(attack).flatten().or_else(march).unwrap_or(Order::EndTurn)
}
