//! What a host may choose.

use peercade_sim::{Preset, Setting, SettingKind, Settings};

use super::board::MAX_SIZE;
use super::fight::Variant;

const VARIANT: Setting = Setting {
    key: "variant",
    label: "Fight",
    help: "Under tactics, defending also charges your next attack.",
    kind: SettingKind::Choice(&["classic", "tactics"]),
    default: 0,
    default_with: None,
};

/// A fifth of the tiles is a whole number only if the side is a multiple of five.
const BOARD: Setting = Setting {
    key: "board",
    label: "Board",
    help: "The tiles along each side of the island.",
    kind: SettingKind::Choice(&["10x10", "15x15"]),
    default: 0,
    default_with: None,
};
const BOARD_SIZES: [u8; 2] = [10, MAX_SIZE];

const TURN_TIME: Setting = Setting {
    key: "turn_time",
    label: "Turn time",
    help: "When it runs out, a sensible default is played.",
    kind: SettingKind::Number { min: 5, max: 120, step: 5, unit: "s" },
    default: 30,
    default_with: None,
};

const SHRINK_ROUND: Setting = Setting {
    key: "shrink_round",
    label: "Shrinks from round",
    help: "From this round on, the island's edge falls away until the two meet.",
    kind: SettingKind::Number { min: 2, max: 30, step: 1, unit: "" },
    default: 10,
    default_with: None,
};

const BEST_OF_THREE: Setting = Setting {
    key: "best_of_three",
    label: "Best of three",
    help: "The second game is on the same island, with places and the first move swapped.",
    kind: SettingKind::SWITCH,
    default: 0,
    default_with: None,
};

pub(super) const SETTINGS: &[Setting] = &[BEST_OF_THREE, VARIANT, BOARD, TURN_TIME, SHRINK_ROUND];
pub(super) const SETTINGS_1: &[Setting] = &[VARIANT, BOARD, TURN_TIME, SHRINK_ROUND];

pub(super) const PRESETS: &[Preset] = &[
    Preset { name: "quick", values: &[(&TURN_TIME, 10), (&SHRINK_ROUND, 4)] },
    Preset { name: "grand", values: &[(&BOARD, 1), (&VARIANT, 1), (&SHRINK_ROUND, 12)] },
    Preset { name: "cup", values: &[(&TURN_TIME, 15), (&SHRINK_ROUND, 6)] },
];

/// Checked settings, in the types that the rules use.
pub(super) struct Options {
    pub variant: Variant,
    pub size: u8,
    pub turn_seconds: u16,
    pub shrink_round: u16,
    pub best_of_three: bool,
}

impl From<&Settings> for Options {
    fn from(settings: &Settings) -> Options {
        Options {
            variant: if settings.get(&VARIANT) == 0 { Variant::Classic } else { Variant::Tactics },
            size: BOARD_SIZES[settings.get(&BOARD) as usize],
            turn_seconds: settings.get(&TURN_TIME) as u16,
            shrink_round: settings.get(&SHRINK_ROUND) as u16,
            best_of_three: settings.is_on(&BEST_OF_THREE),
        }
    }
}
