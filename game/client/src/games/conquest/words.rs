//! What the game says while it is played.

use peercade_rules::conquest::{Battle, Conquest, HILL_TURNS, PowerUp, Rolls, TICKS_PER_SECOND};
use peercade_rules::conquest::{Ending, Terrain};
use peercade_sim::Seat;

use super::Frame;

/// Something on the map that has an effect.
#[derive(Clone, Copy)]
pub struct Feature {
    pub art: &'static str,
    pub name: &'static str,
    pub effect: &'static str,
}

const fn feature(art: &'static str, name: &'static str, effect: &'static str) -> Feature {
    Feature { art, name, effect }
}

pub const CAPITAL: Feature = feature("conquest/capital", "Capital", "defence ×2; do not lose it");
pub const HILL: Feature = feature("conquest/hill", "The hill", "defence ×2; hold for 8 turns");

pub fn power_up(kind: PowerUp) -> Feature {
    match kind {
        PowerUp::Recruits => feature("conquest/recruits", "Recruits", "10 more troops"),
        PowerUp::Catapult => feature("conquest/catapult", "Catapult", "halves a stack"),
        PowerUp::Shield => feature("conquest/shield", "Shield", "safe for a round"),
    }
}

pub fn terrain(terrain: Terrain) -> Option<Feature> {
    match terrain {
        Terrain::Plain => None,
        Terrain::Mountains => Some(feature("conquest/mountains", "Mountains", "defence +50%")),
        Terrain::Forest => Some(feature("conquest/forest", "Forest", "+1 troop a turn")),
        Terrain::Water => Some(feature("conquest/water", "Water", "attack +25%")),
    }
}

pub fn seconds_left(state: &Conquest) -> u16 {
    state.turn().ticks_left.div_ceil(TICKS_PER_SECOND)
}

pub fn turn_of(frame: &Frame, seat: Seat) -> String {
    if frame.local_seats() == [seat] {
        "Your turn".into()
    } else {
        format!("{}’s turn", frame.name(seat))
    }
}

pub fn hill_count(state: &Conquest, seat: Seat) -> String {
    format!("{}/{HILL_TURNS}", state.player(seat).hill_turns)
}

/// The two powers, for a battle that could have gone either way.
pub fn close_call(battle: Battle, rolls: Rolls) -> String {
    let (attack, defence) = battle.powers(rolls);
    let [attack, defence] = [attack, defence].map(|power| f64::from(power) / 1e4);
    match (battle.odds().percent(), battle.is_won(rolls)) {
        (100, _) => String::new(),
        (_, true) => format!("{attack:.1} v {defence:.1}"),
        (_, false) => format!("Held! {attack:.1} v {defence:.1}"),
    }
}

pub fn battle_report(attacker: &str, battle: Battle, rolls: Rolls) -> String {
    let (attack, defence) = battle.powers(rolls);
    let side = |power: u32, roll: u8| {
        format!("{:.1} (rolled ×{:.2})", f64::from(power) / 1e4, f64::from(roll) / 100.0)
    };
    let result = if battle.is_won(rolls) { "won" } else { "failed" };
    format!(
        "{attacker} {result}: {} against {}",
        side(attack, rolls.attack),
        side(defence, rolls.defence)
    )
}

/// What the one winner did, given each seat's territories.
pub fn headline(ending: Ending, territories: &[i64]) -> Option<&'static str> {
    let most = territories.iter().max()?;
    let tied = territories.iter().filter(|&held| held == most).count() > 1;
    Some(match ending {
        Ending::Conquest => "conquers the island",
        Ending::Capitals => "takes the last capital",
        Ending::Hill => "is king of the hill",
        Ending::RoundLimit if tied => "wins the tie on troops",
        Ending::RoundLimit => "holds the most land",
        Ending::Agreement => "wins by agreement",
        Ending::Surrender => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_winner_with_more_land_than_anyone_is_said_to_hold_the_most() {
        assert_eq!(headline(Ending::RoundLimit, &[9, 12, 9]), Some("holds the most land"));
        assert_eq!(headline(Ending::RoundLimit, &[12, 6, 12]), Some("wins the tie on troops"));
    }
}
