//! The part of the [layout](super::layout) walk that plays each game.

use peercade_rules::conquest::{Conquest, Order, Plan, PowerUp};
use peercade_rules::duel::{Duel, Phase};
use peercade_session::Blocker;
use peercade_sim::{Match, Seat};
use peercade_ui::Key;

use super::links::on_server;
use super::rig::Rig;
use super::rooms::{NAMES, Played, members};
use crate::games;
use crate::screens::SavedResult;

/// Each game's fullest settings: its id, seats, and what `--set` would be given.
const MATCHES: [(&str, u8, &str); 9] = [
    ("duel", 2, "variant=tactics best_of_three=on"),
    ("maze", 1, ""),
    ("maze", 8, "mode=hunt"),
    ("atoms", 1, ""),
    ("atoms", 8, "level=9"),
    ("atoms", 8, "mode=versus"),
    ("conquest", 2, "bot_pace=fast"),
    ("conquest", 8, "simultaneous=on teams=on"),
    (
        "conquest",
        8,
        "bot_pace=fast terrain=on power_ups=on capture_the_flag=on king_of_the_hill=on",
    ),
];

pub fn walk(rig: &mut Rig) {
    assert!(games::playable().all(|(game, _)| MATCHES.iter().any(|it| it.0 == game.info.id)));
    for (index, (game, seats, settings)) in MATCHES.into_iter().enumerate() {
        play(rig, &format!("{game} {index}"), Played::new(game, seats, settings), index as u64);
    }
    duel(rig);
    conquest(rig);
    orders_ahead(rig);
    fewer_than_eight(rig);
}

/// Online with one seat here, and offline with all.
fn play(rig: &mut Rig, name: &str, mut played: Played, id: u64) {
    let (info, seats) = (played.state.game().info, played.state.setup().seats);
    let seconds = if info.id == "duel" { 3 } else { 20 };
    played.play_until(|state| state.tick().0 > seconds * info.ticks_per_second);
    rig.profile.record(&played.recording(100 + id, 1));
    let running = [played.view(1), played.view(seats.min(4))];
    played.finish();
    for (online, running) in [true, false].into_iter().zip(running) {
        let (name, local) = (
            format!("{name} {}", if online { "online" } else { "offline" }),
            if online { 1 } else { seats.min(4) },
        );
        rig.enter(online.then(on_server));
        rig.change(|view| {
            view.lobby.members = members(if online { seats.into() } else { 1 });
            view.play = Some(running);
        });
        // The hints come a line at a time.
        for _ in 0..3 {
            rig.check(&name);
            rig.wait(3);
        }
        rig.visit("menu", &format!("{name} menu"));
        for page in 0..games::view_of(played.state.game()).unwrap().pages.len() {
            rig.visit(["page", "page#2"][page], &format!("{name} page {page}"));
            rig.click("back");
            rig.click("menu");
        }
        for item in ["give-up", "restart"]
            .into_iter()
            .chain(["end-match", "leave"].into_iter().filter(|_| online))
        {
            rig.visit(item, &format!("{name} {item}"));
            rig.press(Key::Escape);
            if rig.place_of("restart").is_none() {
                rig.click("menu");
            }
        }
        rig.click("resume");
        if online {
            rig.visit("network", &format!("{name} network"));
            rig.click("network");
            rig.visit("open-chat", &format!("{name} chat"));
            rig.click("close-chat");
        }
        let recording = played.recording(2 * id + u64::from(online), local);
        let record = rig.profile.record(&recording).unwrap();
        rig.saved = Some(SavedResult::new(&record, &recording, &rig.profile));
        rig.change(|view| {
            view.play = Some(played.view(local));
            view.lobby.blocker = Some(Blocker::Unreachable(NAMES[1].into(), NAMES[2].into()));
        });
        rig.wait(2);
        rig.check(&format!("{name} result"));
    }
}

pub fn show(rig: &mut Rig, played: &Played, local: u8) {
    rig.enter(None);
    rig.change(|view| view.play = Some(played.view(local)));
    rig.wait(2);
}

fn duel(rig: &mut Rig) {
    for variant in ["classic", "tactics"] {
        let mut played = Played::new("duel", 2, &format!("variant={variant} best_of_three=on"));
        let phases: [fn(Phase) -> bool; 3] = [
            |it| it == Phase::Moving,
            |it| it == Phase::Offered,
            |it| matches!(it, Phase::Fighting { .. }),
        ];
        for (index, is_it) in phases.into_iter().enumerate() {
            played.play_until(|state| is_it(state.state::<Duel>().unwrap().position().phase));
            assert!(!played.state.is_over());
            for local in [0, 2] {
                show(rig, &played, local);
                rig.check(&format!("duel {variant} phase {index} {local}"));
            }
        }
    }
}

fn conquest(rig: &mut Rig) {
    let state = |played: &Match| played.state::<Conquest>().unwrap().clone();
    for (name, seats, settings) in
        [("large", 8, "territories=240 power_ups=on bot_pace=fast"), ("fog", 2, "fog=on")]
    {
        let mut played = Played::new("conquest", seats, settings);
        played.play_until(|it| {
            let state = it.state::<Conquest>().unwrap();
            let holds_all =
                PowerUp::ALL.iter().all(|&kind| state.player(state.turn().seat).holds(kind) > 0);
            seats == 2 || state.turn().round > 5 && state.turn().orders == 0 || holds_all
        });
        show(rig, &played, seats);
        rig.check(&format!("conquest {name}"));
        if rig.place_of("show-my-map").is_some() {
            rig.click("show-my-map");
        }
        for zoom in 0..3 {
            let state = state(&played.state);
            let own =
                state.map().ids().filter(|&id| state.land(id).owner == Some(state.turn().seat));
            let ids =
                own.filter(|&id| state.land(id).troops > 1).map(|id| format!("territory-{}", id.0));
            for id in Vec::from_iter(ids.filter(|id| rig.place_of(id).is_some()).take(3)) {
                rig.visit(&id, &format!("conquest {name} picked {zoom}"));
            }
            rig.press(Key::Char(if zoom == 0 { 'm' } else { '+' }));
        }
        rig.press(Key::Char('0'));
        rig.check(&format!("conquest {name} whole"));
    }
}

/// A plan with orders in it, and the offer to end a match.
fn orders_ahead(rig: &mut Rig) {
    for (name, settings) in [("secret", "simultaneous=on"), ("queued", "bot_pace=fast")] {
        let mut played = Played::new("conquest", 4, &format!("territories=24 {settings}"));
        played.play_until(|it| {
            let state = it.state::<Conquest>().unwrap();
            state.turn().round == 2 && (state.round().is_some() || !it.awaits(Seat(0)))
        });
        show(rig, &played, 1);
        let state = played.state.state::<Conquest>().unwrap();
        let mut plan = Plan::new(state, Seat(0));
        for from in state.map().ids() {
            for &to in &state.map()[from].neighbours {
                if plan.orders().len() < 3 && plan.add(Order::Attack { from, to }).is_ok() {
                    for id in [from, to] {
                        rig.click(&format!("territory-{}", id.0));
                        rig.wait(1);
                    }
                }
            }
        }
        rig.check(&format!("conquest {name}"));
        assert!(rig.place_of("undo").is_some());
    }
    let mut played = Played::new("conquest", 2, "territories=24 bot_pace=fast");
    played.play_until(|it| it.state::<Conquest>().unwrap().is_decided());
    show(rig, &played, 1);
    rig.check("conquest decided");
    assert!(rig.place_of("agree").is_some());
}

/// The gauges change their form with the number of players.
fn fewer_than_eight(rig: &mut Rig) {
    for (game, seats) in ["maze", "atoms"].into_iter().flat_map(|game| [(game, 4), (game, 5)]) {
        let mut played = Played::new(game, seats, "");
        played.play_until(|state| state.tick().0 > 1200);
        show(rig, &played, 1);
        rig.check(&format!("{game} of {seats}"));
    }
}
