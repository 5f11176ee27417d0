//! Writes matches, cups and rooms to the profile, in the order asked and from any thread.

use std::sync::{Arc, Mutex, PoisonError, mpsc};

use peercade_profile::{LastRoom, MatchRecord, Profile};
use peercade_session::Recording;

type Job = Box<dyn FnOnce() + Send>;
/// A [`Recording::id`], and the record that was made of it.
type Finished = (u64, Arc<MatchRecord>);

/// Clones share one queue.
#[derive(Clone)]
pub struct Recorder {
    profile: Profile,
    /// To a thread, so that the disk never holds up a frame or a tick. A page has none.
    jobs: Option<mpsc::Sender<Job>>,
    /// The last match with a result.
    finished: Arc<Mutex<Option<Finished>>>,
}

impl Recorder {
    pub fn new(profile: Profile) -> Recorder {
        let jobs = cfg!(not(target_arch = "wasm32")).then(|| {
            let (jobs, queue) = mpsc::channel::<Job>();
            std::thread::spawn(move || queue.into_iter().for_each(|job| job()));
            jobs
        });
        Recorder { profile, jobs, finished: Arc::default() }
    }

    /// Saves a match as it stands.
    pub fn save(&self, recording: Arc<Recording>) {
        let (profile, finished) = (self.profile.clone(), self.finished.clone());
        self.run(move || {
            if let Some(record) = profile.record(&recording).filter(|record| record.finished) {
                let mut finished = finished.lock().unwrap_or_else(PoisonError::into_inner);
                *finished = Some((recording.id, record));
            }
        });
    }

    /// Notes the room to come back to, or that there is none.
    pub fn set_room(&self, room: Option<LastRoom>) {
        self.write(move |profile| profile.set_room(room.as_ref()));
    }

    /// Makes any other change to the profile.
    pub fn write(&self, change: impl FnOnce(&Profile) + Send + 'static) {
        let profile = self.profile.clone();
        self.run(move || change(&profile));
    }

    /// The record that was made of a match with a result.
    pub fn record_of(&self, recording: &Recording) -> Option<Arc<MatchRecord>> {
        self.settled();
        let finished = self.finished.lock().unwrap_or_else(PoisonError::into_inner).clone();
        finished.filter(|(id, _)| *id == recording.id).map(|(_, record)| record)
    }

    /// The profile, once all that was asked for is written.
    pub fn settled(&self) -> &Profile {
        let (done, waiting) = mpsc::channel::<()>();
        self.run(move || drop(done));
        // It returns as the sender is dropped.
        waiting.into_iter().count();
        &self.profile
    }

    fn run(&self, job: impl FnOnce() + Send + 'static) {
        let job: Job = Box::new(job);
        let unsent = match &self.jobs {
            Some(jobs) => jobs.send(job).err().map(|mpsc::SendError(job)| job),
            None => Some(job),
        };
        unsent.into_iter().for_each(|job| job());
    }
}
