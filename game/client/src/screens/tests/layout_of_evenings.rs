//! The part of the [layout](super::layout) walk for a whole evening: shared screens, phones and a cup.

use std::sync::Arc;

use peercade_session::cup::{Contestant, Cup, Entrant, Heat};
use peercade_session::*;
use peercade_sim::{Command, Input, Level};
use peercade_ui::Key;

use super::links::on_server;
use super::rig::Rig;
use super::rooms::{NAMES, Played, key, members};
use crate::games;
use crate::phones::tests::FakePhone;
use crate::screens::NamePrompt;
use crate::screens::navigation::Destination;

pub fn walk(rig: &mut Rig) {
    rig.name_prompt = Some(NamePrompt::default());
    rig.check("name");
    rig.name_prompt = None;
    for online in [true, false] {
        shared_screen(rig, online);
        cups(rig, online);
    }
    talk(rig);
    rig.room = None;
    rig.stack.open(Destination::History);
    rig.visit("cups", "cups");
    rig.stack.close();
}

fn enter(rig: &mut Rig, online: bool) {
    rig.enter(online.then(on_server));
    rig.change(|view| {
        let lobby = &mut view.lobby;
        lobby.members = members(if online { 6 } else { 1 });
        let mut phone = lobby.members[0].players[1].clone();
        (phone.id.local, phone.place) = (LocalId(u64::MAX), Place::Queue(2));
        lobby.members[0].players.push(phone);
        lobby.local_players = lobby.members[0].players.iter().map(|it| it.id.local).collect();
        (lobby.max_players, lobby.blocker) = (8, None);
    });
}

fn shared_screen(rig: &mut Rig, online: bool) {
    enter(rig, online);
    let conquest = Played::new("conquest", 2, "fog=on").state;
    rig.change(|view| {
        let lobby = &mut view.lobby;
        (lobby.game, lobby.settings) = (conquest.game(), conquest.setup().settings.clone());
        lobby.rotation = Rotation::ByHand;
    });
    rig.check(&format!("by hand {online}"));
    FakePhone::join(&mut rig.devices.phones, "token", NAMES[2]);
    rig.visit("phones", &format!("phones {online}"));
    rig.click("done");
    rig.check(&format!("this screen {online}"));
    rig.visit("game", &format!("picker {online}"));
    rig.visit("cup", &format!("cup plan {online}"));
    rig.visit("rounds-more", &format!("long cup plan {online}"));
    rig.click("start-cup");
    if online {
        rig.change(|view| view.lobby.hosting = false);
        rig.visit("game", "vote");
    }
}

/// Seven rounds for ten, of which so many are played.
fn cup(played: u8) -> Cup {
    let who = |at: u8| Contestant::Person(key(at.into()).into());
    let entrant =
        |at: u8| Entrant { who: who(at), name: NAMES[usize::from(at) % NAMES.len()].into() };
    let heat = |round: u8| Heat {
        round,
        match_id: round.into(),
        seats: (0..8).map(|seat| Some((seat * 3 + round) % 10)).collect(),
        waiting: Vec::new(),
        points: Some(vec![10, 9, 8, 7, 5, 4, 3, 2]),
    };
    let games = games::playable().map(|(game, _)| game.info.id.to_owned());
    Cup {
        id: played.into(),
        games: Vec::from_iter(games).into_iter().cycle().take(7).collect(),
        round: played,
        entrants: (0..10).map(entrant).collect(),
        heats: (0..played).map(heat).collect(),
    }
}

fn cups(rig: &mut Rig, online: bool) {
    enter(rig, online);
    let show = |rig: &mut Rig, played| {
        let (cup, bots) = (Arc::new(cup(played)), vec![Level::Medium; 2]);
        rig.profile.record_cup(cup.clone(), online);
        let left_out = (played > 0).then_some("duel");
        rig.change(|view| view.lobby.cup = Some(CupView { cup, heat: (1, 2), bots, left_out }));
        rig.wait(2);
    };
    show(rig, 0);
    for (game, _) in games::playable() {
        rig.change(|view| view.lobby.game = game);
        rig.check(&format!("round of {} {online}", game.info.id));
    }
    show(rig, 6);
    rig.check(&format!("standings {online}"));
    rig.change(|view| view.lobby.blocker = Some(Blocker::NotReady(NAMES.map(String::from).into())));
    rig.visit("next", &format!("later round {online}"));
    rig.visit("back", &format!("lobby in a cup {online}"));
    if rig.place_of("options").is_some() {
        rig.click("options");
    }
    rig.visit("end-the-cup", &format!("end the cup {online}"));
    rig.click("cancel");
    show(rig, 7);
    rig.check(&format!("podium {online}"));
}

fn talk(rig: &mut Rig) {
    enter(rig, true);
    let mut played = Played::new("conquest", 4, "teams=on");
    rig.change(|view| view.play = Some(played.view(1)));
    let line = |text: &str| {
        Event::Chat(ChatLine {
            from: Some((key(1), NAMES[1].into())),
            to: Audience::Team,
            text: text.into(),
        })
    };
    let reactions = [Reaction::Emote(1), Reaction::Ping(3), Reaction::Ping(u16::MAX)];
    let reactions = reactions.map(|reaction| Event::Reacted(key(2).into(), reaction));
    rig.client().events =
        [line(&"W w".repeat(66)), line("Go north")].into_iter().chain(reactions).collect();
    rig.check("feed");
    rig.visit("react", "emotes");
    rig.visit("ping", "pinging");
    rig.visit("open-chat", "writing");
    rig.press(Key::Escape);

    played.step(&[Input::NONE, Command::PAUSE.into(), Input::NONE, Input::NONE]);
    rig.change(|view| view.play = Some(played.view(1)));
    rig.check("asked to stay paused");
    rig.change(|view| {
        let play = view.play.insert(played.view(1));
        play.seats.iter_mut().for_each(|seat| seat.keeps_pause = true);
        play.hold = Some(Hold::KeptPause);
    });
    rig.check("kept pause");
}
