//! What a seat can see, and what each territory and attack is worth to it.
//!
//! This is the only part of a bot that reads the board, and it masks what fog hides. Each value
//! depends on a territory's neighbours alone, which keeps a decision linear in the map's size.

use peercade_sim::Seat;

use super::style::Style;
use crate::conquest::{Battle, Conquest, Land, MOVES_PER_TURN, Map, Odds, Player};
use crate::conquest::{TerritoryId, Turn};
use crate::skill::mistakes;

/// The unit of every value.
pub(super) const TROOP: i32 = 100;
/// What a hidden territory is taken to be.
const UNSEEN: Land = Land::held(None, 5);
const POWER_UP_WORTH: i32 = 8 * TROOP;
/// In [`Style::goal`], as is [`CAPITAL_WORTH`].
const HILL_WORTH: i32 = 5;
const CAPITAL_WORTH: i32 = 20;

/// The chance in percent by the ratio of attack to defence, up to where success is certain.
const CHANCES: [u8; 2 * RATIO_STEPS as usize] = {
    let mut chances = [0; _];
    let mut ratio = 0;
    while ratio < chances.len() {
        chances[ratio] = (Odds::of(ratio as u32, RATIO_STEPS).wins * 100 / Odds::CASES) as u8;
        ratio += 1;
    }
    chances
};
const RATIO_STEPS: u32 = 64;

fn chance((attack, defence): (u32, u32)) -> i32 {
    CHANCES.get((attack * RATIO_STEPS / defence) as usize).map_or(100, |&chance| chance.into())
}

/// `percent` of `value`.
pub(super) fn share(value: i32, percent: i32) -> i32 {
    (i64::from(value) * i64::from(percent) / 100) as i32
}

/// One territory as the bot sees it.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub land: Land,
    pub is_own: bool,
    /// Whether it is the bot's, or a teammate's.
    pub is_friendly: bool,
    /// Whether the bot fails to see, in this turn, what attacks it could make from here.
    pub is_overlooked: bool,
    /// Whether it borders land that is not friendly.
    pub is_front: bool,
    /// For friendly land, a name for all that is connected to it.
    pub region: Option<TerritoryId>,
    attack_percent: u16,
    defence_percent: u16,
    worth: i32,
    /// The share of its holder's loss that counts as the bot's gain.
    spite: i32,
    /// The strength with which it could attack the bot next turn.
    menace: u32,
    /// The two greatest menaces beside it, the greater first.
    threats: [u32; 2],
}

impl Spot {
    /// The threat that remains once `fallen`, a neighbour, is taken.
    fn threat_without(&self, fallen: &Spot) -> u32 {
        self.threats[usize::from(fallen.menace == self.threats[0])]
    }
}

pub(super) struct Evaluation<'a> {
    pub map: &'a Map,
    pub style: &'a Style,
    pub turn: Turn,
    pub player: Player,
    /// The troop moves that it leaves unused in this turn.
    pub moves_forgotten: u8,
    is_truce: bool,
    spots: Vec<Spot>,
}

impl<'a> Evaluation<'a> {
    pub fn new(state: &'a Conquest, seat: Seat, style: &'a Style) -> Evaluation<'a> {
        let map = state.map();
        let holdings = state.holdings();
        let own = holdings[seat.index()];
        let is_rival = |other: &Seat| !state.is_friend(seat, Some(*other));
        let rivals =
            state.seated().filter(|it| is_rival(it) && holdings[it.index()].territories > 0);
        let rivals = if state.team(seat).is_some() { 1 } else { rivals.count() as i32 };
        let spite = style.crowd_spite + (style.spite - style.crowd_spite) / rivals.max(1);
        let hunger = if rivals > 1 { style.crowd_hunger } else { style.hunger };
        let mean_stack = own.troops as i32 * TROOP / i32::from(own.territories.max(1));

        // What is overlooked stays so until the next turn.
        let mut dice = mistakes(map.fingerprint(), seat, state.turn().round.into());
        let forgotten = (0..MOVES_PER_TURN).filter(|_| dice.between(0, 99) < style.forgetfulness);
        let moves_forgotten = forgotten.count() as u8;
        let spot = |id: TerritoryId| {
            let land = if state.sees(seat, id) { state.land(id) } else { UNSEEN };
            let (rival, luck) = (land.owner.filter(is_rival), dice.between(0, 99));
            let (growth, attack_percent) = (state.growth(id), state.attack_percent(id));
            let prey = |rival: Seat| style.prey / i32::from(holdings[rival.index()].territories);
            Spot {
                land,
                is_own: land.owner == Some(seat),
                is_friendly: state.is_friend(seat, land.owner),
                is_overlooked: luck < style.oversight,
                is_front: false,
                region: None,
                attack_percent,
                defence_percent: state.defence_percent(id),
                worth: style.land * i32::from(growth)
                    + share(mean_stack, style.wealth)
                    + if land.owner.is_none() { hunger } else { 0 }
                    + land.power_up.map_or(0, |_| POWER_UP_WORTH),
                spite: rival.map_or(0, |rival| spite + prey(rival)),
                menace: rival
                    .filter(|_| luck >= style.unwariness)
                    .map_or(0, |_| u32::from(land.troops + growth - 1) * u32::from(attack_percent)),
                threats: [0; 2],
            }
        };
        let (turn, player) = (state.turn(), *state.player(seat));
        let (spots, is_truce) = (Vec::from_iter(map.ids().map(spot)), state.is_truce());
        let mut evaluation =
            Evaluation { map, style, turn, player, moves_forgotten, is_truce, spots };
        evaluation.survey_borders();
        evaluation.name_regions();
        evaluation.weigh_goals(state.seated().filter_map(|other| state.player(other).capital));
        evaluation
    }

    fn survey_borders(&mut self) {
        for id in self.map.ids() {
            let ([mut first, mut second], mut is_front) = ([0; 2], false);
            for &other in &self.map[id].neighbours {
                let Spot { menace, is_friendly, .. } = *self.spot(other);
                (first, second) = (first.max(menace), second.max(first.min(menace)));
                is_front |= !is_friendly;
            }
            let spot = &mut self.spots[id.index()];
            (spot.threats, spot.is_front) = ([first, second], is_front);
        }
    }

    fn name_regions(&mut self) {
        let mut open = Vec::new();
        for start in self.map.ids() {
            open.push(start);
            while let Some(id) = open.pop() {
                let spot = &mut self.spots[id.index()];
                if spot.is_friendly && spot.region.is_none() {
                    spot.region = Some(start);
                    open.extend(&self.map[id].neighbours);
                }
            }
        }
    }

    /// Draws the bot towards the hill and the capitals, and makes it guard those that it holds.
    fn weigh_goals(&mut self, capitals: impl Iterator<Item = TerritoryId>) {
        let hill = self.map.hill().map(|hill| (hill, HILL_WORTH));
        let goals: Vec<_> = capitals.map(|id| (id, CAPITAL_WORTH)).chain(hill).collect();
        if goals.is_empty() {
            return;
        }
        let distances = self.map.distances(goals.iter().map(|&(id, _)| id), |_| true);
        for (spot, steps) in self.spots.iter_mut().zip(distances) {
            spot.worth +=
                steps.and_then(|steps| self.style.goal.checked_shr(steps.into())).unwrap_or(0);
        }
        // A rival will move troops up for such a prize, so it is never safe behind the lines.
        // Rivals' garrisons are left out, or each would grow to match the others and none would fight.
        let roaming = self.map.ids().filter(|id| goals.iter().all(|(goal, _)| goal != id));
        let reserve = roaming.map(|id| self.spot(id).menace).max().unwrap_or(0);
        for (id, worth) in goals {
            let spot = &mut self.spots[id.index()];
            spot.worth += worth * self.style.goal;
            if spot.is_own {
                // Even a careless bot gives its full attention to these.
                spot.worth = spot.worth * 100 / self.style.caution.max(1);
                spot.threats = spot.threats.map(|threat| threat + reserve);
            }
        }
    }

    pub fn spot(&self, id: TerritoryId) -> &Spot {
        &self.spots[id.index()]
    }

    pub fn own(&self) -> impl Iterator<Item = TerritoryId> {
        self.map.ids().filter(|&id| self.spot(id).is_own)
    }

    /// The neighbours of `from` that can be attacked.
    pub fn targets(&self, from: TerritoryId) -> impl Iterator<Item = TerritoryId> {
        let open = |&id: &TerritoryId| {
            let Spot { land, is_friendly, .. } = self.spot(id);
            !(*is_friendly || land.shielded || self.is_truce && land.owner.is_some())
        };
        self.map[from].neighbours.iter().copied().filter(open)
    }

    /// What the bot expects to lose on `id` before its next turn, with `troops` there.
    pub fn peril(&self, id: TerritoryId, troops: u16) -> i32 {
        let spot = self.spot(id);
        self.peril_under(spot, troops, spot.threats[0])
    }

    fn peril_under(&self, spot: &Spot, troops: u16, threat: u32) -> i32 {
        if threat == 0 || spot.land.shielded {
            return 0;
        }
        let falls = chance((threat, u32::from(troops) * u32::from(spot.defence_percent)));
        share(share(spot.worth + i32::from(troops) * TROOP, falls), self.style.caution)
    }

    fn battle(&self, from: TerritoryId, stack: u16, to: TerritoryId) -> Battle {
        let (attack_percent, target) = (self.spot(from).attack_percent, self.spot(to));
        let (defenders, defence_percent) = (target.land.troops, target.defence_percent);
        Battle { stack, defenders, attack_percent, defence_percent }
    }

    /// What taking `target` gains, less the troops that it costs.
    fn booty(target: &Spot, battle: Battle) -> i32 {
        let left = battle.won();
        let harm = target.worth + i32::from(battle.defenders) * TROOP;
        let fallen = i32::from(battle.stack - left.behind - left.there);
        target.worth + share(harm, target.spite) - fallen * TROOP
    }

    /// The expected gain of attacking `to` with `stack` troops on `from`, if the bot would dare.
    pub fn attack(&self, from: TerritoryId, stack: u16, to: TerritoryId) -> Option<i32> {
        let battle = self.battle(from, stack, to);
        let chance = chance(battle.strengths());
        if chance < self.style.least_chance.max(1) {
            return None;
        }
        let (home, target) = (self.spot(from), self.spot(to));
        let (won, lost) = (battle.won(), battle.lost());
        let success = Evaluation::booty(target, battle)
            + self.position(from, to)
            + self.sequel(to, won.there)
            - self.peril_under(home, won.behind, home.threat_without(target))
            - self.peril(to, won.there);
        let failure = share(i32::from(battle.defenders - lost.there) * TROOP, target.spite)
            - i32::from(stack - lost.behind) * TROOP
            - self.peril(from, lost.behind);
        Some(share(success, chance) + share(failure, 100 - chance) + self.peril(from, stack))
    }

    /// What taking `to` does for the rest of the bot's land: shorter borders, joined regions and
    /// one threat less.
    fn position(&self, from: TerritoryId, to: TerritoryId) -> i32 {
        let (home, target) = (self.spot(from), self.spot(to));
        let (mut value, mut joins) = (0, false);
        for &id in self.map[to].neighbours.iter().filter(|&&id| id != from) {
            let spot = self.spot(id);
            if spot.is_friendly {
                let troops = spot.land.troops;
                let eased = self.peril_under(spot, troops, spot.threat_without(target));
                value += self.style.compact + self.peril(id, troops) - eased;
                joins |= spot.region != home.region;
            } else {
                value -= self.style.compact;
            }
        }
        value + if joins { self.style.join } else { 0 }
    }

    /// The credit for the best conquest that `stack` troops could go on to make from `from`.
    fn sequel(&self, from: TerritoryId, stack: u16) -> i32 {
        if self.style.foresight == 0 || stack < 2 {
            return 0;
        }
        let gain = |to| {
            let battle = self.battle(from, stack, to);
            share(Evaluation::booty(self.spot(to), battle), chance(battle.strengths()))
        };
        share(self.targets(from).map(gain).fold(0, i32::max), self.style.foresight)
    }
}
