//! What each level of bot cares about.

use peercade_sim::Level;

/// A bot's weights. Values are in hundredths of a troop, and shares in percent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// The value of a territory, for each troop that it gains a turn.
    pub land: i32,
    /// The share of its own mean stack that it adds to that: troops are cheap to the rich.
    pub wealth: i32,
    /// The share of a rival's loss that it counts as its own gain, with one rival left.
    pub spite: i32,
    /// The same with many rivals, when the others gain as much from it.
    pub crowd_spite: i32,
    /// How much more it wants the land of a rival who is nearly out.
    pub prey: i32,
    /// The share of what it stands to lose before its next turn that it takes into account.
    pub caution: i32,
    /// The value of each border that a conquest closes, less each that it opens.
    pub compact: i32,
    /// The value of joining two parts of its land.
    pub join: i32,
    /// The share of the best next conquest that it credits to the one before.
    pub foresight: i32,
    /// The value of bringing one inland troop to a border.
    pub muster: i32,
    /// The share of its value at which a move competes with attacks. At 0, moves come last.
    pub initiative: i32,
    /// The least chance at which it attacks.
    pub nerve: i32,
    /// The troop moves that it leaves unused.
    pub moves_spared: u8,
    /// The share of its territories that it overlooks in a turn.
    pub oversight: u32,
}

impl Style {
    pub fn of(level: Level) -> &'static Style {
        match level {
            Level::Easy => &EASY,
            Level::Medium => &MEDIUM,
            Level::Hard => &HARD,
        }
    }
}

const HARD: Style = Style {
    land: 500,
    wealth: 30,
    spite: 100,
    crowd_spite: 40,
    prey: 100,
    caution: 40,
    compact: 40,
    join: 150,
    foresight: 50,
    muster: 40,
    initiative: 100,
    nerve: 20,
    moves_spared: 0,
    oversight: 0,
};

const MEDIUM: Style = Style { foresight: 0, initiative: 0, nerve: 70, moves_spared: 1, ..HARD };

const EASY: Style = Style { nerve: 85, moves_spared: 2, oversight: 40, ..MEDIUM };
