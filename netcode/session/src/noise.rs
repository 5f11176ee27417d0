//! What tunnels and socket links need of the Noise library.

use sha2::{Digest, Sha256};
use snow::Builder;
use snow::params::{CipherChoice, DHChoice, HashChoice};
use snow::resolvers::{CryptoResolver, DefaultResolver};
use snow::types::{self, Random};

/// What sealing adds to a message.
pub(crate) const TAG_BYTES: usize = 16;

/// Begins a handshake of this `pattern`, such as `KK`. Its ephemeral key is made from `seed`.
pub(crate) fn builder<'a>(pattern: &str, seed: &[u8]) -> Option<Builder<'a>> {
    let name = format!("Noise_{pattern}_25519_ChaChaPoly_SHA256").parse().ok()?;
    Some(Builder::with_resolver(name, Box::new(Resolver(Sha256::digest(seed).into()))))
}

/// snow's own algorithms, with a given ephemeral key: a room asks the system for nothing.
#[derive(Clone)]
struct Resolver([u8; 32]);

impl Random for Resolver {
    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), snow::Error> {
        *<&mut [u8; 32]>::try_from(bytes).or(Err(snow::Error::Rng))? = self.0;
        self.0 = Sha256::digest(self.0).into();
        Ok(())
    }
}

impl CryptoResolver for Resolver {
    fn resolve_rng(&self) -> Option<Box<dyn Random>> {
        Some(Box::new(self.clone()))
    }

    fn resolve_dh(&self, choice: &DHChoice) -> Option<Box<dyn types::Dh>> {
        DefaultResolver.resolve_dh(choice)
    }

    fn resolve_hash(&self, choice: &HashChoice) -> Option<Box<dyn types::Hash>> {
        DefaultResolver.resolve_hash(choice)
    }

    fn resolve_cipher(&self, choice: &CipherChoice) -> Option<Box<dyn types::Cipher>> {
        DefaultResolver.resolve_cipher(choice)
    }
}
