//! Every number that shapes the play. Lengths are field units, with y growing downward.

use super::{Element, Fx, Mode};

/// Ticks in a second.
pub const SECOND: u16 = 60;

/// The height of a field.
pub const HEIGHT: i32 = 680;
/// An atom whose edge gets here has landed.
pub const FLOOR: i32 = 650;
/// The height at which ships move.
pub const SHIP_Y: i32 = 622;
/// How near a neutron or a noble gas must come to a ship's centre.
pub const SHIP_RADIUS: i32 = 20;
/// How far a ship moves in a tick.
pub const SHIP_SPEED: Fx = Fx::lit("6");
/// The height at which shots start.
pub const MUZZLE_Y: i32 = SHIP_Y - 10;
/// How far a shot rises in a tick.
pub const SHOT_SPEED: Fx = Fx::lit("20");
/// Half the width of a shot.
pub const SHOT_RADIUS: i32 = 6;
/// Half the width of a neutron.
pub const NEUTRON_RADIUS: i32 = 6;
/// How much faster a neutron falls than the atom that fired it.
pub(super) const NEUTRON_LEAD: Fx = Fx::lit("2.25");
/// Atoms below this line hold their fire, which nobody could dodge.
pub const CEASEFIRE_Y: i32 = 410;

/// The ticks between two shots of one ship.
pub const RELOAD_TICKS: u8 = 12;
/// The rounds that the electron gun starts with, and the most that it holds.
pub const MAX_AMMO: u8 = 25;
/// With fewer rounds than this, a player is sent an atom to earn more from.
pub const LOW_AMMO: u8 = 4;

/// The health that a ship starts with, and the most that it has.
pub const MAX_HEALTH: u8 = 100;
/// What a neutron's hit costs.
pub const NEUTRON_DAMAGE: u8 = 5;
/// What a landed atom costs every ship on its field.
pub const LANDING_DAMAGE: u8 = 8;
/// What a caught noble gas restores.
pub const NOBLE_HEALING: u8 = 15;
/// For how long neutrons pass through a ship that was just hit or revived.
pub const SHIELD_TICKS: u8 = 45;
/// The health of a revived ship.
pub const REVIVED_HEALTH: u8 = 40;
/// How near a friend must stay to revive a ship.
pub const REVIVE_REACH: i32 = 56;

/// The points for a neutralised atom, for each hit that it needed.
pub const POINTS_PER_HIT: u32 = 50;
/// The extra points for a compound.
pub const COMPOUND_POINTS: u32 = 100;
/// How soon the second element of a compound must follow the first.
pub const COMPOUND_TICKS: u16 = 3 * SECOND;
/// So many atoms without harm raise the multiplier by one.
pub const STREAK_STEP: u8 = 6;
/// The highest multiplier.
pub const MAX_MULTIPLIER: u8 = 4;
/// In versus, one in so many neutralised atoms goes to a rival.
pub const SEND_EVERY: u8 = 2;

/// How long a level lasts.
pub const LEVEL_TICKS: u32 = 20 * SECOND as u32;
/// The last level, at which atoms come faster than any ship can fire.
pub const MAX_LEVEL: u8 = 40;

/// The most atoms on a field, for each four ships.
pub const MAX_ATOMS: usize = 40;
/// The most neutrons on a field, for each four ships.
pub const MAX_NEUTRONS: usize = 48;
/// The most shots on a field, for each four ships: more than they can keep in the air.
pub const MAX_SHOTS: usize = 16;
/// The most atoms from rivals that wait above a field.
pub const MAX_INCOMING: usize = 6;

/// One of those limits, on a field of so many ships.
pub(super) fn most(for_four: usize, ships: usize) -> usize {
    for_four * ships.max(4) / 4
}

/// The width of each field. It grows more slowly from the fifth ship on, to stay legible on a phone.
pub fn width(mode: Mode, seats: u8) -> i32 {
    match mode {
        Mode::Coop => 480 + 40 * i32::from(seats + seats.min(4)),
        Mode::Versus => 480,
    }
}

/// For how long a friend must stay by a ship that has been revived so often before.
pub fn revive_ticks(revivals: u8) -> u16 {
    SECOND * 3 / 2 + SECOND * u16::from(revivals)
}

/// The ticks between two atoms, on a field with so many ships standing.
pub(super) fn spawn_ticks(level: u8, ships: u8) -> u16 {
    let level = u16::from(level);
    let alone = 1200 / (level + 10) + 24 - level;
    (alone * 3 / (2 * u16::from(ships.max(1)) + 1)).max(2)
}

impl Element {
    /// Its radius on the field. The smallest still has room for its symbol and electrons.
    pub fn size(self) -> u8 {
        (22 + self.facts().radius_pm.unwrap_or_default() / 9) as u8
    }

    /// How far it falls in a tick: the larger, the faster.
    pub fn speed(self, level: u8) -> Fx {
        let radius_pm = i32::from(self.facts().radius_pm.unwrap_or_default());
        Fx::from_num(400 + radius_pm) / 560 * (15 + i32::from(level)) / 16
    }

    /// The ticks between its neutrons: the heavier, the fewer. Noble gases never attack, and
    /// ordinary hydrogen has no neutron to fire.
    pub fn neutron_ticks(self) -> Option<u16> {
        let armed = self.weapon().is_some() && self != Element::HYDROGEN;
        armed.then(|| 100 + (8_000_000 / (self.facts().mass_milli_u + 25_000)) as u16)
    }

    /// The level from which it falls: later periods, and atoms that take more hits, come later.
    pub fn first_level(self) -> u8 {
        let by_period = (2 * self.facts().period).saturating_sub(4).max(1);
        by_period.max((2 * self.hits()).saturating_sub(3))
    }
}
