//! How bots fight.

use crate::duel::{Act, Duellist, Phase, Position, Variant, WARD_ROUNDS};

/// More than any fight is worth.
const BOUND: i32 = 1000;
/// How many turns of a fight the medium bot looks ahead.
const GLANCE_TURNS: u8 = 3;

/// Attacks, but under tactics charges once if it is healthy and cannot yet finish its rival.
pub(super) fn by_habit(position: &Position) -> Act {
    let (own, rival) = (position.acting(), position.waiting());
    let charges = own.charges == 0 && own.life > 50 && own.damage_to(rival) < rival.life;
    if charges && may_charge(position) { Act::Defend } else { Act::Attack }
}

/// Looks a few turns ahead.
pub(super) fn by_glance(position: &Position) -> Act {
    looking_ahead(position, GLANCE_TURNS)
}

/// Looks to the end of the fight.
pub(super) fn perfectly(position: &Position) -> Act {
    looking_ahead(position, u8::MAX)
}

/// Whether `starter` wins a fight that both play perfectly.
pub(super) fn starter_wins(starter: Duellist, rival: Duellist, variant: Variant) -> bool {
    match variant {
        Variant::Classic => starter.hits_to_beat(&rival) <= rival.hits_to_beat(&starter),
        Variant::Tactics => Bout { own: starter, rival, turns: 0 }.worth(u8::MAX, 0, 1) > 0,
    }
}

/// Under the classic rules a ward never pays: it spares half an attack and costs a whole one.
fn may_charge(position: &Position) -> bool {
    position.variant == Variant::Tactics && position.legal_acts().contains(&Act::Defend)
}

fn looking_ahead(position: &Position, depth: u8) -> Act {
    let Phase::Fighting { turns } = position.phase else { return Act::Attack };
    let bout = Bout { own: *position.acting(), rival: *position.waiting(), turns };
    let worth = |act| -bout.after(act).worth(depth - 1, -BOUND, BOUND);
    if may_charge(position) && worth(Act::Defend) > worth(Act::Attack) {
        Act::Defend
    } else {
        Act::Attack
    }
}

/// A fight under tactics, as the one whose turn it is sees it.
#[derive(Clone, Copy)]
struct Bout {
    own: Duellist,
    rival: Duellist,
    turns: u8,
}

impl Bout {
    fn after(mut self, act: Act) -> Bout {
        if act == Act::Defend {
            self.own.defend(Variant::Tactics);
        } else {
            self.own.attack(&mut self.rival);
        }
        Bout { own: self.rival, rival: self.own, turns: self.turns.saturating_add(1) }
    }

    /// Negamax with alpha-beta cuts. A win is worth more the more life it leaves, and never 0.
    fn worth(self, depth: u8, mut alpha: i32, beta: i32) -> i32 {
        let (own, rival) = (self.own, self.rival);
        if own.life == 0 {
            return -BOUND / 2 - i32::from(rival.life);
        }
        if depth == 0 {
            let prospects =
                |a: &Duellist, b: &Duellist| i32::from(a.life) + i32::from(a.damage_to(b));
            return prospects(&own, &rival) - prospects(&rival, &own);
        }
        alpha = alpha.max(-self.after(Act::Attack).worth(depth - 1, -beta, -alpha));
        if alpha < beta && self.turns / 2 < WARD_ROUNDS {
            alpha = alpha.max(-self.after(Act::Defend).worth(depth - 1, -beta, -alpha));
        }
        alpha
    }
}
