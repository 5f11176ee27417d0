//! Random faults by the thousand. `CHAOS_SEEDS=0..10000` runs more, and `7..8` repeats one.

use std::ops::Range;
use std::time::Duration;

use peercade_session::netsim::{Fault, RelayState, Route, Tampering, for_seeds};
use peercade_session::*;
use peercade_sim::{Level, Seat, SyncMode};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::lying::LIES;
use crate::party::{Party, commands, ms, reported, route};
use crate::toy::numbered;

#[test]
fn whatever_happens_all_end_on_one_timeline_with_no_input_lost_or_doubled() {
    trials(0..150, Hardship::None);
}

#[test]
fn whatever_forwarders_and_relays_do_all_end_on_one_timeline() {
    trials(0..60, Hardship::RelaysAndNoLink);
}

#[test]
fn whatever_a_minority_claims_the_others_keep_their_history_and_their_result_counts() {
    for_seeds(0..100, trial_with_liars);
}

/// A member missed the announcement of a newcomer, who alone could forward for it.
#[test]
fn a_missed_announcement_is_made_up_for() {
    assert!(trial(131, Hardship::RelaysAndNoLink) < ms(30_000));
}

/// Peers took each other's histories in turn, and a part of the past was only in a log given up.
#[test]
fn the_past_survives_several_changes_of_history() {
    trial(804, Hardship::None);
}

/// A liar claimed another end on the very tick at which the others stood.
#[test]
fn one_whose_snapshot_is_refused_is_left_out() {
    trial_with_liars(270);
}

mod full {
    #[test]
    fn whatever_happens_all_end_on_one_timeline_with_no_input_lost_or_doubled() {
        super::trials(150..3000, super::Hardship::None);
    }

    #[test]
    fn whatever_forwarders_and_relays_do_all_end_on_one_timeline() {
        super::trials(60..600, super::Hardship::RelaysAndNoLink);
    }

    #[test]
    fn whatever_a_minority_claims_the_others_keep_their_history_and_their_result_counts() {
        super::for_seeds(100..1500, super::trial_with_liars);
    }
}

const RELAYS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Hardship {
    None,
    /// The peers meet through relays that misbehave, and some pairs never get their link back.
    RelaysAndNoLink,
}

/// Runs the trials, and checks how soon after the last fault all were playing again.
fn trials(seeds: Range<u64>, hardship: Hardship) {
    let mut recoveries = Vec::new();
    for_seeds(seeds, |seed| recoveries.push(trial(seed, hardship)));
    recoveries.sort();
    let [median, most] = [50, 95].map(|percent| recoveries[recoveries.len() * percent / 100]);
    println!("recovery: median {median:?}, 95% {most:?}, slowest {:?}", recoveries.last());
    // A few seeds, run to repeat a failure, say nothing about these.
    let limits = if hardship == Hardship::None { [4000, 9000] } else { [5000, 12_000] }.map(ms);
    assert!(
        recoveries.len() < 100 || median <= limits[0] && most <= limits[1],
        "{median:?}, {most:?}"
    );
}

/// What a trial did, printed if it fails.
struct FaultLog(Vec<String>);

impl Drop for FaultLog {
    fn drop(&mut self) {
        if std::thread::panicking() {
            println!("{}", self.0.join("\n"));
        }
    }
}

/// Gives the time from the end of the last fault until all play.
fn trial(seed: u64, hardship: Hardship) -> Duration {
    let mut rng = Pcg64::seed_from_u64(seed);
    let players: usize = [2, 3, 3, 4, 4, 5, 8][rng.random_range(..7_usize)];
    let peers = players + rng.random_range(..2_usize);
    let rtt_ms = rng.random_range(10..250);
    let usual = Route {
        duplicates: 0.05,
        jitter: ms(rtt_ms / 4),
        ..route(rtt_ms, rng.random_range(0.0..0.15))
    };
    let relays = if hardship == Hardship::None { 0 } else { RELAYS };
    let mut party = Party::with_relays(relays, peers, usual, seed).gather(players);
    party.step = ms(25);
    party.host(HostAction::Game(if rng.random_ratio(1, 4) { "fast" } else { "slow" }.into()));
    party.host(HostAction::Mode(SyncMode::ALL[rng.random_range(..2_usize)]));
    party.host(HostAction::AddBot(Level::Easy));
    party.begin(0..players);

    // In half of the trials most players stay well, and their history must then be the one that wins.
    // In the others only one keeps running, since somebody has to remember the match.
    let mut steady = Vec::from_iter(0..players);
    let mut majority = rng.random_bool(0.5) && players > 2;
    while steady.len() > if majority { players / 2 + 1 } else { 1 } {
        steady.remove(rng.random_range(..steady.len()));
    }
    let frail: Vec<_> = (0..peers).filter(|peer| !steady.contains(peer)).collect();
    // All but one or two peers have no links among them, as behind symmetric NATs.
    let mut apart = Vec::new();
    if hardship == Hardship::RelaysAndNoLink && peers > 2 {
        let first = rng.random_range(..peers);
        apart.extend((0..2.max(peers - 2)).map(|step| (first + step) % peers));
        majority &= apart.iter().filter(|peer| steady.contains(peer)).count() < 2;
    }
    let keep_apart = |party: &mut Party| {
        (1..apart.len()).for_each(|at| party.cut(&apart[..at], &apart[at..=at], true));
    };
    keep_apart(&mut party);
    let mut log = FaultLog(vec![format!(
        "seed {seed}: {players} play, {steady:?} stay, {apart:?} have no links, {usual:?}"
    )]);
    let (mut sent, mut ends_at) = (vec![0; players], Duration::ZERO);
    for _ in 0..rng.random_range(2..10) {
        let fault = Fault::random(&mut rng, &frail, peers);
        // With one link down, either of its ends may be the one that has to sit out.
        if let Fault::OneWay(_, other) | Fault::BrokenPair(_, other) = fault {
            majority &= !steady.contains(&other);
        }
        ends_at = ends_at.max(
            party.now()
                + match fault {
                    Fault::Freeze(_, time) => time,
                    Fault::Leave(_) => ms(3200),
                    _ => Duration::ZERO,
                },
        );
        log.0.push(format!("{:?}: {fault:?}", party.now()));
        party.inflict(&fault);
        keep_apart(&mut party);
        if relays > 0 {
            let (relay, state) = (rng.random_range(..relays), random_relay(&mut rng));
            let (forwarder, tampering) =
                (frail[rng.random_range(..frail.len())], Tampering::random(&mut rng));
            log.0.push(format!("  relay {relay}: {state:?}; forwarder {forwarder}: {tampering:?}"));
            *party.relay(relay) = state;
            party.inflict(&Fault::BadForwarder(forwarder, tampering));
        }
        for (peer, count) in sent.iter_mut().enumerate().filter(|(_, count)| **count < 8) {
            party.act(peer, Action::Command(Seat(peer as u8), numbered(*count)));
            *count += 1;
        }
        let longest = [300, 3000, 7000][rng.random_range(..3_usize)];
        party.run(rng.random_range(0..longest));
    }

    party.inflict(&Fault::Heal);
    keep_apart(&mut party);
    // One relay is enough, and the others go on as they are.
    (0..relays.min(1)).for_each(|relay| *party.relay(relay) = RelayState::default());
    while party.now() < ends_at {
        party.tick();
    }
    let (healed_at, everyone) = (party.now(), Vec::from_iter(0..players));
    loop {
        let is_out = |&peer: &usize| {
            party.view(peer).is_none_or(|it| matches!(it.status, Status::Closed(_)))
        };
        let out = Vec::from_iter((0..peers).filter(is_out));
        out.into_iter().for_each(|peer| party.start(peer, Entry::Join));
        if party.is_played_by(&everyone) && (0..peers).all(|it| party.status(it) == Status::Open) {
            break;
        }
        assert!(party.now() < healed_at + ms(60_000), "not all play\n{}", party.describe());
        party.run(100);
    }
    let recovery = party.now() - healed_at;
    let tick = party.play(0).confirmed.tick();
    party.within(30_000, "play goes on, and all see it", |party| {
        let sees = |play: PlayView| play.confirmed.tick() > tick + 30;
        (0..peers).all(|peer| party.view(peer).unwrap().play.is_some_and(sees))
    });
    party.within(5000, "one peer hosts", |party| {
        (0..peers).filter(|&peer| party.lobby_of(peer).hosting).count() == 1
    });

    let timeline = party.finish(&Vec::from_iter(0..peers));
    for (peer, &sent) in sent.iter().enumerate().take(players) {
        assert!(
            party.play(peer).result.unwrap().counts,
            "all played the end, yet it does not count"
        );
        assert!(
            commands(&timeline, peer).is_sorted_by(|a, b| a < b),
            "seat {peer} doubled a command"
        );
        assert_eq!(reported!(party, peer, Event::Desync(report) => report.clone()), []);
        if majority && steady.contains(&peer) {
            assert_eq!(
                reported!(party, peer, Event::Checkpoint(point) => *point),
                timeline.checkpoints
            );
            assert_eq!(commands(&timeline, peer), Vec::from_iter(0..sent));
        }
    }
    recovery
}

fn random_relay(rng: &mut Pcg64) -> RelayState {
    let well = RelayState::default();
    match rng.random_range(0..5) {
        0 => RelayState { down: true, ..well },
        1 => RelayState { delay: ms(rng.random_range(100..6000)), ..well },
        2 => RelayState { rate_limiting: true, ..well },
        _ => RelayState { tampering: Tampering::random(rng), ..well },
    }
}

/// Fewer than half of the players, and a spectator, tell lies between their crashes and outages.
fn trial_with_liars(seed: u64) {
    let mut rng = Pcg64::seed_from_u64(seed);
    let players: usize = [3, 3, 4, 5, 8][rng.random_range(..5_usize)];
    let usual = route(rng.random_range(10..250), rng.random_range(0.0..0.1));
    let mut party = Party::lobby(players, players + 1, usual, seed);
    party.step = ms(25);
    party.host(HostAction::Game("slow".into()));
    party.host(HostAction::Mode(SyncMode::ALL[rng.random_range(..2_usize)]));
    party.begin(0..players);
    party.join(players);

    let mut honest = Vec::from_iter(0..players);
    while honest.len() > players / 2 + 1 {
        honest.remove(rng.random_range(..honest.len()));
    }
    let liars: Vec<_> = (0..=players).filter(|peer| !honest.contains(peer)).collect();
    let mut log = FaultLog(vec![format!("seed {seed}: {liars:?} of {players} lie, {usual:?}")]);
    for _ in 0..rng.random_range(2..8) {
        let (liar, lie) =
            (liars[rng.random_range(..liars.len())], LIES[rng.random_range(..LIES.len())]);
        let fault = rng.random_range(0..8);
        log.0.push(format!("{:?}: fault {fault} of {liar}, {lie:?}", party.now()));
        match fault {
            0 => party.start(liar, Entry::Join),
            1 => party.freeze(liar, ms(rng.random_range(100..8000))),
            2 => party.inflict(&Fault::Split(vec![liar])),
            3 => party.inflict(&Fault::Heal),
            _ => party.lie(liar, lie),
        }
        party.run(rng.random_range(0..7000));
    }

    liars.iter().for_each(|&liar| party.crash(liar));
    party.expect_players(60_000, &honest);
    party.run(1000);
    assert!(honest.iter().all(|&peer| party.play(peer).result.is_none()), "a lie ended it");
    let timeline = party.finish(&honest);
    for peer in honest {
        assert_eq!(
            reported!(party, peer, Event::Checkpoint(point) => *point),
            timeline.checkpoints
        );
        assert!(party.play(peer).result.unwrap().counts);
    }
}
