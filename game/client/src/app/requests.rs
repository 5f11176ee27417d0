//! What the screens ask of the app: the ways into a room and out of it, and the consent that some need.

use std::error::Error;

use peercade_profile::LastRoom;
use peercade_session::{Action, Entry, Status};
use peercade_transport::{Invite, Meeting, RoomCode, Server};

use super::AppState;
use crate::platform;
use crate::room::{self, Address, RoomClient};
use crate::screens::consent::{Answer, Question};
use crate::screens::{Home, NamePrompt, Request, RoomScreens};

/// What waits for the player's consent.
pub(super) enum Waiting {
    /// A room on relays.
    Enter(Entry, Box<Address>, Vec<Action>),
    /// A new room for the internet.
    Create(Vec<Action>),
    /// Relays for the room that is open.
    AddRelays,
}

impl AppState {
    pub(super) fn handle(&mut self, request: Request) {
        match request {
            Request::Play(setup) => {
                // First, so that a match that is continued finds its players on their phones.
                let phones = self.devices.phones.introductions();
                self.enter(Entry::Offline, None, [phones, setup].concat());
            }
            Request::Join(invite) if !self.profile.has_name() => {
                self.leave();
                self.unnamed = Some((NamePrompt::default(), invite));
            }
            Request::Join(mut invite) => {
                // A link without a page gets one, to be handed on.
                if let Meeting::Relays { page: page @ None, .. } = &mut invite.meeting {
                    *page = platform::own_page().or_else(|| self.preferences.page.parse().ok());
                }
                self.enter(Entry::JoinOrWait, Some(invite.into()), Vec::new());
            }
            Request::Create(setup) => {
                if let Err(error) = self.create(setup) {
                    self.toasts.warn(&format!("No room could be opened: {error}"));
                }
            }
            Request::Return => {
                if let Some(last) = self.recorder.settled().room() {
                    self.go_back_to(&last, self.profile.restore(last.clone()));
                }
            }
            Request::Reopen(room) => self.go_back_to(&room, Vec::new()),
            Request::PlanCup => {
                self.enter(Entry::Offline, None, Vec::new());
                self.room
                    .iter_mut()
                    .for_each(|(client, screens)| screens.plan_cup_with_bots(client));
            }
            Request::TakePhones => {
                let (identity, wake) = (self.profile.identity(), self.wake.clone());
                if let Err(error) = self.devices.phones.open(&self.own_server, &identity, wake) {
                    self.toasts.warn(&format!("Phones cannot connect: {error}"));
                }
            }
            Request::Retry => {
                if let Some((mut client, _)) = self.room.take() {
                    let setup = client.take_setup();
                    self.enter(client.entry, client.address, setup);
                }
            }
            Request::AddRelays => match room::new_relays(&self.profile.settings()) {
                Ok(relays) if !self.profile.settings().allow_relays => {
                    self.unasked =
                        Some((Question { relays, opens_port: false }, Waiting::AddRelays));
                }
                Ok(relays) => {
                    self.room.iter_mut().for_each(|(client, _)| client.add_relays(relays.clone()))
                }
                Err(error) => self.toasts.warn(&format!("The relays cannot be used: {error}")),
            },
            Request::Reload => platform::reload(),
            Request::Open(destination) => self.stack.open(destination),
            Request::Leave => {
                self.leave();
                platform::show_room(None);
                self.home = Home::new();
            }
        }
    }

    fn go_back_to(&mut self, room: &LastRoom, setup: Vec<Action>) {
        if let Some(address) = Address::recall(room, &self.own_server, &self.profile.settings()) {
            // The room may have gone with its host, or with its server.
            let reopens = room.hosted || room.own_port().is_some();
            self.enter(
                if reopens { Entry::Create } else { Entry::JoinOrWait },
                Some(address),
                setup,
            );
        }
    }

    /// Whoever comes first to a room that is kept, or to one whose cup was cut short, opens it.
    pub(super) fn reopen_if_empty(&mut self) {
        let Some((client, _)) = &mut self.room else { return };
        if client.view.status == Status::Waiting && client.has_something_to_restore() {
            let (address, setup) = (client.address.clone(), client.take_setup());
            self.enter(Entry::Create, address, setup);
        }
    }

    /// Makes a room: on the server if there is one, and else by who may come.
    fn create(&mut self, setup: Vec<Action>) -> Result<(), Box<dyn Error>> {
        let settings = self.profile.settings();
        let is_allowed =
            if settings.open_port { settings.allow_internet } else { settings.allow_relays };
        let address = if let Some(server) = self.usual_server() {
            Invite::on_server(server, RoomCode::random()).into()
        } else if platform::IS_WEB {
            room::new_relays(&settings)?.into()
        } else if settings.internet && !is_allowed {
            let question =
                Question { relays: room::new_relays(&settings)?, opens_port: settings.open_port };
            self.leave();
            self.unasked = Some((question, Waiting::Create(setup)));
            return Ok(());
        } else {
            Address::on_own_server(&self.own_server, &settings)?
        };
        self.enter(Entry::Create, Some(address), setup);
        Ok(())
    }

    pub(super) fn take_consent(&mut self, answer: Answer) {
        let Some((question, waiting)) = self.unasked.take() else { return };
        if answer == Answer::Nothing {
            return platform::show_room(None);
        }
        self.profile.change_settings(|settings| {
            settings.allow_relays = answer == Answer::All;
            settings.allow_internet |= question.opens_port;
        });
        match waiting {
            Waiting::Enter(entry, address, setup) => self.enter(entry, Some(*address), setup),
            Waiting::Create(setup) => self.handle(Request::Create(setup)),
            Waiting::AddRelays => self.handle(Request::AddRelays),
        }
    }

    /// The one way into any room.
    fn enter(&mut self, entry: Entry, mut address: Option<Address>, setup: Vec<Action>) {
        self.leave();
        let allowed = self.profile.settings().allow_relays;
        if let Some(address) = address.take_if(|it| it.invite.uses_relays() && !allowed) {
            let question = Question { relays: address.invite.clone(), opens_port: false };
            self.unasked = Some((question, Waiting::Enter(entry, Box::new(address), setup)));
            return;
        }
        self.lan.stop_looking();
        if let Some(address) = address.as_ref().filter(|_| entry == Entry::JoinOrWait) {
            self.join_form.name_room(&address.invite);
        }
        platform::show_room(address.as_ref().map(|it| &it.invite));
        let (name, signals) =
            (self.profile.settings().name, (self.mixer.clone(), self.wake.clone()));
        let lent = (&self.profile, self.recorder.clone(), self.own_server.clone());
        let client = RoomClient::open(lent, name, (entry, address), setup, signals);
        self.room = Some((client, RoomScreens::default()));
    }

    fn leave(&mut self) {
        let Some((mut client, _)) = self.room.take() else { return };
        client.forget_last_room();
        if client.address.is_some() {
            self.recorder.set_room(None);
        }
        platform::show_room(None);
        if !matches!(client.view.status, Status::Closed(_)) {
            client.act(Action::Leave);
            self.leaving.push(client);
        }
    }

    pub(super) fn usual_server(&self) -> Option<Server> {
        let chosen = self.server.clone().or_else(|| self.preferences.server.parse().ok());
        chosen.or_else(platform::default_server)
    }
}
