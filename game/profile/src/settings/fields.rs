//! Each setting's key in the file, and the values that it takes.

use peercade_session::limits::NAME_CHARS;
use peercade_session::text;
use toml_edit::Value;

use super::spelling::plain;
use super::{Control, Device, Preferences, SERVER_CHARS, TEXT_SIZES};

pub enum Field<'a> {
    Text(&'a mut String, usize),
    Percent(&'a mut u8),
    TextSize(&'a mut u8),
    Switch(&'a mut bool),
    Binding(&'a mut &'static str, Device),
}

impl Field<'_> {
    /// Takes a value as a person wrote it, or says what it must be.
    pub fn set(&mut self, typed: &str) -> Result<(), &'static str> {
        let percent = || typed.trim().trim_end_matches('%').trim_end().parse::<u8>().ok();
        match self {
            Field::Text(value, max_chars) => **value = text::clean(typed, *max_chars),
            Field::Percent(value) => {
                **value = percent().filter(|&n| n <= 100).ok_or("a whole number from 0 to 100")?;
            }
            Field::TextSize(value) => {
                let size = percent().filter(|size| TEXT_SIZES.contains(size));
                **value = size.ok_or("a whole number from 100 to 200")?;
            }
            Field::Switch(value) => match plain(typed).as_str() {
                "true" | "on" | "yes" | "1" => **value = true,
                "false" | "off" | "no" | "0" => **value = false,
                _ => return Err("true or false"),
            },
            Field::Binding(value, device) => {
                **value = device.find(typed).ok_or(match device {
                    Device::Keyboard(_) => "a key such as \"KeyW\", \"ArrowUp\" or \"Space\"",
                    Device::Pad => "a button such as \"South\", \"DPadUp\" or \"LeftTrigger\"",
                })?;
            }
        }
        Ok(())
    }

    /// Its value in TOML.
    pub fn toml(&self) -> Value {
        match self {
            Field::Text(value, _) => value.as_str().into(),
            Field::Percent(value) | Field::TextSize(value) => i64::from(**value).into(),
            Field::Switch(value) => (**value).into(),
            Field::Binding(value, _) => (**value).into(),
        }
    }
}

impl Preferences {
    pub(super) fn fields(&mut self) -> Vec<(String, Field<'_>)> {
        let named = [
            ("name", Field::Text(&mut self.name, NAME_CHARS)),
            ("server", Field::Text(&mut self.server, SERVER_CHARS)),
            ("ice", Field::Text(&mut self.ice, SERVER_CHARS)),
            ("relays", Field::Text(&mut self.relays, SERVER_CHARS)),
            ("page", Field::Text(&mut self.page, SERVER_CHARS)),
            ("forwarded", Field::Text(&mut self.forwarded, SERVER_CHARS)),
            ("open_port", Field::Switch(&mut self.open_port)),
            ("internet", Field::Switch(&mut self.internet)),
            ("allow_internet", Field::Switch(&mut self.allow_internet)),
            ("allow_relays", Field::Switch(&mut self.allow_relays)),
            ("music_volume", Field::Percent(&mut self.music_volume)),
            ("effects_volume", Field::Percent(&mut self.effects_volume)),
            ("full_screen", Field::Switch(&mut self.full_screen)),
            ("text_size", Field::TextSize(&mut self.text_size)),
            ("colour_blind", Field::Switch(&mut self.colour_blind)),
            ("reduced_motion", Field::Switch(&mut self.reduced_motion)),
            ("reduced_flashing", Field::Switch(&mut self.reduced_flashing)),
            ("tips", Field::Switch(&mut self.tips)),
        ];
        let mut fields: Vec<_> = named.map(|(key, field)| (key.to_owned(), field)).into();
        let keyboards = self.keys.iter_mut().enumerate();
        let keyboards =
            keyboards.map(|(n, set)| (format!("keys{}", n + 1), Device::Keyboard(n), set));
        for (prefix, device, set) in keyboards.chain([("pad".into(), Device::Pad, &mut self.pad)]) {
            for (control, name) in Control::ALL.iter().zip(&mut set.0) {
                let key = format!("{prefix}_{control:?}").to_lowercase();
                fields.push((key, Field::Binding(name, device)));
            }
        }
        fields
    }

    /// Each key with its value in TOML.
    pub(super) fn entries(&self) -> Vec<(String, Value)> {
        self.clone().fields().into_iter().map(|(key, field)| (key, field.toml())).collect()
    }

    pub(super) fn changes_from(&self, old: &Preferences) -> Vec<(String, Value)> {
        let pairs = self.entries().into_iter().zip(old.entries());
        pairs
            .filter(|(new, old)| new.1.to_string() != old.1.to_string())
            .map(|(new, _)| new)
            .collect()
    }

    /// Brings values that a screen has set within what the file takes.
    pub(super) fn tidy(&mut self) {
        for (_, field) in self.fields() {
            match field {
                Field::Text(value, max_chars) => *value = text::clean(value, max_chars),
                Field::Percent(value) => *value = (*value).min(100),
                Field::TextSize(value) => {
                    *value = (*value).clamp(*TEXT_SIZES.start(), *TEXT_SIZES.end())
                }
                Field::Switch(_) | Field::Binding(..) => {}
            }
        }
    }
}
