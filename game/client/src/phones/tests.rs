//! Phones in memory, at a real offline room.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use peercade_session::{Config, Entry, HostAction, Room, View};
use peercade_ui::{Ui, Viewport, vec2};
use serde_json::{Value, json};

use super::*;
use crate::screens::Screen;

/// The phone's end of a link.
#[derive(Clone, Default)]
pub struct FakePhone(Arc<Mutex<Wire>>);

#[derive(Default)]
struct Wire {
    said: Vec<String>,
    shown: Value,
    is_closed: bool,
}

struct FakePort;

impl Port for FakePort {
    fn address(&self) -> Option<SocketAddr> {
        "192.168.178.123:3000".parse().ok()
    }

    fn accept(&mut self) -> Vec<Box<dyn Link>> {
        Vec::new()
    }
}

impl Link for FakePhone {
    fn receive(&mut self) -> Option<Vec<String>> {
        let mut wire = self.0.lock().unwrap();
        (!wire.is_closed).then(|| std::mem::take(&mut wire.said))
    }

    fn show(&mut self, text: String) {
        self.0.lock().unwrap().shown = serde_json::from_str(&text).unwrap();
    }
}

impl FakePhone {
    /// Connects, and says hello.
    pub fn join(phones: &mut Phones, token: &str, name: &str) -> FakePhone {
        let phone = FakePhone::default();
        phones.port = Some((Box::new(FakePort), "0123abcd".into()));
        phones.visitors.push((Box::new(phone.clone()), None));
        phone.say(json!({"kind": "hello", "token": token, "name": name}));
        phone
    }

    pub fn say(&self, message: Value) {
        self.0.lock().unwrap().said.push(message.to_string());
    }

    pub fn shown(&self) -> Value {
        self.0.lock().unwrap().shown.clone()
    }

    fn close(&self) {
        self.0.lock().unwrap().is_closed = true;
    }
}

struct Television {
    phones: Phones,
    room: Room,
    ui: Ui,
    seconds: f64,
    screen: Screen,
    changes: Vec<(LocalId, Control, bool)>,
}

impl Television {
    fn new() -> Television {
        let (phones, ui) = (Phones::default(), crate::games::tests::screen());
        Television {
            phones,
            room: offline(),
            ui,
            seconds: 0.0,
            screen: Screen::Lobby,
            changes: Vec::new(),
        }
    }

    fn join(&mut self, token: &str, name: &str) -> FakePhone {
        let phone = FakePhone::join(&mut self.phones, token, name);
        self.run(0.1);
        phone
    }

    fn act(&mut self, action: Action) {
        self.room.act(Duration::ZERO, action);
    }

    fn view(&self) -> View {
        self.room.view(Duration::ZERO)
    }

    fn run(&mut self, seconds: f64) {
        for _ in 0..4 {
            self.seconds += seconds / 4.0;
            let (view, mut actions) = (self.view(), Vec::new());
            self.ui.frame(
                Viewport { pixels: vec2(640.0, 480.0), density: 1.0 },
                self.seconds,
                |ui| {
                    self.changes.extend(self.phones.receive(ui.time()));
                    actions = self.phones.settle(ui, Some(&view), None, self.screen);
                },
            );
            actions.into_iter().for_each(|action| self.act(action));
        }
    }

    fn names(&self) -> Vec<String> {
        self.view().lobby.players().map(|player| player.name.clone()).collect()
    }

    fn id(&self, at: usize) -> LocalId {
        self.view().lobby.local_players[at]
    }
}

fn offline() -> Room {
    let (games, identity) = (peercade_rules::GAMES, Identity::from_secret([1; 32]));
    let config = Config {
        games,
        identity,
        name: "Ann".into(),
        entry: Entry::Offline,
        spectate: false,
        entropy: [0; 32],
    };
    Room::new(Duration::ZERO, config)
}

#[test]
fn a_phone_is_a_player_with_a_clean_name_and_a_colour_in_every_room_of_its_screen() {
    let mut tv = Television::new();
    let phone = tv.join("a", &format!(" <b>Bo\u{1b}\n{}", "é".repeat(99)));
    let name = format!("<b>Bo {}", "é".repeat(14));
    assert_eq!(
        (&phone.shown()["name"], &phone.shown()["color"]),
        (&json!(name), &json!("#4cc9f0"))
    );
    tv.room = offline();
    tv.join("b", " ");
    assert_eq!(tv.names(), ["Ann", &name, "Player 3"]);
}

#[test]
fn it_steers_only_its_own_player_whatever_it_says() {
    let mut tv = Television::new();
    let [_, second] = [("a", "Bo"), ("b", "Cy")].map(|(token, name)| tv.join(token, name));
    second.say(json!({"kind": "hello", "token": "a", "name": "Bo"}));
    second.say(json!({"kind": "hold", "controls": ["up", "up"], "seat": 1, "id": tv.id(1).0}));
    for junk in
        [json!(null), json!({"kind": "hold", "controls": ["self-destruct"]}), json!({"kind": 1})]
    {
        second.say(junk);
    }
    tv.join("c", "Bo");
    assert_eq!(tv.changes, [(tv.id(2), Control::Up, true)]);
    assert_eq!(tv.names(), ["Ann", "Bo", "Cy", "Bo"]);
}

#[test]
fn one_that_is_locked_lets_go_and_is_the_same_player_when_it_wakes() {
    let mut tv = Television::new();
    let phone = tv.join("a", "Bo");
    phone.say(json!({"kind": "hold", "controls": ["left"]}));
    tv.run(0.1);
    phone.close();
    tv.run(60.0);
    let id = tv.id(1);
    assert_eq!(tv.changes, [(id, Control::Left, true), (id, Control::Left, false)]);
    assert!(!tv.phones.is_connected(id));
    tv.join("a", "Bob");
    assert!(tv.phones.is_connected(id));
    assert_eq!(tv.names(), ["Ann", "Bob"]);
}

#[test]
fn one_that_stays_away_keeps_its_seat_to_the_end_of_the_match_and_is_then_dropped() {
    let mut tv = Television::new();
    let phone = tv.join("a", "Bo");
    tv.act(Action::Ready(true));
    phone.close();
    tv.run(600.0);
    assert_eq!(tv.names(), ["Ann", "Bo"]);
    tv.act(Action::Host(HostAction::EndMatch));
    tv.run(1.0);
    assert_eq!(tv.names(), ["Ann"]);
}

#[test]
fn a_ninth_is_told_to_wait_and_gets_the_place_of_one_who_is_taken_out() {
    let mut tv = Television::new();
    let phones = Vec::from_iter((0..8).map(|at| tv.join(&at.to_string(), &format!("P{at}"))));
    assert_eq!(phones[7].shown()["text"], "This screen is full. You get the next free place");
    tv.phones.remove(tv.id(1));
    tv.run(0.1);
    assert_eq!(phones[0].shown()["kind"], "dismissed");
    assert_eq!(tv.names().join(" "), "Ann P1 P2 P3 P4 P5 P6 P7");
}

#[test]
fn phones_vote_and_where_nobody_is_at_the_keys_they_start_the_next_match_together() {
    let mut tv = Television::new();
    let phones = [("a", "Bo"), ("b", "Cy")].map(|(token, name)| tv.join(token, name));
    let choose = |tv: &mut Television, phone: usize, id: &str| {
        phones[phone].say(json!({"kind": "choose", "id": id}));
        tv.run(0.1);
        tv.view().play.is_some()
    };
    choose(&mut tv, 1, "atoms");
    assert_eq!(
        Vec::from_iter(tv.view().lobby.players().map(|it| it.vote)),
        [None, None, Some("atoms")]
    );
    tv.screen = Screen::Round;
    assert_eq!([0, 1].map(|phone| choose(&mut tv, phone, "ready")), [false, false]);
    tv.act(Action::Spectate(true));
    assert_eq!([0, 1].map(|phone| choose(&mut tv, phone, "ready")), [false, true]);
}

#[test]
fn only_a_room_that_is_served_here_has_a_link_that_offers_the_controller() {
    let mut phones = Phones::default();
    FakePhone::join(&mut phones, "a", "Bo");
    let links =
        ["http://192.168.178.123:3000/#K7QMX3PD", "https://example.org/#K7QMX3PD"].map(|link| {
            let invite = peercade_transport::Invite::parse(link, None).unwrap();
            let choosing = phones
                .choosing_link(&peercade_transport::Invitations::from(invite.clone()).links[0])?;
            assert_eq!(peercade_transport::Invite::parse(&choosing, None), Ok(invite));
            Some(choosing)
        });
    assert_eq!(links, [Some("http://192.168.178.123:3000/?pad=0123abcd#K7QMX3PD".into()), None]);
}
