//! Picks the best order from an [`Evaluation`].

use std::cmp::Reverse;

use super::evaluation::{Evaluation, TROOP, share};
use crate::conquest::{MAX_TROOPS, Order, Point, PowerUp, RECRUITS, TerritoryId};
use crate::dice::Dice;

/// How many stacks of each region are tried as the source of a move.
const SOURCES_PER_REGION: usize = 2;
/// A catapult is kept until it would hit more than this many troops.
const CATAPULT_THRESHOLD: u16 = 10;
/// A shield is kept until it would save at least this much.
const SHIELD_THRESHOLD: i32 = 4 * TROOP;

/// An order and its expected gain.
type Choice = (i32, Order);

fn best(choices: impl Iterator<Item = Choice>) -> Option<Choice> {
    choices.filter(|&(gain, _)| gain > 0).max_by_key(|&(gain, _)| gain)
}

fn gain(choice: Option<Choice>) -> i32 {
    choice.map_or(0, |(gain, _)| gain)
}

pub(super) fn choose(evaluation: &Evaluation) -> Order {
    let plan = Plan::new(evaluation);
    let attack = best(plan.attacks.iter().flatten().copied());
    let initiative = evaluation.style.initiative;
    let march =
        || plan.best_move().filter(|it| attack.is_none() || share(it.0, initiative) > gain(attack));
    plan.catapult()
        .or_else(|| plan.recruits())
        .or_else(|| (attack.is_none() || initiative > 0).then(march).flatten())
        .or(attack)
        .or_else(|| plan.shield())
        .map_or(Order::EndTurn, |(_, order)| order)
}

struct Plan<'a> {
    evaluation: &'a Evaluation<'a>,
    /// By territory, its best attack as things stand.
    attacks: Vec<Option<Choice>>,
}

impl<'a> Plan<'a> {
    fn new(evaluation: &'a Evaluation<'a>) -> Plan<'a> {
        let mut plan = Plan { evaluation, attacks: Vec::new() };
        // Seeded by the turn, so that what is overlooked stays so until the next one, and by the
        // map, so that no seat has the same blind spots in every match.
        let Point { x, y } = evaluation.map[TerritoryId(0)].centre;
        let seed = (x as u64) << 32 | (y as u64) << 16 | u64::from(evaluation.turn.round);
        let mut dice = Dice::new(seed, evaluation.turn.seat.0.into());
        let attack = |id| {
            let noticed =
                dice.below(100) >= evaluation.style.oversight && evaluation.spot(id).is_own;
            noticed.then(|| plan.best_attack(id, plan.troops(id))).flatten()
        };
        plan.attacks = evaluation.map.ids().map(attack).collect();
        plan
    }

    fn troops(&self, id: TerritoryId) -> u16 {
        self.evaluation.spot(id).land.troops
    }

    fn best_attack(&self, from: TerritoryId, stack: u16) -> Option<Choice> {
        let attack =
            |to| Some((self.evaluation.attack(from, stack, to)?, Order::Attack { from, to }));
        best(self.evaluation.targets(from).filter_map(attack))
    }

    /// The gain, in safety and in attacks, of having `troops` on `id` instead of those there now.
    fn change(&self, id: TerritoryId, troops: u16) -> i32 {
        let safety = self.evaluation.peril(id, self.troops(id)) - self.evaluation.peril(id, troops);
        safety + gain(self.best_attack(id, troops)) - gain(self.attacks[id.index()])
    }

    fn best_move(&self) -> Option<Choice> {
        let evaluation = self.evaluation;
        if evaluation.turn.moves_left <= evaluation.style.moves_spared {
            return None;
        }
        let sources = self.sources();
        let moves_to = |to: TerritoryId| {
            let nearby =
                evaluation.spot(to).region.map_or(&[][..], |region| &sources[region.index()]);
            nearby.iter().filter(move |it| it.1 != to).filter_map(move |&(cost, from)| {
                let troops = self.troops(from) - 1;
                let total = Some(self.troops(to) + troops).filter(|&total| total <= MAX_TROOPS)?;
                Some((self.change(to, total) - cost, Order::Move { from, to, troops }))
            })
        };
        let needy = |&id: &TerritoryId| {
            evaluation.spot(id).is_front || evaluation.peril(id, self.troops(id)) > 0
        };
        best(evaluation.own().filter(needy).flat_map(moves_to))
    }

    /// By region, the stacks that are best spared, each with the cost of calling it away.
    fn sources(&self) -> Vec<Vec<(i32, TerritoryId)>> {
        let evaluation = self.evaluation;
        let mut sources = vec![Vec::new(); self.attacks.len()];
        for id in evaluation.own().filter(|&id| self.troops(id) > 1) {
            let spot = evaluation.spot(id);
            let idle = if spot.is_front { 0 } else { i32::from(self.troops(id) - 1) };
            let cost = -self.change(id, 1) - idle * evaluation.style.muster;
            let Some(region) = spot.region else { continue };
            let kept = &mut sources[region.index()];
            kept.push((cost, id));
            kept.sort_by_key(|&(cost, id)| Reverse(i32::from(self.troops(id)) * TROOP - cost));
            kept.truncate(SOURCES_PER_REGION);
        }
        sources
    }

    /// The best use of a power-up among `places`, if the bot holds one.
    fn spend(
        &self,
        power_up: PowerUp,
        places: impl Iterator<Item = TerritoryId>,
        gain: impl Fn(TerritoryId) -> i32,
    ) -> Option<Choice> {
        let uses = places.map(|id| (gain(id), Order::Use(power_up, id)));
        (self.evaluation.player.holds(power_up) > 0).then(|| best(uses)).flatten()
    }

    fn recruits(&self) -> Option<Choice> {
        let gain = |id| self.change(id, (self.troops(id) + RECRUITS).min(MAX_TROOPS));
        self.spend(PowerUp::Recruits, self.evaluation.own(), gain)
    }

    fn catapult(&self) -> Option<Choice> {
        let in_range = self.evaluation.own().flat_map(|id| self.evaluation.targets(id));
        let rivals = in_range.filter(|&id| self.evaluation.spot(id).land.owner.is_some());
        let gain = |id| i32::from(self.troops(id).saturating_sub(CATAPULT_THRESHOLD));
        self.spend(PowerUp::Catapult, rivals, gain)
    }

    fn shield(&self) -> Option<Choice> {
        let gain = |id| self.evaluation.peril(id, self.troops(id)) - SHIELD_THRESHOLD;
        self.spend(PowerUp::Shield, self.evaluation.own(), gain)
    }
}
