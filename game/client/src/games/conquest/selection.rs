//! What the player has picked so far, and what the next click makes of it.

use peercade_rules::conquest::{Conquest, Order, PowerUp, Refusal, TerritoryId};

/// An attack is suggested from these odds up.
pub const LIKELY_PERCENT: u32 = 45;

/// An order that is partly given. It is always that of the seat whose turn the given state shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Selection {
    #[default]
    Empty,
    /// An attack needs its target.
    Attacker(TerritoryId),
    /// A move needs its source.
    Mover,
    /// A move needs its destination.
    Carrying(TerritoryId),
    /// A move needs to be confirmed.
    Sending { from: TerritoryId, to: TerritoryId, troops: u16 },
    /// A power-up needs its territory.
    Aiming(PowerUp),
}

pub fn allows(state: &Conquest, order: Order) -> Result<(), Refusal> {
    state.allows(state.turn().seat, order)
}

fn is_own(state: &Conquest, id: TerritoryId) -> bool {
    state.land(id).owner == Some(state.turn().seat)
}

/// The troops that can leave a territory.
pub fn spare(state: &Conquest, id: TerritoryId) -> u16 {
    state.land(id).troops - 1
}

/// The territories that `from` may attack.
pub fn targets(state: &Conquest, from: TerritoryId) -> impl Iterator<Item = TerritoryId> {
    let neighbours = state.map()[from].neighbours.iter().copied();
    neighbours.filter(move |&to| allows(state, Order::Attack { from, to }).is_ok())
}

/// The best odds, in percent, that `from` has against any neighbour, and that neighbour.
pub fn best_target(state: &Conquest, from: TerritoryId) -> Option<(u32, TerritoryId)> {
    targets(state, from).map(|to| (state.battle(from, to).odds().percent(), to)).max()
}

/// The territory with the best odds of any attack, and those odds in percent.
pub fn likeliest_attacker(state: &Conquest) -> Option<(u32, TerritoryId)> {
    state.map().ids().filter_map(|from| Some((best_target(state, from)?.0, from))).max()
}

impl Selection {
    /// The territory that is picked up.
    pub fn source(self) -> Option<TerritoryId> {
        match self {
            Selection::Attacker(from)
            | Selection::Carrying(from)
            | Selection::Sending { from, .. } => Some(from),
            Selection::Empty | Selection::Mover | Selection::Aiming(_) => None,
        }
    }

    pub fn is_moving(self) -> bool {
        matches!(self, Selection::Mover | Selection::Carrying(_) | Selection::Sending { .. })
    }

    /// By territory, whether it is a next step that the player should be shown.
    pub fn lit(self, state: &Conquest) -> Vec<bool> {
        let ids = state.map().ids();
        match self {
            Selection::Empty => ids.map(|id| targets(state, id).next().is_some()).collect(),
            Selection::Mover => ids.map(|id| is_own(state, id) && spare(state, id) > 0).collect(),
            Selection::Attacker(from) => {
                ids.map(|to| allows(state, Order::Attack { from, to }).is_ok()).collect()
            }
            Selection::Carrying(from) | Selection::Sending { from, .. } => {
                state.routes(from).into_iter().map(|steps| steps > Some(0)).collect()
            }
            Selection::Aiming(kind) => {
                ids.map(|id| allows(state, Order::Use(kind, id)).is_ok()).collect()
            }
        }
    }

    /// Takes a click on a territory, and gives the order that it completes.
    pub fn click(&mut self, state: &Conquest, id: TerritoryId) -> Result<Option<Order>, Refusal> {
        let own = is_own(state, id);
        let order = match *self {
            Selection::Aiming(kind) => Order::Use(kind, id),
            Selection::Sending { from, to, troops } if to == id => Order::Move { from, to, troops },
            Selection::Attacker(from)
                if !state.is_friend(state.turn().seat, state.land(id).owner) =>
            {
                Order::Attack { from, to: id }
            }
            _ => {
                *self = self.pick(state, id, own)?;
                return Ok(None);
            }
        };
        allows(state, order)?;
        *self = Selection::Empty;
        Ok(Some(order))
    }

    fn pick(self, state: &Conquest, id: TerritoryId, own: bool) -> Result<Selection, Refusal> {
        let send = |from| {
            let troops = spare(state, from);
            allows(state, Order::Move { from, to: id, troops: 1 })?;
            Ok(Selection::Sending { from, to: id, troops })
        };
        match self.source() {
            Some(from) if from == id => Ok(Selection::Empty),
            Some(from) if !own && state.is_friend(state.turn().seat, state.land(id).owner) => {
                send(from)
            }
            _ if !own => Selection::against(state, id),
            // A lone troop can do nothing, so a click on it can only mean to help it.
            Some(from) if self.is_moving() || spare(state, id) == 0 => send(from),
            _ if spare(state, id) == 0 => Err(Refusal::MustStay),
            _ if self != Selection::Mover && targets(state, id).next().is_some() => {
                Ok(Selection::Attacker(id))
            }
            _ if state.turn().moves_left == 0 => Err(Refusal::NoMovesLeft),
            _ => Ok(Selection::Carrying(id)),
        }
    }

    /// For one who clicks the target first: picks up the neighbour that can best attack it.
    fn against(state: &Conquest, to: TerritoryId) -> Result<Selection, Refusal> {
        let own = state.map()[to].neighbours.iter().copied().filter(|&id| is_own(state, id));
        let rank = |&from: &TerritoryId| (state.battle(from, to).odds().wins, spare(state, from));
        let from = own.max_by_key(rank).ok_or(Refusal::TooFar)?;
        allows(state, Order::Attack { from, to }).map(|()| Selection::Attacker(from))
    }

    /// Lets go of what an order that has since landed made impossible.
    pub fn settle(&mut self, state: &Conquest) {
        let gone = self.source().is_some_and(|id| !is_own(state, id) || spare(state, id) == 0);
        if gone || (self.is_moving() && state.turn().moves_left == 0) {
            *self = Selection::Empty;
        }
        self.adjust(state, 0);
    }

    /// Changes the troops of a move by this many tenths of those that could go.
    pub fn adjust(&mut self, state: &Conquest, tenths: i16) {
        if let Selection::Sending { from, troops, .. } = self {
            let most = spare(state, *from);
            *troops =
                troops.saturating_add_signed(tenths * most.div_ceil(10) as i16).clamp(1, most);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::start;
    use super::*;

    fn front(state: &Conquest) -> (TerritoryId, TerritoryId) {
        let (_, from) = likeliest_attacker(state).unwrap();
        (from, targets(state, from).next().unwrap())
    }

    #[test]
    fn an_own_territory_and_then_a_neighbour_make_an_attack() {
        let (state, mut selection) = (start(&[]), Selection::Empty);
        let (from, to) = front(&state);
        assert_eq!(selection.click(&state, from), Ok(None));
        assert!(selection.lit(&state)[to.index()]);
        assert_eq!(selection.click(&state, to), Ok(Some(Order::Attack { from, to })));
        assert_eq!(selection.click(&state, to), Ok(None), "a double click attacks once");
    }

    #[test]
    fn a_click_on_the_target_first_picks_an_attacker_for_it() {
        let (state, mut selection) = (start(&[]), Selection::Empty);
        let (_, to) = front(&state);
        assert_eq!(selection.click(&state, to), Ok(None));
        let from = selection.source().unwrap();
        assert_eq!(selection.click(&state, to), Ok(Some(Order::Attack { from, to })));
    }

    #[test]
    fn an_inland_stack_is_picked_up_to_move_and_goes_once_confirmed() {
        let (state, mut selection) = (start(&[]), Selection::Empty);
        let inland = |&id: &TerritoryId| is_own(&state, id) && targets(&state, id).count() == 0;
        let (from, to) = (state.map().ids().find(inland).unwrap(), front(&state).0);
        assert_eq!([selection.click(&state, from), selection.click(&state, to)], [Ok(None); 2]);
        selection.adjust(&state, -1);
        assert_eq!(selection.click(&state, to), Ok(Some(Order::Move { from, to, troops: 13 })));
    }
}
