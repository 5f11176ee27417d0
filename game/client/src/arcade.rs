//! The whole program's state: which room the player is in, and so which screen shows.

use std::path::Path;

use peercade_profile::{Preferences, Profile};
use peercade_session::{Action, Closed, Entry, Event, Status};
use peercade_transport::{Invite, RoomCode, Server};
use peercade_ui::sound::Mixer;
use peercade_ui::{Prefs, Ui};

use crate::controls::Devices;
use crate::keep::{Keep, Recorder};
use crate::music::{Jukebox, Track};
use crate::platform::{self, Lan, Launch, Wake};
use crate::screens::{self, Home, RoomScreens, Toasts, Wish};
use crate::sounds;
use crate::visit::{self, Address, Visit};

/// Everything above the window.
pub struct Arcade {
    /// The player's settings in this frame.
    pub preferences: Preferences,
    /// The keys and gamepads.
    pub devices: Devices,
    /// The loudspeaker.
    pub mixer: Mixer,
    /// The name of what the last frame showed.
    pub screen: &'static str,
    profile: Profile,
    recorder: Recorder,
    wake: Wake,
    lan: Lan,
    /// Overrides the server in the settings.
    server: Option<Server>,
    room: Option<(Visit, RoomScreens)>,
    /// Rooms that were left, until their last events are in.
    leaving: Vec<Visit>,
    home: Home,
    keep: Keep,
    toasts: Toasts,
    jukebox: Jukebox,
    was_due: bool,
}

impl Arcade {
    /// Opens the profile and does what `launch` asks, or else returns to the room that a crash cut short.
    pub fn new(launch: Launch, mixer: Mixer, wake: Wake) -> Arcade {
        let profile = Profile::open();
        if let Some(name) = launch.name {
            profile.change_settings(|it| it.name = name);
        }
        let recorder = Recorder::new(profile.clone());
        let mut arcade = Arcade {
            preferences: profile.settings(),
            devices: Devices::default(),
            mixer,
            screen: "",
            wake,
            lan: Lan::default(),
            server: launch.server,
            room: None,
            leaving: Vec::new(),
            home: Home::new(&profile),
            keep: Keep::new(profile.clone(), recorder.clone()),
            recorder,
            toasts: Toasts::default(),
            jukebox: Jukebox::default(),
            was_due: false,
            profile,
        };
        launch.fault.iter().for_each(|fault| arcade.toasts.warn(fault));
        let last_code = arcade.profile.room().map(|room| room.code);
        match launch.invite {
            Some(invite) if last_code == Some(invite.code.to_string()) => {
                arcade.grant(Wish::Return)
            }
            Some(invite) => arcade.grant(Wish::Join(invite)),
            None if launch.create => arcade.grant(Wish::Create(launch.setup)),
            None if !launch.setup.is_empty() => arcade.grant(Wish::Play(launch.setup)),
            None => match launch.file {
                Some(file) => arcade.open_file(&file),
                None if platform::IS_WEB => {}
                None => arcade.grant(Wish::Return),
            },
        }
        arcade
    }

    /// Runs one frame.
    pub fn frame(&mut self, ui: &mut Ui) {
        self.follow_preferences(ui);
        self.follow_rooms(ui);
        screens::backdrop(ui, !self.is_playing());

        let wish;
        (self.screen, wish) = match &mut self.room {
            room if self.keep.is_open() => {
                room.iter_mut().for_each(|(visit, screens)| screens.show_unseen(ui, visit));
                let name = self.keep.screen_name();
                (name, self.keep.show(ui, &self.devices.pressed).map(|it| Wish::Play(vec![it])))
            }
            Some((visit, screens)) => {
                screens.show(ui, visit, &mut self.devices, &self.profile, &mut self.keep)
            }
            None => {
                let server = self.usual_server();
                self.home.show(
                    ui,
                    &self.profile,
                    &mut self.keep,
                    &self.lan.rooms(),
                    server.as_ref(),
                )
            }
        };
        if let Some(wish) = wish {
            self.grant(wish);
            ui.animate();
        }
        // A game on the screen calls its player by itself.
        let due = self.is_due();
        if !std::mem::replace(&mut self.was_due, due)
            && due
            && !matches!(self.screen, "match" | "pause")
        {
            self.mixer.play(sounds::YOUR_TURN, 1.0);
        }
        ui.pad_keyboard();
        self.toasts.show(ui);
        self.devices.settle(ui, self.is_playing());
        self.jukebox.play(self.track(), &self.mixer);
    }

    /// Whether the player's controls go to a match.
    pub fn is_playing(&self) -> bool {
        self.screen == "match"
    }

    /// The room that the player is in.
    pub fn visit(&self) -> Option<&Visit> {
        self.room.as_ref().map(|(visit, _)| visit)
    }

    /// The window's title.
    pub fn title(&self) -> &'static str {
        visit::title(self.is_due())
    }

    /// What the game's view shows to tests.
    pub fn game_facts(&self) -> serde_json::Value {
        let in_room = || self.room.as_ref().map(|(_, screens)| screens.game_facts());
        self.keep.game_facts().or_else(in_room).unwrap_or_default()
    }

    /// Opens a replay or an exported profile.
    pub fn open_file(&mut self, file: &Path) {
        // An offline match must not run on unseen.
        self.visit().iter().for_each(|visit| visit.suspend());
        self.keep.open_file(file);
    }

    /// Says goodbye as the window closes. A running match is returned to at the next start.
    pub fn quit(&mut self) {
        let mut room = self.room.take().map(|(visit, _)| visit);
        room.iter_mut().for_each(Visit::drop_bookmark);
        if room.as_ref().is_none_or(|visit| visit.running().is_none()) {
            self.recorder.set_room(None);
        }
        room.into_iter().chain(self.leaving.drain(..)).for_each(Visit::leave);
        self.recorder.settled();
    }

    fn is_due(&self) -> bool {
        self.visit().is_some_and(|it| visit::is_due(&it.view))
    }

    fn follow_preferences(&mut self, ui: &mut Ui) {
        if platform::take_left_full_screen() && self.preferences.full_screen {
            self.profile.change_settings(|settings| settings.full_screen = false);
        }
        let now = self.profile.settings();
        if let Some(visit) = self.visit().filter(|_| now.name != self.preferences.name) {
            visit.act(Action::Rename(now.name.clone()));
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
        self.leaving.retain_mut(|visit| {
            visit.refresh();
            visit.events.iter().for_each(|event| self.keep.observe(event, visit.address.is_some()));
            !visit.events.iter().any(|event| matches!(event, Event::Closed(_)))
        });
        let Some((visit, screens)) = &mut self.room else { return };
        let in_chat = self.screen == "lobby" && screens.shows_chat();
        visit.refresh();
        for event in &visit.events {
            self.keep.observe(event, visit.address.is_some());
            self.toasts.report(ui, event, &visit.view, in_chat);
            // After any other end the room may well be there next time.
            if let Event::Closed(Closed::NoSuchRoom | Closed::Kicked) = event {
                self.recorder.set_room(None);
            }
        }
        let hosted = visit.address.as_ref().filter(|it| it.own_port.is_some());
        let open = hosted.filter(|_| visit.view.status == Status::Open);
        self.lan.announce(open.map(|address| (&address.invite.code, &visit.view.lobby)));
        if let Status::Closed(fault @ Closed::Fault(_)) = &visit.view.status {
            self.toasts.warn(&format!("{fault}. What was played is in your history."));
            // The room stays noted, so that home offers the way back into it.
            self.room = None;
            platform::show_room(None);
            self.home = Home::new(self.recorder.settled());
        }
    }

    fn grant(&mut self, wish: Wish) {
        match wish {
            Wish::Play(setup) => self.enter(Entry::Offline, None, setup),
            Wish::Join(invite) => self.enter(Entry::Join, Some(invite.into()), Vec::new()),
            Wish::Create(setup) => {
                let code = RoomCode::random();
                let address = match self.usual_server() {
                    Some(server) => Ok(Invite { server, code }.into()),
                    None => self.lan.host(code, None).map(Address::from),
                };
                match address {
                    Ok(address) => self.enter(Entry::Create, Some(address), setup),
                    Err(error) => self.toasts.warn(&format!("No room could be opened: {error}")),
                }
            }
            Wish::Return => {
                let Some(last) = self.recorder.settled().room() else { return };
                if let Some(address) = Address::recall(&last, &mut self.lan) {
                    // The room may have gone with its host, or with its server.
                    let reopens = last.hosted || address.own_port.is_some();
                    let entry = if reopens { Entry::Create } else { Entry::Join };
                    let setup = last.setup.map(|setup| self.profile.restore(setup));
                    self.enter(entry, Some(address), setup.unwrap_or_default());
                }
            }
            Wish::Retry => {
                if let Some((mut visit, _)) = self.room.take() {
                    let setup = visit.take_setup();
                    self.enter(visit.entry, visit.address, setup);
                }
            }
            Wish::Settings => self.keep.open(crate::keep::Page::Settings),
            Wish::Leave => {
                self.leave();
                self.home = Home::new(self.recorder.settled());
            }
        }
    }

    fn enter(&mut self, entry: Entry, address: Option<Address>, setup: Vec<Action>) {
        self.leave();
        self.lan.stop_looking();
        platform::show_room(address.as_ref().map(|it| &it.invite.code));
        let (name, signals) =
            (self.profile.settings().name, (self.mixer.clone(), self.wake.clone()));
        let storage = (&self.profile, self.recorder.clone());
        let visit = Visit::open(storage, name, (entry, address), setup, signals);
        self.room = Some((visit, RoomScreens::default()));
    }

    fn leave(&mut self) {
        let Some((mut visit, _)) = self.room.take() else { return };
        visit.drop_bookmark();
        if visit.address.is_some() {
            self.recorder.set_room(None);
        }
        self.lan.announce(None);
        platform::show_room(None);
        if !matches!(visit.view.status, Status::Closed(_)) {
            visit.act(Action::Leave);
            self.leaving.push(visit);
        }
    }

    fn usual_server(&self) -> Option<Server> {
        let chosen = self.server.clone().or_else(|| self.preferences.server.parse().ok());
        chosen.or_else(platform::default_server)
    }

    fn track(&self) -> Option<Track> {
        match self.visit().and_then(Visit::running) {
            Some(play) => Some(Track::of(play.drawn.game())),
            None => (!matches!(self.screen, "match" | "result")).then_some(Track::Menu),
        }
    }
}
