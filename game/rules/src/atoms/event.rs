//! What the view shows and sounds.

use peercade_sim::Seat;
use serde::{Deserialize, Serialize};

use super::{Compound, Element, Id, Weapon};

/// Something that happened in a tick. Objects are named by id and not by place, which a rollback
/// would shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    /// A ship fired.
    Fired {
        /// Whose ship.
        seat: Seat,
        /// With what.
        weapon: Weapon,
        /// The ship's count of trigger pulls.
        pull: u8,
    },
    /// The electron gun was tried with no round in it.
    Empty {
        /// Whose gun.
        seat: Seat,
        /// The ship's count of trigger pulls.
        pull: u8,
    },
    /// The right weapon moved an electron.
    Hit {
        /// Who fired.
        seat: Seat,
        /// What was hit.
        atom: Id,
        /// With what.
        weapon: Weapon,
        /// The atom's valid hits, this one included.
        hits: u8,
    },
    /// The wrong weapon did nothing.
    Deflected {
        /// Who fired.
        seat: Seat,
        /// What was hit.
        atom: Id,
        /// With what.
        weapon: Weapon,
        /// The trigger pull that fired the shot.
        pull: u8,
    },
    /// An atom's outer shell is complete.
    Neutralised {
        /// Who fired the last shot.
        seat: Seat,
        /// Which atom.
        atom: Id,
        /// Its element.
        element: Element,
        /// What it forms with that player's atom before it.
        compound: Option<Compound>,
        /// The points, with the compound's.
        points: u32,
    },
    /// An atom fired a neutron.
    Emitted {
        /// Which atom.
        atom: Id,
        /// The atom's count of neutrons.
        nth: u8,
    },
    /// A neutron hit a ship.
    Struck {
        /// Whose ship.
        seat: Seat,
        /// The atom that fired it.
        atom: Id,
    },
    /// An atom reached the bottom.
    Landed(Id),
    /// A ship caught a noble gas.
    Caught {
        /// Whose ship.
        seat: Seat,
        /// Which atom.
        atom: Id,
        /// The health that it restored.
        healed: u8,
    },
    /// A ship has no health left.
    Fell(Seat),
    /// A fallen ship is back.
    Revived(Seat),
    /// A neutralised atom went to a rival.
    Sent {
        /// Who neutralised it.
        from: Seat,
        /// Who gets it.
        to: Seat,
        /// Which atom.
        atom: Id,
    },
    /// This level began.
    Level(u8),
}
