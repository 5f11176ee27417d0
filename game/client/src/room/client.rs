//! Runs one room, and holds what the screens show of it.

use std::collections::VecDeque;
use std::sync::Arc;

use peercade_profile::Profile;
use peercade_session::{Action, Checkpoint, Config, Entry, Event, HostAction};
use peercade_session::{MemberView, PlayView, Status, Ticket, View};
use peercade_transport::{Change, Driver, Invite, Network, OwnServer};
use peercade_ui::sound::Mixer;

use super::address::Address;
use super::players::is_due;
use super::writer::RoomWriter;
use crate::platform::{self, Wake};
use crate::recorder::Recorder;
use crate::sounds;

/// How many of the latest checkpoints tests can see.
const CHECKPOINTS: usize = 64;

/// A room that the player is in, or on the way into.
pub struct RoomClient {
    /// None offline.
    pub address: Option<Address>,
    /// How the player came.
    pub entry: Entry,
    /// The room in this frame.
    pub view: Arc<View>,
    /// What happened since the last frame.
    pub events: Vec<Event>,
    /// The latest of the running match.
    pub checkpoints: VecDeque<Checkpoint>,
    /// By which this page takes the player's place again from another address, once that is needed.
    pub ticket: Option<Ticket>,
    driver: Driver,
    writer: RoomWriter,
    /// What to ask of the room once it is open.
    setup: Option<Vec<Action>>,
}

impl RoomClient {
    /// Opens or joins a room, and asks `setup` of it.
    pub fn open(
        (profile, recorder, own_server): (&Profile, Recorder, OwnServer),
        name: String,
        (entry, address): (Entry, Option<Address>),
        mut setup: Vec<Action>,
        (mixer, wake): (Mixer, Wake),
    ) -> RoomClient {
        let config = Config {
            games: peercade_rules::GAMES,
            identity: profile.identity(),
            name,
            entry,
            spectate: false,
            entropy: peercade_transport::entropy(),
        };
        let ice = profile.settings().ice.parse().unwrap_or_default();
        let network = address.as_ref().map(|it| Network {
            invite: it.invite.clone(),
            ice,
            own_server,
            relays: it.relays.clone(),
        });
        let writer = RoomWriter::new(recorder.clone());
        let (mut was_due, following) = (false, writer.clone());
        // This runs even while a hidden tab draws nothing.
        let driver = Driver::start(config, network, move |view, change| {
            let due = is_due(view);
            if std::mem::replace(&mut was_due, due) != due {
                platform::show_title(title(due));
                if due && platform::is_hidden() {
                    platform::sound_while_hidden();
                    mixer.play(sounds::YOUR_TURN, 1.0);
                }
            }
            match change {
                Change::Ticked => {}
                Change::Recorded(recording) => recorder.save(recording),
                Change::Other => {
                    following.follow(view);
                    wake();
                }
            }
        });
        let kept = address.as_ref().and_then(|it| profile.kept_room(&it.invite.code.to_string()));
        if let Some(kept) = kept {
            driver.act(Action::RecallWins(kept.wins()));
            setup.push(Action::Host(HostAction::Keep(true)));
        }
        let view = driver.view();
        let mut client = RoomClient {
            address,
            entry,
            view,
            events: Vec::new(),
            checkpoints: VecDeque::new(),
            ticket: None,
            driver,
            writer,
            setup: Some(setup),
        };
        client.follow_links();
        client.set_up();
        client
    }

    /// Takes the room's events and view, once a frame.
    pub fn refresh(&mut self) {
        self.events = self.driver.events();
        self.view = self.driver.view();
        self.follow_links();
        self.writer.follow(&self.view);
        self.set_up();
        for event in &self.events {
            match event {
                Event::Started { .. } => self.checkpoints.clear(),
                Event::Checkpoint(checkpoint) => self.checkpoints.push_back(*checkpoint),
                _ => {}
            }
        }
        self.checkpoints.drain(..self.checkpoints.len().saturating_sub(CHECKPOINTS));
    }

    /// Stops an offline match's clock, and saves the match.
    pub fn suspend(&self) {
        if self.address.is_none() && self.running().is_some() {
            self.act(Action::Suspend(true));
        }
    }

    /// Stops noting the room as the one to come back to.
    pub fn forget_last_room(&mut self) {
        self.setup = None;
        self.writer.set(None);
    }

    /// Whether the player brings a kept room's wins or a cup, and so could open the room if it is empty.
    pub fn has_something_to_restore(&self) -> bool {
        let restores = |it: &Action| {
            matches!(it, Action::Host(HostAction::Keep(_) | HostAction::ResumeCup(_)))
        };
        self.setup.iter().flatten().any(restores)
    }

    /// What is still to be asked of a room that never opened.
    pub fn take_setup(&mut self) -> Vec<Action> {
        self.setup.take().unwrap_or_default()
    }

    /// Puts a room on this program's own server on relays too.
    pub fn add_relays(&mut self, invite: Invite) {
        self.driver.add_relays(invite.clone());
        self.address.iter_mut().for_each(|address| address.relays = Some(invite.clone()));
    }

    fn follow_links(&mut self) {
        let Some((address, invitations)) = self.address.as_mut().zip(self.driver.invitations())
        else {
            return;
        };
        if address.invitations != invitations {
            address.invitations = invitations;
            self.writer.update(address);
        }
        if self.ticket.is_none() && address.new_page().is_some() {
            self.ticket = peercade_transport::entropy().first_chunk().copied();
            self.ticket.iter().for_each(|&ticket| self.driver.act(Action::IssueTicket(ticket)));
        }
    }

    fn set_up(&mut self) {
        let Some(setup) = self.setup.take_if(|_| self.view.status == Status::Open) else { return };
        self.writer.set(self.address.clone());
        // A room that turns out to have a host stays as it is.
        if setup.is_empty() || !self.view.lobby.hosting {
            self.writer.follow(&self.view);
        } else {
            setup.into_iter().for_each(|action| self.driver.act(action));
        }
    }

    /// Says whether the window can be seen.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn set_shown(&self, is_shown: bool) {
        self.driver.set_shown(is_shown);
    }

    /// Passes on the player's action.
    pub fn act(&self, action: Action) {
        self.driver.act(action);
    }

    /// Passes on the host's action.
    pub fn host(&self, action: HostAction) {
        self.act(Action::Host(action));
    }

    /// The player among the room's members.
    pub fn me(&self) -> Option<&MemberView> {
        self.view.lobby.members.iter().find(|member| member.me)
    }

    /// The match, unless it is over.
    pub fn running(&self) -> Option<&PlayView> {
        self.view.play.as_ref().filter(|play| play.result.is_none())
    }

    /// How far to draw between the match's last two ticks.
    pub fn blend(&self, play: &PlayView) -> f32 {
        play.blend(self.driver.now())
    }

    /// Why friends may be unable to get in.
    pub fn warning(&self) -> Option<String> {
        let address = self.address.as_ref()?;
        let relays = address.invitations.relay_failure.as_deref();
        let causes = Vec::from_iter(address.port_failure().into_iter().chain(relays));
        match self.outage() {
            Some(why) if address.invitations.first_is_gone => Some(why.to_owned()),
            Some(why) => {
                Some(format!("Nobody new can join just now, and the game keeps trying: {why}"))
            }
            None if causes.is_empty() => self.driver.warning(),
            None => Some(causes.join(", and ")),
        }
    }

    /// Why nobody can join by any link.
    pub fn outage(&self) -> Option<&str> {
        let is_served_here = self.address.as_ref()?.invitations.own_port.is_some();
        self.view.signaling_down.as_deref().filter(|_| !is_served_here)
    }

    /// Says goodbye, and waits for that.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn leave(self) {
        self.driver.leave();
    }
}

/// The title of the window or tab.
pub fn title(due: bool) -> &'static str {
    if due { "Your turn! · Peercade" } else { "Peercade" }
}
