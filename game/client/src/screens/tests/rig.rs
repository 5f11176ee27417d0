//! The screens as the app joins them, around a room whose view the test makes up.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use peercade_profile::Profile;
use peercade_session::{Entry, View};
use peercade_ui::sound::Mixer;
use peercade_ui::{Device, InputEvent, Key, Output, Phase, Ui, Vec2, Viewport};
use tempfile::TempDir;

use super::picture::Painter;
use super::rooms::NAMES;
use crate::controls::Devices;
use crate::platform::NearbyRoom;
use crate::recorder::Recorder;
use crate::room::{Address, RoomClient};
use crate::screens::*;

/// Names a folder for a picture of every screen that is checked.
const PICTURES: &str = "PEERCADE_TEST_SCREENS";

pub struct Rig {
    pub ui: Ui,
    pub profile: Profile,
    pub devices: Devices,
    pub toasts: Toasts,
    pub home: Home,
    pub join_form: JoinForm,
    pub nearby: Vec<NearbyRoom>,
    pub stack: ScreenStack,
    pub room: Option<(RoomClient, RoomScreens)>,
    pub saved: Option<SavedResult>,
    pub unasked: Option<consent::Question>,
    pub name_prompt: Option<NamePrompt>,
    pub output: Output,
    pub screen: Screen,
    /// What the screens have asked of the app.
    pub requests: Vec<Request>,
    /// What [`Rig::check`] has found, and on which screens it has been.
    pub faults: Vec<String>,
    pub checked: BTreeSet<String>,
    pub folder: TempDir,
    recorder: Recorder,
    size: Vec2,
    device: Device,
    time: f64,
    pictures: Option<(PathBuf, Painter)>,
}

impl Rig {
    pub fn new(size: Vec2, device: Device) -> Rig {
        let folder = TempDir::new().unwrap();
        let profile = Profile::open_in(folder.path());
        profile.change_settings(|settings| settings.name = NAMES[0].into());
        let recorder = Recorder::new(profile.clone());
        let mut rig = Rig {
            ui: crate::games::tests::screen(),
            devices: Devices::default(),
            toasts: Toasts::default(),
            home: Home::new(),
            join_form: JoinForm::default(),
            nearby: Vec::new(),
            stack: ScreenStack::new(profile.clone(), recorder.clone()),
            room: None,
            saved: None,
            unasked: None,
            name_prompt: None,
            output: Output::default(),
            screen: Screen::Home,
            requests: Vec::new(),
            faults: Vec::new(),
            checked: BTreeSet::new(),
            pictures: std::env::var_os(PICTURES).map(|folder| (folder.into(), Painter::new())),
            time: 0.0,
            folder,
            profile,
            recorder,
            size,
            device,
        };
        rig.use_device(device);
        rig
    }

    pub fn with_text_size(mut self, percent: u16) -> Rig {
        self.ui.prefs.text_percent = percent;
        self
    }

    pub fn use_device(&mut self, device: Device) {
        self.device = device;
        self.ui.push(InputEvent::Used(device));
        self.settle();
    }

    /// Opens an offline room, and has it pass for the room at `address`.
    pub fn enter(&mut self, address: Option<Address>) {
        let (storage, signals) = (
            (&self.profile, self.recorder.clone(), Default::default()),
            (Mixer::default(), Arc::new(|| ()) as _),
        );
        let mut client =
            RoomClient::open(storage, NAMES[0].into(), (Entry::Offline, None), Vec::new(), signals);
        Arc::make_mut(&mut client.view).lobby.online = address.is_some();
        (client.address, self.saved) = (address, None);
        self.room = Some((client, RoomScreens::default()));
        self.settle();
    }

    pub fn client(&mut self) -> &mut RoomClient {
        &mut self.room.as_mut().expect("a room is open").0
    }

    /// Changes what the room shows.
    pub fn change(&mut self, change: impl FnOnce(&mut View)) {
        change(Arc::make_mut(&mut self.client().view));
        self.settle();
    }

    pub fn frame(&mut self, seconds: f64) {
        self.time += seconds;
        let Rig { devices, profile, toasts, join_form, saved, recorder, .. } = self;
        self.output =
            self.ui.frame(Viewport { pixels: self.size, density: 1.0 }, self.time, |ui| {
                devices.note_device(ui.device());
                backdrop(ui, self.screen != Screen::Match);
                let (screen, request) =
                    match (self.stack.show(ui, devices, None), &self.unasked, &mut self.room) {
                        (Some(shown), ..) => shown,
                        _ if let Some(prompt) = &mut self.name_prompt => {
                            (Screen::Name, prompt.show(ui, profile).map(|_| Request::Leave))
                        }
                        (_, Some(question), _) => {
                            (Screen::Consent, consent::ask(ui, question).map(|_| Request::Leave))
                        }
                        (.., Some((client, screens))) => {
                            let cx = Context {
                                devices,
                                profile,
                                saved: saved.as_mut(),
                                toasts,
                                join_form,
                            };
                            let shown = screens.show(ui, client, cx);
                            client.events.clear();
                            shown
                        }
                        _ => self.home.show(ui, profile, recorder, join_form, &self.nearby, None),
                    };
                if std::mem::replace(&mut self.screen, screen) != screen {
                    ui.begin_screen(screen.spoken());
                }
                self.requests.extend(request);
                ui.pad_keyboard();
                toasts.show(ui);
                devices.settle(ui, screen == Screen::Match);
            });
        if let Some((_, painter)) = &mut self.pictures {
            self.output.patches.iter().for_each(|patch| painter.patch(patch));
        }
    }

    /// Lets all input be taken, and half a second pass.
    pub fn settle(&mut self) {
        while self.ui.is_behind() {
            self.frame(0.01);
        }
        (0..3).for_each(|_| self.frame(0.17));
    }

    pub fn wait(&mut self, seconds: u32) {
        (0..4 * seconds).for_each(|_| self.frame(0.25));
    }

    pub fn place_of(&self, id: &str) -> Option<Vec2> {
        self.output.targets.iter().find(|target| target.id == id).map(|it| it.rect.center())
    }

    pub fn shows(&self, words: &str) -> bool {
        self.output.texts.iter().any(|text| text.contains(words))
    }

    /// Clicks a widget, after scrolling down to it if need be.
    #[track_caller]
    pub fn click(&mut self, id: &str) {
        for turn in 0..120_u8 {
            if let Some(at) = self.place_of(id) {
                self.ui.push(InputEvent::Mouse(Phase::Down, at));
                self.ui.push(InputEvent::Mouse(Phase::Up, at));
                self.ui.push(InputEvent::Mouse(Phase::Cancel, at));
                return self.use_device(self.device);
            }
            let across = [0.2, 0.5, 0.8][usize::from(turn % 3)];
            self.ui.push(InputEvent::Mouse(Phase::Move, self.size * Vec2::new(across, 0.6)));
            self.ui.push(InputEvent::Wheel(-2.0));
            self.frame(0.01);
        }
        panic!("there is no `{id}` on {:?}: {:?}", self.screen, self.output.texts);
    }

    pub fn press(&mut self, key: Key) {
        self.ui.push(InputEvent::Key(key, Device::Keys));
        self.use_device(self.device);
    }

    /// Types as the window reports it: each character as text, and as a key.
    pub fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.ui.push(InputEvent::Text(character.into()));
            let key = if character == ' ' { Key::Space } else { Key::Char(character) };
            self.ui.push(InputEvent::Key(key, Device::Keys));
        }
        self.settle();
    }

    /// Notes what is wrong with the layout of what shows, or with what a screen reader gets of it.
    pub fn check(&mut self, name: &str) {
        self.settle();
        self.checked.insert(format!("{:?}", self.screen));
        self.faults.extend(self.ui.layout_faults().iter().map(|fault| format!("{name}: {fault}")));
        let nodes = self.ui.nodes();
        for (index, node) in nodes.iter().enumerate() {
            let is_twice = nodes[..index].iter().any(|other| other.id == node.id);
            if node.name.is_empty() || is_twice {
                self.faults.push(format!("{name}: `{}` has no name, or another's id", node.id));
            }
        }
        if let Some((folder, painter)) = &self.pictures {
            let (Vec2 { x, y }, percent) = (self.size, self.ui.prefs.text_percent);
            let file = format!("{x}x{y} {percent} {name}.ppm").replace(' ', "-");
            painter.write(&self.output.mesh, self.size, &folder.join(file));
        }
    }

    /// Clicks a widget, and checks what that brings.
    #[track_caller]
    pub fn visit(&mut self, id: &str, name: &str) {
        self.click(id);
        self.check(name);
    }
}
