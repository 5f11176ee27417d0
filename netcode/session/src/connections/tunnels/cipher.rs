//! A tunnel's keys. They are agreed by the Noise KK handshake under the two players' own keys, so a
//! forwarder can neither read a packet nor make one up.

use peercade_sim::codec;
use snow::{HandshakeState, StatelessTransportState};

use crate::noise::{self, TAG_BYTES};
use crate::protocol::Build;
use crate::replay_window::ReplayWindow;
use crate::{Channel, Identity, PlayerKey};

/// A handshake message holds an ephemeral key, and its sender's id at the introducer.
const HANDSHAKE_BYTES: usize = 32 + size_of::<u128>() + TAG_BYTES;

/// This peer, as a handshake needs it.
pub(super) struct Handshakes {
    identity: Identity,
    build: Build,
    /// What the introducer calls it.
    pub id: u128,
    entropy: [u8; 32],
    count: u64,
}

impl Handshakes {
    pub fn new(identity: Identity, build: Build, entropy: [u8; 32]) -> Handshakes {
        Handshakes { identity, build, id: 0, entropy, count: 0 }
    }

    pub fn open(&mut self, to: PlayerKey) -> Option<Opening> {
        let mut state = self.begin(to, true)?;
        Some(Opening { message: self.write(&mut state)?, state })
    }

    /// The answer to a genuine opening, and the keys. An opening may be a copy of an old one: only
    /// a packet under the new keys shows that its sender is there.
    pub fn accept(&mut self, from: PlayerKey, opening: &[u8]) -> Option<(Vec<u8>, Cipher)> {
        let mut state = self.begin(from, false)?;
        let peer_id = read(&mut state, opening)?;
        Some((self.write(&mut state)?, Cipher::new(state, peer_id)?))
    }

    fn begin(&mut self, peer: PlayerKey, opens: bool) -> Option<HandshakeState> {
        let (me, secret) = (self.identity.key(), self.identity.exchange_secret());
        let peer_key = peer.exchange_key()?;
        self.count += 1;
        let seed = codec::encode(&("peercade ephemeral", secret, self.entropy, self.count));
        // Another build gets no tunnel, so none is ever blamed for a packet that this one cannot read.
        let prologue = codec::encode(&("peercade tunnel", self.build, me.min(peer), me.max(peer)));
        let builder = noise::builder("KK", &seed)?
            .local_private_key(&secret)
            .and_then(|it| it.remote_public_key(&peer_key))
            .and_then(|it| it.prologue(&prologue))
            .ok()?;
        if opens { builder.build_initiator() } else { builder.build_responder() }.ok()
    }

    fn write(&self, state: &mut HandshakeState) -> Option<Vec<u8>> {
        let mut message = vec![0; HANDSHAKE_BYTES];
        state.write_message(&self.id.to_le_bytes(), &mut message).ok()?;
        Some(message)
    }
}

/// The id in a genuine handshake message. Any other leaves `state` as it was.
fn read(state: &mut HandshakeState, message: &[u8]) -> Option<u128> {
    let mut id = [0; size_of::<u128>()];
    let is_genuine =
        message.len() == HANDSHAKE_BYTES && state.read_message(message, &mut id).is_ok();
    is_genuine.then_some(u128::from_le_bytes(id))
}

/// A handshake that waits for its answer.
pub(super) struct Opening {
    state: HandshakeState,
    /// To send until then.
    pub message: Vec<u8>,
}

impl Opening {
    /// Takes the handshake out of `slot` and gives the keys, if `answer` is genuine.
    pub fn finish(slot: &mut Option<Opening>, answer: &[u8]) -> Option<Cipher> {
        let peer_id = read(&mut slot.as_mut()?.state, answer)?;
        Cipher::new(slot.take()?.state, peer_id)
    }
}

/// Each channel numbers its packets apart, with even and odd nonces, since one may lag far behind.
pub(super) struct Cipher {
    keys: StatelessTransportState,
    /// What the peer says that the introducer calls it.
    pub peer_id: u128,
    sent: [u64; 2],
    windows: [ReplayWindow; 2],
}

/// A packet that was genuine and new.
pub(super) struct Unsealed {
    pub bytes: Vec<u8>,
    /// Whether it is the latest of the unreliable channel.
    pub is_latest: bool,
}

impl Cipher {
    fn new(state: HandshakeState, peer_id: u128) -> Option<Cipher> {
        let keys = state.into_stateless_transport_mode().ok()?;
        Some(Cipher { keys, peer_id, sent: [0; 2], windows: Default::default() })
    }

    pub fn seal(&mut self, channel: Channel, bytes: &[u8]) -> (u64, Vec<u8>) {
        let parity = usize::from(channel == Channel::Reliable);
        let (nonce, mut sealed) =
            (2 * self.sent[parity] + parity as u64, vec![0; bytes.len() + TAG_BYTES]);
        self.sent[parity] += 1;
        self.keys.write_message(nonce, bytes, &mut sealed).expect("a packet is far below 64 KiB");
        (nonce, sealed)
    }

    pub fn unseal(&mut self, nonce: u64, sealed: &[u8]) -> Option<Unsealed> {
        let (parity, number) = ((nonce % 2) as usize, nonce / 2);
        let window = Some(&mut self.windows[parity]).filter(|window| window.is_new(number))?;
        let mut bytes = vec![0; sealed.len().checked_sub(TAG_BYTES)?];
        self.keys.read_message(nonce, sealed, &mut bytes).ok()?;
        Some(Unsealed { bytes, is_latest: window.take(number) && parity == 0 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn peer(number: u8) -> (PlayerKey, Handshakes) {
        let identity = Identity::from_secret([number; 32]);
        let handshakes = Handshakes::new(identity.clone(), Build::of(&[]), [0; 32]);
        (identity.key(), Handshakes { id: number.into(), ..handshakes })
    }

    fn pair() -> [Cipher; 2] {
        let [(ann, mut anns), (bob, mut bobs)] = [1, 2].map(peer);
        let mut opening = anns.open(bob);
        let (answer, at_bob) = bobs.accept(ann, &opening.as_ref().unwrap().message).unwrap();
        assert!(Opening::finish(&mut opening, &[7; HANDSHAKE_BYTES]).is_none());
        [Opening::finish(&mut opening, &answer).expect("a false answer did no harm"), at_bob]
    }

    #[test]
    fn a_packet_is_unreadable_on_the_way_and_is_taken_once_and_only_unchanged() {
        let [mut ann, mut bob] = pair();
        assert_eq!((ann.peer_id, bob.peer_id), (2, 1));
        let (nonce, sealed) = ann.seal(Channel::Unreliable, b"surrender");
        assert!(!sealed.windows(4).any(|part| part == b"surr"));
        for at in 0..sealed.len() {
            let mut altered = sealed.clone();
            altered[at] ^= 1;
            assert!(
                bob.unseal(nonce, &altered).is_none() && bob.unseal(nonce, &sealed[..at]).is_none()
            );
        }
        assert!(bob.unseal(nonce + 1, &sealed).is_none() && ann.unseal(nonce, &sealed).is_none());
        assert_eq!(bob.unseal(nonce, &sealed).unwrap().bytes, b"surrender");
        assert!(bob.unseal(nonce, &sealed).is_none());
    }

    #[test]
    fn a_reliable_packet_may_lag_behind_any_number_of_others() {
        let [mut ann, mut bob] = pair();
        let (late_nonce, late) = ann.seal(Channel::Reliable, b"late");
        for _ in 0..1000 {
            let (nonce, sealed) = ann.seal(Channel::Unreliable, b"");
            assert!(bob.unseal(nonce, &sealed).unwrap().is_latest);
        }
        assert!(!bob.unseal(late_nonce, &late).unwrap().is_latest);
    }

    #[test]
    fn nobody_can_open_or_answer_in_anothers_name_or_from_another_build() {
        let [(ann, mut anns), (bob, mut bobs), (_, mut eves)] = [1, 2, 3].map(peer);
        assert!(bobs.accept(ann, &eves.open(bob).unwrap().message).is_none());
        assert!(eves.accept(ann, &anns.open(bob).unwrap().message).is_none());
        anns.build.protocol += 1;
        assert!(bobs.accept(ann, &anns.open(bob).unwrap().message).is_none());
    }

    #[test]
    fn an_opening_that_is_played_again_does_not_bring_its_old_packets_back() {
        let [(ann, mut anns), (bob, mut bobs)] = [1, 2].map(peer);
        let mut opening = anns.open(bob);
        let message = opening.as_ref().unwrap().message.clone();
        let (answer, _) = bobs.accept(ann, &message).unwrap();
        let (nonce, old) =
            Opening::finish(&mut opening, &answer).unwrap().seal(Channel::Reliable, b"");
        assert!(bobs.accept(ann, &message).unwrap().1.unseal(nonce, &old).is_none());
    }
}
