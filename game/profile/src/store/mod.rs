//! Named files, in a folder or in the browser's storage.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "folder.rs")]
mod platform;

use std::fmt;

pub use platform::{Claim, Store};

use crate::Problem;

/// The right to change the store. Other copies of the game wait while it lives.
pub struct Writer<'a> {
    pub store: &'a Store,
    _lock: platform::WriteLock,
}

impl Store {
    /// The file called `name`, if there is one.
    pub fn read(&self, name: &str, max_bytes: usize) -> Result<Option<Vec<u8>>, Problem> {
        match self.get(name, max_bytes + 1) {
            Ok(Some(bytes)) if bytes.len() > max_bytes => {
                Err(self.problem(name, format_args!("it is larger than {} kB", max_bytes >> 10)))
            }
            read => read.map_err(|e| self.problem(name, format_args!("cannot be read: {e}"))),
        }
    }

    /// What the files in `folder` that end in `.extension` are called before that.
    pub fn list(&self, folder: &str, extension: &str) -> Result<Vec<String>, Problem> {
        let names = self.names(folder);
        let names = names.map_err(|e| self.problem(folder, format_args!("cannot be read: {e}")))?;
        let stem =
            |name: &String| Some(name.strip_suffix(extension)?.strip_suffix('.')?.to_owned());
        Ok(names.iter().filter_map(stem).collect())
    }

    /// Waits until no other copy of the game is writing. A failure names `name` as not saved.
    pub fn writer(&self, name: &str) -> Result<Writer<'_>, Problem> {
        let lock = self.lock_for_writing().map_err(|error| self.unsaved(name, error))?;
        Ok(Writer { store: self, _lock: lock })
    }

    /// The writes that failed after they had returned, since the last call.
    pub fn take_late_problems(&self) -> Vec<Problem> {
        self.late_failures().iter().map(|(name, cause)| self.unsaved(name, cause)).collect()
    }

    pub fn problem(&self, name: &str, cause: impl fmt::Display) -> Problem {
        Problem::new(self.locate(name), cause)
    }

    pub fn unsaved(&self, name: &str, cause: impl fmt::Display) -> Problem {
        // By folder, so that a full disk is one problem and not one for each match.
        let place = name.split('/').next().unwrap_or(name);
        self.problem(place, format_args!("cannot be saved: {cause}"))
    }
}

impl Writer<'_> {
    /// Afterwards the file is as it was, or wholly new.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Problem> {
        self.store.put(name, bytes).map_err(|error| self.store.unsaved(name, error))
    }

    pub fn remove(&self, name: &str) -> Result<(), Problem> {
        let removed = self.store.delete(name);
        removed.map_err(|e| self.store.problem(name, format_args!("cannot be removed: {e}")))
    }
}
