//! What a host may choose.

use peercade_sim::{MAX_SEATS, Preset, Seat, Setting, SettingKind, Settings, Setup, Team};

use super::TICKS_PER_SECOND;

const fn number(min: i32, max: i32, step: i32, unit: &'static str) -> SettingKind {
    SettingKind::Number { min, max, step, unit }
}

const fn option(key: &'static str, label: &'static str, help: &'static str) -> Setting {
    Setting { key, label, help, kind: SettingKind::SWITCH, default: 0, default_with: None }
}

const TURN_TIME: Setting = Setting {
    key: "turn_time",
    label: "Turn time",
    help: "When the clock runs out, the turn passes.",
    kind: number(10, 180, 5, "s"),
    default: 45,
    default_with: Some((&SIMULTANEOUS, 30)),
};
const TERRITORIES: Setting = Setting {
    key: "territories",
    label: "Territories",
    help: "More territories make a longer match.",
    kind: number(20, 240, 4, ""),
    default: 60,
    default_with: None,
};
const MAP_WIDTH: Setting = Setting {
    key: "map_width",
    label: "Map width",
    help: "A wide, low map has long fronts to march along.",
    kind: number(600, 2400, 200, ""),
    default: 1200,
    default_with: None,
};
const MAP_HEIGHT: Setting = Setting {
    key: "map_height",
    label: "Map height",
    help: "A map as high as it is wide leaves few places to hide.",
    kind: number(600, 1600, 200, ""),
    default: 800,
    default_with: None,
};
const STARTING_TROOPS: Setting = Setting {
    key: "starting_troops",
    label: "Starting troops",
    help: "The troops on each territory that is dealt to a player.",
    kind: number(2, 50, 1, ""),
    default: 15,
    default_with: None,
};
const GROWTH: Setting = Setting {
    key: "growth",
    label: "Troops gained",
    help: "What each of your territories gains when your turn begins.",
    kind: number(1, 5, 1, ""),
    default: 1,
    default_with: None,
};
const ROUND_LIMIT: Setting = Setting {
    key: "round_limit",
    label: "Round limit",
    help: "After this round, the largest holding wins.",
    kind: number(5, 200, 5, ""),
    default: 60,
    default_with: Some((&SIMULTANEOUS, 20)),
};
pub(super) const MAX_PLAYERS: Setting = Setting {
    key: "max_players",
    label: "Most players",
    help: "Any further players wait for a seat.",
    kind: number(2, 8, 1, ""),
    default: 8,
    default_with: None,
};
const BOT_PACE: Setting = Setting {
    key: "bot_pace",
    label: "Bot pace",
    help: "Steady bots are easy to follow; fast ones keep you waiting less.",
    kind: SettingKind::Choice(&["steady", "fast"]),
    default: 0,
    default_with: None,
};
/// Whether players see only the territories beside their own.
pub const FOG: Setting =
    option("fog", "Fog of war", "You see only the territories beside your own.");
const TERRAIN: Setting =
    option("terrain", "Terrain", "Mountains defend, forests recruit and water speeds an attack.");
const POWER_UPS: Setting =
    option("power_ups", "Power-ups", "Some neutral territories hold an ability to use once.");
const CAPITALS: Setting = option(
    "capture_the_flag",
    "Capture the flag",
    "Take a player's capital, and all their land is yours.",
);
const HILL: Setting =
    option("king_of_the_hill", "King of the hill", "Begin enough turns on the centre to win.");
/// Whether all give their orders at once, in secret.
pub const SIMULTANEOUS: Setting = option(
    "simultaneous",
    "Simultaneous turns",
    "All give their orders at once, and then see them carried out together.",
);
pub(super) const TEAMS: Setting =
    option("teams", "Teams", "Two teams of two to four, who share their sight and a chat.");
const TEAM_SEATS: Setting = Setting {
    key: "team_seats",
    label: "Team seats",
    help: "The first half of the players against the second, or every other one.",
    kind: SettingKind::Choice(&["halves", "alternate"]),
    default: 0,
    default_with: None,
};

/// Version 1 lacks the first three.
pub(super) const ALL: &[Setting] = &[
    SIMULTANEOUS,
    TEAMS,
    TEAM_SEATS,
    TURN_TIME,
    TERRITORIES,
    MAP_WIDTH,
    MAP_HEIGHT,
    STARTING_TROOPS,
    GROWTH,
    ROUND_LIMIT,
    MAX_PLAYERS,
    BOT_PACE,
    FOG,
    TERRAIN,
    POWER_UPS,
    CAPITALS,
    HILL,
];

/// Version 1 lacks the first.
pub(super) const PRESETS: &[Preset] = &[
    Preset { name: "party", values: &[(&SIMULTANEOUS, 1)] },
    Preset {
        name: "quick",
        values: &[(&TERRITORIES, 24), (&TURN_TIME, 20), (&ROUND_LIMIT, 12), (&BOT_PACE, 1)],
    },
    Preset { name: "wild", values: &[(&FOG, 1), (&TERRAIN, 1), (&POWER_UPS, 1), (&CAPITALS, 1)] },
    Preset {
        name: "epic",
        values: &[
            (&TERRITORIES, 160),
            (&MAP_WIDTH, 2000),
            (&MAP_HEIGHT, 1400),
            (&TURN_TIME, 90),
            (&TERRAIN, 1),
            (&BOT_PACE, 1),
        ],
    },
    Preset {
        name: "cup",
        values: &[(&TERRITORIES, 28), (&TURN_TIME, 20), (&ROUND_LIMIT, 5), (&BOT_PACE, 1)],
    },
];

/// The team of one of so many `seats`. Of an odd number, the first team has one more.
pub(super) fn team(settings: &Settings, seats: u8, seat: Seat) -> Option<Team> {
    let is_second = match settings.get(&TEAM_SEATS) {
        0 => seat.0 >= seats.div_ceil(2),
        _ => seat.0 % 2 == 1,
    };
    settings.is_on(&TEAMS).then_some(Team(is_second.into()))
}

/// The settings of one match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    /// The length of a turn.
    pub turn_ticks: u16,
    /// The last round.
    pub round_limit: u16,
    /// Whether players see only what borders their own land.
    pub fog: bool,
    /// Whether territories differ in [`Terrain`](super::Terrain).
    pub terrain: bool,
    /// Whether [`PowerUp`](super::PowerUp)s lie on the map.
    pub power_ups: bool,
    /// Whether each player has a capital to lose.
    pub capitals: bool,
    /// Whether holding the centre wins.
    pub hill: bool,
    /// Whether all give their orders at once.
    pub simultaneous: bool,
    /// By seat, its team.
    pub teams: [Option<Team>; MAX_SEATS as usize],
    pub(super) version: u16,
    pub(super) territories: u8,
    pub(super) size: (i32, i32),
    pub(super) starting_troops: u16,
    pub(super) growth: u16,
    pub(super) fast_bots: bool,
}

impl Rules {
    pub(super) fn new(Setup { settings, seats, .. }: &Setup, version: u16) -> Rules {
        Rules {
            simultaneous: settings.is_on(&SIMULTANEOUS),
            teams: std::array::from_fn(|seat| team(settings, *seats, Seat(seat as u8))),
            version,
            turn_ticks: settings.get(&TURN_TIME) as u16 * TICKS_PER_SECOND,
            round_limit: settings.get(&ROUND_LIMIT) as u16,
            fog: settings.is_on(&FOG),
            terrain: settings.is_on(&TERRAIN),
            power_ups: settings.is_on(&POWER_UPS),
            capitals: settings.is_on(&CAPITALS),
            hill: settings.is_on(&HILL),
            territories: settings.get(&TERRITORIES) as u8,
            size: (settings.get(&MAP_WIDTH), settings.get(&MAP_HEIGHT)),
            starting_troops: settings.get(&STARTING_TROOPS) as u16,
            growth: settings.get(&GROWTH) as u16,
            fast_bots: settings.is_on(&BOT_PACE),
        }
    }
}
