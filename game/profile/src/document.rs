//! JSON files that begin with their format's version.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Problem;
use crate::store::{Store, Writer};

/// The largest file of the profile, unless its format says otherwise.
pub const MAX_BYTES: usize = 64 << 10;

/// A stored format. Its type reads every earlier version too.
pub trait Document: Serialize + DeserializeOwned {
    /// The version that is written.
    const VERSION: u32;
    const MAX_BYTES: usize = MAX_BYTES;
}

#[derive(Serialize)]
struct WithVersion<'a, T> {
    version: u32,
    #[serde(flatten)]
    content: &'a T,
}

/// Why a file is not used.
#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error("it has format {0}, which needs a newer Peercade")]
    Newer(u32),
    #[error("it is damaged: {0}")]
    Damaged(#[from] serde_json::Error),
}

pub fn encode<T: Document>(content: &T) -> Vec<u8> {
    let versioned = WithVersion { version: T::VERSION, content };
    serde_json::to_vec(&versioned).expect("the type has a JSON form")
}

pub fn decode<T: Document>(bytes: &[u8]) -> Result<T, Unusable> {
    #[derive(Deserialize)]
    struct VersionField {
        version: u32,
    }
    match serde_json::from_slice::<VersionField>(bytes)?.version {
        newer if newer > T::VERSION => Err(Unusable::Newer(newer)),
        _ => Ok(serde_json::from_slice(bytes)?),
    }
}

impl Store {
    /// The document called `name`, if there is one.
    pub fn load<T: Document>(&self, name: &str) -> Result<Option<T>, Problem> {
        let document = self.read(name, T::MAX_BYTES)?.map(|bytes| decode(&bytes));
        document.transpose().map_err(|cause| self.problem(name, cause))
    }
}

impl Writer<'_> {
    /// Replaces the document called `name`, unless what is there cannot be read.
    pub fn save<T: Document>(&self, name: &str, new: &T) -> Result<(), Problem> {
        self.store.load::<T>(name)?;
        let bytes = encode(new);
        if bytes.len() > T::MAX_BYTES {
            let cause = format_args!("it would be larger than {} kB", T::MAX_BYTES >> 10);
            return Err(self.store.unsaved(name, cause));
        }
        self.write(name, &bytes)
    }
}
