//! A profile as one file, to carry to another machine or address.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use peercade_session::replay;
use serde::{Deserialize, Serialize};

use crate::document::{self, Document, Unusable};
use crate::history::Totals;
use crate::keys::{self, KeyFile};
use crate::{CupRecord, Imported, MatchRecord, Problem, Profile};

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
    #[serde(default)]
    totals: Totals,
    #[serde(default)]
    cups: Vec<CupRecord>,
}

impl Document for Export {
    const VERSION: u32 = 2;
}

#[derive(Serialize, Deserialize)]
struct ExportedMatch {
    record: MatchRecord,
    /// In base64; empty if it was pruned.
    replay: String,
}

/// An export that has been read and checked.
pub struct Backup {
    settings: String,
    key: Option<KeyFile>,
    matches: Vec<(MatchRecord, Vec<u8>)>,
    totals: Totals,
    cups: Vec<CupRecord>,
}

impl Backup {
    /// Reads a file that may come from anyone.
    pub fn read(file: &[u8]) -> Result<Backup, ImportError> {
        if file.len() > MAX_EXPORT_BYTES {
            return Err(ImportError::Oversized);
        }
        let Export { settings, key, matches, totals, cups } =
            document::decode(file).map_err(|unusable| match unusable {
                Unusable::Newer(version) => ImportError::Newer(version),
                Unusable::Damaged(error) => unreadable(error),
            })?;
        let matches = matches.into_iter().map(|ExportedMatch { record, replay }| {
            let (record, replay) = (record.tidy(), BASE64_STANDARD.decode(replay));
            let fits = |replay: &Vec<u8>| {
                replay.len() <= replay::MAX_BYTES
                    && document::encode(&record).len() <= MatchRecord::MAX_BYTES
            };
            let replay = replay.ok().filter(fits);
            let replay =
                replay.ok_or_else(|| unreadable(format!("match {} is damaged", record.id)));
            Ok((record, replay?))
        });
        let matches = matches.collect::<Result<_, ImportError>>()?;
        match cups.iter().all(|record| record.cup.is_sound()) {
            true => Ok(Backup { settings, key, matches, totals, cups }),
            false => Err(unreadable("a cup is damaged")),
        }
    }

    /// Whether it holds a player's secret key.
    pub fn has_key(&self) -> bool {
        self.key.is_some()
    }

    /// The same, to be imported without becoming that player.
    pub fn without_key(self) -> Backup {
        Backup { key: None, ..self }
    }
}

impl Profile {
    /// The history and the settings as JSON, with nothing secret in it.
    pub fn export(&self) -> Vec<u8> {
        self.export_as(None)
    }

    /// The same with the player's secret key and servers, for a move to a device of their own.
    pub fn export_with_key(&self) -> Vec<u8> {
        self.export_as(Some(self.stored_keys().remove(&0).unwrap_or(self.key().file())))
    }

    fn export_as(&self, key: Option<KeyFile>) -> Vec<u8> {
        let history = self.history();
        let matches = history.matches.iter().map(|record| ExportedMatch {
            replay: BASE64_STANDARD.encode(self.replay(record.id).unwrap_or_default()),
            record: MatchRecord::clone(record),
        });
        let (settings, matches) = (self.export_settings(key.is_some()), matches.collect());
        document::encode(&Export {
            settings,
            key,
            matches,
            totals: history.totals,
            cups: self.cups(),
        })
    }

    /// Takes a backup in. Its settings replace these, its matches join these, and its key is used
    /// from the next start.
    pub fn import(&self, backup: Backup) -> Result<Imported, ImportError> {
        let imported = self.merge(backup.matches, backup.totals)?;
        self.merge_cups(backup.cups)?;
        if let Some(key) = backup.key {
            let writer = self.store().writer("keys")?;
            keys::adopt(self.store(), &writer, &self.stored_keys(), key)?;
        }
        self.import_settings(&backup.settings, backup.key.is_some());
        Ok(imported)
    }
}

fn unreadable(cause: impl std::fmt::Display) -> ImportError {
    ImportError::Unreadable(Problem::new(String::new(), cause).cause)
}
