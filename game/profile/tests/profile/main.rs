//! The profile, on real folders.

mod damage;
mod history;
mod keys;
mod kills;
mod samples;
mod settings;
mod transfer;

use std::sync::Arc;

use peercade_profile::{MatchRecord, Played, Profile};
use peercade_rules::GAMES;
use peercade_session::{Header, Identity, MatchResult, Player, Timeline};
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

fn person(name: &str) -> Player {
    Player::Person { key: Identity::from_secret([name.as_bytes()[0]; 32]).key(), name: name.into() }
}

/// A match to record: by default one that Ada, at this screen, wins against a bot.
#[derive(Clone)]
struct Sample {
    game: &'static str,
    seed: u64,
    settings: Settings,
    players: Vec<Player>,
    local: Vec<Seat>,
    buttons: Vec<u8>,
    winners: Option<Vec<Seat>>,
    scores: Vec<i64>,
    counts: bool,
    online: bool,
}

impl Default for Sample {
    fn default() -> Sample {
        Sample {
            game: "duel",
            seed: 0,
            settings: Settings::default(),
            players: vec![person("Ada"), Player::Bot(Level::Easy)],
            local: vec![Seat(0)],
            buttons: vec![1; 100],
            winners: Some(vec![Seat(0)]),
            scores: vec![10, 0],
            counts: true,
            online: false,
        }
    }
}

impl Sample {
    fn try_record(self, profile: &Profile) -> Option<Arc<MatchRecord>> {
        let game = Game::newest(GAMES, self.game).unwrap();
        let seats = self.players.len() as u8;
        let mut timeline = Timeline::new(Header {
            game: self.game.into(),
            version: game.info.version,
            setup: Setup { seed: self.seed, seats, settings: self.settings },
            players: self.players,
        });
        self.buttons.iter().for_each(|&buttons| timeline.push(&[Input::held(buttons)]));
        let result = MatchResult {
            game: self.game,
            seed: self.seed,
            ticks: Tick(self.buttons.len() as u32),
            hash: Hash(self.seed),
            finished: self.winners.is_some(),
            winners: self.winners.unwrap_or_default(),
            scores: self.scores,
            stats: Vec::new(),
            counts: self.counts,
        };
        let (timeline, result, seats) = (&timeline, &result, &self.local);
        profile.record(Played { game, timeline, result, seats, online: self.online })
    }

    fn record(self, profile: &Profile) -> Arc<MatchRecord> {
        self.try_record(profile).unwrap()
    }
}
