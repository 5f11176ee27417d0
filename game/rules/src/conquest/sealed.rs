//! Secret orders: the commands that commit to them by hash, and later reveal them.

use peercade_sim::{Command, Seat, codec};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::order::verb;
use super::{Conquest, MAX_ORDERS, Order, Phase};

/// What one command carries.
pub(super) type Part = [u8; Command::ARGS];
/// Random bytes that keep others from guessing the orders behind a hash, and that seed the dice.
pub type Salt = [u8; Command::ARGS - 1];

const ORDER_BYTES: usize = 4;
const ORDERS_PER_PART: usize = Command::ARGS / ORDER_BYTES;
/// The salt and the number of orders, and then the orders.
pub(super) const MOST_PARTS: usize = 1 + MAX_ORDERS.div_ceil(ORDERS_PER_PART);
/// Troops take 14 bits, which leaves the top two of an order for its verb.
const VERB_SHIFT: u8 = 6;
/// Far more edits than a player makes while one is on its way.
const KEPT_DRAFTS: usize = 16;
const SECRET_BYTES: usize = 1 << 16;

/// A player's orders for one round, as their own screen and room keep them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret {
    /// The round that they are for.
    pub round: u16,
    /// Whether the player has finished.
    pub done: bool,
    salt: Salt,
    /// The latest last. The clock may run out before that has reached the others.
    drafts: Vec<Vec<Order>>,
}

impl Secret {
    /// No orders yet.
    pub fn new(round: u16, salt: Salt) -> Secret {
        Secret { round, done: false, salt, drafts: vec![Vec::new()] }
    }

    /// The orders as they stand.
    pub fn orders(&self) -> &[Order] {
        self.drafts.last().map_or(&[], Vec::as_slice)
    }

    /// Replaces them.
    pub fn revise(&mut self, orders: &[Order]) {
        self.drafts.push(orders.to_vec());
        self.drafts.drain(..self.drafts.len().saturating_sub(KEPT_DRAFTS));
    }

    /// The form that [`Simulation::disclose`](peercade_sim::Simulation::disclose) takes.
    pub fn to_bytes(&self) -> Vec<u8> {
        codec::encode(self)
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Secret> {
        codec::decode::<_, SECRET_BYTES>(bytes).ok()
    }

    fn parts(&self, orders: &[Order]) -> Vec<Part> {
        let mut head = [orders.len() as u8; Command::ARGS];
        head[1..].copy_from_slice(&self.salt);
        let pack = |orders: &[Order]| {
            let mut part = Part::default();
            for (bytes, order) in part.as_chunks_mut::<ORDER_BYTES>().0.iter_mut().zip(orders) {
                let Command { verb, args: [a, b, c, d, ..], .. } = order.encode(0);
                *bytes = [a, b, c, d | verb << VERB_SHIFT];
            }
            part
        };
        [head].into_iter().chain(orders.chunks(ORDERS_PER_PART).map(pack)).collect()
    }
}

/// What one seat has sent in a round.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Submission {
    pub commitment: Option<Part>,
    pub done: bool,
    pub parts: [Option<Part>; MOST_PARTS],
}

impl Submission {
    /// Its parts, once all have come.
    pub fn whole(&self) -> Option<Vec<Part>> {
        let orders = usize::from(self.parts[0]?[0]).min(MAX_ORDERS);
        self.parts[..=orders.div_ceil(ORDERS_PER_PART)].iter().copied().collect()
    }
}

/// The orders in all the `parts` of a reveal.
pub(super) fn unpack(parts: &[Part]) -> impl Iterator<Item = Order> {
    let packed = parts[1..].as_flattened().as_chunks::<ORDER_BYTES>().0.iter();
    packed.take(parts[0][0].into()).filter_map(|&[a, b, c, d]| {
        Order::decode(Command::new(0, d >> VERB_SHIFT, [a, b, c, d & !(u8::MAX << VERB_SHIFT)]))
    })
}

impl Conquest {
    /// SHA-256 of `value` in this round. The dice come from the last round's reveals, so nobody can
    /// search for two sets of orders with one hash before the round begins.
    pub(super) fn digest(&self, value: &impl Serialize) -> [u8; 32] {
        Sha256::digest(codec::encode(&(&self.dice, self.turn.round, value))).into()
    }

    pub(super) fn commitment(&self, seat: Seat, parts: &[Part]) -> Part {
        let digest = self.digest(&(seat, parts));
        std::array::from_fn(|at| digest[at])
    }

    /// The next command by which a seat commits to its `secret`, or reveals it.
    pub(super) fn disclosure(&self, seat: Seat, secret: &Secret) -> Option<Command> {
        let is_due = secret.round == self.turn.round && self.is_playing(seat);
        let round = self.round.as_ref().filter(|_| is_due)?;
        let (sent, counter) = (&round.submissions[seat.index()], self.turn.round as u8);
        match round.phase {
            Phase::Ordering => {
                let hash = self.commitment(seat, &secret.parts(secret.orders()));
                let verb = if secret.done { verb::COMMIT_AND_FINISH } else { verb::COMMIT };
                let has_landed = (sent.commitment, sent.done) == (Some(hash), secret.done);
                (!has_landed).then_some(Command::new(counter, verb, hash))
            }
            Phase::Revealing => {
                let mut drafts = secret.drafts.iter().map(|orders| secret.parts(orders));
                let parts =
                    drafts.rfind(|it| Some(self.commitment(seat, it)) == sent.commitment)?;
                let mut missing = (0..).zip(parts).zip(sent.parts).filter(|(_, it)| it.is_none());
                // Another on each tick, so that all are on their way before the first has landed.
                let nth = usize::from(self.turn.ticks_left) % missing.clone().count().max(1);
                let ((at, part), _) = missing.nth(nth)?;
                Some(Command::new(counter, verb::REVEAL + at, part))
            }
            Phase::Resolving { .. } => None,
        }
    }
}
