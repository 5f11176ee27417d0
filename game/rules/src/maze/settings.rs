//! What a host may choose.

use peercade_sim::{Preset, Setting, SettingKind, Settings};
use serde::{Deserialize, Serialize};

use super::pace::HARDEST_LEVEL;

pub(super) const MODE: Setting = Setting {
    key: "mode",
    label: "Mode",
    help: "Co-op: clear the mazes, alone or together. Hunt: one runs and the others steer ghosts.",
    kind: SettingKind::Choice(&["co-op", "hunt"]),
    default: 0,
    default_with: None,
};
pub(super) const FIRST_LEVEL: Setting = Setting {
    key: "first_level",
    label: "First level",
    help: "Later levels have faster, bolder ghosts and richer fruit.",
    kind: SettingKind::Number { min: 1, max: HARDEST_LEVEL as i32, step: 1, unit: "" },
    default: 1,
    default_with: None,
};
pub(super) const HUNT_TARGET: Setting = Setting {
    key: "hunt_target",
    label: "Hunt target",
    help: "The first to this score wins a hunt.",
    kind: SettingKind::Number { min: 1000, max: 30_000, step: 1000, unit: "points" },
    default: 7000,
    default_with: None,
};
pub(super) const HUNT_MINUTES: Setting = Setting {
    key: "hunt_minutes",
    label: "Hunt clock",
    help: "When it runs out, the best score wins the hunt.",
    kind: SettingKind::Number { min: 1, max: 15, step: 1, unit: "min" },
    default: 5,
    default_with: None,
};

pub(super) const ALL: &[Setting] = &[MODE, FIRST_LEVEL, HUNT_TARGET, HUNT_MINUTES];
pub(super) const PRESETS: &[Preset] = &[
    Preset { name: "frantic", values: &[(&FIRST_LEVEL, 8)] },
    Preset { name: "hunt", values: &[(&MODE, 1)] },
    Preset { name: "cup", values: &[(&MODE, 1), (&HUNT_MINUTES, 4)] },
];

/// How the seats play together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// Every seat has a heroine.
    Coop,
    /// One seat at a time has the heroine, and the others steer ghosts.
    Hunt {
        /// The score that wins.
        target: u32,
    },
}

impl Mode {
    pub(super) fn of(settings: &Settings) -> Mode {
        match settings.get(&MODE) {
            0 => Mode::Coop,
            _ => Mode::Hunt { target: settings.get(&HUNT_TARGET).unsigned_abs() },
        }
    }
}
