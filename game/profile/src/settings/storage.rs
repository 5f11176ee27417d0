//! Reads and writes a profile's settings.

use peercade_session::PlayerKey;
use toml_edit::Value;

use super::{Preferences, file};
use crate::{Problem, Profile, document};

const FILE: &str = "settings.toml";

impl Profile {
    /// The settings as this window has them.
    pub fn settings(&self) -> Preferences {
        let mut settings = self.memory().settings.clone();
        if settings.name.is_empty() {
            settings.name = made_up_name(self.identity().key());
        }
        settings
    }

    /// Whether the player has chosen a name, and does not just go by a made-up one.
    pub fn has_name(&self) -> bool {
        !self.memory().settings.name.is_empty()
    }

    /// Makes `name` the player's choice. That is the made-up one if it is empty.
    pub fn choose_name(&self, name: &str) {
        let name = self.change_settings(|settings| settings.name = name.to_owned()).name;
        if !self.has_name() {
            self.or_report(self.edit_settings(&[("name".to_owned(), name.as_str().into())]));
            self.memory().settings.name = name;
        }
    }

    /// Changes the settings, and returns them. Only the changed values are written, so comments
    /// and another window's changes stay. If the file cannot take them they last until exit.
    pub fn change_settings(&self, change: impl FnOnce(&mut Preferences)) -> Preferences {
        let (old, mut new) = (self.settings(), self.settings());
        change(&mut new);
        new.tidy();
        let changes = new.changes_from(&old);
        if !changes.is_empty() {
            self.or_report(self.edit_settings(&changes));
            if new.name == old.name {
                new.name = self.memory().settings.name.clone();
            }
            self.memory().settings = new;
        }
        self.settings()
    }

    fn edit_settings(&self, changes: &[(String, Value)]) -> Result<(), Problem> {
        let writer = self.store().writer(FILE)?;
        let text = self.settings_text()?.unwrap_or_else(|| file::write(&Preferences::default()));
        let edited = file::edit(&text, changes).map_err(|why| self.store().unsaved(FILE, why))?;
        writer.write(FILE, edited.as_bytes())
    }

    /// Reads the file, or makes one for a person to edit.
    pub(crate) fn load_settings(&self) {
        match self.or_report(self.settings_text()) {
            Some(Some(text)) => {
                let settings = self.read_settings(&text);
                self.memory().settings = settings;
            }
            Some(None) => drop(self.or_report(self.edit_settings(&[]))),
            None => {}
        }
    }

    fn read_settings(&self, text: &str) -> Preferences {
        let (settings, faults) = file::read(text);
        faults.iter().for_each(|fault| self.report(self.store().problem(FILE, fault)));
        settings
    }

    fn settings_text(&self) -> Result<Option<String>, Problem> {
        let bytes = self.store().read(FILE, document::MAX_BYTES)?;
        bytes.map(String::from_utf8).transpose().map_err(|_| {
            self.store().problem(FILE, "it is not UTF-8 text; save it again in that encoding")
        })
    }

    /// Addresses may hold passwords and consent is personal, so they only go where the key goes.
    pub(crate) fn export_settings(&self, with_addresses: bool) -> String {
        let mut settings = self.memory().settings.clone();
        if !with_addresses {
            settings = settings.with_network_of(Preferences::default());
        }
        file::write(&settings)
    }

    pub(crate) fn import_settings(&self, text: &str, with_addresses: bool) {
        let mut imported = self.read_settings(text);
        if !with_addresses {
            imported = imported.with_network_of(self.settings());
        }
        self.change_settings(|settings| *settings = imported);
    }
}

fn made_up_name(key: PlayerKey) -> String {
    const MOODS: [&str; 16] = [
        "Bold", "Brave", "Breezy", "Clever", "Cosmic", "Daring", "Fuzzy", "Jolly", "Lucky",
        "Merry", "Mighty", "Nimble", "Plucky", "Sunny", "Swift", "Witty",
    ];
    const ANIMALS: [&str; 16] = [
        "Badger", "Beaver", "Falcon", "Fox", "Gecko", "Heron", "Koala", "Lemur", "Lynx", "Moose",
        "Newt", "Otter", "Panda", "Puffin", "Tiger", "Wombat",
    ];
    let bits = peercade_sim::Hash::of(key.to_string().as_bytes()).0;
    format!("{} {}", MOODS[(bits % 16) as usize], ANIMALS[(bits / 16 % 16) as usize])
}
