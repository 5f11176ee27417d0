//! Lobby settings. A game describes them once, for the lobby and the command line alike.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// One thing that a host may choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    /// Its name on the command line, in `snake_case`.
    pub key: &'static str,
    /// Its name in the lobby.
    pub label: &'static str,
    /// One sentence on what it does.
    pub help: &'static str,
    /// The values that it takes.
    pub kind: SettingKind,
    /// Its value until the host changes it.
    pub default: i32,
    /// A switch, and the default that takes the place of that one while the switch is on.
    pub default_with: Option<(&'static Setting, i32)>,
}

/// The values that a [`Setting`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingKind {
    /// A whole number.
    Number {
        /// The least allowed.
        min: i32,
        /// The most allowed.
        max: i32,
        /// How far one click in the lobby moves it.
        step: i32,
        /// What it counts, such as `"s"`. May be empty.
        unit: &'static str,
    },
    /// One of these names. The value is its position.
    Choice(&'static [&'static str]),
}

impl SettingKind {
    /// Off (0) or on (1).
    pub const SWITCH: SettingKind = SettingKind::Choice(&["off", "on"]);
}

/// Several settings under one name. The rest take their defaults.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preset {
    /// Its name, in lower case.
    pub name: &'static str,
    /// What it sets.
    pub values: &'static [(&'static Setting, i32)],
}

/// Why a setting was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingError {
    /// The game has no such setting.
    #[error("there is no setting {key:?}; the settings are: {known}")]
    Unknown {
        /// What was asked for.
        key: String,
        /// The game's settings.
        known: String,
    },
    /// The setting does not take this value.
    #[error("{key} cannot be {value:?}; it must be {allowed}")]
    Value {
        /// The setting.
        key: &'static str,
        /// What was asked for.
        value: String,
        /// What it takes.
        allowed: String,
    },
}

impl Setting {
    /// Finds a setting by its key, whatever the letter case.
    pub fn find(known: &'static [Setting], key: &str) -> Result<&'static Setting, SettingError> {
        known.iter().find(|setting| same_word(setting.key, key)).ok_or_else(|| {
            let known = known.iter().map(|setting| setting.key).collect::<Vec<_>>().join(", ");
            SettingError::Unknown { key: key.to_owned(), known }
        })
    }

    /// Reads a value as a person types it.
    pub fn parse(&self, text: &str) -> Result<i32, SettingError> {
        let value = match self.kind {
            SettingKind::Number { .. } => text.trim().parse().ok(),
            SettingKind::Choice(names) => {
                let switched =
                    |word: &str| self.kind == SettingKind::SWITCH && same_word(word, text);
                (0..).zip(names).find(|(_, name)| same_word(name, text)).map(|(value, _)| value).or(
                    [("false", 0), ("no", 0), ("0", 0), ("true", 1), ("yes", 1), ("1", 1)]
                        .into_iter()
                        .find_map(|(word, value)| switched(word).then_some(value)),
                )
            }
        };
        value.filter(|&value| self.allows(value)).ok_or_else(|| self.refuse(text))
    }

    /// A value as the lobby shows it.
    pub fn show(&self, value: i32) -> String {
        match self.kind {
            SettingKind::Number { unit, .. } => format!("{value} {unit}").trim_end().to_owned(),
            SettingKind::Choice(names) => {
                names.get(value as usize).map_or_else(|| value.to_string(), |name| name.to_string())
            }
        }
    }

    fn allows(&self, value: i32) -> bool {
        match self.kind {
            SettingKind::Number { min, max, .. } => (min..=max).contains(&value),
            SettingKind::Choice(names) => usize::try_from(value).is_ok_and(|at| at < names.len()),
        }
    }

    fn refuse(&self, value: impl ToString) -> SettingError {
        let allowed = match self.kind {
            SettingKind::Number { min, max, .. } => format!("from {min} to {max}"),
            SettingKind::Choice(names) => format!("one of {}", names.join(", ")),
        };
        SettingError::Value { key: self.key, value: value.to_string(), allowed }
    }
}

fn same_word(known: &str, typed: &str) -> bool {
    let plain = |word: &str| word.trim().to_lowercase().replace(['-', '_', ' '], "");
    plain(known) == plain(typed)
}

/// The values that a host chose.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings(BTreeMap<String, i32>);

impl Settings {
    /// The chosen value, or the default.
    pub fn get(&self, setting: &Setting) -> i32 {
        let switched = || setting.default_with.filter(|(switch, _)| self.is_on(switch));
        let default = || switched().map_or(setting.default, |(_, default)| default);
        self.0.get(setting.key).copied().unwrap_or_else(default)
    }

    /// Whether a [`SettingKind::SWITCH`] is on.
    pub fn is_on(&self, setting: &Setting) -> bool {
        self.get(setting) != 0
    }

    /// Chooses a value, if the setting takes it.
    pub fn set(&mut self, setting: &Setting, value: i32) -> Result<(), SettingError> {
        if !setting.allows(value) {
            return Err(setting.refuse(value));
        }
        self.0.insert(setting.key.to_owned(), value);
        Ok(())
    }

    /// Chooses a value for one of the `known` settings, both as a person would type them.
    pub fn set_typed(
        &mut self,
        known: &'static [Setting],
        key: &str,
        value: &str,
    ) -> Result<(), SettingError> {
        let setting = Setting::find(known, key)?;
        self.set(setting, setting.parse(value)?)
    }

    /// Checks values that came from a peer or a file.
    pub fn check(&self, known: &'static [Setting]) -> Result<(), SettingError> {
        self.0.iter().try_for_each(|(key, &value)| {
            let setting = Setting::find(known, key)?;
            let exact = setting.key == key && setting.allows(value);
            exact.then_some(()).ok_or_else(|| setting.refuse(value))
        })
    }
}

impl From<&Preset> for Settings {
    fn from(preset: &Preset) -> Settings {
        Settings(
            preset.values.iter().map(|(setting, value)| (setting.key.into(), *value)).collect(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn setting(key: &'static str, kind: SettingKind) -> Setting {
        Setting { key, label: "", help: "", kind, default: 1, default_with: None }
    }
    const TIME: Setting =
        setting("turn_time", SettingKind::Number { min: 1, max: 9, step: 1, unit: "s" });
    const FOG: Setting = setting("fog", SettingKind::SWITCH);

    #[test]
    fn typed_keys_and_values_forgive_case_and_spaces() {
        assert_eq!(Setting::find(&[TIME, FOG], " Turn-Time "), Ok(&TIME));
        assert_eq!(TIME.parse(" 7 "), Ok(7));
        assert_eq!([FOG.parse("ON"), FOG.parse("True"), FOG.parse("0")], [Ok(1), Ok(1), Ok(0)]);
    }

    #[test]
    fn a_refusal_names_what_is_allowed() {
        let range = TIME.parse("10").unwrap_err().to_string();
        assert_eq!(range, "turn_time cannot be \"10\"; it must be from 1 to 9");
        let unknown = Setting::find(&[TIME, FOG], "rain").unwrap_err().to_string();
        assert!(unknown.ends_with("turn_time, fog"), "{unknown}");
    }

    #[test]
    fn a_switch_can_change_a_default_but_not_a_choice() {
        let time = Setting { default_with: Some((&FOG, 5)), ..TIME };
        let mut settings = Settings::default();
        assert_eq!(settings.get(&time), 5);
        settings.set(&FOG, 0).unwrap();
        assert_eq!(settings.get(&time), 1);
        settings.set(&FOG, 1).and(settings.set(&time, 2)).unwrap();
        assert_eq!(settings.get(&time), 2);
    }

    #[test]
    fn values_from_elsewhere_are_checked() {
        let foreign = |key: &str, value| Settings([(key.to_owned(), value)].into()).check(&[FOG]);
        assert!(foreign("fog", 1).is_ok());
        assert!(foreign("fog", -1).is_err());
        assert!(foreign("rain", 0).is_err());
    }
}
