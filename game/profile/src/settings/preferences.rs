//! The settings, and their defaults.

use std::ops::RangeInclusive;

use super::bindings::{self, Bindings, Control, Device};

/// The most characters in a server's address, or a list of them.
pub const SERVER_CHARS: usize = 500;

/// The sizes that text can have, in percent.
pub const TEXT_SIZES: RangeInclusive<u8> = 100..=200;

/// What a player chooses once for every game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preferences {
    /// What others see. It is made up from the player's key until they choose one.
    pub name: String,
    /// The signaling server; empty for none.
    pub server: String,
    /// STUN and TURN servers, for relays or a signaling server that names none.
    pub ice: String,
    /// The relays for new rooms; empty for the built-in ones.
    pub relays: String,
    /// The page that links to those rooms open; empty for the built-in one, if any.
    pub page: String,
    /// Whether new rooms are for the internet, and not only for this network.
    pub internet: bool,
    /// Whether the player has agreed that relays and STUN servers see their address.
    pub allow_relays: bool,
    /// Whether the player has been told what a room for the internet exposes, and has agreed.
    pub allow_internet: bool,
    /// Whether such a room has a port in the router.
    pub open_port: bool,
    /// The outside address of a port that was forwarded by hand; empty to ask the router.
    pub forwarded: String,
    /// From 0 to 100.
    pub music_volume: u8,
    /// From 0 to 100.
    pub effects_volume: u8,
    /// Whether the game fills the screen.
    pub full_screen: bool,
    /// One of [`TEXT_SIZES`].
    pub text_size: u8,
    /// Whether players' colours are chosen to differ under colour blindness.
    pub colour_blind: bool,
    /// Whether shaking and sliding are left out.
    pub reduced_motion: bool,
    /// Whether flashing is left out.
    pub reduced_flashing: bool,
    /// Whether a first match of each game has tips.
    pub tips: bool,
    /// The keys of each player at one keyboard.
    pub keys: [Bindings; 4],
    /// The buttons of every gamepad.
    pub pad: Bindings,
}

impl Default for Preferences {
    fn default() -> Preferences {
        Preferences {
            name: String::new(),
            server: String::new(),
            ice: String::new(),
            relays: String::new(),
            page: String::new(),
            internet: false,
            allow_relays: false,
            allow_internet: false,
            open_port: true,
            forwarded: String::new(),
            music_volume: 50,
            effects_volume: 80,
            full_screen: false,
            text_size: 100,
            colour_blind: false,
            reduced_motion: false,
            reduced_flashing: false,
            tips: true,
            keys: bindings::DEFAULT_KEYS,
            pad: bindings::DEFAULT_PAD,
        }
    }
}

impl Preferences {
    /// The same, but contacting only whom `other` would.
    pub(super) fn with_network_of(self, other: Preferences) -> Preferences {
        let Preferences { server, ice, relays, page, forwarded, .. } = other;
        let Preferences { internet, allow_relays, allow_internet, open_port, .. } = other;
        Preferences {
            server,
            ice,
            relays,
            page,
            forwarded,
            internet,
            allow_relays,
            allow_internet,
            open_port,
            ..self
        }
    }

    /// The bindings of a device.
    pub fn bindings(&self, device: Device) -> &Bindings {
        match device {
            Device::Keyboard(player) => &self.keys[player],
            Device::Pad => &self.pad,
        }
    }

    /// Binds `name`, from [`Device::find`]. Whatever had it before gets this control's old one.
    pub fn bind(&mut self, device: Device, control: Control, name: &'static str) {
        let old = self.bindings(device)[control];
        let (sets, own) = match device {
            Device::Keyboard(player) => (&mut self.keys[..], player),
            Device::Pad => (std::slice::from_mut(&mut self.pad), 0),
        };
        let taken = sets.iter_mut().flat_map(|set| &mut set.0).filter(|bound| **bound == name);
        taken.for_each(|bound| *bound = old);
        sets[own].0[control as usize] = name;
    }
}
