//! What the engine leaves for its driver.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use peercade_session::{Event, Recording, View};

use crate::Invitations;

/// Why a driver wakes its screen.
#[derive(Clone, Debug)]
pub enum Change {
    /// Only the match's clock has moved on, which an idle screen need not draw.
    Ticked,
    /// There is a match to save, which cannot wait for a frame. Its event follows.
    Recorded(Arc<Recording>),
    /// There are events, or the view differs in some other way.
    Other,
}

#[derive(Clone)]
pub(crate) struct Outbox(Arc<Mutex<Published>>);

pub(super) struct Published {
    pub view: Arc<View>,
    pub events: Vec<Event>,
    pub warning: Option<String>,
    pub invitations: Option<Invitations>,
}

impl Outbox {
    pub(super) fn new(view: View, invitations: Option<Invitations>) -> Outbox {
        let published =
            Published { view: Arc::new(view), events: Vec::new(), warning: None, invitations };
        Outbox(Arc::new(Mutex::new(published)))
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Published> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
