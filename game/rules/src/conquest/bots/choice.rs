//! Picks the best order from an [`Evaluation`].

use std::cmp::Reverse;

use super::evaluation::{Evaluation, TROOP, share};
use crate::conquest::{MAX_TROOPS, MOVES_PER_TURN, Order, PowerUp, RECRUITS, TerritoryId};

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
    let chooser = Chooser::new(evaluation);
    let attack = best(chooser.attacks.iter().flatten().copied());
    let initiative = evaluation.style.initiative;
    let march = || {
        chooser.best_move().filter(|it| attack.is_none() || share(it.0, initiative) > gain(attack))
    };
    chooser
        .catapult()
        .or_else(|| chooser.recruits())
        .or_else(|| (attack.is_none() || initiative > 0).then(march).flatten())
        .or(attack)
        .or_else(|| chooser.shield())
        .map_or(Order::EndTurn, |(_, order)| order)
}

struct Chooser<'a> {
    evaluation: &'a Evaluation<'a>,
    /// By territory, its best attack as things stand.
    attacks: Vec<Option<Choice>>,
}

impl<'a> Chooser<'a> {
    fn new(evaluation: &'a Evaluation<'a>) -> Chooser<'a> {
        let mut chooser = Chooser { evaluation, attacks: Vec::new() };
        let attack = |id| {
            let noticed = evaluation.spot(id).is_own && !evaluation.spot(id).is_overlooked;
            noticed.then(|| chooser.best_attack(id, chooser.troops(id))).flatten()
        };
        chooser.attacks = evaluation.map.ids().map(attack).collect();
        chooser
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
        if evaluation.turn.moves_left <= evaluation.moves_forgotten {
            return None;
        }
        let spent = MOVES_PER_TURN - evaluation.turn.moves_left;
        let (sources, price) = (self.sources(), evaluation.style.move_price * i32::from(spent + 1));
        let moves_to = |to: TerritoryId| {
            let nearby =
                evaluation.spot(to).region.map_or(&[][..], |region| &sources[region.index()]);
            let others = nearby.iter().filter(move |it| it.1 != to);
            others
                .flat_map(move |&(cost, from)| self.moves(from, to, cost))
                .map(move |(gain, order)| (gain - price, order))
        };
        let needy = |&id: &TerritoryId| {
            evaluation.spot(id).is_front || evaluation.peril(id, self.troops(id)) > 0
        };
        // One who has no front of their own sends their troops to their team's.
        let has_front = evaluation.own().any(|id| evaluation.spot(id).is_front);
        let is_helped = |&id: &TerritoryId| {
            if has_front { evaluation.spot(id).is_own } else { evaluation.spot(id).is_friendly }
        };
        best(evaluation.map.ids().filter(is_helped).filter(needy).flat_map(moves_to))
    }

    /// A move of all the troops that `from` can spare, at this `cost`, and one of just enough for
    /// an attack, since a larger stack only loses more on the way in.
    fn moves(&self, from: TerritoryId, to: TerritoryId, cost: i32) -> impl Iterator<Item = Choice> {
        let (spare, there) = (self.troops(from) - 1, self.troops(to));
        let gain = |troops| (there + troops <= MAX_TROOPS).then(|| self.change(to, there + troops));
        let all = gain(spare).map(|gain| (gain - cost, Order::Move { from, to, troops: spare }));
        let thrift = self.evaluation.style.thrift;
        let need = |target| share(self.troops(target).into(), thrift) + 2 - i32::from(there);
        let needs = self.evaluation.targets(to).map(need);
        let enough = needs.filter(|need| thrift > 0 && (1..i32::from(spare)).contains(need)).max();
        let some = enough.map(|troops| troops as u16).and_then(|troops| {
            let gain = gain(troops)? + self.change(from, spare + 1 - troops);
            Some((gain, Order::Move { from, to, troops }))
        });
        all.into_iter().chain(some)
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
