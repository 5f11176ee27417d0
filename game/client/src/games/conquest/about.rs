//! Conquest's card, rules page and controls.

use peercade_ui::Color;

use crate::games::{Card, Control, Hint, Section};

pub const CARD: Card = Card {
    tagline: "Take the whole map",
    color: Color::hex(0xff8c42),
    icon: "conquest/icon",
    demo_seats: 4,
    demo_settings: &[("territories", "28"), ("map_width", "800")],
};

const fn section(art: &'static str, title: &'static str, text: &'static str) -> Section {
    Section { title, text, art: Some(art) }
}

pub const RULES: &[Section] = &[
    section(
        "conquest/icon",
        "Take the island",
        "The last player with a territory wins. If the last round ends first, the most territories \
         win, and then the most troops. When your turn begins, each of your territories gains a \
         troop. In the first round only neutral land can be attacked.\n\
         Once one side is far ahead, all can agree to end the match.",
    ),
    section(
        "conquest/swords",
        "Attack as often as you like",
        "Pick one of your territories, then a neighbour. All its troops but one attack. Each side's \
         troops are multiplied by a roll from 0.8 to 1.2, and more attack than defence takes the \
         territory. You see the exact odds first.\n\
         If you win, 70% of the stack marches in and 60% of those survive, so a huge stack is wasted \
         on a small target. If you fail, you lose half the attackers and they lose 30%.",
    ),
    section(
        "conquest/march",
        "Move three times a turn",
        "Troops can go any distance through your own land. Bring them from the interior to the \
         front, before or after you attack. End your turn before the clock does.\n\
         While you wait, you can look at odds and queue orders for your next turn.",
    ),
    section(
        "ui/clock",
        "Option: simultaneous turns",
        "Everyone gives up to 15 secret orders at once, planning as if each attack wins. Then all \
         first orders are carried out, then all second ones, and so on. In each step, moves and \
         power-ups come before attacks, and a lot decides the rest. An order that is no longer \
         possible lapses.",
    ),
    section(
        "ui/person",
        "Option: teams",
        "Two teams win or lose together. Teammates cannot attack each other, can send troops through \
         and to each other's land, see what the others see, and have a chat of their own.",
    ),
    section(
        "conquest/cloud",
        "Option: fog of war",
        "You see only your own territories and those beside them. The lie of the land always shows.",
    ),
    section(
        "conquest/mountains",
        "Option: terrain",
        "Mountains defend with 50% more power. A forest gains one more troop each turn. An attack \
         from water has 25% more power.",
    ),
    section(
        "conquest/catapult",
        "Option: power-ups",
        "Take the territory that holds one, and use it once in any turn of yours. Recruits add 10 \
         troops. A catapult halves a stack beside your land. A shield keeps a territory safe until \
         your next turn.",
    ),
    section(
        "conquest/capital",
        "Option: capture the flag",
        "Your capital defends with double power. If it falls you are out, and its captor gets all \
         your land and troops.",
    ),
    section(
        "conquest/hill",
        "Option: king of the hill",
        "The crowned territory in the centre defends with double power. Begin 8 turns on it, in a \
         row or not, and you win.",
    ),
];

pub const CONTROLS: &[Hint] = &[
    Hint {
        action: "Attack",
        controls: &[],
        mouse: "Click your land, then a neighbour",
        touch: "Tap your land, then a neighbour",
    },
    Hint {
        action: "Cursor",
        controls: &[Control::Up, Control::Left, Control::Down, Control::Right, Control::Primary],
        mouse: "",
        touch: "",
    },
    Hint {
        action: "Back, buttons",
        controls: &[Control::Secondary],
        mouse: "M moves, U undoes, E ends the turn",
        touch: "",
    },
    Hint {
        action: "Look around",
        controls: &[],
        mouse: "Drag and scroll",
        touch: "Drag and pinch",
    },
];
