//! How bots fight.

use crate::duel::{Act, Duellist, Phase, Position, Variant, WARD_ROUNDS};

/// More than any fight is worth.
const BOUND: i32 = 1000;
/// How many turns of a fight a glance looks ahead.
const GLANCE_TURNS: u8 = 5;

/// Attacks, but under tactics wards off a charged attack unless it can finish its rival first.
pub(super) fn by_habit(position: &Position) -> Act {
    let (own, rival) = (position.acting(), position.waiting());
    let wary = rival.charges > 0 && !own.warded && own.damage_to(rival) < rival.life;
    if wary && may_charge(position) { Act::Defend } else { Act::Attack }
}

/// Looks a few turns ahead.
pub(super) fn by_glance(position: &Position) -> Act {
    weigh(position, |next| -next.worth(GLANCE_TURNS - 1, -BOUND, BOUND))
}

/// Looks to the end of the fight. If perfect play would beat it, it bets that its rival only attacks.
pub(super) fn perfectly(position: &Position) -> Act {
    weigh(position, |next| {
        let worth = -next.worth(u8::MAX, -BOUND, BOUND);
        (worth > 0, worth < 0 && next.is_lost_by_only_attacking(), worth)
    })
}

/// Whether `starter` wins a fight that both play perfectly.
pub(super) fn starter_wins(starter: Duellist, rival: Duellist, variant: Variant) -> bool {
    match variant {
        Variant::Classic => starter.hits_to_beat(&rival) <= rival.hits_to_beat(&starter),
        Variant::Tactics => FightState { own: starter, rival, turns: 0 }.worth(u8::MAX, 0, 1) > 0,
    }
}

/// Under the classic rules a ward never pays: it spares half an attack and costs a whole one.
fn may_charge(position: &Position) -> bool {
    position.variant == Variant::Tactics && position.legal_acts().contains(&Act::Defend)
}

/// Defends only if the fight that this leaves to the rival has more `merit`.
fn weigh<M: Ord>(position: &Position, merit: impl Fn(FightState) -> M) -> Act {
    let Phase::Fighting { turns } = position.phase else { return Act::Attack };
    let fight = FightState { own: *position.acting(), rival: *position.waiting(), turns };
    let merit = |act| merit(fight.after(act));
    let defends = may_charge(position) && merit(Act::Defend) > merit(Act::Attack);
    if defends { Act::Defend } else { Act::Attack }
}

/// A fight under tactics, as the one whose turn it is sees it.
#[derive(Clone, Copy)]
struct FightState {
    own: Duellist,
    rival: Duellist,
    turns: u8,
}

impl FightState {
    fn after(mut self, act: Act) -> FightState {
        if act == Act::Defend {
            self.own.defend(Variant::Tactics);
        } else {
            self.own.attack(&mut self.rival);
        }
        FightState { own: self.rival, rival: self.own, turns: self.turns.saturating_add(1) }
    }

    fn may_defend(self) -> bool {
        self.turns / 2 < WARD_ROUNDS
    }

    fn is_lost_by_only_attacking(self) -> bool {
        let reply = self.after(Act::Attack);
        let punishes = |act| reply.after(act).is_lost_by_only_attacking();
        self.own.life == 0
            || reply.own.life > 0
                && (punishes(Act::Attack) || reply.may_defend() && punishes(Act::Defend))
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
        if alpha < beta && self.may_defend() {
            alpha = alpha.max(-self.after(Act::Defend).worth(depth - 1, -beta, -alpha));
        }
        alpha
    }
}
