//! A whole profile as one file, to carry to another machine or address.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use peercade_session::replay;
use serde::{Deserialize, Serialize};

use crate::document::{self, Unusable};
use crate::keys::KeyFile;
use crate::{MatchRecord, Problem, Profile};

/// The largest export that is read.
pub const MAX_EXPORT_BYTES: usize = 100 << 20;

/// Why an export was not taken in. The text is meant for players.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    /// It is over the limit.
    #[error("it is larger than a profile may be ({} MB)", MAX_EXPORT_BYTES >> 20)]
    Oversized,
    /// A later build wrote it.
    #[error("it has format {0}, which needs a newer Peercade")]
    Newer(u32),
    /// It is some other kind of file, or a damaged export.
    #[error("it is not a whole Peercade profile: {0}")]
    Unreadable(String),
    /// Some of it could not be saved.
    #[error(transparent)]
    Storage(#[from] Problem),
}

#[derive(Serialize, Deserialize)]
struct Export {
    settings: String,
    /// The first key. The others only serve further windows.
    key: Option<KeyFile>,
    matches: Vec<ExportedMatch>,
}

#[derive(Serialize, Deserialize)]
struct ExportedMatch {
    record: MatchRecord,
    /// In base64; empty if it was pruned.
    replay: String,
}

impl Profile {
    /// The settings, the player's secret key and every match, as JSON.
    pub fn export(&self) -> Vec<u8> {
        let matches = self.history().matches.into_iter().map(|record| ExportedMatch {
            replay: BASE64_STANDARD.encode(self.replay(record.id).unwrap_or_default()),
            record: MatchRecord::clone(&record),
        });
        document::encode(&Export {
            settings: self.export_settings(),
            key: self.stored_keys().remove(&0),
            matches: matches.collect(),
        })
    }

    /// Takes an export in, and says how many matches were new. Its settings replace these, its
    /// matches join these, and its key is used from the next start. A faulty one changes nothing.
    pub fn import(&self, file: &[u8]) -> Result<usize, ImportError> {
        if file.len() > MAX_EXPORT_BYTES {
            return Err(ImportError::Oversized);
        }
        let export: Export = document::decode(file).map_err(|unusable| match unusable {
            Unusable::Newer(version) => ImportError::Newer(version),
            Unusable::Damaged(error) => unreadable(error),
        })?;
        let matches = export.matches.into_iter().map(|ExportedMatch { record, replay }| {
            let (record, replay) = (record.tidy(), BASE64_STANDARD.decode(replay));
            let fits = |replay: &Vec<u8>| {
                replay.len() <= replay::MAX_BYTES
                    && document::encode(&record).len() <= document::MAX_BYTES
            };
            let replay = replay.ok().filter(fits);
            let replay =
                replay.ok_or_else(|| unreadable(format!("match {} is damaged", record.id)));
            Ok((record, replay?))
        });
        let added = self.merge(matches.collect::<Result<_, ImportError>>()?)?;
        if let Some(key) = export.key {
            self.adopt_key(&self.store().writer()?, key)?;
        }
        self.import_settings(&export.settings);
        Ok(added)
    }
}

fn unreadable(cause: impl std::fmt::Display) -> ImportError {
    ImportError::Unreadable(Problem::new(String::new(), cause).cause)
}
