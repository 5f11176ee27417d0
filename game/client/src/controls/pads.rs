//! The order of the gamepads, which decides whose each is. One that is unplugged keeps its place.

use peercade_session::LocalId;

/// The gamepads, in the order in which they came.
#[derive(Default)]
pub struct Pads(Vec<Pad>);

struct Pad {
    /// What the system calls it.
    id: u64,
    connected: bool,
    /// Whether somebody plays with it.
    used: bool,
    /// The player who joined with it.
    claimant: Option<LocalId>,
}

impl Pads {
    /// Takes the ids of those that are plugged in, and says whether that has changed.
    pub fn set_connected(&mut self, ids: &[u64]) -> bool {
        let mut changed = false;
        for pad in &mut self.0 {
            let connected = ids.contains(&pad.id);
            changed |= std::mem::replace(&mut pad.connected, connected) != connected;
        }
        for &id in ids {
            if self.place(id).is_none() {
                changed = true;
                // The same pad may come back under another id.
                match self.0.iter_mut().filter(|pad| !pad.connected).min_by_key(|pad| !pad.used) {
                    Some(gone) => (gone.id, gone.connected) = (id, true),
                    None => self.0.push(Pad { id, connected: true, used: false, claimant: None }),
                }
            }
        }
        changed
    }

    pub fn place(&self, id: u64) -> Option<usize> {
        self.0.iter().position(|pad| pad.id == id)
    }

    /// Makes the gamepad at `place` the only one that is the player's own, or makes none so.
    pub fn claim(&mut self, place: Option<usize>, player: LocalId) {
        for (at, pad) in self.0.iter_mut().enumerate() {
            pad.claimant.take_if(|former| *former == player);
            pad.claimant = Some(player).filter(|_| place == Some(at)).or(pad.claimant);
        }
    }

    pub fn claimant(&self, place: usize) -> Option<LocalId> {
        self.0.get(place)?.claimant
    }

    pub fn is_claimed_by(&self, player: LocalId) -> bool {
        self.0.iter().any(|pad| pad.claimant == Some(player))
    }

    pub fn note_use(&mut self, place: usize) {
        self.0[place].used = true;
    }

    /// The places of those that are plugged in.
    pub fn connected(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&place| self.0[place].connected)
    }

    /// The place of one that was played with, and is gone.
    pub fn missing(&self) -> Option<usize> {
        self.0.iter().position(|pad| pad.used && !pad.connected)
    }

    /// Misses none any more.
    pub fn give_up_missing(&mut self) {
        self.0.iter_mut().for_each(|pad| pad.used &= pad.connected);
    }

    /// Lets the others move up into empty places, and says whether there were any.
    pub fn close_gaps(&mut self) -> bool {
        self.0.extract_if(.., |pad| !pad.connected).count() > 0
    }
}
