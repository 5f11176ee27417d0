//! Made-up rooms and matches, with the longest names and as many people as fit.

use std::sync::Arc;

use peercade_rules::GAMES;
use peercade_session::*;
use peercade_sim::{Game, Input, Level, Match, Seat, Settings, Setup};

use crate::games::tests::play_view;

/// Each has [`limits::NAME_CHARS`] characters.
pub const NAMES: [&str; 8] = [
    "Wolfgang Maximiliane",
    "Mohammed Abdulrahman",
    "Gwendolyn Wombwell M",
    "Bartholomew Hawkwood",
    "Wilhelmina Mackenzie",
    "Emmanuelle Newcombes",
    "Maximiliano Guzmanes",
    "Wambui Mwangi Kamaus",
];

pub fn key(person: usize) -> PlayerKey {
    Identity::from_secret([person as u8; 32]).key()
}

/// A bad link, through somebody else.
const LINK: fn() -> LinkQuality = || LinkQuality {
    ping_ms: 1200,
    loss_percent: 25,
    reordered_percent: 0,
    path: Path::Player(key(1)),
};

/// The first two screens have a second player each. Six have a seat.
fn player(member: usize, local: u64) -> PlayerView {
    let at = (member + member.min(2)) as u8 + local as u8;
    PlayerView {
        id: PlayerId { key: key(member), local: LocalId(local) },
        name: NAMES[(member + 4 * local as usize) % NAMES.len()].to_owned(),
        place: match at {
            ..6 => Place::Seat(Seat(at)),
            6..17 => Place::Queue(at - 6),
            _ => Place::Watching,
        },
        wins: 12,
        vote: Some(if member.is_multiple_of(5) { "duel" } else { "conquest" }),
    }
}

/// The first is this player, and hosts.
pub fn members(count: usize) -> Vec<MemberView> {
    let member = |index: usize| MemberView {
        key: key(index),
        name: NAMES[index % NAMES.len()].to_owned(),
        me: index == 0,
        host: index == 0,
        ready: index % 3 == 1,
        seated: index < 4,
        muted: false,
        link: (index > 0).then(LINK),
        players: Vec::from_iter(
            (0..if index < 2 { 2 } else { 1 }).map(|local| player(index, local)),
        ),
    };
    (0..count).map(member).collect()
}

/// A match that bots play.
pub struct Played {
    pub state: Match,
    timeline: Timeline,
}

impl Played {
    /// `settings` are as `--set` takes them, with spaces between.
    pub fn new(game: &str, seats: u8, settings: &str) -> Played {
        let (game, mut values) = (Game::newest(GAMES, game).unwrap(), Settings::default());
        for (key, value) in settings.split(' ').filter_map(|it| it.split_once('=')) {
            values.set_typed(game.info.settings, key, value).unwrap();
        }
        let setup = Setup { seed: 5, seats, settings: values };
        let person = |index: usize| Player::Person { key: key(index), name: NAMES[index].into() };
        let (state, players) =
            (game.start(&setup).unwrap(), (0..seats.into()).map(person).collect());
        let header =
            Header { game: game.info.id.into(), version: game.info.version, setup, players };
        Played { state, timeline: Timeline::new(header) }
    }

    pub fn step(&mut self, inputs: &[Input]) {
        self.state.step(inputs);
        self.timeline.push(inputs);
        let tick = self.state.tick();
        if tick.0.is_multiple_of(self.state.game().info.ticks_per_second) {
            self.timeline.checkpoints.push(Checkpoint { tick, hash: self.state.hash() });
        }
    }

    pub fn play_until(&mut self, done: impl Fn(&Match) -> bool) {
        while !done(&self.state) && !self.state.is_over() {
            let seats = Seat::all(self.state.setup().seats);
            let inputs = Vec::from_iter(seats.map(|seat| self.state.bot(seat, Level::Easy)));
            self.step(&inputs);
        }
    }

    /// Has all but the first seat give up, and then that one.
    pub fn finish(&mut self) {
        let seats = self.state.setup().seats;
        for seat in (0..usize::from(seats)).rev() {
            if !self.state.is_over() {
                let mut inputs = vec![Input::NONE; seats.into()];
                inputs[seat] = peercade_sim::Command::SURRENDER.into();
                self.step(&inputs);
            }
        }
        self.play_until(|_| false);
    }

    /// With the first `local` seats at this screen.
    pub fn view(&self, local: u8) -> PlayView {
        let seat = |index: u8| SeatView {
            name: NAMES[usize::from(index)].to_owned(),
            player: Some(match index < local {
                true => PlayerId { key: key(0), local: LocalId(index.into()) },
                false => key(index.into()).into(),
            }),
            control: if index < local { Control::Local(index) } else { Control::Remote },
            link: (index >= local).then(LINK),
            rollbacks: 1234,
            lagging: false,
            keeps_pause: false,
        };
        PlayView {
            seats: (0..self.state.setup().seats).map(seat).collect(),
            result: self.state.is_over().then(|| MatchResult::from(&self.state)),
            ..play_view(&self.state, &[])
        }
    }

    pub fn recording(&self, id: u64, local: u8) -> Arc<Recording> {
        let (game, timeline) = (self.state.game(), self.timeline.clone());
        let players = timeline.header.players.clone();
        let (seats, result) = (Seat::all(local).collect(), MatchResult::from(&self.state));
        Arc::new(Recording {
            id,
            game,
            online: true,
            timeline,
            players,
            seats,
            result,
            is_running: false,
        })
    }
}
