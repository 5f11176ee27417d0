//! What the game says of the selection, and of the territory under the pointer.

use peercade_rules::conquest::{Conquest, PowerUp, TerritoryId};

use super::Frame;
use super::geometry::MapGeometry;
use super::input::OrderInput;
use super::scene::Scene;
use super::selection::{self, Selection};
use super::words::*;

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

/// What to do next.
pub fn prompt(frame: &Frame, input: &OrderInput, geometry: &MapGeometry) -> String {
    let (state, seat) = (frame.state, frame.state.turn().seat);
    let name = |id| &geometry.region(id).name;
    if state.ending().is_some() {
        return "The war is over".into();
    }
    if input.playing().is_none() {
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
    match input.selection {
        Selection::Empty if has_good_attack(state) => {
            "Pick one of your territories to attack from".into()
        }
        Selection::Empty if state.turn().moves_left > 0 => {
            "Move troops to the front, or end your turn".into()
        }
        Selection::Empty => "No likely attack is left: end your turn".into(),
        Selection::Attacker(from) => format!("Pick a neighbour to attack from {}", name(from)),
        Selection::Mover => "Pick the troops to move".into(),
        Selection::Carrying(from) => format!("Pick where the troops of {} go", name(from)),
        Selection::Sending { to, troops, .. } => {
            format!("Send {troops} to {}? Pick it again", name(to))
        }
        Selection::Aiming(PowerUp::Catapult) => "Pick a neighbour to lose half its troops".into(),
        Selection::Aiming(PowerUp::Recruits) => "Pick a territory to gain 10 troops".into(),
        Selection::Aiming(PowerUp::Shield) => "Pick a territory to shield for a round".into(),
    }
}

pub fn has_good_attack(state: &Conquest) -> bool {
    selection::likeliest_attacker(state)
        .is_some_and(|(percent, _)| percent >= selection::LIKELY_PERCENT)
}

/// What a click on the territory in focus would lead to, or what is special about it.
pub fn preview(
    state: &Conquest,
    input: &OrderInput,
    geometry: &MapGeometry,
    scene: &Scene,
) -> Option<String> {
    let id = input.focus?;
    let name = &geometry.region(id).name;
    if let Selection::Attacker(from) = input.selection
        && selection::targets(state, from).any(|target| target == id)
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
