//! The whole program's state: which room the player is in, and so which screen shows.

use std::error::Error;
use std::path::Path;
use std::str::FromStr;

use peercade_profile::{Preferences, Profile};
use peercade_session::{Action, Closed, Entry, Event, Status};
use peercade_transport::{Invite, Meeting, RoomCode, Server};
use peercade_ui::sound::Mixer;
use peercade_ui::{Prefs, Ui};

use crate::controls::Devices;
use crate::music::{MusicPlayer, Track};
use crate::platform::{self, Activity, Lan, Launch, Wake, WebClient};
use crate::recorder::Recorder;
use crate::room::{self, Address, RoomClient};
use crate::screens::{self, Context, Home, JoinForm, Request, RoomScreens, SavedResult, Screen};
use crate::screens::{ScreenStack, Toasts};
use crate::sounds;

/// Everything above the window.
pub struct AppState {
    /// The player's settings in this frame.
    pub preferences: Preferences,
    /// The keys and gamepads.
    pub devices: Devices,
    /// The sound output.
    pub mixer: Mixer,
    /// What the last frame showed.
    pub screen: Screen,
    profile: Profile,
    recorder: Recorder,
    wake: Wake,
    lan: Lan,
    /// Overrides the server in the settings.
    server: Option<Server>,
    room: Option<(RoomClient, RoomScreens)>,
    /// A room on relays that waits for the player to agree to them.
    unasked: Option<(Entry, Address, Vec<Action>)>,
    /// Rooms that were left, until their last events are in.
    leaving: Vec<RoomClient>,
    home: Home,
    join_form: JoinForm,
    stack: ScreenStack,
    /// What the match that has just finished left in the profile.
    saved: Option<SavedResult>,
    toasts: Toasts,
    music: MusicPlayer,
    was_due: bool,
}

impl AppState {
    /// Opens the profile and does what `launch` asks, or else returns to the room that a crash cut short.
    pub fn new(launch: Launch, mixer: Mixer, wake: Wake) -> AppState {
        let profile = Profile::open();
        if let Some(name) = launch.name {
            profile.change_settings(|it| it.name = name);
        }
        let recorder = Recorder::new(profile.clone());
        let mut app = AppState {
            preferences: profile.settings(),
            devices: Devices::default(),
            mixer,
            screen: Screen::Home,
            wake,
            lan: Lan::default(),
            server: launch.server,
            room: None,
            unasked: None,
            leaving: Vec::new(),
            home: Home::new(&profile),
            join_form: JoinForm::default(),
            stack: ScreenStack::new(profile.clone(), recorder.clone()),
            saved: None,
            recorder,
            toasts: Toasts::default(),
            music: MusicPlayer::default(),
            was_due: false,
            profile,
        };
        if let Some((link, error)) = launch.broken_link {
            (app.join_form, app.home.joining) = (JoinForm::broken(link, &error), true);
        }
        let last_code = app.profile.room().map(|room| room.code);
        match launch.invite {
            Some(invite) if last_code == Some(invite.code.to_string()) => {
                app.handle(Request::Return)
            }
            Some(invite) => app.handle(Request::Join(invite)),
            None if launch.create => app.handle(Request::Create(launch.setup)),
            None if !launch.setup.is_empty() => app.handle(Request::Play(launch.setup)),
            None => match launch.file {
                Some(file) => app.open_file(&file),
                None if platform::IS_WEB => {}
                None => app.handle(Request::Return),
            },
        }
        app
    }

    /// Runs one frame.
    pub fn frame(&mut self, ui: &mut Ui) {
        self.follow_preferences(ui);
        self.follow_rooms(ui);
        self.devices.note_device(ui.device());
        if self.client().is_none_or(|it| it.view.play.is_none()) {
            self.devices.reseat_pads();
        }
        screens::backdrop(ui, !self.is_playing());

        let (screen, request) = self.show_screen(ui);
        if std::mem::replace(&mut self.screen, screen) != screen {
            ui.begin_screen();
        }
        if let Some(request) = request {
            self.handle(request);
            ui.animate();
        }
        // A game on the screen calls its player by itself.
        let due = self.is_due();
        if !std::mem::replace(&mut self.was_due, due)
            && due
            && !matches!(self.screen, Screen::Match | Screen::Pause)
        {
            self.mixer.play(sounds::YOUR_TURN, 1.0);
        }
        ui.pad_keyboard();
        self.toasts.show(ui);
        platform::show_activity(self.activity(ui));
        self.devices.settle(ui, self.is_playing());
        self.music.play(self.track(), &self.mixer);
    }

    fn show_screen(&mut self, ui: &mut Ui) -> (Screen, Option<Request>) {
        if let Some((_, address, _)) = &self.unasked {
            let answer = screens::consent::ask(ui, &address.invite);
            if let Some(agreed) = answer {
                self.take_consent(agreed);
                ui.animate();
            }
            return (Screen::Consent, None);
        }
        if self.stack.is_open() {
            self.room.iter_mut().for_each(|(client, screens)| screens.show_unseen(ui, client));
            // An import may change it.
            self.home.note_history_change();
        }
        let fresh = self.saved.as_ref().map(|it| it.id);
        self.stack.show(ui, &self.devices.pressed, fresh).unwrap_or_else(|| match &mut self.room {
            Some((client, screens)) => {
                let cx = Context {
                    devices: &mut self.devices,
                    profile: &self.profile,
                    saved: self.saved.as_mut(),
                    toasts: &mut self.toasts,
                    join_form: &mut self.join_form,
                };
                screens.show(ui, client, cx)
            }
            None => {
                let (server, nearby) = (self.usual_server(), self.lan.rooms());
                self.home.show(
                    ui,
                    &self.profile,
                    &self.recorder,
                    &mut self.join_form,
                    &nearby,
                    server.as_ref(),
                )
            }
        })
    }

    /// Whether the player's controls go to a match.
    pub fn is_playing(&self) -> bool {
        self.screen == Screen::Match
    }

    /// The room that the player is in.
    pub fn client(&self) -> Option<&RoomClient> {
        self.room.as_ref().map(|(client, _)| client)
    }

    /// The window's title.
    pub fn title(&self) -> &'static str {
        room::title(self.is_due())
    }

    /// What the game's view shows to tests.
    pub fn game_facts(&self) -> serde_json::Value {
        let in_room = || self.room.as_ref().map(|(_, screens)| screens.game_facts());
        self.stack.game_facts().or_else(in_room).unwrap_or_default()
    }

    /// Opens a replay or an exported profile.
    pub fn open_file(&mut self, file: &Path) {
        // An offline match must not run on unseen.
        self.client().iter().for_each(|client| client.suspend());
        self.stack.open_file(file);
    }

    /// Says goodbye as the window closes. A running match is returned to at the next start.
    pub fn quit(&mut self) {
        let mut room = self.room.take().map(|(client, _)| client);
        room.iter_mut().for_each(RoomClient::forget_last_room);
        if room.as_ref().is_none_or(|client| client.running().is_none()) {
            self.recorder.set_room(None);
        }
        room.into_iter().chain(self.leaving.drain(..)).for_each(RoomClient::leave);
        self.recorder.settled();
    }

    fn activity(&self, ui: &Ui) -> Activity {
        let room = self.client().filter(|it| !matches!(it.view.status, Status::Closed(_)));
        Activity {
            in_room: room.is_some(),
            watching: room.is_some_and(|it| it.address.is_some())
                || matches!(self.screen, Screen::Match | Screen::Replay),
            can_go_back: self.screen != Screen::Home || ui.has_dialog(),
        }
    }

    fn is_due(&self) -> bool {
        self.client().is_some_and(|it| room::is_due(&it.view))
    }

    fn follow_preferences(&mut self, ui: &mut Ui) {
        if platform::take_left_full_screen() && self.preferences.full_screen {
            self.profile.change_settings(|settings| settings.full_screen = false);
        }
        let now = self.profile.settings();
        if let Some(client) = self.client().filter(|_| now.name != self.preferences.name) {
            client.act(Action::Rename(now.name.clone()));
        }
        ui.prefs = Prefs {
            reduced_motion: now.reduced_motion,
            reduced_flashing: now.reduced_flashing,
            color_blind: now.colour_blind,
        };
        self.mixer
            .set_volumes([now.music_volume, now.effects_volume].map(|it| f32::from(it) / 100.0));
        self.devices.preferences = now.clone();
        self.preferences = now;
        for problem in self.profile.take_problems() {
            self.toasts.warn(&problem.to_string());
        }
    }

    fn follow_rooms(&mut self, ui: &mut Ui) {
        let mut events = Vec::new();
        for client in self.leaving.iter_mut().chain(self.room.as_mut().map(|(client, _)| client)) {
            client.refresh();
            let online = client.address.is_some();
            events.extend(client.events.iter().map(|event| (event.clone(), online)));
        }
        events.iter().for_each(|(event, online)| self.follow_match(event, *online));
        self.leaving.retain(|it| !it.events.iter().any(|event| matches!(event, Event::Closed(_))));

        let Some((client, screens)) = &mut self.room else { return };
        if let Some(address) = client.address.as_mut().filter(|it| it.web == WebClient::Building) {
            address.web = self.lan.web_client().unwrap_or(WebClient::Absent);
            ui.redraw_in(1.0);
        }
        let in_chat = self.screen == Screen::Lobby && screens.shows_chat();
        for event in &client.events {
            self.toasts.report(ui, event, &client.view, in_chat);
            match event {
                Event::Joined => self.join_form = JoinForm::default(),
                // After any other end the room may well be there next time.
                Event::Closed(Closed::Kicked) => self.recorder.set_room(None),
                _ => {}
            }
        }
        let hosted = client.address.as_ref().filter(|it| it.own_port.is_some());
        let open = hosted.filter(|_| client.view.status == Status::Open);
        self.lan.announce(open.map(|address| (&address.invite.code, &client.view.lobby)));
        if let Status::Closed(fault @ Closed::Fault(_)) = &client.view.status {
            self.toasts.warn(&format!("{fault}. What was played is in your history."));
            // The room stays noted, so that home offers the way back into it.
            self.room = None;
            platform::show_room(None);
            self.home = Home::new(self.recorder.settled());
        }
    }

    fn follow_match(&mut self, event: &Event, online: bool) {
        match event {
            // Friends may begin a match while this player is in the settings or a replay.
            Event::Started { tick, .. } => {
                let was_over = self.saved.take().is_some();
                if was_over || (online && tick.0 == 0) {
                    self.stack.close();
                }
            }
            Event::Recorded(recording) => {
                self.home.note_history_change();
                if recording.result.is_decided()
                    && let Some(record) = self.recorder.record_of(recording)
                {
                    self.saved =
                        Some(SavedResult::new(&record, recording, self.recorder.settled()));
                }
            }
            _ => {}
        }
    }

    fn handle(&mut self, request: Request) {
        match request {
            Request::Play(setup) => self.enter(Entry::Offline, None, setup),
            Request::Join(mut invite) => {
                // A link without a page gets one, to be handed on.
                if let Meeting::Relays { page: page @ None, .. } = &mut invite.meeting {
                    *page = platform::own_page().or_else(|| self.preferences.page.parse().ok());
                }
                self.enter(Entry::JoinOrWait, Some(invite.into()), Vec::new());
            }
            Request::Create(setup) => match self.new_address() {
                Ok(address) => self.enter(Entry::Create, Some(address), setup),
                Err(error) => self.toasts.warn(&format!("No room could be opened: {error}")),
            },
            Request::Return => {
                let Some(last) = self.recorder.settled().room() else { return };
                if let Some(address) = Address::recall(&last, &mut self.lan) {
                    // The room may have gone with its host, or with its server.
                    let reopens = last.hosted || address.own_port.is_some();
                    let entry = if reopens { Entry::Create } else { Entry::JoinOrWait };
                    let setup = last.setup.map(|setup| self.profile.restore(setup));
                    self.enter(entry, Some(address), setup.unwrap_or_default());
                }
            }
            Request::Retry => {
                if let Some((mut client, _)) = self.room.take() {
                    let setup = client.take_setup();
                    self.enter(client.entry, client.address, setup);
                }
            }
            Request::Reload => platform::reload(),
            Request::Open(destination) => self.stack.open(destination),
            Request::Leave => {
                self.leave();
                self.home = Home::new(self.recorder.settled());
            }
        }
    }

    /// Where a new room goes: to the server if there is one, and else by who may come.
    fn new_address(&mut self) -> Result<Address, Box<dyn Error>> {
        let settings = self.profile.settings();
        if let Some(server) = self.usual_server() {
            Ok(Invite::on_server(server, RoomCode::random()).into())
        } else if platform::IS_WEB || settings.internet {
            // A setting that cannot be read must not fall back to a public server.
            let page =
                platform::own_page().map_or_else(|| typed(&settings.page), |it| Ok(Some(it)))?;
            Ok(Invite::on_relays(typed(&settings.relays)?, typed(&settings.ice)?, page)?.into())
        } else {
            self.lan.host(RoomCode::random(), None).map(Address::from)
        }
    }

    fn take_consent(&mut self, agreed: bool) {
        let Some((entry, address, setup)) = self.unasked.take() else { return };
        if agreed {
            self.profile.change_settings(|settings| settings.allow_relays = true);
            self.enter(entry, Some(address), setup);
        } else {
            platform::show_room(None);
        }
    }

    /// The one way into any room, and so the one place that asks for consent.
    fn enter(&mut self, entry: Entry, mut address: Option<Address>, setup: Vec<Action>) {
        self.leave();
        let allowed = self.profile.settings().allow_relays;
        if let Some(address) = address.take_if(|it| it.invite.uses_relays() && !allowed) {
            self.unasked = Some((entry, address, setup));
            return;
        }
        self.lan.stop_looking();
        if let Some(address) = address.as_ref().filter(|_| entry == Entry::JoinOrWait) {
            self.join_form.name_room(&address.invite);
        }
        platform::show_room(address.as_ref().map(|it| &it.invite));
        let (name, signals) =
            (self.profile.settings().name, (self.mixer.clone(), self.wake.clone()));
        let storage = (&self.profile, self.recorder.clone());
        let client = RoomClient::open(storage, name, (entry, address), setup, signals);
        self.room = Some((client, RoomScreens::default()));
    }

    fn leave(&mut self) {
        let Some((mut client, _)) = self.room.take() else { return };
        client.forget_last_room();
        if client.address.is_some() {
            self.recorder.set_room(None);
        }
        self.lan.announce(None);
        platform::show_room(None);
        if !matches!(client.view.status, Status::Closed(_)) {
            client.act(Action::Leave);
            self.leaving.push(client);
        }
    }

    fn usual_server(&self) -> Option<Server> {
        let chosen = self.server.clone().or_else(|| self.preferences.server.parse().ok());
        chosen.or_else(platform::default_server)
    }

    fn track(&self) -> Option<Track> {
        match self.client().and_then(RoomClient::running) {
            Some(play) => Some(Track::of(play.drawn.game())),
            None => (!matches!(self.screen, Screen::Match | Screen::Result)).then_some(Track::Menu),
        }
    }
}

/// What a setting says, unless it is empty.
fn typed<T: FromStr>(setting: &str) -> Result<Option<T>, T::Err> {
    Some(setting).filter(|it| !it.is_empty()).map(str::parse).transpose()
}
