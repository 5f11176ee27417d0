//! Attacking and defending.

use serde::{Deserialize, Serialize};

use super::board::Tile;
use super::cast::{Character, Weapon};

/// The life that both begin with.
pub const FULL_LIFE: u8 = 100;
/// For how many rounds of a fight one may defend. After them, two who only defend must attack.
pub const WARD_ROUNDS: u8 = 10;
/// The most charges that a weapon holds, under [`Variant::Tactics`].
pub const MAX_CHARGES: u8 = 2;

/// The rules of the fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Variant {
    /// Defending only halves the next attack suffered.
    Classic,
    /// Defending also charges the weapon, and the next attack spends the charges.
    Tactics,
}

/// One of the two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Duellist {
    /// Who she is.
    pub character: Character,
    /// Where she stands.
    pub tile: Tile,
    /// What she has left, of [`FULL_LIFE`].
    pub life: u8,
    /// What she holds.
    pub weapon: Weapon,
    /// Whether the next attack that she suffers is halved.
    pub warded: bool,
    /// The charges that her next attack spends. Each adds her weapon's damage once more.
    pub charges: u8,
}

impl Duellist {
    pub(super) fn new(character: Character, tile: Tile) -> Duellist {
        Duellist {
            character,
            tile,
            life: FULL_LIFE,
            weapon: Weapon::Twig,
            warded: false,
            charges: 0,
        }
    }

    /// The force of her next attack, before any ward.
    pub fn power(&self) -> u8 {
        self.weapon.damage() * (1 + self.charges)
    }

    /// The life that her next attack would take from `rival`. Half of an odd number rounds down.
    pub fn damage_to(&self, rival: &Duellist) -> u8 {
        if rival.warded { self.power() / 2 } else { self.power() }
    }

    /// How many uncharged attacks she needs to defeat `rival`.
    pub fn hits_to_beat(&self, rival: &Duellist) -> u8 {
        let damage = self.weapon.damage();
        let spared = if rival.warded { damage.div_ceil(2) } else { 0 };
        (rival.life + spared).div_ceil(damage)
    }

    /// Returns the damage done.
    pub(super) fn attack(&mut self, rival: &mut Duellist) -> u8 {
        let damage = self.damage_to(rival);
        rival.life = rival.life.saturating_sub(damage);
        rival.warded = false;
        self.charges = 0;
        damage
    }

    pub(super) fn defend(&mut self, variant: Variant) {
        self.warded = true;
        if variant == Variant::Tactics {
            self.charges = MAX_CHARGES.min(self.charges + 1);
        }
    }
}
