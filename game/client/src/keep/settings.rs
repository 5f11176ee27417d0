//! The settings screen. Every change is saved, and takes effect, at once.

use std::fmt::Display;
use std::str::FromStr;

use peercade_profile::{Preferences, Profile, SERVER_CHARS};
use peercade_session::limits::NAME_CHARS;
use peercade_transport::{IceServers, Server};
use peercade_ui::{Button, Field, Key, Rect, Text, Ui, theme};

use super::bindings::BindingsTab;
use super::files::{File, Kind};
use super::{Wish, message};

const BACKUP_TAB: usize = 2;

pub struct SettingsPage {
    tab: usize,
    /// As typed: the profile would take the space off the end of a name in the making.
    name: String,
    server: String,
    ice: String,
    bindings: BindingsTab,
    import: Option<Import>,
}

enum Import {
    Offered(File),
    Done(&'static str, String),
}

impl SettingsPage {
    pub fn new(profile: &Profile) -> SettingsPage {
        let Preferences { name, server, ice, .. } = profile.settings();
        SettingsPage { tab: 0, name, server, ice, bindings: BindingsTab::default(), import: None }
    }

    /// Asking whether to import `file`.
    pub fn importing(profile: &Profile, file: File) -> SettingsPage {
        let import = Some(Import::Offered(file));
        SettingsPage { tab: BACKUP_TAB, import, ..SettingsPage::new(profile) }
    }

    pub fn show(&mut self, ui: &mut Ui, profile: &Profile, pressed: &[String]) -> Option<Wish> {
        let (mut body, back) = ui.page("Settings", 560.0);
        ui.tabs(body.row(theme::ROW), &["General", "Controls", "Backup"], &mut self.tab);
        let (mut settings, mut wish) = (profile.settings(), back.then_some(Wish::Back));
        ui.scroll(&format!("settings-{}", self.tab), body, |ui, column| match self.tab {
            0 => self.general(ui, column, &mut settings),
            BACKUP_TAB => wish = wish.take().or(backup(ui, column, profile)),
            _ => self.bindings.show(ui, column, &mut settings),
        });
        self.bindings.listen(ui, pressed, &mut settings);
        if settings != profile.settings() {
            profile.change_settings(|stored| *stored = settings);
        }
        self.show_import(ui, profile);
        wish
    }

    fn general(&mut self, ui: &mut Ui, column: &mut Rect, settings: &mut Preferences) {
        ui.caption(column, "Your name");
        let name = Field { id: "name", hint: &settings.name, max_chars: NAME_CHARS };
        if ui.field(column.row(theme::ROW), name, &mut self.name).changed {
            settings.name = self.name.clone();
        }
        ui.caption(column, "Sound");
        for (label, percent) in
            [("Music", &mut settings.music_volume), ("Effects", &mut settings.effects_volume)]
        {
            let mut volume = f32::from(*percent) / 100.0;
            if ui.slider(column.cut_top(theme::ROW), label, &mut volume) {
                *percent = (volume * 100.0).round() as u8;
            }
        }
        ui.caption(column, "Picture");
        for (label, on) in [
            ("Full screen", &mut settings.full_screen),
            ("Colour-blind palette", &mut settings.colour_blind),
            ("Reduced motion", &mut settings.reduced_motion),
            ("Reduced flashing", &mut settings.reduced_flashing),
        ] {
            ui.toggle(column.cut_top(theme::ROW), label, on);
        }
        ui.caption(column, "Server for new rooms");
        let hint = if cfg!(target_arch = "wasm32") { "This site" } else { "This computer" };
        let note = "The server only introduces players. No match passes through it.";
        address::<Server>(
            ui,
            column,
            ["server", hint, note],
            &mut self.server,
            &mut settings.server,
        );
        ui.caption(column, "STUN and TURN");
        let note =
            "Only for a server that names none: stun:HOST:PORT, turn:USER:PASSWORD@HOST:PORT";
        let hint = "As the server says";
        address::<IceServers>(ui, column, ["ice", hint, note], &mut self.ice, &mut settings.ice);
    }

    fn show_import(&mut self, ui: &mut Ui, profile: &Profile) {
        match &self.import {
            None => {}
            Some(Import::Offered(file)) => {
                let text = format!(
                    "The settings and the identity in {} take the place of yours. Its matches are \
                     added to your history.",
                    file.name
                );
                let [no, yes] = message(ui, "Import this profile?", &text).columns(theme::GAP);
                let cancelled = ui.button(no, Button::new("Cancel").key(Key::Escape));
                if ui.button(yes, Button::new("Import").primary()) {
                    let import = Some(import(profile, file));
                    *self = SettingsPage { tab: BACKUP_TAB, import, ..SettingsPage::new(profile) };
                } else if cancelled {
                    self.import = None;
                }
            }
            Some(Import::Done(title, text)) => {
                let buttons = message(ui, title, text);
                if ui.button(buttons, Button::new("OK").primary().key(Key::Escape)) {
                    self.import = None;
                }
            }
        }
    }
}

/// A box for something that reads as a `T`, with its id, hint and note. It is stored only if it does.
fn address<T: FromStr<Err: Display>>(
    ui: &mut Ui,
    column: &mut Rect,
    [id, hint, note]: [&str; 3],
    typed: &mut String,
    stored: &mut String,
) {
    let field = Field { id, hint, max_chars: SERVER_CHARS };
    let changed = ui.field(column.row(theme::ROW), field, typed).changed;
    match typed.parse::<T>().err().filter(|_| !typed.trim().is_empty()) {
        Some(error) => {
            ui.prose(column, &format!("Not saved: {error}"), Text::SMALL.color(theme::BAD))
        }
        None => {
            if changed {
                stored.clone_from(typed);
            }
            ui.prose(column, note, Text::SMALL);
        }
    }
}

fn import(profile: &Profile, file: &File) -> Import {
    match profile.import(&file.bytes) {
        Ok(added) => Import::Done(
            "Imported",
            format!("New matches: {added}. Friends know you as that player from the next start."),
        ),
        Err(error) => Import::Done("Cannot import", format!("{}: {error}.", file.name)),
    }
}

fn backup(ui: &mut Ui, column: &mut Rect, profile: &Profile) -> Option<Wish> {
    let intro = "Your settings, history, high scores and replays stay on this device, and a browser \
                 keeps one set for each address. Export them as one file to keep a copy, or to take \
                 them along.";
    column.cut_top(theme::GAP);
    ui.prose(column, intro, Text::BODY);
    column.cut_top(theme::GAP);
    let [export, import] = column.row(theme::ROW).columns(theme::GAP);
    let export = ui.button(export, Button::new("Export profile").icon("ui/save"));
    let import = ui.button(import, Button::new("Import profile").icon("ui/folder"));
    let warning = "The file holds the key by which friends know you. Keep it to yourself.";
    ui.prose(column, warning, Text::SMALL);
    let file = || File { name: Kind::Profile.file_name("profile"), bytes: profile.export() };
    export.then(|| Wish::Save(file())).or(import.then_some(Wish::Pick(Kind::Profile)))
}
