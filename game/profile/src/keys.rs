//! A profile's keys. Each window or tab takes the first free one, so that two at once are two
//! players and one restarted is the same player.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Problem;
use crate::document::Document;
use crate::store::{Claim, Store, Writer};

/// The most keys in a profile. A further window plays under one that is not kept.
const SLOTS: u8 = 16;

pub struct Key {
    pub secret: [u8; 32],
    held: Option<(u8, Claim)>,
}

impl Key {
    pub fn file(&self) -> KeyFile {
        KeyFile { secret: self.secret }
    }

    /// Where it is stored, if anywhere.
    pub fn slot(&self) -> Option<u8> {
        self.held.as_ref().map(|(slot, _)| *slot)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeyFile {
    #[serde(with = "hex")]
    secret: [u8; 32],
}

impl Document for KeyFile {
    const VERSION: u32 = 1;
}

/// Fresh random bytes from the system.
///
/// # Panics
/// If the system has no source of randomness.
pub(crate) fn entropy() -> [u8; 32] {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}

fn key_file(slot: u8) -> String {
    format!("keys/{slot}.json")
}

/// The first key that is free and can be read, and what was wrong on the way to it.
pub fn first_free(store: &Store) -> (Key, Vec<Problem>) {
    let (fresh, mut problems) = (KeyFile { secret: entropy() }, Vec::new());
    for slot in 0..SLOTS {
        let name = key_file(slot);
        let claim = match store.claim(slot, &name) {
            Ok(Some(claim)) => claim,
            Ok(None) => continue,
            Err(error) => {
                problems.push(store.unsaved(&name, error));
                break;
            }
        };
        let KeyFile { secret } = match store.load(&name) {
            Ok(Some(kept)) => kept,
            Ok(None) => {
                problems.extend(store.writer(&name).and_then(|it| it.save(&name, &fresh)).err());
                fresh
            }
            Err(problem) => {
                problems.push(problem);
                continue;
            }
        };
        return (Key { secret, held: Some((slot, claim)) }, problems);
    }
    (Key { secret: fresh.secret, held: None }, problems)
}

/// Every key that can be read, by slot, and what is wrong with the others.
pub fn stored(store: &Store) -> (BTreeMap<u8, KeyFile>, Vec<Problem>) {
    let (mut keys, mut problems) = (BTreeMap::new(), Vec::new());
    for slot in 0..SLOTS {
        match store.load(&key_file(slot)) {
            Ok(key) => keys.extend(key.map(|key| (slot, key))),
            Err(problem) => problems.push(problem),
        }
    }
    (keys, problems)
}

/// Makes `first` the key that the next window takes, and moves the one it replaces among the
/// `stored` ones to an unused slot.
pub fn adopt(
    store: &Store,
    writer: &Writer,
    stored: &BTreeMap<u8, KeyFile>,
    first: KeyFile,
) -> Result<(), Problem> {
    if let Some(old) = stored.get(&0) {
        let known = stored.iter().find(|(_, key)| **key == first).map(|(slot, _)| *slot);
        let unused = || (1..SLOTS).find(|slot| !stored.contains_key(slot));
        let full = || store.unsaved("keys", format_args!("all {SLOTS} are in use"));
        writer.save(&key_file(known.or_else(unused).ok_or_else(full)?), old)?;
    }
    writer.save(&key_file(0), &first)
}
