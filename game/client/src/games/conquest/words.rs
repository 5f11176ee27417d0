//! What the game says while it is played.

use peercade_rules::conquest::{Battle, Conquest, HILL_TURNS, PowerUp, Rolls, TICKS_PER_SECOND};
use peercade_rules::conquest::{Ending, Terrain, TerritoryId};
use peercade_sim::Seat;

use super::Frame;
use super::chart::Chart;
use super::desk::Desk;
use super::hand::{self, Hand};
use super::scene::Scene;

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

/// What stands on a territory, as far as it can be seen.
pub fn features(state: &Conquest, scene: &Scene, id: TerritoryId) -> Vec<Feature> {
    let land = scene.look(id).land;
    let all = [
        state.is_capital(id).then_some(CAPITAL),
        (state.map().hill() == Some(id)).then_some(HILL),
        land.and_then(|land| land.power_up).map(power_up),
        terrain(state.map()[id].terrain),
    ];
    all.into_iter().flatten().collect()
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

/// What to do next.
pub fn prompt(frame: &Frame, desk: &Desk, chart: &Chart) -> String {
    let (state, seat) = (frame.state, frame.state.turn().seat);
    let name = |id| &chart.region(id).name;
    if state.ending().is_some() {
        return "The war is over".into();
    }
    if desk.playing().is_none() {
        let locals = frame.local_seats();
        return match frame.name(seat) {
            player if frame.is_local(seat) => format!("Hand the screen to {player}"),
            player if locals.is_empty() || locals.iter().any(|&it| state.is_in(it)) => {
                format!("{player} is playing")
            }
            player if frame.running => format!("You are out, and watching {player}"),
            _ => "You are out".into(),
        };
    }
    match desk.hand {
        Hand::Empty if has_good_attack(state) => {
            "Pick one of your territories to attack from".into()
        }
        Hand::Empty if state.turn().moves_left > 0 => {
            "Move troops to the front, or end your turn".into()
        }
        Hand::Empty => "No likely attack is left: end your turn".into(),
        Hand::Attacker(from) => format!("Pick a neighbour to attack from {}", name(from)),
        Hand::Mover => "Pick the troops to move".into(),
        Hand::Carrying(from) => format!("Pick where the troops of {} go", name(from)),
        Hand::Sending { to, troops, .. } => format!("Send {troops} to {}? Pick it again", name(to)),
        Hand::Aiming(PowerUp::Catapult) => "Pick a neighbour to lose half its troops".into(),
        Hand::Aiming(PowerUp::Recruits) => "Pick a territory to gain 10 troops".into(),
        Hand::Aiming(PowerUp::Shield) => "Pick a territory to shield for a round".into(),
    }
}

pub fn has_good_attack(state: &Conquest) -> bool {
    hand::likeliest_attacker(state).is_some_and(|(percent, _)| percent >= hand::LIKELY_PERCENT)
}

/// What a click on the territory in focus would lead to, or what is special about it.
pub fn preview(state: &Conquest, desk: &Desk, chart: &Chart, scene: &Scene) -> Option<String> {
    let id = desk.focus?;
    let name = &chart.region(id).name;
    if let Hand::Attacker(from) = desk.hand
        && hand::targets(state, from).any(|target| target == id)
    {
        let battle = state.battle(from, id);
        let (percent, won, lost) = (battle.odds().percent(), battle.won(), battle.lost());
        let win = format!("{percent}%: {} take {name} and {} stay behind", won.there, won.behind);
        let fail = format!(
            "{}%: you lose {} and they lose {}",
            100 - percent,
            battle.stack - lost.behind,
            battle.defenders - lost.there
        );
        return Some(match percent {
            0 => fail,
            100 => win,
            _ => format!("{win}  ·  {fail}"),
        });
    }
    let effects =
        features(state, scene, id).into_iter().map(|it| format!("{}: {}", it.name, it.effect));
    Some(effects.collect::<Vec<_>>().join("  ·  ")).filter(|text| !text.is_empty())
}

/// What the one winner did, given each seat's territories.
pub fn deed(ending: Ending, territories: &[i64]) -> Option<&'static str> {
    let most = territories.iter().max()?;
    let tied = territories.iter().filter(|&held| held == most).count() > 1;
    Some(match ending {
        Ending::Conquest => "conquers the island",
        Ending::Capitals => "takes the last capital",
        Ending::Hill => "is king of the hill",
        Ending::RoundLimit if tied => "wins the tie on troops",
        Ending::RoundLimit => "holds the most land",
        Ending::Surrender => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_winner_with_more_land_than_anyone_is_said_to_hold_the_most() {
        assert_eq!(deed(Ending::RoundLimit, &[9, 12, 9]), Some("holds the most land"));
        assert_eq!(deed(Ending::RoundLimit, &[12, 6, 12]), Some("wins the tie on troops"));
    }
}
