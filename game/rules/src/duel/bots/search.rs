//! How a bot moves when it thinks: an alpha-beta search.

use std::collections::BTreeMap;

use super::{best_act, duelling};
use crate::duel::board::MoveCounts;
use crate::duel::{Act, Duellist, Phase, Position, Weapon};

/// The worth of a fight that is as good as won. No guess comes near it.
const WON: i32 = 10_000;
const BOUND: i32 = 2 * WON;

/// A search that takes more positions than this gives way to a shallower one, to bound its time.
const MOST_POSITIONS: u32 = 15_000;

pub(super) fn choose(position: &Position, depth: u8) -> Act {
    choose_among(position, depth, |_| true)
}

/// Starts the fight only if any other move would lose it.
pub(super) fn choose_peacefully(position: &Position, depth: u8) -> Act {
    let rival = position.waiting().tile;
    choose_among(position, depth, |act| !matches!(act, Act::Move(tile) if tile.is_beside(rival)))
}

/// An act that is not `welcome` counts as only just better than a lost fight.
fn choose_among(position: &Position, depth: u8, welcome: impl Fn(Act) -> bool) -> Act {
    let to_pickups = position.pickups.map(|pickup| position.board.moves_from(pickup.tile));
    let mut search = Search { to_pickups, fights: BTreeMap::new(), positions: 0 };
    let mut chosen = None;
    for depth in (2 - depth % 2..=depth).step_by(2) {
        let worth = |search: &mut Search, act, least| {
            let worth = search.worth_of(position, act, depth, least, BOUND);
            if welcome(act) { worth } else { worth.min(-WON / 2) }
        };
        // The last choice is likely the best again, and so cuts off the most.
        let mut best = chosen.map_or(-BOUND, |act| worth(&mut search, act, -BOUND));
        let known = chosen.map(|act| (act, best));
        let act = best_act(position, |act| {
            let worth = match known {
                Some((known, worth)) if known == act => worth,
                // One below the best so far keeps ties exact, and cuts off all that is worse.
                _ => worth(&mut search, act, best - 1),
            };
            best = best.max(worth);
            // When all is lost or all is equal, still walk towards the better weapon.
            (worth, search.glance(position, act))
        });
        if search.positions > MOST_POSITIONS {
            break;
        }
        chosen = Some(act);
    }
    chosen.unwrap_or(Act::Pass)
}

struct Search {
    /// The moves to each weapon's tile, on the board as it was when the search began.
    to_pickups: [MoveCounts; 4],
    /// Whether the starter wins, by the weapon and life of the starter and then of her rival.
    fights: BTreeMap<[(Weapon, u8); 2], bool>,
    /// How many it has looked at.
    positions: u32,
}

impl Search {
    /// The worth of `act` to the actor, with `depth` moves to look at, this one included.
    fn worth_of(&mut self, position: &Position, act: Act, depth: u8, alpha: i32, beta: i32) -> i32 {
        let next = position.after(act);
        self.positions += 1;
        match next.phase {
            Phase::Offered => self.worth(&next, depth, alpha, beta),
            Phase::Moving => -self.worth(&next, depth - 1, -beta, -alpha),
            _ => {
                let (own, rival) = (next.acting(), next.waiting());
                // Win soon and by much; lose late and by little, in case the rival slips.
                let worth = WON + 100 * i32::from(depth);
                let edge = i32::from(own.weapon.damage()) - i32::from(rival.weapon.damage());
                edge + if self.starter_wins(&next) { worth } else { -worth }
            }
        }
    }

    /// The worth of a position to its actor.
    fn worth(&mut self, position: &Position, depth: u8, mut alpha: i32, beta: i32) -> i32 {
        if depth == 0 || self.positions > MOST_POSITIONS {
            return self.prospects(position, position.acting())
                - self.prospects(position, position.waiting());
        }
        for act in position.legal_acts() {
            alpha = alpha.max(self.worth_of(position, act, depth, alpha, beta));
            if alpha >= beta {
                break;
            }
        }
        alpha
    }

    fn starter_wins(&mut self, position: &Position) -> bool {
        let (own, rival) = (*position.acting(), *position.waiting());
        let key = [(own.weapon, own.life), (rival.weapon, rival.life)];
        *self
            .fights
            .entry(key)
            .or_insert_with(|| duelling::starter_wins(own, rival, position.variant))
    }

    /// The actor's prospects straight after `act`.
    fn glance(&self, position: &Position, act: Act) -> i32 {
        let next = position.after(act);
        self.prospects(&next, &next.duellists[position.actor.index()])
    }

    /// A guess at how well a duellist stands: her weapon or one in reach, her life, and her footing.
    fn prospects(&self, position: &Position, own: &Duellist) -> i32 {
        let force = |weapon: Weapon| 20 * i32::from(weapon.damage());
        let in_reach = (position.pickups.iter().zip(&self.to_pickups))
            .filter(|(pickup, _)| position.board.stands(pickup.tile))
            .map(|(pickup, moves)| force(pickup.weapon) - 50 * i32::from(moves[own.tile].max(1)));
        let armed = in_reach.fold(force(own.weapon), i32::max);
        armed + 5 * i32::from(own.life) - 4 * i32::from(position.board.ring(own.tile))
    }
}
