//! How a seat stood when its player went away, so that a stand-in can hand it back the same.

use peercade_sim::{MAX_SEATS, Seat};
use serde::{Deserialize, Serialize};

/// Held by the stand-in of a real-time game. No control uses it.
pub(crate) const STAND_IN_BUTTON: u8 = 1 << 7;

/// By seat, its lead over the best rival when a stand-in took over. Each game has its own measure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Absences([Option<i32>; MAX_SEATS as usize]);

impl Absences {
    pub fn is_away(&self, seat: Seat) -> bool {
        self.0[seat.index()].is_some()
    }

    /// Notes that the seat's player went away with this lead, or is back.
    pub fn set(&mut self, seat: Seat, lead: Option<i32>) {
        self.0[seat.index()] = lead;
    }

    /// The lead that the seat's player left, if they are away.
    pub fn lead_left(&self, seat: Seat) -> Option<i32> {
        self.0[seat.index()]
    }

    /// Whether a seat with this `lead` is better off than its player left it. Its stand-in then
    /// holds back, and otherwise does its best.
    pub fn has_gained(&self, seat: Seat, lead: i32) -> bool {
        self.0[seat.index()].is_some_and(|before| lead > before)
    }
}
