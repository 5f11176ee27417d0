//! Who a player is: a signing key that they keep, and prove on a challenge.

use std::fmt;

use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use serde::{Deserialize, Serialize};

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

    pub(crate) fn sign(&self, message: &[u8]) -> Vec<u8> {
        self.0.sign(message).to_bytes().to_vec()
    }

    /// The same key as an X25519 secret, to agree on a tunnel's keys.
    pub(crate) fn exchange_secret(&self) -> [u8; 32] {
        self.0.to_scalar_bytes()
    }
}

/// A player's public key. It displays as hex.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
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
