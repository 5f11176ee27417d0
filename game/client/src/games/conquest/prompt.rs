//! What the game says of the selection, and of the territory under the pointer.

use peercade_rules::conquest::{Conquest, Phase, PowerUp, TerritoryId};
use peercade_sim::Simulation;

use super::geometry::MapGeometry;
use super::input::OrderInput;
use super::scene::Scene;
use super::selection::{self, Selection};
use super::words::*;
use super::{Frame, Frames};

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
pub fn prompt(frames: Frames, input: &OrderInput, geometry: &MapGeometry) -> String {
    let (real, state) = (frames.real.state, frames.ordering.state);
    let name = |id| &geometry.region(id).name;
    let planned = frames.plan.map_or(0, |plan| plan.orders().len());
    if real.ending().is_some() {
        return "The war is over".into();
    }
    if let Some(seat) = input.next_player() {
        return format!("Hand the screen to {}", frames.real.name(seat));
    }
    let Some(seat) = input.playing() else { return waiting(frames.real) };
    let finish = if real.rules().simultaneous { "press Done" } else { "end your turn" };
    match input.selection {
        Selection::Empty if input.is_queueing() && planned == 0 => waiting(frames.real),
        Selection::Empty if input.is_queueing() => format!("Queued for your turn: {planned}"),
        Selection::Empty if real.round().is_some() && frames.real.local_seats().len() > 1 => {
            format!("Orders of {}: {planned}", frames.real.name(seat))
        }
        Selection::Empty if planned > 0 => format!("Orders: {planned}. Add more, or press Done"),
        Selection::Empty if has_good_attack(state) => {
            "Pick one of your territories to attack from".into()
        }
        Selection::Empty if state.turn().moves_left > 0 => {
            format!("Move troops to the front, or {finish}")
        }
        Selection::Empty => format!("No likely attack is left: {finish}"),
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

/// What goes on while nobody here gives orders.
pub fn waiting(frame: &Frame) -> String {
    let (state, locals) = (frame.state, frame.local_seats());
    let is_in = locals.is_empty() || locals.iter().any(|&it| state.is_playing(it));
    let player = frame.name(state.turn().seat);
    match state.round().map(|round| (round.phase, round.steps())) {
        Some((Phase::Ordering, _)) => {
            match Vec::from_iter(state.seated().filter(|&seat| state.awaits(seat)))[..] {
                [last] => format!("Waiting for {}", frame.name(last)),
                ref all => format!("Waiting for {} players", all.len()),
            }
        }
        Some((Phase::Resolving { steps_done: done @ 1.. }, steps)) => {
            format!("Step {done} of {steps}")
        }
        Some(_) => "The orders are revealed".into(),
        None if is_in => format!("{player} is playing"),
        None if frame.running => format!("You are out, and watching {player}"),
        None => "You are out".into(),
    }
}

/// The offer to end a match that is decided, and how many have taken it.
pub fn offer(frame: &Frame) -> Option<String> {
    let state = frame.state;
    let leader = *state.is_decided().then(|| state.leaders())?.first()?;
    let playing = state.seated().filter(|&seat| state.is_playing(seat));
    let name = state.team(leader).map_or(frame.name(leader).to_owned(), |team| team.to_string());
    Some(match playing.clone().filter(|&seat| state.agrees(seat)).count() {
        0 => format!("{name} is far ahead, and wins if all end the match"),
        some => format!("{some} of {} would end the match, won by {name}", playing.count()),
    })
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
