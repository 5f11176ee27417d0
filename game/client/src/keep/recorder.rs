//! Puts every match that a room reports into the profile.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use peercade_profile::{History, MatchRecord, Played, Profile};
use peercade_rules::GAMES;
use peercade_session::replay::Replay;
use peercade_session::{Action, MatchResult, Player, Timeline};
use peercade_sim::{Game, Seat};

use super::words;

pub struct Recorder {
    profile: Profile,
    /// A running match is saved beside the game, so that the disk never holds up a frame.
    saving: Option<JoinHandle<()>>,
    /// Worked out when first asked for after a change.
    resumable: Option<Option<(String, Action)>>,
}

impl Recorder {
    pub fn new(profile: Profile) -> Recorder {
        Recorder { profile, saving: None, resumable: None }
    }

    /// Saves a match as it stands, and gives its record if it is finished.
    pub fn save(
        &mut self,
        timeline: Arc<Timeline>,
        result: MatchResult,
        online: bool,
    ) -> Option<Arc<MatchRecord>> {
        self.wait();
        self.resumable = None;
        let (profile, finished) = (self.profile.clone(), result.finished);
        let save = move || {
            let (header, me) = (&timeline.header, profile.identity().key());
            let own = |player: &Player| matches!(player, Player::Person { key, .. } if *key == me);
            let seats = (0..).map(Seat).zip(&header.players).filter(|(_, player)| own(player));
            let seats = &seats.map(|(seat, _)| seat).collect::<Vec<_>>();
            let game = Game::find(GAMES, &header.game, header.version)?;
            profile.record(Played { game, timeline: &timeline, result: &result, seats, online })
        };
        if finished || cfg!(target_arch = "wasm32") {
            return save().filter(|_| finished);
        }
        self.saving = Some(thread::spawn(move || drop(save())));
        None
    }

    /// The history, with all that has been saved.
    pub fn history(&mut self) -> History {
        self.wait();
        self.resumable = None;
        self.profile.history()
    }

    pub fn resumable(&mut self) -> Option<(String, Action)> {
        if self.resumable.is_none() {
            self.resumable = Some(self.unfinished());
        }
        self.resumable.clone()?
    }

    fn unfinished(&mut self) -> Option<(String, Action)> {
        let record = self.history().unfinished()?.clone();
        let timeline = Arc::new(Replay::read(&self.profile.replay(record.id)?).ok()?.timeline);
        let seats = record.local_seats().map(|(seat, _)| seat).collect();
        let label = format!(
            "Continue {} · {}",
            words::game(&record.game, ""),
            words::clock(record.seconds)
        );
        Some((label, Action::TakeOver(timeline, seats)))
    }

    fn wait(&mut self) {
        // A save that panicked has said so itself.
        let _ = self.saving.take().map(JoinHandle::join);
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.wait();
    }
}
