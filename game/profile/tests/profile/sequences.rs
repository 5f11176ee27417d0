//! Random walks through all that a player can do with a match, in real rooms over a simulated
//! network. After every step the history must say what was played. `WALK_SEEDS=0..1000` runs more.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use peercade_profile::{LastRoom, MatchId, Outcome, Profile, RoomSetup};
use peercade_rules::GAMES;
use peercade_session::netsim::{Network, Route};
use peercade_session::replay::Replay;
use peercade_session::*;
use peercade_sim::{Command, Level, Seat, Setting, Settings, Setup, Tick};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use tempfile::TempDir;

use crate::{import, problems};

/// Whose history it is, and her friend.
const ANN: usize = 0;
const BOB: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    Home,
    Offline,
    /// In a room of her own, with bots.
    Alone,
    /// In Bob's room.
    Together,
}

/// What a match is, by what the walk did with it.
#[derive(Clone, Copy, Debug)]
struct Expected {
    outcome: Outcome,
    practice: bool,
    with_bob: bool,
}

type Step = fn(&mut Walk);

struct Walk {
    rng: Pcg64,
    network: Network,
    profile: Profile,
    home: TempDir,
    place: Place,
    /// The match on the screen.
    current: Option<MatchId>,
    matches: BTreeMap<MatchId, Expected>,
    backups: Vec<Vec<u8>>,
}

#[test]
fn whatever_a_player_does_the_history_holds_each_match_once_with_its_true_result() {
    let seeds = std::env::var("WALK_SEEDS").unwrap_or("0..16".into());
    let (from, to) = seeds.split_once("..").expect("WALK_SEEDS is FROM..TO");
    let mut outcomes = Vec::new();
    for seed in from.parse().unwrap()..to.parse().unwrap() {
        println!("seed {seed}");
        let mut walk = Walk::new(seed);
        for _ in 0..40 {
            walk.step();
            walk.check();
        }
        outcomes.extend(walk.matches.values().map(|it| it.outcome));
    }
    for outcome in [Outcome::Won, Outcome::Lost, Outcome::Left, Outcome::Practice] {
        assert!(outcomes.contains(&outcome), "no walk came to {outcome:?}");
    }
}

/// A profile whose key is the simulator's for Ann.
fn device() -> (TempDir, Profile) {
    let home = crate::quick_folder();
    let key = format!(r#"{{"version":1,"secret":"{}"}}"#, "00".repeat(32));
    std::fs::create_dir(home.path().join("keys")).unwrap();
    std::fs::write(home.path().join("keys/0.json"), key).unwrap();
    let profile = Profile::open_in(home.path());
    assert_eq!(profile.identity().key(), Network::key(ANN));
    (home, profile)
}

impl Walk {
    fn new(seed: u64) -> Walk {
        let (home, profile) = device();
        let route = Route { delay: Duration::from_millis(20), ..Route::default() };
        Walk {
            rng: Pcg64::seed_from_u64(seed),
            network: Network::new(GAMES, 2, route, seed),
            profile,
            home,
            place: Place::Home,
            current: None,
            matches: BTreeMap::new(),
            backups: Vec::new(),
        }
    }

    fn step(&mut self) {
        let running =
            self.current.is_some_and(|id| self.matches[&id].outcome == Outcome::Unfinished);
        let steps: &[(&str, Step)] = match (self.place, running) {
            (Place::Home, _) => &[
                ("play offline", |walk| walk.begin(Place::Offline)),
                ("play alone", |walk| walk.begin(Place::Alone)),
                ("play together", |walk| walk.begin(Place::Together)),
                ("continue", Walk::carry_on),
                ("take over", Walk::take_over),
                ("import", Walk::import),
            ],
            (_, true) => {
                &[("finish", Walk::finish), ("reload", Walk::reload), ("leave", Walk::leave)]
            }
            (_, false) => {
                &[("rematch", Walk::rematch), ("reload", Walk::reload), ("leave", Walk::leave)]
            }
        };
        let (name, step) = steps.choose(&mut self.rng).unwrap();
        println!("{:?}, {:?}: {name}", self.place, self.current);
        step(self);
    }

    fn check(&self) {
        let history = self.profile.history();
        let stored: BTreeMap<_, _> =
            history.matches.iter().map(|it| (it.id, it.outcome())).collect();
        assert_eq!(stored, self.matches.iter().map(|(id, it)| (*id, it.outcome)).collect());
        let count = |outcome, only_bob: bool| {
            let those = self.matches.values().filter(|it| it.outcome == outcome);
            those.filter(|it| it.with_bob || !only_bob).count() as u32
        };
        let tallies = ["duel", "conquest"].map(|game| history.tally(game));
        let against_bob = history.rivals().pop().map(|bob| bob.tally).unwrap_or_default();
        assert_eq!(tallies[0].won + tallies[1].won, count(Outcome::Won, false));
        assert_eq!(tallies[0].lost + tallies[1].lost, count(Outcome::Lost, false));
        assert_eq!(against_bob.won, count(Outcome::Won, true));
        assert_eq!(problems(&self.profile), [""; 0]);
    }

    /// Lets time pass, and saves what Ann's room hands out.
    fn run(&mut self, milliseconds: u64) {
        for _ in 0..milliseconds / 25 {
            self.network.step(Duration::from_millis(25), |_| ());
            for event in self.network.events(ANN) {
                match event {
                    Event::Recorded(recording) => drop(self.profile.record(&recording).unwrap()),
                    Event::Refused(why) => panic!("refused: {why}"),
                    _ => {}
                }
            }
        }
    }

    fn play(&self) -> PlayView {
        self.network.view(ANN).unwrap().play.expect("a match is on")
    }

    fn give_up(&mut self, peer: usize) {
        let seats = self.network.view(peer).unwrap().play.unwrap().seats;
        let seat = seats.iter().position(|seat| seat.control == Control::Local(0)).unwrap();
        self.network.act(peer, Action::Command(Seat(seat as u8), Command::SURRENDER));
        self.run(1500);
    }

    /// Looks away for a moment, as a page does before it is closed.
    fn hide(&mut self) {
        self.network.act(ANN, Action::Away(true));
        self.run(25);
        self.network.act(ANN, Action::Away(false));
    }

    /// Plays a little of a match that must be new to the history.
    fn expect_new(&mut self, practice: bool) {
        self.run(1500);
        self.hide();
        let id = self.profile.history().matches[0].id;
        let with_bob = self.place == Place::Together;
        let new = Expected { outcome: Outcome::Unfinished, practice, with_bob };
        assert!(self.matches.insert(id, new).is_none(), "it has no record of its own");
        self.current = Some(id);
    }

    fn end_as(&mut self, outcome: Outcome) {
        let expected = self.matches.get_mut(&self.current.unwrap()).unwrap();
        expected.outcome = if expected.practice { Outcome::Practice } else { outcome };
    }

    fn begin(&mut self, place: Place) {
        self.place = place;
        let host = if place == Place::Together { BOB } else { ANN };
        self.network
            .start(host, if place == Place::Offline { Entry::Offline } else { Entry::Create });
        // Only offline does a match end when its people are out, so only there are three in it.
        let game = if place == Place::Offline && self.rng.random() { "conquest" } else { "duel" };
        let mut choices = vec![HostAction::Game(game.into())];
        if game == "conquest" {
            let (info, mut settings) =
                (peercade_sim::Game::newest(GAMES, game).unwrap().info, Settings::default());
            settings.set(Setting::find(info.settings, "fog").unwrap(), 1).unwrap();
            choices.extend([HostAction::Settings(settings), HostAction::AddBot(Level::Medium)]);
        }
        choices.extend((host == ANN).then_some(HostAction::AddBot(Level::Easy)));
        choices.into_iter().for_each(|choice| self.network.act(host, Action::Host(choice)));
        if host == BOB {
            self.network.start(ANN, Entry::Join);
        }
        self.run(2000);
        [ANN, BOB].into_iter().for_each(|peer| self.network.act(peer, Action::Ready(true)));
        self.expect_new(false);
    }

    fn finish(&mut self) {
        let loser = if self.place == Place::Together && self.rng.random() { BOB } else { ANN };
        self.give_up(loser);
        self.end_as(if loser == ANN { Outcome::Lost } else { Outcome::Won });
    }

    fn rematch(&mut self) {
        let options = |play: PlayView| {
            let bot = |seat: &SeatView| {
                if let Control::Bot(level) = seat.control { Some(level) } else { None }
            };
            let Setup { seats, settings, .. } = play.drawn.setup().clone();
            let bots: Vec<_> = play.seats.iter().filter_map(bot).collect();
            (play.drawn.game().info.id, seats, settings, bots)
        };
        let before = options(self.play());
        [ANN, BOB].into_iter().for_each(|peer| self.network.act(peer, Action::Ready(true)));
        self.expect_new(false);
        assert_eq!(options(self.play()), before);
    }

    fn reload(&mut self) {
        self.hide();
        let (view, before) = (self.network.view(ANN).unwrap(), self.play());
        self.network.crash(ANN);
        match self.place {
            Place::Together => {
                self.network.start(ANN, Entry::Join);
                self.run(6000);
                assert_eq!((self.play().id, self.play().result), (before.id, before.result));
            }
            Place::Alone if before.result.is_none() => {
                self.network.start(ANN, Entry::Create);
                let actions = self
                    .profile
                    .restore(LastRoom { setup: RoomSetup::of(&view), ..LastRoom::default() });
                actions.into_iter().for_each(|action| self.network.act(ANN, action));
                assert_eq!(self.play().confirmed.hash(), before.confirmed.hash());
                self.run(1000);
            }
            _ => (self.place, self.current) = (Place::Home, None),
        }
    }

    fn leave(&mut self) {
        let running = self.play().result.is_none();
        self.network.act(ANN, Action::Leave);
        self.run(2000);
        // Her bot wins, and she looks in again.
        if self.place == Place::Together && running && self.rng.random() {
            self.give_up(BOB);
            self.network.start(ANN, Entry::Join);
            self.run(4000);
            self.end_as(Outcome::Left);
        }
        [ANN, BOB].into_iter().for_each(|peer| self.network.crash(peer));
        (self.place, self.current) = (Place::Home, None);
    }

    fn resume(&mut self, resume: Resume) {
        self.place = Place::Offline;
        self.network.start(ANN, Entry::Offline);
        self.network.act(ANN, Action::Resume(resume));
    }

    fn carry_on(&mut self) {
        let open = self.matches.iter().filter(|(_, it)| it.outcome == Outcome::Unfinished);
        let open: Vec<_> = open.map(|(id, it)| (*id, *it)).collect();
        let Some(&(id, expected)) = open.choose(&mut self.rng) else { return };
        self.resume(self.profile.resume(&self.profile.find(id).unwrap()).unwrap());
        let saved = Replay::read(&self.profile.replay(id).unwrap()).unwrap();
        assert_eq!(Some(self.play().confirmed.hash()), saved.last_hash);
        if expected.with_bob {
            self.expect_new(true);
        } else {
            self.current = Some(id);
            self.run(500);
        }
    }

    fn take_over(&mut self) {
        let ids: Vec<_> = self.matches.keys().copied().collect();
        let Some(&id) = ids.choose(&mut self.rng) else { return };
        let mut timeline = Replay::read(&self.profile.replay(id).unwrap()).unwrap().timeline;
        timeline.truncate(Tick(self.rng.random_range(..20_u32)));
        let seats = vec![Seat(self.rng.random_range(..2_u8))];
        self.resume(Resume { timeline: Arc::new(timeline), seats, id: None, practice: true });
        self.expect_new(true);
    }

    /// Takes in an earlier backup, or moves to another device and brings them all.
    fn import(&mut self) {
        self.backups.push(self.profile.export());
        if self.rng.random() {
            (self.home, self.profile) = device();
            for file in &self.backups {
                import(&self.profile, file).unwrap();
            }
        } else {
            assert_eq!(import(&self.profile, self.backups.choose(&mut self.rng).unwrap()), Ok(0));
        }
    }
}
