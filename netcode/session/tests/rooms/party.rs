//! Some peers in a room, and all that each has reported.

use std::ops::{Deref, DerefMut, Range};
use std::sync::Arc;
use std::time::Duration;

use peercade_session::netsim::{Network, Route};
use peercade_session::*;
use peercade_sim::{Level, Seat, Setting, Settings, Tick};

use crate::toy::{CHEAT, GAMES};

pub struct Party {
    network: Network,
    pub step: Duration,
    pub log: Vec<Vec<Event>>,
    /// A peer, and the first and last tick on which it cheats.
    pub cheat: Option<(usize, (u32, u32))>,
}

pub fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

pub fn route(rtt_ms: u64, loss: f64) -> Route {
    Route { delay: ms(rtt_ms / 2), jitter: ms(rtt_ms / 20), loss, ..Route::default() }
}

/// The events of one kind that a peer has reported, as `$value`.
macro_rules! reported {
    ($party:expr, $peer:expr, $kind:pat => $value:expr) => {
        $party.log[$peer]
            .iter()
            .filter_map(|event| if let $kind = event { Some($value) } else { None })
            .collect::<Vec<_>>()
    };
}
pub(crate) use reported;

impl Party {
    /// None of the peers is running.
    pub fn empty(peers: usize, route: Route, seed: u64) -> Party {
        Party::on(Network::new(&GAMES, peers, route, seed), peers)
    }

    /// The same, with peers who meet through this many relays. With none they have a server.
    pub fn with_relays(relays: usize, peers: usize, route: Route, seed: u64) -> Party {
        Party::on(Network::new(&GAMES, peers, route, seed).with_relays(relays), peers)
    }

    /// The same, with the server in the program of peer 0.
    pub fn served(peers: usize, route: Route, seed: u64) -> Party {
        Party::on(Network::new(&GAMES, peers, route, seed).served_by(0), peers)
    }

    fn on(network: Network, peers: usize) -> Party {
        Party { network, step: ms(8), log: vec![Vec::new(); peers], cheat: None }
    }

    /// The first `here` of `peers` are in the lobby, in order, and peer 0 hosts.
    pub fn lobby(here: usize, peers: usize, route: Route, seed: u64) -> Party {
        Party::empty(peers, route, seed).gather(here)
    }

    /// Brings the first `here` peers into the lobby, in order.
    pub fn gather(mut self, here: usize) -> Party {
        self.start(0, Entry::Create);
        (1..here).for_each(|peer| self.join(peer));
        self.within(20_000, "all are in", |party| {
            (0..here).all(|peer| party.lobby_of(peer).members.len() == here)
        });
        self
    }

    /// How one peer reaches another just now.
    pub fn path(&self, from: usize, to: usize) -> Option<Path> {
        let members = self.view(from)?.lobby.members;
        Some(members.iter().find(|member| member.key == Network::key(to))?.link?.path)
    }

    /// The first `here` of `peers` have played the fast game for a second, at 80 ms.
    pub fn playing(here: usize, peers: usize) -> Party {
        let mut party = Party::lobby(here, peers, route(80, 0.02), 1);
        party.begin(0..here);
        party.run(1000);
        party
    }

    pub fn join(&mut self, peer: usize) {
        self.start(peer, Entry::Join);
        self.within(20_000, "it is let in or not", |party| {
            party.status(peer) != Status::Connecting
        });
    }

    pub fn host(&mut self, action: HostAction) {
        let hosts = |&peer: &usize| self.view(peer).is_some_and(|view| view.lobby.hosting);
        let host = (0..self.log.len()).find(hosts).expect("somebody hosts");
        self.act(host, Action::Host(action));
    }

    pub fn set(&mut self, setting: &Setting, value: i32) {
        let mut settings = Settings::default();
        settings.set(setting, value).unwrap();
        self.host(HostAction::Settings(settings));
    }

    /// Readies these peers, with bots steering, and waits for a new match's first tick.
    pub fn begin(&mut self, peers: Range<usize>) {
        self.within(20_000, "all see which game is next", |party| {
            let game = |peer| party.lobby_of(peer).game.info.id;
            peers.clone().all(|peer| game(peer) == game(peers.start))
        });
        let last = self.view(peers.start).unwrap().play.map(|play| play.id);
        for peer in peers.clone() {
            self.act(peer, Action::Autopilot(Some(Level::Hard)));
            self.act(peer, Action::Ready(true));
        }
        self.within(30_000, "the match begins", |party| {
            let begun = |play: PlayView| Some(play.id) != last && play.confirmed.tick() > Tick(0);
            peers.clone().all(|peer| party.view(peer).unwrap().play.is_some_and(begun))
        });
    }

    /// Plays the next match to its end with these peers, and gives the names in its seats.
    #[track_caller]
    pub fn play_out(&mut self, peers: Range<usize>) -> Vec<String> {
        self.run(500);
        self.begin(peers.clone());
        self.within(30_000, "it ends", |party| {
            peers.clone().all(|peer| party.lobby_of(peer).blocker != Some(Blocker::Running))
        });
        self.play(peers.start).seats.into_iter().map(|seat| seat.name).collect()
    }

    pub fn tick(&mut self) {
        let cheat = self.cheat;
        self.network.step(self.step, |peer| {
            CHEAT.set(cheat.filter(|cheat| cheat.0 == peer).map(|cheat| cheat.1))
        });
        CHEAT.set(None);
        for (peer, log) in self.log.iter_mut().enumerate() {
            log.extend(self.network.events(peer));
        }
    }

    pub fn run(&mut self, milliseconds: u64) {
        let until = self.now() + ms(milliseconds);
        while self.now() < until {
            self.tick();
        }
    }

    /// Runs until `done`, which must come in time, and says how long it took.
    #[track_caller]
    pub fn within(
        &mut self,
        milliseconds: u64,
        what: &str,
        done: impl Fn(&Party) -> bool,
    ) -> Duration {
        let start = self.now();
        while !done(self) {
            assert!(self.now() < start + ms(milliseconds), "too late: {what}\n{}", self.describe());
            self.run(40);
        }
        self.now() - start
    }

    /// Runs until exactly these peers hold their seats, by their own numbers, and play on.
    #[track_caller]
    pub fn expect_players(&mut self, milliseconds: u64, players: &[usize]) -> Duration {
        self.within(milliseconds, &format!("{players:?} play"), |party| party.is_played_by(players))
    }

    pub fn is_played_by(&self, players: &[usize]) -> bool {
        players.iter().all(|&peer| {
            self.view(peer).and_then(|view| view.play).is_some_and(|play| {
                let people = play.seats.iter().enumerate();
                let people = people.filter(|(_, seat)| {
                    matches!(seat.control, Control::Local(_) | Control::Remote)
                });
                play.hold.is_none() && people.map(|(seat, _)| seat).eq(players.iter().copied())
            })
        })
    }

    /// Ends the match, and checks that these peers have one result and one record, which replays.
    #[track_caller]
    pub fn finish(&mut self, peers: &[usize]) -> Arc<Timeline> {
        let plays = |&&peer: &&usize| {
            self.play(peer).seats.iter().any(|seat| seat.control == Control::Local(0))
        };
        let &player = peers.iter().find(plays).expect("somebody plays");
        self.act(player, Action::Command(Seat(player as u8), peercade_sim::Command::SURRENDER));
        self.agreed_record(30_000, peers)
    }

    #[track_caller]
    pub fn agreed_record(&mut self, milliseconds: u64, peers: &[usize]) -> Arc<Timeline> {
        let record = |party: &Party, peer: usize| {
            let result = party.view(peer)?.play?.result?;
            let last = party.recordings(peer).pop().filter(|last| last.result == result)?;
            Some((Arc::new(last.timeline.clone()), result))
        };
        self.within(milliseconds, "all have the record", |party| {
            peers.iter().all(|&peer| record(party, peer).is_some())
        });
        let (timeline, result) = record(self, peers[0]).unwrap();
        for &peer in peers {
            let (theirs, their_result) = record(self, peer).unwrap();
            assert_eq!(their_result.hash, result.hash, "peer {peer} has another result");
            assert!(theirs == timeline, "peer {peer} has another record");
        }
        let game = peercade_sim::Game::newest(&GAMES, &timeline.header.game).unwrap();
        let mut replay = game.start(&timeline.header.setup).unwrap();
        let mut checkpoints = Vec::new();
        while let Some(inputs) = timeline.inputs(replay.tick()) {
            replay.step(inputs);
            let due = replay.tick().0.is_multiple_of(game.info.ticks_per_second);
            checkpoints
                .extend(due.then(|| Checkpoint { tick: replay.tick(), hash: replay.hash() }));
        }
        assert_eq!((replay.hash(), &checkpoints), (result.hash, &timeline.checkpoints));
        timeline
    }

    /// All that a peer has been given to save, oldest first.
    pub fn recordings(&self, peer: usize) -> Vec<Arc<Recording>> {
        reported!(self, peer, Event::Recorded(recording) => recording.clone())
    }

    /// Has a player give up, and gives the result once they have one.
    #[track_caller]
    pub fn give_up(&mut self, peer: usize) -> MatchResult {
        self.act(peer, Action::Command(Seat(peer as u8), peercade_sim::Command::SURRENDER));
        self.within(30_000, "it ends", |party| party.play(peer).result.is_some());
        self.play(peer).result.unwrap()
    }

    pub fn status(&self, peer: usize) -> Status {
        self.view(peer).unwrap().status
    }

    pub fn lobby_of(&self, peer: usize) -> LobbyView {
        self.view(peer).unwrap().lobby
    }

    pub fn play(&self, peer: usize) -> PlayView {
        self.view(peer).unwrap().play.expect("a match is on")
    }

    pub fn describe(&self) -> String {
        let views = (0..self.log.len()).filter_map(|peer| Some((peer, self.view(peer)?)));
        let lines = views.map(|(peer, View { status, lobby, play, .. })| {
            let play = play.map(|play| {
                let seats: Vec<_> = play.seats.iter().map(|seat| seat.control).collect();
                format!(
                    "{:x} {:?} {:?} {seats:?} over: {}",
                    play.id,
                    play.confirmed,
                    play.hold,
                    play.result.is_some()
                )
            });
            format!("{peer}: {status:?} hosting: {} {:?} {play:?}\n", lobby.hosting, lobby.blocker)
        });
        lines.collect()
    }
}

/// The numbers of a seat's commands in a record, in order.
pub fn commands(timeline: &Timeline, seat: usize) -> Vec<u32> {
    let sent = (0..timeline.end().0).filter_map(|tick| timeline.inputs(Tick(tick))?[seat].command);
    sent.filter(|command| command.verb == 0).map(crate::toy::number_of).collect()
}

impl Deref for Party {
    type Target = Network;

    fn deref(&self) -> &Network {
        &self.network
    }
}

impl DerefMut for Party {
    fn deref_mut(&mut self) -> &mut Network {
        &mut self.network
    }
}
