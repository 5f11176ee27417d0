//! The screens that open over the home screen or a room: settings, history and replays.

use std::path::Path;

use peercade_profile::{MatchId, Profile};
use peercade_rules::GAMES;
use peercade_session::Action;
use peercade_session::replay::{Playback, Replay, ReplayError};
use peercade_ui::Ui;

use super::dialog;
use super::files::{File, Files, Kind};
use super::history::{HistoryScreen, Tab};
use super::navigation::{Destination, Request, Screen, Shown, StackRequest};
use super::replay::ReplayScreen;
use super::settings::SettingsScreen;
use crate::controls::Devices;
use crate::recorder::Recorder;

enum Layer {
    Settings(Box<SettingsScreen>),
    History(Box<HistoryScreen>),
    Replay(Box<ReplayScreen>),
}

/// The last screen shows, and Back leads to the one before it.
pub struct ScreenStack {
    profile: Profile,
    recorder: Recorder,
    files: Files,
    layers: Vec<Layer>,
    /// A title and a message, over the screen.
    notice: Option<(&'static str, String)>,
}

impl ScreenStack {
    /// With no screen open.
    pub fn new(profile: Profile, recorder: Recorder) -> ScreenStack {
        ScreenStack { profile, recorder, files: Files::default(), layers: Vec::new(), notice: None }
    }

    /// Whether it has a screen to show.
    pub fn is_open(&self) -> bool {
        !self.layers.is_empty()
    }

    /// Opens a screen over the others.
    pub fn open(&mut self, destination: Destination) {
        let history =
            |tab| Layer::History(Box::new(HistoryScreen::new(self.recorder.settled(), tab)));
        let layer = match destination {
            Destination::Settings => Layer::Settings(Box::new(SettingsScreen::new(&self.profile))),
            Destination::History => history(Tab::Matches),
            Destination::Scores => history(Tab::Scores),
            Destination::Replay(id) => {
                self.watch_stored(id);
                // A notice needs a screen to lie on.
                return self.open_any();
            }
        };
        self.layers.push(layer);
    }

    fn open_any(&mut self) {
        if !self.is_open() {
            self.open(Destination::History);
        }
    }

    /// Opens a replay, or offers to import a profile.
    pub fn open_file(&mut self, path: &Path) {
        self.open_any();
        self.files.choose(path);
    }

    /// Closes every screen.
    pub fn close(&mut self) {
        self.layers.clear();
    }

    /// What the game's view shows to tests, in a replay.
    pub fn game_facts(&self) -> Option<serde_json::Value> {
        let Layer::Replay(replay) = self.layers.last()? else { return None };
        Some(replay.facts.to_json())
    }

    /// Draws the last screen, if there is one. `devices` names the keys and pad buttons that went
    /// down in this frame, and `fresh` is the match that has just been played.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        devices: &Devices,
        fresh: Option<MatchId>,
    ) -> Option<Shown> {
        let (screen, request) = match self.layers.last_mut()? {
            Layer::Settings(it) => (Screen::Settings, it.show(ui, &self.profile, devices)),
            Layer::History(it) => (Screen::History, it.show(ui, fresh)),
            Layer::Replay(it) => {
                let request = it.show(ui).unwrap_or_else(|error| {
                    self.notice = Some(unplayable(&it.file.name, &error));
                    Some(StackRequest::Back)
                });
                (Screen::Replay, request)
            }
        };
        match self.files.show(ui) {
            Some(Ok(file)) if Kind::of(&file.name) == Kind::Replay => self.watch(file, None),
            Some(Ok(file)) => {
                self.layers =
                    vec![Layer::Settings(Box::new(SettingsScreen::importing(&self.profile, file)))];
            }
            Some(Err(cause)) => self.notice = Some(("Cannot open the file", cause)),
            None => {}
        }
        self.notice.take_if(|(title, text)| dialog::notice(ui, title, text));
        let request = request.and_then(|request| self.handle(request));
        if self.notice.is_some() {
            self.open_any();
        }
        Some((screen, request))
    }

    fn handle(&mut self, request: StackRequest) -> Option<Request> {
        match request {
            StackRequest::Back => drop(self.layers.pop()),
            StackRequest::Watch(id) => self.watch_stored(id),
            StackRequest::Pick(kind) => self.files.pick(kind),
            StackRequest::Save(file) => {
                self.notice = Some(match self.files.save(&file) {
                    Ok(place) => ("Exported", place),
                    Err(cause) => ("Cannot export", cause),
                });
            }
            StackRequest::Continue(id) => {
                if let Some(resume) = self.profile.find(id).and_then(|it| self.profile.resume(&it))
                {
                    return self.handle(StackRequest::Resume(resume));
                }
                let text = "It has been finished meanwhile, or its replay cannot be read.";
                self.notice = Some(("Cannot continue the match", text.into()));
            }
            StackRequest::ContinueCup(record) => {
                self.close();
                return Some(Request::Play(self.profile.resume_cup(&record)));
            }
            StackRequest::Resume(resume) => {
                self.close();
                return Some(Request::Play(vec![Action::Resume(resume)]));
            }
        }
        None
    }

    fn watch_stored(&mut self, id: MatchId) {
        match self.profile.replay(id) {
            Some(bytes) => self.watch(File { name: Kind::Replay.file_name(id), bytes }, Some(id)),
            None => self.notice = Some(("No replay", "It is no longer stored.".into())),
        }
    }

    fn watch(&mut self, file: File, stored_as: Option<MatchId>) {
        match Replay::read(&file.bytes).and_then(|replay| Playback::new(GAMES, replay)) {
            Ok(playback) => {
                self.layers.retain(|layer| !matches!(layer, Layer::Replay(_)));
                let record = stored_as.and_then(|id| self.profile.find(id));
                let screen =
                    ReplayScreen::new(playback, file, record, self.profile.identity().key());
                self.layers.push(Layer::Replay(Box::new(screen)));
            }
            Err(error) => self.notice = Some(unplayable(&file.name, &error)),
        }
    }
}

fn unplayable(name: &str, error: &ReplayError) -> (&'static str, String) {
    ("Cannot play the replay", format!("{name}: {error}."))
}
