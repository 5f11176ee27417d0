//! JSON files that begin with their format's version.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Problem;
use crate::store::{Store, Writer};

/// The version of every JSON format.
const VERSION: u32 = 1;
/// The largest file of the profile, replays aside.
pub const MAX_BYTES: usize = 64 << 10;

#[derive(Serialize)]
struct Versioned<'a, T> {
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

pub fn encode(content: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(&Versioned { version: VERSION, content }).expect("the type has a JSON form")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unusable> {
    #[derive(Deserialize)]
    struct Stamp {
        version: u32,
    }
    match serde_json::from_slice::<Stamp>(bytes)?.version {
        ..=VERSION => Ok(serde_json::from_slice(bytes)?),
        newer => Err(Unusable::Newer(newer)),
    }
}

impl Store {
    /// The document called `name`, if there is one.
    pub fn load<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, Problem> {
        let document = self.read(name, MAX_BYTES)?.map(|bytes| decode(&bytes));
        document.transpose().map_err(|cause| self.problem(name, cause))
    }
}

impl Writer<'_> {
    /// Replaces the document called `name`, unless what is there cannot be read.
    pub fn save<T: Serialize + DeserializeOwned>(
        &self,
        name: &str,
        new: &T,
    ) -> Result<(), Problem> {
        self.store.load::<T>(name)?;
        self.write(name, &encode(new))
    }
}
