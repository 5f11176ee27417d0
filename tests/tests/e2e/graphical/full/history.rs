//! A history that is larger than any packet which a browser takes.

use peercade_rules::GAMES;
use peercade_session::{Action, Entry, Event, HostAction, Timeline};
use peercade_sim::{Command, Level, Seat, Tick, codec};
use peercade_tests::{Page, Player, isolated, wait_for};

use crate::headless::drivers::{enter, reach};
use crate::party::ROOM;

const LATE: Tick = Tick(36 * 60);
const END: Tick = Tick(50 * 60);

#[test]
fn a_late_browser_gets_a_history_of_over_64_kib_whole() {
    isolated(|host| {
        let server = host.server(&[]);
        let mut eve = host.chromium("Eve");
        let ann = enter(&server, GAMES, Entry::Create);
        let game = HostAction::Game("atoms".into());
        for choice in [game, HostAction::MaxPlayers(4), HostAction::MaxTicks(Some(END))] {
            ann.act(Action::Host(choice));
        }
        let guests = [(); 3].map(|()| enter(&server, GAMES, Entry::Join));
        let players = || [&ann].into_iter().chain(&guests);
        for player in players() {
            player.act(Action::Autopilot(Some(Level::Hard)));
            player.act(Action::Ready(true));
        }

        // Atoms ignores commands, but they are history, and one that never repeats does not pack.
        let mut counter = 0_u8;
        wait_for("enough history", || {
            for (player, seat) in players().zip(0..).cycle().take(4 * 8) {
                counter = counter.wrapping_add(1);
                let command = Command::new(counter, 1, [counter; 4]);
                player.act(Action::Command(Seat(seat), command));
            }
            let play = reach(&ann, 0);
            assert!(play.result.is_none() && play.seats.len() == 4, "{:?}", play.result);
            (play.confirmed.tick() >= LATE).then_some(())
        });
        eve.open(&server.link(ROOM));

        let timeline = wait_for("the record", || {
            ann.events().into_iter().find_map(|event| match event {
                Event::Recorded(it) if it.result.ticks == END => Some(it.timeline.clone()),
                _ => None,
            })
        });
        assert_eq!((timeline.end(), &timeline.changes[..]), (END, &[][..]));
        let bytes = least_bytes(&timeline);
        assert!(bytes > 64 << 10, "{bytes}");
        // She has only watched, so the next seat is hers.
        assert_eq!(eve.wait_text("Play Atoms")["screen"], "result");
        eve.screenshot("result");
        for id in ["leave", "history", "match-0"] {
            eve.click(id);
        }
        eve.wait_text("Verified");
        eve.wait_text(" / 0:50");
    });
}

/// What the inputs before [`LATE`] take to send, when a tick like the one before it takes nothing.
fn least_bytes(timeline: &Timeline) -> usize {
    let mut rows = Vec::from_iter((0..LATE.0).map(|tick| timeline.inputs(Tick(tick))));
    rows.dedup();
    rows.iter().map(|row| codec::encode(row).len()).sum()
}
