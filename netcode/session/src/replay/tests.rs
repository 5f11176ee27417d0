use peercade_sim::{Command, Hash, Input, Level, Seat, Tick};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::file::wrap;
use super::{MAX_BYTES, MAX_TICKS, Playback, Replay, ReplayError, write};
use crate::test_game::{GAMES, header};
use crate::{Checkpoint, Header, Player, SeatChange, Timeline};

/// Random play, and the hash at every tick of it.
fn played(ticks: u32) -> (Timeline, Vec<Hash>) {
    let mut timeline = Timeline::new(header("Zoë"));
    let mut state = GAMES[0].start(&timeline.header.setup).unwrap();
    let (mut rng, mut inputs) = (Pcg32::seed_from_u64(1), [Input::NONE; 2]);
    let mut hashes = vec![state.hash()];
    for tick in (1..=ticks).map(Tick) {
        for input in &mut inputs {
            input.buttons = if rng.random_ratio(1, 9) { rng.random() } else { input.buttons };
            let command = Command { counter: rng.random(), verb: 3, args: rng.random() };
            input.command = rng.random_ratio(1, 50).then_some(command);
        }
        state.step(&inputs);
        timeline.push(&inputs);
        hashes.push(state.hash());
        if tick.0.is_multiple_of(60) {
            timeline.checkpoints.push(Checkpoint { tick, hash: state.hash() });
        }
    }
    for (tick, present) in [(0, false), (240, true), (241, false)] {
        timeline.changes.push(SeatChange { tick: Tick(tick), seat: Seat(0), present });
    }
    timeline.truncate(Tick(ticks));
    (timeline, hashes)
}

fn file(ticks: u32) -> Vec<u8> {
    let (timeline, hashes) = played(ticks);
    write(&timeline, hashes[ticks as usize])
}

fn open(file: &[u8]) -> Result<Playback, ReplayError> {
    let mut playback = Playback::new(GAMES, Replay::read(file)?)?;
    playback.check(MAX_TICKS).map(|_| playback)
}

#[test]
fn a_timeline_of_any_length_reads_back_as_it_was() {
    for ticks in [0, 1, 239, 240, 241, 480, 1000] {
        let (timeline, hashes) = played(ticks);
        let replay = Replay { timeline, last_hash: hashes.last().copied() };
        assert_eq!(open(&file(ticks)).unwrap().replay(), &replay, "{ticks} ticks");
    }
}

#[test]
fn a_file_cut_off_anywhere_plays_as_far_as_it_goes() {
    let ((whole, _), file) = (played(1500), file(1500));
    let mut ends = Vec::new();
    for length in (0..file.len() - 2).step_by(3) {
        match open(&file[..length]) {
            Ok(playback) => {
                let mut expected = whole.clone();
                expected.truncate(playback.checked());
                assert_eq!(playback.replay(), &Replay { timeline: expected, last_hash: None });
                ends.push(playback.checked().0);
            }
            Err(error) => assert!(error == ReplayError::Empty && ends.is_empty(), "{error}"),
        }
    }
    ends.dedup();
    assert_eq!(ends, [240, 480, 720, 960, 1200, 1440, 1500]);
}

#[test]
fn a_changed_byte_never_gives_another_match() {
    let file = file(300);
    let sound = Replay::read(&file).unwrap();
    for at in 0..file.len() {
        let mut damaged = file.clone();
        damaged[at] ^= 0x10;
        // Only the stated length can be wrong and do no harm.
        match Replay::read(&damaged) {
            Ok(replay) => assert!(replay == sound && (10..14).contains(&at), "byte {at}"),
            Err(error) => assert!(at < 10 || matches!(error, ReplayError::Damaged(_)), "{error}"),
        }
    }
}

#[test]
fn entries_that_no_peercade_wrote_are_refused_without_a_panic() {
    let mut entries = Vec::new();
    let file = file(300);
    std::io::copy(&mut flate2::read::DeflateDecoder::new(&file[22..]), &mut entries).unwrap();
    let mut rng = Pcg32::seed_from_u64(2);
    let refused = (0..1000).filter(|_| {
        let mut changed = entries.clone();
        changed[rng.random_range(0..entries.len())] ^= rng.random_range(1..=255);
        open(&wrap(&changed)).is_err()
    });
    // A changed name or key is still a sound replay.
    assert!(refused.count() > 800);
}

#[test]
fn foreign_newer_and_oversized_files_are_named_as_such() {
    let refusal = |file: &[u8]| Replay::read(file).unwrap_err();
    assert_eq!(refusal(b"\x89PNG\r\n\x1a\n and a picture"), ReplayError::OtherBuild);
    assert_eq!(refusal(b"PEERCADE\x03\x00"), ReplayError::Newer(3));
    assert_eq!(refusal(&[file(1), vec![0; MAX_BYTES]].concat()), ReplayError::Oversized);
    assert_eq!(refusal(&wrap(&vec![0; 33 << 20])), ReplayError::Oversized);
}

#[test]
fn the_longest_match_is_written_whole_though_four_players_change_keys_on_every_tick() {
    let mut header = header("Ada");
    (header.setup.seats, header.players) = (4, vec![header.players[0].clone(); 4]);
    let mut timeline = Timeline::new(header);
    for tick in 0..crate::limits::MATCH_SECONDS * 60 {
        let keys = Hash::of(&tick.to_le_bytes()).0.to_le_bytes();
        timeline.push(&keys.map(|keys| Input::held(keys & 0b11_1111)));
    }
    let replay = Replay::read(&write(&timeline, Hash(0))).unwrap();
    assert!(replay == Replay { timeline, last_hash: Some(Hash(0)) });
}

#[test]
fn a_match_over_the_tick_limit_is_written_as_far_as_the_limit() {
    let mut timeline = Timeline::new(header("Ada"));
    (0..=MAX_TICKS).for_each(|_| timeline.push(&[]));
    let replay = Replay::read(&write(&timeline, Hash(0))).unwrap();
    assert_eq!((replay.timeline.end(), replay.last_hash), (Tick(MAX_TICKS), None));
}

#[test]
fn other_rules_and_impossible_setups_are_refused() {
    let refusal = |change: fn(&mut Header)| {
        let mut timeline = Timeline::new(header("Ada"));
        change(&mut timeline.header);
        open(&write(&timeline, Hash(0))).err().unwrap().to_string()
    };
    assert!(refusal(|header| header.version = 2).contains("version 2 of the game \"mixer\""));
    assert!(refusal(|header| header.setup.seats = 1).contains("players do not fit"));
    let crowded = refusal(|header| {
        header.setup.seats = 3;
        header.players.push(Player::Bot(Level::Easy));
    });
    assert!(crowded.contains("takes 1 to 2 players"), "{crowded}");
}

#[test]
fn a_wrong_hash_is_found_at_its_tick() {
    let (mut timeline, hashes) = played(200);
    assert_eq!(open(&write(&timeline, Hash(1))).err(), Some(ReplayError::Diverged(Tick(200))));
    timeline.checkpoints[1].hash = Hash(1);
    assert_eq!(open(&write(&timeline, hashes[200])).err(), Some(ReplayError::Diverged(Tick(120))));
}

#[test]
fn names_in_a_strangers_replay_are_made_safe_to_show() {
    let name = format!("\u{1b}[2J<b>猫</b>\n{}", "x".repeat(10_000));
    let replay = Replay::read(&write(&Timeline::new(header(&name)), Hash(0))).unwrap();
    assert_eq!(replay.timeline.header, header("[2J<b>猫</b> xxxxxxxx"));
}

#[test]
fn seeking_either_way_gives_the_state_that_playing_does() {
    let ((_, hashes), mut playback) = (played(1000), open(&file(1000)).unwrap());
    for tick in [1000, 0, 640, 63, 64, 65, 999, 1] {
        playback.seek(Tick(tick));
        assert_eq!(playback.current().hash(), hashes[tick as usize]);
        assert_eq!(playback.timeline_so_far(), played(tick).0);
    }
    assert_eq!(playback.step().map(|events| events.len()), Some(1));
    assert_eq!([playback.previous().hash(), playback.current().hash()], hashes[1..=2]);
}

#[test]
fn only_what_has_been_checked_can_be_reached() {
    let mut playback = Playback::new(GAMES, Replay::read(&file(300)).unwrap()).unwrap();
    assert_eq!(playback.check(120), Ok(false));
    playback.seek(Tick(300));
    assert_eq!((playback.current().tick(), playback.step()), (Tick(120), None));
    assert_eq!(playback.check(180), Ok(true));
    playback.seek(Tick(u32::MAX));
    assert_eq!((playback.current().tick(), playback.step()), (Tick(300), None));
}
