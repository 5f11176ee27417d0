//! What the screen may show under fog.

use peercade_rules::conquest::{Conquest, TerritoryId};
use peercade_sim::Seat;

/// Whose knowledge the screen shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visibility {
    All,
    Of(Seat),
    /// A shared screen is changing hands.
    Nothing,
}

impl Visibility {
    pub fn see(self, state: &Conquest, id: TerritoryId) -> bool {
        match self {
            Visibility::All => true,
            Visibility::Of(seat) => state.sees(seat, id),
            Visibility::Nothing => false,
        }
    }
}
