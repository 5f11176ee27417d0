//! The whole program's state: which room the player is in, and so which screen shows.

mod requests;

use std::path::Path;

use peercade_profile::{Preferences, Profile};
use peercade_session::{Action, Closed, Event, Status};
use peercade_transport::{Invite, OwnServer, Server};
use peercade_ui::sound::Mixer;
use peercade_ui::{Prefs, Ui};

use self::requests::Waiting;
use crate::controls::Devices;
use crate::music::{MusicPlayer, Track};
use crate::phones::is_phone;
use crate::platform::{self, Activity, Lan, Launch, Wake};
use crate::recorder::Recorder;
use crate::room::{self, RoomClient};
use crate::screens::consent::Question;
use crate::screens::{self, Context, Home, JoinForm, Request, RoomScreens, SavedResult, Screen};
use crate::screens::{NamePrompt, ScreenStack, Toasts};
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
    own_server: OwnServer,
    /// Overrides the server in the settings.
    server: Option<Server>,
    room: Option<(RoomClient, RoomScreens)>,
    unasked: Option<(Question, Waiting)>,
    /// The room that waits for a first-time guest to give their name.
    unnamed: Option<(NamePrompt, Invite)>,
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
    has_opened_to_phones: bool,
    /// Whether the player has been told that the browser may clear what is saved.
    knows_of_clearing: bool,
}

impl AppState {
    /// Opens the profile and does what `launch` asks, or else returns to the room that a crash cut short.
    pub fn new(launch: Launch, mixer: Mixer, wake: Wake) -> AppState {
        let profile = Profile::open();
        if let Some(name) = launch.name.or(launch.offered_name.filter(|_| !profile.has_name())) {
            profile.choose_name(&name);
        }
        let recorder = Recorder::new(profile.clone());
        let mut app = AppState {
            preferences: profile.settings(),
            devices: Devices::default(),
            mixer,
            screen: Screen::Home,
            wake,
            lan: Lan::default(),
            own_server: OwnServer::default(),
            server: launch.server,
            room: None,
            unasked: None,
            unnamed: None,
            leaving: Vec::new(),
            home: Home::new(),
            join_form: JoinForm::default(),
            stack: ScreenStack::new(profile.clone(), recorder.clone()),
            saved: None,
            recorder,
            toasts: Toasts::default(),
            music: MusicPlayer::default(),
            was_due: false,
            has_opened_to_phones: false,
            knows_of_clearing: false,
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
        app.client().zip(launch.ticket).inspect(|(client, it)| client.act(Action::ShowTicket(*it)));
        app
    }

    /// Runs one frame.
    pub fn frame(&mut self, ui: &mut Ui) {
        self.follow_preferences(ui);
        self.follow_rooms(ui);
        self.devices.read_phones(ui.time());
        self.devices.note_device(ui.device());
        if self.client().is_none_or(|it| it.view.play.is_none()) {
            self.devices.reseat_pads();
        }
        screens::backdrop(ui, !self.is_playing());

        let (screen, request) = self.show_screen(ui);
        if std::mem::replace(&mut self.screen, screen) != screen {
            ui.begin_screen(screen.spoken());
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
        self.settle_phones(ui);
        self.devices.settle(ui, self.is_playing());
        self.music.play(self.track(), &self.mixer);
    }

    fn show_screen(&mut self, ui: &mut Ui) -> (Screen, Option<Request>) {
        if let Some((question, _)) = &self.unasked {
            if let Some(answer) = screens::consent::ask(ui, question) {
                self.take_consent(answer);
                ui.animate();
            }
            return (Screen::Consent, None);
        }
        if let Some((prompt, _)) = &mut self.unnamed {
            let goes_on = prompt.show(ui, &self.profile);
            let invite = self.unnamed.take_if(|_| goes_on.is_some()).map(|(_, invite)| invite);
            let request =
                |invite| if goes_on == Some(true) { Request::Join(invite) } else { Request::Leave };
            return (Screen::Name, invite.map(request));
        }
        if self.stack.is_open() {
            if let Some((client, screens)) = &mut self.room {
                screens.show_unseen(ui, client, &mut self.devices);
            }
            // An import may change it.
            self.home.note_history_change();
        }
        // Before the first match there is nothing to lose.
        if self.saved.is_some()
            && self.screen == Screen::Result
            && !self.knows_of_clearing
            && platform::may_clear_storage()
        {
            self.knows_of_clearing = true;
            self.toasts.tell(screens::MAY_BE_CLEARED);
        }
        let fresh = self.saved.as_ref().map(|it| it.id);
        self.stack.show(ui, &self.devices, fresh).unwrap_or_else(|| match &mut self.room {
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
    #[cfg(not(target_arch = "wasm32"))]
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
        let address = room.and_then(|it| it.address.as_ref());
        let new_page = address.and_then(|it| it.new_page()).zip(room.and_then(|it| it.ticket));
        Activity {
            page_is_gone: address.is_some_and(|it| it.invitations.first_is_gone),
            new_page: new_page
                .map(|(link, ticket)| (link.to_string(), ticket, self.preferences.name.clone())),
            in_room: room.is_some(),
            watching: room.is_some_and(|it| it.address.is_some())
                || matches!(self.screen, Screen::Match | Screen::Replay),
            takes_gestures: matches!(self.screen, Screen::Match | Screen::Replay),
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
            reduced_motion: now.reduced_motion || platform::reduces_motion(),
            reduced_flashing: now.reduced_flashing,
            color_blind: now.colour_blind,
            text_percent: (f32::from(now.text_size) * platform::zoom()).round() as u16,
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
        screens.tell_of_links(ui, client, &mut self.toasts);
        for event in &client.events {
            self.toasts.report(ui, event, &client.view, screens.shows(event, self.screen));
            match event {
                Event::Joined => self.join_form = JoinForm::default(),
                // After any other end the room may well be there next time.
                Event::Closed(Closed::Kicked) => self.recorder.set_room(None),
                _ => {}
            }
        }
        if let Status::Closed(fault @ Closed::Fault(_)) = &client.view.status {
            self.toasts.warn(&format!("{fault}. What was played is in your history."));
            // The room stays noted, so that home offers the way back into it.
            self.room = None;
            platform::show_room(None);
            self.home = Home::new();
        }
        self.reopen_if_empty();
    }

    fn settle_phones(&mut self, ui: &mut Ui) {
        let client = self.room.as_ref().map(|(client, _)| client);
        let address = client.and_then(|client| client.address.as_ref());
        let link = address.and_then(|it| it.link()).filter(|link| link.has_page);
        let (view, link) = (client.map(|it| &*it.view), link.map(|link| link.invite.to_string()));
        for action in self.devices.phones.settle(ui, view, link.as_deref(), self.screen) {
            client.iter().for_each(|client| client.act(action.clone()));
        }
        // A room that is served here offers it in its QR code, and players on phones need their way back.
        let is_served_here = address.is_some_and(|it| it.invitations.own_port.is_some());
        let has_phones =
            view.is_some_and(|it| it.lobby.local_players.iter().copied().any(is_phone));
        if !platform::IS_WEB
            && (is_served_here || has_phones)
            && !std::mem::replace(&mut self.has_opened_to_phones, true)
        {
            self.handle(Request::TakePhones);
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

    fn track(&self) -> Option<Track> {
        match self.client().and_then(RoomClient::running) {
            Some(play) => Some(Track::of(play.drawn.game())),
            None => (!matches!(self.screen, Screen::Match | Screen::Result)).then_some(Track::Menu),
        }
    }
}
