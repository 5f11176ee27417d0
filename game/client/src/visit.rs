//! A player's stay in one room, online or off.

use std::collections::VecDeque;
use std::sync::Arc;

use peercade_profile::{LastRoom, Profile, RoomSetup};
use peercade_session::{Action, Checkpoint, Config, Control, Entry, Event, HostAction};
use peercade_session::{MemberView, PlayView, Status, View};
use peercade_sim::Seat;
use peercade_transport::{Change, Driver, Invite, Network, RoomCode};
use peercade_ui::sound::Mixer;

use crate::bookmark::Bookmark;
use crate::keep::Recorder;
use crate::platform::{self, Hosted, Lan, Wake};
use crate::sounds;

/// How many of the latest checkpoints tests can see.
const CHECKPOINTS: usize = 64;
/// Stands before the port in a [`LastRoom`] whose server was inside this program.
const EMBEDDED: &str = "embedded:";

/// Where an online room is.
#[derive(Clone)]
pub struct Address {
    /// The room, as this program reaches it.
    pub invite: Invite,
    /// The link to hand out.
    pub link: String,
    /// The port of its server, if that is inside this program.
    pub own_port: Option<u16>,
    /// Whether the link opens in a browser.
    pub serves_web: bool,
}

impl From<Invite> for Address {
    fn from(invite: Invite) -> Address {
        Address { link: invite.to_string(), invite, own_port: None, serves_web: true }
    }
}

impl From<Hosted> for Address {
    fn from(Hosted { invite, port, link, serves_web }: Hosted) -> Address {
        Address { invite, link, own_port: Some(port), serves_web }
    }
}

impl Address {
    /// Its stored form, given how the room stands.
    pub fn remember(&self, view: &View) -> LastRoom {
        let own = self.own_port.map(|port| format!("{EMBEDDED}{port}"));
        LastRoom {
            server: own.unwrap_or_else(|| self.invite.server.to_string()),
            code: self.invite.code.to_string(),
            hosted: view.lobby.hosting,
            setup: RoomSetup::of(view),
        }
    }

    /// The reverse of [`Address::remember`]. A server that was inside this program starts again.
    pub fn recall(room: &LastRoom, lan: &mut Lan) -> Option<Address> {
        let code: RoomCode = room.code.parse().ok()?;
        Some(match room.server.strip_prefix(EMBEDDED) {
            Some(port) => lan.host(code, port.parse().ok()).ok()?.into(),
            None => Invite { server: room.server.parse().ok()?, code }.into(),
        })
    }
}

/// A room that the player is in, or on the way into.
pub struct Visit {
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
    driver: Driver,
    bookmark: Bookmark,
    /// What to ask of the room once it is open.
    setup: Option<Vec<Action>>,
}

impl Visit {
    /// Opens or joins a room, and asks `setup` of it.
    pub fn open(
        (profile, recorder): (&Profile, Recorder),
        name: String,
        (entry, address): (Entry, Option<Address>),
        setup: Vec<Action>,
        (mixer, wake): (Mixer, Wake),
    ) -> Visit {
        let config = Config {
            games: peercade_rules::GAMES,
            identity: profile.identity(),
            name,
            entry,
            spectate: false,
            entropy: peercade_transport::entropy(),
        };
        let ice = profile.settings().ice.parse().unwrap_or_default();
        let network = address.as_ref().map(|it| Network { invite: it.invite.clone(), ice });
        let bookmark = Bookmark::new(recorder.clone());
        let (mut was_due, following) = (false, bookmark.clone());
        // This runs even while a hidden tab draws nothing.
        let driver = Driver::start(config, network, move |view, change| {
            let due = is_due(view);
            if std::mem::replace(&mut was_due, due) != due {
                platform::show_title(title(due));
                if due && platform::is_hidden() {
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
        let view = driver.view();
        let mut visit = Visit {
            address,
            entry,
            view,
            events: Vec::new(),
            checkpoints: VecDeque::new(),
            driver,
            bookmark,
            setup: Some(setup),
        };
        visit.set_up();
        visit
    }

    /// Takes the room's news, once a frame.
    pub fn refresh(&mut self) {
        self.events = self.driver.events();
        self.view = self.driver.view();
        self.bookmark.follow(&self.view);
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
    pub fn drop_bookmark(&mut self) {
        self.setup = None;
        self.bookmark.set(None);
    }

    /// What is still to be asked of a room that never opened.
    pub fn take_setup(&mut self) -> Vec<Action> {
        self.setup.take().unwrap_or_default()
    }

    fn set_up(&mut self) {
        let Some(setup) = self.setup.take_if(|_| self.view.status == Status::Open) else { return };
        self.bookmark.set(self.address.clone());
        // A room that turns out to have a host stays as it is.
        if setup.is_empty() || !self.view.lobby.hosting {
            self.bookmark.follow(&self.view);
        } else {
            setup.into_iter().for_each(|action| self.driver.act(action));
        }
    }

    /// Passes on the player's wish.
    pub fn act(&self, action: Action) {
        self.driver.act(action);
    }

    /// Passes on the host's wish.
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
        let down = self.view.signaling_down.as_ref();
        down.map(|why| format!("Nobody new can join just now: {why}"))
            .or_else(|| self.driver.warning())
    }

    /// Says goodbye, and waits for that on the desktop.
    pub fn leave(self) {
        self.driver.leave();
    }
}

/// The seats that are played at this screen.
pub fn local_seats(play: &PlayView) -> impl Iterator<Item = Seat> {
    let seats = Seat::all(play.seats.len() as u8).zip(&play.seats);
    seats.filter(|(_, it)| matches!(it.control, Control::Local(_))).map(|(seat, _)| seat)
}

/// The first of them.
pub fn own_seat(play: &PlayView) -> Option<Seat> {
    local_seats(play).next()
}

/// Whether people elsewhere are waiting for this player's turn.
pub fn is_due(view: &View) -> bool {
    let play = view.play.as_ref().filter(|play| view.lobby.online && play.result.is_none());
    play.is_some_and(|play| local_seats(play).any(|seat| play.drawn.awaits(seat)))
}

/// The title of the window or tab.
pub fn title(due: bool) -> &'static str {
    if due { "Your turn! · Peercade" } else { "Peercade" }
}
