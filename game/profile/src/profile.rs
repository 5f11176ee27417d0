//! The handle on a player's storage.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use peercade_session::Identity;

use crate::history::ReplayEnd;
use crate::keys::{self, Key, KeyFile};
use crate::store::Store;
use crate::{MatchId, MatchRecord, Preferences, Problem};

/// A player's storage. Clones share it, and hold one of its keys until the last is dropped.
///
/// Trouble never stops play: it queues up for [`Profile::take_problems`].
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// use peercade_profile::Profile;
///
/// Profile::open_in(folder.path()).change_settings(|settings| settings.name = "Ada".into());
/// let profile = Profile::open_in(folder.path());
/// assert_eq!(profile.settings().name, "Ada");
/// assert!(profile.history().matches.is_empty() && profile.take_problems().is_empty());
/// # std::io::Result::Ok(())
/// ```
#[derive(Clone)]
pub struct Profile(Arc<Shared>);

struct Shared {
    store: Store,
    key: Key,
    /// Kept, since it is asked for in every frame and slow to derive from the key.
    identity: Identity,
    memory: Mutex<Memory>,
}

#[derive(Default)]
pub(crate) struct Memory {
    pub settings: Preferences,
    pub matches: BTreeMap<MatchId, Arc<MatchRecord>>,
    /// When the newest known match was played.
    pub latest_ms: u64,
    /// The running match that was last saved, and the one that was last read to be played on.
    pub saved: Option<(MatchId, ReplayEnd)>,
    pub resumed: Option<(MatchId, ReplayEnd)>,
    problems: Vec<Problem>,
    reported: BTreeSet<Problem>,
}

impl Profile {
    /// Opens `PEERCADE_HOME`, the platform's data folder or the browser's storage.
    pub fn open() -> Profile {
        Profile::with(Store::usual())
    }

    /// Opens the profile in `folder`, which need not exist yet.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn open_in(folder: impl Into<std::path::PathBuf>) -> Profile {
        Profile::with(Store::new(folder.into()))
    }

    fn with(store: Store) -> Profile {
        let (key, problems) = keys::first_free(&store);
        let identity = Identity::from_secret(key.secret);
        let profile = Profile(Arc::new(Shared { store, key, identity, memory: Mutex::default() }));
        problems.into_iter().for_each(|problem| profile.report(problem));
        profile.load_settings();
        profile
    }

    /// Who this window or tab plays as.
    pub fn identity(&self) -> Identity {
        self.0.identity.clone()
    }

    /// What has gone wrong since the last call. The same trouble is reported only once.
    pub fn take_problems(&self) -> Vec<Problem> {
        self.store().take_late_problems().into_iter().for_each(|problem| self.report(problem));
        std::mem::take(&mut self.memory().problems)
    }

    pub(crate) fn store(&self) -> &Store {
        &self.0.store
    }

    pub(crate) fn key(&self) -> &Key {
        &self.0.key
    }

    /// Every key that can be read, by slot.
    pub(crate) fn stored_keys(&self) -> BTreeMap<u8, KeyFile> {
        let (keys, problems) = keys::stored(self.store());
        problems.into_iter().for_each(|problem| self.report(problem));
        keys
    }

    pub(crate) fn memory(&self) -> MutexGuard<'_, Memory> {
        self.0.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn report(&self, problem: Problem) {
        let mut memory = self.memory();
        if memory.reported.insert(problem.clone()) {
            memory.problems.push(problem);
        }
    }

    /// The value, with the problem reported if there is none.
    pub(crate) fn or_report<T>(&self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.report(problem)).ok()
    }
}
