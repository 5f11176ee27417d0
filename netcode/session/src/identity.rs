//! Who a player is: a signing key that they keep, and prove on a challenge.

use std::fmt;

use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sha2::{Digest, Sha256};

/// A player's secret.
#[derive(Clone)]
pub struct Identity(SigningKey);

impl Identity {
    /// The identity that these random bytes stand for.
    pub fn from_secret(secret: [u8; 32]) -> Identity {
        Identity(SigningKey::from_bytes(&secret))
    }

    /// The name by which others know it.
    pub fn key(&self) -> PlayerKey {
        PlayerKey(self.0.verifying_key().to_bytes())
    }

    /// Bytes that only this identity can work out, and that are the same for the same `purpose`.
    pub fn derive(&self, purpose: &str) -> [u8; 32] {
        Sha256::new_with_prefix(purpose).chain_update(self.0.as_bytes()).finalize().into()
    }

    pub(crate) fn sign(&self, message: &[u8]) -> Vec<u8> {
        self.0.sign(message).to_bytes().to_vec()
    }

    /// The same key as an X25519 secret, to agree on a tunnel's keys.
    pub(crate) fn exchange_secret(&self) -> [u8; 32] {
        self.0.to_scalar_bytes()
    }
}

/// A peer's public key. It displays as hex, and is stored so in text.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerKey([u8; 32]);

impl PlayerKey {
    pub(crate) fn signed(&self, message: &[u8], signature: &[u8]) -> bool {
        VerifyingKey::from_bytes(&self.0)
            .and_then(|key| key.verify_strict(message, &Signature::from_slice(signature)?))
            .is_ok()
    }

    /// The same key as an X25519 public key, unless it is one that anybody could speak for.
    pub(crate) fn exchange_key(&self) -> Option<[u8; 32]> {
        let key = VerifyingKey::from_bytes(&self.0).ok().filter(|key| !key.is_weak())?;
        Some(key.to_montgomery().to_bytes())
    }
}

impl Serialize for PlayerKey {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match serializer.is_human_readable() {
            true => hex::serialize(self.0, serializer),
            false => self.0.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for PlayerKey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<PlayerKey, D::Error> {
        match deserializer.is_human_readable() {
            true => hex::deserialize(deserializer).map(PlayerKey),
            false => Deserialize::deserialize(deserializer).map(PlayerKey),
        }
    }
}

impl fmt::Display for PlayerKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl fmt::Debug for PlayerKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_string()[..6])
    }
}

/// Tells the players at one screen apart. Their peer chooses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LocalId(pub u64);

impl LocalId {
    /// The player whose screen it is, and after whom the peer is named.
    pub const OWNER: LocalId = LocalId(0);
}

/// One player in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId {
    /// The peer that they play through.
    pub key: PlayerKey,
    /// Which of its players they are.
    pub local: LocalId,
}

impl From<PlayerKey> for PlayerId {
    /// The peer's [`LocalId::OWNER`].
    fn from(key: PlayerKey) -> PlayerId {
        PlayerId { key, local: LocalId::OWNER }
    }
}
