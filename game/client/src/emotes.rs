//! The six reactions.

use peercade_session::limits::EMOTES;

/// One reaction.
pub struct Emote {
    /// What a screen reader says for it.
    pub name: &'static str,
    /// Its picture.
    pub art: &'static str,
    /// The key that shows it. Conquest has those before.
    pub key: char,
}

/// In the order of [`Reaction::Emote`](peercade_session::Reaction::Emote), and of the
/// [`Control`](peercade_profile::Control)s that show them on a gamepad.
pub const ALL: [Emote; EMOTES as usize] = [
    Emote { name: "Nice one", art: "emotes/nice", key: '4' },
    Emote { name: "Ha ha", art: "emotes/laugh", key: '5' },
    Emote { name: "Wow", art: "emotes/wow", key: '6' },
    Emote { name: "Oh no", art: "emotes/sad", key: '7' },
    Emote { name: "Grr", art: "emotes/angry", key: '8' },
    Emote { name: "Love it", art: "emotes/love", key: '9' },
];
