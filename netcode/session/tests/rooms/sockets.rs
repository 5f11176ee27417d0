//! A guest whose network passes no UDP plays through the server in the host's program.

use std::cell::RefCell;
use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine};
use peercade_session::links::SocketFrame;
use peercade_session::netsim::Network;
use peercade_session::*;
use peercade_sim::Seat;

use crate::party::{Party, commands, ms, reported, route};
use crate::toy::numbered;

/// Three in a lobby, of whom peer 2 gets no link but through the server.
fn without_udp() -> Party {
    let mut party = Party::served(3, route(80, 0.0), 1);
    party.cut(&[2], &[0, 1], true);
    party.gather(3)
}

#[track_caller]
fn expect_path(party: &mut Party, milliseconds: u64, path: Path) {
    party.within(milliseconds, &format!("{path:?}"), |party| {
        party.path(0, 2) == Some(path) && party.path(2, 0) == Some(path)
    });
}

#[track_caller]
fn finish_with_no_bot(party: &mut Party) {
    (0..5).for_each(|number| party.act(2, Action::Command(Seat(2), numbered(number))));
    party.run(3000);
    let timeline = party.finish(&[0, 1, 2]);
    assert_eq!((timeline.changes.len(), commands(&timeline, 2)), (0, vec![0, 1, 2, 3, 4]));
}

#[test]
fn it_reaches_the_host_by_the_socket_and_the_others_through_the_host() {
    let mut party = without_udp();
    party.begin(0..3);
    expect_path(&mut party, 0, Path::Socket);
    assert_eq!(party.path(2, 1), Some(Path::Player(Network::key(0))));
    assert_eq!(party.path(1, 0), Some(Path::Direct));
    party.run(60_000);
    finish_with_no_bot(&mut party);
}

#[test]
fn a_stall_under_two_seconds_costs_no_seat_since_tcp_shows_no_loss_before_it() {
    let mut party = without_udp();
    party.begin(0..3);
    party.run(5000);
    party.freeze(2, ms(1600));
    party.run(5000);
    finish_with_no_bot(&mut party);
}

#[test]
fn udp_may_go_and_come_back_during_a_match_at_no_cost_of_a_seat() {
    let mut party = Party::served(3, route(80, 0.0), 1).gather(3);
    party.begin(0..3);
    party.run(5000);
    party.cut(&[2], &[0, 1], true);
    expect_path(&mut party, 2500, Path::Socket);
    party.run(40_000);
    party.cut(&[2], &[0, 1], false);
    expect_path(&mut party, 25_000, Path::Direct);
    party.run(8000);
    party.change_socket_frames(Box::new(|frame| panic!("the socket is still in use: {frame:?}")));
    finish_with_no_bot(&mut party);
}

#[test]
fn a_server_of_its_own_carries_no_packet() {
    let mut party = Party::empty(2, route(80, 0.0), 1);
    party.change_socket_frames(Box::new(|frame| panic!("{frame:?}")));
    party.cut(&[0], &[1], true);
    party.start(0, Entry::Create);
    party.start(1, Entry::Join);
    party.within(20_000, "it gives up", |it| it.status(1) == Status::Closed(Closed::Unreachable));
}

#[test]
fn nothing_can_be_read_on_the_way() {
    let (mut party, seen) = (without_udp(), Rc::new(RefCell::new(Vec::new())));
    let log = seen.clone();
    party.change_socket_frames(Box::new(move |frame| {
        if let SocketFrame::Sealed(text) = &frame {
            log.borrow_mut().extend(BASE64_STANDARD.decode(text).unwrap());
        }
        Some(frame)
    }));
    party.act(2, Action::Say("meet at noon".into()));
    party.run(500);
    let heard = reported!(party, 0, Event::Chat(line) => line.text.clone());
    assert_eq!(heard.last().unwrap(), "meet at noon");
    assert!(seen.borrow().len() > 100 && !seen.borrow().windows(4).any(|it| it == b"noon"));
}

#[test]
fn a_frame_that_is_lost_or_altered_costs_the_link_and_nobody_is_blamed() {
    for altered in [None, Some(SocketFrame::Sealed(BASE64_STANDARD.encode([7; 40])))] {
        let (mut party, mut count) = (without_udp(), 0);
        party.begin(0..3);
        party.run(5000);
        party.change_socket_frames(Box::new(move |frame| {
            count += 1;
            if count == 50 { altered.clone() } else { Some(frame) }
        }));
        party.run(10_000);
        party.expect_players(0, &[0, 1, 2]);
        expect_path(&mut party, 0, Path::Socket);
    }
}

/// Somebody who agrees on keys with each end can pass packets on, but not the proofs.
#[test]
fn a_link_whose_ends_have_different_keys_lets_nobody_in() {
    for (hashes, is_let_in) in [([1, 1], true), ([1, 2], false)] {
        let now = |step: u64| crate::party::ms(10 * step);
        let mut rooms = [(0, Entry::Create), (1, Entry::Join)].map(|(peer, entry)| {
            let (games, identity) = (&crate::toy::GAMES, Identity::from_secret([peer; 32]));
            let (name, entropy) = (String::new(), [peer; 32]);
            let config = Config { games, identity, name, entry, spectate: false, entropy };
            let mut room = Room::new(now(0), config);
            let ends = Endpoints { here: peer.into(), there: (1 - peer).into() };
            room.handle(now(0), NetEvent::SignalingUp);
            room.handle(now(0), NetEvent::Connected(LinkId(1), ends));
            room.handle(now(0), NetEvent::Sealed(LinkId(1), [hashes[usize::from(peer)]; 32]));
            room
        });
        for (step, from) in (0..200).zip([0, 1].into_iter().cycle()) {
            rooms[from].advance(now(step));
            while let Some(Transmit { link, channel, bytes }) = rooms[from].poll_transmit() {
                rooms[1 - from].handle(now(step), NetEvent::Packet(link, channel, bytes));
            }
        }
        assert_eq!(rooms[1].view(now(200)).status == Status::Open, is_let_in);
    }
}
