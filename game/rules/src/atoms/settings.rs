//! What a host may choose.

use peercade_sim::{Preset, Setting, SettingKind, Settings};
use serde::{Deserialize, Serialize};

/// The setting that chooses the [`Mode`].
pub const MODE: Setting = Setting {
    key: "mode",
    label: "Mode",
    help: "Defend one field together, or have one each and send atoms to your rivals.",
    kind: SettingKind::Choice(&["co-op", "versus"]),
    default: 0,
    default_with: None,
};

/// The setting that skips the early levels.
pub const FIRST_LEVEL: Setting = Setting {
    key: "level",
    label: "First level",
    help: "Later levels bring larger elements, more of them, and faster.",
    kind: SettingKind::Number { min: 1, max: 25, step: 1, unit: "" },
    default: 1,
    default_with: None,
};

pub(super) const PRESETS: &[Preset] =
    &[Preset { name: "cup", values: &[(&MODE, 1), (&FIRST_LEVEL, 5)] }];

/// How the players stand to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// All on one field, until all have fallen.
    Coop,
    /// A field each, until one is left.
    Versus,
}

impl Mode {
    pub(super) fn of(settings: &Settings) -> Mode {
        if settings.get(&MODE) == 0 { Mode::Coop } else { Mode::Versus }
    }
}
