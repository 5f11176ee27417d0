//! Two rooms play Sticks over a link that is a function call, with no socket and no clock.
//!
//! `cargo run -p peercade-rules --example two_rooms`

use std::time::Duration;

use peercade_rules::sticks::VERSIONS;
use peercade_session::{Action, Config, Endpoints, Entry, Event, Identity, LinkId, MatchResult};
use peercade_session::{NetEvent, Room, Transmit};
use peercade_sim::Level;

const STEP: Duration = Duration::from_millis(10);
const LINK: LinkId = LinkId(1);

fn main() {
    for (name, result) in ["Ann", "Bob"].into_iter().zip(play()) {
        println!(
            "{name} saw {:?} win on tick {}, hash {}",
            result.winners, result.ticks.0, result.hash
        );
    }
}

/// The result that each of the two reports.
fn play() -> [MatchResult; 2] {
    let mut now = Duration::ZERO;
    let mut rooms = [open(0, "Ann", Entry::Create), open(1, "Bob", Entry::Join)];
    let mut results = [None, None];
    loop {
        now += STEP;
        for here in 0..2 {
            rooms[here].advance(now);
            while let Some(Transmit { channel, bytes, .. }) = rooms[here].poll_transmit() {
                rooms[1 - here].handle(now, NetEvent::Packet(LINK, channel, bytes));
            }
            while let Some(event) = rooms[here].poll_event() {
                match event {
                    // The host's Ready starts the match as soon as everyone is there and ready.
                    Event::Joined => rooms[here].act(now, Action::Ready(true)),
                    Event::Finished(result) => results[here] = Some(result),
                    Event::Closed(why) => panic!("{why}"),
                    _ => {}
                }
            }
        }
        if let [Some(anns), Some(bobs)] = results {
            return [anns, bobs];
        }
    }
}

/// The room of player 0 or 1, linked to the other's, with a bot at the keys.
fn open(player: u8, name: &str, entry: Entry) -> Room {
    // A real program draws both of these at random, and keeps the identity's secret.
    let (identity, entropy) = (Identity::from_secret([player; 32]), [player; 32]);
    let config =
        Config { games: &VERSIONS, identity, name: name.into(), entry, spectate: false, entropy };
    let mut room = Room::new(Duration::ZERO, config);
    let ends = Endpoints { here: player.into(), there: (1 - player).into() };
    room.handle(Duration::ZERO, NetEvent::SignalingUp);
    room.handle(Duration::ZERO, NetEvent::Connected(LINK, ends));
    room.act(Duration::ZERO, Action::Autopilot(Some(Level::Hard)));
    room
}

#[test]
fn both_report_one_result_that_counts() {
    let [anns, bobs] = play();
    assert!(anns.finished && anns.counts);
    assert_eq!(anns, bobs);
}
