//! What each level of bot cares about.

use peercade_sim::Level;

/// A bot's weights. Values are in hundredths of a troop, and shares in percent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// The value of a territory, for each troop that it gains a turn.
    pub land: i32,
    /// The share of its own mean stack that it adds to that: troops are cheap to the rich.
    pub wealth: i32,
    /// What a rival's loss counts for, beside its own gain, with one rival left.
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
    pub least_chance: i32,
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

/// Goes for a rival's troops before land, and gambles where the odds pay for it.
const HARD: Style = Style {
    land: 250,
    wealth: 15,
    spite: 250,
    crowd_spite: 40,
    prey: 50,
    caution: 60,
    compact: 20,
    join: 400,
    foresight: 50,
    muster: 25,
    initiative: 20,
    least_chance: 30,
    moves_spared: 0,
    oversight: 0,
};

/// Hungry for land and careless of troops. It moves only once it has run out of attacks.
const MEDIUM: Style = Style {
    land: 1500,
    wealth: 100,
    spite: 60,
    caution: 10,
    foresight: 0,
    muster: 100,
    initiative: 0,
    least_chance: 60,
    moves_spared: 1,
    oversight: 15,
    ..HARD
};

/// Every attack that it makes is a good bet, but it misses most of them.
const EASY: Style = Style {
    land: 2500,
    wealth: 200,
    muster: 200,
    least_chance: 70,
    moves_spared: 2,
    oversight: 55,
    ..MEDIUM
};
