//! Whose each key, gamepad and phone is.
//!
//! A phone is its player's, and so is a gamepad with which they joined. The others *share* what is
//! left: the sets of keys in order, and the gamepads from the last player on, so that the first keep
//! the keyboard.

use peercade_profile::Bindings;
use peercade_session::LocalId;
use peercade_ui::Device;

use super::{Devices, Source};
use crate::games::Controls;
use crate::phones::is_phone;

impl Devices {
    /// Says who plays at this screen.
    pub fn set_players(&mut self, players: impl IntoIterator<Item = LocalId>) {
        self.players = players.into_iter().filter(|&it| !is_phone(it)).collect();
    }

    /// Who has the first keys, the mouse and the touch screen.
    pub fn first_player(&self) -> LocalId {
        self.sharing()[0]
    }

    /// Whether that player has the second set of keys too.
    pub fn has_one_at_the_keys(&self) -> bool {
        self.sharing().len() == 1
    }

    /// Whether somebody has asked in this frame to join with a gamepad that is nobody's own.
    pub fn is_joining(&self) -> bool {
        self.joining.is_some_and(|pad| self.claimant(pad).is_none())
    }

    /// Gives a new player that gamepad, or else leaves them to share.
    pub fn admit(&mut self, player: LocalId) {
        self.pads.claim(self.joining.filter(|_| self.is_joining()), player);
    }

    /// The emotes that gamepads have asked for in this frame.
    pub fn emotes(&self) -> impl Iterator<Item = (LocalId, u8)> {
        self.emotes.iter().filter_map(|&(pad, emote)| Some((self.pad_player(pad)?, emote)))
    }

    /// Whether a gamepad's controls show emotes just now.
    pub fn is_choosing_emote(&self) -> bool {
        !self.social.is_empty()
    }

    /// Who has pinged with a gamepad in this frame.
    pub fn pinger(&self) -> Option<LocalId> {
        self.pad_player(self.pinging?)
    }

    /// The player whose gamepad has been unplugged.
    pub fn missing_pad(&self) -> Option<LocalId> {
        self.pad_player(self.pads.missing()?)
    }

    /// A player's controls.
    pub fn of(&self, player: LocalId) -> Controls {
        let sharing = self.sharing();
        let own = self.gather(|source| self.owner(source, &sharing) == Some(player));
        Controls { bindings: self.bindings(player), choices: self.phones.choices(player), ..own }
    }

    /// The same in a game of turns, where one who has nothing of their own borrows the others'.
    pub fn in_turn(&self, player: LocalId) -> Controls {
        let sharing = self.sharing();
        match is_phone(player) || self.has_pad(player, &sharing) || self.has_keys(player, &sharing)
        {
            true => self.of(player),
            false => self.shared(),
        }
    }

    /// The controls of all players together, but for phones, which act for their own seat alone.
    pub fn shared(&self) -> Controls {
        let sharing = self.sharing();
        self.gather(|source| self.owner(source, &sharing).is_some_and(|player| !is_phone(player)))
    }

    /// Whether a player has something of their own to steer with.
    pub fn can_steer(&self, player: LocalId) -> bool {
        is_phone(player) || self.can_steer_among(player, &self.sharing())
    }

    /// Whether each would, with one more player who shares.
    pub fn can_add(&self, player: LocalId) -> bool {
        let mut sharing = Vec::from_iter(self.unclaimed().filter(|&it| it != player));
        sharing.push(player);
        sharing.iter().all(|&player| self.can_steer_among(player, &sharing))
    }

    /// What a player steers with, as far as can be told.
    pub fn device_of(&self, player: LocalId) -> Device {
        let sharing = self.sharing();
        let has_pad = self.has_pad(player, &sharing);
        match self.last {
            _ if is_phone(player) => Device::Touch,
            last if sharing == [player]
                && (last != Device::Pad || has_pad || self.players.len() <= 1) =>
            {
                last
            }
            Device::Touch if sharing[0] == player => Device::Touch,
            _ if has_pad => Device::Pad,
            _ if self.has_keys(player, &sharing) => Device::Keys,
            _ if self.saw_touch => Device::Touch,
            last => last,
        }
    }

    /// The keys or buttons to name to a player.
    pub fn bindings(&self, player: LocalId) -> Option<Bindings> {
        match self.device_of(player) {
            Device::Touch => None,
            Device::Pad => Some(self.preferences.pad),
            Device::Keys | Device::Mouse => self
                .preferences
                .keys
                .get(self.sharing().iter().position(|&it| it == player)?)
                .copied(),
        }
    }

    fn unclaimed(&self) -> impl Iterator<Item = LocalId> {
        self.players.iter().copied().filter(|&player| !self.pads.is_claimed_by(player))
    }

    /// Those who share. If nobody does, the keys are those of the screen's owner, who watches.
    fn sharing(&self) -> Vec<LocalId> {
        let sharing = Vec::from_iter(self.unclaimed());
        if sharing.is_empty() { vec![LocalId::OWNER] } else { sharing }
    }

    fn claimant(&self, pad: usize) -> Option<LocalId> {
        self.pads.claimant(pad).filter(|player| self.players.contains(player))
    }

    fn pad_player(&self, pad: usize) -> Option<LocalId> {
        self.owner(Source::Pad(pad), &self.sharing())
    }

    fn owner(&self, source: Source, sharing: &[LocalId]) -> Option<LocalId> {
        match source {
            Source::Keys(0 | 1) if sharing.len() == 1 => Some(sharing[0]),
            Source::Keys(set) => sharing.get(set).copied(),
            Source::Pad(pad) | Source::Stick(pad) => self.claimant(pad).or_else(|| {
                let earlier = (0..pad).filter(|&it| self.claimant(it).is_none()).count();
                sharing.iter().rev().cycle().nth(earlier).copied()
            }),
            Source::Touch => Some(sharing[0]),
            Source::Phone(player) => Some(player),
        }
    }

    fn can_steer_among(&self, player: LocalId, sharing: &[LocalId]) -> bool {
        self.has_pad(player, sharing)
            || self.has_keys(player, sharing)
            || sharing[0] == player && self.saw_touch
    }

    fn has_pad(&self, player: LocalId, sharing: &[LocalId]) -> bool {
        self.pads.connected().any(|pad| self.owner(Source::Pad(pad), sharing) == Some(player))
    }

    fn has_keys(&self, player: LocalId, sharing: &[LocalId]) -> bool {
        (self.saw_keyboard || self.last == Device::Mouse)
            && sharing.iter().take(self.preferences.keys.len()).any(|&it| it == player)
    }
}
