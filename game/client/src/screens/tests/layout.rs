//! Walks every screen and dialog, and fails on what [`Ui::layout_faults`](peercade_ui::Ui::layout_faults) finds.

use peercade_profile::LastRoom;
use peercade_rules::conquest::{Conquest, Order, Plan, PowerUp};
use peercade_rules::duel::{Duel, Phase};
use peercade_session::{Audience, Blocker, ChatLine, Closed, Control, Entry, Event, Hold, Status};
use peercade_sim::{Command, Input, Level, Match, Seat};
use peercade_transport::AddressError;
use peercade_ui::{Device, InputEvent, Key, vec2};

use super::links::{self, on_relays, on_server};
use super::rig::Rig;
use super::rooms::{NAMES, Played, key, members};
use crate::games;
use crate::platform::NearbyRoom;
use crate::screens::consent::Question;
use crate::screens::navigation::Destination;
use crate::screens::{Home, JoinForm, SavedResult};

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

macro_rules! sizes {
    ($($name:ident: $width:literal by $height:literal, $device:ident $(, text at $percent:literal)?;)*) => {$(
        #[test]
        fn $name() {
            let rig = Rig::new(vec2($width, $height), Device::$device);
            $(let rig = rig.with_text_size($percent);)?
            walk(rig);
        }
    )*};
}

sizes! {
    small_phone_upright: 320.0 by 568.0, Touch;
    small_phone_sideways: 568.0 by 320.0, Touch;
    large_phone_upright: 390.0 by 750.0, Touch;
    large_phone_sideways: 844.0 by 340.0, Touch;
    small_window: 640.0 by 480.0, Mouse;
    laptop: 1366.0 by 660.0, Mouse;
    television: 1920.0 by 1080.0, Pad;
    large_text_on_a_small_phone: 320.0 by 568.0, Touch, text at 200;
    large_text_on_a_large_phone: 390.0 by 750.0, Touch, text at 200;
    large_text_on_a_phone_sideways: 844.0 by 340.0, Touch, text at 200;
    large_text_in_the_usual_window: 1100.0 by 680.0, Keys, text at 200;
    large_text_on_a_tablet: 768.0 by 1024.0, Touch, text at 200;
    larger_text_in_a_square_window: 800.0 by 800.0, Mouse, text at 150;
}

fn walk(mut rig: Rig) {
    rig.devices.set_pads(&[0, 1, 2]);
    rig.devices.note_device(Device::Touch);
    history_before_any_match(&mut rig);
    ways_in(&mut rig);
    offline_lobbies(&mut rig);
    online_lobbies(&mut rig);
    for (index, (game, seats, settings)) in MATCHES.into_iter().enumerate() {
        play(
            &mut rig,
            &format!("{game} {index}"),
            Played::new(game, seats, settings),
            index as u64,
        );
    }
    duel(&mut rig);
    conquest(&mut rig);
    orders_ahead(&mut rig);
    fewer_than_eight(&mut rig);
    interruptions(&mut rig);
    rig.room = None;
    home(&mut rig);
    history(&mut rig);
    settings(&mut rig);

    assert!(games::playable().all(|(game, _)| MATCHES.iter().any(|it| it.0 == game.info.id)));
    assert_eq!(
        Vec::from_iter(rig.checked).join(" "),
        "Closed Connecting Consent Games History Home Join Lobby Match Page Pause Replay Result Rules Settings Waiting"
    );
    assert!(rig.faults.is_empty(), "\n{}", rig.faults.join("\n"));
}

fn history_before_any_match(rig: &mut Rig) {
    rig.check("home at first");
    rig.stack.open(Destination::History);
    rig.check("empty history");
    rig.visit("high-scores", "empty scores");
    rig.visit("records", "empty records");
    rig.stack.close();
}

fn ways_in(rig: &mut Rig) {
    for opens_port in [false, true] {
        rig.unasked = Some(Question { relays: on_relays(), opens_port });
        rig.check(&format!("consent {opens_port}"));
    }
    rig.unasked = None;
    rig.enter(Some(on_server()));
    rig.client().entry = Entry::JoinOrWait;
    rig.join_form.name_room(&on_server().invite);
    let network = "the server is running, but a proxy or a filter on the way blocks WebSockets; try \
        another network, such as mobile data, or tell whoever runs the server \
        (wss://peercade.example.org/ws: the connection failed)";
    let reasons = [
        Closed::Network(network.into()),
        Closed::NoServer,
        Closed::Unreachable,
        Closed::NoUdp,
        Closed::Full,
        Closed::Locked,
        Closed::Kicked,
        Closed::Outdated,
        Closed::RoomOutdated,
    ];
    let statuses =
        [Status::Connecting, Status::Waiting].into_iter().chain(reasons.map(Status::Closed));
    for (index, status) in statuses.enumerate() {
        rig.change(|view| view.status = status);
        rig.check(&format!("way in {index}"));
    }
}

fn offline_lobbies(rig: &mut Rig) {
    for (game, _) in games::playable() {
        rig.enter(None);
        rig.change(|view| {
            (view.lobby.game, view.lobby.bots) = (game, vec![Level::Medium; 2]);
            view.lobby.blocker = Some(Blocker::TooFew(1));
        });
        rig.check(&format!("{} options", game.info.id));
        rig.visit("rules", &format!("{} rules", game.info.id));
    }
}

fn online_lobbies(rig: &mut Rig) {
    links::check(rig);
    rig.enter(Some(on_server()));
    let line = ChatLine {
        from: Some((key(1), NAMES[1].into())),
        to: Audience::Team,
        text: "W".repeat(200),
    };
    rig.change(|view| {
        (view.lobby.members, view.lobby.bots) = (members(16), vec![Level::Medium; 2]);
        view.chat = [line].into();
    });
    for (game, _) in games::playable() {
        for hosting in [true, false] {
            rig.change(|view| (view.lobby.game, view.lobby.hosting) = (game, hosting));
            for tab in ["options", "messages", "players"] {
                if rig.place_of(tab).is_some() {
                    rig.click(tab);
                }
                rig.check(&format!("{} lobby {tab} {hosting}", game.info.id));
            }
        }
    }
    let [one, other] = [1, 2].map(|index| NAMES[index].to_owned());
    let blockers = [
        Blocker::NotReady(NAMES.map(String::from).into()),
        Blocker::Connecting(one.clone(), other.clone()),
        Blocker::Unreachable(one, other),
    ];
    for (index, blocker) in blockers.into_iter().enumerate() {
        rig.change(|view| {
            (view.lobby.hosting, view.lobby.blocker) = (true, Some(blocker));
            view.lobby.members[0].ready = true;
            view.signaling_down =
                Some("no relay works; check your connection and your clock".into());
        });
        rig.check(&format!("lobby blocked {index}"));
    }
    rig.visit("leave", "leave the room");
    rig.click("cancel");
    rig.visit("kick", "remove");
    rig.click("cancel");
    rig.visit("game", "games");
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
            rig.click("back");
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

fn show(rig: &mut Rig, played: &Played, local: u8) {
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

fn interruptions(rig: &mut Rig) {
    let mut played = Played::new("maze", 4, "");
    rig.enter(Some(on_server()));
    let holds = [
        Hold::Countdown(3),
        Hold::Syncing,
        Hold::WaitingFor(Seat::all(4).skip(1).collect()),
        Hold::CatchingUp(100),
        Hold::CutOff(std::time::Duration::from_secs(100)),
    ];
    for (index, hold) in holds.into_iter().enumerate() {
        rig.change(|view| view.play.insert(played.view(1)).hold = Some(hold));
        rig.check(&format!("hold {index}"));
    }
    rig.change(|view| {
        view.play.insert(played.view(1)).seats[1..]
            .iter_mut()
            .for_each(|it| it.control = Control::Absent)
    });
    rig.check("absent");
    rig.change(|view| {
        view.play.insert(played.view(1)).seats[1..].iter_mut().for_each(|it| it.lagging = true)
    });
    rig.check("lagging");
    let line = Event::Chat(ChatLine {
        from: Some((key(1), NAMES[1].into())),
        to: Audience::Team,
        text: "W w".repeat(66),
    });
    let view = rig.client().view.clone();
    rig.toasts.report(&mut rig.ui, &line, &view, false);
    rig.toasts.warn("replays: cannot be saved: No space left on device (os error 28)");
    rig.check("toasts");
    rig.toasts = Default::default();
    played.step(&[Command::PAUSE.into(), Input::NONE, Input::NONE, Input::NONE]);
    for local in [1, 0] {
        rig.change(|view| view.play = Some(played.view(local)));
        rig.check(&format!("paused {local}"));
    }
    show(rig, &Played::new("maze", 1, ""), 1);
    rig.devices.pad_button(0, "West", false);
    rig.devices.set_pads(&[]);
    rig.check("unplugged");
    rig.click("go-on");
    rig.press(Key::Back);
    rig.check("leave the match");
}

fn home(rig: &mut Rig) {
    let (server, code) = ("ws://10.0.0.2/ws".into(), "WWMMWWMM".into());
    rig.profile.set_room(Some(&LastRoom {
        server,
        code,
        hosted: false,
        setup: None,
        internet: Default::default(),
    }));
    rig.home = Home::new(&rig.profile);
    let nearby = |name| NearbyRoom {
        invite: on_server().invite,
        label: format!("{name} · Conquest · 8/8"),
    };
    rig.nearby = NAMES.map(nearby).into();
    rig.check("home");
    rig.visit("join", "join");
    rig.join_form = JoinForm::broken(on_relays().to_string(), &AddressError::Damaged);
    rig.check("join broken");
    rig.click("cancel");
    for _ in 0..9 {
        if rig.output.selected.as_deref() != Some("name") {
            rig.ui.push(InputEvent::Key(Key::BackTab, Device::Pad));
            rig.settle();
        }
    }
    rig.ui.push(InputEvent::Key(Key::Enter, Device::Pad));
    rig.check("pad keyboard");
    rig.click("done");
}

fn history(rig: &mut Rig) {
    rig.stack.open(Destination::History);
    rig.check("history");
    rig.visit("high-scores", "scores");
    rig.visit("records", "records");
    rig.visit("open-replay", "open a file");
    rig.click("cancel");
    let matches = rig.profile.history().matches;
    for (index, record) in matches.iter().filter(|record| record.finished).step_by(2).enumerate() {
        rig.stack.open(Destination::Replay(record.id));
        rig.check(&format!("replay {index}"));
        rig.visit("take-over", &format!("replay {index} seats"));
        rig.click("cancel");
        (0..3).for_each(|_| rig.click("forward"));
        rig.check(&format!("replay {index} end"));
    }
    rig.stack.open_file(&rig.folder.path().join("a replay that is not there.pcreplay"));
    rig.check("no such file");
    rig.click("ok");
    rig.stack.close();
}

fn settings(rig: &mut Rig) {
    rig.stack.open(Destination::Settings);
    rig.check("settings");
    rig.visit("controls", "controls");
    rig.visit("bind-up", "press a key");
    rig.click("cancel");
    rig.visit("reset-all-controls", "reset");
    rig.click("cancel");
    rig.visit("backup", "backup");
    let file = rig.folder.path().join("peercade-secret-key.pcprofile");
    std::fs::write(&file, rig.profile.export_with_key()).unwrap();
    rig.stack.open_file(&file);
    rig.check("import");
    rig.visit("import-key", "imported");
}
