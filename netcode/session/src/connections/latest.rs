//! The latest of a series of values that may come by more than one path.

use std::sync::Arc;

pub(super) struct Latest<T> {
    pub serial: u32,
    pub value: Option<Arc<T>>,
}

impl<T> Default for Latest<T> {
    fn default() -> Self {
        Latest { serial: 0, value: None }
    }
}

impl<T> Clone for Latest<T> {
    fn clone(&self) -> Self {
        Latest { serial: self.serial, value: self.value.clone() }
    }
}

impl<T: Clone + PartialEq> Latest<T> {
    /// At the sender: makes `value` the next of the series, if it differs.
    pub fn set(&mut self, value: Option<&T>) {
        if self.value.as_deref() != value {
            *self = Latest { serial: self.serial + 1, value: value.cloned().map(Arc::new) };
        }
    }

    /// Takes `other` if it is newer, and says whether it was.
    pub fn update(&mut self, other: &Latest<T>) -> bool {
        let newer = other.serial > self.serial;
        if newer {
            self.clone_from(other);
        }
        newer
    }
}
