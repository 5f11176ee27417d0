//! The characters and their weapons.

use serde::{Deserialize, Serialize};

/// Who a seat plays. It changes nothing but the looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Character {
    /// The fairy of fire.
    Cindra,
    /// The fairy of the sun.
    Aurelie,
    /// The fairy of flowers.
    Posy,
    /// The witch of ice.
    Isolde,
    /// The witch of darkness.
    Nocturna,
    /// The witch of storm.
    Squall,
}

impl Character {
    /// Those of each seat: the fairies, then the witches.
    pub const BY_SEAT: [[Character; 3]; 2] = [
        [Character::Cindra, Character::Aurelie, Character::Posy],
        [Character::Isolde, Character::Nocturna, Character::Squall],
    ];

    /// What she is called.
    pub const fn name(self) -> &'static str {
        match self {
            Character::Cindra => "Cindra",
            Character::Aurelie => "Aurelie",
            Character::Posy => "Posy",
            Character::Isolde => "Isolde",
            Character::Nocturna => "Nocturna",
            Character::Squall => "Squall",
        }
    }

    /// What she is.
    pub const fn title(self) -> &'static str {
        match self {
            Character::Cindra => "Fairy of Fire",
            Character::Aurelie => "Fairy of the Sun",
            Character::Posy => "Fairy of Flowers",
            Character::Isolde => "Witch of Ice",
            Character::Nocturna => "Witch of Darkness",
            Character::Squall => "Witch of Storm",
        }
    }
}

/// What a duellist attacks with. The stronger is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Weapon {
    /// What both begin with.
    Twig,
    /// The weakest on the board.
    Thorn,
    /// The second weakest.
    Sickle,
    /// The second strongest.
    Orb,
    /// The strongest.
    Sceptre,
}

impl Weapon {
    /// Every one, weakest first.
    pub const ALL: [Weapon; 5] =
        [Weapon::Twig, Weapon::Thorn, Weapon::Sickle, Weapon::Orb, Weapon::Sceptre];

    /// The life that a plain attack takes.
    ///
    /// The best two both win in four hits. If one won in three, the race for it would be the
    /// whole match.
    pub const fn damage(self) -> u8 {
        match self {
            Weapon::Twig => 10,
            Weapon::Thorn => 15,
            Weapon::Sickle => 20,
            Weapon::Orb => 25,
            Weapon::Sceptre => 30,
        }
    }

    /// What it is called.
    pub const fn name(self) -> &'static str {
        match self {
            Weapon::Twig => "Hazel Wand",
            Weapon::Thorn => "Thorn Dagger",
            Weapon::Sickle => "Moon Sickle",
            Weapon::Orb => "Crystal Orb",
            Weapon::Sceptre => "Star Sceptre",
        }
    }
}
