//! The bots, and the yardsticks that they are measured against.

mod best;
mod duelling;
mod greedy;
mod search;

use peercade_sim::Level;

use self::best::best_act;
use super::act::Act;
use super::position::{Phase, Position};

/// How many moves, its own and its rival's, the medium bot looks ahead.
const MEDIUM_DEPTH: u8 = 2;
/// The same for the hard bot.
const HARD_DEPTH: u8 = 6;

/// What a bot does in a match that is not over.
pub(super) fn choose(position: &Position, level: Level) -> Act {
    match (position.phase, level) {
        (Phase::Fighting { .. }, Level::Easy) => duelling::by_habit(position),
        (Phase::Fighting { .. }, Level::Medium) => duelling::by_glance(position),
        (Phase::Fighting { .. }, Level::Hard) => duelling::perfectly(position),
        (_, Level::Easy) => greedy::choose(position),
        (_, Level::Medium) => search::choose(position, MEDIUM_DEPTH),
        (_, Level::Hard) => search::choose(position, HARD_DEPTH),
    }
}

/// Moves as the hard bot does, and never defends.
pub(super) fn always_attack(position: &Position) -> Act {
    fight_with(position, Act::Attack)
}

/// Moves as the hard bot does, and defends for as long as it may.
pub(super) fn always_defend(position: &Position) -> Act {
    fight_with(position, Act::Defend)
}

/// Moves as the hard bot does, and defends before each attack.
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
        _ => choose(position, Level::Hard),
    }
}
