//! Nostr events (NIP-01) that only a room can read. Their form never changes: two builds need a
//! link to tell each other which must update.
//!
//! The room's secret gives the topic, and a key for each sender. Each sender also signs with a key
//! of its own, made for this run, whose first half is its id. So a relay can make no event that is
//! taken, and no member can make one under another's id.

use base64::prelude::{BASE64_STANDARD, Engine};
use chacha20poly1305::aead::Aead;
use chacha20poly1305::{ChaCha20Poly1305, KeyInit, Nonce};
use k256::schnorr::{Signature, SigningKey, VerifyingKey};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::links::PeerId;

/// Relays pass events of kinds 20000 to 29999 on, and need not store them.
const KIND: u16 = 25_173;
const TOPIC_TAG: &str = "x";

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Event {
    #[serde(with = "hex")]
    id: [u8; 32],
    #[serde(with = "hex")]
    pubkey: [u8; 32],
    created_at: u64,
    kind: u16,
    tags: Vec<Vec<String>>,
    /// The sender's serial, which is the nonce, and then the sealed bytes.
    content: String,
    #[serde(with = "hex")]
    sig: [u8; 64],
}

impl Event {
    pub fn sender(&self) -> PeerId {
        id_of(self.pubkey)
    }

    /// Whether its sender wrote it. This costs far more than [`Keys::unseal`].
    pub fn is_signed(&self) -> bool {
        let verify =
            |key: VerifyingKey| key.verify_raw(&self.hash(), &Signature::from_bytes(&self.sig)?);
        VerifyingKey::from_slice(&self.pubkey).and_then(verify).is_ok()
    }

    fn hash(&self) -> [u8; 32] {
        let Event { pubkey, created_at, kind, tags, content, .. } = self;
        Sha256::digest(json!([0, hex::encode(pubkey), created_at, kind, tags, content]).to_string())
            .into()
    }
}

/// One peer's keys in one room.
pub(super) struct Keys {
    secret: [u8; 16],
    signer: SigningKey,
    serial: u64,
}

impl Keys {
    pub fn new(secret: [u8; 16], entropy: [u8; 32]) -> Keys {
        let signer = SigningKey::from_slice(&derive("signer", &entropy, &[]));
        Keys { secret, signer: signer.expect("all but one in 2^127 hashes are keys"), serial: 0 }
    }

    pub fn id(&self) -> PeerId {
        id_of(self.pubkey())
    }

    /// Asks for the room's events from now on. Not by `since`, as players' clocks differ.
    pub fn filter(&self) -> Value {
        json!({ "kinds": [KIND], format!("#{TOPIC_TAG}"): [self.topic()], "limit": 0 })
    }

    pub fn seal(&mut self, created_at: u64, bytes: &[u8]) -> Event {
        self.serial += 1;
        let (pubkey, serial) = (self.pubkey(), self.serial.to_be_bytes());
        let sealed = self.cipher(pubkey).encrypt(&nonce(serial), bytes).expect("it is short");
        let content = BASE64_STANDARD.encode([&serial[..], &sealed].concat());
        let tags = vec![vec![TOPIC_TAG.to_owned(), self.topic()]];
        let mut event =
            Event { id: [0; 32], pubkey, created_at, kind: KIND, tags, content, sig: [0; 64] };
        event.id = event.hash();
        event.sig =
            self.signer.sign_raw(&event.id, &[0; 32]).expect("a hash can be signed").to_bytes();
        event
    }

    /// The serial and bytes of an event that somebody with the room's secret made.
    pub fn unseal(&self, event: &Event) -> Option<(u64, Vec<u8>)> {
        let content = BASE64_STANDARD.decode(&event.content).ok()?;
        let (&serial, sealed) = content.split_first_chunk()?;
        let bytes = self.cipher(event.pubkey).decrypt(&nonce(serial), sealed).ok()?;
        Some((u64::from_be_bytes(serial), bytes))
    }

    fn pubkey(&self) -> [u8; 32] {
        self.signer.verifying_key().to_bytes().into()
    }

    fn topic(&self) -> String {
        hex::encode(derive("topic", &self.secret, &[]))
    }

    fn cipher(&self, sender: [u8; 32]) -> ChaCha20Poly1305 {
        ChaCha20Poly1305::new(&derive("content", &self.secret, &sender).into())
    }
}

/// For each purpose, `secret` and `context` have a fixed length.
fn derive(purpose: &str, secret: &[u8], context: &[u8]) -> [u8; 32] {
    let hash = Sha256::new_with_prefix(format!("peercade relay {purpose}:"));
    hash.chain_update(secret).chain_update(context).finalize().into()
}

fn nonce(serial: [u8; 8]) -> Nonce {
    let mut nonce = Nonce::default();
    nonce[4..].copy_from_slice(&serial);
    nonce
}

fn id_of(pubkey: [u8; 32]) -> PeerId {
    PeerId(u128::from_be_bytes(pubkey.as_chunks().0[0]))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECRET: [u8; 16] = [1; 16];

    #[test]
    fn an_event_keeps_its_form() {
        let event = Keys::new(SECRET, [2; 32]).seal(1_800_000_000, b"hello");
        let sample = include_str!("../../../../../tests/samples/relay-event-1.json");
        assert_eq!(serde_json::to_string(&event).unwrap(), sample.trim());
        assert_eq!(Keys::new(SECRET, [3; 32]).unseal(&event), Some((1, b"hello".to_vec())));
        assert!(event.is_signed());
    }

    #[test]
    fn a_relay_can_make_no_event_that_is_taken_and_a_member_none_under_anothers_id() {
        let (mut ann, bob) = (Keys::new(SECRET, [2; 32]), Keys::new(SECRET, [3; 32]));
        let (mut relay, anns) = (Keys::new([9; 16], [4; 32]), ann.seal(0, b"hello"));
        let own = relay.seal(0, b"hello");
        assert!(relay.unseal(&anns).is_none() && bob.unseal(&own).is_none());
        assert!(bob.unseal(&Event { content: anns.content.clone(), ..own }).is_none());

        let sealed = bob.cipher(anns.pubkey).encrypt(&nonce([0; 8]), &b"forged"[..]).unwrap();
        let content = BASE64_STANDARD.encode([&[0; 8][..], &sealed].concat());
        let forged = Event { content, ..anns };
        assert!(bob.unseal(&forged).is_some() && !forged.is_signed());
    }
}
