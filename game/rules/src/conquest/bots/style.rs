//! What each level of bot cares about.

use crate::conquest::Conquest;
use crate::skill::Skill;

/// A bot's weights. Values are in hundredths of a troop, and shares in percent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// The value of a territory, for each troop that it gains a turn.
    pub land: i32,
    /// What it adds to that for neutral land. Bots that only weigh the cost can all sit still for rounds.
    pub hunger: i32,
    /// The same with many rivals.
    pub crowd_hunger: i32,
    /// What it reckons the hill and the capitals in, and the way to them.
    pub goal: i32,
    /// The share of its own mean stack that it adds to that: troops are cheap to the rich.
    pub wealth: i32,
    /// What a rival's loss counts for, beside its own gain, with one rival left.
    pub spite: i32,
    /// The same with many rivals, when the others gain as much from it.
    pub crowd_spite: i32,
    /// How much more it wants the land of a rival who is nearly out.
    pub prey: i32,
    /// The share of what it stands to lose before its next turn that it takes into account.
    pub caution: i32,
    /// The value of each border that a conquest closes, less each that it opens.
    pub compact: i32,
    /// The value of joining two parts of its land.
    pub join: i32,
    /// The share of the best next conquest that it credits to the one before.
    pub foresight: i32,
    /// The value of bringing one inland troop to a border.
    pub muster: i32,
    /// The share of its value at which a move competes with attacks. At 0, moves come last.
    pub initiative: i32,
    /// The least chance at which it attacks.
    pub least_chance: i32,
    /// The attackers that it brings up for each hundred defenders. At 0 it always brings all it has.
    pub thrift: i32,
    /// What a turn's first move must gain. The second must gain twice that, and the third three times.
    pub move_price: i32,
    /// The share of its troop moves that it forgets.
    pub forgetfulness: i32,
    /// The share of its territories whose attacks it overlooks in a turn.
    pub oversight: i32,
    /// The share of its rivals' stacks whose threat it overlooks in a turn.
    pub unwariness: i32,
}

impl Style {
    /// Every level weighs things as the expert does, and differs in its mistakes. So that matches
    /// come to an end, troops grow cheaper to a bot as the rounds go by, and its mistakes fewer.
    pub fn of(skill: Skill, state: &Conquest) -> Style {
        let after = |first: i32| (i32::from(state.turn.round) - first).max(0);
        let best = if state.rules.simultaneous { SIMULTANEOUS_EXPERT } else { EXPERT };
        let mistakes =
            |by_level| (skill.pick(by_level) * (100 - 3 * after(22)).max(0) / 100).max(0);
        Style {
            wealth: best.wealth + 3 * after(12),
            // The weaker it is, the more it overrates a prize.
            hunger: skill.pick([100, 100, 80, 40, -20]),
            crowd_hunger: skill.pick([150, 150, 150, 100, 35]),
            goal: skill.pick([1500, 1100, 700, 400, EXPERT.goal]),
            // Below 0, so that an expert makes none even in poor form.
            forgetfulness: mistakes([41, 30, 19, 10, -6]),
            oversight: mistakes([41, 31, 21, 12, -7]),
            unwariness: mistakes([51, 39, 27, 15, -9]),
            ..best
        }
    }
}

/// Goes for a rival's troops before land, brings up no more than it needs, and saves its moves for
/// what matters.
const EXPERT: Style = Style {
    land: 220,
    goal: 150,
    wealth: 12,
    spite: 440,
    prey: 135,
    caution: 50,
    compact: 35,
    join: 350,
    foresight: 40,
    muster: 10,
    initiative: 3,
    least_chance: 26,
    thrift: 136,
    move_price: 190,
    ..HARD_1
};

/// Stacks move before an attack lands, so it leaves a margin. The round limit often comes first,
/// and then land decides.
const SIMULTANEOUS_EXPERT: Style = Style { land: 340, caution: 75, least_chance: 65, ..HARD_1 };

/// The hard bot of version 1, as a yardstick.
pub(super) const HARD_1: Style = Style {
    land: 250,
    hunger: 0,
    crowd_hunger: 0,
    goal: 250,
    wealth: 15,
    spite: 250,
    crowd_spite: 40,
    prey: 50,
    caution: 60,
    compact: 20,
    join: 400,
    foresight: 50,
    muster: 25,
    initiative: 20,
    least_chance: 30,
    thrift: 0,
    move_price: 0,
    forgetfulness: 0,
    oversight: 0,
    unwariness: 0,
};
