//! The rules page.

use crate::games::{Control, Hint, Section};

pub const RULES: &[Section] = &[
    Section {
        title: "The duel",
        text: "A fairy and a witch each begin with 100 life and a wand that does 10 damage. Find a \
               better weapon, pick your moment, and bring your rival down to 0.",
        art: Some("duel/nocturna"),
    },
    Section {
        title: "Moving",
        text: "On your turn, go 1 to 3 tiles in a straight line. Rocks, trees, toadstools and your \
               rival block the way. If you cannot move, you pass.",
        art: Some("duel/posy"),
    },
    Section {
        title: "Weapons",
        text: "Stop on a weapon and you may swap it for yours, which stays behind. The number on \
               it is its damage.",
        art: Some("duel/sceptre"),
    },
    Section {
        title: "Starting the fight",
        text: "Stop beside your rival, not diagonally, and the fight begins. You act first, and \
               nobody can walk away.\nCrossed swords mark the tiles that start it. A warning sign \
               marks those where your rival could start it.",
        art: Some("duel/swords"),
    },
    Section {
        title: "Attack or defend",
        text: "An attack takes your weapon's damage from your rival's life. Defending halves the \
               next attack on you, rounded down, and does not stack. After 10 rounds of fighting, \
               only attacks are left.",
        art: Some("duel/shield"),
    },
    Section {
        title: "The island crumbles",
        text: "From round 10, unless the host changed it, the edge falls away every third turn. \
               Be on a cracked tile as it falls, and you lose 10 life, though never your last, \
               and are blown inland.",
        art: Some("duel/danger"),
    },
    Section {
        title: "Tactics",
        text: "In this variant, defending also charges your weapon. One charge doubles your next \
               attack and two triple it. Strike when your rival's guard is down.",
        art: Some("duel/orb"),
    },
    Section {
        title: "Best of three",
        text: "With this option, the first to win two games wins. The second game is on the same \
               island, with places and the first move swapped.",
        art: Some("ui/trophy"),
    },
    Section {
        title: "The clock",
        text: "When your time runs out, you step towards the middle, take the stronger weapon, or \
               attack.",
        art: Some("ui/clock"),
    },
];

pub const CONTROLS: &[Hint] = &[
    Hint {
        action: "Choose",
        controls: &[Control::Up, Control::Left, Control::Down, Control::Right],
        mouse: "Point at a lit tile",
        touch: "",
    },
    Hint { action: "Go", controls: &[Control::Primary], mouse: "Click", touch: "Tap a lit tile" },
];
