//! The settings screen. Every change is saved, and takes effect, at once.

mod backup;
mod bindings;

use std::fmt::Display;
use std::str::FromStr;

use peercade_profile::{Preferences, Profile, SERVER_CHARS, TEXT_SIZES};
use peercade_session::limits::NAME_CHARS;
use peercade_transport::{IceServers, Page, RelayList, Server};
use peercade_ui::{Field, Rect, Text, Ui, theme};

use self::backup::Import;
pub use self::backup::MAY_BE_CLEARED;
use self::bindings::BindingsTab;
use crate::controls::Devices;
use crate::platform::{self, PublicAddress};
use crate::screens::files::File;
use crate::screens::navigation::StackRequest;

const BACKUP_TAB: usize = 2;
const TEXT_SIZE_STEP: i8 = 25;

pub struct SettingsScreen {
    tab: usize,
    /// As typed: the profile would take the space off the end of a name in the making.
    name: String,
    server: AddressBox,
    ice: AddressBox,
    relays: AddressBox,
    page: AddressBox,
    forwarded: AddressBox,
    bindings: BindingsTab,
    import: Option<Import>,
}

impl SettingsScreen {
    pub fn new(profile: &Profile) -> SettingsScreen {
        let Preferences { name, server, ice, relays, page, forwarded, .. } = profile.settings();
        let [server, ice, relays, page, forwarded] =
            [server, ice, relays, page, forwarded].map(AddressBox::new);
        SettingsScreen {
            tab: 0,
            name,
            server,
            ice,
            relays,
            page,
            forwarded,
            bindings: BindingsTab::default(),
            import: None,
        }
    }

    /// Asking whether to import `file`.
    pub fn importing(profile: &Profile, file: File) -> SettingsScreen {
        let import = Some(Import::of(&file));
        SettingsScreen { tab: BACKUP_TAB, import, ..SettingsScreen::new(profile) }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        profile: &Profile,
        devices: &Devices,
    ) -> Option<StackRequest> {
        let (mut body, back) = ui.page("Settings", 560.0);
        ui.tabs(body.row(theme::ROW), &["General", "Controls", "Backup"], &mut self.tab);
        let (mut settings, mut request) = (profile.settings(), back.then_some(StackRequest::Back));
        ui.scroll(&format!("settings-{}", self.tab), body, |ui, column| match self.tab {
            0 => self.general(ui, column, &mut settings),
            BACKUP_TAB => request = request.take().or(backup::tab(ui, column, profile)),
            _ => self.bindings.show(ui, column, &settings, &devices.layout),
        });
        self.bindings.listen(ui, &devices.pressed, &mut settings);
        if settings != profile.settings() {
            profile.change_settings(|stored| *stored = settings);
        }
        if let Some(import) = self.import.take() {
            // Its settings may have replaced those in the boxes.
            let import = import.show(ui, profile);
            *self = SettingsScreen { tab: self.tab, import, ..SettingsScreen::new(profile) };
        }
        request
    }

    fn general(&mut self, ui: &mut Ui, column: &mut Rect, settings: &mut Preferences) {
        ui.caption(column, "Your name");
        let name = Field::new("name", "Your name", NAME_CHARS).hint(&settings.name);
        if ui.field(column.row(theme::ROW), name, &mut self.name).changed {
            settings.name = self.name.clone();
        }
        ui.caption(column, "Picture");
        let size = format!("{}%", settings.text_size);
        let step = ui.stepper(column.row(theme::ROW), "Text size", &size) as i8 * TEXT_SIZE_STEP;
        settings.text_size = settings
            .text_size
            .saturating_add_signed(step)
            .clamp(*TEXT_SIZES.start(), *TEXT_SIZES.end());
        ui.toggle(column.cut_top(theme::ROW), "Full screen", &mut settings.full_screen);
        ui.toggle(column.cut_top(theme::ROW), "Colour-blind palette", &mut settings.colour_blind);
        if platform::reduces_motion() {
            ui.label(
                "Reduced motion is on, as your system asks.",
                column.cut_top(theme::ROW),
                Text::BODY,
            );
        } else {
            ui.toggle(column.cut_top(theme::ROW), "Reduced motion", &mut settings.reduced_motion);
        }
        ui.toggle(column.cut_top(theme::ROW), "Reduced flashing", &mut settings.reduced_flashing);
        ui.toggle(column.cut_top(theme::ROW), "Tips in a first match", &mut settings.tips);
        ui.caption(column, "Sound");
        for (label, percent) in
            [("Music", &mut settings.music_volume), ("Effects", &mut settings.effects_volume)]
        {
            let mut volume = f32::from(*percent) / 100.0;
            if ui.slider(column.cut_top(theme::ROW), label, &mut volume) {
                *percent = (volume * 100.0).round() as u8;
            }
        }
        self.network(ui, column, settings);
    }

    fn network(&mut self, ui: &mut Ui, column: &mut Rect, settings: &mut Preferences) {
        ui.caption(column, "Server for new rooms");
        let hint = match platform::default_server() {
            Some(_) if platform::IS_WEB => "This site",
            Some(_) => "The built-in one",
            None => "None is needed",
        };
        let note = "The server only introduces players. No match passes through it.";
        self.server.show::<Server>(
            ui,
            column,
            ["server", "Server for new rooms", hint, note],
            &mut settings.server,
        );
        ui.caption(column, "STUN and TURN");
        let note =
            "For relays, or a server that names none: stun:HOST:PORT, turn:USER:PASSWORD@HOST:PORT";
        let hint = "The usual ones";
        self.ice.show::<IceServers>(
            ui,
            column,
            ["ice", "STUN and TURN", hint, note],
            &mut settings.ice,
        );
        ui.caption(column, "Relays");
        ui.toggle(
            column.cut_top(theme::ROW),
            "Use relays without asking",
            &mut settings.allow_relays,
        );
        let note = "The Nostr relays of your rooms for the internet: wss://HOST, wss://HOST/PATH";
        let texts = ["relays", "Relays", "The usual ones", note];
        self.relays.show::<RelayList>(ui, column, texts, &mut settings.relays);
        if !platform::IS_WEB {
            ui.caption(column, "Page for guests");
            let texts = [
                "page",
                "Page for guests",
                "https://HOST/PATH/",
                "What your links for the internet open in a browser.",
            ];
            self.page.show::<Page>(ui, column, texts, &mut settings.page);
            ui.caption(column, "Your router");
            ui.toggle(
                column.cut_top(theme::ROW),
                "Open a port for the internet",
                &mut settings.open_port,
            );
            let note = "If you have forwarded a port by hand, to the same port here and for TCP and UDP: its outside address, as HOST:PORT.";
            let texts = ["forwarded", "Forwarded address", "The router is asked", note];
            self.forwarded.show::<PublicAddress>(ui, column, texts, &mut settings.forwarded);
        }
    }
}

/// A box for an address.
struct AddressBox {
    typed: String,
    /// What was stored when the typing began.
    before: String,
}

impl AddressBox {
    fn new(stored: String) -> AddressBox {
        AddressBox { typed: stored.clone(), before: stored }
    }

    /// Draws it, given its id, name, hint and note. What does not read as a `T` leaves the setting as it
    /// was before, though a part of it may have read as one on the way.
    fn show<T: FromStr<Err: Display>>(
        &mut self,
        ui: &mut Ui,
        column: &mut Rect,
        [id, name, hint, note]: [&str; 4],
        stored: &mut String,
    ) {
        let field = Field::new(id, name, SERVER_CHARS).hint(hint).correcting();
        let changed = ui.field(column.row(theme::ROW), field, &mut self.typed).changed;
        let error = self.typed.parse::<T>().err().filter(|_| !self.typed.trim().is_empty());
        if changed {
            stored.clone_from(if error.is_some() { &self.before } else { &self.typed });
        }
        if !ui.is_typing_in(id) {
            self.before.clone_from(stored);
        }
        match error {
            Some(error) => {
                let text = format!("Not saved: {error}");
                ui.status(id, &text);
                ui.prose(column, &text, Text::SMALL.color(theme::BAD))
            }
            None => ui.prose(column, note, Text::SMALL),
        }
    }
}
