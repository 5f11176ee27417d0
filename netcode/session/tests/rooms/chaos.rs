//! Random faults by the thousand. `CHAOS_SEEDS=0..10000` runs more, and `7..8` repeats one.

use std::ops::Range;

use peercade_session::netsim::Route;
use peercade_session::*;
use peercade_sim::{Level, Seat, SyncMode};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::lying::LIES;
use crate::party::{Party, commands, ms, reported, route};
use crate::toy::numbered;

/// Runs `trial` for each seed of `CHAOS_SEEDS`, or else of `usual`, and names those that fail.
pub fn for_seeds(usual: Range<u64>, trial: fn(u64)) {
    let seeds = std::env::var("CHAOS_SEEDS").map_or(usual, |text| {
        let (from, to) = text.split_once("..").expect("CHAOS_SEEDS is FROM..TO");
        from.parse().unwrap()..to.parse().unwrap()
    });
    let failed: Vec<_> =
        seeds.filter(|&seed| std::panic::catch_unwind(|| trial(seed)).is_err()).take(5).collect();
    assert!(failed.is_empty(), "these seeds fail; repeat one with CHAOS_SEEDS=N..N+1: {failed:?}");
}

#[test]
fn whatever_happens_all_end_on_one_timeline_with_no_input_lost_or_doubled() {
    for_seeds(0..300, trial);
}

#[test]
fn whatever_a_minority_claims_the_others_keep_their_history_and_their_result_counts() {
    for_seeds(0..100, trial_with_liars);
}

#[test]
fn a_lie_does_not_part_those_who_have_begun_an_epoch_from_those_who_have_not() {
    [553, 676].into_iter().for_each(trial_with_liars);
}

#[test]
fn two_who_each_played_on_alone_believe_the_history_that_wins() {
    trial(377);
}

#[test]
fn an_answer_meant_for_a_peer_before_its_restart_is_not_held_against_the_source() {
    [414, 1785].into_iter().for_each(trial);
}

#[test]
fn two_peers_who_swap_histories_keep_the_past() {
    trial(3960);
}

#[test]
fn an_epoch_is_not_fed_by_a_peer_who_has_only_just_returned() {
    [4404, 5790, 5947].into_iter().for_each(trial);
}

/// What a trial did, printed if it fails.
struct Story(Vec<String>);

impl Drop for Story {
    fn drop(&mut self) {
        if std::thread::panicking() {
            println!("{}", self.0.join("\n"));
        }
    }
}

fn trial(seed: u64) {
    let mut rng = Pcg64::seed_from_u64(seed);
    let players: usize = [2, 3, 3, 4, 4, 5, 8][rng.random_range(..7_usize)];
    let peers = players + rng.random_range(..2_usize);
    let rtt_ms = rng.random_range(10..250);
    let usual = Route {
        duplicates: 0.05,
        jitter: ms(rtt_ms / 4),
        ..route(rtt_ms, rng.random_range(0.0..0.15))
    };
    let mut party = Party::lobby(players, peers, usual, seed);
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
    let mut story = Story(vec![format!("seed {seed}: {players} play, {steady:?} stay, {usual:?}")]);
    let mut sent = vec![0; players];
    for _ in 0..rng.random_range(2..10) {
        let victim = frail[rng.random_range(..frail.len())];
        let others = Vec::from_iter((0..peers).filter(|&peer| peer != victim));
        let other = others[rng.random_range(..others.len())];
        let fault = rng.random_range(0..10);
        // With one link down, either of its ends may be the one that has to sit out.
        majority &= !(matches!(fault, 4 | 5) && steady.contains(&other));
        story.0.push(format!("{:?}: fault {fault} of {victim}, with {other}", party.now()));
        match fault {
            0 => party.crash(victim),
            1 | 2 => party.start(victim, if victim == 0 { Entry::Create } else { Entry::Join }),
            3 => party.freeze(victim, ms(rng.random_range(100..8000))),
            4 => party.route(victim, other).blocked = true,
            5 => party.cut(&[victim], &[other], true),
            6 => party.cut(&frail, &steady, true),
            7 => party.act(victim, Action::Leave),
            8 => {
                party.cut(&[victim], &others, true);
                party.set_signaling(victim, false);
            }
            _ => heal(&mut party, peers),
        }
        for (peer, count) in sent.iter_mut().enumerate().filter(|(_, count)| **count < 8) {
            party.act(peer, Action::Command(Seat(peer as u8), numbered(*count)));
            *count += 1;
        }
        let longest = [300, 3000, 7000][rng.random_range(..3_usize)];
        party.run(rng.random_range(0..longest));
    }

    heal(&mut party, peers);
    party.run(8000);
    for peer in 0..peers {
        if party.view(peer).is_none_or(|view| matches!(view.status, Status::Closed(_))) {
            party.start(peer, Entry::Join);
        }
    }
    party.expect_players(60_000, &Vec::from_iter(0..players));
    let tick = party.play(0).confirmed.tick();
    party.within(30_000, "play goes on, and all see it", |party| {
        let sees = |play: PlayView| play.confirmed.tick() > tick + 30;
        (0..peers).all(|peer| party.view(peer).unwrap().play.is_some_and(sees))
    });
    assert_eq!((0..peers).filter(|&peer| party.lobby_of(peer).hosting).count(), 1);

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
    let mut story = Story(vec![format!("seed {seed}: {liars:?} of {players} lie, {usual:?}")]);
    for _ in 0..rng.random_range(2..8) {
        let (liar, lie) =
            (liars[rng.random_range(..liars.len())], LIES[rng.random_range(..LIES.len())]);
        let fault = rng.random_range(0..8);
        story.0.push(format!("{:?}: fault {fault} of {liar}, {lie:?}", party.now()));
        match fault {
            0 => party.start(liar, Entry::Join),
            1 => party.freeze(liar, ms(rng.random_range(100..8000))),
            2 => party.cut(&[liar], &honest, true),
            3 => heal(&mut party, players + 1),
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

fn heal(party: &mut Party, peers: usize) {
    let all = Vec::from_iter(0..peers);
    party.cut(&all, &all, false);
    for peer in all {
        if party.is_running(peer) {
            party.set_signaling(peer, true);
        }
    }
}
