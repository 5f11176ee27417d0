//! The profile, on real folders.

mod cups;
mod damage;
mod duplicates;
mod history;
mod kept_rooms;
mod keys;
mod kills;
#[cfg(target_os = "linux")]
mod links;
mod parts;
mod samples;
mod sequences;
mod settings;
mod transfer;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use peercade_profile::{Backup, ImportError, MatchRecord, Profile};
use peercade_rules::GAMES;
use peercade_session::{Header, Identity, MatchResult, Player, Recording, Timeline};
use peercade_sim::{Game, Hash, Input, Level, Seat, Settings, Setup, Tick};
use tempfile::TempDir;

fn fresh() -> (TempDir, Profile) {
    let home = TempDir::new().unwrap();
    let profile = Profile::open_in(home.path());
    (home, profile)
}

fn problems(profile: &Profile) -> Vec<String> {
    profile.take_problems().iter().map(ToString::to_string).collect()
}

/// How many matches were new.
fn import(profile: &Profile, file: &[u8]) -> Result<usize, ImportError> {
    Ok(profile.import(Backup::read(file)?)?.matches)
}

fn person(name: &str) -> Player {
    Player::Person { key: Identity::from_secret([name.as_bytes()[0]; 32]).key(), name: name.into() }
}

/// A match to record: by default one that Ada, at this screen, wins against a bot.
#[derive(Clone)]
struct Sample {
    id: u64,
    game: &'static str,
    seed: u64,
    settings: Settings,
    players: Vec<Player>,
    local: Vec<Seat>,
    buttons: Vec<u8>,
    winners: Option<Vec<Seat>>,
    scores: Vec<i64>,
    left: Vec<Seat>,
    people_out: bool,
    counts: bool,
    online: bool,
}

impl Default for Sample {
    fn default() -> Sample {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Sample {
            id: u64::from(std::process::id()) << 32 | MADE.fetch_add(1, Ordering::Relaxed),
            game: "duel",
            seed: 0,
            settings: Settings::default(),
            players: vec![person("Ada"), Player::Bot(Level::Easy)],
            local: vec![Seat(0)],
            buttons: vec![1; 100],
            winners: Some(vec![Seat(0)]),
            scores: vec![10, 0],
            left: Vec::new(),
            people_out: false,
            counts: true,
            online: false,
        }
    }
}

impl Sample {
    fn recording(self) -> Recording {
        let game = Game::newest(GAMES, self.game).unwrap();
        let seats = self.players.len() as u8;
        let mut timeline = Timeline::new(Header {
            game: self.game.into(),
            version: game.info.version,
            setup: Setup { seed: self.seed, seats, settings: self.settings },
            players: self.players.clone(),
        });
        self.buttons.iter().for_each(|&buttons| timeline.push(&[Input::held(buttons)]));
        let result = MatchResult {
            game: self.game,
            seed: self.seed,
            ticks: Tick(self.buttons.len() as u32),
            hash: Hash(self.seed),
            finished: self.winners.is_some(),
            winners: self.winners.unwrap_or_default(),
            people_out: self.people_out,
            left: self.left,
            out: Vec::new(),
            scores: self.scores,
            stats: Vec::new(),
            counts: self.counts,
        };
        let Sample { id, online, players, local: seats, .. } = self;
        Recording { id, game, online, timeline, players, seats, result, is_running: false }
    }

    fn try_record(self, profile: &Profile) -> Option<Arc<MatchRecord>> {
        profile.record(&self.recording())
    }

    fn record(self, profile: &Profile) -> Arc<MatchRecord> {
        self.try_record(profile).unwrap()
    }
}

/// A folder for thousands of writes: in memory, where the system has one.
fn quick_folder() -> TempDir {
    if cfg!(target_os = "linux") { TempDir::new_in("/dev/shm") } else { TempDir::new() }.unwrap()
}
