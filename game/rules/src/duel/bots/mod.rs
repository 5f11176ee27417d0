//! The bots, and the yardsticks that they are measured against.

mod best;
mod duelling;
mod greedy;
mod search;

use peercade_sim::{Hash, Level, codec};

use self::best::best_act;
use super::act::Act;
use super::position::{Phase, Position};
use crate::skill::{Skill, mistakes};

/// How far its form takes a bot from its level.
const FORM_PERCENT: i32 = 50;
/// How many moves, its own and its rival's, a bot looks ahead, by level. They are in tenths, and
/// round down, so that a little form changes none.
const DEPTH_TENTHS: [i32; 5] = [20, 24, 35, 44, 62];
/// The share of its decisions in which it does not think of its rival's reply.
const CARELESS_PERCENT: [i32; 5] = [95, 55, 22, 8, 0];
/// The share in which it is so keen on the fight that it forgets to arm itself, or to count the hits.
const RASH_PERCENT: [i32; 5] = [65, 20, 5, 0, 0];

/// What a bot does in a game that is not over.
pub(super) fn choose(position: &Position, seed: u64, level: Level) -> Act {
    let skill = Skill::in_match(level, seed, position.actor, FORM_PERCENT);
    let moment = Hash::of(&codec::encode(position)).0 as u32;
    let mood = mistakes(seed, position.actor, moment).between(0, 99);
    let (is_careless, depth) = (mood < skill.pick(CARELESS_PERCENT), depth(skill));
    match position.phase {
        Phase::Fighting { .. } if is_careless => duelling::by_habit(position),
        Phase::Fighting { .. } if depth <= 3 => duelling::by_glance(position),
        Phase::Fighting { .. } => duelling::perfectly(position),
        Phase::Moving if mood < skill.pick(RASH_PERCENT) => greedy::rush(position),
        _ if is_careless => greedy::choose(position),
        _ => search::choose(position, depth),
    }
}

fn depth(skill: Skill) -> u8 {
    (skill.pick(DEPTH_TENTHS) / 10) as u8
}

/// Arms itself and keeps out of harm's way, and leaves the fight for its player to start.
pub(super) fn stand_in(position: &Position) -> Act {
    match position.phase {
        Phase::Fighting { .. } => duelling::by_glance(position),
        _ => search::choose_peacefully(position, depth(Skill::usual(Level::Medium))),
    }
}

/// Moves as the expert does, and never defends.
pub(super) fn always_attack(position: &Position) -> Act {
    fight_with(position, Act::Attack)
}

/// Moves as the expert does, and defends for as long as it may.
pub(super) fn always_defend(position: &Position) -> Act {
    fight_with(position, Act::Defend)
}

/// Moves as the expert does, and defends before each attack.
pub(super) fn alternate(position: &Position) -> Act {
    let defends = matches!(position.phase, Phase::Fighting { turns } if turns % 4 < 2);
    fight_with(position, if defends { Act::Defend } else { Act::Attack })
}

/// Does any legal thing.
pub(super) fn random(position: &Position) -> Act {
    best_act(position, |_| 0)
}

fn fight_with(position: &Position, act: Act) -> Act {
    match position.phase {
        Phase::Fighting { .. } => best_act(position, |legal| legal == act),
        _ => search::choose(position, depth(Skill::usual(Level::Expert))),
    }
}
