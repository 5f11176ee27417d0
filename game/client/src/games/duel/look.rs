//! The art and colours of the cast.

use peercade_rules::duel::{Character, Weapon};
use peercade_ui::Color;

pub const WARD: Color = Color::hex(0x7fd4ff);

pub fn portrait(character: Character) -> &'static str {
    match character {
        Character::Cindra => "duel/cindra",
        Character::Aurelie => "duel/aurelie",
        Character::Posy => "duel/posy",
        Character::Isolde => "duel/isolde",
        Character::Nocturna => "duel/nocturna",
        Character::Squall => "duel/squall",
    }
}

/// The colour of her spells.
pub fn magic(character: Character) -> Color {
    Color::hex(match character {
        Character::Cindra => 0xff7a2e,
        Character::Aurelie => 0xffd23a,
        Character::Posy => 0xff8cc6,
        Character::Isolde => 0x8fdcff,
        Character::Nocturna => 0xc77dff,
        Character::Squall => 0x4fe8d8,
    })
}

pub fn weapon(weapon: Weapon) -> &'static str {
    match weapon {
        Weapon::Twig => "duel/wand",
        Weapon::Thorn => "duel/dagger",
        Weapon::Sickle => "duel/sickle",
        Weapon::Orb => "duel/orb",
        Weapon::Sceptre => "duel/sceptre",
    }
}
