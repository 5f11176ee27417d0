//! The real games under random faults, in virtual time.

use std::time::Duration;

use peercade_rules::GAMES;
use peercade_session::netsim::{Fault, Route, for_seeds};
use peercade_session::replay::{self, Playback, Replay};
use peercade_session::{Action, Event, Recording, Status};
use peercade_sim::{Command, Game, Seat, Settings, Setup, SyncMode};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::room::{RECOVERY, SimRoom};

#[test]
fn every_game_ends_on_one_record_whatever_happens() {
    for_seeds(0..24, trial);
}

mod full {
    #[test]
    fn every_game_ends_on_one_record_whatever_happens() {
        super::for_seeds(24..600, super::trial);
    }
}

#[test]
fn in_every_game_the_others_go_on_within_five_seconds_and_a_restart_has_its_seat_within_five() {
    let route = Route { delay: Duration::from_millis(75), ..Route::default() };
    for game in GAMES {
        let setup = Setup { seed: 1, seats: 2, settings: Settings::default() };
        let mut room = SimRoom::playing(game, setup, game.info.default_mode, route);
        room.network.crash(1);
        room.until(Duration::from_secs(5), "a bot has the seat", |room| room.is_played_by(&[0]));
        room.restart(1);
        room.until(Duration::from_secs(5), "the seat is back", |room| room.is_played_by(&[0, 1]));
    }
}

fn trial(seed: u64) {
    let mut rng = Pcg64::seed_from_u64(seed);
    let game = Game::newest(GAMES, GAMES[seed as usize % GAMES.len()].info.id).unwrap();
    let preset = game.info.presets.get(rng.random_range(..=game.info.presets.len()));
    let settings = preset.map(Settings::from).unwrap_or_default();
    let (least, most) = game.seats(&settings).into_inner();
    let seats = rng.random_range(least.max(2)..=most.min(5));
    let players = usize::from(seats);
    let delay = Duration::from_millis(rng.random_range(5..125));
    let (jitter, loss) = (delay / 2, rng.random_range(0.0..0.15));
    let route = Route { delay, jitter, loss, duplicates: 0.05, blocked: false };
    let mode = SyncMode::ALL[rng.random_range(..2_usize)];
    let mut room = SimRoom::playing(game, Setup { seed, seats, settings }, mode, route);

    // One keeps running, since somebody has to remember the match.
    let everyone = Vec::from_iter(0..players);
    let mut frail = everyone.clone();
    frail.remove(rng.random_range(..players));
    for _ in 0..rng.random_range(2..6) {
        let fault = Fault::random(&mut rng, &frail, players);
        println!("seed {seed}, {game:?} at {:?}: {fault:?}", room.network.now());
        room.network.inflict(&fault);
        (0..rng.random_range(0..200)).for_each(|_| room.step());
    }
    room.network.inflict(&Fault::Heal);
    // A peer that was told to leave takes a moment over it.
    (0..200).for_each(|_| room.step());
    room.until(RECOVERY, "all play again, or it is over", |room| {
        for &peer in &everyone {
            if room.network.view(peer).is_none_or(|it| matches!(it.status, Status::Closed(_))) {
                room.restart(peer);
            }
        }
        room.is_played_by(&everyone) || everyone.iter().all(|&it| room.last_record(it).is_some())
    });

    for &peer in &everyone {
        room.network.act(peer, Action::Command(Seat(peer as u8), Command::SURRENDER));
    }
    room.until(RECOVERY, "all have one record", |room| {
        let record = |peer| room.last_record(peer).map(|it| (&it.timeline, it.result.hash));
        record(0).is_some() && everyone.iter().all(|&peer| record(peer) == record(0))
    });
    assert!(!room.events.iter().flatten().any(|event| matches!(event, Event::Desync(_))));
    let Recording { timeline, result, .. } = room.last_record(0).unwrap();
    let file = Replay::read(&replay::write(timeline, result.hash)).unwrap();
    assert!(Playback::new(GAMES, file).unwrap().check(u32::MAX).unwrap());
}
