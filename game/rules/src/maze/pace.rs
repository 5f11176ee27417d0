//! How hard each level is, and what things are worth.

/// The steps in a second.
pub const SECOND: u16 = 60;
/// The level from which the ghosts get no harder.
pub const HARDEST_LEVEL: u8 = 12;
/// Clearing this level ends the game.
pub const LAST_LEVEL: u8 = 24;
/// The lives that a heroine starts with, and the most that she holds.
pub const LIVES: u8 = 3;

pub(super) const DOT_POINTS: u32 = 10;
pub(super) const LARGE_DOT_POINTS: u32 = 50;
pub(super) const GHOST_POINTS: [u32; 4] = [200, 400, 800, 1600];
/// What each fruit is worth. The last is served from level 8 on.
pub const FRUIT_POINTS: [u32; 8] = [100, 300, 500, 700, 1000, 2000, 3000, 5000];
/// What a player's ghost earns in a hunt by catching the heroine.
pub const CATCH_POINTS: u32 = 300;
/// By the number of seats, the most that the first heroine of a hunt can get ahead in her first run.
/// She has the full maze only by lot, and without this would win two hunts of two in three.
pub(super) const FIRST_RUN_LEAD: [u32; 9] = [0, 0, 800, 530, 400, 250, 160, 110, 80];
pub(super) const EXTRA_LIFE_SCORE: u32 = 10_000;
/// The most that this run scores in a large maze, which has enough for an expert to win outright.
pub(super) const CROWD_FIRST_RUN_POINTS: u32 = 2000;
/// How much slower the ghosts of a hunt are for each one beyond four, so that she has a chance.
pub(super) const CROWD_SLOWDOWN: i32 = 2;

/// The speeds and times of one level. A speed of 100 is one arcade pixel a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pace {
    pub heroine_speed: i32,
    pub ghost_speed: i32,
    pub scatter_ticks: u16,
    pub chase_ticks: u16,
    /// Between one ghost leaving the pen and the next.
    pub release_ticks: u16,
    pub blue_ticks: u16,
}

impl Pace {
    pub fn of_level(level: u8) -> Pace {
        let rise = u16::from(level.clamp(1, HARDEST_LEVEL) - 1);
        Pace {
            heroine_speed: 100 + i32::from(rise),
            ghost_speed: 94 + 2 * i32::from(rise),
            scatter_ticks: 7 * SECOND - 24 * rise,
            chase_ticks: (20 + rise) * SECOND,
            release_ticks: 3 * SECOND - 12 * rise,
            blue_ticks: 6 * SECOND - 24 * rise,
        }
    }
}

/// Which of [`FRUIT_POINTS`] a level serves.
pub fn fruit_of_level(level: u8) -> usize {
    usize::from(level.saturating_sub(1)).min(FRUIT_POINTS.len() - 1)
}
