//! Orders that are given ahead: for a round of simultaneous turns, or while waiting for a turn.

use peercade_sim::Seat;

use super::{Conquest, Land, MAX_ORDERS, MOVES_PER_TURN, Order, Refusal, Rolls, Turn};

/// What a plan takes a territory under fog to be. The shield keeps orders off it.
const UNSEEN: Land = Land { shielded: true, ..Land::held(None, 5) };
/// With these, any attack wins.
const SURE_ROLLS: Rolls = Rolls { attack: 1, defence: 0 };

/// A seat's orders, and the match as it would be if all went well and nobody else moved.
#[derive(Clone, Debug)]
pub struct Plan {
    orders: Vec<Order>,
    outlook: Conquest,
}

impl Plan {
    /// No orders yet, for the seat's present turn or else its next. It holds nothing that fog hides.
    pub fn new(state: &Conquest, seat: Seat) -> Plan {
        let mut outlook = Conquest { round: None, ..state.clone() };
        // Fog hides where the others' territories are, but not how many.
        let hidden = state.map.ids().filter(|&id| !state.sees(seat, id));
        let mut owners = Vec::from_iter(hidden.clone().map(|id| state.land(id).owner));
        owners.sort_unstable();
        for (id, owner) in hidden.zip(owners) {
            outlook.lands[id.index()] = Land { owner, ..UNSEEN };
        }
        if state.round.is_some() {
            outlook.set_clock(state.turn.round, seat);
        } else if state.turn.seat != seat {
            let place = |seat| state.order_of_play().iter().position(|&it| it == seat);
            let round = state.turn.round + u16::from(place(seat) < place(state.turn.seat));
            outlook.turn = Turn { round, seat, moves_left: MOVES_PER_TURN, ..state.turn };
            outlook.grow(seat);
        }
        Plan { orders: Vec::new(), outlook }
    }

    /// Its orders, first to last.
    pub fn orders(&self) -> &[Order] {
        &self.orders
    }

    /// The match after them, with the turn still the seat's.
    pub fn outlook(&self) -> &Conquest {
        &self.outlook
    }

    /// Adds an order, if it would be possible.
    pub fn add(&mut self, order: Order) -> Result<(), Refusal> {
        let seat = self.outlook.turn.seat;
        self.outlook.allows(seat, order)?;
        if self.orders.len() >= MAX_ORDERS {
            return Err(Refusal::TooMany);
        }
        self.outlook.obey(seat, order, |_| SURE_ROLLS, &mut Vec::new());
        self.orders.push(order);
        Ok(())
    }
}
