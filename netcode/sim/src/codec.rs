//! The one binary encoding, for states, packets and replays.

use bincode::config::standard;
pub use bincode::error::DecodeError;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The encoded form of `value`.
///
/// # Panics
/// If its type uses a serde feature that bincode lacks, which its first test shows.
pub fn encode<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, standard()).expect("the type has a bincode form")
}

/// Reads one value that fills `bytes`, refusing any that would unpack to more than `LIMIT` bytes.
pub fn decode<T: DeserializeOwned, const LIMIT: usize>(bytes: &[u8]) -> Result<T, DecodeError> {
    match bincode::serde::decode_from_slice(bytes, standard().with_limit::<LIMIT>())? {
        (value, read) if read == bytes.len() => Ok(value),
        _ => Err(DecodeError::Other("bytes are left over after the value")),
    }
}
