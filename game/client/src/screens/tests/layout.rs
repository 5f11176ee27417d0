//! Walks every screen and dialog, and fails on what [`Ui::layout_faults`](peercade_ui::Ui::layout_faults) finds.

use peercade_profile::LastRoom;
use peercade_session::{Audience, Blocker, ChatLine, Closed, Control, Entry, Event, Hold, Status};
use peercade_sim::{Command, Input, Level, Seat};
use peercade_transport::AddressError;
use peercade_ui::{Device, InputEvent, Key, vec2};

use super::links::{self, on_relays, on_server};
use super::rig::Rig;
use super::rooms::{NAMES, Played, key, members};
use super::{layout_of_evenings, layout_of_games};
use crate::games;
use crate::platform::NearbyRoom;
use crate::screens::consent::Question;
use crate::screens::navigation::Destination;
use crate::screens::{Home, JoinForm};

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
    layout_of_games::walk(&mut rig);
    layout_of_evenings::walk(&mut rig);
    interruptions(&mut rig);
    rig.room = None;
    home(&mut rig);
    history(&mut rig);
    settings(&mut rig);

    assert_eq!(
        Vec::from_iter(rig.checked).join(" "),
        "Closed Connecting Consent Games History Home Join Lobby Match Name Page Pause Podium Replay Result Round Rules Settings Standings Waiting"
    );
    assert!(rig.faults.is_empty(), "\n{}", rig.faults.join("\n"));
}

fn history_before_any_match(rig: &mut Rig) {
    rig.check("home at first");
    let (server, code) = ("ws://10.0.0.2/ws".into(), "KEPT".into());
    let room = LastRoom { server, code, ..LastRoom::default() };
    rig.profile.keep_room(&room, NAMES.map(String::from).into(), &Default::default());
    rig.home = Home::new();
    rig.check("home with a kept room");
    rig.visit("forget-room", "forget a room");
    rig.click("confirm");
    assert_eq!((rig.place_of("kept-room"), rig.profile.kept_rooms()), (None, Vec::new()));
    rig.stack.open(Destination::History);
    rig.check("empty history");
    rig.visit("cups", "no cups");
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
    layout_of_games::show(rig, &Played::new("maze", 1, ""), 1);
    rig.devices.pad_button(0, "West", false);
    rig.devices.set_pads(&[]);
    rig.check("unplugged");
    rig.click("go-on");
    rig.press(Key::Back);
    rig.check("leave the match");
}

fn home(rig: &mut Rig) {
    let (server, code) = ("ws://10.0.0.2/ws".into(), "WWMMWWMM".into());
    let room = LastRoom { server, code, ..LastRoom::default() };
    rig.profile.set_room(Some(&room));
    rig.home = Home::new();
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
