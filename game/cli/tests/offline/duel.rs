//! Two people play Duel over a slow, lossy link, and idle, pause too often or click twice.

use std::time::Duration;

use peercade_rules::GAMES;
use peercade_rules::duel::{self, Act, Duel, Phase};
use peercade_session::netsim::{Network, Route};
use peercade_session::{Action, Entry, Event, HostAction, PlayView};
use peercade_sim::{Command, Seat, SyncMode};

const STEP: Duration = Duration::from_millis(25);

/// Peer 0 has seat 0, and peer 1 seat 1.
struct Pair(Network);

impl Pair {
    fn playing(mode: SyncMode) -> Pair {
        let route = Route { delay: Duration::from_millis(150), loss: 0.05, ..Route::default() };
        let mut pair = Pair(Network::new(GAMES, 2, route, 1));
        pair.0.start(0, Entry::Create);
        pair.0.start(1, Entry::Join);
        pair.until(30, |pair| pair.0.view(1).unwrap().lobby.members.len() == 2);
        for choice in [HostAction::Game("duel".into()), HostAction::Mode(mode)] {
            pair.0.act(0, Action::Host(choice));
        }
        pair.wait(2);
        (0..2).for_each(|peer| pair.0.act(peer, Action::Ready(true)));
        pair.until(30, |pair| (0..2).all(|peer| pair.0.view(peer).unwrap().play.is_some()));
        pair.wait(3);
        pair
    }

    fn wait(&mut self, seconds: u64) {
        let end = self.0.now() + Duration::from_secs(seconds);
        self.until(seconds + 1, |pair| pair.0.now() >= end);
    }

    #[track_caller]
    fn until(&mut self, most_seconds: u64, done: impl Fn(&Pair) -> bool) {
        let deadline = self.0.now() + Duration::from_secs(most_seconds);
        while !done(self) {
            assert!(self.0.now() < deadline, "it did not happen in time");
            self.0.step(STEP, |_| {});
        }
    }

    fn play(&self, peer: usize) -> PlayView {
        self.0.view(peer).unwrap().play.unwrap()
    }

    fn duel(&self) -> Duel {
        self.play(0).confirmed.state::<Duel>().unwrap().clone()
    }

    fn send(&mut self, seat: Seat, command: Command) {
        self.0.act(seat.index(), Action::Command(seat, command));
    }

    /// What a peer has seen confirmed since the last call.
    fn events(&mut self, peer: usize) -> Vec<duel::Event> {
        let read = |event| match event {
            Event::Confirmed(event) => event.read::<Duel>(),
            _ => None,
        };
        self.0.events(peer).into_iter().filter_map(read).collect()
    }
}

#[test]
fn the_clock_moves_for_an_idle_player_on_both_screens() {
    let mut pair = Pair::playing(SyncMode::Lockstep);
    let idler = pair.duel().position().actor;
    pair.wait(32);
    let events = pair.events(0);
    assert!(matches!(events[..], [_, duel::Event::Moved(seat, _)] if seat == idler), "{events:?}");
    assert_eq!((events[0], pair.events(1)), (duel::Event::TimedOut(idler), events));
}

#[test]
fn a_fourth_pause_stops_nothing() {
    let mut pair = Pair::playing(SyncMode::Lockstep);
    let stopped = [(); 4].map(|()| {
        pair.send(Seat(1), Command::PAUSE);
        pair.wait(2);
        let stopped = pair.play(0).confirmed.pause().is_some();
        pair.send(Seat(1), Command::RESUME);
        pair.wait(5);
        stopped
    });
    assert_eq!(stopped, [true, true, true, false]);
}

#[test]
fn an_attack_sent_again_and_again_strikes_once() {
    for &mode in SyncMode::ALL {
        let mut pair = Pair::playing(mode);
        while !matches!(pair.duel().position().phase, Phase::Fighting { .. }) {
            let before = pair.duel();
            let position = *before.position();
            pair.send(position.actor, before.command(position.default_act().unwrap()));
            pair.until(5, |pair| *pair.duel().position() != position);
            pair.wait(1);
        }

        let (striker, attack) = (pair.duel().position().actor, pair.duel().command(Act::Attack));
        pair.send(striker, attack);
        pair.send(striker, attack);
        pair.wait(2);
        pair.send(duel::rival_of(striker), pair.duel().command(Act::Defend));
        pair.wait(2);
        pair.send(striker, attack);
        pair.wait(2);
        assert_eq!(pair.duel().position().phase, Phase::Fighting { turns: 2 }, "{mode}");
    }
}
