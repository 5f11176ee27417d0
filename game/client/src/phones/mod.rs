//! Phones as controllers. Each is one more player at this screen, and stays so from room to room.

mod between_matches;
mod messages;
mod page;
mod port;
mod seating;
#[cfg(test)]
pub mod tests;

use peercade_profile::Control;
use peercade_session::limits::NAME_CHARS;
use peercade_session::{Action, Identity, LocalId, Reaction, text};
use peercade_transport::{Invitation, OwnServer};
use sha2::{Digest, Sha256};

pub use self::messages::{Choice, PhoneButton, PhonePad, Stick};
use self::messages::{FromPhone, ToPhone};
pub use self::port::{Link, Port};
use crate::platform::{self, Wake};

/// Set in the id of each player on a phone. Those at keys and gamepads are numbered from 0.
const PHONE_BIT: u64 = 1 << 63;
/// The most phones that are known at once, with those that wait for a place.
const PHONES: usize = 16;
/// The most taps on choices that count in one frame.
const CHOICES: usize = 4;

/// Whether a player at this screen plays on a phone.
pub fn is_phone(player: LocalId) -> bool {
    player.0 & PHONE_BIT != 0
}

/// The phones of this screen.
#[derive(Default)]
pub struct Phones {
    /// With the code that a phone must know.
    port: Option<(Box<dyn Port>, String)>,
    /// The connections that are no player's, each with why it no longer is.
    visitors: Vec<(Box<dyn Link>, Option<&'static str>)>,
    phones: Vec<Phone>,
    /// What is to be asked of the room.
    actions: Vec<Action>,
    /// The players who have gone, until the room has let go of them.
    gone: Vec<LocalId>,
}

struct Phone {
    id: LocalId,
    name: String,
    link: Option<Box<dyn Link>>,
    /// When it was last connected.
    seen_at: f32,
    held: Vec<Control>,
    /// What it has chosen in this frame.
    choices: Vec<String>,
    /// What the match has for it in this frame.
    pad: Option<PhonePad>,
    hits: u32,
    is_ready: bool,
    /// Whether it has ever had a place in a room.
    has_arrived: bool,
}

impl Phone {
    fn new(id: LocalId, name: String, now: f32) -> Phone {
        let (held, choices) = Default::default();
        Phone {
            id,
            name,
            link: None,
            seen_at: now,
            held,
            choices,
            pad: None,
            hits: 0,
            is_ready: false,
            has_arrived: false,
        }
    }

    /// Gives each change, as a player, a control and whether that is down.
    fn hold(&mut self, now: Vec<Control>) -> Vec<(LocalId, Control, bool)> {
        let before = std::mem::replace(&mut self.held, now);
        let changed =
            Control::ALL.into_iter().filter(|it| before.contains(it) != self.held.contains(it));
        changed.map(|control| (self.id, control, self.held.contains(&control))).collect()
    }
}

impl Phones {
    /// Begins to take phones, on the server inside this program.
    pub fn open(
        &mut self,
        server: &OwnServer,
        identity: &Identity,
        wake: Wake,
    ) -> Result<(), String> {
        if self.port.is_none() {
            // The same on every start, so that phones find their way back after a crash.
            let code = identity.derive("peercade controllers");
            let code = String::from_iter(code[..4].iter().map(|byte| format!("{byte:02x}")));
            self.port = Some((platform::take_phones(server, &code, page::html(), wake)?, code));
        }
        Ok(())
    }

    /// The link to the controller page.
    pub fn link(&self) -> Option<String> {
        let (port, code) = self.port.as_ref()?;
        Some(format!("http://{}/?pad={code}", port.address()?))
    }

    /// A link into the room that lets a phone choose to be a controller instead, if it is served here.
    pub fn choosing_link(&self, invitation: &Invitation) -> Option<String> {
        let (link, own) = (invitation.invite.to_string(), self.link()?);
        let (page, fragment) = link.split_once('#')?;
        (own.split_once('?')?.0 == page).then(|| format!("{own}#{fragment}"))
    }

    /// Reads what has come, and gives each control that went down or up. Call it first in a frame.
    pub fn receive(&mut self, now: f32) -> Vec<(LocalId, Control, bool)> {
        let arrived = self.port.iter_mut().flat_map(|(port, _)| port.accept());
        self.visitors.extend(arrived.map(|link| (link, None)));
        let mut changes = Vec::new();
        for (mut link, why) in std::mem::take(&mut self.visitors) {
            let Some(said) = link.receive() else { continue };
            let mut messages = said.iter().filter_map(|text| serde_json::from_str(text).ok());
            let hello = messages.find_map(|message| match message {
                FromPhone::Hello { token, name } => Some((token, name)),
                _ => None,
            });
            match hello {
                Some((token, name)) => {
                    let id = self.greet(link, &token, &name, now);
                    changes.extend(self.take(id, [FromPhone::Hold { controls: Vec::new() }]));
                    changes.extend(self.take(id, messages));
                }
                None => self.visitors.push((link, why)),
            }
        }
        for at in (0..self.phones.len()).rev() {
            let phone = &mut self.phones[at];
            let (id, said) = (phone.id, phone.link.as_mut().and_then(|link| link.receive()));
            match said {
                Some(said) => {
                    phone.seen_at = now;
                    let messages = said.iter().filter_map(|text| serde_json::from_str(text).ok());
                    changes.extend(self.take(id, messages));
                }
                None => {
                    phone.link = None;
                    changes.extend(phone.hold(Vec::new()));
                }
            }
        }
        changes
    }

    /// Makes `link` that of the player whose `token` it has shown.
    fn greet(&mut self, link: Box<dyn Link>, token: &str, name: &str, now: f32) -> LocalId {
        // Everyone in the room sees the id, and must not learn the token from it.
        let hash = Sha256::digest(token);
        let id = LocalId(u64::from_le_bytes(std::array::from_fn(|at| hash[at])) | PHONE_BIT);
        let name = text::clean(name, NAME_CHARS);
        if self.phones.len() < PHONES && self.find(id).is_none() {
            self.phones.push(Phone::new(id, String::new(), now));
        }
        let Some(phone) = self.phones.iter_mut().find(|phone| phone.id == id) else {
            self.visitors.push((link, Some("Too many phones are connected.")));
            return id;
        };
        phone.name = name;
        let former = phone.link.replace(link);
        self.visitors.extend(former.map(|link| (link, Some("You are playing in another tab."))));
        self.gone.retain(|&other| other != id);
        id
    }

    fn take(
        &mut self,
        id: LocalId,
        messages: impl IntoIterator<Item = FromPhone>,
    ) -> Vec<(LocalId, Control, bool)> {
        let mut changes = Vec::new();
        for message in messages {
            let Some(phone) = self.phones.iter_mut().find(|phone| phone.id == id) else { break };
            match message {
                FromPhone::Hold { controls } => changes.extend(phone.hold(controls)),
                FromPhone::Choose { id } if phone.choices.len() < CHOICES => phone.choices.push(id),
                FromPhone::React { emote } => {
                    self.actions.push(Action::React(id, Reaction::Emote(emote)))
                }
                FromPhone::Leave => {
                    changes.extend(phone.hold(Vec::new()));
                    self.dismiss(id, "");
                }
                FromPhone::Choose { .. } | FromPhone::Hello { .. } => {}
            }
        }
        changes
    }

    /// Takes a phone's player off this screen.
    pub fn remove(&mut self, player: LocalId) {
        self.dismiss(player, "You were taken out of the game.");
    }

    fn dismiss(&mut self, player: LocalId, why: &'static str) {
        let links = self.phones.extract_if(.., |phone| phone.id == player).filter_map(|it| it.link);
        self.visitors.extend(links.map(|link| (link, Some(why))));
        self.gone.push(player);
    }

    /// Whether a player's phone is in touch.
    pub fn is_connected(&self, player: LocalId) -> bool {
        self.find(player).is_some_and(|phone| phone.link.is_some())
    }

    /// What a player has chosen in this frame.
    pub fn choices(&self, player: LocalId) -> Vec<String> {
        self.find(player).map(|phone| phone.choices.clone()).unwrap_or_default()
    }

    /// Says what the running match offers a player in this frame, and how often they were hit in it.
    pub fn offer(&mut self, player: LocalId, pad: PhonePad, hits: usize) {
        if let Some(phone) = self.phones.iter_mut().find(|phone| phone.id == player) {
            (phone.pad, phone.hits) = (Some(pad), phone.hits.saturating_add(hits as u32));
        }
    }

    fn find(&self, player: LocalId) -> Option<&Phone> {
        self.phones.iter().find(|phone| phone.id == player)
    }

    fn show_visitors(&mut self, link: Option<&str>) {
        for (visitor, why) in &mut self.visitors {
            visitor.show(
                why.map_or(ToPhone::Welcome { link }, |text| ToPhone::Dismissed { text }).encode(),
            );
        }
    }
}
