//! On the desktop, exports go to the Downloads folder, and a dialog offers the files there.

use std::cmp::Reverse;
use std::fs;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use directories::UserDirs;
use peercade_session::text;
use peercade_ui::{Button, Field, Key, Text, Ui, theme};

use super::{File, Kind, NAME_CHARS};

/// The most files that the dialog lists.
const LISTED: usize = 50;
const PATH_CHARS: usize = 1000;

#[derive(Default)]
pub struct Files {
    picker: Option<Picker>,
    chosen: Option<PathBuf>,
}

struct Picker {
    folder: PathBuf,
    /// Newest first.
    found: Vec<PathBuf>,
    typed: String,
}

impl Files {
    /// Asks the player for a file.
    pub fn pick(&mut self, kind: Kind) {
        let folder = downloads();
        let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
        let mut found: Vec<_> =
            entries.map(|entry| entry.path()).filter(|path| kind.names(&name(path))).collect();
        found.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|it| it.modified()).ok()));
        found.truncate(LISTED);
        self.picker = Some(Picker { folder, found, typed: String::new() });
    }

    /// Takes a file that was dropped on the window, or named on the command line.
    pub fn choose(&mut self, path: &Path) {
        (self.picker, self.chosen) = (None, Some(path.to_owned()));
    }

    /// Draws the dialog, if it is open, and gives the file once there is one.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Result<File, String>> {
        if let Some(picker) = &mut self.picker {
            let (chosen, cancelled) = picker.show(ui);
            self.picker.take_if(|_| cancelled || chosen.is_some());
            self.chosen = chosen;
        }
        let path = self.chosen.take()?;
        Some(read(&path).map_err(|error| format!("{}: {error}", path.display())))
    }

    /// Saves it under a name that is still free, and says where.
    pub fn save(&self, file: &File) -> Result<String, String> {
        let folder = downloads();
        let mut path = folder.join(&file.name);
        let mut options = fs::File::options();
        // A profile may hold the player's key.
        #[cfg(unix)]
        if Kind::of(&file.name) == Kind::Profile {
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        for copy in 2.. {
            match options
                .write(true)
                .create_new(true)
                .open(&path)
                .and_then(|mut new| new.write_all(&file.bytes))
            {
                Ok(()) => break,
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    let (stem, end) = file.name.rsplit_once('.').unwrap_or((&file.name, ""));
                    path = folder.join(format!("{stem}-{copy}.{end}"));
                }
                Err(error) => return Err(format!("{}: {error}", path.display())),
            }
        }
        Ok(format!("Saved as {}", path.display()))
    }
}

impl Picker {
    /// Gives the chosen file, and whether the player gave up.
    fn show(&mut self, ui: &mut Ui) -> (Option<PathBuf>, bool) {
        let list_height = self.found.len().clamp(1, 5) as f32 * 48.0;
        let mut body = ui.dialog(480.0, list_height + 180.0);
        ui.label("Open a file", body.cut_top(28.0), Text::HEADING);
        ui.label(&format!("In {}", self.folder.display()), body.row(22.0), Text::SMALL);
        let [cancel, open] = body.cut_bottom(theme::ROW).columns(theme::GAP);
        let path_row = body.cut_bottom(theme::ROW + 2.0 * theme::GAP).pad(0.0, theme::GAP);
        let mut chosen = None;
        ui.scroll("files", body, |ui, column| {
            for (index, path) in self.found.iter().enumerate() {
                let row = column.cut_top(48.0).pad(0.0, 2.0);
                if ui.button(row, Button::new(&name(path)).id(&format!("file-{index}"))) {
                    chosen = Some(path.clone());
                }
            }
        });
        if self.found.is_empty() {
            ui.label("There is none here.", body, Text::BODY.color(theme::MUTED).center());
        }
        let hint = "Type a path, or drop a file on the window";
        let field = Field::new("path", "Path", PATH_CHARS).hint(hint).correcting();
        let submitted = ui.field(path_row, field, &mut self.typed).submitted;
        let cancelled = ui.button(cancel, Button::new("Cancel").key(Key::Escape));
        // File managers copy a path with quotes round it.
        let typed = self.typed.trim().trim_matches(['"', '\'']);
        let opened = ui.button(open, Button::new("Open").enabled(!typed.is_empty()));
        (chosen.or((submitted || opened).then(|| self.folder.join(typed))), cancelled)
    }
}

fn downloads() -> PathBuf {
    let folder = |user: UserDirs| user.download_dir().unwrap_or(user.home_dir()).to_owned();
    UserDirs::new().map_or_else(|| ".".into(), folder)
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn read(path: &Path) -> io::Result<File> {
    let (name, mut bytes) = (name(path), Vec::new());
    let kind = Kind::of(&name);
    fs::File::open(path)?.take(kind.read_bytes() as u64).read_to_end(&mut bytes)?;
    Ok(File { name: text::clean(&name, NAME_CHARS), bytes })
}
