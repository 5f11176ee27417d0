//! Every peer computes the bots, so the handshake compares their versions. This pins what each
//! version decides.

use peercade_rules::GAMES;
use peercade_sim::{Game, Hash, Level, Seat, SettingKind, Settings, Setup, codec};

/// A game, the versions of its rules and bots, and the hash of their decisions. When one changes,
/// raise the game's `bots_version` and add a line. Never change a line.
const PINNED: &[(&str, u16, u16, &str)] = &[
    ("duel", 1, 1, "d5be7032dac908ae"),
    ("maze", 1, 1, "d4f974f8341bc403"),
    ("atoms", 1, 1, "8acf6a0d5c18b589"),
    ("conquest", 1, 1, "d450ebfd8d12686d"),
    ("duel", 1, 2, "12bb1797891ff12b"),
    ("maze", 1, 2, "bcff64fd1366f9ad"),
    ("atoms", 1, 2, "8dc7e7c8142e5946"),
    ("conquest", 1, 2, "73799f3fee837c0a"),
    ("duel", 2, 2, "1e169659f12d8abf"),
    ("maze", 2, 2, "b0cf8635621d1954"),
    ("atoms", 2, 2, "8dc7e7c8142e5946"),
    ("conquest", 2, 2, "9ab5bad6d0be6dc6"),
    ("conquest", 1, 3, "c516555f43d37593"),
    ("conquest", 2, 3, "80d5d03b10655607"),
];
const SECONDS: u32 = 60;

/// The default settings, each preset, and each value of each choice. A cup's preset only shortens
/// one of these modes, and may be tuned while the bots stay as they are.
fn every_mode(game: &Game) -> Vec<Settings> {
    let mut modes = vec![Settings::default()];
    modes.extend(game.info.presets.iter().filter(|it| it.name != "cup").map(Settings::from));
    for setting in game.info.settings {
        let SettingKind::Choice(names) = setting.kind else { continue };
        for value in (0..names.len() as i32).filter(|&value| value != setting.default) {
            modes.push_mut(Settings::default()).set(setting, value).unwrap();
        }
    }
    modes
}

/// All that bots of each level and stand-ins decide in each mode.
fn decisions(game: &'static Game) -> Hash {
    let mut inputs = Vec::new();
    for (seed, settings) in (0..).zip(every_mode(game)) {
        for shift in 0..=Level::ALL.len() {
            let seats = (*game.seats(&settings).end()).min(4);
            let mut state = game.start(&Setup { seed, seats, settings: settings.clone() }).unwrap();
            while !state.is_over() && state.tick().0 < SECONDS * game.info.ticks_per_second {
                let decide = |seat: Seat| match Level::ALL
                    .get((seat.index() + shift) % (Level::ALL.len() + 1))
                {
                    Some(&level) => state.bot(seat, level),
                    None => state.stand_in(seat),
                };
                let tick = Vec::from_iter(Seat::all(seats).map(decide));
                state.step(&tick);
                inputs.extend(tick);
            }
        }
    }
    Hash::of(&codec::encode(&inputs))
}

#[test]
fn bots_decide_as_their_version_always_has() {
    let found = GAMES
        .iter()
        .map(|it| (it.info.id, it.info.version, it.info.bots_version, decisions(it).to_string()));
    let new: Vec<_> = found.filter(|it| !PINNED.contains(&(it.0, it.1, it.2, &it.3))).collect();
    assert!(new.is_empty(), "these bots are new, or have changed under their version: {new:?}");
}
