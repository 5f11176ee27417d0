//! A client and a server, with nothing between them.

use std::collections::VecDeque;
use std::time::Duration;

use peercade_sim::Tick;

use super::{CatchUpClient, CatchUpServer};
use crate::limits::CATCH_UP_TICKS;
use crate::play::confirmed::ConfirmedState;
use crate::play::fixtures::{confirmed, key};
use crate::play::presentation::Presentation;
use crate::protocol::{CatchUp, Update};

const NOW: Duration = Duration::ZERO;

/// What `source` answers to a client that stands at `own`.
fn fetch(
    client: &mut CatchUpClient,
    own: &ConfirmedState,
    source: &ConfirmedState,
) -> Option<Update> {
    let mut server = CatchUpServer::default();
    client.fetch_from(key(0));
    let Some((_, CatchUp::Fetch(fetch))) = client.requests(NOW, own, |_| true).pop() else {
        panic!("the client does not ask");
    };
    server.receive_fetch(key(1), fetch);
    let (_, answer) = server.answers(NOW, source, |_| true).pop()?;
    let CatchUp::Update(update) = answer else { panic!("the server answers something else") };
    Some(update)
}

#[test]
fn a_client_that_is_near_gets_inputs_and_one_that_is_far_gets_a_snapshot() {
    for (ticks, log_start) in [(CATCH_UP_TICKS, 0), (CATCH_UP_TICKS + 1, CATCH_UP_TICKS + 1)] {
        let (mut client, mut own, source) = (CatchUpClient::new(0), confirmed(0), confirmed(ticks));
        let mut presentation = Presentation::new(NOW, own.state());
        let update = fetch(&mut client, &own, &source).unwrap();
        assert_eq!(client.accept(key(0), &update, true, &own), Ok(true));
        client.go_to_start(&update, &mut own, &mut presentation).unwrap();
        client.append(NOW, &update, true, &mut own, &mut presentation, &mut VecDeque::new());
        assert_eq!((own.point(), own.log.start()), (source.point(), Tick(log_start)));
    }
}

#[test]
fn a_client_that_is_level_is_not_answered_yet() {
    assert!(fetch(&mut CatchUpClient::new(0), &confirmed(9), &confirmed(9)).is_none());
}

#[test]
fn an_answer_is_taken_once_and_only_from_the_source() {
    let (mut client, own) = (CatchUpClient::new(0), confirmed(0));
    let update = fetch(&mut client, &own, &confirmed(9)).unwrap();
    let taken = [2, 0, 0].map(|from| client.accept(key(from), &update, true, &own).unwrap());
    assert_eq!(taken, [false, true, false]);
}

#[test]
fn an_answer_meant_for_a_peer_before_its_restart_is_dropped() {
    let update = fetch(&mut CatchUpClient::new(10), &confirmed(5), &confirmed(9)).unwrap();
    let mut restarted = CatchUpClient::new(20);
    restarted.fetch_from(key(0));
    assert_eq!(restarted.accept(key(0), &update, true, &confirmed(0)), Ok(false));
}

#[test]
fn a_peer_that_takes_a_snapshot_of_its_own_history_keeps_the_past() {
    let mut own = confirmed(9);
    own.replace(&confirmed(7).snapshot(Tick(7)).0, true).unwrap();
    assert_eq!(own.timeline(None), confirmed(7).timeline(None));
}
