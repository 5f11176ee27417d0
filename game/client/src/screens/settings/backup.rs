//! Exports and imports. Scores go anywhere; the key goes only where the player sends it on purpose.

use peercade_profile::{Backup, Imported, Profile};
use peercade_ui::{Button, Key, Rect, Text, Ui, theme};

use crate::platform;
use crate::screens::dialog::{message, notice};
use crate::screens::files::{File, Kind};
use crate::screens::navigation::StackRequest;

/// For the players of Safari, and of every browser on an iPhone.
pub const MAY_BE_CLEARED: &str = "This browser may clear your history and settings after seven days \
    without a visit. To keep a copy, export your profile under Settings, Backup.";

/// Draws the settings' Backup tab.
pub fn tab(ui: &mut Ui, column: &mut Rect, profile: &Profile) -> Option<StackRequest> {
    let intro = "Your settings, history, high scores and replays stay on this device, and a browser \
                 keeps one set for each address. Export them as one file to keep a copy, or to take \
                 them to a friend's page. It holds nothing secret.";
    column.cut_top(theme::GAP);
    ui.prose(column, intro, Text::BODY);
    if platform::may_clear_storage() {
        ui.prose(column, MAY_BE_CLEARED, Text::BODY.color(theme::GOLD));
    }
    column.cut_top(theme::GAP);
    let [export, import] = column.row(theme::ROW).columns(theme::GAP);
    let export = ui.button(export, Button::new("Export profile").icon("ui/save"));
    let import = ui.button(import, Button::new("Import profile").icon("ui/folder"));

    ui.caption(column, "Moving to another device of your own");
    let warning = "This file also holds the secret key by which friends know you. Whoever has it \
                   can play as you, so never open it on a page that somebody else hosts.";
    ui.prose(column, warning, Text::SMALL);
    column.cut_top(theme::GAP);
    let with_key = Button::new("Export with my secret key").id("export-key").icon("ui/lock");
    let with_key = ui.button(column.row(theme::ROW), with_key);

    let save =
        |stem, bytes| StackRequest::Save(File { name: Kind::Profile.file_name(stem), bytes });
    let export = export.then(|| save("profile", profile.export()));
    let with_key = with_key.then(|| save("secret-key", profile.export_with_key()));
    export.or(with_key).or(import.then_some(StackRequest::Pick(Kind::Profile)))
}

/// The dialog of an import.
pub enum Import {
    /// The file's name, and what it holds.
    Offered(String, Backup),
    /// A title and a message.
    Done(&'static str, String),
}

impl Import {
    pub fn of(file: &File) -> Import {
        match Backup::read(&file.bytes) {
            Ok(backup) => Import::Offered(file.name.clone(), backup),
            Err(error) => Import::Done("Cannot import", format!("{}: {error}.", file.name)),
        }
    }

    /// Draws it, and gives what shows in the next frame.
    pub fn show(self, ui: &mut Ui, profile: &Profile) -> Option<Import> {
        let (name, backup) = match self {
            Import::Offered(name, backup) => (name, backup),
            Import::Done(title, text) => {
                return (!notice(ui, title, &text)).then_some(Import::Done(title, text));
            }
        };
        let mut text = format!(
            "The matches in {name} are added to your history, and its settings take the place of yours."
        );
        if backup.has_key() {
            text += " It also holds a secret key. Take that only on a device or a site of your own: \
                     friends then know you as that player.";
        }
        let mut buttons = message(ui, "Import this profile?", &text);
        let width = buttons.w / if backup.has_key() { 3.0 } else { 2.0 };
        let cancel = Button::new("Cancel").key(Key::Escape);
        let cancelled = ui.button(buttons.cut_left(width - 4.0), cancel);
        buttons.cut_left(6.0);
        let import = buttons.cut_right(width - 4.0);
        buttons.cut_right(6.0);
        let with_key = backup.has_key()
            && ui.button(buttons, Button::new("With key").id("import-key").irreversible());
        let label = if backup.has_key() { "Without" } else { "Import" };
        if !ui.button(import, Button::new(label).id("import").color(theme::GOLD).irreversible())
            && !with_key
        {
            return (!cancelled).then_some(Import::Offered(name, backup));
        }
        Some(match profile.import(if with_key { backup } else { backup.without_key() }) {
            Ok(imported) => Import::Done("Imported", summary(imported, with_key)),
            Err(error) => Import::Done("Cannot import", format!("{name}: {error}.")),
        })
    }
}

fn summary(Imported { matches, dropped_records, dropped_replays }: Imported, key: bool) -> String {
    let mut text = format!("New matches: {matches}.");
    if dropped_records > 0 {
        text += &format!(
            " The history is full, so the oldest {dropped_records} stay only in your totals."
        );
    }
    if dropped_replays > 0 {
        text += &format!(" There was no room for the replays of {dropped_replays} old matches.");
    }
    if key {
        text += " Friends know you as that player from the next start.";
    }
    text
}
