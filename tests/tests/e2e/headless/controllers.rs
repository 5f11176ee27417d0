//! The limits that a game's server holds controllers to.

use std::net::TcpStream;

use peercade_signaling::{Controller, ControllerPort, GameServer};
use peercade_tests::{isolated, wait_for};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

const PAGE: &str = "the controller page";

fn open() -> ControllerPort {
    GameServer::start(3000).unwrap().take_controllers("c0de".into(), PAGE.into(), || ())
}

fn connect(code: &str) -> Option<WebSocket<TcpStream>> {
    let stream = TcpStream::connect("127.0.0.1:3000").unwrap();
    Some(tungstenite::client(format!("ws://127.0.0.1:3000/pad?pad={code}"), stream).ok()?.0)
}

fn pair(port: &ControllerPort) -> (WebSocket<TcpStream>, Controller) {
    (connect("c0de").unwrap(), wait_for("the controller", || port.accept().pop()))
}

/// The next text, or the reason for which it is closed.
fn next(phone: &mut WebSocket<TcpStream>) -> String {
    loop {
        match phone.read().unwrap() {
            Message::Close(frame) => return format!("closed: {}", frame.unwrap().reason),
            Message::Text(text) if !text.is_empty() => return text.to_string(),
            _ => {}
        }
    }
}

/// All that it says until it is gone.
fn drain(controller: &mut Controller) -> Vec<String> {
    let mut all = Vec::new();
    wait_for("its end", || {
        controller.receive().map(|said| all.extend(said)).is_none().then_some(())
    });
    all
}

#[test]
fn only_the_code_leads_to_the_page_and_to_the_game() {
    isolated(|_| {
        let port = open();
        let page = |code: &str| {
            let response = ureq::get(format!("http://127.0.0.1:3000/?pad={code}")).call();
            response.is_ok_and(|mut it| it.body_mut().read_to_string().unwrap() == PAGE)
        };
        assert_eq!([page("c0de"), page("c0d"), connect("c0d").is_some()], [true, false, false]);
        let (mut phone, mut controller) = pair(&port);
        ["", "hello"].into_iter().for_each(|text| phone.send(text.into()).unwrap());
        assert_eq!(wait_for("its hello", || controller.receive().unwrap().pop()), "hello");
        controller.show("goodbye".into());
        drop(controller);
        assert_eq!([next(&mut phone), next(&mut phone)], ["goodbye", "closed: "]);
    });
}

#[test]
fn one_that_is_silent_or_says_too_much_is_closed() {
    isolated(|_| {
        let port = open();
        let (_silent, mut controller) = pair(&port);
        assert_eq!(drain(&mut controller), [""; 0]);

        let (mut phone, mut controller) = pair(&port);
        [1024, 1025, 1].into_iter().for_each(|bytes| _ = phone.send("x".repeat(bytes).into()));
        assert_eq!(drain(&mut controller), ["x".repeat(1024)]);

        for (text, count) in [("x", 257), ("", 6001)] {
            let (mut phone, _controller) = pair(&port);
            (0..count).for_each(|_| phone.write(text.into()).unwrap());
            phone.flush().unwrap();
            assert_eq!(next(&mut phone), "closed: This phone sent too much.");
        }
    });
}

#[test]
fn a_seventeenth_is_told_that_there_are_too_many() {
    isolated(|_| {
        let port = open();
        let mut pairs = Vec::new();
        for _ in 0..16 {
            pairs.push(pair(&port));
            pairs.iter_mut().for_each(|(phone, _)| phone.send("".into()).unwrap());
        }
        assert_eq!(next(&mut connect("c0de").unwrap()), "closed: Too many phones are connected.");
    });
}
