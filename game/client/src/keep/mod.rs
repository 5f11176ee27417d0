//! The screens over what a player keeps: settings, history, high scores and replays.

mod backup;
mod bindings;
mod boards;
mod files;
mod history;
mod recorder;
mod result;
mod settings;
mod viewer;
mod words;

use peercade_profile::{History, MatchId, Profile};
use peercade_rules::GAMES;
use peercade_session::replay::{Playback, Replay, ReplayError};
use peercade_session::{Action, Event, Resume};
use peercade_ui::{Button, Key, Rect, Text, Ui, theme};

use files::{File, Files, Kind};
use history::{HistoryPage, Tab};
pub use recorder::Recorder;
use result::Aftermath;
use settings::SettingsPage;
use viewer::Viewer;

/// Where the screens can be entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Settings,
    History,
    Scores,
}

/// What a screen asks of [`Keep`].
enum Wish {
    Back,
    Open(Page),
    Watch(MatchId),
    Pick(Kind),
    Save(File),
    Continue(MatchId),
    Resume(Resume),
}

enum Screen {
    Settings(SettingsPage),
    History(HistoryPage),
    Viewer(Box<Viewer>),
}

/// Shows the screens over the profile.
pub struct Keep {
    profile: Profile,
    recorder: Recorder,
    files: Files,
    /// The last is showing; Back leads to the one before it.
    screens: Vec<Screen>,
    /// A title and a message, over the screen.
    notice: Option<(&'static str, String)>,
    aftermath: Option<Aftermath>,
    /// Worked out when first asked for after a change.
    resumable: Option<Option<(String, Action)>>,
}

impl Keep {
    pub fn new(profile: Profile, recorder: Recorder) -> Keep {
        Keep {
            recorder,
            profile,
            files: Files::default(),
            screens: Vec::new(),
            notice: None,
            aftermath: None,
            resumable: None,
        }
    }

    pub fn open(&mut self, page: Page) {
        // An import may follow.
        self.resumable = None;
        let history = |tab| Screen::History(HistoryPage::new(self.history(), tab));
        let screen = match page {
            Page::Settings => Screen::Settings(SettingsPage::new(&self.profile)),
            Page::History => history(Tab::Matches),
            Page::Scores => history(Tab::Scores),
        };
        self.screens.push(screen);
    }

    /// Whether [`Keep::show`] has something to show.
    pub fn is_open(&self) -> bool {
        !self.screens.is_empty()
    }

    /// What tests know the open screen as.
    pub fn screen_name(&self) -> &'static str {
        match self.screens.last() {
            Some(Screen::Settings(_)) => "settings",
            Some(Screen::Viewer(_)) => "replay",
            Some(Screen::History(_)) | None => "history",
        }
    }

    /// What the game's view shows to tests, in a replay.
    pub fn game_facts(&self) -> Option<serde_json::Value> {
        let Screen::Viewer(viewer) = self.screens.last()? else { return None };
        Some(viewer.facts.to_json())
    }

    /// Takes each of a room's events.
    pub fn observe(&mut self, event: &Event, online: bool) {
        match event {
            // Friends may begin a match while this player is in the settings or a replay.
            Event::Started { tick, .. } => {
                let was_over = self.aftermath.take().is_some();
                if was_over || (online && tick.0 == 0) {
                    self.screens.clear();
                }
            }
            Event::Recorded(recording) => {
                self.resumable = None;
                if recording.result.is_decided()
                    && let Some(record) = self.recorder.record_of(recording)
                {
                    self.aftermath = Some(Aftermath::new(&record, recording, &self.history()));
                }
            }
            _ => {}
        }
    }

    /// The unfinished offline match to offer on the home screen: a label, and the way into it.
    pub fn resumable(&mut self) -> Option<(String, Action)> {
        if self.resumable.is_none() {
            self.resumable = Some(self.latest_unfinished());
        }
        self.resumable.clone()?
    }

    fn latest_unfinished(&self) -> Option<(String, Action)> {
        let record = self.history().unfinished()?.clone();
        let (game, clock) = (words::game(&record.game, ""), words::clock(record.seconds));
        Some((format!("Continue {game} · {clock}"), Action::Resume(self.profile.resume(&record)?)))
    }

    fn history(&self) -> History {
        self.recorder.settled().history()
    }

    /// The height of [`Keep::result_row`].
    pub fn result_height(&self) -> f32 {
        self.aftermath.as_ref().map_or(0.0, Aftermath::height)
    }

    /// Takes the name entry for a high score, and the way to the replay, off the top of `column`.
    pub fn result_row(&mut self, ui: &mut Ui, column: &mut Rect) {
        let wish = self.aftermath.as_mut().and_then(|it| it.show(ui, column, &self.profile));
        self.grant(wish);
    }

    /// Opens a replay, or offers to import a profile.
    pub fn open_file(&mut self, path: &std::path::Path) {
        if !self.is_open() {
            self.open(Page::History);
        }
        self.files.choose(path);
    }

    /// Draws the open screen. `pressed` names the keys and pad buttons that went down this frame.
    /// Gives what a new offline room needs to play a saved match on.
    pub fn show(&mut self, ui: &mut Ui, pressed: &[String]) -> Option<Action> {
        let fresh = self.aftermath.as_ref().map(|it| it.id);
        let wish = match self.screens.last_mut()? {
            Screen::Settings(page) => page.show(ui, &self.profile, pressed),
            Screen::History(page) => page.show(ui, fresh),
            Screen::Viewer(viewer) => match viewer.show(ui) {
                Ok(wish) => wish,
                Err(error) => {
                    self.notice = Some(unplayable(&viewer.file.name, &error));
                    Some(Wish::Back)
                }
            },
        };
        match self.files.show(ui) {
            Some(Ok(file)) => self.take_in(file),
            Some(Err(cause)) => self.notice = Some(("Cannot open the file", cause)),
            None => {}
        }
        self.show_notice(ui);
        self.grant(wish)
    }

    fn grant(&mut self, wish: Option<Wish>) -> Option<Action> {
        match wish? {
            Wish::Back => drop(self.screens.pop()),
            Wish::Open(page) => self.open(page),
            Wish::Watch(id) => match self.profile.replay(id) {
                Some(bytes) => {
                    self.watch(File { name: Kind::Replay.file_name(id), bytes }, Some(id))
                }
                None => self.notice = Some(("No replay", "It is no longer stored.".into())),
            },
            Wish::Pick(kind) => self.files.pick(kind),
            Wish::Save(file) => {
                self.notice = Some(match self.files.save(&file) {
                    Ok(place) => ("Exported", place),
                    Err(cause) => ("Cannot export", cause),
                });
            }
            Wish::Continue(id) => {
                match self.profile.find(id).and_then(|it| self.profile.resume(&it)) {
                    Some(resume) => return self.grant(Some(Wish::Resume(resume))),
                    None => {
                        let text = "It has been finished meanwhile, or its replay cannot be read.";
                        self.notice = Some(("Cannot continue the match", text.into()));
                    }
                }
            }
            Wish::Resume(resume) => {
                self.screens.clear();
                return Some(Action::Resume(resume));
            }
        }
        // A notice needs a screen to lie on.
        if self.notice.is_some() && !self.is_open() {
            self.open(Page::History);
        }
        None
    }

    fn take_in(&mut self, file: File) {
        match Kind::of(&file.name) {
            Kind::Replay => self.watch(file, None),
            Kind::Profile => {
                self.resumable = None;
                self.screens = vec![Screen::Settings(SettingsPage::importing(&self.profile, file))];
            }
        }
    }

    fn watch(&mut self, file: File, stored_as: Option<MatchId>) {
        match Replay::read(&file.bytes).and_then(|replay| Playback::new(GAMES, replay)) {
            Ok(playback) => {
                self.screens.retain(|screen| !matches!(screen, Screen::Viewer(_)));
                let record = stored_as.and_then(|id| self.profile.find(id));
                let viewer = Viewer::new(playback, file, record, self.profile.identity().key());
                self.screens.push(Screen::Viewer(Box::new(viewer)));
            }
            Err(error) => self.notice = Some(unplayable(&file.name, &error)),
        }
    }

    fn show_notice(&mut self, ui: &mut Ui) {
        if let Some((title, text)) = &self.notice {
            let buttons = message(ui, title, text);
            if ui.button(buttons, Button::new("OK").primary().key(Key::Escape)) {
                self.notice = None;
            }
        }
    }
}

fn unplayable(name: &str, error: &ReplayError) -> (&'static str, String) {
    ("Cannot play the replay", format!("{name}: {error}."))
}

/// Begins a dialog with a title and a paragraph, and gives the row for its buttons.
fn message(ui: &mut Ui, title: &str, text: &str) -> Rect {
    let width = (ui.screen().w - 48.0).min(420.0);
    let height = ui.paragraph_height(text, width, Text::BODY);
    let mut body = ui.dialog(width, 28.0 + height + theme::ROW + 3.0 * theme::GAP);
    let buttons = body.cut_bottom(theme::ROW);
    ui.label(title, body.row(28.0), Text::HEADING);
    ui.paragraph(text, body, Text::BODY);
    buttons
}
